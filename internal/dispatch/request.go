package dispatch

import (
	"sentinel/internal/record"
	"sentinel/internal/store"
)

// Request asks for a run. It has either an environment or a target of its own.
type Request struct {
	By     store.Actor
	Title  string
	Bundle store.Bundle
	// Uploaded is the content of the bundle's files that the store does not have. It is kept until the run has ended.
	Uploaded [][]byte
	// IdempotencyKey makes a repeated request return the first one's run.
	IdempotencyKey string
	EnvironmentID  int64
	Target         RunTarget
	Options        RunOptions
	// OpenAPI, FlowFolders and CAFiles are paths in the bundle.
	OpenAPI     string
	FlowFolders []string
	CAFiles     []string
	// Unsent is what there was to test beside the bundle's files.
	Unsent record.Scope
}

// RunTarget is where a run with no environment goes. Such a run gets no stored secret and teaches no test data.
type RunTarget struct {
	WebURL       string   `json:"web_url,omitempty"`
	APIURL       string   `json:"api_url,omitempty"`
	AllowOrigins []string `json:"allow_origins,omitempty"`
	Proxy        string   `json:"proxy,omitempty"`
}

// RunOptions are what a caller may add to an environment or a target. What is left out keeps its value there, or its default.
type RunOptions struct {
	Build string `json:"build,omitempty" maxLength:"200" doc:"A label of what is tested, such as a version or a commit."`

	Vars        map[string]string `json:"vars,omitempty"`
	Headers     map[string]string `json:"headers,omitempty"`
	Secrets     map[string]string `json:"secrets,omitempty" doc:"For this run alone; kept encrypted until it ends."`
	AllowWrites bool              `json:"allow_writes,omitempty" doc:"Also run generated drafts that write."`
	Data        map[string]string `json:"data,omitempty" doc:"Test data for this run alone; each value is JSON: text or a number."`
	Unattended  bool              `json:"unattended,omitempty" doc:"Nobody will answer, so REQUEST_HUMAN blocks at once."`

	Tags  []string `json:"tags,omitempty"`
	Names []string `json:"names,omitempty" doc:"Of cases, or of criteria that they cover."`
	Row   int      `json:"row,omitempty" minimum:"0"`

	Workers  int    `json:"workers,omitempty" minimum:"0" doc:"At most 16 are used."`
	Parallel bool   `json:"parallel,omitempty"`
	Retries  int    `json:"retries,omitempty" minimum:"0" maximum:"100"`
	Seed     string `json:"seed,omitempty"`
	Lang     string `json:"lang,omitempty" enum:"en,zh"`
	Encoding string `json:"encoding,omitempty"`
	Viewport string `json:"viewport,omitempty"`
	Locale   string `json:"locale,omitempty"`
	Timezone string `json:"timezone,omitempty"`

	Timeout        string `json:"timeout,omitempty" doc:"Such as 5s."`
	Quiet          string `json:"quiet,omitempty"`
	LoadTimeout    string `json:"load_timeout,omitempty"`
	CleanupTimeout string `json:"cleanup_timeout,omitempty"`
	HumanTimeout   string `json:"human_timeout,omitempty"`
	SecondLook     string `json:"second_look,omitempty"`
}

// Answer is a person's reply to the question of a REQUEST_HUMAN step. It names the question, so that a late one answers no other.
type Answer struct {
	Attempt int  `json:"attempt"`
	Step    int  `json:"step"`
	Done    bool `json:"done"`
}

// Verdict is a person's judgement of an instance's manual checks. It is given once.
type Verdict struct {
	Steps []record.StepVerdict `json:"steps" minItems:"1" doc:"Every step that is reviewable, unless one is failed."`
	Note  string               `json:"note,omitempty" maxLength:"2000"`
}

// Queue is the server's slots as one project sees them.
type Queue struct {
	Slots      int                `json:"slots"`
	Busy       int                `json:"busy" doc:"By runs of any project."`
	Queued     int                `json:"queued" doc:"Of any project."`
	Runs       []store.Run        `json:"runs" doc:"This project's unfinished runs, oldest first."`
	Quarantine []store.Quarantine `json:"quarantine"`
}
