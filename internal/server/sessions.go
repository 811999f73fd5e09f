package server

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"sentinel/internal/lang"
	"sentinel/internal/store"
	"sentinel/internal/vault"
)

const sessionLasts = 14 * 24 * time.Hour

// Credentials are those of a new account.
type Credentials struct {
	Name     string `json:"name" maxLength:"100" pattern:"^\\P{Cc}*$" patternDescription:"one line of text"`
	Password string `json:"password" maxLength:"1000"`
}

// SignIn has a name and a password, or else a link's token.
type SignIn struct {
	Name     string `json:"name,omitempty" maxLength:"100" pattern:"^\\P{Cc}*$" patternDescription:"one line of text"`
	Password string `json:"password,omitempty" maxLength:"1000"`
	Link     string `json:"link,omitempty" doc:"What follows # in the one-time link that sentinel demo prints."`
}

// SetupRequest makes an administrator, or gives the account of that name a new password and makes it one.
type SetupRequest struct {
	Token string `json:"token" doc:"What follows # in the link that the server printed."`
	Credentials
}

// SetupState says whether the server still waits for its first administrator.
type SetupState struct {
	Needed bool `json:"needed"`
}

// PasswordChange replaces the caller's password.
type PasswordChange struct {
	Current  string `json:"current" maxLength:"1000"`
	Password string `json:"password" maxLength:"1000"`
}

// Release names the server's build.
type Release struct {
	Version string `json:"version"`
}

type withSession struct {
	Cookie http.Cookie `header:"Set-Cookie"`
	Body   store.User
}

type withoutSession struct {
	Cookie http.Cookie `header:"Set-Cookie"`
}

func (s *Server) routeSessions() {
	route(s, endpoint{pattern: "GET /version", id: "getVersion", summary: "Tell the server's version", need: anyone},
		func(context.Context, *nothing) (Release, error) { return Release{s.version}, nil })
	route(s, endpoint{pattern: "GET /setup", id: "getSetup", summary: "Tell whether the server needs its first administrator", need: anyone},
		func(ctx context.Context, _ *nothing) (SetupState, error) {
			done, err := s.store.IsSetUp(ctx)
			return SetupState{Needed: !done}, err
		})
	routeWhole(s, endpoint{pattern: "POST /setup", id: "setUp", summary: "Make an administrator with the one-time link", need: anyone}, s.setUp)
	route(s, endpoint{pattern: "GET /session", id: "getSession", summary: "Tell who is calling", need: signedIn},
		func(ctx context.Context, _ *nothing) (store.User, error) {
			who := callerOf(ctx)
			who.user.Administrator = who.managesServer()
			return who.user, nil
		})
	routeWhole(s, endpoint{pattern: "POST /session", id: "signIn", summary: "Sign in", need: anyone}, s.signIn)
	routeWhole(s, endpoint{pattern: "DELETE /session", id: "signOut", summary: "Sign out", need: signedIn}, s.signOut)
	routeWhole(s, endpoint{
		pattern: "PUT /me/password", id: "changePassword", summary: "Change your password, which ends other sessions", need: signedIn,
	}, s.changePassword)
}

// SetupPath makes the one-time link to the set-up page. It lasts until it is used or the server stops.
func (s *Server) SetupPath() string {
	token := rand.Text()
	s.setupToken.Store(&token)
	return "/setup#" + token
}

func (s *Server) setUp(ctx context.Context, in *struct{ Body SetupRequest }) (session *withSession, err error) {
	spent := refuse(http.StatusForbidden, "setup-link", "this set-up link is wrong or has been used", "该设置链接不正确，或已被使用")
	spent.Hint = lang.Text{EN: "sign in, or start the server with --recover for a new link", ZH: "请直接登录，或用 --recover 启动服务器以获得新链接"}
	token := s.setupToken.Load()
	if token == nil || subtle.ConstantTimeCompare([]byte(*token), []byte(in.Body.Token)) != 1 {
		return nil, spent
	}
	user, err := newUser(ctx, in.Body.Credentials)
	if err != nil {
		return nil, err
	}
	if !s.setupToken.CompareAndSwap(token, nil) {
		return nil, spent
	}
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		known, err := tx.UserNamed(ctx, user.Name)
		if user.ID = known.ID; err == nil {
			err = tx.SetPassword(ctx, user.ID, user.PasswordHash)
		} else if errors.Is(err, store.ErrNotFound) {
			err = tx.AddUser(ctx, &user)
		}
		if err != nil {
			return err
		}
		if user, err = tx.SetStanding(ctx, user.ID, true, false); err == nil {
			session, err = beginSession(ctx, tx, user, "server.setup")
		}
		return err
	})
	if err != nil {
		s.setupToken.Store(token)
	}
	return session, err
}

// SignInPath makes a link that signs a user in once, while the server runs.
func (s *Server) SignInPath(userID int64) string {
	token := rand.Text()
	s.signInLinks.Store(token, userID)
	return "/signin#" + token
}

func (s *Server) signIn(ctx context.Context, in *struct{ Body SignIn }) (session *withSession, err error) {
	user, err := s.recognise(ctx, in.Body)
	if err != nil {
		return nil, err
	}
	err = s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if err = tx.HoldPassword(ctx, user); err == nil {
			session, err = beginSession(ctx, tx, user, "session.begin")
		}
		return err
	})
	return session, err
}

func (s *Server) recognise(ctx context.Context, given SignIn) (store.User, error) {
	if id, found := s.signInLinks.LoadAndDelete(given.Link); found {
		return s.store.User(ctx, id.(int64))
	} else if given.Link != "" {
		return store.User{}, refuse(http.StatusUnauthorized, "signin-link", "this sign-in link is wrong or has been used", "该登录链接不正确，或已被使用")
	}
	name := strings.TrimSpace(given.Name)
	user, err := s.store.UserNamed(ctx, name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return user, err
	}
	wrong := refuse(http.StatusUnauthorized, "wrong-password", "the name or the password is wrong", "用户名或密码不正确")
	return user, s.provePassword(ctx, name, user, given.Password, wrong)
}

// provePassword does the same work for an account that does not exist.
func (s *Server) provePassword(ctx context.Context, name string, user store.User, password string, wrong error) error {
	giveBack, wait := s.attempts.take(time.Now(), allowances(callerOf(ctx).request, name))
	if wait > 0 {
		return refuse(http.StatusTooManyRequests, "too-many-attempts", "too many wrong passwords; try again in %d s", "密码错误次数过多，请在 %d 秒后重试",
			int(wait.Seconds())+1)
	}
	right, err := vault.CheckPassword(ctx, user.PasswordHash, password)
	if err != nil {
		return err
	}
	if !right || user.Disabled {
		return wrong
	}
	giveBack()
	return nil
}

func (s *Server) signOut(ctx context.Context, _ *nothing) (*withoutSession, error) {
	who := callerOf(ctx)
	gone := &withoutSession{sessionCookie(who.request, "", -time.Second)}
	if who.token.Kind != store.SessionToken {
		return gone, nil
	}
	return gone, s.change(ctx, 0, "session.end", func(tx *store.Tx) (string, error) {
		_, err := tx.RemoveToken(ctx, who.user.ID, who.token.ID)
		return who.Name, err
	})
}

func (s *Server) changePassword(ctx context.Context, in *struct{ Body PasswordChange }) (session *withSession, err error) {
	user, err := ownAccount(ctx)
	if err != nil {
		return nil, err
	}
	wrong := refuse(http.StatusUnprocessableEntity, "wrong-password", "the current password is wrong", "当前密码不正确")
	if err := s.provePassword(ctx, user.Name, user, in.Body.Current, wrong); err != nil {
		return nil, err
	}
	hash, err := hashNewPassword(ctx, in.Body.Password)
	if err != nil {
		return nil, err
	}
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.HoldPassword(ctx, user); err != nil {
			return err
		}
		if err = tx.SetPassword(ctx, user.ID, hash); err == nil {
			session, err = beginSession(ctx, tx, user, "user.password")
		}
		return err
	})
	return session, err
}

// beginSession signs a user in, and records the action that led to it.
func beginSession(ctx context.Context, tx *store.Tx, user store.User, action string) (*withSession, error) {
	secret := rand.Text()
	if err := tx.AddToken(ctx, &store.Token{UserID: user.ID, Kind: store.SessionToken, ExpiresAt: time.Now().Add(sessionLasts)}, secret); err != nil {
		return nil, err
	}
	session := &withSession{sessionCookie(callerOf(ctx).request, secret, sessionLasts), user}
	return session, tx.Audit(ctx, store.Actor{Name: user.Name}, action, user.Name)
}

func sessionCookie(r *http.Request, secret string, lasts time.Duration) http.Cookie {
	return http.Cookie{
		Name: cookieName(r), Value: secret, Path: APIPrefix, MaxAge: int(lasts.Seconds()), HttpOnly: true, SameSite: http.SameSiteStrictMode,
		Secure: r.TLS != nil || strings.HasPrefix(r.Header.Get("X-Forwarded-Proto"), "https") || strings.HasPrefix(r.Header.Get("Origin"), "https:"),
	}
}

// cookieName differs from port to port, since a browser gives all of a host's servers the same cookies.
func cookieName(r *http.Request) string {
	return fmt.Sprintf("sentinel_%.4x", sha256.Sum256([]byte(r.Host)))
}
