package reqcase

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"sentinel/internal/draft"
	"sentinel/internal/requirement"
	"sentinel/internal/testcase"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "500")
	os.Exit(m.Run())
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// criterionOf reads lines that start with "given ", "do " or "expect " as parts, and anything else as a plain statement.
func criterionOf(lines ...string) requirement.Criterion {
	criterion := requirement.Criterion{ID: "A-1.1", Text: strings.Join(lines, " / ")}
	for _, line := range lines {
		label, text, _ := strings.Cut(line, " ")
		if role := slices.Index([]string{"given", "do", "expect"}, label); role >= 0 {
			criterion.Parts = append(criterion.Parts, requirement.Part{Role: requirement.Role(role), Text: text})
		}
	}
	return criterion
}

func spell(script Script) string {
	var words []string
	for i, items := range [][]Item{script.Setup, script.Steps} {
		for _, step := range Flatten(items) {
			words = append(words, []string{"setup:", ""}[i]+step.Type)
		}
	}
	for _, obstacle := range script.Obstacles {
		words = append(words, "["+string(obstacle.Cause)+" "+obstacle.Clause+"]")
	}
	return strings.Join(words, " ")
}

func TestWhatACriterionComesTo(t *testing.T) {
	for want, lines := range map[string][]string{
		`UI_GOTO ASSERT_TEXT`: {`Open /a, expect to see "B"`},
		`UI_GOTO MANUAL_CHECK ASSERT_TEXT [not_understood 输入正确的密码]`:                 {`打开 /a，输入正确的密码，应看到“乙”`},
		`UI_GOTO UI_CLICK MANUAL_CHECK [no_expectation Open /a, click "B"]`:         {`Open /a, click "B"`},
		`setup:UI_GOTO UI_CLICK ASSERT_URL`:                                         {`given I am on /a`, `do I click "B"`, `expect I am on /c`},
		`UI_CLICK ASSERT_TEXT ASSERT_URL`:                                           {`do 点击“保存”`, `expect “已保存”`, `expect 进入 /list`},
		`UI_GOTO MANUAL_CHECK [not_understood 跳转到首页]`:                               {`do 打开 /a`, `expect 跳转到首页`},
		`UI_GOTO MANUAL_CHECK [action_as_expectation Click "B", expect to see "C"]`: {`do Open /a`, `expect Click "B", expect to see "C"`},
		`UI_GOTO MANUAL_CHECK [action_as_expectation 勾选“同意”]`:                       {`do 打开 /a`, `expect 勾选“同意”`},
		`UI_GOTO MANUAL_CHECK [action_as_expectation 打开 /b]`:                        {`do 打开 /a`, `expect 打开 /b`},
		`UI_GOTO ASSERT_TEXT MANUAL_CHECK [not_understood √]`:                       {`do 打开 /a`, `expect 显示“甲”`, `expect √`},
		`UI_DIALOG UI_CLICK ASSERT_TEXT`:                                            {`do Click "Delete"`, `do Accept the dialog`, `expect I see "Gone"`},
		`MANUAL_CHECK ASSERT_STATUS [not_understood POST /a; with a valid body]`:    {`do POST /a`, `do with a valid body`, `expect status is 201`},
		`MANUAL_CHECK ASSERT_TEXT [missing_flow_or_schema Run the "sign-in" flow]`:  {`Run the "sign-in" flow, expect to see "A"`},
		`UI_GOTO MANUAL_CHECK [invalid_step expect to see "{{ a | upper }}"]`:       {`Open /a, expect to see "{{ a | upper }}"`},
		`UI_CLICK ASSERT_TEXT MANUAL_CHECK [not_understood Accept the dialog]`:      {`do Click "A"`, `expect I see "B"`, `do Accept the dialog`},

		`UI_CLICK ASSERT_URL UI_CLICK UI_GOTO ASSERT_TEXT`: {`do I click "A"`, `do I am on /b`, `do Click "C"`, `do Open /d`, `expect I see "E"`},

		`setup:ASSERT_TEXT UI_CLICK MANUAL_CHECK [no_expectation given I see "A" / do Click "B"]`: {`given I see "A"`, `do Click "B"`},
		`MANUAL_CHECK ASSERT_URL [not_understood Sign in somehow]`:                                {`Sign in somehow, then I am on /home`},
	} {
		expect(t, spell(Compile(criterionOf(lines...), Surroundings{})), want)
	}
}

func TestADraftKeepsThePersonsWords(t *testing.T) {
	criterion := criterionOf("given 用户已登录", "do 打开 /cart，点击“清空”", "expect 显示“购物车为空”，角标消失")
	criterion.Title, criterion.Security, criterion.Place.Line = "清空购物车", true, 7
	listing := Import(Listing{}, []requirement.Requirement{
		{ID: "A-1", Title: "购物车", Module: "交易/下单", Priority: "P0", Criteria: []requirement.Criterion{criterion}},
	})
	files := Draft(listing, Options{Source: "docs/prd.md"})
	expect(t, files[0].Name, "交易-下单/A-1-购物车.case.yaml")
	expect(t, string(draft.Render(files[0])), `# A-1 购物车
# Drafted from prd.md. Once you edit this file, `+"`sentinel generate`"+` leaves it alone.
# line 7
name: A-1.1 清空购物车
priority: P0
tags: [security]
scenario: 购物车
covers: [A-1.1]
generated: true
setup:
  - MANUAL_CHECK: 用户已登录
steps:
  - 打开 /cart，点击“清空”
  - 显示“购物车为空”
  - MANUAL_CHECK: 角标消失
`)
}

func TestEveryDraftLoadsAsItWasCompiled(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"Open /a", `click "B"`, `expect to see "C: #1"`, "I am on /d", "accept the dialog", "进入 /e", "点击“甲”", "显示“乙”", "GET /f", "status is 200",
		"Save $.id as id", "checkpoint", "UI_CLICK", "ASSERT_TXT x",
		`Upload "../g.png" to "H"`, `Run the "i" flow`, `the response matches the schema "j.json"`,
		`type "{{x}}" into "K"`, `see "{{secret:}}"`, "{{", "}}", "{{y}}", "{{secret", "if so",
		"[P0]", "it works", `"`, ", ", ", ", "，", ". ", "\n", " then ", "\x1b",
	})
	text := rapid.Map(rapid.SliceOfN(pieces, 0, 6), func(chosen []string) string { return strings.Join(chosen, "") })
	part := rapid.Custom(func(t *rapid.T) requirement.Part {
		return requirement.Part{Role: requirement.Role(rapid.IntRange(0, 2).Draw(t, "role")), Text: text.Draw(t, "part")}
	})
	rapid.Check(t, func(t *rapid.T) {
		criterion := requirement.Criterion{
			ID: "A" + text.Draw(t, "id") + "1", Title: text.Draw(t, "title"), Text: text.Draw(t, "text") + " x",
			Parts: rapid.SliceOfN(part, 0, 4).Draw(t, "parts"),
		}
		listing := Import(Listing{}, []requirement.Requirement{{ID: "A", Title: text.Draw(t, "heading"), Criteria: []requirement.Criterion{criterion}}})
		rendered := string(draft.Render(Draft(listing, Options{})[0]))
		file := testcase.NewFile("a.case.yaml", "", rendered, testcase.FileOptions{})
		loaded := file.Cases()
		if len(file.Problems) > 0 {
			t.Fatalf("%v\n%s", file.Problems, rendered)
		}
		script, got := Compile(criterion, Surroundings{}), loaded[0]
		same := func(a, b testcase.Step) bool { return a.Type == b.Type && cmp.Equal(a.Args.Value(), b.Args.Value()) }
		if !slices.EqualFunc(got.Setup, Flatten(script.Setup), same) || !slices.EqualFunc(got.Steps, Flatten(script.Steps), same) {
			t.Fatalf("compiled to %s\n%s", spell(script), rendered)
		}
		manual := slices.ContainsFunc(slices.Concat(got.Setup, got.Steps), func(step testcase.Step) bool { return step.Type == manualCheck })
		if automated := listing.Criteria()[0].Automated; automated == manual || automated && !slices.ContainsFunc(got.Steps, testcase.Step.Asserts) {
			t.Fatalf("automated is %v\n%s", automated, rendered)
		}
	})
}
