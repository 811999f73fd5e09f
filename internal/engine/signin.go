package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"sentinel/internal/browser"
	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/record"
	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// signInKey tells sign-ins apart: one flow signs in different people if the case's variables or headers say so.
type signInKey struct {
	flow   *testcase.Flow
	inputs string
}

// signIn is a login flow's result, which a run's instances share.
type signIn struct {
	mu     sync.Mutex
	latest *signedIn
	// failed is not tried again by other cases, since repeated wrong passwords lock accounts.
	failed error
}

type signedIn struct {
	credentials
	expires time.Time // zero if nothing says
}

// signIn gives a user the state that a flow leaves behind, running the flow only if no such state is still good.
func (in *Instance) signIn(ctx context.Context, u *user, flow *testcase.Flow, scope *template.Scope) error {
	return in.signInAs(ctx, u, signInKey{flow, in.inputsOf(flow, scope)}, scope)
}

func (in *Instance) signInAs(ctx context.Context, u *user, key signInKey, scope *template.Scope) error {
	e, flow := in.engine, key.flow
	e.mu.Lock()
	if e.signIns[key] == nil {
		e.signIns[key] = &signIn{}
	}
	shared := e.signIns[key]
	e.mu.Unlock()

	shared.mu.Lock()
	defer shared.mu.Unlock()
	if shared.failed != nil && in.attempt == 1 {
		return shared.failed
	}
	state := shared.latest
	fresh := state == nil || state == u.reused || (!state.expires.IsZero() && time.Now().After(state.expires))
	if fresh {
		var err error
		if state, err = in.runLogin(ctx, flow, scope); err != nil {
			// What an injected fault led to says nothing of other instances' sign-ins.
			if ctx.Err() == nil && (in.trial == nil || !in.trial.Injected) {
				shared.failed = err
			}
			return err
		}
		shared.latest, shared.failed = state, nil
	}
	if u.session != nil {
		u.session.Close()
	}
	*u = user{credentials: state.credentials, signInKey: key, scope: scope, opened: u.opened}
	u.variables = maps.Clone(u.variables)
	if !fresh {
		u.reused = state
	}
	in.adoptVariables(u)
	return nil
}

// inputsOf spells out what a flow takes from this instance: each name that it reads before it has extracted one so called.
func (in *Instance) inputsOf(flow *testcase.Flow, scope *template.Scope) string {
	inputs, extracted := fmt.Sprintf("%q %q", in.environment.Headers, in.environment.Proxy), map[string]bool{}
	read := func(node *tree.Node) {
		for _, name := range template.Names(node) {
			if value, err := scope.Text("{{" + name + "}}"); err == nil && !extracted[name] {
				inputs += fmt.Sprintf(" %s=%q", name, value)
			}
		}
	}
	read(flow.Vars)
	for _, turn := range loginTurns(flow) {
		read(turn.Step.Args)
		if turn.Step.Flow != nil {
			read(turn.Step.Flow.Vars)
		}
		if name := turn.Step.Args.Get("name"); name != nil && (turn.Step.Type == "EXTRACT_VARIABLE" || turn.Step.Type == "PROBE_API") {
			extracted[name.Text] = true
		}
	}
	for _, header := range in.environment.Headers {
		read(tree.NewString(header.Value))
	}
	return inputs
}

// runLogin runs a flow as a user of its own, so that every instance starts alike whether or not it was the one to sign in.
func (in *Instance) runLogin(ctx context.Context, flow *testcase.Flow, scope *template.Scope) (*signedIn, error) {
	u := newUser()
	user, scopes, response, ahead := in.user, in.scopes, in.response, in.ahead
	in.user, in.scopes, in.signingIn = u, []*template.Scope{scope.Flow(flow.Vars, nil)}, true
	defer func() {
		in.user, in.scopes, in.response, in.ahead, in.signingIn = user, scopes, response, ahead, false
		in.appear()
		if u.session != nil {
			u.session.Close()
		}
	}()

	if !in.takeInOrder(ctx, loginTurns(flow)) {
		return nil, in.loginFailure(ctx, flow)
	}
	state := &signedIn{credentials: u.credentials}
	var err error
	if u.session != nil {
		if state.storage, err = u.session.Storage(ctx, in.engine.settings.Timeout); err != nil {
			return nil, err
		}
		// Where the signed-in pages share the route, being there says nothing.
		if routeOf(u.session.Where().URL) == state.signInPage {
			state.signInPage = ""
		}
	}
	if state.cookies, err = u.currentCookies(ctx); err != nil {
		return nil, err
	}
	state.expires = expiryOf(state.cookies)
	hideCredentials(in.engine.host.Masker, state.credentials)
	return state, nil
}

func (in *Instance) loginFailure(ctx context.Context, flow *testcase.Flow) error {
	for _, event := range slices.Backward(in.history) {
		if event.Kind == record.StepFinished && event.Failure != nil && event.Unplanned != nil {
			// The summary may quote what only the failed step's own event is masked for.
			return failure.New(event.Failure.Class, "login", "the login flow “%s” failed at %s:%d", "登录流程“%s”在 %s:%d 失败",
				flow.Name, event.Unplanned.Source.File, event.Unplanned.Source.Line).
				Try("see the case “%s”, which ran it", "请查看运行该流程的用例“%s”", in.c.Name)
		}
	}
	return ctx.Err()
}

// expiryOf is when the first cookie that looks like a session's runs out. Those that were dead already are deletions.
func expiryOf(cookies []browser.Cookie) (first time.Time) {
	for _, cookie := range cookies {
		name := strings.ToLower(cookie.Name)
		carriesSession := cookie.HttpOnly || guard.Sensitive(name) || strings.Contains(name, "sess") || strings.Contains(name, "sid")
		if carriesSession && cookie.Expires.After(time.Now()) && (first.IsZero() || cookie.Expires.Before(first)) {
			first = cookie.Expires
		}
	}
	return first
}
