package engine

import (
	"context"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"time"

	"golang.org/x/net/publicsuffix"

	"sentinel/internal/browser"
	"sentinel/internal/failure"
	"sentinel/internal/template"
)

// user is one person's cookies, storage and page within an instance.
type user struct {
	session *browser.Session // nil until a step needs the page
	// credentials are the user's until there is a page. From then on the browser has the cookies and storage, and these are the last seen.
	credentials
	// The key's flow signed the user in, with the variables of scope.
	signInKey
	scope *template.Scope
	// reused is a sign-in from earlier in the run. It may have expired, until the user does something that could end it.
	reused *signedIn
	// looked holds the steps that were taken on that sign-in.
	looked []step
	opened *url.URL // by the last UI_GOTO
}

// credentials are what a sign-in leaves behind.
type credentials struct {
	cookies   []browser.Cookie
	storage   []browser.Storage
	variables map[string]any
	// signInPage is the route on which the password was typed.
	signInPage string
}

func newUser() *user { return &user{credentials: credentials{variables: map[string]any{}}} }

// become switches to a user, who is signed in on first use.
func (in *Instance) become(s *step, name string) error {
	if in.signingIn {
		return failure.New(failure.Policy, "login-flow", "a login flow signs in one user, and cannot switch to another", "登录流程只登录一个用户，不能切换用户")
	}
	if in.users[name] == nil {
		in.users[name] = newUser()
	}
	in.user = in.users[name]
	if flow := s.Step.Flow; flow != nil && flow != in.user.flow {
		if err := in.signIn(s.ctx, in.user, flow, s.scope); err != nil {
			s.blocked = true
			return err
		}
	}
	in.adoptVariables(in.user)
	return nil
}

// adoptVariables makes {{token}} and the like those of this user's sign-in.
func (in *Instance) adoptVariables(u *user) {
	for name, value := range u.variables {
		in.scopes[0].Set(name, value)
	}
}

// isPersonal reports whether a variable comes from a sign-in, so that each user has a value of their own or none.
func (in *Instance) isPersonal(name string) bool {
	for _, u := range in.users {
		if _, has := u.variables[name]; has {
			return true
		}
	}
	return false
}

// belongsToAnother reports whether a variable holds what another user's sign-in gave.
func (in *Instance) belongsToAnother(name string) bool {
	_, own := in.user.variables[name]
	return !own && in.isPersonal(name)
}

// recover lets cleanup go on after a crash: in a new tab, or in a new browser with the cookies that were last seen.
func (u *user) recover() {
	if u.session != nil && !u.session.Recover() {
		u.session = nil
	}
}

// pageOf returns the user's page, opening it with the cookies that their requests have gathered.
func (in *Instance) pageOf(ctx context.Context, u *user) (*browser.Session, error) {
	if u.session != nil {
		return u.session, nil
	}
	e, environment := in.engine, in.environment
	options := browser.Options{
		Origins: e.settings.Origins, Viewport: environment.Viewport, Locale: environment.Locale, Timezone: environment.Timezone,
		LoadLimit: e.settings.LoadTimeout, Quiet: e.settings.Quiet, DownloadLimit: e.settings.ResponseLimit, Storage: u.storage,
		OnTrial:      in.trial != nil,
		WriteLost:    in.checkAtOnce,
		IsSecret:     func(text string) bool { return e.host.Masker.Text(text) != text },
		LearnCookies: func(cookies []browser.Cookie) { hideCookies(e.host.Masker, cookies) },
	}
	if environment.Proxy != "" {
		options.Proxy, _ = url.Parse(environment.Proxy) // it was checked when it was read
	}
	if len(environment.CAFiles) > 0 {
		client, err := e.client(environment)
		if err != nil {
			return nil, err
		}
		options.Trust = client.VerifyCertificate
	}
	shared, err := e.startBrowser(ctx)
	if err != nil {
		return nil, err
	}
	if u.session, err = shared.NewSession(ctx, options); err != nil {
		return nil, err
	}
	in.appear()
	return u.session, u.session.SetCookies(ctx, u.cookies)
}

func (u *user) currentCookies(ctx context.Context) ([]browser.Cookie, error) {
	if u.session == nil {
		return u.cookies, nil
	}
	cookies, err := u.session.Cookies(ctx)
	if err == nil {
		u.cookies = cookies
	}
	return cookies, err
}

// jar serves one API call, and remembers the cookies that it set.
type jar struct {
	*cookiejar.Jar
	set []browser.Cookie
}

func (u *user) openJar(ctx context.Context) (*jar, error) {
	cookies, err := u.currentCookies(ctx)
	if err != nil {
		return nil, err
	}
	inner, err := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List})
	if err != nil {
		return nil, err
	}
	for _, cookie := range cookies {
		inner.SetCookies(cookie.URL, []*http.Cookie{&cookie.Cookie})
	}
	return &jar{Jar: inner}, nil
}

func (j *jar) SetCookies(from *url.URL, cookies []*http.Cookie) {
	j.Jar.SetCookies(from, cookies)
	for _, cookie := range cookies {
		kept := browser.Cookie{URL: from, Cookie: *cookie}
		if kept.MaxAge != 0 {
			kept.Expires, kept.MaxAge = time.Now().Add(time.Duration(kept.MaxAge)*time.Second), 0
		}
		j.set = append(j.set, kept)
	}
}

func (u *user) keepCookies(ctx context.Context, used *jar) error {
	if len(used.set) == 0 {
		return nil
	}
	u.cookies = slices.Concat(u.cookies, used.set)
	if u.session == nil {
		return nil
	}
	return u.session.SetCookies(ctx, used.set)
}
