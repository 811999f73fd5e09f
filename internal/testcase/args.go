package testcase

import (
	"encoding/json"
	"time"

	"sentinel/internal/match"
)

// Args is a pointer to one of the structs in this file: a step's arguments, with defaults applied and templates expanded.
// Their tags, which field.go explains, are the only definition of what a step takes.
type Args any

// Target names an element. Either Name is set, or exactly one of Role, Label, Placeholder, Text, TestID and CSS,
// or else only Under, which then means that part of the page itself.
type Target struct {
	Name        string  `json:"name,omitempty" arg:"name,either" not:"label placeholder text testid css" doc:"What a person would call it; beside role, the accessible name."`
	Role        string  `json:"role,omitempty" arg:"role,either" is:"role" not:"label placeholder text testid css" doc:"Its ARIA role, such as button or row."`
	Level       int     `json:"level,omitempty" arg:"level" min:"1" needs:"role" doc:"A heading's level."`
	Label       string  `json:"label,omitempty" arg:"label,either" not:"placeholder text testid css" doc:"A field's label."`
	Placeholder string  `json:"placeholder,omitempty" arg:"placeholder,either" not:"text testid css" doc:"A field's placeholder."`
	Text        string  `json:"text,omitempty" arg:"text,either" not:"testid css" doc:"Its visible text."`
	TestID      string  `json:"testid,omitempty" arg:"testid,either" not:"css" doc:"Its test ID."`
	CSS         string  `json:"css,omitempty" arg:"css,either" is:"css" doc:"A CSS selector."`
	Exact       bool    `json:"exact,omitempty" arg:"exact" doc:"Accept no partial match."`
	HasText     string  `json:"has_text,omitempty" arg:"has_text" doc:"Text that it must hold."`
	Within      *Target `json:"within,omitempty" arg:"within" doc:"The element to look in."`
	Under       string  `json:"under,omitempty" arg:"under,either" doc:"The heading, caption or title of the part of the page to look in. Alone, it means that part."`
	Kind        string  `json:"kind,omitempty" arg:"kind" enum:"button link tab menuitem checkbox radio switch option heading image field select" doc:"Among equal matches, those of this kind win."`
	Frame       string  `json:"frame,omitempty" arg:"frame" is:"css" doc:"The CSS selector of the iframe to look in."`
	Nth         int     `json:"nth,omitempty" arg:"nth" min:"1" doc:"Which of the visible matches, from 1."`
}

// Pair is one key and value of a query, a form or the headers. A list in the case repeats its key.
type Pair struct{ Key, Value string }

// Part is one part of a multipart body: text, or the file at an absolute path.
type Part struct{ Name, Value, File string }

// Auth is a request's credentials. At most one field is set.
type Auth struct {
	Basic  *BasicAuth `arg:"basic,either" not:"bearer" doc:"Basic credentials."`
	Bearer string     `arg:"bearer,either" is:"header value" doc:"A bearer token."`
	None   bool
}

// BasicAuth is a user name and a password.
type BasicAuth struct {
	User     string `arg:"user,required,empty" doc:"The user name."`
	Password string `arg:"password,empty" doc:"The password."`
}

// Actions on a page.
type (
	Goto struct {
		URL string `arg:"url,short,required" is:"url" doc:"An address, or a path under the web URL."`
	}
	Fill struct {
		Target    Target `arg:"target,required" doc:"The field."`
		Value     string `arg:"value,required,empty" doc:"What to type; an ISO date for a date field."`
		Sensitive bool   `arg:"sensitive" doc:"Mask the value in the record."`
	}
	Click struct {
		Target Target `arg:"target,short,required" doc:"What to click."`
		Button string `arg:"button" enum:"left right" default:"left" doc:"The mouse button."`
		Count  int    `arg:"count" min:"1" max:"100" default:"1" doc:"2 is a double click."`
	}
	Hover struct {
		Target Target `arg:"target,short,required" doc:"What to point at."`
	}
	Drag struct {
		Target Target `arg:"target,required" doc:"What to pick up."`
		To     Target `arg:"to,required" doc:"Where to drop it."`
	}
	Back   struct{}
	Reload struct{}
	AsUser struct {
		Name  string `arg:"name,short,required" doc:"Any name for the user; the same name returns to the same page."`
		Login string `arg:"login" is:"flow" doc:"The flow that signs this user in."`
	}
	Select struct {
		Target Target   `arg:"target,required" doc:"The drop-down."`
		Value  []string `arg:"value,required,empty" doc:"An option's label or value, or several."`
	}
	Check struct {
		Target  Target `arg:"target,short,required" doc:"The check box, radio or switch."`
		Checked bool   `arg:"checked" default:"true" doc:"The state to reach."`
	}
	Press struct {
		Key    string  `arg:"key,short,required" is:"key" doc:"A key or a chord, such as Enter or Control+A."`
		Target *Target `arg:"target" doc:"Where to press it; by default, what has the focus."`
	}
	Scroll struct {
		Target *Target `arg:"target,short,either" not:"x y" doc:"What to bring into view."`
		X      int     `arg:"x,either" doc:"Pixels across."`
		Y      int     `arg:"y,either" doc:"Pixels down."`
	}
	Wait struct {
		Duration time.Duration `arg:"duration,short,either,empty" not:"target" doc:"How long to pause, outside the step's timeout."`
		Target   *Target       `arg:"target,either" doc:"What to wait for."`
		State    string        `arg:"state" enum:"visible hidden" default:"visible" needs:"target" doc:"The state to wait for."`
	}
	// Upload's Files are absolute paths.
	Upload struct {
		Target Target   `arg:"target,required" doc:"The field, its label, or the button that opens the chooser."`
		Files  []string `arg:"files,required" is:"file" doc:"Files beside the case file or below it."`
	}
	Dialog struct {
		Action string  `arg:"action,short,required" enum:"accept dismiss" doc:"The answer."`
		Text   *string `arg:"text,empty" doc:"What to type into a prompt."`
	}
)

// Assertions on a page.
type (
	// AssertText serves ASSERT_TEXT and WAIT_FOR_TEXT.
	AssertText struct {
		Target   *Target        `arg:"target" doc:"Where to read; by default, the whole page."`
		Matchers match.Matchers `arg:"contains,short,required" mode:"page" doc:"On the visible text, with white space folded."`
	}
	AssertValue struct {
		Target   Target         `arg:"target,required" doc:"The field."`
		Matchers match.Matchers `arg:"equals,required" mode:"text" doc:"On the value, or a drop-down's shown choice."`
	}
	AssertCount struct {
		Target   Target         `arg:"target,required" doc:"What to count."`
		Matchers match.Matchers `arg:"equals,required" mode:"number" doc:"On the number of visible matches."`
	}
	AssertURL struct {
		Matchers match.Matchers `arg:"contains,short,required" mode:"url" doc:"On the path, query and fragment."`
	}
	AssertVisible struct {
		Target Target `arg:"target,short,required" doc:"The element."`
		Is     bool   `arg:"is" default:"true" doc:"Whether it should be visible."`
	}
	AssertEnabled struct {
		Target Target `arg:"target,short,required" doc:"The control."`
		Is     bool   `arg:"is" default:"true" doc:"Whether it should be enabled."`
	}
	AssertChecked struct {
		Target Target `arg:"target,short,required" doc:"The check box, radio or switch."`
		Is     bool   `arg:"is" default:"true" doc:"Whether it should be checked."`
	}
	AssertDownload struct {
		Name     string         `arg:"name,short,either" doc:"Part of the file's name."`
		Matchers match.Matchers `arg:"contains,either" mode:"text" doc:"On the file's text."`
	}
	AssertConsole struct {
		Ignore []string `arg:"ignore" is:"ignore" doc:"Errors that do not count."`
	}
	AssertNetwork struct {
		Ignore []string `arg:"ignore" is:"ignore" doc:"Requests that do not count."`
	}
)

// Requests, and what reads their responses.
type (
	// Request's Method is in upper case. The caller binds each step of Until.
	Request struct {
		Method    string          `arg:"method" enum:"GET HEAD POST PUT PATCH DELETE OPTIONS TRACE QUERY PURGE SEARCH REPORT PROPFIND PROPPATCH MKCOL COPY MOVE LOCK UNLOCK" default:"GET" doc:"The HTTP method."`
		URL       string          `arg:"url,short,required" is:"url" doc:"An address, or a path under the API URL. POST /orders gives the method too."`
		Query     []Pair          `arg:"query" doc:"Added to the URL's query."`
		Headers   []Pair          `arg:"headers" is:"headers" doc:"Added to the default headers."`
		Auth      Auth            `arg:"auth" doc:"none also leaves out the default headers' credentials."`
		JSON      json.RawMessage `arg:"json" not:"form multipart body" doc:"A JSON body."`
		Form      []Pair          `arg:"form" not:"multipart body" doc:"A URL-encoded body."`
		Multipart []Part          `arg:"multipart" not:"body" doc:"A multipart body."`
		Body      *string         `arg:"body,empty" is:"body" doc:"A body sent as written."`
		Follow    bool            `arg:"follow" default:"true" doc:"Follow redirects."`
		Until     []Step          `arg:"until" is:"until" doc:"Repeat a GET until these hold."`
	}
	// AssertStatus's Equals is a code, a class such as 2xx, or a list of either.
	AssertStatus struct {
		Equals any `arg:"equals,short,required" is:"status" doc:"Any one of them passes."`
	}
	AssertHeader struct {
		Name     string         `arg:"name,required" is:"header" doc:"The header, in any letter case."`
		Matchers match.Matchers `arg:"equals,required" mode:"text" doc:"On its value, as text."`
	}
	AssertBody struct {
		Matchers match.Matchers `arg:"contains,short,required" mode:"text" doc:"On the body, as text."`
	}
	AssertDuration struct {
		Matchers match.Matchers `arg:"lt,required" mode:"number" doc:"On the time taken, in milliseconds."`
	}
	AssertJSONPath struct {
		Path     string         `arg:"path,required" is:"path" doc:"A singular path gives a value, any other a list."`
		Matchers match.Matchers `arg:"equals,required" mode:"json" doc:"On what the path selects, with its JSON type."`
	}
	// AssertJSONSchema's Schema is inline by now, whether or not the case named a file.
	AssertJSONSchema struct {
		Schema    json.RawMessage `arg:"schema,short,either" is:"schema" not:"operation" doc:"Inline, or the path of a JSON or YAML file."`
		Operation string          `arg:"operation,either" doc:"An operation of the OpenAPI document, as GET /pets/{id} or its operationId. Status, content type and body must be as documented."`
	}
	AssertConsistency struct {
		Target Target `arg:"target,required" doc:"The element, or the elements in order."`
		Path   string `arg:"path,required" is:"path" doc:"The value, or the list, in the last response."`
	}
	// Extract's Pattern, once bound, always has a group.
	Extract struct {
		Name      string  `arg:"name,required" is:"variable" doc:"The variable to set."`
		Path      string  `arg:"path,either" is:"path" not:"header target value" doc:"Read the last response's JSON."`
		Header    string  `arg:"header,either" is:"header" not:"target value" doc:"Read a header of the last response."`
		Target    *Target `arg:"target,either" not:"value if_status" doc:"Read an element of the page."`
		Value     string  `arg:"value,either" doc:"Take this text, with its templates expanded."`
		IfStatus  any     `arg:"if_status" is:"status" doc:"Do nothing unless the last response has this status."`
		Pattern   string  `arg:"pattern" is:"capture" doc:"Keep only its first group, or the whole match if it has none."`
		Sensitive bool    `arg:"sensitive" doc:"Mask the value in the record."`
	}
	// Probe's Path and Name are both set or both empty.
	Probe struct {
		Method string `arg:"method" enum:"GET HEAD" default:"GET" doc:"A probe never writes."`
		URL    string `arg:"url,required" is:"url" doc:"An address, or a path under the API URL."`
		Path   string `arg:"path" is:"path" needs:"name" doc:"Where the values lie in the response."`
		Name   string `arg:"name" is:"variable" needs:"path" doc:"The variable to set."`
		Stored string `arg:"stored" needs:"name" doc:"A name in the test-data store. If it has a value, that is taken and nothing is sent."`
	}
)

// Steps that steer the case.
type (
	// Use's With holds the flow's variables as JSON values.
	Use struct {
		Flow string         `arg:"flow,short,required" is:"flow" doc:"The flow's name, or its file's path."`
		With map[string]any `arg:"with" doc:"The flow's variables."`
	}
	Checkpoint struct {
		Name string `arg:"name,short,required" doc:"What the report calls this moment."`
	}
	RequestHuman struct {
		Message string `arg:"message,short,required" doc:"What the person should do."`
	}
	ManualCheck struct {
		Message string `arg:"message,short,required" doc:"What the person should judge."`
	}
	Finish struct {
		Summary string `arg:"summary,short,empty" doc:"Why the steps end here."`
	}
)
