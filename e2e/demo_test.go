package e2e

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"sentinel/internal/demo"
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
		p.exits(0, "demo --listen 127.0.0.1:0 --case SHOP-2.1", "1 passed")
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
