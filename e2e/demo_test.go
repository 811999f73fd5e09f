package e2e

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sentinel/internal/demo"
	"sentinel/internal/store"
)

// catchers names a case of the sample project that notices each defect. The others are noticed by its API cases.
var catchers = map[string]string{
	"any-password": "AUTH-1.2", "open-admin-page": "AUTH-2.1", "customer-ships": "AUTH-2.2", "case-sensitive-search": "SHOP-1.1",
	"paging-skips": "SHOP-1.2", "wrong-total": "SHOP-2.1", "console-error": "SHOP-2.2",
	"free-express": "ORDER-1.1", "unchecked-phone": "ORDER-1.2", "cancel-not-saved": "ORDER-2.1", "cancel-after-shipping": "ORDER-2.2",
	"export-drops-row": "ORDER-2.3", "zero-price": "ADMIN-1.2",
	"open-orders": "AUTH-2.2", "largest-quantity-crashes": "ORDER-2.2", "missing-logo": "The export holds the orders that were searched for",
}

func TestDemoPassesTwice(t *testing.T) {
	p := newProject(t)
	for range 2 {
		p.exits(0, "demo --run --listen 127.0.0.1:0 --case SHOP-2.1", "1 passed")
	}
}

// openDemo starts the demo, signs in with its link, and returns the project's runs once the newest has ended.
func openDemo(p *project, flags ...string) (runs store.Page[store.Run]) {
	process := p.command(append([]string{"demo", "--listen", "127.0.0.1:0"}, flags...)...)
	process.Stderr = p.Output()
	printed, err := process.StdoutPipe()
	p.must(err)
	p.must(process.Start())
	defer func() { p.must(errors.Join(process.Process.Signal(os.Interrupt), process.Wait())) }()

	var console, token string
	for lines := bufio.NewScanner(printed); token == "" && lines.Scan(); {
		_, link, _ := strings.Cut(lines.Text(), "link: ")
		console, token, _ = strings.Cut(link, "/signin#")
	}
	jar, err := cookiejar.New(nil)
	p.must(err)
	call := func(want int, method, path, body string) []byte {
		request, err := http.NewRequestWithContext(p.Context(), method, console+"/api/v1"+path, strings.NewReader(body))
		p.must(err)
		response, err := (&http.Client{Jar: jar}).Do(request)
		p.must(err)
		defer response.Body.Close()
		answer, err := io.ReadAll(response.Body)
		if err != nil || response.StatusCode != want {
			p.Fatalf("%s %s: %d %s %v", method, path, response.StatusCode, answer, err)
		}
		return answer
	}
	call(http.StatusUnauthorized, "GET", "/projects", "")
	call(http.StatusOK, "POST", "/session", `{"link": "`+token+`"}`)
	call(http.StatusUnauthorized, "POST", "/session", `{"link": "`+token+`"}`)
	p.must(json.Unmarshal(call(http.StatusOK, "GET", "/projects/1/runs", ""), &runs))
	call(http.StatusOK, "GET", fmt.Sprintf("/projects/1/runs/%d/events", runs.Items[0].ID), "") // it ends with the run
	p.must(json.Unmarshal(call(http.StatusOK, "GET", "/projects/1/runs", ""), &runs))
	return runs
}

func TestDemoConsolePassesAndThenNoticesADefectInTheSameProject(t *testing.T) {
	p := newProject(t)
	first := openDemo(p).Items[0]
	if first.Status != "PASSED" || first.Counts.Passed < 20 {
		t.Errorf("the first run: %+v", first)
	}
	again := openDemo(p, "--defect", "wrong-total")
	if last := again.Items[0]; again.Total != 2 || last.Status != "FAILED" || last.Counts.Total != first.Counts.Total || last.Counts.Passed == 0 {
		t.Errorf("after a restart with a defect: %+v", again)
	}
}

func TestEveryDefectFailsTheSampleProject(t *testing.T) {
	for _, defect := range demo.Defects() {
		t.Run(defect.Name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			shop, err := demo.New(demo.Options{Defects: []string{defect.Name}})
			p.must(err)
			server := httptest.NewServer(shop)
			defer server.Close()
			p.must(os.CopyFS(p.dir, demo.Project()))
			p.url, p.env = server.URL, []string{"SENTINEL_SECRET_PASSWORD=" + demo.Password, "SENTINEL_TIMEOUT=3s"}
			args := []string{"run", "--out", "out", "cases/api.case.yaml"}
			if catcher, named := catchers[defect.Name]; named {
				args = append(args, "requirements.en.md", "cases", "--case", catcher)
			}
			printed, _ := finish(t, p.command(args...))
			if got := readResults(t, filepath.Join(p.dir, "out"), printed); got.Status != "FAILED" {
				t.Errorf("the defect went unnoticed:\n%s", printed)
			}
		})
	}
}
