// Package browser does in a real browser what a person would do, and reports what a person would see.
// It decides no verdicts. The script in page/ finds elements; this package sends the input and follows the consequences.
package browser

import (
	"context"
	"sync"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"sentinel/internal/chromium"
	"sentinel/internal/guard"
)

// Browser is one browser process, which many sessions share.
type Browser struct {
	process *chromium.Process
	// release gives up the claim on the process's folder.
	release func()
	// gate serves what belongs to no session. It is nil with no address rule.
	gate *gate

	mu       sync.Mutex
	sessions map[cdp.BrowserContextID]*Session
}

// Launch starts the named executable, or with no name the best browser that is installed.
func Launch(ctx context.Context, executable string, headed bool) (*Browser, error) {
	return LaunchWith(ctx, executable, chromium.Options{Headed: headed}, nil)
}

// LaunchWith is Launch with more options, and a rule for every address that the browser connects to.
func LaunchWith(ctx context.Context, executable string, options chromium.Options, forbid guard.AddressRule) (*Browser, error) {
	path, err := chromium.Find(executable, options.Headed)
	if err != nil {
		return nil, err
	}
	var common *gate
	if forbid != nil {
		if common, err = openGate(forbid, nil); err != nil {
			return nil, err
		}
		options.Gate = common.address
	}
	process, err := chromium.Start(ctx, path, options)
	if err != nil {
		common.shut()
		return nil, err
	}
	b := &Browser{process: process, gate: common, release: claimFolder(process.Folder), sessions: map[cdp.BrowserContextID]*Session{}}
	process.Root().Listen(b.route)
	// A new tab waits until it is set up, so that its first request already meets the origin rule.
	chromium.Send(process.Root(), target.SetAutoAttach, autoAttach("page"))
	return b, nil
}

func autoAttach(kinds ...string) target.SetAutoAttachParams {
	filter := make(target.Filter, len(kinds))
	for i, kind := range kinds {
		filter[i].Type = kind
	}
	return target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true), Filter: filter}
}

// Product is the browser's name and version.
func (b *Browser) Product() string { return b.process.Product }

// Alive reports whether the browser is still running.
func (b *Browser) Alive() bool {
	select {
	case <-b.process.Ended():
		return false
	default:
		return true
	}
}

// Close ends the browser and all its sessions.
func (b *Browser) Close() error {
	defer b.release()
	b.gate.shut()
	b.tellAll(func(s *Session) { s.gate.shut() })
	return b.process.Close()
}

// route hands the browser's own events to the sessions that they concern.
func (b *Browser) route(event chromium.Event) {
	chromium.On(event, target.AttachedToTarget, func(e *target.EventAttachedToTarget) {
		b.mu.Lock()
		session := b.sessions[e.TargetInfo.BrowserContextID]
		b.mu.Unlock()
		if session == nil {
			chromium.Send(b.process.Root(), target.DetachFromTarget, target.DetachFromTargetParams{SessionID: e.SessionID})
			return
		}
		session.update(func() { session.attachTab(e) })
	})
	chromium.On(event, target.DetachedFromTarget, func(e *target.EventDetachedFromTarget) {
		b.process.Channel(e.SessionID).Close()
		b.tellAll(func(s *Session) { s.detach(b.process.Channel(e.SessionID)) })
	})
	chromium.On(event, cdpbrowser.DownloadWillBegin, func(e *cdpbrowser.EventDownloadWillBegin) {
		b.tellAll(func(s *Session) { s.beginDownload(e) })
	})
	chromium.On(event, cdpbrowser.DownloadProgress, func(e *cdpbrowser.EventDownloadProgress) {
		b.tellAll(func(s *Session) { s.advanceDownload(e) })
	})
}

// tellAll is for events that do not name their context: each session knows its own.
func (b *Browser) tellAll(tell func(*Session)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, session := range b.sessions {
		session.update(func() { tell(session) })
	}
}
