package testcase

import (
	"bytes"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"sentinel/internal/jsonquery"
	"sentinel/internal/tree"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

const fullCase = `format: 1
x-save: &save {UI_CLICK: {target: Save, timeout: 2s, covers: A-1.2}}
name: 007
tags: smoke
scenario: 登录
covers: [A-1.1]
data: {file: rows.xlsx, sheet: 2027}
vars: {key: "{{secret:IN_VARS}}"}
timeout: 1m30s
locks: [admin]
login: sign-in # 1 of 2 flows
skip: false
ca:
writes: true
viewport: 375x667
locale: zh-CN
timezone: Asia/Shanghai
headers: {X-Key: "{{secret:IN_HEADERS}}"}
proxy: http://proxy.example:3128
setup: [*save]
steps:
  - "[P1] 打开 /login，点击“登录”"
  - *save
cleanup:
  - assert_console_no_error
  - API_REQUEST: {url: DELETE /a, multipart: {a: [1, {file: a.txt}]}, auth: {bearer: b}}
  - ASSERT_JSON_PATH: {path: $.a, each: {gt: 1}}
  - ASSERT_STATUS: [200, 4xx]
  - ui_hover: {target: {role: row, within: {under: Billing}}}
`

func TestACaseWithEveryKey(t *testing.T) {
	got := parseCase(t, "", fullCase)
	want := &Case{
		Name: "007", File: "a.case.yaml", Line: 1, Priority: "P1", Tags: []string{"smoke"}, Scenario: "登录", Covers: []string{"A-1.1"},
		Timeout: 90 * time.Second, Locks: []string{"admin"}, Writes: true,
		Overrides: Overrides{
			Viewport: Viewport{375, 667}, Locale: "zh-CN", Timezone: "Asia/Shanghai",
			Headers: []Pair{{"X-Key", "{{secret:IN_HEADERS}}"}}, Proxy: "http://proxy.example:3128",
		},
	}
	if diff := cmp.Diff(want, got.Case, cmpopts.IgnoreFields(Case{}, "Vars", "Setup", "Steps", "Cleanup")); diff != "" {
		t.Error(diff)
	}
	expect(t, "data", got.Data, DataFile{File: "rows.xlsx", Sheet: "2027"})
	expect(t, "login", got.LoginName, "sign-in")
	expect(t, "secrets", got.Secrets(), []string{"IN_HEADERS", "IN_VARS"})
	expect(t, "a clause's source", got.Steps[1].Source,
		Source{File: "a.case.yaml", Line: 22, Column: 21, Length: 6, Text: `  - "[P1] 打开 /login，点击“登录”"`, Clause: "点击“登录”"})
	for _, step := range []Step{got.Setup[0], got.Steps[2]} {
		written, _ := step.MarshalJSON()
		expect(t, "an aliased step", string(written), `{"UI_CLICK":{"target":"Save","timeout":"2s","covers":["A-1.2"]}}`)
	}
}

func TestWhatAStepAssertsAndNeeds(t *testing.T) {
	for step, want := range map[string][2]bool{
		"UI_BACK":                                {false, true},
		"UI_WAIT: 1s":                            {false, false},
		"UI_WAIT: {target: A}":                   {false, true},
		"WAIT_FOR_TEXT: A":                       {true, true},
		"ASSERT_STATUS: 200":                     {true, false},
		"EXTRACT_VARIABLE: {name: a, path: $}":   {false, false},
		"EXTRACT_VARIABLE: {name: a, target: A}": {false, true},
		"AS_USER: ada":                           {false, false},
		"CHECKPOINT: a":                          {false, false},
	} {
		parsed := parseStep(t, "", step)
		expect(t, step, [2]bool{parsed.Asserts(), parsed.UsesPage()}, want)
	}
}

func TestFromSentence(t *testing.T) {
	steps, err := FromSentence(`Open /a, click "<b>"`)
	if err != nil || len(steps) != 2 {
		t.Fatal(steps, err)
	}
	written, _ := steps[1].MarshalJSON()
	expect(t, "the second step", string(written), `{"UI_CLICK":{"target":"<b>"}}`)
	for _, text := range []string{" ", `type "{{mock:nope}}" into "Name"`} {
		if _, err := FromSentence(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

// Whatever is typed after a step's name, the case is refused or expects all of it, short of a plain comment.
func TestAnExpectationIsNeverCutSilently(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[a-c登]((, |: | #| |")[a-c1登]{1,2}){0,4}`).Draw(t, "text")
		form := rapid.SampledFrom([]string{"ASSERT_TEXT: %s", "ASSERT_TEXT: {contains: %s}", "ASSERT_TEXT:\n      contains: %s"}).Draw(t, "form")
		file := NewFile("a.case.yaml", "", "name: a\nsteps:\n  - "+strings.Replace(form, "%s", text, 1)+"\n  - UI_BACK\n", FileOptions{})
		if drafts := file.Cases(); len(file.Problems) == 0 && drafts[0].Steps[0].Args.Get("contains").Text != text {
			t.Fatalf("%q was read as %s", text, drafts[0].Steps[0].Args.AppendJSON(nil))
		}
	})
}

func TestParseChord(t *testing.T) {
	for text, want := range map[string][]string{
		"enter": {"Enter"}, "Esc": {"Escape"}, "page down": {"PageDown"}, "f5": {"F5"}, "Space": {" "}, "A": {"A"}, "+": {"+"}, "shift": {"Shift"},
		"Control+A": {"Control", "a"}, "cmd + shift + k": {"Shift", "Meta", "K"}, "Ctrl++": {"Control", "+"}, "Alt+Left": {"Alt", "ArrowLeft"},
		"": nil, "Entr": nil, "F99": nil, "Ctrl+": nil, "A+B": nil, "Hyper+A": nil,
	} {
		var got []string
		if modifiers, key, err := ParseChord(text); err == nil {
			got = append(got, modifiers...)
			got = append(got, key)
		}
		expect(t, text, got, want)
	}
}

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for name, want := range map[string][]byte{"steps.md": Reference(), "case.schema.json": Schema()} {
		got, err := os.ReadFile("../../docs/" + name)
		if err != nil || !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want) {
			t.Errorf("docs/%s is stale (%v); run go generate ./...", name, err)
		}
	}
}

func TestEveryArgumentIsDeclared(t *testing.T) {
	for _, d := range definitions {
		if fields := fieldsOf(d.args); len(fields) != d.args.NumField() {
			t.Errorf("%s has a field with no arg tag", d.name)
		}
	}
	if len(fieldsOf(reflect.TypeFor[Target]())) != reflect.TypeFor[Target]().NumField() {
		t.Error("Target has a field with no arg tag")
	}
}

func TestTheSchemaAgreesWithTheParser(t *testing.T) {
	schema, err := jsonquery.CompileSchema(Schema())
	if err != nil {
		t.Fatal(err)
	}
	texts := []string{fullCase, "name: a\nstep: [UI_BACK]", "steps: [UI_BACK]\nname: a\npriority: P9"}
	for _, step := range []string{
		"UI_BACK:", "UI_CLICK: A", "UI_CLICK: {target: A, count: '{{n}}'}", "UI_WAIT: 300ms", "ASSERT_TEXT: {target: A, equals: [a]}",
		"UI_CLIK: A", "UI_CLICK: {role: button}", "UI_CLICK: {target: A, count: 0}", "UI_CLICK: {target: {role: buton}}", "UI_FILL: A",
		"UI_CLICK: {target: {label: A, css: b}}", "ASSERT_TEXT: {target: A}", "UI_WAIT: 5", "API_REQUEST: {url: /a, json: 1, body: b}",
	} {
		texts = append(texts, "name: a\nsteps:\n  - "+step)
	}
	for _, text := range texts {
		file := NewFile("a.case.yaml", t.TempDir(), text, FileOptions{})
		file.Cases()
		documents, _ := tree.ParseYAML(text, tree.Limits{})
		if violations := schema.Violations(documents[0].Value()); (len(violations) == 0) != (len(file.Problems) == 0) {
			t.Errorf("%s\nthe schema says %q\nthe parser says %v", text, violations, file.Problems)
		}
	}
}

func TestTheManualsExamplesLoad(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cases.md")
	examples := strings.Split(strings.ReplaceAll(string(manual), "\r\n", "\n"), "```yaml\n")[1:]
	if err != nil || len(examples) == 0 {
		t.Fatal("no examples", err)
	}
	for _, example := range examples {
		if example, _, _ = strings.Cut(example, "```"); strings.HasPrefix(example, "- ") {
			example = "name: a\nsteps:\n" + example
		}
		parseCase(t, t.TempDir(), example)
	}
}

func FuzzCases(f *testing.F) {
	f.Add(fullCase)
	f.Add("name: a\nsteps:\n- API_REQUEST: {url: '{{verb}} /a', query: '{{filter}}', until: [ASSERT_STATUS: 200]}\n- UI_PRESS: Ctrl+a # b\n")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		file := NewFile("a.case.yaml", dir, text, FileOptions{Limits: tree.Limits{Nodes: 1000}})
		drafts := file.Cases()
		if shown := file.Problems.Error(); strings.ContainsAny(shown, "\x1b\a\r") {
			t.Fatalf("a control character in %q", shown)
		}
		if len(file.Problems) > 0 {
			return
		}
		for _, step := range drafts[0].Steps {
			_, _ = step.Bind(sampleScope()) // it may fail, but not panic
			written, _ := step.MarshalJSON()
			again := NewFile("a.case.json", dir, `{"name": "a", "steps": [`+string(written)+`]}`, FileOptions{})
			if again.Cases(); len(again.Problems) > 0 {
				t.Fatalf("%s does not load again: %v", written, again.Problems)
			}
		}
	})
}
