package record

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/match"
	"sentinel/internal/testcase"
)

func knowing(secret string) Options {
	masker := guard.NewMasker()
	masker.Add(secret)
	return Options{Masker: masker, EvidenceBytes: 300}
}

func absent(t tester, dir string, texts ...string) {
	t.Helper()
	for name, data := range filesOf(t, dir) {
		for _, text := range texts {
			if strings.Contains(string(data), text) {
				t.Fatal(text, " is in ", name, ":\n", string(data))
			}
		}
	}
}

func jsonOf(t tester, text string) (value any) {
	t.Helper()
	must(t, decode([]byte(text), &value))
	return value
}

func TestASecretIsInNoFileWhereverItIsPut(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		secret := "Zq9!" + rapid.StringOfN(rapid.RuneFrom([]rune(`ab"\<&/ 密`)), 4, 12, -1).Draw(t, "secret") + "!Kw7"
		// The padding puts the secret across each place where text is cut.
		cut := rapid.SampledFrom([]int{0, 160, 300, observedBytes, textBytes}).Draw(t, "cut")
		s := strings.Repeat(".", max(cut-rapid.IntRange(5, 9).Draw(t, "before the cut"), 0)) + secret + strings.Repeat(".", 20)
		text, list, table := lang.Plain(s), []string{s}, map[string]string{s: s}
		step := Step{
			Type: "ASSERT_TEXT", Phase: PhaseSteps, Asserts: true, Covers: list, Args: map[string]any{"contains": s, "url": s, "target": s, "json": table},
			Source: testcase.Source{File: "a.case.yaml", Line: 1, Column: len(s) - 24, Length: 2, Text: s, Clause: s},
		}
		plan := planOf(Case{
			Name: s, Tags: list, Scenario: s, Covers: list, Locks: list, Vars: table, Rows: []Row{{1, table}}, Login: []Step{step}, Steps: []Step{step},
		}, Case{Skip: s})
		plan.Settings = Settings{Environment: s, WebURL: s, APIURL: s, AllowedOrigins: list, Headers: table, Vars: table, RerunFlags: []string{"--var", "a=" + s, "--env=" + s}}
		check := &match.Check{Mode: match.JSON, Expected: match.Matchers{"equals": s + "?"}, Observed: s}
		event := Event{
			Kind: StepFinished, Step: 1, Outcome: StepFailed, Page: s, Note: text, Check: check, ChosenBy: s,
			Failure: &failure.Failure{
				Summary: check.Mismatch(), Effect: text, Hint: text, Attempts: []failure.Attempt{{Obstacle: text}},
				Details: []failure.Detail{{Label: text, Text: lang.Plain(match.Show(s))}, {Text: check.Expected.Describe()}},
			},
			Attachments: []Attachment{
				{Exchanges: []Exchange{{URL: s, RequestBody: s, ResponseBody: s, RequestHeaders: map[string][]string{s: list}, ResponseHeaders: map[string][]string{"X": list}}}},
				{Console: []ConsoleEntry{{Text: s, URL: s}}},
				{Network: []NetworkEntry{{URL: s, Error: s}}},
			},
		}
		write(t, dir, plan, knowing(secret), attempt(1, 1, Event{}, event, Event{Kind: StepStarted, Unplanned: &step}))
		absent(t, dir, "Zq9!", "!Kw7")
		if check.Observed != s || event.Failure.Effect != text || plan.Cases[0].Steps[0].Source.Text != s {
			t.Fatal("the caller's own values were changed")
		}
	})
}

func TestSensitiveArgumentsAreMaskedAndReferencesKept(t *testing.T) {
	for _, test := range []struct{ stepType, args, want string }{
		{"UI_FILL", `{"target":"密码","value":"hunter"}`, `{"target":"密码","value":"***"}`},
		{"UI_FILL", `{"target":{"label":"New password"},"value":123456}`, `{"target":{"label":"New password"},"value":"***"}`},
		{"UI_FILL", `{"target":"Code","value":"ab{{n}}","sensitive":true}`, `{"target":"Code","value":"***{{n}}","sensitive":true}`},
		{"UI_FILL", `{"target":"Password","value":"{{secret:PASSWORD}}"}`, ""},
		{"UI_FILL", `{"target":"Name","value":"Ann"}`, ""},
		{"UI_PRESS", `{"key":"Enter"}`, ""},
		{"ASSERT_JSON_PATH", `{"path":"$.data['api_key']","equals":"abc"}`, `{"path":"$.data['api_key']","equals":"***"}`},
		{"ASSERT_JSON_PATH", `{"path":"$.token","contains":"abc"}`, `{"path":"$.token","contains":"***"}`},
		{"ASSERT_JSON_PATH", `{"path":"$","contains":{"token":"abc"}}`, `{"path":"$","contains":{"token":"***"}}`},
		{"ASSERT_HEADER", `{"name":"set-cookie","contains":"HttpOnly"}`, ""},
		{"ASSERT_JSON_PATH", `{"path":"$[?@.token].name","equals":"abc"}`, ""},
		{"ASSERT_JSON_SCHEMA", `{"schema":{"properties":{"password":{"type":"string"}}}}`, ""},
		{"API_REQUEST", `{"url":"/a?token={{t}}&n=1","headers":{"Authorization":"Bearer {{secret:T}}"},"auth":{"bearer":"{{t}}"}}`, ""},
		{
			"API_REQUEST",
			`{"url":"/a?token=abc&n=1","headers":{"Cookie":"s=1"},"auth":{"basic":{"user":"u","password":"p"}},"body":"pwd=x&a=b","until":[{"ASSERT_JSON_PATH":{"path":"$.otp","equals":1}}]}`,
			`{"url":"/a?token=***&n=1","headers":{"Cookie":"***"},"auth":{"basic":{"user":"u","password":"***"}},"body":"pwd=***&a=b","until":[{"ASSERT_JSON_PATH":{"path":"$.otp","equals":"***"}}]}`,
		},
	} {
		if test.want == "" {
			test.want = test.args
		}
		scrub := scrubber{masker: guard.NewMasker()}
		got := scrub.plan(planOf(caseOf(Step{Type: test.stepType, Args: jsonOf(t, test.args)}))).Cases[0].Steps[0].Args
		if diff := cmp.Diff(jsonOf(t, test.want), got); diff != "" {
			t.Errorf("%s: %s", test.args, diff)
		}
	}
}

func TestAPasswordInASentenceIsMaskedInEveryStepOfItsLine(t *testing.T) {
	const line = "- 在“密码”输入“hunter”，点击“登录”"
	source := func(column, length int, clause string) testcase.Source {
		return testcase.Source{File: "a.md", Line: 3, Column: column, Length: length, Text: line, Clause: clause}
	}
	c := caseOf(
		Step{Type: "UI_FILL", Args: jsonOf(t, `{"target":"密码","value":"hunter"}`), Source: source(3, 15, "在“密码”输入“hunter”")},
		Step{Type: "UI_CLICK", Args: jsonOf(t, `{"target":"登录"}`), Source: source(19, 6, "点击“登录”")},
	)
	c.Name = "A-1.1 " + line[2:]
	run := write(t, t.TempDir(), planOf(c), Options{}, []Event{{Kind: StepStarted, Unplanned: &c.Steps[1]}})
	absent(t, run.Dir, "hunter")
	click := run.Plan.Cases[0].Steps[1]
	if span := click.Span(); string([]rune(click.Source.Text)[span.Column-1:][:span.Length]) != "点击“登录”" || click.Source.Column != 19 {
		t.Errorf("got %+v", click)
	}
}

func TestAPasswordInAWrappedSentenceIsMasked(t *testing.T) {
	c := caseOf(
		Step{Type: "UI_FILL", Args: jsonOf(t, `{"target":"Password","value":"hunter"}`), Source: testcase.Source{Line: 1, Text: `- Fill "Password"`}},
		Step{Type: "UI_CLICK", Source: testcase.Source{Line: 2, Text: `  with "hunter", click "Sign in"`}},
	)
	absent(t, write(t, t.TempDir(), planOf(c), Options{}, nil).Dir, "hunter")
}

func TestValuesThatFeedSensitivePlacesAreMasked(t *testing.T) {
	fill := func(value string) Step {
		return Step{Type: "UI_FILL", Args: map[string]any{"target": "Password", "value": value}}
	}
	c := caseOf(Step{Type: "USE", Args: jsonOf(t, `{"flow":"f","with":{"word":"flowword"}}`)}, fill("{{word}}"), fill("{{second}}"), fill("{{given}}"))
	c.Rows = []Row{{1, map[string]string{"second": "columnword", "口令": "cellword", "city": "Oslo"}}}
	c.Vars = map[string]any{"api_token": "varword"}
	plan := planOf(c)
	plan.Settings = Settings{
		Vars: map[string]string{"given": "flagword"}, Headers: map[string]string{"X-Api-Key": "headerword"},
		RerunFlags: []string{"--var", "given=flagword", "--header=X-Api-Key: headerword", "--var", "city=Oslo", "--api-url", "http://a.test/?token=urlword"},
	}
	run := write(t, t.TempDir(), plan, Options{}, nil)
	absent(t, run.Dir, "flowword", "columnword", "cellword", "varword", "flagword", "headerword", "urlword")
	want := "--var given=*** --header=X-Api-Key: *** --var city=Oslo --api-url http://a.test/?token=***"
	if got := strings.Join(run.Plan.Settings.RerunFlags, " "); got != want || run.Results.Cases[0].Cells["city"] != "Oslo" {
		t.Errorf("flags %q, cells %v", got, run.Results.Cases[0].Cells)
	}
}

// compared records one assertion as the engine would, and returns it as it was kept.
func compared(t *testing.T, stepType, args string, check match.Check, outcome Outcome) (*Run, StepResult) {
	t.Helper()
	event := Event{Kind: StepFinished, Step: 1, Outcome: outcome, Check: &check}
	if outcome == StepFailed {
		event.Failure = failure.New(failure.Assertion, "mismatch", "the value %s", "该值%s", check.Mismatch())
	}
	step := Step{Type: stepType, Phase: PhaseSteps, Asserts: true, Args: jsonOf(t, args)}
	run := write(t, t.TempDir(), planOf(caseOf(step)), Options{}, attempt(1, 1, Event{}, event))
	return run, run.Results.Cases[0].Steps[0]
}

func TestSensitiveObservationsAreHidden(t *testing.T) {
	equals := match.Matchers{"equals": "other"}
	for _, test := range []struct {
		stepType, args string
		check          match.Check
	}{
		{"ASSERT_HEADER", `{"name":"Set-Cookie"}`, match.Check{Mode: match.Text, Expected: equals, Observed: "sid=hush"}},
		{"ASSERT_JSON_PATH", `{"path":"$.token"}`, match.Check{Mode: match.JSON, Expected: match.Matchers{"not_equals": "hush"}, Observed: "hush"}},
		{"ASSERT_VALUE", `{"target":"Password"}`, match.Check{Mode: match.Text, Expected: equals, Observed: "hush"}},
		{"ASSERT_JSON_PATH", `{"path":"$"}`, match.Check{Mode: match.JSON, Expected: equals, Observed: map[string]any{"secret": "hush"}}},
		{"ASSERT_BODY", `{}`, match.Check{Mode: match.Text, Expected: equals, Observed: `{"token":"hush"}`}},
		{"ASSERT_URL", `{}`, match.Check{Mode: match.URL, Expected: equals, Observed: "/reset?token=hush"}},
	} {
		run, step := compared(t, test.stepType, test.args, test.check, StepFailed)
		absent(t, run.Dir, "hush")
		if !step.Event.Altered || step.Failure.Class != failure.Assertion {
			t.Errorf("%s %s: got %+v", test.stepType, test.args, step.Event)
		}
	}
}

func TestALongObservationKeepsItsMatch(t *testing.T) {
	padding := strings.Repeat("填充", observedBytes)
	_, step := compared(t, "ASSERT_TEXT", `{}`, *seeing(padding + " Saved " + padding), StepPassed)
	kept, _ := step.Observed.(string)
	if step.Status != Passed || !step.Event.Altered || len(kept) > observedBytes+10 || !strings.Contains(kept, "充 Saved 填") || strings.ContainsRune(kept, '\uFFFD') {
		t.Errorf("%s, altered %t, kept %d bytes", step.Status, step.Event.Altered, len(kept))
	}
	_, step = compared(t, "ASSERT_COUNT", `{}`, match.Check{Mode: match.Number, Expected: match.Matchers{"gt": json.Number("1")}, Observed: 2}, StepPassed)
	if step.Status != Passed || step.Event.Altered {
		t.Errorf("a short observation: %+v", step.Event)
	}
}

func TestShorteningCannotHideAFalsePass(t *testing.T) {
	run, _ := compared(t, "ASSERT_TEXT", `{}`, *seeing(strings.Repeat("x", 2*observedBytes)), StepPassed)
	if got := run.Results.Cases[0]; got.Status != Failed || got.Failure.Code != "not_repeatable" {
		t.Errorf("got %s, %+v", got.Status, got.Failure)
	}
}
