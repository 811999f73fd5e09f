package requirement

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sentinel/internal/document"
	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/textfile"
)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Reads reports whether Read knows a file's extension.
func Reads(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".txt", ".feature"}, extension(name)) || document.Reads(name)
}

// Read lists the requirements in a file. Its errors do not repeat the name.
func Read(name string, data []byte, options document.Options) (*Document, error) {
	read, err := readFormat(name, data, options)
	if err != nil {
		return nil, err
	}
	if len(read.Requirements) == 0 {
		return nil, nothingFound(read.Warnings)
	}
	return read, nil
}

func readFormat(name string, data []byte, options document.Options) (*Document, error) {
	kind := extension(name)
	if !slices.Contains([]string{".md", ".markdown", ".txt", ".feature"}, kind) {
		found, err := document.Read(name, data, options)
		if err != nil {
			return nil, err
		}
		return readLayout(name, found), nil
	}
	text, err := textfile.Decode(data, options.Encoding)
	if err != nil {
		return nil, err
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	switch kind {
	case ".txt":
		return assemble(promoteHeadings(joinIndented(textBlocks(text))), manner{everyLine: true}).after(nil), nil
	case ".feature":
		blocks, warnings, err := gherkinBlocks(text)
		return assemble(blocks, manner{}).after(warnings), err
	}
	return readMarkdown(text, manner{}), nil
}

func (a *assembler) after(warnings []Warning) *Document {
	return &Document{a.Requirements, append(warnings, a.Warnings...)}
}

// readMarkdown takes a document with no lists, tables or IDs a line at a time, unless it is a specification in prose.
func readMarkdown(text string, how manner) *Document {
	blocks := markdownBlocks(text)
	a := assemble(blocks, how)
	paragraphs := slices.DeleteFunc(slices.Clone(blocks), func(b block) bool { return b.kind != prose })
	if len(a.Requirements) == 0 || !a.structured && anyRunnable(paragraphs) {
		how.everyLine = true
		a = assemble(blocks, how)
	}
	return a.after(nil)
}

func readLayout(name string, found []document.Block) *Document {
	blocks, warnings := layoutBlocks(found)
	if extension(name) == ".xmind" {
		blocks = mindMapBlocks(tidyTopics(blocks, &warnings))
	}
	return assemble(promoteHeadings(blocks), manner{}).after(warnings)
}

func nothingFound(warnings []Warning) error {
	var seen lang.Text
	if len(warnings) > 0 {
		seen = lang.Textf(" (%s: %s)", "（%s：%s）", cmp.Or(warnings[0].Place.Describe(), lang.Plain("?")), warnings[0].Message)
	}
	return failure.New(failure.Data, "no_requirements",
		"the document holds no criteria: no heading with a list, table of requirements or test cases, user story, scenario or sentence with \"shall\"%s",
		"文档中没有验收标准：未找到带列表的标题、需求表或用例表、用户故事、场景，或含“应”“必须”的句子%s", seen).
		Try("write each criterion as a list item, under a heading such as \"## AUTH-1 Sign in\", or as a row under ID, Description and Priority",
			"把每条验收标准写成“## AUTH-1 登录”这类标题下的列表项，或写成表头为编号、需求描述、优先级的表格")
}

// ParseMarkdown reads a Markdown document that is run with no review, and so leaves nothing out.
func ParseMarkdown(text string) []Requirement {
	return readMarkdown(text, manner{asTyped: true}).Requirements
}

// ParseText does the same for plain text, in which each line is a criterion.
func ParseText(text string) []Requirement {
	return assemble(textBlocks(text), manner{everyLine: true, asTyped: true}).Requirements
}
