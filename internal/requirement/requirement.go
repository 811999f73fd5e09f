// Package requirement reads requirements and their acceptance criteria from documents.
package requirement

import (
	"sentinel/internal/document"
	"sentinel/internal/lang"
)

// Document is what was read from one file.
type Document struct {
	Requirements []Requirement // never empty
	Warnings     []Warning
}

// Warning points at something that may be a requirement and was not read as one.
type Warning struct {
	Place   document.Place
	Message lang.Text
	// OnPurpose says that the document itself sets this part apart, as it does a glossary, so nothing is missing.
	OnPurpose bool
}

// Requirement is one thing that the product must do.
type Requirement struct {
	ID, Title string
	MadeUpID  bool   // the document does not spell the ID
	Module    string // empty if the document does not group its requirements
	Priority  string // P0 to P3, or empty
	Story     string // "As a …, I want …"
	Place     document.Place
	Criteria  []Criterion // never empty
}

// Criterion is one checkable statement of a requirement.
type Criterion struct {
	ID       string // distinct within the document
	MadeUpID bool   // the document does not spell the ID, so it is a position or a fingerprint
	Title    string // a test case's or a scenario's own name
	Text     string // as one would read it, without its number, ID and priority; never empty
	Priority string // its own, or else its requirement's
	Security bool   // it is about permissions or security
	Parts    []Part // in the order to carry them out; empty for a plain statement
	Place    document.Place
	Lines    []Line // of Markdown and text, where it is never empty
}

// Role says what a part of a criterion is for.
type Role uint8

// The roles of a part.
const (
	Precondition Role = iota
	Action
	Expectation
)

// Part is one precondition, step or expected result, without its number, label or Gherkin keyword.
type Part struct {
	Role Role
	Text string
}

// Line is one source line's part of a criterion, as it was typed.
type Line struct {
	Number, Column int // from 1; Column counts characters
	Text           string
}
