package requirement

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// outline gives a line for each requirement and criterion, with # for the made-up part of an ID.
func outline(requirements []Requirement) string {
	var lines []string
	for _, r := range requirements {
		lines = append(lines, fmt.Sprintf("%s|%s|%s", r.ID, r.Priority, r.Title))
		for _, c := range r.Criteria {
			lines = append(lines, fmt.Sprintf(" %s|%s|%s", c.ID, c.Priority, c.Text))
		}
	}
	return regexp.MustCompile(`\b[0-9A-F]{6}\b`).ReplaceAllString(strings.Join(lines, "\n"), "#")
}

var markdownExamples = []struct{ name, document, want string }{
	{
		"headings and lists",
		"# Shop\n\nIntro.\n\n## AUTH-1 Sign in [P0]\n\nWhy.\n\nAcceptance criteria:\n\n1. Open /a\n2. [P2] Open /b\n\n## Notes\n\nNone.\n",
		"AUTH-1|P0|Sign in\n AUTH-1.1|P0|Open /a\n AUTH-1.2|P2|Open /b",
	},
	{
		"spellings of IDs and priorities",
		"## REQ_001：登录【P1】\n- 甲\n## (P0) [FR-2.1] Pay\n- b\n## 3.2 Search (US-7) - P3\n- c\n## Requirement 4: Export\n**Priority:** P1\n- d\n## UTF-8 names\n- e\n",
		"REQ_001|P1|登录\n REQ_001.1|P1|甲\nFR-2.1|P0|Pay\n FR-2.1.1|P0|b\nUS-7|P3|Search\n US-7.1|P3|c\nREQ-4|P1|Export\n REQ-4.1|P1|d\nR-#||UTF-8 names\n R-#.#||e",
	},
	{
		"setext headings, task boxes and sub-headings",
		"A-1 One\n-------\n\n### Happy path\n- [ ] a\n### 验收标准\n- [x] b\n",
		"A-1||One\n A-1.1||a\n A-1.2||b",
	},
	{
		"typed characters stay",
		"## A-1 x\n- $.a[*].b_c_d and $.e[*].f are `*`\n- **Type** \"**b** <i> \\* <!-- c -->\" into __x__ <!-- note -->\n- 输入 138**12**34\n",
		"A-1||x\n A-1.1||$.a[*].b_c_d and $.e[*].f are `*`\n A-1.2||Type \"**b** <i> \\* <!-- c -->\" into __x__\n A-1.3||输入 138**12**34",
	},
	{
		"wrapped items",
		"## A-1 x\n- Open /a, click\n  \"B\"\n- 应看到“保存\n  成功”\n",
		"A-1||x\n A-1.1||Open /a, click \"B\"\n A-1.2||应看到“保存成功”",
	},
	{
		"nested lists",
		"## A-1 x\n- Open /a\n  - click \"B\"\n  - see \"C\"\n- 不应看到：\n  - “甲”\n  - “乙”\n- **验收标准**：\n  1. 丙\n  2. 丁\n",
		"A-1||x\n A-1.1||Open /a; click \"B\"; see \"C\"\n A-1.2||不应看到：“甲”，“乙”\n A-1.3||丙\n A-1.4||丁",
	},
	{
		"numbers that Markdown does not know",
		"## A-1 x\n验收标准：\n1、甲\n2、乙\n续\n（3）丙\n4.丁\n---\n",
		"A-1||x\n A-1.1||甲\n A-1.2||乙续\n A-1.3||丙\n A-1.4||丁",
	},
	{
		"front matter, comments, fences and contents",
		"---\ntags:\n  - a\n---\n- [x](#x)\n\n## A-1 x\n<!--\n- old\n-->\n```\n- code\n```\n- POST /a with body:\n  ```json\n  {\"a\": 1}\n  ```\n",
		"A-1||x\n A-1.1||POST /a with body: {\"a\": 1}",
	},
	{
		"no list",
		"## A-1 Prose\nIt is fast.\n\nAnd safe.\n## A-2 Table\n| in | out |\n|---|---|\n| 1 | 2 |\n## A-3 Bare\n## A-4 Parent\n### A-5 Child\n- c\n",
		"A-1||Prose\n A-1.1||It is fast.\n A-1.2||And safe.\nA-2||Table\n A-2.1||1 | 2\nA-3||Bare\n A-3.1||Bare\nA-5||Child\n A-5.1||c",
	},
	{
		"IDs on lines, rows and items",
		"## All\n**FR-1**: It saves.\n**FR-2**: It loads.\n\n| ID | what |\n|-|-|\n| FR-3 | It prints. |\n\n## A-1 x\n- AC-1: a\n- SKU-7 is listed\n- A-1.9 b\n",
		"FR-1||It saves.\n FR-1||It saves.\nFR-2||It loads.\n FR-2||It loads.\nFR-3||It prints.\n FR-3||It prints.\nA-1||x\n AC-1||a\n A-1.2||SKU-7 is listed\n A-1.9||b",
	},
	{
		"the subject of an item is not its ID",
		"## Stock\n- 【SKU-7】显示“缺货”\n",
		"R-#||Stock\n R-#.#||【SKU-7】显示“缺货”",
	},
	{
		"a bold line as a heading",
		"**A-1 One**\n\n- a\n\n**A-2 Two**\n\nWhy.\n\n- b\n",
		"A-1||One\n A-1.1||a\nA-2||Two\n A-2.1||b",
	},
	{
		"an ID used twice",
		"## A-1 x\n- a\n## A-1 y\n- b\n",
		"A-1||x\n A-1.1||a\nA-1~2||y\n A-1~2.1||b",
	},
	{
		"tables of criteria, beside a list and with no ID",
		"## A-1 x\n- a\n\n| 操作 | 预期 |\n|-|-|\n| 甲 | 乙 |\n\n| field | type |\n|-|-|\n| id | int |\n## Levels\n| # | Criterion | Priority |\n|-|-|-|\n| 1 | b | P1 |\n",
		"A-1||x\n A-1.1||a\n A-1.2||甲 | 乙\nR-#||Levels\n R-#.#|P1|b",
	},
	{
		"letters, tight dashes and AC lines",
		"## A-1 x\na) one\nb. two\n-三\n\nAC1：四\nAC2：五\n",
		"A-1||x\n A-1.1||one\n A-1.2||two\n A-1.3||三\n AC1||四\n AC2||五",
	},
	{
		"prose after a label",
		"## Cart\nWhy.\n### Acceptance criteria\nIt adds.\n\nIt removes.\n## 搜索\n**验收标准**：能搜到\n## A-1 x\n- a\n",
		"R-#||Cart\n R-#.#||It adds.\n R-#.#||It removes.\nR-#||搜索\n R-#.#||能搜到\nA-1||x\n A-1.1||a",
	},
	{
		"scenarios in prose, in a fence and in a list",
		"## A-1 x\n**Scenario 1: s**\nGiven a\nThen b\nScenario 2: t\nWhen c\n\n```gherkin\nScenario: u\n  Given d\n```\n" +
			"- Given e\n- When f\n- Then g\n- And h\n- When i then j\n- Given k then l\n- When m then n\n",
		"A-1||x\n A-1.1||Scenario 1: s; Given a; Then b\n A-1.2||Scenario 2: t; When c\n A-1.3||Scenario: u; Given d\n" +
			" A-1.4||Given e; When f; Then g; And h\n A-1.5||When i then j\n A-1.6||Given k then l\n A-1.7||When m then n",
	},
	{"numbers of two kinds in one list", "## A-1 x\n1. a\n   - b\n2、丙\n（1）丁\n3、戊\n", "A-1||x\n A-1.1||a; b\n A-1.2||丙\n A-1.3||丁\n A-1.4||戊"},
	{"a plain list", "- a\n- a\n", "R-#||a\n R-#||a\nR-#~2||a\n R-#~2||a"},
	{"plain lines", "Open /a\nOpen /b\n", "R-#||Open /a\n R-#||Open /a\nR-#||Open /b\n R-#||Open /b"},
	{"a list in HTML and in a quote", "## A-1 x\n<details>\n- a\n</details>\n\n> - b\n", "A-1||x\n A-1.1||a\n A-1.2||b"},
	{"nothing", "# Title\n\n<!-- soon -->\n", ""},
}

func TestParseMarkdown(t *testing.T) {
	for _, e := range markdownExamples {
		for _, newline := range []string{"\n", "\r\n"} {
			if diff := cmp.Diff(e.want, outline(ParseMarkdown(strings.ReplaceAll(e.document, "\n", newline)))); diff != "" {
				t.Errorf("%s, with %q:\n%s", e.name, newline, diff)
			}
		}
	}
}

func TestParseText(t *testing.T) {
	got := outline(ParseText("【P1】打开 /a\r\n\r\nT-9: **Open** /b\n=====\nAUTH-1 登录 [P0]\n验收标准：\n1、甲\n- 乙\n丙\n"))
	want := "R-#|P1|打开 /a\n R-#|P1|打开 /a\nT-9||**Open** /b\n T-9||**Open** /b\nAUTH-1|P0|登录\n AUTH-1.1|P0|甲\n AUTH-1.2|P0|乙\n AUTH-1.3|P0|丙"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTextWithWrappedItemsAndUnmarkedLines(t *testing.T) {
	got := outline(ParseText("A-1 Sign in\n- Open /a,\n  click \"B\"\nA-2 Sign out\nOpen /c\nOpen /d\n"))
	want := "A-1||Sign in\n A-1.1||Open /a, click \"B\"\nA-2||Sign out\n A-2.1||Open /c\n A-2.2||Open /d"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPositions(t *testing.T) {
	got := ParseMarkdown("---\na: b\n---\n## A-1 x\n\n（1）打开 /a，\n  点击“乙”\n\n- [ ] c\n  - d\n")[0]
	lines := append(slices.Clone(got.Criteria[0].Lines), got.Criteria[1].Lines...)
	if diff := cmp.Diff([]Line{{6, 4, "打开 /a，"}, {7, 3, "点击“乙”"}, {9, 7, "c"}, {10, 5, "d"}}, lines); diff != "" || got.Place.Line != 4 {
		t.Errorf("heading on line %d\n%s", got.Place.Line, diff)
	}
}

func TestMadeUpIDsSurviveEditsElsewhere(t *testing.T) {
	idsByText := func(document string) map[string]string {
		ids := map[string]string{}
		for _, r := range ParseMarkdown(document) {
			for _, c := range r.Criteria {
				ids[c.Text] = c.ID
			}
		}
		return ids
	}
	write := func(t *rapid.T, titles []string) string {
		var document strings.Builder
		for i, title := range rapid.Permutation(titles).Draw(t, "sections") {
			fmt.Fprintf(&document, "## %d. %s\n", i+1, title)
			for _, word := range rapid.Permutation([]string{"a", "b", "c"}).Draw(t, "items") {
				fmt.Fprintf(&document, "1. %s %s\n", title, word)
			}
		}
		return document.String()
	}
	rapid.Check(t, func(t *rapid.T) {
		before, after := idsByText(write(t, []string{"Cart", "搜索"})), idsByText(write(t, []string{"Cart", "搜索", "Help"}))
		for text, id := range before {
			if after[text] != id || len(before) != 6 {
				t.Fatalf("%s was %s and is %s", text, id, after[text])
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, e := range markdownExamples {
		f.Add(e.document)
	}
	f.Fuzz(func(t *testing.T, document string) {
		source := strings.Split(document, "\n")
		for _, requirements := range [][]Requirement{ParseMarkdown(document), ParseText(document)} {
			seen := map[string]bool{}
			for _, r := range requirements {
				for _, c := range r.Criteria {
					if seen[c.ID] || c.Text == "" || len(c.Lines) == 0 {
						t.Fatalf("bad criterion %+v", c)
					}
					seen[c.ID] = true
					if line := c.Lines[0]; !strings.Contains(source[line.Number-1], line.Text) {
						t.Fatalf("%+v is not in the source", line)
					}
				}
			}
		}
	})
}
