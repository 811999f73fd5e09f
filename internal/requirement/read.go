package requirement

import (
	"path"
	"slices"
	"strings"

	"sentinel/internal/document"
	"sentinel/internal/failure"
	"sentinel/internal/textfile"
)

// Reads reports whether Read knows a file's extension.
func Reads(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".txt"}, strings.ToLower(path.Ext(name)))
}

// Read lists the requirements in a file. Its errors do not repeat the name.
func Read(name string, data []byte, options document.Options) (*Document, error) {
	text, err := textfile.Decode(data, options.Encoding)
	if err != nil {
		return nil, err
	}
	parse := ParseMarkdown
	if strings.EqualFold(path.Ext(name), ".txt") {
		parse = ParseText
	}
	found := parse(text)
	if len(found) == 0 {
		return nil, failure.New(failure.Data, "no_requirements", "the document holds no criteria", "文档中没有验收标准")
	}
	return &Document{Requirements: found}, nil
}
