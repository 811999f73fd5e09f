package e2e

import (
	"crypto/rand"
	"net/http"
	"strings"
	"sync"
	"testing"
)

// withAccounts serves sign-ins whose token, cookie and storage are TKN1…. /expire ends every session, and /quit the caller's.
func withAccounts(p *project) {
	var sessions sync.Map
	token := func(r *http.Request) string {
		return strings.TrimPrefix(r.Header.Get("X-Token")+r.Header.Get("Cookie"), "sid=")
	}
	p.HandleFunc("/enter/{name}", func(w http.ResponseWriter, r *http.Request) {
		id := "TKN1" + rand.Text()
		sessions.Store(id, r.PathValue("name"))
		if r.Method == http.MethodPost {
			writePage(w, `{"id": "`+id+`", "name": "`+r.PathValue("name")+`"}`)
			return
		}
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: id, Path: "/"})
		writePage(w, `Welcome<script>localStorage.a = "TKN1local"; sessionStorage.b = "TKN1session"</script>`)
	})
	p.HandleFunc("/expire", func(http.ResponseWriter, *http.Request) { sessions.Clear() })
	p.HandleFunc("/quit", func(w http.ResponseWriter, r *http.Request) { sessions.Delete(token(r)); writePage(w, "Bye") })
	p.HandleFunc("/me/{refusal}", func(w http.ResponseWriter, r *http.Request) {
		switch name, known := sessions.Load(token(r)); {
		case known:
			writePage(w, "Hello "+name.(string))
		case r.PathValue("refusal") == "redirect":
			http.Redirect(w, r, "/login", http.StatusFound)
		case r.PathValue("refusal") == "script":
			writePage(w, `<script>location = "/login"</script>`)
		case r.PathValue("refusal") == "guest":
			writePage(w, "Guest")
		default:
			w.WriteHeader(http.StatusUnauthorized)
		}
	})
	p.page("/login", "Sign in")
	p.page("/stored", `<body><button onclick="localStorage.clear(); sessionStorage.clear()">Forget</button>
<script>document.body.append("kept " + localStorage.length + sessionStorage.length + " " + localStorage.a + " " + sessionStorage.b)</script>`)
}

var expire = `name: expire, steps: [API_REQUEST: /expire, ASSERT_STATUS: 200]`

func TestSignInOverTheAPI(t *testing.T) {
	p := newProject(t, "sentinel.yaml", `headers: {X-Token: "{{id}}"}`, "users.csv", "name\nann\nbob\nann\n",
		"in.flow.yaml", `{name: in, vars: {name: ann}, steps: [API_REQUEST: "POST /enter/{{name}}",
 EXTRACT_VARIABLE: {name: id, path: $.id}, EXTRACT_VARIABLE: {name: name, path: $.name}]}`,
		"as.flow.yaml", `{name: as, steps: [AS_USER: {name: "{{name}}", login: in}]}`,
		"bad.flow.yaml", `{name: bad, steps: [API_REQUEST: /ok/bad, ASSERT_STATUS: 201]}`,
		"a.case.yaml", cases(
			`name: rows, login: in, data: users.csv, steps: [API_REQUEST: /me/401, ASSERT_BODY: {equals: "Hello {{name}}"}]`,
			`name: guest, login: in, steps: [AS_USER: guest, API_REQUEST: /me/401, ASSERT_STATUS: 401]`,
			`name: through a flow, steps: [USE: {flow: as, with: {name: cy}}, API_REQUEST: /me/401, ASSERT_BODY: {equals: Hello cy}]`,
			`name: expire, vars: {id: none}, steps: [API_REQUEST: /expire, ASSERT_STATUS: 200]`,
			`name: seen signed out, tags: [FAILED], login: in, steps: [API_REQUEST: /me/guest, ASSERT_BODY: {not_contains: Hello}, API_REQUEST: /me/401, ASSERT_STATUS: 200]`,
			`name: lost by a read, tags: [FAILED, AUTH], login: in, steps: [API_REQUEST: /quit, API_REQUEST: /me/401, ASSERT_STATUS: 200]`,
			`name: renewed, login: in, steps: [API_REQUEST: /me/redirect, ASSERT_BODY: {equals: Hello ann}]`,
			`name: lost by a write, tags: [FAILED, AUTH], login: in, steps: [API_REQUEST: POST /quit, API_REQUEST: /me/401, ASSERT_STATUS: 200]`,
			`name: bad 1, tags: [BLOCKED], login: bad, steps: [`+passes+`]`,
			`name: bad 2, tags: [BLOCKED], login: bad, steps: [`+passes+`]`))
	withAccounts(p)
	p.showsNowhere(p.run(1, ""), "TKN1")
	p.sent("/enter/", "ann bob ann cy ann ann ann")
	p.sent("/ok/", "bad")
}

func TestSignInOnAPage(t *testing.T) {
	p := newProject(t, "in.flow.yaml", `{name: in, steps: [UI_GOTO: /enter/ann, ASSERT_TEXT: Welcome]}`,
		"a.case.yaml", cases(
			`name: storage, login: in, steps: [UI_GOTO: /stored, ASSERT_TEXT: kept 11, UI_CLICK: Forget, UI_RELOAD, ASSERT_TEXT: kept 00]`,
			`name: again, login: in, steps: [UI_GOTO: /stored, ASSERT_TEXT: kept 11, API_REQUEST: /me/401, ASSERT_STATUS: 200]`,
			expire, `name: redirect, login: in, steps: [UI_GOTO: /me/redirect, ASSERT_TEXT: Hello ann]`,
			expire, `name: script, login: in, steps: [UI_GOTO: /me/script, ASSERT_TEXT: {contains: Hello ann, timeout: 3s}]`,
			`name: signed out, login: in, steps: [API_REQUEST: POST /quit, UI_GOTO: /me/redirect, ASSERT_URL: /login]`))
	withAccounts(p)
	p.showsNowhere(p.run(0, ""), "TKN1")
	p.sent("/enter/", "ann ann ann")
}

func TestSignInIsMadeAgainOnceItsCookieHasExpired(t *testing.T) {
	p := newProject(t, "in.flow.yaml", `{name: in, steps: [API_REQUEST: /enter/briefly]}`, "a.case.yaml", cases(
		`name: outlives it, login: in, steps: [`+passes+`, UI_WAIT: 3100ms]`, `name: next, login: in, steps: [`+passes+`]`))
	p.HandleFunc("/enter/", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Set-Cookie", "sid=1; Max-Age=3") })
	p.run(0, "")
	p.sent("/enter/", "briefly briefly")
}
