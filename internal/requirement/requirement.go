// Package requirement reads requirements and their acceptance criteria from documents.
package requirement

// Requirement is one thing that the product must do.
type Requirement struct {
	ID, Title string
	Priority  string // P0 to P3, or empty
	Line      int
	Criteria  []Criterion // never empty
}

// Criterion is one checkable statement of a requirement.
type Criterion struct {
	ID       string // distinct within the document
	Text     string // as one would read it, without its number, ID and priority
	Priority string // its own, or else its requirement's
	Lines    []Line // never empty
}

// Line is one source line's part of a criterion, as it was typed.
type Line struct {
	Number, Column int // from 1; Column counts characters
	Text           string
}

// ParseMarkdown reads a Markdown document: a heading is a requirement and its list items are criteria.
func ParseMarkdown(text string) []Requirement {
	blocks := markdownBlocks(text)
	if requirements := assemble(blocks, false); len(requirements) > 0 {
		return requirements
	}
	return assemble(blocks, true)
}

// ParseText reads plain text, in which each line is a criterion.
func ParseText(text string) []Requirement {
	return assemble(textBlocks(text), true)
}
