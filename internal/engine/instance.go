package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"net/url"
	"time"

	"sentinel/internal/browser"
	"sentinel/internal/failure"
	"sentinel/internal/httpcall"
	"sentinel/internal/match"
	"sentinel/internal/record"
	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// Instance is one attempt at one case or row, open for steps. It is not safe for concurrent use.
type Instance struct {
	engine      *Engine
	c           *testcase.Case
	environment testcase.Overrides
	apiURL      *url.URL
	journal

	// scopes holds the case's variables, then those of each flow that is under way.
	scopes []*template.Scope
	users  map[string]*user
	user   *user

	response *httpcall.Response
	// statusExpected says that an assertion has accepted the response's status, which is then no sign of a lost sign-in.
	statusExpected bool
	// redirectedFrom is the route that was asked for, if the response came after a redirect.
	redirectedFrom string
	// sighted is the text that assertions have found on the page since the last action.
	sighted []string
	stopped bool
	// passingOver says that the step in hand, or the USE that it lies in, has nothing to clean up.
	passingOver bool
	// ahead holds the planned steps after the one in hand.
	ahead  []Turn
	inHand Turn // zero between steps
	// leftSecret says that the steps failed before a secret was read, so that it may stay on the page unknown.
	leftSecret bool
	scene      scene       // as watchers were last told
	trial      *trialState // nil outside a proof
	trail      trail
}

// step is a turn that is being taken, and what it leaves for the record.
type step struct {
	Turn
	ctx   context.Context
	limit time.Duration
	scope *template.Scope

	args        testcase.Args // with their templates expanded
	method      string        // of its request
	check       *match.Check
	calls       []record.Call
	attachments []record.Attachment
	// blocked says that the step's error waits on something other than the product.
	blocked bool
	// rehearsal says that an extraction is only to find what must be masked, and sets no variable.
	rehearsal bool
}

// Open begins an instance, with empty cookies and storage. Its number is its place in the plan.
func (e *Engine) Open(number, attempt int, c *testcase.Case, row testcase.Row) *Instance {
	// Mocks depend on the case rather than on its number, so that running it alone with the same seed repeats them.
	seed := fnv.New64a()
	_, _ = fmt.Fprintln(seed, e.settings.Seed, c.File, c.Name, c.Line, row.Number, attempt) // a hash takes any write
	in := &Instance{
		engine: e, c: c, environment: e.environmentOf(c), apiURL: e.apiURL(c), user: newUser(),
		journal: journal{sink: e.host.Sink, instance: number, attempt: attempt},
		scopes: []*template.Scope{template.NewScope(template.Sources{
			Row: row.Cells, Overrides: e.settings.Vars, Vars: c.Vars, Secret: e.host.Secret, Derived: e.host.Masker.Add, Seed: seed.Sum64(), Now: time.Now,
			Stored: func(name string) (*tree.Node, bool) { return e.stored(c, name) },
		})},
	}
	in.users = map[string]*user{"": in.user}
	if e.host.Trials != nil {
		in.trial = &trialState{Trial: e.host.Trials[number-1]}
		in.trial.Actions = map[int]*Action{}
	}
	in.add(record.Event{Kind: record.InstanceStarted})
	in.flush()
	return in
}

// Do takes one step and records it.
func (in *Instance) Do(ctx context.Context, turn Turn) record.Outcome {
	event := record.Event{Kind: record.StepStarted, Step: turn.Number, ChosenBy: turn.ChosenBy}
	if turn.Number == 0 {
		event.Unplanned = new(turn.planned())
	}
	if !in.needs(turn) {
		event.Kind, event.Outcome = record.StepFinished, record.StepUnneeded
		in.add(event)
		in.taken(turn)
		return event.Outcome
	}
	if acts(turn.Step) {
		in.add(event)
		in.report(ctx)
	} else if in.mayReportEarly(turn) {
		in.report(ctx)
	}
	in.inHand = turn
	in.appear()
	began := time.Now()
	s := &step{Turn: turn, ctx: ctx, limit: cmp.Or(turn.Step.Timeout, in.c.Timeout, in.engine.settings.Timeout), scope: in.scopes[turn.Depth]}
	// With no record there must be no action either.
	err := cmp.Or(ctx.Err(), in.lost)
	if err == nil {
		err = in.performSignedIn(s)
	}
	event.Kind, event.DurationMS, event.Check = record.StepFinished, time.Since(began).Milliseconds(), s.check
	event.Outcome, event.Failure = in.outcomeOf(s, err)
	event.Calls = s.calls
	if err != nil {
		in.leftSecret = in.leftSecret || in.scene.veiled
		in.hideWhatIsAboutToShow(s)
	}

	if session := in.user.session; session != nil {
		for _, note := range session.TakeNotes() {
			in.add(record.Event{Kind: record.Noted, Step: turn.Number, Note: note})
		}
		if turn.Step.UsesPage() {
			event.Page = session.Where().URL
		}
		if event.Failure != nil && ctx.Err() == nil {
			in.screenshot(s)
		}
	}
	if event.Outcome == record.StepFailed {
		event.Aftermath = in.secondLook(s, event.Failure)
		if in.signingIn && in.user.session != nil {
			// Its console may show a token that is not yet known to be one.
			s.attachments = append(s.attachments, record.Attachment{Network: in.user.session.Network()})
		}
	}
	// What a sign-in sends and receives is kept only to explain its failure.
	if turn.Phase != record.PhaseLogin || event.Failure != nil {
		event.Attachments = s.attachments
	}
	if in.engine.host.Live && !in.signingIn && in.user.session != nil {
		event.Attachments = appendLogs(event.Attachments, in.user.session, false)
	}
	in.add(event)
	in.taken(turn)
	in.inHand = Turn{}
	in.appear()
	return event.Outcome
}

// needs judges a condition at the cleanup's own step, so that a flow is taken whole or not at all, whatever it sets.
func (in *Instance) needs(turn Turn) bool {
	if turn.Depth == 0 {
		in.passingOver = !turn.Step.Needed.Holds(in.scopes[0].IsSet)
	}
	return !in.passingOver
}

func (in *Instance) outcomeOf(s *step, err error) (record.Outcome, *failure.Failure) {
	if err == nil {
		return record.StepPassed, nil
	}
	if s.ctx.Err() != nil {
		if cause, ok := errors.AsType[*failure.Failure](context.Cause(s.ctx)); ok {
			return record.StepFailed, cause
		}
		return record.StepCancelled, nil
	}
	if s.blocked {
		return record.StepBlocked, failure.From(err)
	}
	return record.StepFailed, in.blameSignIn(s, failure.From(err))
}

// screenshot attaches a picture of the page, if it is in a state to give one.
func (in *Instance) screenshot(s *step) {
	if in.user.session == nil {
		return
	}
	if picture, err := in.user.session.Screenshot(s.ctx); err == nil {
		s.attachments = append(s.attachments, record.Attachment{Screenshot: picture})
	}
}

func appendLogs(attachments []record.Attachment, page *browser.Session, last bool) []record.Attachment {
	console, network := page.TakeLogs(last)
	if len(console) > 0 {
		attachments = append(attachments, record.Attachment{Console: console})
	}
	if len(network) > 0 {
		attachments = append(attachments, record.Attachment{Network: network})
	}
	return attachments
}

// Close records the instance's end and frees its pages. The caller's event says how it ended.
func (in *Instance) Close(closing record.Event) error {
	closing.Kind = record.InstanceFinished
	in.engine.stage.leave(in.instance, closing.Retrying)
	for _, u := range in.users {
		if u.session != nil {
			in.learnCookies(context.Background(), u)
			closing.Attachments = appendLogs(closing.Attachments, u.session, true)
			u.session.Close()
		}
	}
	in.add(closing)
	in.flush()
	return in.lost
}
