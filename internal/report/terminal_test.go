package report

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rivo/uniseg"

	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

// screen plays what was written, as a terminal would.
func screen(written string) string {
	erase := regexp.MustCompile(`\r\x1b\[(\d+)A\x1b\[J`)
	for {
		found := erase.FindStringSubmatchIndex(written)
		if found == nil {
			return written
		}
		rows, _ := strconv.Atoi(written[found[2]:found[3]])
		lines := strings.SplitAfter(written[:found[0]], "\n")
		written = strings.Join(lines[:len(lines)-1-rows], "") + written[found[1]:]
	}
}

func TestTheLiveViewShowsWhatRunsAndLeavesNoTrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		terminal := NewTerminal(&out, TerminalOptions{Live: true, Width: 44})
		expect := func(want string) {
			t.Helper()
			synctest.Wait()
			terminal.mu.Lock()
			defer terminal.mu.Unlock()
			if got := screen(out.String()); got != want {
				t.Errorf("the screen is\n%s\nwant\n%s", got, want)
			}
		}
		s := newScript(t, terminal.Progress, checking("Paying", "a"), checking(strings.Repeat("长", 30), "a"))
		s.attempt = 1
		for s.instance = 2; s.instance > 0; s.instance-- {
			s.add(record.Event{Kind: record.InstanceStarted})
		}
		expect("")
		time.Sleep(redrawEvery)
		long := "  " + strings.Repeat("长", 20) + "…\n"
		expect("  Paying  1/2 Click “Pay”\n" + long + "[                    ] 0/2  \n")

		s.play(1, 1, record.Event{}, did(), paid)
		time.Sleep(redrawEvery)
		expect("PASS    Paying (80ms)\n" + long + "[==========          ] 1/2  1 passed\n")

		terminal.Note(lang.Plain("Stopping"))
		s.finish(true)
		time.Sleep(redrawEvery)
		expect("PASS    Paying (80ms)\nStopping\n")
	})
}

func TestColourAddsNothingButColour(t *testing.T) {
	run := shopRun(t, nil)
	plain, coloured := summaryOf(run, TerminalOptions{}), summaryOf(run, TerminalOptions{Color: true})
	if plain == coloured || regexp.MustCompile(`\x1b\[[\d;]+m`).ReplaceAllString(coloured, "") != plain {
		t.Errorf("got\n%s", coloured)
	}
}

func TestALongLineIsWindowedAroundItsStep(t *testing.T) {
	for _, filler := range []string{"x", "宽", "e\u0301", "\t"} {
		for _, sides := range [][2]int{{0, 200}, {200, 0}, {200, 200}, {3, 3}} {
			line := strings.Repeat(filler, sides[0]) + "点击“登录”" + strings.Repeat(filler, sides[1])
			before, span, after := sourceWindow(new(at(record.Step{}, "a", 1, line, "点击“登录”")), 40)
			if span != "点击“登录”" || uniseg.StringWidth(before+span+after) > 40 ||
				strings.HasPrefix(before, "…") != (sides[0] == 200) || strings.HasSuffix(after, "…") != (sides[1] == 200) {
				t.Errorf("%q %v: %q %q %q", filler, sides, before, span, after)
			}
		}
	}
}

func TestStepsInWords(t *testing.T) {
	var out strings.Builder
	for _, step := range [][2]string{
		{"UI_CLICK", `{"target":{"role":"button","name":"删除","within":{"role":"row","has_text":"张三"}},"count":2}`},
		{"UI_CLICK", `{"target":{"name":"Edit","kind":"link","under":"Billing","nth":2},"button":"right"}`},
		{"UI_CHECK", `{"target":"Terms"}`}, {"UI_CHECK", `{"target":"Terms","checked":false}`},
		{"UI_SELECT", `{"target":"Colour","value":["Red","Blue"]}`}, {"UI_PRESS", `{"key":"Enter"}`},
		{"UI_WAIT", `{"target":"Loading","state":"hidden"}`}, {"UI_BACK", `null`},
		{"ASSERT_TEXT", `{"not_contains":"Error"}`}, {"ASSERT_COUNT", `{"target":{"css":"li"},"gte":1,"lt":5}`},
		{"ASSERT_VISIBLE", `{"target":"Menu","is":false}`}, {"ASSERT_VISIBLE", `{"target":"Menu","is":"{{shown}}"}`},
		{"ASSERT_DOWNLOAD", `{"name":".csv"}`}, {"ASSERT_STATUS", `{"equals":200}`},
		{"API_REQUEST", `{"url":"/jobs/1","until":[]}`}, {"EXTRACT_VARIABLE", `{"name":"id","header":"Location"}`},
		{"MANUAL_CHECK", `{"message":"the page looks tidy"}`}, {"FROM_A_LATER_RELEASE", `{"a":1}`},
	} {
		planned := stepOf(step[0], step[1])
		out.WriteString(words{lang.EN}.describe(&planned) + "\n" + words{lang.ZH}.describe(&planned) + "\n")
	}
	golden(t, "steps.txt", out.String())
}

func TestEveryStepOfTheLanguageHasWords(t *testing.T) {
	steps := regexp.MustCompile(`(?m)^## ([A-Z_]+)$`).FindAllSubmatch(testcase.Reference(), -1)
	for _, step := range steps {
		if phrases()[string(step[1])] == nil {
			t.Errorf("%s has no phrase", step[1])
		}
	}
	if len(steps) != len(phrases()) {
		t.Errorf("there are %d steps, and phrases for %d", len(steps), len(phrases()))
	}
}
