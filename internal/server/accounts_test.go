package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"sentinel/internal/platform"
	"sentinel/internal/server"
	"sentinel/internal/server/servertest"
	"sentinel/internal/store"
)

// fields is a request's body.
type fields = map[string]any

func wantStatus(t *testing.T, status int, answer servertest.Answer) servertest.Answer {
	t.Helper()
	if answer.Status != status {
		t.Fatalf("want %d, got %s", status, answer)
	}
	return answer
}

// browserWith calls with the cookie that an answer has set.
func browserWith(t *testing.T, s *servertest.Server, answer servertest.Answer) servertest.Client {
	t.Helper()
	cookie, err := http.ParseSetCookie(wantStatus(t, 200, answer).Header.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode || cookie.MaxAge <= 0 || cookie.Secure {
		t.Fatalf("the cookie is %v, %v", cookie, err)
	}
	client := s.As("")
	client.Header = http.Header{"Cookie": {cookie.Name + "=" + cookie.Value}}
	return client
}

func signIn(s *servertest.Server, name, password string) servertest.Answer {
	return s.As("").Do("POST", "/session", fields{"name": name, "password": password})
}

func setUp(s *servertest.Server, name, password string) servertest.Answer {
	return s.As("").Do("POST", "/setup", fields{"token": strings.TrimPrefix(s.Platform.SetupPath, "/setup#"), "name": name, "password": password})
}

func TestTheSetupLinkWorksOnceAndRecoverMakesAnother(t *testing.T) {
	s := servertest.Start(t)
	wantStatus(t, 401, signIn(s, "admin", ""))
	wantStatus(t, 403, s.As("").Do("POST", "/setup", fields{"token": "", "name": "root", "password": "first password"}))
	wantStatus(t, 422, setUp(s, "root", "short"))
	root := browserWith(t, s, setUp(s, "root", "first password"))
	root.Must("GET", "/users", nil, nil)
	wantStatus(t, 403, setUp(s, "other", "first password"))
	wantStatus(t, 409, root.Do("PUT", "/users/2", server.Standing{})) // the other administrator has no password
	wantStatus(t, 409, root.Do("PUT", "/users/2", server.Standing{Administrator: true, Disabled: true}))
	s.Stop()

	data := s.Data
	s = servertest.Start(t, func(o *platform.Options) { o.Data = data })
	if wantStatus(t, 403, setUp(s, "root", "second password")); s.Platform.SetupPath != "" {
		t.Error("a server that is set up made a link")
	}
	s.Stop()
	s = servertest.Start(t, func(o *platform.Options) { o.Data, o.Recover = data, true })
	wantStatus(t, 200, setUp(s, "Root", "second password"))
	wantStatus(t, 401, signIn(s, "root", "first password"))
	wantStatus(t, 200, signIn(s, " ROOT ", "second password"))

	link := fields{"link": strings.TrimPrefix(s.Platform.Handler.SignInPath(1), "/signin#")}
	browserWith(t, s, s.As("").Do("POST", "/session", link)).Must("GET", "/users", nil, nil)
	wantStatus(t, 401, s.As("").Do("POST", "/session", link))
}

func TestSessionsEnd(t *testing.T) {
	s := servertest.Start(t)
	var user store.User
	s.Admin.Must("POST", "/users", fields{"name": "测试员", "password": "password 1"}, &user)
	path := fmt.Sprint("/users/", user.ID)
	here, there := browserWith(t, s, signIn(s, "测试员", "password 1")), browserWith(t, s, signIn(s, "测试员", "password 1"))
	wantStatus(t, 422, here.Do("PUT", "/me/password", fields{"current": "wrong", "password": "password 2"}))
	here = browserWith(t, s, here.Do("PUT", "/me/password", fields{"current": "password 1", "password": "password 2"}))
	wantStatus(t, 401, there.Do("GET", "/session", nil))
	wantStatus(t, 200, here.Do("GET", "/session", nil))

	s.Admin.Must("PUT", path, server.Standing{Disabled: true}, nil)
	wantStatus(t, 401, signIn(s, "测试员", "password 2"))
	s.Admin.Must("PUT", path, server.Standing{}, nil)
	wantStatus(t, 401, here.Do("GET", "/session", nil))

	here = browserWith(t, s, signIn(s, "测试员", "password 2"))
	s.Admin.Must("PUT", path+"/password", fields{"password": "password 3"}, nil)
	wantStatus(t, 401, here.Do("GET", "/session", nil))

	here = browserWith(t, s, signIn(s, "测试员", "password 3"))
	here.Must("DELETE", "/session", nil, nil)
	wantStatus(t, 401, here.Do("GET", "/session", nil))
}

func TestWrongPasswordsLockEvenTheRightOneOut(t *testing.T) {
	s := servertest.Start(t)
	wantStatus(t, 200, setUp(s, "root", "the password"))
	// On another server, since two names now and then share a count.
	unknown := wantStatus(t, 401, signIn(servertest.Start(t), "nobody", "the password"))
	for range 10 {
		if answer := signIn(s, "root", "a guess"); answer.String() != unknown.String() {
			t.Fatalf("an account that exists answers %s, and one that does not %s", answer, unknown)
		}
	}
	wantStatus(t, 429, signIn(s, "ROOT", "the password"))
}

func TestCookiesAreSafeFromOtherSitesAndServers(t *testing.T) {
	s, neighbour := servertest.Start(t), servertest.Start(t)
	root := browserWith(t, s, setUp(s, "root", "the password"))
	name, _, _ := strings.Cut(root.Header.Get("Cookie"), "=")
	if other := setUp(neighbour, "root", "the password").Header.Get("Set-Cookie"); strings.HasPrefix(other, name+"=") {
		t.Errorf("both servers name their cookie %s", name)
	}
	for origin, status := range map[string]int{neighbour.URL: 403, "null": 403, s.URL: 201} {
		root.Header.Set("Origin", origin)
		wantStatus(t, status, root.Do("POST", "/projects", fields{"name": "shop"}))
	}
	root.Header = http.Header{"X-Forwarded-Proto": {"https"}}
	answer := root.Do("POST", "/session", fields{"name": "root", "password": "the password"})
	if cookie := answer.Header.Get("Set-Cookie"); !strings.Contains(cookie, "Secure") {
		t.Errorf("behind TLS the cookie is %s", cookie)
	}
}

func TestTokensStayWithinTheirLimits(t *testing.T) {
	s := servertest.Start(t)
	shop, blog := s.Project("shop"), s.Project("blog")
	tester := s.Member(shop, "tester", store.Tester)
	wantStatus(t, 422, tester.Do("POST", "/tokens", server.NewToken{Name: "ci", ProjectID: shop, Role: store.Administrator}))
	wantStatus(t, 404, tester.Do("POST", "/tokens", server.NewToken{Name: "ci", ProjectID: blog}))
	for _, limits := range []server.NewToken{{Name: "a", ProjectID: shop}, {Name: "b", Role: store.Tester}, {Name: "c", Days: 1}} {
		var minted server.MintedToken
		s.Admin.Must("POST", "/tokens", limits, &minted)
		limited, path := s.As(minted.Secret), fmt.Sprint("/tokens/", minted.ID)
		limited.Must("GET", fmt.Sprint("/projects/", shop), nil, nil)
		wantStatus(t, 403, limited.Do("POST", "/tokens", server.NewToken{Name: "wider"}))
		if minted.Limited() {
			wantStatus(t, 403, limited.Do("POST", "/users", fields{"name": "wider", "password": "the password", "administrator": true}))
		}
		wantNowhere(t, s, minted.Secret, "/tokens", "/audit")
		wantStatus(t, 404, tester.Do("DELETE", path, nil))
		s.Admin.Must("DELETE", path, nil, nil)
		wantStatus(t, 401, limited.Do("GET", "/session", nil))
	}
}

func TestMembersComeAndGo(t *testing.T) {
	s := servertest.Start(t)
	shop, path := s.Project("shop"), fmt.Sprint("/projects/", s.Project("blog"))
	person := s.Member(shop, "person", store.Administrator)
	var member store.Member
	var project store.Project
	wantStatus(t, 422, s.Admin.Do("PUT", path+"/members", server.Membership{Name: "nobody", Role: store.Viewer}))
	s.Admin.Must("PUT", path+"/members", server.Membership{Name: "Person", Role: store.Viewer}, &member)
	if person.Must("GET", path, nil, &project); project.Role != store.Viewer {
		t.Errorf("got %+v", project)
	}
	s.Admin.Must("DELETE", fmt.Sprint(path, "/members/", member.UserID), nil, nil)
	wantStatus(t, 404, person.Do("GET", path, nil))
	wantStatus(t, 409, s.Admin.Do("PUT", path, fields{"name": " shop "}))
	wantStatus(t, 422, s.Admin.Do("PUT", path, fields{"name": "a\x00b"}))
	s.Admin.Must("DELETE", path, nil, nil)
	wantStatus(t, 404, s.Admin.Do("GET", path, nil))

	var log store.Page[store.AuditEntry]
	s.Admin.Must("GET", "/audit?limit=3", nil, &log)
	var told []string
	for _, entry := range log.Items {
		told = append(told, entry.Actor+" "+entry.Action+" "+entry.Subject)
	}
	if got := strings.Join(told, "; "); got != "admin project.delete blog; admin member.remove person; admin member.set person (viewer)" {
		t.Error(got)
	}
}
