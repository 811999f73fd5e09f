package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"sentinel/internal/browser"
	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/jsonquery"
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
func (in *Instance) signIn(ctx context.Context, u *user, flow *testcase.Flow) error {
	e, key := in.engine, signInKey{flow, in.inputsOf(flow)}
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
		if state, err = in.runLogin(ctx, flow); err != nil {
			if ctx.Err() == nil {
				shared.failed = err
			}
			return err
		}
		shared.latest, shared.failed = state, nil
	}
	if u.session != nil {
		u.session.Close()
	}
	*u = user{credentials: state.credentials, flow: flow, opened: u.opened}
	if !fresh {
		u.reused = state
	}
	in.adoptVariables(u)
	return nil
}

// inputsOf spells out what a flow takes from this instance.
func (in *Instance) inputsOf(flow *testcase.Flow) string {
	var names, own []string
	visit := func(node *tree.Node) { names = append(names, template.Names(node)...) }
	visit(flow.Vars)
	testcase.Trees(visit, flow.Steps)
	for _, header := range in.environment.Headers {
		visit(tree.NewString(header.Value))
	}
	for _, turn := range loginTurns(flow) {
		if name := turn.Step.Args.Get("name"); name != nil && (turn.Step.Type == "EXTRACT_VARIABLE" || turn.Step.Type == "PROBE_API") {
			own = append(own, name.Text)
		}
	}
	inputs := fmt.Sprintf("%q %q", in.environment.Headers, in.environment.Proxy)
	for _, name := range names {
		if value, err := in.scopes[0].Text("{{" + name + "}}"); err == nil && !slices.Contains(own, name) {
			inputs += fmt.Sprintf(" %s=%q", name, value)
		}
	}
	return inputs
}

// runLogin runs a flow as a user of its own, so that every instance starts alike whether or not it was the one to sign in.
func (in *Instance) runLogin(ctx context.Context, flow *testcase.Flow) (*signedIn, error) {
	u := &user{credentials: credentials{variables: map[string]any{}}}
	user, scopes, response := in.user, in.scopes, in.response
	in.user, in.scopes, in.signingIn = u, []*template.Scope{scopes[0].Flow(flow.Vars, nil)}, true
	defer func() {
		in.user, in.scopes, in.response, in.signingIn = user, scopes, response, false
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
		if event.Kind == record.StepFinished && event.Failure != nil {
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

func hideCredentials(masker *guard.Masker, state credentials) {
	for _, cookie := range state.cookies {
		masker.LearnHeader("Cookie", cookie.Name+"="+cookie.Value)
	}
	for _, stored := range state.storage {
		for _, item := range slices.Concat(stored.Local, stored.Session) {
			value, err := jsonquery.Parse(item[1])
			if _, isNumber := value.(json.Number); err != nil || isNumber {
				value = item[1]
			}
			masker.LearnFrom(map[string]any{item[0]: value})
		}
	}
}
