package e2e

import (
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"sentinel/internal/demo"
)

func TestInvalidFilesSendNothing(t *testing.T) {
	p := newProject(t, "good.case.yaml", cases(`name: good, steps: [`+passes+`]`), "bad.case.yaml", `name: bad
steps:
  - ASSERT_TEXT: Press # to finish
  - Expect to see Order # A
  - ASSERT_JSON_PATH:
      path: $.a # fine
      equals: Room # B
  - 应看到保存成功 # 甲
  - UI_CLICK: Save # fine
  - Click Save # fine
  - Expect to see "Order" # fine
  - ASSERT_URL: /home # fine
  - ASSERT_STATUS: 2xx # fine
  - ASSERT_TEXT: 5 # fine
`)
	if printed := p.exits(2, "run .", "yaml:3:", "yaml:4:", "yaml:7:", "yaml:8:"); strings.Contains(printed, "fine") {
		t.Errorf("a harmless comment was refused:\n%s", printed)
	}
	p.exits(2, "run --\x1b[2J", `\u001b`)
	p.sent("/", "")
}

func TestEncodingSetting(t *testing.T) {
	p := newProject(t, "a.case.yaml", cases("name: \xb5\xc7\xc2\xbc, steps: ["+passes+"]"))
	p.exits(2, "run .", "gbk")
	p.exits(0, "run . --encoding gbk", "登录")
}

func TestStarterPassesOnTheShop(t *testing.T) {
	p := newProject(t)
	shop, err := demo.New(demo.Options{})
	p.must(err)
	server := httptest.NewServer(shop)
	defer server.Close()
	p.url = server.URL
	p.exits(0, "init")
	p.exits(0, "run")
	p.exits(0, "doctor", "ok    browser", "ok    web URL")
	p.exits(0, "explain --json Open /a", `"UI_GOTO"`)
	server.Close()
	p.exits(3, "run", "BLOCK")
	p.env = []string{"SENTINEL_BROWSER=no-such-browser"}
	p.exits(1, "doctor", "FAIL  browser", "FAIL  web URL")
}

// The folder was written by the first release, and is never to be made again.
func TestFormatOneStillOpens(t *testing.T) {
	p := newProject(t)
	p.must(os.CopyFS(p.dir, os.DirFS("testdata/format1")))
	p.exits(0, "verify run")
	stored := p.read("run/results.json")
	p.exits(0, "report run")
	if p.read("run/results.json") != stored {
		t.Error("results.json was rebuilt differently")
	}
	p.run(1, "")
}

func TestReportRebuildsAndVerifyFindsEdits(t *testing.T) {
	p := newProject(t, "a.case.yaml", cases(`name: a, tags: [FAILED], steps: [API_REQUEST: /code/500, ASSERT_STATUS: 200]`))
	p.run(1, "")
	derived := func() string { return p.read("out/results.json") + p.read("out/report.html") + p.read("out/junit.xml") }
	before, results, events := derived(), p.read("out/results.json"), p.read("out/events.jsonl")
	p.exits(0, "verify out")
	p.write("out/results.json", strings.ReplaceAll(results, "FAILED", "PASSED"))
	p.exits(1, "verify out", "results.json")
	if p.exits(0, "report out"); derived() != before {
		t.Error("the rebuilt files differ")
	}
	p.write("out/events.jsonl", strings.ReplaceAll(events, "FAILED", "PASSED"))
	p.exits(1, "verify out")
	p.exits(2, "report out", "line")
	p.write("out/events.jsonl", events[:len(events)-9])
	p.exits(1, "verify out")
	if p.exits(0, "report out"); readResults(t, p.dir+"/out", "").Status != "INTERRUPTED" {
		t.Error("a torn record is not INTERRUPTED")
	}
}
