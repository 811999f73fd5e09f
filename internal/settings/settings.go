// Package settings gathers a run's settings. Flags beat SENTINEL_* variables, which beat sentinel.yaml.
package settings

import (
	"runtime"
	"time"

	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// Keys declares every setting once: its key in sentinel.yaml, from which its variable's name follows, and its flag if it has one.
type Keys struct {
	WebURL       string          `arg:"web_url" flag:"web-url" doc:"the base URL of the pages"`
	APIURL       string          `arg:"api_url" flag:"api-url" doc:"the base URL of API requests (default: the web URL)"`
	AllowOrigins []string        `arg:"allow_origins" flag:"allow-origin" doc:"another origin that steps may go to"`
	Headers      []testcase.Pair `arg:"headers" is:"headers" flag:"header" doc:"a default header of every API request, as 'Name: value'"`
	Vars         *tree.Node      `arg:"vars" flag:"var" doc:"a variable, as NAME=VALUE"`
	AllowWrites  bool            `arg:"allow_writes" flag:"allow-writes" doc:"run generated cases that write"`
	Protected    bool            `arg:"protected"`
	OpenAPI      string          `arg:"openapi" flag:"openapi" doc:"the project's OpenAPI document"`
	LearnedDays  int             `arg:"learned_days,empty" min:"0" max:"36500"`

	Viewport testcase.Viewport `arg:"viewport" is:"viewport" flag:"viewport" doc:"the page's size (default 1280x720)"`
	Locale   string            `arg:"locale" is:"locale" flag:"locale" doc:"the browser's language, such as zh-CN"`
	Timezone string            `arg:"timezone" is:"timezone" flag:"timezone" doc:"the browser's time zone, such as Asia/Shanghai"`
	Proxy    string            `arg:"proxy" is:"proxy" flag:"proxy" doc:"an http, https or socks5 proxy"`
	CA       []string          `arg:"ca" is:"ca" flag:"ca" doc:"a PEM file of a private certificate authority"`
	Headed   bool              `arg:"headed" flag:"headed" doc:"show the browser's window"`

	Timeout        time.Duration `arg:"timeout" flag:"timeout" doc:"how long one step may wait (default 5s)"`
	Quiet          time.Duration `arg:"quiet"`
	LoadTimeout    time.Duration `arg:"load_timeout"`
	CleanupTimeout time.Duration `arg:"cleanup_timeout"`
	SecondLook     time.Duration `arg:"second_look,empty"`
	HumanTimeout   time.Duration `arg:"human_timeout"`

	Workers  int    `arg:"workers" min:"1" max:"1024" flag:"workers" doc:"how many instances run at once (default: two a core, from 4 to 16)"`
	Parallel bool   `arg:"parallel" flag:"parallel" doc:"run the cases and rows of one file side by side too"`
	Retries  int    `arg:"retries,empty" min:"0" max:"100" flag:"retries" doc:"try a failed instance again, up to this many times"`
	Seed     string `arg:"seed" flag:"seed" doc:"repeat the mock values of an earlier run"`
	Build    string `arg:"build" flag:"build" doc:"a label of what is tested, such as a version or a commit; a gate is for one build"`

	Lang     string `arg:"lang" enum:"en zh" flag:"lang" doc:"the language of the reports: en or zh (default: the system's)"`
	Encoding string `arg:"encoding" flag:"encoding" doc:"the encoding of text files that have no byte-order mark (default utf-8)"`
	Limits   Limits `arg:"limits" is:"map"`
}

// Limits bound the input. Sizes are written like 10MB; a zero value is the default.
type Limits struct {
	CaseFile string `arg:"case_file"`
	Document string `arg:"document"`
	Unpacked string `arg:"unpacked"`
	Response string `arg:"response"`
	Evidence string `arg:"evidence"`
	Depth    int    `arg:"depth" min:"1"`
	Nodes    int    `arg:"nodes" min:"1"`
	DataRows int    `arg:"data_rows" min:"1"`
}

func defaults() Keys {
	return Keys{
		Viewport: testcase.Viewport{Width: 1280, Height: 720},
		// Quiet outlasts the half second for which pages commonly debounce.
		Timeout: 5 * time.Second, Quiet: 600 * time.Millisecond,
		LoadTimeout: 30 * time.Second, CleanupTimeout: time.Minute, HumanTimeout: 10 * time.Minute, SecondLook: 3 * time.Second,
		LearnedDays: 7,
		Workers:     min(max(2*runtime.GOMAXPROCS(0), 4), 16),
	}
}
