package e2e

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// project is a folder of files and the server that they are run against, which lists the requests that it gets.
type project struct {
	*testing.T
	*http.ServeMux
	dir, url string
	env      []string

	mu    sync.Mutex
	asked []string
}

// newProject takes names and contents in turn. Its server answers /ok/… with 200, and /code/N with N.
func newProject(t *testing.T, files ...string) *project {
	p := &project{T: t, ServeMux: http.NewServeMux(), dir: t.TempDir()}
	p.page("/ok/", "Fine")
	p.HandleFunc("/code/{n}", func(w http.ResponseWriter, r *http.Request) {
		var status int
		_, _ = fmt.Sscan(r.PathValue("n"), &status)
		w.WriteHeader(status)
	})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		p.asked = append(p.asked, r.URL.Path)
		p.mu.Unlock()
		p.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	p.url = server.URL
	for file := range slices.Chunk(files, 2) {
		p.write(file[0], file[1])
	}
	return p
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) write(name, content string) {
	path := filepath.Join(p.dir, name)
	p.must(os.MkdirAll(filepath.Dir(path), 0o755))
	p.must(os.WriteFile(path, []byte(content), 0o644))
}

func (p *project) read(name string) string {
	content, err := os.ReadFile(filepath.Join(p.dir, name))
	p.must(err)
	return string(content)
}

func (p *project) page(pattern, html string) {
	p.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { writePage(w, html) })
}

func writePage(w http.ResponseWriter, html string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = fmt.Fprint(w, html)
}

func (p *project) command(args ...string) *exec.Cmd {
	cmd := command(p.T, append([]string{"SENTINEL_WEB_URL=" + p.url, "SENTINEL_WORKERS=2", "SENTINEL_TIMEOUT=20s"}, p.env...), args...)
	cmd.Dir = p.dir
	return cmd
}

// exits runs a command, and checks its exit code and that it prints each of the words.
func (p *project) exits(code int, line string, words ...string) string {
	p.Helper()
	printed, got := finish(p.T, p.command(strings.Fields(line)...))
	if got != code || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(printed, word) }) {
		p.Errorf("%s: want exit code %d and %q, got %d:\n%s", line, code, words, got, printed)
	}
	return printed
}

// run runs the whole folder, and checks how each case ended.
func (p *project) run(code int, flags string) string {
	p.Helper()
	printed := p.exits(code, "run . --out out "+flags)
	p.checkEndings(printed)
	return printed
}

// checkEndings wants each case to pass, unless its tags are the start of its status, class and cleanup.
func (p *project) checkEndings(printed string) {
	p.Helper()
	for _, got := range readResults(p.T, filepath.Join(p.dir, "out"), printed).Cases {
		want := got.Tags
		if len(want) == 0 {
			want = []string{"PASSED"}
		}
		ending := strings.Fields(got.Status + " " + got.Failure.Class + " " + got.Cleanup)
		if !slices.Equal(want, ending[:min(len(want), len(ending))]) {
			p.Errorf("%s: want %v, got %v: %s", got.Name, want, ending, got.Failure.Message)
		}
	}
}

// sent checks the requests under a path, in order.
func (p *project) sent(prefix, want string) {
	p.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	var got []string
	for _, path := range p.asked {
		if rest, ok := strings.CutPrefix(path, prefix); ok {
			got = append(got, rest)
		}
	}
	if strings.Join(got, " ") != want {
		p.Errorf("requests under %s: want %q, got %q", prefix, want, got)
	}
}

func (p *project) showsNowhere(printed string, secrets ...string) {
	p.Helper()
	texts := map[string]string{"the terminal": printed}
	p.must(fs.WalkDir(os.DirFS(p.dir), "out", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) != ".png" {
			texts[path] = p.read(path)
		}
		return err
	}))
	for place, text := range texts {
		for _, secret := range secrets {
			if at := strings.Index(text, secret); at >= 0 {
				p.Errorf("%s shows %q after %q", place, secret, text[max(0, at-80):at])
			}
		}
	}
}

// cases makes one document of each flow map's inside.
func cases(insides ...string) string { return "{" + strings.Join(insides, "}\n---\n{") + "}\n" }
