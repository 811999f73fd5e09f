package testcase

import (
	"encoding/json"
	"time"

	"sentinel/internal/match"
)

// Args is a pointer to one of the structs in this file: a step's arguments, with defaults applied and templates expanded.
type Args any

// Target names an element. Either Name is set, or exactly one of Role, Label, Placeholder, Text, TestID and CSS.
type Target struct {
	// Name is what a person would call the thing; beside Role it is the accessible name.
	Name        string  `json:"name,omitempty"`
	Role        string  `json:"role,omitempty"`
	Level       int     `json:"level,omitempty"`
	Label       string  `json:"label,omitempty"`
	Placeholder string  `json:"placeholder,omitempty"`
	Text        string  `json:"text,omitempty"`
	TestID      string  `json:"testid,omitempty"`
	CSS         string  `json:"css,omitempty"`
	Exact       bool    `json:"exact,omitempty"`
	HasText     string  `json:"has_text,omitempty"`
	Within      *Target `json:"within,omitempty"`
	// Under is the heading, caption or title of the part of the page to look in.
	Under string `json:"under,omitempty"`
	// Kind is a sentence's kind word (button, link, tab, field…): among equal matches, those of that kind win.
	Kind  string `json:"kind,omitempty"`
	Frame string `json:"frame,omitempty"`
	Nth   int    `json:"nth,omitempty"`
}

// Pair is one key and value of a query, a form or the headers. A list in the case repeats its key.
type Pair struct{ Key, Value string }

// Part is one part of a multipart body: text, or the file at an absolute path.
type Part struct{ Name, Value, File string }

// Auth is a request's credentials. At most one field is set.
type Auth struct {
	Basic  *BasicAuth
	Bearer string
	None   bool
}

// BasicAuth is a user name and a password.
type BasicAuth struct{ User, Password string }

type (
	Goto struct{ URL string }
	Fill struct {
		Target    Target
		Value     string
		Sensitive bool
	}
	Click struct {
		Target Target
		Button string
		Count  int
	}
	Hover  struct{ Target Target }
	Drag   struct{ Target, To Target }
	Back   struct{}
	Reload struct{}
	AsUser struct{ Name, Login string }
	Select struct {
		Target Target
		Value  []string
	}
	Check struct {
		Target  Target
		Checked bool
	}
	Press struct {
		Key    string
		Target *Target
	}
	Scroll struct {
		Target *Target
		X, Y   int
	}
	Wait struct {
		Duration time.Duration
		Target   *Target
		State    string
	}
	Upload struct {
		Target Target
		Files  []string // absolute paths
	}
	Dialog struct {
		Action string
		Text   *string
	}

	// AssertText serves ASSERT_TEXT and WAIT_FOR_TEXT.
	AssertText struct {
		Target   *Target
		Matchers match.Matchers
	}
	AssertValue struct {
		Target   Target
		Matchers match.Matchers
	}
	AssertCount struct {
		Target   Target
		Matchers match.Matchers
	}
	AssertURL     struct{ Matchers match.Matchers }
	AssertVisible struct {
		Target Target
		Is     bool
	}
	AssertEnabled struct {
		Target Target
		Is     bool
	}
	AssertChecked struct {
		Target Target
		Is     bool
	}
	AssertDownload struct {
		Name     string
		Matchers match.Matchers
	}
	AssertConsole struct{ Ignore []string }
	AssertNetwork struct{ Ignore []string }

	Request struct {
		Method    string // upper case
		URL       string
		Query     []Pair
		Headers   []Pair
		Auth      Auth
		JSON      json.RawMessage
		Form      []Pair
		Multipart []Part
		Body      *string
		Follow    bool
		Until     []Step // bound by the caller, each in its turn
	}
	// AssertStatus's Equals is a code, a class such as 2xx, or a list of either.
	AssertStatus struct{ Equals any }
	AssertHeader struct {
		Name     string
		Matchers match.Matchers
	}
	AssertBody     struct{ Matchers match.Matchers }
	AssertDuration struct{ Matchers match.Matchers }
	AssertJSONPath struct {
		Path     string
		Matchers match.Matchers
	}
	// AssertJSONSchema's Schema is inline by now, whether or not the case named a file.
	AssertJSONSchema  struct{ Schema json.RawMessage }
	AssertConsistency struct {
		Target Target
		Path   string
	}
	Extract struct {
		Name      string
		Path      string
		Header    string
		Target    *Target
		Pattern   string
		Sensitive bool
	}
	Probe struct{ Method, URL, Path, Name string }

	// Use's With holds the flow's variables as JSON values.
	Use struct {
		Flow string
		With map[string]any
	}
	Checkpoint   struct{ Name string }
	RequestHuman struct{ Message string }
	ManualCheck  struct{ Message string }
	Finish       struct{ Summary string }
)
