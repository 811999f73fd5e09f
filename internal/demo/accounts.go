package demo

import (
	"crypto/rand"
	"net/http"
	"strings"
	"sync"
)

// role orders what accounts may do: each may do all that the ones before it may.
type role int

const (
	visitor role = iota
	customer
	staff
	admin
)

func (r role) MarshalText() ([]byte, error) {
	return []byte([...]string{"visitor", "customer", "staff", "admin"}[r]), nil
}

// account is who sent a request. The zero value is a visitor who has not signed in.
type account struct {
	Username string `json:"username"`
	Role     role   `json:"role"`
}

var roles = map[string]role{"customer": customer, "other-customer": customer, "staff": staff, "admin": admin}

func (a account) mustBe(least role) error {
	switch {
	case a.Role >= least:
		return nil
	case a.Role == visitor:
		return errSignedOut
	default:
		return errForbidden
	}
}

const sessionCookie = "shop_session"

// sessions maps tokens to accounts. One account may hold many at once.
type sessions struct{ byToken sync.Map }

func (s *sessions) end(token string) { s.byToken.Delete(token) }

func (s *shop) accountOf(r *http.Request) account {
	token := tokenOf(r)
	stored, known := s.sessions.byToken.Load(token)
	if token != "" && !known {
		return s.rules.strangeToken
	}
	who, _ := stored.(account)
	return who
}

// tokenOf prefers the Authorization header, so that a bad token is refused even beside a good cookie.
func tokenOf(r *http.Request) string {
	header := r.Header.Get("Authorization")
	if header == "" {
		return cookieValue(r, sessionCookie)
	}
	if scheme, token, _ := strings.Cut(header, " "); strings.EqualFold(scheme, "Bearer") {
		return token
	}
	return ""
}

type session struct {
	Token   string  `json:"token"`
	Account account `json:"account"`
}

func (s *shop) signIn(w http.ResponseWriter, username, password string) (session, error) {
	role, known := roles[username]
	if !known || !s.rules.passwordMatches(password) {
		return session{}, errWrongPassword
	}
	opened := session{Token: rand.Text(), Account: account{Username: username, Role: role}}
	s.sessions.byToken.Store(opened.Token, opened.Account)
	setCookie(w, sessionCookie, opened.Token)
	return opened, nil
}

func (s *shop) signOut(w http.ResponseWriter, r *http.Request) {
	s.rules.endSession(&s.sessions, tokenOf(r))
	setCookie(w, sessionCookie, "")
}

func cookieValue(r *http.Request, name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// setCookie removes the cookie when value is empty.
func setCookie(w http.ResponseWriter, name, value string) {
	cookie := http.Cookie{Name: name, Value: value, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode}
	if value == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, &cookie)
}
