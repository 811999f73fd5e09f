package testcase

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"sentinel/internal/textfile"
	"sentinel/internal/tree"
)

// FileOptions say how case, flow and schema files are read. Zero values are the defaults.
type FileOptions struct {
	Encoding string
	Bytes    int64
	Limits   tree.Limits
	Disk     Disk
}

// SizeLimit is how large such a file may be.
func (o FileOptions) SizeLimit() textfile.Limit {
	return textfile.Limit{Bytes: cmp.Or(o.Bytes, 10<<20), Setting: "limits.case_file"}
}

// File is a text that is being read, with the problems found in it so far. It is not safe for concurrent use.
type File struct {
	Name     string // as the user would type it
	Dir      string // absolute
	Text     string // with every line ending as \n
	Problems Problems

	lines   []string
	options FileOptions
	schemas map[string]bool // those known to compile
}

// NewFile prepares a text for reading.
func NewFile(name, dir, text string, options FileOptions) *File {
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	return &File{Name: name, Dir: dir, Text: text, lines: strings.Split(text, "\n"), options: options, schemas: map[string]bool{}}
}

// Report adds a problem.
func (f *File) Report(source Source, format string, args ...any) {
	f.Problems = append(f.Problems, Problem{Source: source, Message: fmt.Sprintf(format, args...)})
}

func parseTrees(name, text string, limits tree.Limits) ([]*tree.Node, error) {
	if !strings.EqualFold(filepath.Ext(name), ".json") {
		return tree.ParseYAML(text, limits)
	}
	root, err := tree.ParseJSONWithin(text, limits)
	if err != nil {
		return nil, err
	}
	return []*tree.Node{root}, nil
}

// longestLine keeps a file that is all one line from being copied into every step.
const longestLine = 4096

// line returns a line's text, or "" if there is none or it is too long to show.
func (f *File) line(number int) string {
	if number < 1 || number > len(f.lines) || len(f.lines[number-1]) > longestLine {
		return ""
	}
	return f.lines[number-1]
}

// Source describes a place in the file. A length of 0 stands for the value that starts there.
func (f *File) Source(at tree.Position, length int) Source {
	line := f.line(at.Line)
	rest := fromColumn(line, at.Column)
	if length == 0 {
		length = utf8.RuneCountInString(valueAt(rest, strings.Count(line[:len(line)-len(rest)], "{") > 0))
	} else if strings.HasPrefix(rest, `"`) {
		length += len(`""`)
	}
	return Source{File: f.Name, Line: at.Line, Column: at.Column, Length: max(length, 1), Text: line}
}

func fromColumn(line string, column int) string {
	for offset := range line {
		if column--; column <= 0 {
			return line[offset:]
		}
	}
	return ""
}

// valueAt returns the part of a line that the value at its start takes up, closely enough to underline it.
func valueAt(rest string, inFlow bool) string {
	depth, quote := 0, byte(0)
	for i := 0; i < len(rest); i++ {
		switch c := rest[i]; {
		case quote == '"' && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'') && (i == 0 || depth > 0 && rest[i-1] == ' '):
			quote = c
		case c == '{' || c == '[':
			depth++
		case depth > 0 && (c == '}' || c == ']'):
			depth--
		case depth == 0 && (inFlow && (c == ',' || c == '}' || c == ']') || strings.HasPrefix(rest[i:]+" ", ": ")),
			strings.HasPrefix(rest[i:], " #"):
			return strings.TrimSpace(rest[:i])
		}
	}
	return strings.TrimSpace(rest)
}

// clauseFinder locates a sentence's clauses, in order, in the lines that it was typed on.
type clauseFinder struct {
	file     *File
	next     tree.Position
	lastLine int
}

// find falls back on shorter beginnings of the clause, because quoting, markup and line breaks change its spelling.
func (c *clauseFinder) find(clause string) Source {
	words := strings.Fields(clause)
	first := clause[:strings.IndexAny(clause+" ", " \n\"'“‘「`")]
	for _, wanted := range []string{clause, strings.Join(words[:min(2, len(words))], " "), first} {
		for at := c.next; wanted != "" && at.Line <= min(c.lastLine, c.next.Line+2); at = (tree.Position{Line: at.Line + 1, Column: 1}) {
			rest := fromColumn(c.file.line(at.Line), at.Column)
			if offset := strings.Index(rest, wanted); offset >= 0 && (wanted == clause && at.Line == c.next.Line || c.continues(at, rest[:offset])) {
				at.Column += utf8.RuneCountInString(rest[:offset])
				c.next = tree.Position{Line: at.Line, Column: at.Column + utf8.RuneCountInString(wanted)}
				return c.source(at, clause)
			}
		}
	}
	return c.source(c.next, clause)
}

// continues reports whether a match may still belong to the sentence: on a later line, it must not be in the next list item.
func (c *clauseFinder) continues(at tree.Position, before string) bool {
	return at.Line == c.next.Line || !strings.HasPrefix(strings.TrimSpace(before), "-")
}

func (c *clauseFinder) source(at tree.Position, clause string) Source {
	line := c.file.line(at.Line)
	length := min(utf8.RuneCountInString(clause), utf8.RuneCountInString(fromColumn(line, at.Column)))
	return Source{File: c.file.Name, Line: at.Line, Column: at.Column, Length: max(length, 1), Text: line, Clause: clause}
}
