package settings

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"sentinel/internal/datastore"
	"sentinel/internal/engine"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/load"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
	"sentinel/internal/textfile"
	"sentinel/internal/tree"
)

// Resolved is the settings of one run, in the shapes that their users take.
type Resolved struct {
	Build    string
	File     string // sentinel.yaml as the user would type it, or "" if there is none
	Paths    []string
	Engine   engine.Settings
	Load     load.Options
	Language lang.Code
	// EvidenceBytes is how much of a body is kept; zero is the default.
	EvidenceBytes int
	// Store is the project's test data, or empty for a command that has no project. It keeps what it learns for LearnedFor.
	Store      datastore.File
	LearnedFor time.Duration
	// Protected forbids injected faults and generated writes.
	Protected bool

	environment string
	allowed     []string
	rerun       []string
}

// Resolve gathers the settings for a command that runs in a folder. Its error is testcase.Problems.
func Resolve(folder string, getenv func(string) string, flags *pflag.FlagSet) (*Resolved, error) {
	return gather(newLayers(), folder, getenv, flags, nil)
}

func gather(l *layers, folder string, getenv func(string) string, flags *pflag.FlagSet, served *tree.Node) (*Resolved, error) {
	named, _ := flags.GetString("env") // a command without that flag names none
	r := &Resolved{environment: cmp.Or(named, getenv("SENTINEL_ENV"))}
	if path := findFile(folder); path != "" {
		r.File, _ = filepath.Rel(folder, path) // both are absolute, and on one volume
		r.Load.Root = filepath.Dir(path)
		for _, listed := range l.readFile(path, r.File, r.environment) {
			if !filepath.IsAbs(listed) {
				listed = filepath.Join(filepath.Dir(r.File), listed)
			}
			r.Paths = append(r.Paths, listed)
		}
	} else if r.environment != "" && !l.forServer {
		l.fail("--env", "there is no %s to find the environment %q in", FileName, r.environment)
	}
	if served != nil {
		l.keys.WebURL, l.keys.APIURL, l.keys.AllowOrigins, l.keys.Proxy = "", "", nil, ""
		l.read(testcase.NewFile("the server's environment", "", "", testcase.FileOptions{}), served)
	}
	r.Store = datastore.In(filepath.Dir(r.File))
	l.readVariables(folder, getenv)
	if r.rerun = l.readFlags(folder, flags); named != "" {
		r.rerun = append(r.rerun, "--env", named)
	}
	return r.complete(l, getenv)
}

// Alone takes the flags and nothing of the user's project, for a command that brings its own application.
func Alone(flags *pflag.FlagSet, getenv func(string) string) (*Resolved, error) {
	l := newLayers()
	r := &Resolved{rerun: l.readFlags("", flags)}
	return r.complete(l, getenv)
}

func (r *Resolved) complete(l *layers, getenv func(string) string) (*Resolved, error) {
	if len(l.problems) > 0 {
		return nil, l.problems.Sorted()
	}
	keys, limits := l.keys, l.keys.Limits
	r.Language = lang.Code(cmp.Or(keys.Lang, systemLanguage(getenv)))
	r.Build = strings.TrimSpace(keys.Build)
	r.EvidenceBytes = int(size(limits.Evidence))
	r.Load.Encoding, r.Load.OpenAPI = keys.Encoding, keys.OpenAPI
	r.LearnedFor = time.Duration(keys.LearnedDays) * 24 * time.Hour
	r.Load.Limits = load.Limits{
		CaseFileBytes: size(limits.CaseFile), DocumentBytes: size(limits.Document), UnpackedBytes: size(limits.Unpacked),
		Depth: limits.Depth, Nodes: limits.Nodes, DataRows: limits.DataRows,
	}
	seed, err := strconv.ParseUint(keys.Seed, 10, 64)
	if err != nil {
		seed = 1 + rand.Uint64N(1e9) // short enough to type, and exact in any JSON reader
	}
	origins, err := guard.NewOrigins(append([]string{keys.WebURL, keys.APIURL}, keys.AllowOrigins...)...)
	if err != nil {
		return nil, err
	}
	r.allowed = keys.AllowOrigins
	r.Protected = keys.Protected || slices.ContainsFunc(l.protected, func(given string) bool { return given != "" && origins.Check(address(given)) == nil })
	r.Engine = engine.Settings{
		WebURL: address(keys.WebURL), APIURL: address(cmp.Or(keys.APIURL, keys.WebURL)), APIURLIsDefault: keys.APIURL == "", Origins: origins,
		AllowWrites: keys.AllowWrites, Protected: r.Protected, Vars: l.vars, Encoding: keys.Encoding,
		Environment: testcase.Overrides{
			Viewport: keys.Viewport, Locale: keys.Locale, Timezone: keys.Timezone, Headers: keys.Headers, Proxy: keys.Proxy, CAFiles: keys.CA,
		},
		Timeout: keys.Timeout, Quiet: keys.Quiet, LoadTimeout: keys.LoadTimeout, CleanupTimeout: keys.CleanupTimeout, HumanTimeout: keys.HumanTimeout,
		SecondLook:    keys.SecondLook,
		ResponseLimit: cmp.Or(size(limits.Response), 64<<20),
		Workers:       keys.Workers, Parallel: keys.Parallel, Retries: keys.Retries, Seed: seed,
		Browser: getenv("SENTINEL_BROWSER"), Headed: keys.Headed,
	}
	return r, nil
}

// check validates the values in one map that the reader takes for plain text.
func (l *layers) check(file *testcase.File, node *tree.Node) {
	each := func(value *tree.Node, check func(string) error) {
		if value == nil {
			return
		}
		value.Walk(func(item *tree.Node) {
			if item.IsScalar() && item.Text != "" {
				if err := check(item.Text); err != nil {
					// Without its line, which may hold the very password that is refused.
					file.Report(testcase.Source{File: file.Name, Line: item.Line, Column: item.Column}, "%v", err)
				}
			}
		})
	}
	for _, key := range []string{"web_url", "api_url", "allow_origins"} {
		each(node.Get(key), func(text string) error { _, err := guard.ParseURL(text); return err })
	}
	for _, key := range []string{"case_file", "document", "unpacked", "response", "evidence"} {
		each(node.Get("limits").Get(key), func(text string) error {
			if size(text) <= 0 {
				return fmt.Errorf("%s is a size such as 256KB or 10MB, not %q", key, text)
			}
			return nil
		})
	}
	each(node.Get("encoding"), func(text string) error { _, err := textfile.Decode(nil, text); return err })
	each(node.Get("seed"), func(text string) error {
		if _, err := strconv.ParseUint(text, 10, 64); err != nil {
			return errors.New("seed is a whole number, zero or more")
		}
		return nil
	})
}

func (l *layers) fail(source, format string, args ...any) {
	l.problems = append(l.problems, testcase.Problem{Source: testcase.Source{File: source}, Message: fmt.Sprintf(format, args...)})
}

func (l *layers) failAt(file *testcase.File, at tree.Position, message string) {
	l.problems = append(l.problems, testcase.Problem{Source: file.Source(at, 0), Message: message})
}

// size reads a number of bytes such as 10MB. It is zero for anything else.
func size(text string) int64 {
	text, shift := strings.TrimSuffix(strings.ToUpper(text), "B"), 0
	if unit := strings.IndexAny(text, "KMG"); unit >= 0 && unit == len(text)-1 {
		text, shift = text[:unit], 10*(1+strings.IndexByte("KMG", text[unit]))
	}
	count, err := strconv.ParseUint(strings.TrimSpace(text), 10, 31)
	if err != nil {
		return 0
	}
	return int64(count) << shift
}

func address(checked string) *url.URL {
	if checked == "" {
		return nil
	}
	parsed, _ := guard.ParseURL(checked)
	return parsed
}

func systemLanguage(getenv func(string) string) string {
	if strings.HasPrefix(cmp.Or(getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG")), "zh") {
		return string(lang.ZH)
	}
	return string(lang.EN)
}

// Place says whose test data the run uses.
func (r *Resolved) Place() datastore.Place {
	return datastore.Place{Environment: r.environment, BaseURL: r.Recorded().APIURL}
}

// Recorded is what a run's plan keeps of the settings.
func (r *Resolved) Recorded() record.Settings {
	s := r.Engine
	recorded := record.Settings{
		Environment: r.environment, Build: r.Build, AllowedOrigins: r.allowed, Vars: s.Vars, Headers: map[string]string{},
		Viewport: s.Environment.Viewport, Locale: s.Environment.Locale, Timezone: s.Environment.Timezone,
		TimeoutMS: s.Timeout.Milliseconds(), QuietMS: s.Quiet.Milliseconds(), Workers: s.Workers, Retries: s.Retries, AllowWrites: s.AllowWrites,
		Language: string(r.Language), RerunFlags: r.rerun,
	}
	if s.WebURL != nil {
		recorded.WebURL = s.WebURL.String()
	}
	if s.APIURL != nil {
		recorded.APIURL = s.APIURL.String()
	}
	for _, header := range s.Environment.Headers {
		recorded.Headers[header.Key] = header.Value
	}
	return recorded
}
