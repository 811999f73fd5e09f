// Package failure describes why a step did not succeed, as data that every report can lay out.
package failure

import (
	"errors"

	"sentinel/internal/lang"
)

// Class is the broad cause of a failure.
type Class string

// The classes, as results.json spells them.
const (
	Locator   Class = "LOCATOR"   // a target is missing, ambiguous, covered or disabled
	Assertion Class = "ASSERTION" // what was observed is not what was expected
	Auth      Class = "AUTH"      // an unexpected 401 or 403, or a return to the sign-in page
	Timeout   Class = "TIMEOUT"   // a page or a request did not answer in time
	Network   Class = "NETWORK"   // a connection failed or broke
	Data      Class = "DATA"      // a variable, secret or file is missing or unusable
	Policy    Class = "POLICY"    // a rule refused
	System    Class = "SYSTEM"    // the browser or Sentinel itself failed
)

// Failure says what went wrong, what was seen, and what to try next.
type Failure struct {
	Class   Class     `json:"class"`
	Code    string    `json:"code"` // the cause within the class, such as "covered"
	Summary lang.Text `json:"summary"`
	// Effect says whether anything happened, such as "no click was delivered within 5s".
	Effect   lang.Text `json:"effect,omitzero"`
	Details  []Detail  `json:"details,omitempty"`
	Attempts []Attempt `json:"attempts,omitempty"`
	Hint     lang.Text `json:"hint,omitzero"`
}

// Detail is one labelled observation. Its text may have several lines.
type Detail struct {
	Label lang.Text `json:"label"`
	Text  lang.Text `json:"text"`
}

// Attempt is a stretch of a step's waiting during which the obstacle stayed the same.
type Attempt struct {
	FromMS   int64     `json:"from_ms"`
	ToMS     int64     `json:"to_ms"`
	Times    int       `json:"times"`
	Obstacle lang.Text `json:"obstacle"`
}

// New makes a failure whose summary is formatted in both languages.
func New(class Class, code, en, zh string, args ...any) *Failure {
	return &Failure{Class: class, Code: code, Summary: lang.Textf(en, zh, args...)}
}

// With adds a labelled observation.
func (f *Failure) With(labelEN, labelZH string, text lang.Text) *Failure {
	f.Details = append(f.Details, Detail{Label: lang.Text{EN: labelEN, ZH: labelZH}, Text: text})
	return f
}

// Try adds the next move.
func (f *Failure) Try(en, zh string, args ...any) *Failure {
	f.Hint = lang.Textf(en, zh, args...)
	return f
}

func (f *Failure) Error() string { return f.Summary.EN }

// From finds the failure in err. Any other error is Sentinel's own.
func From(err error) *Failure {
	if f, ok := errors.AsType[*Failure](err); ok {
		return f
	}
	return New(System, "internal", "Sentinel could not go on: %v", "Sentinel 无法继续：%v", err)
}
