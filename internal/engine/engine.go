// Package engine carries out steps. An Instance takes one step at a time, whoever chose it; Run is the caller that takes them from cases.
// The engine reports what it did and saw as events. Statuses are folded from those by package record.
package engine

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"sentinel/internal/browser"
	"sentinel/internal/chromium"
	"sentinel/internal/datastore"
	"sentinel/internal/guard"
	"sentinel/internal/httpcall"
	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

// Settings are fixed for the length of a run.
type Settings struct {
	WebURL, APIURL *url.URL // nil if not given
	// APIURLIsDefault says that only the web URL was given.
	APIURLIsDefault bool
	Origins         *guard.Origins
	AllowWrites     bool
	Protected       bool // no generated case may write, whatever AllowWrites says
	Vars            map[string]string
	// Environment holds what a case may override.
	Environment testcase.Overrides
	Encoding    string // of downloaded text

	Timeout        time.Duration // of one step, unless the step or its case says otherwise
	Quiet          time.Duration
	LoadTimeout    time.Duration
	CleanupTimeout time.Duration
	HumanTimeout   time.Duration
	ResponseLimit  int64
	// SecondLook is how long to go on watching after a step has failed, for its diagnosis. With zero nothing is watched or sent again.
	SecondLook time.Duration

	Workers  int
	Parallel bool
	Retries  int
	Seed     uint64

	Browser string // the executable; empty finds one
	Headed  bool
	// BrowserFolder is where the browser's folder is made, which is then its home too. Empty is the system's temporary folder.
	BrowserFolder string
	// Forbid names the addresses that neither requests nor pages may reach.
	Forbid guard.AddressRule
}

// Host is what the engine is given by the program around it.
type Host struct {
	Sink    Sink
	Masker  *guard.Masker // the one that Sink masks with; the engine tells it what it learns
	Secret  func(name string) (value string, found bool)
	Data    datastore.Values   // the test-data store, as it was when the run began
	Learner *datastore.Learner // nil if the run teaches the store nothing
	Locks   Locks
	Person  Person // nil where nobody can answer
	Product string // the User-Agent of API requests
	// Live says that someone may be watching: console and network entries come with each step, and actions are reported sooner.
	Live bool
	// SecretHint, if set, says how to supply a secret that is missing.
	SecretHint func(name string) lang.Text
	// BrowserStarted, if set, is told of each browser as soon as it has a process.
	BrowserStarted func(BrowserTrace)
	// Trials, if set, has one for each instance of the plan, in order.
	Trials []*Trial
}

// BrowserTrace is a browser's process and folder.
type BrowserTrace = chromium.Trace

// Sink takes the run's events, from several goroutines.
type Sink interface {
	Append(record.Event) error
}

// Locks keeps cases that name the same lock apart.
type Locks interface {
	Acquire(ctx context.Context, names []string) (release func(), err error)
}

// Person is someone who can be asked to do something.
type Person interface {
	Ask(ctx context.Context, message string) (done bool, err error)
}

// Asker is the step on whose behalf a person is asked.
type Asker struct{ Instance, Attempt, Step int }

type askerKey struct{}

// AskerOf reads it from the context that Person.Ask is given.
func AskerOf(ctx context.Context) Asker {
	asker, _ := ctx.Value(askerKey{}).(Asker)
	return asker
}

// Engine owns what a run's instances share: the browser, connections and sign-ins.
type Engine struct {
	settings Settings
	host     Host

	contracts []*testcase.Contract // of the program, in the plan's order
	schemas   sync.Map             // a contract's schema → the function that compiles it once

	secondLooks atomic.Int64

	browserMu  sync.Mutex
	browser    *browser.Browser
	browserErr error
	// leftovers are the browsers that could not be confirmed gone when they died or failed to start.
	leftovers []BrowserTrace
	stage     stage

	mu      sync.Mutex
	clients map[string]*httpcall.Client
	reached map[reachKey]func() error
	signIns map[signInKey]*signIn
}

// New makes an engine. It starts nothing yet.
func New(settings Settings, host Host) *Engine {
	return &Engine{
		settings: settings, host: host,
		clients: map[string]*httpcall.Client{}, reached: map[reachKey]func() error{}, signIns: map[signInKey]*signIn{},
	}
}

// Close ends the browser and the connections. What cannot be confirmed gone is a *chromium.LeftoverError.
func (e *Engine) Close() error {
	e.stage.update(func() { e.stage.closed = true })
	for _, client := range e.clients {
		client.Close()
	}
	e.browserMu.Lock()
	defer e.browserMu.Unlock()
	var err error
	if e.browser != nil {
		err = e.browser.Close()
	}
	for _, trace := range e.leftovers {
		err = errors.Join(err, trace.Clear())
	}
	return err
}

func (e *Engine) noteLeftover(err error) {
	if left, ok := errors.AsType[*chromium.LeftoverError](err); ok {
		e.leftovers = append(e.leftovers, left.Trace)
	}
}

// startBrowser returns the run's browser, which starts when it is first needed and again if it has died.
func (e *Engine) startBrowser(ctx context.Context) (*browser.Browser, error) {
	e.browserMu.Lock()
	defer e.browserMu.Unlock()
	if e.browserErr != nil || (e.browser != nil && e.browser.Alive()) {
		return e.browser, e.browserErr
	}
	if dead := e.browser; dead != nil {
		e.noteLeftover(dead.Close())
	}
	options := chromium.Options{Headed: e.settings.Headed, Within: e.settings.BrowserFolder, Started: e.host.BrowserStarted}
	started, err := browser.LaunchWith(ctx, e.settings.Browser, options, e.settings.Forbid)
	e.noteLeftover(err)
	if ctx.Err() == nil {
		e.browserErr = err
	}
	e.browser = started
	return started, err
}

// environmentOf applies a case's overrides.
func (e *Engine) environmentOf(c *testcase.Case) testcase.Overrides {
	base, own := e.settings.Environment, c.Overrides
	merged := testcase.Overrides{
		Viewport: cmp.Or(own.Viewport, base.Viewport), Locale: cmp.Or(own.Locale, base.Locale), Timezone: cmp.Or(own.Timezone, base.Timezone),
		Proxy: cmp.Or(own.Proxy, base.Proxy), CAFiles: base.CAFiles, Headers: testcase.OverrideHeaders(base.Headers, own.Headers),
	}
	if len(own.CAFiles) > 0 {
		merged.CAFiles = own.CAFiles
	}
	return merged
}

// client returns the HTTP client for an environment, which instances share for its open connections.
func (e *Engine) client(environment testcase.Overrides) (*httpcall.Client, error) {
	key := environment.Proxy + "\n" + strings.Join(environment.CAFiles, "\n")
	e.mu.Lock()
	defer e.mu.Unlock()
	if client := e.clients[key]; client != nil {
		return client, nil
	}
	client, err := httpcall.NewClient(httpcall.Options{
		Origins: e.settings.Origins, Forbid: e.settings.Forbid, Proxy: environment.Proxy, CAFiles: environment.CAFiles,
		MaxBody: e.settings.ResponseLimit, UserAgent: e.host.Product,
	})
	if err == nil {
		e.clients[key] = client
	}
	return client, err
}
