package browser

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"sentinel/internal/chromium"
	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

// Options are a session's settings.
type Options struct {
	Origins  *guard.Origins
	Viewport testcase.Viewport
	Locale   string
	Timezone string
	Proxy    *url.URL // nil for none
	// Trust decides on a certificate that the browser itself does not trust. Nil refuses it.
	Trust func(context.Context, *url.URL) error
	// LoadLimit is how long a page may take to load. That time is outside every step's own.
	LoadLimit time.Duration
	// Quiet is how long no request must begin before the page counts as settled.
	Quiet time.Duration
	// DownloadLimit is the size in bytes past which a download is refused.
	DownloadLimit int64
	// Storage is what the session's local and session storage start with.
	Storage []Storage
	// IsSecret says which text is painted over in pictures.
	IsSecret func(text string) bool
	// LearnCookies is shown the cookies before a live picture is judged, since the page may show them.
	LearnCookies func([]Cookie)
	// WriteLost, if set, is told of a write that a gateway or the network failed, with all requests so far. It must not call the session.
	WriteLost func(lost record.NetworkEntry, traffic []record.NetworkEntry)
	// OnTrial readies the session for injected faults.
	OnTrial bool
}

// Session is one user's tabs, cookies and storage. Its steps are taken one at a time.
type Session struct {
	browser *Browser
	id      cdp.BrowserContextID
	options Options
	gate    *gate // nil with no address rule
	cast    screencast

	// mu guards the rest, which the browser's events change at any moment.
	mu      sync.Mutex
	changed chan struct{} // closed and replaced at each change

	tabs     []*tab // in the order they opened
	frames   map[cdp.FrameID]*frame
	channels map[chromium.Channel]bool
	opening  *opening
	// closedUnused has the main frames of tabs that showed nothing, whose download may be announced after them.
	closedUnused map[cdp.FrameID]bool
	unseeded     map[string]Storage // by origin

	action   action
	trial    trial
	requests map[network.RequestID]*request // those under way
	traffic  []*request
	// TakeLogs has been through trafficSeen requests, of which untaken were still under way.
	trafficSeen int
	untaken     []*request
	console     []consoleEntry
	downloads   []*download
	answers     []dialogAnswer
	notes       []lang.Text

	// challenged is the last request that gave the proxy its password. If it is asked again, the password is wrong.
	challenged fetch.RequestID
	// refusal is a navigation that the origin rule stopped. It fails the step in hand, or the next.
	refusal error
	// crash fails every step from then on.
	crash error
}

// action is the latest thing that a step did to the page, and what the browser has said about it.
type action struct {
	count    int
	began    time.Time
	quietAt  time.Time // when the page will have been quiet for long enough, if nothing more happens
	frame    *frame
	world    *world // the document that it was done in
	byPerson bool   // input, as against opening an address
	report   string
	chooser  *page.EventFileChooserOpened
	drag     *input.DragData
}

// NewSession opens a blank tab in a context of its own.
func (b *Browser) NewSession(ctx context.Context, options Options) (_ *Session, err error) {
	ctx, cancel := context.WithTimeout(ctx, options.LoadLimit+unresponsive)
	defer cancel()
	root := b.process.Root()
	var params target.CreateBrowserContextParams
	if proxy := options.Proxy; proxy != nil {
		params.ProxyServer, params.ProxyBypassList = proxy.Scheme+"://"+proxy.Host, "<-loopback>"
	}
	var own *gate
	if b.gate != nil {
		if own, err = openGate(b.gate.forbid, options.Proxy); err != nil {
			return nil, err
		}
		params.ProxyServer, params.ProxyBypassList = own.address, "<-loopback>"
	}
	created, err := chromium.Call(ctx, root, target.CreateBrowserContext, params)
	if err != nil {
		own.shut()
		return nil, systemFailure(err)
	}
	s := &Session{
		browser: b, id: created.BrowserContextID, options: options, gate: own, changed: make(chan struct{}),
		frames: map[cdp.FrameID]*frame{}, channels: map[chromium.Channel]bool{}, closedUnused: map[cdp.FrameID]bool{},
		requests: map[network.RequestID]*request{}, unseeded: map[string]Storage{},
	}
	for _, stored := range options.Storage {
		s.unseeded[stored.Origin] = stored
	}
	b.mu.Lock()
	b.sessions[s.id] = s
	b.mu.Unlock()

	chromium.Send(root, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allowAndName", BrowserContextID: s.id, DownloadPath: s.downloadFolder(), EventsEnabled: new(true),
	})
	if err := s.openTab(ctx); err != nil {
		s.Close()
		return nil, systemFailure(err)
	}
	return s, nil
}

func (s *Session) openTab(ctx context.Context) error {
	_, err := chromium.Call(ctx, s.browser.process.Root(), target.CreateTarget, target.CreateTargetParams{URL: "about:blank", BrowserContextID: s.id})
	if err != nil {
		return err
	}
	var setup []pending
	err = s.await(ctx, func() bool {
		if current := s.current(); current != nil {
			setup = current.setup
		}
		return setup != nil
	})
	for _, call := range setup {
		err = errors.Join(err, call.Err(ctx))
	}
	return err
}

func (s *Session) downloadFolder() string {
	return filepath.Join(s.browser.process.Folder, string(s.id))
}

// Close throws the session's tabs, cookies, storage and downloads away.
func (s *Session) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), unresponsive)
	defer cancel()
	// Whatever a failure here leaves behind goes with the browser's process and folder.
	_, _ = chromium.Call(ctx, s.browser.process.Root(), target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: s.id})
	s.gate.shut()
	s.browser.mu.Lock()
	delete(s.browser.sessions, s.id)
	s.browser.mu.Unlock()
	s.update(func() {
		for channel := range s.channels {
			channel.Close()
		}
		if len(s.downloads) > 0 {
			_ = os.RemoveAll(s.downloadFolder())
		}
	})
}

// Recover lets steps go on after a crash, in a new tab with the same cookies. It reports false if the whole browser has gone.
func (s *Session) Recover() bool {
	s.update(func() {
		for s.crash != nil && len(s.tabs) > 0 {
			s.closeTab(s.tabs[0])
		}
		s.crash, s.refusal = nil, nil
	})
	return s.browser.Alive()
}

// TakeNotes returns what has happened beside the steps since it was last called: dialogs, tabs and downloads.
func (s *Session) TakeNotes() (notes []lang.Text) {
	s.update(func() { notes, s.notes = s.notes, nil })
	return notes
}

func (s *Session) note(en, zh string, args ...any) {
	const most = 50 // a page may raise dialogs in a loop
	if len(s.notes) < most {
		s.notes = append(s.notes, lang.Textf(en, zh, args...))
	}
}

// update changes the session's state and wakes whoever waits on it.
func (s *Session) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

// locked reads from the session's state.
func locked[T any](s *Session, read func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return read()
}

// await waits until ready, which runs with the state locked, holds.
func (s *Session) await(ctx context.Context, ready func() bool) error {
	return s.awaitOr(ctx, nil, ready)
}

// awaitOr also ends when done is closed.
func (s *Session) awaitOr(ctx context.Context, done <-chan struct{}, ready func() bool) error {
	for {
		s.mu.Lock()
		isReady, crash, changed := ready(), s.crash, s.changed
		s.mu.Unlock()
		if crash != nil || isReady {
			return crash
		}
		select {
		case <-changed:
		case <-done:
			return nil
		case <-s.browser.process.Ended():
			return systemFailure(chromium.ErrEnded)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// awaitBriefly is await for something that may never come: running out of time is no error.
func (s *Session) awaitBriefly(ctx context.Context, limit time.Duration, ready func() bool) error {
	brief, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := s.await(brief, ready); brief.Err() == nil {
		return err
	}
	return ctx.Err()
}

// systemFailure is for errors of the browser itself. A stop and a failure that is already classed pass through.
func systemFailure(err error) error {
	if _, classed := errors.AsType[*failure.Failure](err); classed || err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return failure.New(failure.System, "browser", "the browser failed: %v", "浏览器出错：%v", err)
}
