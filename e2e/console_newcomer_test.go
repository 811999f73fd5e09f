package e2e

import (
	"bufio"
	"os"
	"strings"
	"testing"
)

// serveUnclaimed starts a server that has no account yet, and returns its address and the token of its one-time link.
func serveUnclaimed(p *project) (url, token string) {
	process := command(p.T, nil, "serve", "--listen", "127.0.0.1:0", "--data", p.TempDir())
	process.Stderr, process.Cancel = p.Output(), func() error { return process.Process.Signal(os.Interrupt) }
	printed, err := process.StdoutPipe()
	p.must(err)
	p.must(process.Start())
	p.Cleanup(func() { _ = process.Wait() })
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if _, link, found := strings.Cut(lines.Text(), "link: "); found {
			url, token, _ = strings.Cut(link, "/setup#")
			return url, token
		}
	}
	p.Fatal("the server printed no link")
	return "", ""
}

func TestSentinelWalksANewcomersPathThroughItsOwnConsole(t *testing.T) {
	p := newProject(t)
	p.must(os.CopyFS(p.dir, os.DirFS("testdata/console/newcomer")))
	p.page("/shop/cart", "<h1>Cart</h1><p>2 items</p><p>Total: 25</p>")
	console, token := serveUnclaimed(p)
	p.env = []string{"SENTINEL_SECRET_SETUP_TOKEN=" + token, "SENTINEL_SECRET_PASSWORD=a long enough password"}
	p.exits(0, "run . --web-url "+console+" --var shop="+p.url, "4 passed")
	p.sent("/shop/", "cart") // the draft did not run
}
