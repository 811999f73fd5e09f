package sentence

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"sentinel/internal/tree"
)

// spell writes clauses in short: the step without its prefix, the target, then
// the other arguments by name, with the usual ones' names left out.
func spell(clauses []Clause) string {
	var steps []string
	for _, c := range clauses {
		name := strings.NewReplacer("UI_", "", "ASSERT_", "", "API_REQUEST", "REQUEST").Replace(c.Type)
		if c.Type == manualCheck {
			name = "MANUAL"
		}
		steps = append(steps, strings.TrimSpace(name+" "+spellMembers(c.Args, "target", c.Type == "ASSERT_JSON_PATH")))
	}
	return strings.Join(steps, " ; ")
}

func spellMembers(n *tree.Node, first string, typedValues bool) string {
	members := slices.Clone(n.Members)
	order := func(m tree.Member) string { return strings.TrimPrefix(m.Key, first) }
	slices.SortFunc(members, func(a, b tree.Member) int { return cmp.Compare(order(a), order(b)) })
	var parts []string
	for _, m := range members {
		switch {
		case m.Key == "json" || typedValues && m.Key != "path":
			parts = append(parts, m.Key+"="+string(m.Value.AppendJSON(nil)))
		case slices.Contains(strings.Fields("target value url contains key message name path"), m.Key):
			parts = append(parts, spellValue(m.Value))
		default:
			parts = append(parts, m.Key+"="+spellValue(m.Value))
		}
	}
	return strings.Join(parts, " ")
}

func spellValue(n *tree.Node) string {
	switch n.Kind {
	case tree.Map:
		return "{" + spellMembers(n, "name", false) + "}"
	case tree.List:
		var items []string
		for _, item := range n.Items {
			items = append(items, spellValue(item))
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	return cmp.Or(n.Text, `""`)
}

type example struct{ text, steps string }

func readExamples(t testing.TB, files ...string) []example {
	t.Helper()
	var examples []example
	for _, file := range files {
		data, err := os.ReadFile("testdata/" + file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if text, steps, _ := strings.Cut(strings.TrimSpace(line), "\t"); !strings.HasPrefix(text, "#") {
				examples = append(examples, example{text, cmp.Or(steps, "MANUAL "+text)})
			}
		}
	}
	return examples
}

func TestExamples(t *testing.T) {
	for _, e := range readExamples(t, "en.tsv", "zh.tsv", "manual.txt") {
		if got := spell(Compile(e.text).Clauses); got != e.steps {
			t.Errorf("%s\n got %s\nwant %s", e.text, got, e.steps)
		}
	}
}

func TestPriority(t *testing.T) {
	for text, want := range map[string]string{
		`[P0] Open /a`: "P0", `【p1】打开 /a`: "P1", `（P2）打开 /a`: "P2", `P3: Open /a`: "P3", `1. [P1] Open /a`: "P1",
		`[P1] 1. Open /a`: "P1", `Open /a (P1)`: "P1", `Open /a [P2]`: "P2", `Open /a`: "",
	} {
		got := Compile(text)
		if got.Priority != want || PriorityOf(text) != want || spell(got.Clauses) != "GOTO /a" {
			t.Errorf("%s: got %q and %s, want %q", text, got.Priority, spell(got.Clauses), want)
		}
	}
	for _, text := range []string{`"P0" is shown`, `点击【P1】`, `[P7] Open /a`} {
		if got := Compile(text).Priority; got != "" {
			t.Errorf("%s: got priority %s", text, got)
		}
	}
}

func TestNoWordsGiveNoClauses(t *testing.T) {
	for _, text := range []string{"", " \t\n", "。，；", "---", "[P0]"} {
		if got := Compile(text).Clauses; len(got) > 0 {
			t.Errorf("%q: got %s", text, spell(got))
		}
	}
}

func TestUnbalanced(t *testing.T) {
	for text, want := range map[string]bool{
		`Expect to see "Issue`: true, `应看到“工单`: true, `点击【甲`: true, `POST /a with {"a": 1`: true, `Click Save (see`: true, `Type 'a`: true,
		`Expect to see "Issue #4"`: false, `The users' list isn't empty`: false, `1) Open /a`: false, `Type "(" into "A"`: false, ``: false,
	} {
		if got := Unbalanced(text); got != want {
			t.Errorf("Unbalanced(%s) = %v", text, got)
		}
	}
}

func TestOffsetsPointAtTheClause(t *testing.T) {
	text := `[P1] 1. 打开 /a，然后点击“乙”; then expect to see "C".`
	var got []string
	for _, c := range Compile(text).Clauses {
		got = append(got, text[c.Start:c.End])
	}
	if want := []string{"打开 /a", "点击“乙”", `to see "C"`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkCompile(b *testing.B) {
	for name, text := range map[string]string{
		"english": `Open /login, type "kim" into "Username", click the "Sign in" button, expect not to see "Error"`,
		"chinese": `打开 /login，在“用户名”输入“kim”，点击登录按钮，应看到“工作台”`,
		"api":     `GET /api/users/1, the status should be 200, $.name equals "Kim"`,
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Compile(text)
			}
		})
	}
}

func BenchmarkReadVocabulary(b *testing.B) {
	for b.Loop() {
		readVocabulary()
	}
}
