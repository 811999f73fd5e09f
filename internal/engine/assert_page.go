package engine

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"sentinel/internal/browser"
	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/match"
	"sentinel/internal/testcase"
)

func (in *Instance) assertPage(s *step, page *browser.Session, args testcase.Args) error {
	switch a := args.(type) {
	case *testcase.AssertText:
		return in.assertText(s, page, a)
	case *testcase.AssertValue:
		return s.watch(page, browser.Question{Subject: browser.Value, Target: &a.Target}, match.Text, a.Matchers,
			lang.Textf("the value of %s", "%s的值", browser.Describe(a.Target)), nil)
	case *testcase.AssertCount:
		return s.watch(page, browser.Question{Subject: browser.Count, Target: &a.Target}, match.Number, a.Matchers,
			lang.Textf("the count of %s", "%s的数量", browser.Describe(a.Target)), func(value any) any {
				count, _ := value.(int)
				return number(count)
			})
	case *testcase.AssertURL:
		return s.watch(page, browser.Question{Subject: browser.Address}, match.URL, a.Matchers,
			lang.Text{EN: "the URL", ZH: "网址"}, func(value any) any { return comparableURL(match.AsText(value), a.Matchers) })
	case *testcase.AssertVisible:
		return in.assertState(s, page, browser.Visible, a.Target, a.Is)
	case *testcase.AssertEnabled:
		return in.assertState(s, page, browser.Enabled, a.Target, a.Is)
	case *testcase.AssertChecked:
		return in.assertState(s, page, browser.Checked, a.Target, a.Is)
	case *testcase.AssertDownload:
		return in.assertDownload(s, page, a)
	case *testcase.AssertConsole:
		return assertNoneOf(s, page, consoleErrors, a.Ignore, lang.Text{EN: "the console has errors", ZH: "控制台有错误"})
	case *testcase.AssertNetwork:
		return assertNoneOf(s, page, failedRequests, a.Ignore, lang.Text{EN: "requests of the page failed", ZH: "页面有请求失败"})
	case *testcase.AssertConsistency:
		return in.assertConsistency(s, page, a)
	}
	return unknownStep(args)
}

func number[N int | int64](n N) json.Number { return json.Number(strconv.FormatInt(int64(n), 10)) }

// compare keeps the comparison for the record, and explains it if it does not hold.
func (s *step) compare(check match.Check, subject lang.Text) *failure.Failure {
	s.check = &check
	if check.Holds() {
		return nil
	}
	problem := failure.New(failure.Assertion, "mismatch", "%s %s", "%s%s", subject, check.Mismatch()).With("expected", "预期", check.Expected.Describe())
	if !check.Missing {
		problem.With("observed", "实际", lang.Plain(match.Show(check.Observed)))
	}
	return problem
}

// watch observes the page until the matchers hold. If there is a convert, it turns the page's answer into what they compare.
func (s *step) watch(page *browser.Session, question browser.Question, mode match.Mode, matchers match.Matchers, subject lang.Text, convert func(any) any) error {
	question.Negative = matchers.Negative(mode)
	return page.Observe(s.ctx, s.limit, question, func(reading browser.Reading) (*failure.Failure, bool) {
		if convert != nil && !reading.Missing {
			reading.Value = convert(reading.Value)
		}
		return s.compare(match.Check{Mode: mode, Expected: matchers, Observed: reading.Value, Missing: reading.Missing}, subject), false
	})
}

// comparableURL is the path, query and fragment; or the whole address where the expectation names a scheme. A blank tab has none.
func comparableURL(address string, matchers match.Matchers) any {
	_, rest, isWeb := strings.Cut(address, "://")
	slash := strings.IndexByte(rest, '/')
	if !isWeb || slash < 0 {
		return nil
	}
	for _, operand := range matchers {
		if parsed, err := url.Parse(strings.TrimPrefix(match.AsText(operand), "^")); err == nil && parsed.Host != "" {
			return address
		}
	}
	return rest[slash:]
}

func (in *Instance) assertText(s *step, page *browser.Session, a *testcase.AssertText) error {
	subject := lang.Text{EN: "the page's text", ZH: "页面文字"}
	if a.Target != nil {
		subject = lang.Textf("the text of %s", "%s的文字", browser.Describe(*a.Target))
	}
	unwanted, _ := a.Matchers["not_contains"].(string)
	question := browser.Question{Subject: browser.Text, Target: a.Target, Negative: a.Matchers.Negative(match.Page)}
	err := page.Observe(s.ctx, s.limit, question, func(reading browser.Reading) (*failure.Failure, bool) {
		drawn := match.Check{Mode: match.Page, Expected: a.Matchers, Missing: reading.Missing}
		if !reading.Missing {
			drawn.Observed = match.Fold(match.AsText(reading.Value))
		}
		deciding, written := drawn, drawn
		if reading.Written != "" {
			// Styling may draw "Save" as SAVE. What is wanted may be in either spelling, and what is unwanted in neither.
			written.Observed = match.Fold(reading.Written)
			if written.Holds() != question.Negative && drawn.Holds() == question.Negative {
				deciding = written
			}
		}
		shown := match.AsText(deciding.Observed)
		return s.compare(deciding, subject), unwanted != "" && match.Find(shown, match.Fold(unwanted)) >= 0 && in.appearedUnasked(unwanted, reading.Earlier)
	})
	if wanted, ok := a.Matchers["contains"].(string); ok && err == nil {
		in.sighted = append(in.sighted, wanted)
	}
	return err
}

var progressWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\s*([a-z]+ing)\b|\b(wait|progress)\b|(…|\.\.\.|中)\s*$|加载|正在|请稍|等待`)
})

// appearedUnasked reports whether unwanted text came with the last action. Waiting for such text to go would let an error
// message pass by fading out. Text that was there before, that the case saw come, or that tells of progress is waited out.
func (in *Instance) appearedUnasked(text, earlier string) bool {
	if found := progressWords().FindStringSubmatch(text); found != nil {
		word := strings.ToLower(found[1])
		if word != "warning" && word != "missing" && !strings.HasSuffix(word, "thing") {
			return false
		}
	}
	holds := func(other string) bool {
		return strings.Contains(strings.ToLower(match.Fold(other)), strings.ToLower(match.Fold(text)))
	}
	return !holds(earlier) && !slices.ContainsFunc(in.sighted, holds)
}

var stateWords = map[browser.Subject][2]lang.Text{
	browser.Visible: {{EN: "is not visible", ZH: "不可见"}, {EN: "is visible", ZH: "是可见的"}},
	browser.Enabled: {{EN: "is disabled", ZH: "不可用"}, {EN: "is enabled", ZH: "是可用的"}},
	browser.Checked: {{EN: "is not checked", ZH: "未选中"}, {EN: "is checked", ZH: "已选中"}},
}

func (in *Instance) assertState(s *step, page *browser.Session, subject browser.Subject, target testcase.Target, is bool) error {
	question := browser.Question{Subject: subject, Target: &target, Negative: !is, Several: subject == browser.Visible && !is}
	name := target.Name + target.Text + target.HasText
	err := page.Observe(s.ctx, s.limit, question, func(reading browser.Reading) (*failure.Failure, bool) {
		if subject == browser.Visible && reading.Missing {
			reading.Value, reading.Missing = false, false
		}
		s.check = &match.Check{Mode: match.JSON, Expected: match.Matchers{"equals": is}, Observed: reading.Value, Missing: reading.Missing}
		if s.check.Holds() {
			return nil, false
		}
		state := stateWords[subject][0]
		switch reading.Value {
		case true:
			state = stateWords[subject][1]
		case "mixed":
			state = lang.Text{EN: "is partly checked", ZH: "部分选中"}
		}
		final := question.Several && name != "" && strings.Contains(strings.ToLower(reading.Now), strings.ToLower(name)) && in.appearedUnasked(name, reading.Earlier)
		return failure.New(failure.Assertion, "state", "%s %s", "%s%s", browser.Describe(target), state), final
	})
	if err == nil && is {
		in.sighted = append(in.sighted, name)
	}
	return err
}
