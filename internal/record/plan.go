// Package record keeps the truth about a run: its frozen plan, its chained events and their evidence.
// Results are a pure function of those three.
package record

import (
	"slices"
	"time"

	"sentinel/internal/testcase"
)

// Format is the version of a run's folder.
const Format = 1

// Plan is what a run set out to do. It is frozen before the first step.
type Plan struct {
	Format    int       `json:"format"`
	RunID     string    `json:"run_id"`
	Version   string    `json:"sentinel_version"`
	CreatedAt time.Time `json:"created_at"`
	Seed      uint64    `json:"seed"`
	QueuedMS  int64     `json:"queued_ms,omitempty"` // how long the run waited for a slot
	// Folder, unless it is given, is where the run was written, from the working folder if it lies below that.
	Folder   string   `json:"folder,omitempty"`
	Settings Settings `json:"settings"`
	// Contracts are the OpenAPI documents that the cases are checked against.
	Contracts []Contract `json:"contracts,omitempty"`
	Scope
	Cases []Case `json:"cases"` // last, so that each can have a line of plan.json
}

// Contract is an OpenAPI document as it was when the run began.
type Contract struct {
	File       string      `json:"file"`
	Title      string      `json:"title,omitempty"`
	SHA256     string      `json:"sha256"`
	Operations []Operation `json:"operations"`
}

// Operation is one operation of a contract.
type Operation struct {
	Method   string   `json:"method"`
	Path     string   `json:"path"`
	Statuses []string `json:"statuses,omitempty"` // as documented: 200, 4XX or default
}

// Settings are those that bear on a verdict or on reading it.
type Settings struct {
	Environment    string            `json:"environment,omitempty"`
	Build          string            `json:"build,omitempty"` // the label of what was tested
	WebURL         string            `json:"web_url,omitempty"`
	APIURL         string            `json:"api_url,omitempty"`
	AllowedOrigins []string          `json:"allowed_origins,omitempty"`
	Headers        map[string]string `json:"headers,omitempty"`
	Vars           map[string]string `json:"vars,omitempty"`
	Viewport       testcase.Viewport `json:"viewport"`
	Locale         string            `json:"locale,omitempty"`
	Timezone       string            `json:"timezone,omitempty"`
	TimeoutMS      int64             `json:"timeout_ms"`
	QuietMS        int64             `json:"quiet_ms"`
	Workers        int               `json:"workers"`
	Retries        int               `json:"retries"`
	AllowWrites    bool              `json:"allow_writes,omitempty"`
	Language       string            `json:"language"` // of the reports: "en" or "zh"
	// RerunFlags are the command-line words that repeat this run's settings.
	RerunFlags []string `json:"rerun_flags,omitempty"`
}

// Case is one planned case. It makes one instance for each row, or one if it has no rows.
// Instances are numbered from 1, through the whole plan.
type Case struct {
	Name     string   `json:"name"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Priority string   `json:"priority"`
	Tags     []string `json:"tags,omitempty"`
	Scenario string   `json:"scenario,omitempty"`
	Covers   []string `json:"covers,omitempty"`
	Locks    []string `json:"locks,omitempty"`
	Vars     any      `json:"vars,omitempty"`
	Skip     string   `json:"skip,omitempty"`
	Rows     []Row    `json:"rows,omitempty"`
	// Login holds the steps of the flows that sign this case's users in. They run only when no sign-in can be reused.
	Login []Step `json:"login,omitempty"`
	// Steps lists setup, steps and cleanup in order, each USE followed by its flow's steps.
	Steps []Step `json:"steps"`
}

// Row is one row of a case's data.
type Row struct {
	Number int               `json:"number"`
	Cells  map[string]string `json:"cells"`
}

// Phase is the part of a case that a step belongs to.
type Phase string

// The phases.
const (
	PhaseLogin   Phase = "login"
	PhaseSetup   Phase = "setup"
	PhaseSteps   Phase = "steps"
	PhaseCleanup Phase = "cleanup"
)

// Step is one planned step.
type Step struct {
	Type    string          `json:"type"`
	Phase   Phase           `json:"phase"`
	Args    any             `json:"args,omitempty"` // as written, templates unexpanded
	Asserts bool            `json:"asserts,omitempty"`
	Depth   int             `json:"depth,omitempty"` // how many flows deep it lies
	Covers  []string        `json:"covers,omitempty"`
	Source  testcase.Source `json:"source,omitzero"`
	// Underline is set by the writer when masking has moved the step within Source.Text.
	Underline Span `json:"underline,omitzero"`
}

// Span is a stretch of a line, in characters from 1.
type Span struct {
	Column int `json:"column"`
	Length int `json:"length"`
}

// Span says where the step lies in Source.Text.
func (s *Step) Span() Span {
	if s.Underline != (Span{}) {
		return s.Underline
	}
	return Span{Column: s.Source.Column, Length: s.Source.Length}
}

// AllCovers lists the criteria that the case or any of its steps names, each once.
func (c *Case) AllCovers() []string {
	covers := append([]string{}, c.Covers...)
	for i := range c.Steps {
		covers = append(covers, c.Steps[i].Covers...)
	}
	slices.Sort(covers)
	return slices.Compact(covers)
}
