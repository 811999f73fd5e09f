package engine

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// performSignedIn performs a step, and once more after a new sign-in if the reused one turns out to have expired.
// That is allowed only while the user has done nothing but look: later, a lost session is the product's doing.
func (in *Instance) performSignedIn(s *step) error {
	u := in.user
	err := in.perform(s)
	if u.reused == nil || u != in.user || s.ctx.Err() != nil {
		return err
	}
	changes := mayChangeSession(s)
	delivered := changes && s.Step.UsesPage() && (err == nil || failure.From(err).Class != failure.Locator)
	if !delivered && in.hasExpired(s, err) {
		return in.renew(s)
	}
	if changes && err == nil && sendsRequest(s.Step) && u.reused != nil && in.redirectedToSignIn() {
		// The sign-in page's own 200 must not be taken for the answer to the write.
		err = failure.New(failure.Auth, "signed-out", "the request was sent on to the sign-in page, so it may not have been carried out",
			"请求被转到了登录页，可能没有执行").
			Try("begin with a GET, so that an expired sign-in is renewed; or USE the flow, if this request ends the session",
				"请先发送一个 GET，以便续期已过期的登录；如果该请求本就会结束会话，请改用 USE 运行登录流程")
	}
	if changes {
		u.reused = nil
	} else if err == nil && u.worthRepeating(s.Step) {
		u.looked = append(u.looked, step{Turn: s.Turn, limit: s.limit, scope: s.scope})
	}
	return err
}

// worthRepeating is true of a step whose result depends on this user's sign-in.
func (u *user) worthRepeating(taken testcase.Step) bool {
	if taken.UsesPage() || sendsRequest(taken) || taken.Type == "UI_WAIT" {
		return true
	}
	ownResponse := slices.ContainsFunc(u.looked, func(earlier step) bool { return sendsRequest(earlier.Step) })
	return ownResponse && (taken.Asserts() || taken.Type == "EXTRACT_VARIABLE")
}

// renew signs in again and repeats all that the user has looked at. What held for someone who was signed out
// must hold for someone signed in, and if one of those very steps ended the session, it will again.
func (in *Instance) renew(s *step) error {
	u, looked := in.user, in.user.looked
	in.add(record.Event{Kind: record.Noted, Step: s.Number, Note: lang.Text{EN: "the sign-in had expired, and was made again", ZH: "登录状态已过期，已重新登录"}})
	s.check, s.attachments = nil, nil
	if err := in.signInAs(s.ctx, u, u.signInKey, u.scope); err != nil {
		s.blocked = true
		return err
	}
	u.reused = nil
	for _, earlier := range looked {
		earlier.ctx = s.ctx
		if err := in.perform(&earlier); err != nil {
			s.attachments = earlier.attachments
			problem := *failure.From(err)
			problem.Summary = lang.Textf("after a new sign-in, step %d no longer passes: %s", "重新登录后，第 %d 步不再通过：%s", earlier.Number, problem.Summary)
			return &problem
		}
	}
	return in.perform(s)
}

func mayChangeSession(s *step) bool {
	switch s.Step.Type {
	case "UI_GOTO", "UI_RELOAD", "UI_SCROLL", "PROBE_API", "AS_USER":
		return false
	case "API_REQUEST":
		return s.method != http.MethodGet && s.method != http.MethodHead
	}
	return acts(s.Step) || s.Step.Type == "UI_DIALOG"
}

func (in *Instance) hasExpired(s *step, err error) bool {
	u := in.user
	// Opening /logout is a GET too.
	if address := s.Step.Args.Get("url"); address != nil && signOutRoute().MatchString(address.Text) {
		u.reused = nil
		return false
	}
	if s.Step.UsesPage() && u.session != nil {
		where := u.session.Where()
		return where.Status == http.StatusUnauthorized || (err != nil && where.Unauthorized) || u.sentToSignIn(where.URL)
	}
	if !sendsRequest(s.Step) || in.response == nil || bringsOwnCredentials(s, u) {
		return false
	}
	if mayChangeSession(s) {
		// A write that was answered with a redirect may have happened, and so is never sent again.
		return in.response.Status == http.StatusUnauthorized && in.redirectedFrom == ""
	}
	return in.response.Status == http.StatusUnauthorized || in.redirectedToSignIn()
}

func (in *Instance) redirectedToSignIn() bool {
	return in.redirectedFrom != "" && !in.user.isSignIn(in.redirectedFrom) && in.user.isSignIn(routeOf(in.response.URL.String()))
}

// bringsOwnCredentials reports whether a request's refusal is about something other than the sign-in.
func bringsOwnCredentials(s *step, u *user) bool {
	if signInRoute().MatchString(routeOf(s.Step.Args.Get("url").Text)) {
		return true
	}
	for _, name := range template.Names(s.Step.Args) {
		if _, fromSignIn := u.variables[name]; fromSignIn {
			return false
		}
	}
	headers := s.Step.Args.Get("headers")
	return s.Step.Args.Get("auth") != nil || (headers != nil && slices.ContainsFunc(headers.Members, func(header tree.Member) bool { return guard.Sensitive(header.Key) }))
}

var (
	signInRoute  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)/(log|sign)[-_]?(in|on)(\.\w+)?/?$`) })
	signOutRoute = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(log|sign)[-_]?(out|off)`) })
)

// sentToSignIn reports whether the user is on the sign-in page without having opened it.
func (u *user) sentToSignIn(address string) bool {
	route := routeOf(address)
	return u.isSignIn(route) && u.opened != nil && routeOf(u.opened.String()) != route
}

func (u *user) isSignIn(route string) bool {
	if u.signInPage != "" {
		return route == u.signInPage
	}
	return signInRoute().MatchString(route)
}

// routeOf is an address's path, with the route after #/ if it has one.
func routeOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if route, _, _ := strings.Cut(parsed.Fragment, "?"); strings.HasPrefix(route, "/") {
		return parsed.Path + "#" + route
	}
	return parsed.Path
}

// blameSignIn classes a failure as AUTH if the user was refused or sent back to sign in, and the case did not expect it.
func (in *Instance) blameSignIn(s *step, problem *failure.Failure) *failure.Failure {
	if problem.Class != failure.Assertion && problem.Class != failure.Locator && problem.Code != "not-extracted" && problem.Code != "probe" {
		return problem
	}
	var cause lang.Text
	switch u := in.user; {
	case !s.Step.UsesPage():
		if in.response != nil && !in.statusExpected && isRefusal(in.response.Status) {
			cause = lang.Textf("the request was refused with %d", "请求被拒绝（%d）", in.response.Status)
		} else if in.response != nil && in.redirectedToSignIn() {
			cause = lang.Text{EN: "the request was redirected to the sign-in page", ZH: "请求被转到了登录页"}
		}
	case u.session != nil:
		where := u.session.Where()
		if isRefusal(where.Status) {
			cause = lang.Textf("the page came with status %d", "页面返回了状态码 %d", where.Status)
		} else if u.sentToSignIn(where.URL) && (where.Redirected || u.flow != nil) {
			cause = lang.Text{EN: "the browser was sent to the sign-in page", ZH: "浏览器被转到了登录页"}
		}
	}
	if cause.IsZero() {
		return problem
	}
	blamed := *problem
	blamed.Class, blamed.Details = failure.Auth, slices.Clone(problem.Details)
	return blamed.With("cause", "原因", cause).Try("check that the case signs in, and as someone who may do this", "请确认用例已登录，且该用户有此权限")
}

func isRefusal(status int) bool {
	return status == http.StatusUnauthorized || status == http.StatusForbidden
}
