package sentence

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sentinel/internal/tree"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// understood leaves out the steps that hand any words to a person.
func understood(t testing.TB) []example {
	return slices.DeleteFunc(readExamples(t, "en.tsv", "zh.tsv"), func(e example) bool { return strings.Contains(e.steps, "MANUAL") || strings.Contains(e.steps, "HUMAN") })
}

func hasManualCheck(clauses []Clause) bool {
	return slices.ContainsFunc(clauses, func(c Clause) bool { return c.Type == manualCheck })
}

func TestQuotedTextSurvives(t *testing.T) {
	pieces := strings.Split("if |not |, |; |. | and |click |1. |（2）|如果|不|，|。|后|点击|{{x}}|$.a|/p|#|<b>|it's|𠮷|P0|(|[|7", "|")
	literal := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6), func(p []string) string { return "x" + strings.Join(p, "") + "y" })
	frames := [][2]string{
		{"Type %[2]s into %[1]s", "UI_FILL"}, {"Fill %[1]s with %[2]s", "UI_FILL"}, {"在%[1]s输入%[2]s", "UI_FILL"}, {"将%[2]s填入%[1]s", "UI_FILL"},
		{"Select %[2]s from %[1]s", "UI_SELECT"}, {"在%[1]s下拉框中选择%[2]s", "UI_SELECT"},
	}
	rapid.Check(t, func(t *rapid.T) {
		marks := []rune(rapid.SampledFrom([]string{`""`, "“”", "''", "‘’", "「」", "【】", "``"}).Draw(t, "marks"))
		frame := rapid.SampledFrom(frames).Draw(t, "frame")
		target, value := literal.Draw(t, "target"), literal.Draw(t, "value")
		quote := func(text string) string { return string(marks[0]) + text + string(marks[1]) }
		got := Compile(fmt.Sprintf(frame[0], quote(target), quote(value))).Clauses
		if len(got) != 1 || got[0].Type != frame[1] || got[0].Args.Get("target").Text != target || got[0].Args.Get("value").Text != value {
			t.Fatalf("got %s", spell(got))
		}
	})
}

// A word that changes the meaning is put between every two tokens of every example.
func TestNegationsAndQualifiersAreNeverDropped(t *testing.T) {
	for _, e := range understood(t) {
		words := []string{" not ", " never ", " only ", " unless "}
		if strings.ContainsFunc(e.text, isHan) {
			words = []string{"不", "没有", "仅", "如果"}
		}
		for _, at := range tokenize(e.text) {
			for _, word := range words {
				changed := e.text[:at.start] + word + e.text[at.start:]
				clauses := Compile(changed).Clauses
				if got := spell(clauses); got == e.steps || !hasManualCheck(clauses) && strings.Count(got, word) > strings.Count(e.steps, word) {
					t.Errorf("%s\n gives %s", changed, got)
				}
			}
		}
	}
}

func TestAConditionTakesAllThatItGoverns(t *testing.T) {
	for _, e := range understood(t) {
		for _, condition := range []string{"If the shop is open, ", "如果是会员，", `When "A" is shown, `, "未登录时，"} {
			if got := Compile(condition + e.text).Clauses; len(got) != 1 || !hasManualCheck(got) {
				t.Errorf("%s%s\n gives %s", condition, e.text, spell(got))
			}
		}
		for _, qualifier := range []string{", unless it is late", "，除非已过期", " if possible"} {
			if got := spell(Compile(e.text + qualifier).Clauses); strings.HasPrefix(got, e.steps) || !strings.HasSuffix(got, qualifier) {
				t.Errorf("%s%s\n gives %s", e.text, qualifier, got)
			}
		}
	}
}

func checkShape(t interface{ Fatalf(string, ...any) }, text string) {
	start := 0
	for _, c := range Compile(text).Clauses {
		if c.Start < start || c.End <= c.Start || c.End > len(text) || c.Args.Kind != tree.Map {
			t.Fatalf("%q: %s at %d to %d, after %d", text, c.Type, c.Start, c.End, start)
		}
		if c.Type == manualCheck && c.Args.Get("message").Text != text[c.Start:c.End] {
			t.Fatalf("%q: the message is not the clause", text)
		}
		if c.Type != "UI_DIALOG" {
			start = c.Start
		}
	}
}

func TestClausesAreOrderedAndInRange(t *testing.T) {
	examples := rapid.SampledFrom(readExamples(t, "en.tsv", "zh.tsv", "manual.txt"))
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for _, e := range rapid.SliceOfN(examples, 1, 4).Draw(t, "examples") {
			text.WriteString(e.text[:len(e.text)-rapid.IntRange(0, 3).Draw(t, "cut")])
			text.WriteString(rapid.SampledFrom([]string{", ", "，", "。", " and ", "后", " ", "\n"}).Draw(t, "glue"))
		}
		checkShape(t, text.String())
	})
}

func TestLongSentencesKeepEveryClause(t *testing.T) {
	const count = 2000
	for _, clause := range []string{`click "A", `, `点击“甲”后`, `GET /a returns 200 and `} {
		if got := Compile(strings.Repeat(clause, count)).Clauses; len(got) < count || hasManualCheck(got) {
			t.Errorf("%s: got %d clauses", clause, len(got))
		}
	}
}

func TestAnOverlongListIsNotCutShort(t *testing.T) {
	if got := Compile(`I should not see ` + strings.Repeat(`"A", `, 200) + `"B"`).Clauses; len(got) != 1 || !hasManualCheck(got) {
		t.Errorf("got %d clauses", len(got))
	}
}

func TestEveryClassIsUsed(t *testing.T) {
	for name, c := range loadGrammar().classes {
		if c.compiled == nil || slotNamed(name) != nil {
			t.Errorf("no pattern uses the class %s", name)
		}
	}
}

func FuzzCompile(f *testing.F) {
	for i, e := range readExamples(f, "en.tsv", "zh.tsv", "manual.txt") {
		if i%5 == 0 {
			f.Add(e.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) { checkShape(t, text) })
}
