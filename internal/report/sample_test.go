package report

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/match"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

// testdata is absolute because tests change the working folder.
var testdata, _ = filepath.Abs("testdata")

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func golden(t *testing.T, name, got string) {
	t.Helper()
	if *update {
		must(t, os.WriteFile(filepath.Join(testdata, name), []byte(got), 0o644))
	}
	if diff := cmp.Diff(contentOf(t, testdata, name), got); diff != "" {
		t.Errorf("%s differs; review it with `go test ./internal/report -update` and `git diff`:\n%s", name, diff)
	}
}

func contentOf(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

// script writes a run as the engine would, on a clock of its own.
type script struct {
	testing.TB
	writer            *record.Writer
	now               time.Time
	instance, attempt int
}

func newScript(t testing.TB, watch func(record.Progress), cases ...record.Case) *script {
	t.Chdir(t.TempDir())
	now := time.Date(2027, 1, 2, 9, 30, 0, 0, time.UTC)
	writer, err := record.Create("runs/42", &record.Plan{
		RunID: "20270102-093000-42", Version: "1.0.0", CreatedAt: now, Seed: 7, Cases: cases,
		Settings: record.Settings{
			Environment: "staging", WebURL: "https://shop.test", TimeoutMS: 5000, Workers: 4, Retries: 1, Language: "en",
			Viewport: testcase.Viewport{Width: 1280, Height: 720}, RerunFlags: []string{"--env", "staging"},
		},
	}, record.Options{})
	must(t, err)
	if watch != nil {
		writer.Watch(watch)
	}
	s := &script{TB: t, writer: writer, now: now}
	s.add(record.Event{Kind: record.RunStarted})
	return s
}

func (s *script) add(event record.Event) {
	s.now = s.now.Add(time.Duration(event.DurationMS) * time.Millisecond)
	event.At, event.Instance, event.Attempt = s.now, s.instance, s.attempt
	if err := s.writer.Append(event); err != nil {
		s.Fatal(err)
	}
}

// play adds one attempt. Its events are those of the steps in order, unless they are numbered.
func (s *script) play(instance, attempt int, last record.Event, events ...record.Event) {
	s.instance, s.attempt, last.Kind = instance, attempt, record.InstanceFinished
	s.add(record.Event{Kind: record.InstanceStarted})
	for i, event := range events {
		if event.Step == 0 && event.Kind == record.StepFinished {
			event.Step = i + 1
		}
		s.add(event)
	}
	s.add(last)
}

func (s *script) cut() *record.Run {
	run, err := s.writer.Close()
	must(s, err)
	return run
}

func (s *script) finish(stopped bool) *record.Run {
	s.instance, s.attempt = 0, 0
	s.add(record.Event{Kind: record.RunFinished, Stopped: stopped})
	return s.cut()
}

func stepOf(stepType, args string) record.Step {
	step := record.Step{Type: stepType, Phase: record.PhaseSteps, Asserts: strings.HasPrefix(stepType, "ASSERT_")}
	decoder := json.NewDecoder(strings.NewReader(args))
	decoder.UseNumber()
	if err := decoder.Decode(&step.Args); err != nil {
		panic(err)
	}
	return step
}

func at(step record.Step, file string, line int, text, underlined string) record.Step {
	before, _, _ := strings.Cut(text, underlined)
	step.Source = testcase.Source{
		File: file, Line: line, Column: utf8.RuneCountInString(before) + 1, Length: utf8.RuneCountInString(underlined), Text: text,
	}
	return step
}

func did(attachments ...record.Attachment) record.Event {
	return record.Event{Kind: record.StepFinished, Outcome: record.StepPassed, DurationMS: 40, Attachments: attachments}
}

func broke(why *failure.Failure, attachments ...record.Attachment) record.Event {
	return record.Event{Kind: record.StepFinished, Outcome: record.StepFailed, DurationMS: 5000, Failure: why, Attachments: attachments}
}

func saw(mode match.Mode, matcher string, expected, observed any) record.Event {
	event := did()
	event.Check = &match.Check{Mode: mode, Expected: match.Matchers{matcher: expected}, Observed: observed}
	if !event.Check.Holds() {
		event.Outcome, event.Failure = record.StepFailed, failure.New(failure.Assertion, "mismatch", "the value %s", "该值%s", event.Check.Mismatch())
	}
	return event
}

func exchange(status int, body string) record.Attachment {
	return record.Attachment{Exchanges: []record.Exchange{{
		Method: "POST", URL: "https://shop.test/api/orders", RequestBody: `{"sku":"K-1","quantity":2}`, Status: status, ResponseBody: body, DurationMS: 12,
		RequestHeaders:  map[string][]string{"Authorization": {"Bearer abc"}, "Content-Type": {"application/json"}},
		ResponseHeaders: map[string][]string{"Content-Type": {"application/json"}},
	}}}
}

func picture(name string) record.Attachment {
	return record.Attachment{Screenshot: []byte("a picture of " + name)}
}

// shopRun has an instance of each kind that a finished run can hold.
func shopRun(t testing.TB, watch func(record.Progress)) *record.Run {
	const login, orders = "cases/login.case.yaml", "cases/orders.case.yaml"
	open, sees := stepOf("UI_GOTO", `{"url":"/login"}`), stepOf("ASSERT_TEXT", `{"contains":"工作台"}`)
	remove := stepOf("API_REQUEST", `{"method":"DELETE","url":"/api/orders/{{id}}"}`)
	remove.Phase = record.PhaseCleanup
	long := `  - ASSERT_JSON_PATH: {covers: [ORDER-2.10, ORDER-2.2], timeout: 10s, path: $.total, equals: "{{total|number}}"} # the total includes tax and delivery`
	stock := func(name string) record.Case {
		return record.Case{Name: name, File: "cases/stock.case.yaml", Line: 1, Priority: "P2", Steps: []record.Step{open, sees}}
	}
	s := newScript(t, watch,
		record.Case{Name: "登录后看到工作台", File: login, Line: 1, Priority: "P0", Covers: []string{"AUTH-1.1"}, Tags: []string{"smoke"}, Steps: []record.Step{
			open, stepOf("UI_FILL", `{"target":"用户名","value":"tester"}`), stepOf("UI_FILL", `{"target":"密码","value":"{{secret:PASSWORD}}"}`),
			at(stepOf("UI_CLICK", `{"target":"登录"}`), login, 9, "  - UI_CLICK: 登录", "登录"), stepOf("ASSERT_URL", `{"contains":"/home"}`), sees,
		}},
		record.Case{Name: "A customer's session is kept", File: login, Line: 14, Priority: "P1", Covers: []string{"AUTH-1.2"}, Steps: []record.Step{
			open, sees, stepOf("CHECKPOINT", `{"name":"home"}`),
		}},
		record.Case{
			Name: "An order's total", File: orders, Line: 1, Priority: "P1", Covers: []string{"ORDER-2.10", "ORDER-2.2"},
			Rows: []record.Row{{Number: 1, Cells: map[string]string{"total": "19.9"}}, {Number: 2, Cells: map[string]string{"total": "39.8"}}},
			Steps: []record.Step{
				stepOf("API_REQUEST", `{"method":"POST","url":"/api/orders"}`),
				at(stepOf("ASSERT_JSON_PATH", `{"path":"$.total","equals":"{{total|number}}"}`), orders, 7, long, `"{{total|number}}"`), remove,
			},
		},
		record.Case{Name: "Search finds a product", File: "cases/search.case.yaml", Line: 1, Priority: "P2", Steps: []record.Step{open, sees}},
		stock("Stock is listed"), stock("Stock is counted"), stock("Stock is reserved"),
		record.Case{Name: "Refunds", File: orders, Line: 20, Priority: "P3", Covers: []string{"ORDER-3.1"}, Skip: "refunds are not released yet", Steps: []record.Step{sees}},
	)
	covered := failure.New(failure.Locator, "covered", "“登录” is covered by another element", "“登录”被其他元素遮挡").
		With("found", "找到", lang.Text{EN: "button “登录” (one match, visible, enabled)", ZH: "按钮“登录”（唯一匹配，可见，可用）"}).
		With("covered", "遮挡物", lang.Text{EN: "by dialog “隐私政策”", ZH: "对话框“隐私政策”"}).
		Try("close the dialog first, e.g. - UI_CLICK: 同意", "先关闭对话框，例如 - UI_CLICK: 同意")
	covered.Effect = lang.Text{EN: "no click was delivered within 5s", ZH: "5s 内没有发出点击"}
	covered.Attempts = []failure.Attempt{
		{Times: 1, Obstacle: lang.Text{EN: "button disabled", ZH: "按钮不可用"}},
		{FromMS: 400, ToMS: 5000, Times: 12, Obstacle: lang.Text{EN: "covered by that dialog", ZH: "被该对话框遮挡"}},
	}
	click := broke(covered, picture("the dialog"))
	click.Page = "https://shop.test/login"
	logs := record.Event{Attachments: []record.Attachment{
		{Console: []record.ConsoleEntry{{Level: "log", Text: "ready"}, {Level: "error", Text: "TypeError: consent is undefined", URL: "https://shop.test/app.js"}}},
		{Network: []record.NetworkEntry{{Method: "GET", URL: "https://shop.test/login", Status: 200, DurationMS: 31}, {Method: "GET", URL: "https://shop.test/api/consent", Status: 500, DurationMS: 8}}},
	}}
	home := saw(match.Page, "contains", "工作台", "Shop  Products  Orders  Stock  Settings  欢迎回到工作台，tester")
	s.play(1, 1, logs, did(), did(), did(), click)
	s.play(2, 1, record.Event{}, did(), home, did(picture("home")))
	s.play(3, 1, record.Event{}, did(exchange(201, `{"total":19.90}`)), saw(match.JSON, "equals", json.Number("19.9"), json.Number("19.90")), did())
	s.play(4, 1, record.Event{}, did(exchange(201, `{"id":18,"total":19.90}`)), saw(match.JSON, "equals", json.Number("39.8"), json.Number("19.90")),
		broke(failure.New(failure.Timeout, "response", "DELETE /api/orders/18 did not answer within 5s", "DELETE /api/orders/18 在 5s 内没有响应")))
	s.play(5, 1, record.Event{Retrying: true}, broke(failure.New(failure.Timeout, "load", "/login did not load within 5s", "/login 在 5s 内没有加载完"), picture("the dialog")))
	s.play(5, 2, record.Event{}, did(), home)
	for instance := 6; instance <= 8; instance++ {
		s.play(instance, 1, record.Event{Failure: failure.New(failure.Data, "secret", "the secret STOCK_KEY is not set", "没有设置密钥 STOCK_KEY").
			Try("set SENTINEL_SECRET_STOCK_KEY", "请设置 SENTINEL_SECRET_STOCK_KEY")})
	}
	return s.finish(false)
}

func summaryOf(run *record.Run, options TerminalOptions) string {
	var out bytes.Buffer
	NewTerminal(&out, options).Summary(run)
	return out.String()
}
