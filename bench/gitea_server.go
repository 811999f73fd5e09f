package main

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
	"time"
)

//go:embed gitea.ini.txt
var giteaSettings string

const nobody = 65534

// gitea is a throw-away instance on loopback, empty but for one administrator.
type gitea struct {
	executable, dir string
	url             *url.URL
	authorization   string
	document        []byte

	// deadEnd is the proxy for every other host. It passes nothing on.
	deadEnd    *httptest.Server
	strayCalls atomic.Int64

	stop func()
}

// withGitea runs use while a new Gitea is up. Its links and redirects start with rootURL, if that is given.
func withGitea(ctx context.Context, executable, rootURL string, use func(*gitea) error) error {
	dir, err := os.MkdirTemp("", "sentinel-bench-gitea-") // not below the benchmark's folder, which is closed to nobody
	if err != nil {
		return err
	}
	g := &gitea{executable: executable, dir: dir, stop: func() {}}
	g.deadEnd = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		g.strayCalls.Add(1)
		w.WriteHeader(http.StatusForbidden)
	}))
	defer g.deadEnd.Close()
	if err = errors.Join(g.configure(rootURL), ctx.Err()); err == nil {
		err = g.start(ctx)
	}
	if err == nil {
		err = use(g)
	}
	g.stop()
	if err != nil {
		return fmt.Errorf("%w; Gitea's files are in %s", err, dir)
	}
	return os.RemoveAll(dir)
}

func (g *gitea) configure(rootURL string) error {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	g.url = &url.URL{Scheme: "http", Host: free.Addr().String()}
	values := map[string]string{"PORT": g.url.Port(), "ROOT_URL": rootURL, "DEAD_END": g.deadEnd.URL}
	settings := filepath.Join(g.dir, "app.ini")
	err = errors.Join(free.Close(), os.WriteFile(settings, []byte(os.Expand(giteaSettings, func(name string) string { return values[name] })), 0o600))
	if os.Geteuid() == 0 {
		err = errors.Join(err, os.Chown(g.dir, nobody, nobody), os.Chown(settings, nobody, nobody))
	}
	return err
}

// offline sends a program's requests for other hosts to the dead end.
func (g *gitea) offline() []string {
	proxy := g.deadEnd.URL
	return []string{"http_proxy=" + proxy, "https_proxy=" + proxy, "no_proxy=127.0.0.1", "HTTP_PROXY=" + proxy, "HTTPS_PROXY=" + proxy, "NO_PROXY=127.0.0.1"}
}

func (g *gitea) command(ctx context.Context, arguments ...string) *exec.Cmd {
	words := append([]string{g.executable, "--config", filepath.Join(g.dir, "app.ini")}, arguments...)
	if os.Geteuid() == 0 { // Gitea refuses to run as root
		id := strconv.Itoa(nobody)
		words = slices.Insert(words, 0, "setpriv", "--reuid", id, "--regid", id, "--clear-groups", "env", "USER=nobody")
	}
	command := newCommand(ctx, g.dir, words...)
	command.Env = append(g.offline(), "HOME="+g.dir, "GITEA_WORK_DIR="+g.dir, "PATH="+os.Getenv("PATH"), "USER="+os.Getenv("USER"))
	return command
}

func (g *gitea) start(ctx context.Context) error {
	var token string
	for _, arguments := range [][]string{
		{"migrate"},
		{"admin", "user", "create", "--admin", "--username", "bench", "--password", rand.Text(), "--email", "bench@example.com",
			"--must-change-password=false"},
		{"admin", "user", "generate-access-token", "--username", "bench", "--scopes", "all", "--raw"},
	} {
		var err error
		if token, err = printed(g.command(ctx, arguments...)); err != nil {
			return err
		}
	}
	g.authorization = "token " + token

	running, cancel := context.WithCancel(ctx)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, _ = measure(g.command(running, "web"), false) // an early end is reported below
	}()
	g.stop = func() { cancel(); <-ended }

	deadline := time.After(time.Minute)
	for {
		var err error
		if g.document, err = g.get(ctx, "/swagger.v1.json"); err == nil {
			return g.checkCredentials(ctx)
		}
		select {
		case <-ended:
			return errors.New("the Gitea server ended before it answered")
		case <-deadline:
			return err
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// checkCredentials is an error unless the token is an administrator's.
func (g *gitea) checkCredentials(ctx context.Context) error {
	_, err := g.get(ctx, giteaBasePath+"/admin/cron")
	return err
}

func (g *gitea) get(ctx context.Context, path string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, g.url.String()+path, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", g.authorization)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("GET %s: %s", path, response.Status)
	}
	return io.ReadAll(response.Body)
}
