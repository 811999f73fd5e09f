package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/match"
	"sentinel/internal/record"
)

var derived = []string{record.ResultsFile, record.ReportFile, record.JUnitFile}

func TestWhatPeopleRead(t *testing.T) {
	for _, language := range []lang.Code{lang.EN, lang.ZH} {
		var out bytes.Buffer
		terminal := NewTerminal(&out, TerminalOptions{Language: language})
		run := shopRun(t, terminal.Progress)
		terminal.Summary(run)
		golden(t, "terminal."+string(language)+".txt", out.String())

		must(t, WriteAllIn(run, language))
		page := contentOf(t, run.Dir, record.ReportFile)
		sum := sha256.Sum256([]byte(stylesheet))
		// Left out of the golden file, so that a change of colour does not touch it.
		for _, part := range []string{stylesheet, base64.StdEncoding.EncodeToString(sum[:])} {
			if strings.Count(page, part) != 1 {
				t.Errorf("the page does not hold %.44s once", part)
			}
			page = strings.Replace(page, part, "…", 1)
		}
		golden(t, "report."+string(language)+".html", page)
		golden(t, record.ResultsFile, contentOf(t, run.Dir, record.ResultsFile))
		if language == lang.EN {
			golden(t, record.JUnitFile, contentOf(t, run.Dir, record.JUnitFile))
		}
	}
}

func TestReportsFollowFromTheRecordAlone(t *testing.T) {
	run := shopRun(t, nil)
	moved := filepath.Join(t.TempDir(), "elsewhere")
	must(t, os.CopyFS(moved, os.DirFS(run.Dir)))
	must(t, WriteAll(run))
	opened, err := record.Open(moved)
	must(t, err)
	must(t, WriteAll(opened))
	for _, name := range derived {
		if contentOf(t, run.Dir, name) != contentOf(t, moved, name) {
			t.Errorf("%s differs when it is rebuilt elsewhere", name)
		}
	}
	if v, err := record.Verify(moved); err != nil || len(v.Problems) > 0 {
		t.Errorf("%+v, %v", v, err)
	}
}

func TestALinkInTheFolderIsReplacedNotFollowed(t *testing.T) {
	run := shopRun(t, nil)
	must(t, os.WriteFile("mine.txt", []byte("mine"), 0o644))
	must(t, os.Symlink("../../mine.txt", filepath.Join(run.Dir, record.ReportFile)))
	must(t, WriteAll(run))
	if got := contentOf(t, "mine.txt"); got != "mine" {
		t.Errorf("the linked file now holds %.40q", got)
	}
}

func TestChangedEvidenceIsNotShown(t *testing.T) {
	run := shopRun(t, nil)
	path := run.Results.Cases[1].Steps[2].Evidence[0]
	must(t, os.WriteFile(filepath.Join(run.Dir, path), []byte("a picture of HOME"), 0o644))
	page := string(htmlOf(t, run))
	if strings.Count(page, "<img") != 1 || !strings.Contains(page, path+" is missing, or is not as it was recorded") {
		t.Error("the report does not own up to the changed screenshot")
	}
}

func junitOf(t *testing.T, run *record.Run) (root struct {
	Errors int `xml:"errors,attr"`
	Cases  []struct {
		Name    string `xml:"name,attr"`
		Class   string `xml:"classname,attr"`
		Failure string `xml:"failure"`
		Output  string `xml:"system-out"`
	} `xml:"testsuite>testcase"`
}) {
	t.Helper()
	var out bytes.Buffer
	must(t, writeJUnit(&out, run, words{}))
	must(t, xml.Unmarshal(out.Bytes(), &root))
	return root
}

func htmlOf(t *testing.T, run *record.Run) []byte {
	t.Helper()
	var out bytes.Buffer
	must(t, writeHTML(&out, run, words{}, nil, false))
	return out.Bytes()
}

func checking(name, file string) record.Case {
	return record.Case{Name: name, File: file, Steps: []record.Step{stepOf("UI_CLICK", `{"target":"Pay"}`), stepOf("ASSERT_TEXT", `{"contains":"Paid"}`)}}
}

var paid = saw(match.Page, "contains", "Paid", "Paid")

func TestARunThatEndedEarlyIsNeverGreen(t *testing.T) {
	c := checking("Paying", "pay.case.yaml")
	remove := stepOf("API_REQUEST", `{"url":"DELETE /cart"}`)
	remove.Phase = record.PhaseCleanup
	c.Steps = append(c.Steps, remove)

	s := newScript(t, nil, c, c, c)
	s.play(1, 1, record.Event{}, did(), paid, did())
	s.instance = 2
	s.add(record.Event{Kind: record.StepStarted, Step: 1})
	cut := s.cut()
	s = newScript(t, nil, c, c)
	s.play(1, 1, record.Event{}, did(), paid, did())
	stopped := s.finish(true)
	s = newScript(t, nil, c)
	s.play(1, 1, record.Event{}, did(), paid, did())
	unclosed := s.cut()

	var out strings.Builder
	for i, run := range []*record.Run{cut, stopped, unclosed} {
		out.WriteString(summaryOf(run, TerminalOptions{}) + summaryOf(run, TerminalOptions{Language: lang.ZH}))
		if junitOf(t, run).Errors == 0 || bytes.Contains(htmlOf(t, run), []byte(`class="verdict pass"`)) {
			t.Errorf("run %d is green", i+1)
		}
	}
	golden(t, "ended-early.txt", out.String())
}

func TestJUnitNamesAreUnique(t *testing.T) {
	run := newScript(t, nil, checking("a", "x.case.yaml"), checking("a #2", "x.case.yaml"), checking("a", "x.case.yaml"), checking("a", "x.case.json")).cut()
	seen := map[string]bool{}
	for _, c := range junitOf(t, run).Cases {
		seen[c.Class+" "+c.Name] = true
	}
	if len(seen) != 4 {
		t.Errorf("the names are %v", seen)
	}
}

func TestALargeRunStaysReadable(t *testing.T) {
	const failing, blocked = 1000, 200
	s := newScript(t, nil, slices.Repeat([]record.Case{checking("Paying", "pay.case.yaml")}, failing+blocked)...)
	for i := 1; i <= failing; i++ {
		s.play(i, 1, record.Event{}, broke(failure.New(failure.Locator, "missing", "no button %d", "没有按钮 %d", i)))
	}
	for i := 1; i <= blocked; i++ {
		s.play(failing+i, 1, record.Event{Failure: failure.New(failure.Network, "unreachable", "the shop is down", "商店不可达")})
	}
	run := s.finish(false)
	summary, page := summaryOf(run, TerminalOptions{}), string(htmlOf(t, run))
	if strings.Count(summary, "FAIL [") != explained || !strings.Contains(summary, "and 970 more") || strings.Count(summary, "the shop is down") != 1 {
		t.Errorf("the summary is\n%s", summary)
	}
	if strings.Count(page, `<details class="case"`) != failing+blocked || strings.Count(page, `<details class="case" open`) != unfolded ||
		!strings.Contains(page, "The run ended") || strings.Count(page, "<tr class=") > shownEvents+1 {
		t.Error("the report does not list every case, folded, with a bounded list of events")
	}
}

// BenchmarkRun is all that the record and the reports add to a run of API checks.
func BenchmarkRun(b *testing.B) {
	for _, instances := range []int{1000, 12_500} {
		cases := make([]record.Case, instances)
		for i := range cases {
			cases[i] = record.Case{Name: fmt.Sprint("order ", i), File: "orders.case.yaml", Priority: "P2"}
			for j, step := range [][2]string{
				{"API_REQUEST", fmt.Sprintf(`{"url":"/orders/%d"}`, i)}, {"ASSERT_STATUS", `{"equals":200}`},
				{"ASSERT_JSON_PATH", `{"path":"$.state","equals":"paid"}`}, {"ASSERT_JSON_PATH", `{"path":"$.total","gt":0}`},
			} {
				cases[i].Steps = append(cases[i].Steps, at(stepOf(step[0], step[1]), "orders.case.yaml", 7*i+j, "  - "+step[0]+": "+step[1], step[1]))
			}
		}
		events := []record.Event{
			{Kind: record.StepStarted, Step: 1}, did(exchange(200, `{"id":18,"state":"paid","total":19.90,"items":[{"sku":"K-1","quantity":2}]}`)),
			saw(match.Status, "equals", json.Number("200"), json.Number("200")), saw(match.JSON, "equals", "paid", "paid"),
			saw(match.JSON, "gt", json.Number("0"), json.Number("19.90")),
		}
		for i := range events[1:] {
			events[i+1].Step = i + 1
		}
		b.Run(fmt.Sprint(instances), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				s := newScript(b, nil, cases...)
				for i := range cases {
					s.play(i+1, 1, record.Event{}, events...)
				}
				run := s.finish(false)
				if must(b, WriteAll(run)); run.Results.Status != record.Passed {
					b.Fatal(run.Results.Status)
				}
			}
		})
	}
}
