package browser

import (
	"cmp"
	"context"
	_ "embed"
	"maps"
	"slices"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
)

//go:embed timers.gen.js
var followTimers string

// drawing is how long a page is given to show an answer that it has had.
const drawing = 30 * time.Millisecond

// idleness is Idleness in page/idle.ts.
type idleness struct {
	HorizonMS int64 `json:"horizon"`
	StillMS   int64 `json:"still"`
	Certainly bool  `json:"certainly"`
}

// Linger waits, for no longer than limit, until the latest action of a session on trial has played out:
// its requests have been answered, and the timers that are due by then have run.
func (s *Session) Linger(ctx context.Context, limit time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	t := s.begin(ctx, limit)
	answered := func() bool { return !s.loading(true) && s.awaited() == nil }
	for s.await(ctx, answered) == nil && ctx.Err() == nil {
		top, err := t.top()
		if err != nil {
			return
		}
		question := idleness{HorizonMS: min(time.Until(t.deadline), s.options.Quiet).Milliseconds(), StillMS: drawing.Milliseconds()}
		// Each action and each request puts quietAt off by the quiet time.
		calm := func() bool { return answered() && s.options.Quiet-time.Until(s.action.quietAt) >= drawing }
		if t.isIdle(top, question) && locked(s, calm) {
			return
		}
		_ = s.awaitBriefly(ctx, drawing/2, func() bool { return false }) // the loop meets the same error
	}
}

// GiveUpAfter lets the steps that follow stop waiting after so long, if by then the page can no longer change. Zero ends that.
// It reports whether a step has done so since it was last called.
func (s *Session) GiveUpAfter(patience time.Duration) (gaveUp bool) {
	s.update(func() { gaveUp, s.trial.patience, s.trial.gaveUp = s.trial.gaveUp, patience, false })
	return gaveUp
}

// giveUpIfDormant brings the step's deadline forward once waiting for it could change nothing. One more attempt then follows.
func (t *task) giveUpIfDormant() {
	patience := locked(t.Session, func() time.Duration { return t.trial.patience })
	if patience == 0 || t.onlooker || !time.Now().Before(t.deadline) {
		return
	}
	frames := locked(t.Session, func() []*frame { return slices.Collect(maps.Values(t.frames)) })
	since := cmp.Or(t.idleSince, time.Now())
	// An overdue timer may still run before the last attempt.
	question := idleness{HorizonMS: (time.Until(t.deadline) + time.Second).Milliseconds(), StillMS: time.Since(since).Milliseconds(), Certainly: true}
	if !locked(t.Session, t.isCutOff) || slices.ContainsFunc(frames, func(f *frame) bool { return !t.isIdle(f, question) }) {
		t.idleSince = time.Time{}
		return
	}
	if t.idleSince = since; time.Since(since) < t.options.Quiet || time.Since(t.start) < patience {
		return
	}
	// An animation that has ended tells the page so only with the next frame, which a busy machine may be slow to draw.
	if slices.ContainsFunc(frames, func(f *frame) bool {
		_, err := ask[struct{}](t, f, "drawn", nil)
		return err != nil || !t.isIdle(f, question)
	}) {
		return
	}
	t.update(func() {
		if t.isCutOff() && t.restlessness() == nil {
			t.note("the page could no longer change, so the last %s of the wait were left out", "页面已不会再变化，省去了剩余 %s 的等待",
				time.Until(t.deadline).Round(100*time.Millisecond))
			t.deadline, t.trial.gaveUp = time.Now(), true
		}
	})
}

// isCutOff reports whether nothing outside the page is about to reach it: no request, no download and no other tab.
func (s *Session) isCutOff() bool {
	downloading := slices.ContainsFunc(s.downloads, func(d *download) bool { return d.state == cdpbrowser.DownloadProgressStateInProgress })
	if len(s.tabs) != 1 || len(s.requests) > 0 || downloading || s.loading(true) {
		return false
	}
	// A download link's request is not among the page's.
	asked := s.tabs[0].downloadAsked
	return asked.IsZero() || slices.ContainsFunc(s.downloads, func(d *download) bool { return d.began.After(asked) })
}

func (t *task) isIdle(f *frame, question idleness) bool {
	answer, err := ask[struct {
		Idle bool `json:"idle"`
	}](t, f, "idle", question)
	return err == nil && answer.Idle
}
