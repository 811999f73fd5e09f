package e2e

import (
	"net/http"
	"os"
	"testing"
)

func TestProofsReviewsAndDiagnosesInTheConsole(t *testing.T) {
	p := newProject(t)
	p.must(os.CopyFS(p.dir, os.DirFS("testdata/console/proofs")))
	p.page("/till", `<h1>Till</h1><button onclick="result.textContent = 'Thank you'">付款</button><p id="result"></p>`)
	p.HandleFunc("/total", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	inConsole(p, "2 passed")
}

// inConsole runs a project's cases on the console of a new server. Their flow sign-in signs an administrator in.
func inConsole(p *project, want string) {
	p.write("sign-in.flow.yaml", `{name: sign-in, steps: [{API_REQUEST: {url: POST /api/v1/session, json: {name: kim, password: "{{secret:PASSWORD}}"}}}]}`)
	const password = "a long enough password"
	s := serve(p, 1)
	s.call("POST", "/users", map[string]any{"name": "kim", "password": password, "administrator": true}, nil)
	p.env = []string{"SENTINEL_SECRET_PASSWORD=" + password}
	p.exits(0, "run . --web-url http://"+s.address+" --var shop="+p.url+" --var project="+s.path, want)
}
