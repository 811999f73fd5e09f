package testcase

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"sentinel/internal/failure"
	"sentinel/internal/match"
	"sentinel/internal/template"
)

func parseCase(t *testing.T, dir, text string) Draft {
	t.Helper()
	file := NewFile("a.case.yaml", dir, text, FileOptions{})
	drafts := file.Cases()
	if len(file.Problems) > 0 {
		t.Fatal(file.Problems)
	}
	return drafts[0]
}

func parseStep(t *testing.T, dir, step string) Step {
	t.Helper()
	return parseCase(t, dir, "name: a\nsteps:\n  - "+step).Steps[0]
}

func sampleScope() *template.Scope {
	scope := template.NewScope(template.Sources{
		Row: map[string]string{
			"n": "2", "no": "FALSE", "pause": "300ms", "verb": "put", "odd": `a"b&c.`, "blank": "", "lines": "a\nb", "up": "../outside.txt",
		},
		Secret: func(string) (string, bool) { return "hunter-1", true },
	})
	scope.Set("id", json.Number("1874312096553242625"))
	scope.Set("tags", []any{"x", "{{n}}"})
	scope.Set("filter", map[string]any{"size": json.Number("5")})
	return scope
}

func expect(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got)\n%s", what, diff)
	}
}

// folderWithFiles holds files to send and a link that leads out of it.
func folderWithFiles(t *testing.T) string {
	t.Helper()
	outer := t.TempDir()
	dir := filepath.Join(outer, "cases")
	if err := os.MkdirAll(filepath.Join(dir, "files"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"../outside.txt": "", "files/a.txt": "", "2.schema.yaml": "title: '{{x}}'\ntype: object\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(outer, filepath.Join(dir, "2")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	return dir
}

func TestBind(t *testing.T) {
	dir := folderWithFiles(t)
	sent, save, two := filepath.Join(dir, "files", "a.txt"), Target{Name: "Save"}, json.Number("2")
	post := func(r Request) *Request {
		r.Method, r.URL, r.Follow = "POST", "/a", true
		return &r
	}
	for step, want := range map[string]Args{
		`ui_goto: "/a/{{odd}}?q={{odd}}"`:                         &Goto{URL: "/a/a%22b%26c.?q=a%22b%26c."},
		`UI_FILL: {target: 007, value: 1.10}`:                     &Fill{Target: Target{Name: "007"}, Value: "1.10"},
		`UI_FILL: {target: no, value: null, sensitive: yes}`:      &Fill{Target: Target{Name: "no"}, Value: "null", Sensitive: true},
		`UI_CLICK: Save`:                                          &Click{Target: save, Button: "left", Count: 1},
		`UI_CLICK: {target: Save, button: Right, count: "{{n}}"}`: &Click{Target: save, Button: "right", Count: 2},
		`UI_HOVER: {target: {css: "[a='{{odd}}']", nth: "{{n}}", within: {under: Billing}}}`: &Hover{
			Target: Target{CSS: `[a='a\22 b\26 c\2e ']`, Nth: 2, Within: &Target{Under: "Billing"}},
		},
		`UI_BACK`: &Back{},
		`UI_SELECT: {target: Save, value: "{{tags}}"}`: &Select{Target: save, Value: []string{"x", "{{n}}"}},
		`UI_CHECK: Save`: &Check{Target: save, Checked: true},
		`UI_CHECK: {target: Save, checked: "{{no}}"}`: &Check{Target: save},
		`UI_PRESS: " "`:                                 &Press{Key: " "},
		`UI_SCROLL: {y: -200}`:                          &Scroll{Y: -200},
		`UI_WAIT: "{{pause}}"`:                          &Wait{Duration: 300 * time.Millisecond, State: "visible"},
		`UI_UPLOAD: {target: Save, files: files\a.txt}`: &Upload{Target: save, Files: []string{sent}},
		`UI_DIALOG: {action: accept, text: ""}`:         &Dialog{Action: "accept", Text: new("")},
		`WAIT_FOR_TEXT: 1.10`:                           &AssertText{Matchers: match.Matchers{"contains": "1.10"}},
		`ASSERT_TEXT: {matches: "^{{odd}}$", not_empty: true, length: {gt: "{{n}}"}}`: &AssertText{
			Matchers: match.Matchers{"matches": `^a"b&c\.$`, "not_empty": true, "length": map[string]any{"gt": two}},
		},
		`ASSERT_COUNT: {target: Save, equals: "{{n}}"}`:  &AssertCount{Target: save, Matchers: match.Matchers{"equals": two}},
		`ASSERT_URL: "/a/{{odd}}"`:                       &AssertURL{Matchers: match.Matchers{"contains": `/a/a"b&c.`}},
		`ASSERT_VISIBLE: Save`:                           &AssertVisible{Target: save, Is: true},
		`ASSERT_NETWORK_NO_FAILURE: {ignore: "{{odd}}"}`: &AssertNetwork{Ignore: []string{`a"b&c\.`}},
		`ASSERT_STATUS: ["{{n}}01", 4xx]`:                &AssertStatus{Equals: []any{json.Number("201"), "4xx"}},
		`ASSERT_JSON_PATH: {path: "$[{{n}}]", equals: ["{{id}}", "{{n}}", null], each: {gte: "{{n}}"}}`: &AssertJSONPath{
			Path: "$[2]", Matchers: match.Matchers{"equals": []any{json.Number("1874312096553242625"), "2", nil}, "each": map[string]any{"gte": two}},
		},
		`ASSERT_JSON_SCHEMA: 2.schema.yaml`:                            &AssertJSONSchema{Schema: []byte(`{"title":"{{x}}","type":"object"}`)},
		`ASSERT_JSON_SCHEMA: "{{n}}.schema.yaml"`:                      &AssertJSONSchema{Schema: []byte(`{"title":"{{x}}","type":"object"}`)},
		`EXTRACT_VARIABLE: {name: a, header: ETag, pattern: '\d+'}`:    &Extract{Name: "a", Header: "ETag", Pattern: `(\d+)`},
		`PROBE_API: {url: /a, path: $.a, name: a}`:                     &Probe{Method: "GET", URL: "/a", Path: "$.a", Name: "a"},
		`USE: {flow: pay, with: {qty: "{{n|number}}"}}`:                &Use{Flow: "pay", With: map[string]any{"qty": two}},
		`API_REQUEST: "{{verb}} {{odd}}"`:                              &Request{Method: "PUT", URL: `a"b&c.`, Follow: true},
		`API_REQUEST: {url: post /a, query: "{{filter}}", auth: none}`: post(Request{Query: []Pair{{"size", "5"}}, Auth: Auth{None: true}}),
		`API_REQUEST: {url: POST /a, form: {t: "{{tags}}", "k{{n}}": [007, ""]}}`: post(Request{
			Form: []Pair{{"t", "x"}, {"t", "{{n}}"}, {"k2", "007"}, {"k2", ""}},
		}),
		`API_REQUEST: {url: POST /a, json: {z: "{{id}}", a: "<{{odd}}"}, auth: {basic: {user: u, password: "{{secret:A}}"}}}`: post(Request{
			JSON: []byte(`{"z":1874312096553242625,"a":"<a\"b&c."}`), Auth: Auth{Basic: &BasicAuth{"u", "hunter-1"}},
		}),
		`API_REQUEST: {url: POST /a, multipart: {f: [{file: files/a.txt}, 007]}}`: post(Request{
			Multipart: []Part{{Name: "f", File: sent}, {Name: "f", Value: "007"}},
		}),
		`API_REQUEST: {url: POST /a, body: "q={{odd}}", headers: {content-type: application/x-www-form-urlencoded}}`: post(Request{
			Body: new("q=a%22b%26c."), Headers: []Pair{{"content-type", "application/x-www-form-urlencoded"}},
		}),
		`API_REQUEST: {url: POST /a, body: '{"q": "{{odd}}"}'}`: post(Request{Body: new(`{"q": "a\"b&c."}`)}),
		`API_REQUEST: {url: POST /a, body: '<q>{{odd}}</q>'}`:   post(Request{Body: new(`<q>a&#34;b&amp;c.</q>`)}),
		`API_REQUEST: {url: POST /a, body: 'q {{odd}}'}`:        post(Request{Body: new(`q a"b&c.`)}),
	} {
		got, err := parseStep(t, dir, step).Bind(sampleScope())
		if err != nil {
			t.Errorf("%s: %v", step, err)
		}
		expect(t, step, got, want)
	}
}

func TestWhatOnlyBindingCanRefuse(t *testing.T) {
	dir := folderWithFiles(t)
	for step, want := range map[string]string{
		`UI_GOTO: "/{{nothing}}"`:                                        "not defined",
		`ASSERT_TEXT: "{{blank}}"`:                                       "contains is empty",
		`ASSERT_BODY: {matches: "{{blank}}"}`:                            "matches needs",
		`ASSERT_JSON_PATH: {path: $.a, each: {contains: "{{blank}}"}}`:   "contains is empty",
		`ASSERT_CONSOLE_NO_ERROR: {ignore: ["{{blank}}"]}`:               "ignore is empty",
		`UI_CLICK: "{{blank}}"`:                                          "target is empty",
		`UI_CLICK: {target: A, count: "{{odd}}"}`:                        "whole number",
		`UI_CLICK: {target: A, button: "{{odd}}"}`:                       "use one of left, right",
		`UI_WAIT: "{{secret:A}}"`:                                        "a secret value does not suit duration",
		`ASSERT_STATUS: [200, "{{secret:A}}"]`:                           "a secret value does not suit equals",
		`UI_UPLOAD: {target: A, files: gone.txt}`:                        "there is no file gone.txt",
		`UI_UPLOAD: {target: A, files: "{{up}}"}`:                        "outside",
		`UI_UPLOAD: {target: A, files: "{{n}}/outside.txt"}`:             "outside",
		`ASSERT_JSON_SCHEMA: "{{up}}"`:                                   "outside",
		`API_REQUEST: {url: /a, headers: {A: "{{lines}}"}}`:              "line break",
		`API_REQUEST: {url: /a, query: "{{n}}"}`:                         "query is a map",
		`API_REQUEST: {url: "{{verb}} /a", until: [ASSERT_STATUS: 200]}`: "only with GET",
	} {
		args, err := parseStep(t, dir, step).Bind(sampleScope())
		if err == nil {
			t.Errorf("%s bound to %+v", step, args)
			continue
		}
		got := failure.From(err)
		all := fmt.Sprintf("%+v", *got)
		if got.Class != failure.Data || !strings.Contains(got.Summary.EN, want) || got.Summary.ZH == got.Summary.EN ||
			strings.Contains(all, "hunter") || strings.Contains(all, "%!") {
			t.Errorf("%s: got %s", step, all)
		}
	}
}

func TestUntilIsLeftForTheCallerToBind(t *testing.T) {
	step := parseStep(t, "", `API_REQUEST: {url: /job, until: [{assert_body: "{{secret:B}} {{totp:A}}"}]}`)
	args, err := step.Bind(template.NewScope(template.Sources{}))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "until", args.(*Request).Until[0].Type, "ASSERT_BODY")
	expect(t, "secrets", step.Secrets(), []string{"A", "B"})
}
