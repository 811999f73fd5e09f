package e2e

import (
	"net/http"
	"os"
	"testing"
)

func TestTheCockpitLeadsFromAFailingBuildToARelease(t *testing.T) {
	p := newProject(t)
	p.must(os.CopyFS(p.dir, os.DirFS("testdata/console/cockpit")))
	p.HandleFunc("/total", func(w http.ResponseWriter, r *http.Request) {
		writePage(w, map[string]string{"1.0": "Total: 25", "1.1": "Total: 30"}[r.Header.Get("Version")])
	})
	inConsole(p, "1 passed")
}
