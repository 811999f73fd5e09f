// Package testcase is the case language: cases, flows and steps, read from files with their positions.
package testcase

import (
	"slices"
	"strings"
	"time"

	"sentinel/internal/openapi"
	"sentinel/internal/tree"
)

// Case is one test case, with its flows and data rows resolved.
type Case struct {
	Name      string
	File      string // as the user would type it from the working folder
	Line      int
	Priority  string
	Tags      []string
	Scenario  string
	Covers    []string
	Vars      *tree.Node // a map, or nil
	Timeout   time.Duration
	Locks     []string
	Alone     bool
	Follows   bool   // it waits for the case before it in its file, in a parallel run too
	Waivers   []Pair // faults that may survive a proof, each with the reason
	Login     *Flow
	Skip      string
	Generated bool
	Writes    bool
	Contract  *Contract // nil if it has no OpenAPI document
	Overrides Overrides
	DataPath  string // absolute: its data file, if it has one
	Rows      []Row  // empty without a data file
	Setup     []Step
	Steps     []Step
	Cleanup   []Step
}

// Contract is the OpenAPI document that a case's responses are checked against. Cases that share one hold the same *Contract.
type Contract struct {
	*openapi.Document
	File, SHA256 string
}

// Overrides are the settings of the environment that a case replaces. Zero values replace nothing.
type Overrides struct {
	Viewport Viewport
	Locale   string
	Timezone string
	Headers  []Pair // values may hold templates
	Proxy    string
	CAFiles  []string // absolute paths of PEM files
}

// OverrideHeaders returns the headers of base that own does not name, followed by own.
func OverrideHeaders(base, own []Pair) []Pair {
	kept := slices.DeleteFunc(slices.Clone(base), func(header Pair) bool {
		return slices.ContainsFunc(own, func(given Pair) bool { return strings.EqualFold(given.Key, header.Key) })
	})
	return append(kept, own...)
}

// Viewport is a page's size in CSS pixels.
type Viewport struct {
	Width  int `json:"width" arg:"width,required" min:"1" max:"16384" doc:"In CSS pixels."`
	Height int `json:"height" arg:"height,required" min:"1" max:"16384" doc:"In CSS pixels."`
}

// Row is one row of a data file.
type Row struct {
	Number int // from 1, among the data rows
	Cells  map[string]string
}

// Flow is a list of shared steps. Every case that names it holds the same *Flow.
type Flow struct {
	Name  string
	File  string
	Vars  *tree.Node
	Steps []Step
}

// Step is one step as written: its templates are expanded when it is bound.
type Step struct {
	Type    string     // the step's name in upper case
	Args    *tree.Node // a map in the long form, without the keys that every step takes
	Timeout time.Duration
	Covers  []string
	Needed  Condition
	Flow    *Flow  // what USE runs, or what AS_USER signs in with
	Until   []Step // an API_REQUEST's until, which Args holds too
	Dir     string // the absolute folder of the file that it was written in; the working folder if empty
	Disk    Disk
	Item    int // which item of its list it came from: a sentence may give several steps
	Source  Source
}

// Condition says when a step of a cleanup has something to do, by the names of variables. An empty name asks nothing.
type Condition struct{ IfSet, UnlessSet string }

// Holds reports whether the step is needed.
func (c Condition) Holds(isSet func(name string) bool) bool {
	return (c.IfSet == "" || isSet(c.IfSet)) && (c.UnlessSet == "" || !isSet(c.UnlessSet))
}

// Source is where a step was written.
type Source struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`         // in characters, from 1
	Length int    `json:"length"`         // how many characters to underline
	Text   string `json:"text,omitempty"` // the whole line, unless it is very long
	// Clause is the part of a sentence that the step came from.
	Clause string `json:"clause,omitempty"`
}
