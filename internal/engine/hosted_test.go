package engine

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"sentinel/internal/guard"
	"sentinel/internal/load"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

const testSecret = "correct-horse-battery"

// hosted is an engine as a server sets it up. It is also the person, who answers when told to.
type hosted struct {
	*Engine
	t       *testing.T
	program *Program
	writer  *record.Writer
	answers chan bool
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T, pages map[string]string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("redirect"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
		}
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, pages[r.URL.Path])
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func host(t *testing.T, site, cases string, adjust func(*Settings)) *hosted {
	file := filepath.Join(t.TempDir(), "a.case.yaml")
	must(t, os.WriteFile(file, []byte(cases), 0o600))
	loaded, err := load.Cases([]string{file}, load.Options{})
	must(t, err)
	base, err := url.Parse(site)
	must(t, err)
	origins, err := guard.NewOrigins(site)
	must(t, err)
	settings := Settings{
		WebURL: base, APIURL: base, Origins: origins, Workers: 1, Environment: testcase.Overrides{Viewport: testcase.Viewport{Width: 640, Height: 480}},
		Timeout: 20 * time.Second, LoadTimeout: 30 * time.Second, HumanTimeout: 30 * time.Second, Quiet: 50 * time.Millisecond,
		Browser: os.Getenv("SENTINEL_BROWSER"), BrowserFolder: t.TempDir(), Forbid: guard.IsMetadataAddress,
	}
	if adjust != nil {
		adjust(&settings)
	}
	masker, secret := guard.NewMasker(), func(string) (string, bool) { return testSecret, true }
	h := &hosted{t: t, program: Prepare(loaded, settings, masker, secret), answers: make(chan bool, 1)}
	h.writer, err = record.Create(t.TempDir(), &record.Plan{Cases: h.program.Planned}, record.Options{Masker: masker})
	must(t, err)
	h.Engine = New(settings, Host{Sink: h.writer, Masker: masker, Secret: secret, Person: h, Live: true})
	return h
}

func (h *hosted) Ask(ctx context.Context, _ string) (bool, error) {
	select {
	case done := <-h.answers:
		return done, nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

// start runs the cases, and returns the function that waits for their record.
func (h *hosted) start() (wait func() *record.Run) {
	ended := make(chan error, 2)
	go func() {
		ended <- h.Run(h.t.Context(), h.t.Context(), h.program)
		ended <- h.Close()
	}()
	return func() *record.Run {
		must(h.t, <-ended)
		must(h.t, <-ended)
		run, err := h.writer.Close()
		must(h.t, err)
		return run
	}
}

func mustPass(t *testing.T, result record.CaseResult) {
	t.Helper()
	if result.Status != record.Passed {
		t.Fatalf("%s is %s: %+v", result.Name, result.Status, result.Failure)
	}
}
