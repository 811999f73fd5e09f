package record

import (
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/match"
)

// Kind says what an event reports.
type Kind string

// The kinds of event. An instance that is tried again has one InstanceStarted and InstanceFinished for each attempt.
const (
	RunStarted       Kind = "run_started"
	InstanceStarted  Kind = "instance_started"
	StepStarted      Kind = "step_started" // written before an action, so that a cut run shows what may have happened
	StepFinished     Kind = "step_finished"
	Noted            Kind = "note" // something that the engine saw or did beside the steps, such as a dialog
	InstanceFinished Kind = "instance_finished"
	RunFinished      Kind = "run_finished"
	Reviewed         Kind = "review" // a person's verdict; the only kind that may follow RunFinished
)

// Event is one line of events.jsonl. It reports facts; statuses of instances and runs are folded from them.
type Event struct {
	Seq      int       `json:"seq,omitempty"`  // set by the writer, from 1
	Prev     string    `json:"prev,omitempty"` // set by the writer: the hash of the line before, or of the plan
	At       time.Time `json:"at"`             // the writer fills in a zero time
	Kind     Kind      `json:"kind"`
	Instance int       `json:"instance,omitempty"`
	Attempt  int       `json:"attempt,omitempty"` // from 1

	// Step counts from 1 in the case's planned steps. A step that is not among them is given whole in Unplanned.
	Step      int    `json:"step,omitempty"`
	Unplanned *Step  `json:"unplanned,omitempty"`
	ChosenBy  string `json:"chosen_by,omitempty"` // who chose an unplanned step

	// Outcome and the fields below it come with StepFinished.
	Outcome    Outcome      `json:"outcome,omitempty"`
	DurationMS int64        `json:"duration_ms,omitempty"`
	Page       string       `json:"page,omitempty"` // the address that the step ended on
	Check      *match.Check `json:"check,omitempty"`
	Calls      []Call       `json:"calls,omitempty"`
	// Altered says that Check was masked or shortened, so that its comparison cannot be repeated.
	Altered bool `json:"altered,omitempty"`

	// Failure explains an outcome other than Passed. With InstanceFinished it says why no step could run.
	Failure *failure.Failure `json:"failure,omitempty"`
	Note    lang.Text        `json:"note,omitzero"`
	// Aftermath may come with a step that failed.
	Aftermath *Aftermath `json:"aftermath,omitempty"`
	// Stopped comes with InstanceFinished and RunFinished when a person stopped the run.
	Stopped bool `json:"stopped,omitempty"`
	// Retrying comes with InstanceFinished when another attempt follows.
	Retrying bool       `json:"retrying,omitempty"`
	Evidence []Evidence `json:"evidence,omitempty"` // set by the writer, from Attachments
	Review   *Review    `json:"review,omitempty"`

	Attachments []Attachment `json:"-"`
}

// Call is an answer from one of the operations of the plan's contracts.
type Call struct {
	Contract  int    `json:"contract,omitempty"` // its index in Plan.Contracts
	Operation string `json:"operation"`          // such as GET /pets/{id}
	Status    int    `json:"status"`
}

// stepIn returns the step that the event is about, or an empty one.
func (e *Event) stepIn(c *Case) *Step {
	switch {
	case e.Unplanned != nil:
		return e.Unplanned
	case e.Step >= 1 && e.Step <= len(c.Steps):
		return &c.Steps[e.Step-1]
	}
	return &Step{}
}

// Outcome is how one step ended.
type Outcome string

// The outcomes.
const (
	StepPassed    Outcome = "PASSED"
	StepFailed    Outcome = "FAILED"
	StepBlocked   Outcome = "BLOCKED" // it needs a person
	StepCancelled Outcome = "CANCELLED"
	StepUnneeded  Outcome = "UNNEEDED" // a step of the cleanup, with nothing to clean up
)

// Evidence is a file in the run's folder, or one line of a file that many events share.
type Evidence struct {
	Kind   string `json:"kind"` // screenshot, exchange, console or network
	Path   string `json:"path"`
	Line   int    `json:"line,omitempty"` // from 1; zero for a whole file
	Offset int64  `json:"offset,omitempty"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// The kinds of evidence.
const (
	ScreenshotEvidence = "screenshot"
	ExchangeEvidence   = "exchange"
	ConsoleEvidence    = "console"
	NetworkEvidence    = "network"
)

// Attachment is evidence on its way to the writer, still unmasked but for a screenshot. Exactly one field is set.
type Attachment struct {
	Screenshot []byte // PNG
	Exchanges  []Exchange
	Console    []ConsoleEntry
	Network    []NetworkEntry
}

// Exchange is one request and its response: one hop, where there were redirects.
type Exchange struct {
	Method          string              `json:"method"`
	URL             string              `json:"url"`
	RequestHeaders  map[string][]string `json:"request_headers,omitempty"`
	RequestBody     string              `json:"request_body,omitempty"`
	Status          int                 `json:"status,omitempty"` // zero if no answer came
	ResponseHeaders map[string][]string `json:"response_headers,omitempty"`
	ResponseBody    string              `json:"response_body,omitempty"`
	Cut             bool                `json:"cut,omitempty"`         // set by the writer when it keeps only the start of a body
	RequestCut      bool                `json:"request_cut,omitempty"` // the request's body is not whole: it was cut, or is not UTF-8
	DurationMS      int64               `json:"duration_ms"`
}

// ConsoleEntry is one message of a page's console, or an uncaught exception.
type ConsoleEntry struct {
	At    time.Time `json:"at"`
	Level string    `json:"level"` // error, warning, log…
	Text  string    `json:"text"`
	URL   string    `json:"url,omitempty"`
}

// NetworkEntry is one request that a page made.
type NetworkEntry struct {
	At         time.Time `json:"at"`
	Method     string    `json:"method"`
	URL        string    `json:"url"`
	Type       string    `json:"type,omitempty"`
	Status     int       `json:"status,omitempty"`
	Error      string    `json:"error,omitempty"`
	Aborted    bool      `json:"aborted,omitempty"` // by the page itself
	Pending    bool      `json:"pending,omitempty"` // it had not ended when the page was closed
	DurationMS int64     `json:"duration_ms"`
}
