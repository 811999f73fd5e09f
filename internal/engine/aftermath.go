package engine

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"sentinel/internal/browser"
	"sentinel/internal/failure"
	"sentinel/internal/match"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

// mostSecondLooks bounds what a run in which everything fails spends on them.
const mostSecondLooks = 200

// trail is what an instance remembers for a second look.
type trail struct {
	// asked is the last API request, and answered the last one before it that read something successfully.
	asked, answered *sent
	wrote           bool
	lastAction      string
	readings        []variableSource
	early           earlyControls
}

// variableSource is an element from which a step took a variable.
type variableSource struct {
	step   int
	target *testcase.Target
	text   string
}

// secondLook finds out what tells the causes of a failure apart: whether the thing came late, and whether the fault passes.
// It only reads, and leaves the instance as the step did.
func (in *Instance) secondLook(s *step, problem *failure.Failure) *record.Aftermath {
	look := in.engine.settings.SecondLook
	if look <= 0 || s.args == nil || s.Phase == record.PhaseCleanup || s.ctx.Err() != nil || problem.Class == failure.Policy ||
		problem.Class == failure.System {
		return nil
	}
	after := &record.Aftermath{At: time.Now()}
	switch {
	case s.Step.UsesPage() && in.user.session != nil && in.engine.secondLooks.Add(1) <= mostSecondLooks:
		in.watchPage(s, problem, after)
	case s.Step.UsesPage() || !in.worthAskingAgain(s) || in.engine.secondLooks.Add(1) > mostSecondLooks:
		if after.Rereads = in.reread(s.ctx); after.Rereads == nil {
			return nil
		}
	default:
		in.watchAPI(s, after)
	}
	in.hideWhatIsAboutToShow(s)
	after.WatchedMS = time.Since(after.At).Milliseconds()
	return after
}

// patience is how long to wait for an answer that the step did not get: only a longer wait than its own can tell slow from never.
func (in *Instance) patience(s *step) time.Duration {
	look := in.engine.settings.SecondLook
	return look + min(s.limit, 3*look)
}

func (in *Instance) watchPage(s *step, problem *failure.Failure, after *record.Aftermath) {
	page, look := in.user.session, in.engine.settings.SecondLook
	traffic, acted := page.Network(), page.ActedAt()
	suspects := suspectsIn(traffic, s.Step.Type == "ASSERT_NETWORK_NO_FAILURE")
	if slices.ContainsFunc(suspects, func(e record.NetworkEntry) bool { return e.Pending && time.Since(e.At) > s.limit/4 }) {
		look = in.patience(s)
	}
	probed := in.probeFrom(s, after, traffic, suspects)
	in.describePage(s, problem, after)

	// A step that gave up before its time saw something that no wait could mend.
	ranOut := len(problem.Attempts) > 0 || problem.Class == failure.Timeout
	after.Held = ranOut && in.holdsNow(s, problem, look)
	heldAt := time.Now()
	probed()
	after.Controls = append(in.trail.early.results(), after.Controls...)
	after.Rereads = in.reread(s.ctx)
	opened := in.trail.lastAction == "UI_GOTO" || in.trail.lastAction == "UI_RELOAD"
	worthIt := len(suspects) > 0 || opened && (in.trail.wrote || slices.ContainsFunc(traffic, writes))
	if ranOut && !after.Held && worthIt && mayReload(traffic, acted, page.Where().URL) {
		look = in.engine.settings.SecondLook
		ctx, cancel := context.WithTimeout(s.ctx, look)
		defer cancel()
		after.Reloaded = page.Reload(ctx, look) == nil
		after.Held, heldAt = after.Reloaded && in.holdsNow(s, problem, min(s.limit, look/3)), time.Now()
	}
	if after.Held {
		after.HeldAfterMS = heldAt.Sub(after.At).Milliseconds()
	}
}

func writes(e record.NetworkEntry) bool { return !e.Reads() }

// mayReload is true if the last action brought the page with a read, and the page has written nothing since.
func mayReload(traffic []record.NetworkEntry, acted time.Time, address string) bool {
	address, _, _ = strings.Cut(address, "#")
	for _, e := range slices.Backward(traffic) {
		if e.At.Before(acted) || !isRepeatable(e) {
			return false
		}
		if e.Type == "Document" && e.URL == address {
			return true
		}
	}
	return false
}

// holdsNow waits for what the step wanted. An action is never done: it is enough that it could be.
func (in *Instance) holdsNow(s *step, problem *failure.Failure, limit time.Duration) bool {
	ctx, cancel := context.WithTimeout(s.ctx, limit+in.engine.settings.Quiet+glance)
	defer cancel()
	defer func(sighted []string) { in.sighted = sighted }(in.sighted)
	page, again := in.user.session, &step{Turn: s.Turn, ctx: ctx, limit: limit, scope: s.scope, rehearsal: true}
	switch a := s.args.(type) {
	case *testcase.Wait:
		return waitFor(again, page, a) == nil
	case *testcase.Extract:
		return in.extractFromPage(again, page, a) == nil
	}
	switch {
	case !acts(s.Step):
		return in.assertPage(again, page, s.args) == nil
	case problem.Code == "load":
		return page.Loaded(ctx) == nil
	}
	return problem.Class == failure.Locator && page.Reachable(ctx, limit, s.args) == nil
}

func (in *Instance) describePage(s *step, problem *failure.Failure, after *record.Aftermath) {
	if in.leftSecret || in.expectsSecret() {
		return
	}
	ctx, cancel := context.WithTimeout(s.ctx, time.Second)
	defer cancel()
	missing := problem.Code == "missing" || problem.Code == "no-frame" || s.Step.Type == "ASSERT_COUNT" && s.check != nil &&
		s.check.Observed == number(0)
	after.Said, after.Handles = in.user.session.Glance(ctx, missing)
	if target := s.Step.Args.Get("target"); missing && target != nil && target.Get("css") != nil {
		after.Moved = in.matchesLoosely(ctx, target.Get("css").Text)
	}
	if a, ok := s.args.(*testcase.AssertText); ok && missing {
		for _, name := range []string{"contains", "equals"} {
			if wanted, _ := a.Matchers[name].(string); wanted != "" {
				after.Elsewhere = match.Find(in.glanceAt(ctx, browser.Question{Subject: browser.Text}), match.Fold(wanted)) >= 0
			}
		}
	}
}

var positions = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`:nth-[a-z-]+\([^)]*\)|:(first|last)-[a-z-]+`) })

// matchesLoosely reports whether a selector finds something once positions and directness are left out of it.
func (in *Instance) matchesLoosely(ctx context.Context, selector string) bool {
	loose := strings.ReplaceAll(positions().ReplaceAllString(selector, ""), ">", " ")
	count := in.glanceAt(ctx, browser.Question{Subject: browser.Count, Target: &testcase.Target{CSS: loose}})
	return loose != selector && count != "" && count != "0"
}

// glanceAt gives the answer to a question as text, or nothing if there is none at once.
func (in *Instance) glanceAt(ctx context.Context, question browser.Question) (text string) {
	_ = in.user.session.Observe(ctx, 0, question, func(reading browser.Reading) (*failure.Failure, bool) {
		if !reading.Missing {
			text = match.Fold(match.AsText(reading.Value))
		}
		return nil, false
	})
	return text
}

// reread looks again at the last few elements that variables were taken from.
func (in *Instance) reread(ctx context.Context) (rereads []record.Reread) {
	if in.user.session == nil || in.leftSecret {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for _, r := range in.trail.readings[max(len(in.trail.readings)-3, 0):] {
		now := in.glanceAt(ctx, browser.Question{Subject: browser.Content, Target: r.target})
		rereads = append(rereads, record.Reread{Step: r.step, Was: r.text, Now: now})
	}
	return rereads
}
