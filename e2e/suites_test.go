package e2e

import (
	"cmp"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// TestSuites runs each folder of testdata/suites: its cases against its pages. A case must pass, unless its tags are a status,
// a class and optionally a code, such as [FAILED, LOCATOR, covered]; it must then end so at its very last step.
func TestSuites(t *testing.T) {
	suites, err := filepath.Glob("testdata/suites/*")
	if err != nil || len(suites) == 0 {
		t.Fatalf("no suites: %v", err)
	}
	for _, suite := range suites {
		t.Run(filepath.Base(suite), func(t *testing.T) {
			folder, err := filepath.Abs(suite)
			if err != nil {
				t.Fatal(err)
			}
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				// A page may embed a frame from there, but no tab may go there and nothing may be posted.
				embedded := r.Header.Get("Sec-Fetch-Dest") == "iframe" && r.Method == http.MethodGet
				if strings.HasPrefix(r.Host, "forbidden.") && !embedded {
					t.Errorf("%s %s reached the forbidden origin", r.Method, r.URL)
				}
				site(folder).ServeHTTP(w, r)
			}))
			defer server.Close()
			// The same server is a second allowed site as localhost, and a forbidden one as forbidden.localhost.
			second, out := strings.Replace(server.URL, "127.0.0.1", "localhost", 1), t.TempDir()
			printed, _ := finish(t, command(t, nil, "run", folder, "--web-url", server.URL, "--allow-origin", second, "--parallel", "--out", out))
			for _, got := range readResults(t, out, printed).Cases {
				if !endedAsTagged(got) {
					t.Errorf("%s: want %v, got %s %s %s: %s", got.Name, got.Tags, got.Status, got.Failure.Class, got.Failure.Code, got.Failure.Message)
				}
			}
			if verified, code := finish(t, command(t, nil, "verify", out)); code != 0 {
				t.Errorf("verify: %s", verified)
			}
		})
	}
}

func endedAsTagged(got instance) bool {
	if len(got.Tags) == 0 {
		return got.Status == "PASSED"
	}
	for _, step := range got.Steps[:len(got.Steps)-1] {
		if step.Status != "PASSED" {
			return false
		}
	}
	ending := []string{got.Status, got.Failure.Class, got.Failure.Code}
	return len(got.Tags) >= 2 && len(got.Tags) <= len(ending) && slices.Equal(got.Tags, ending[:len(got.Tags)])
}

// site serves a suite's files and the installed component libraries. Any address takes ?delay=MS, ?status=CODE, ?to=URL (a redirect)
// and ?download=NAME; /echo answers with the request's body or its ?text, /stream is an event stream, and /hang never answers.
func site(folder string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		delay, _ := strconv.Atoi(query.Get("delay"))
		status, _ := strconv.Atoi(query.Get("status"))
		body, _ := io.ReadAll(r.Body)
		if r.URL.Path == "/stream" {
			w.Header().Set("Content-Type", "text/event-stream")
			_, _ = io.WriteString(w, "data: open\n\n")
			_ = http.NewResponseController(w).Flush()
		}
		if r.URL.Path == "/stream" || r.URL.Path == "/hang" {
			<-r.Context().Done()
			return
		}
		time.Sleep(time.Duration(delay) * time.Millisecond)
		if query.Has("to") {
			http.Redirect(w, r, query.Get("to"), cmp.Or(status, http.StatusFound))
			return
		}
		if query.Has("download") {
			w.Header().Set("Content-Disposition", "attachment; filename="+query.Get("download"))
		}
		body = append(body, query.Get("text")...)
		if r.URL.Path != "/echo" {
			root := folder
			if strings.HasPrefix(r.URL.Path, "/node_modules/") {
				root = "."
			}
			var err error
			if body, err = os.ReadFile(filepath.Join(root, filepath.FromSlash(r.URL.Path))); err != nil {
				http.NotFound(w, r)
				return
			}
			w.Header().Set("Content-Type", mime.TypeByExtension(filepath.Ext(r.URL.Path)))
		}
		w.Header().Set("Cache-Control", "no-store")
		w.WriteHeader(cmp.Or(status, http.StatusOK))
		_, _ = w.Write(body)
	})
}
