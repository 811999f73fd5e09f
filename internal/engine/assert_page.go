package engine

import (
	"encoding/json"
	"errors"
	"net/url"
	"strconv"
	"strings"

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
		return in.assertCount(s, page, a)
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
func (s *step) watch(page *browser.Session, question browser.Question, mode match.Mode, matchers match.Matchers,
	subject lang.Text, convert func(any) any,
) error {
	question.Negative = matchers.Negative(mode)
	return page.Observe(s.ctx, s.limit, question, func(reading browser.Reading) (*failure.Failure, bool) {
		// "Please choose" is what the box shows, but no proof that something was chosen.
		if _, asksForAny := matchers["not_empty"]; reading.Unset && (asksForAny || matchers["not_equals"] == "") {
			reading.Value = ""
		}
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

func (in *Instance) assertCount(s *step, page *browser.Session, a *testcase.AssertCount) error {
	subject := lang.Textf("the count of %s", "%s的数量", browser.Describe(a.Target))
	question := browser.Question{Subject: browser.Count, Target: &a.Target, Negative: a.Matchers.Negative(match.Number)}
	return page.Observe(s.ctx, s.limit, question, func(reading browser.Reading) (*failure.Failure, bool) {
		problem := s.compare(match.Check{Mode: match.Number, Expected: a.Matchers, Observed: number(len(reading.Shown))}, subject)
		if problem == nil {
			in.noteSighted(a.Target, len(reading.Shown) > 0)
			return nil, false
		}
		in.listMatches(problem, reading.Shown)
		return problem, question.Negative && in.cameUnasked(a.Target, reading)
	})
}

func (in *Instance) assertText(s *step, page *browser.Session, a *testcase.AssertText) error {
	subject := lang.Text{EN: "the page's text", ZH: "页面文字"}
	if a.Target != nil {
		subject = lang.Textf("the text of %s", "%s的文字", browser.Describe(*a.Target))
	}
	unwanted, _ := a.Matchers["not_contains"].(string)
	question := browser.Question{Subject: browser.Text, Target: a.Target, Negative: a.Matchers.Negative(match.Page)}
	var latest string
	err := page.Observe(s.ctx, s.limit, question, func(reading browser.Reading) (*failure.Failure, bool) {
		latest, _ = reading.Value.(string)
		drawn := match.Check{Mode: match.Page, Expected: a.Matchers, Missing: reading.Missing}
		if !reading.Missing {
			drawn.Observed = match.Fold(match.AsText(reading.Value))
		}
		deciding := eitherSpelling(drawn, reading.Written)
		problem, shown := s.compare(deciding, subject), match.AsText(deciding.Observed)
		return problem, unwanted != "" && match.Find(shown, match.Fold(unwanted)) >= 0 && in.appearedUnasked(unwanted, reading)
	})
	if problem, ok := errors.AsType[*failure.Failure](err); ok && problem.Code == "mismatch" && len(latest) > 2*aroundMatch {
		pointInText(problem, in.engine.host.Masker.Text(latest), a.Matchers)
	}
	for _, name := range []string{"contains", "equals"} {
		if wanted, ok := a.Matchers[name].(string); ok && err == nil {
			in.sighted = append(in.sighted, wanted)
		}
	}
	return err
}

// eitherSpelling returns the check that decides where styling draws "Save" as SAVE.
// What is wanted may be in either spelling, and what is unwanted in neither.
func eitherSpelling(drawn match.Check, spelling string) match.Check {
	if spelling == "" {
		return drawn
	}
	written := drawn
	written.Observed = match.Fold(spelling)
	if !drawn.Holds() {
		if written.Holds() && !breaksDenial(drawn) {
			return written
		}
	} else if breaksDenial(written) {
		return written
	}
	return drawn
}

// breaksDenial reports whether one of the check's not_… matchers fails.
func breaksDenial(check match.Check) bool {
	for name, operand := range check.Expected {
		alone := match.Check{Mode: check.Mode, Expected: match.Matchers{name: operand}, Observed: check.Observed}
		if strings.HasPrefix(name, "not_") && !alone.Holds() {
			return true
		}
	}
	return false
}

var stateWords = map[browser.Subject][2]lang.Text{
	browser.Visible: {{EN: "is not visible", ZH: "不可见"}, {EN: "is visible", ZH: "是可见的"}},
	browser.Enabled: {{EN: "is disabled", ZH: "不可用"}, {EN: "is enabled", ZH: "是可用的"}},
	browser.Checked: {{EN: "is not checked", ZH: "未选中"}, {EN: "is checked", ZH: "已选中"}},
}

func (in *Instance) assertState(s *step, page *browser.Session, subject browser.Subject, target testcase.Target, is bool) error {
	question := browser.Question{Subject: subject, Target: &target, Negative: !is, Several: subject == browser.Visible && !is}
	return page.Observe(s.ctx, s.limit, question, func(reading browser.Reading) (*failure.Failure, bool) {
		if subject == browser.Visible && reading.Missing {
			reading.Value, reading.Missing = false, false
		}
		s.check = &match.Check{Mode: match.JSON, Expected: match.Matchers{"equals": is}, Observed: reading.Value, Missing: reading.Missing}
		if s.check.Holds() {
			in.noteSighted(target, is)
			return nil, false
		}
		state := stateWords[subject][0]
		switch reading.Value {
		case true:
			state = stateWords[subject][1]
		case "mixed":
			state = lang.Text{EN: "is partly checked", ZH: "部分选中"}
		}
		problem := failure.New(failure.Assertion, "state", "%s %s", "%s%s", browser.Describe(target), state)
		in.listMatches(problem, reading.Shown)
		return problem, question.Several && in.cameUnasked(target, reading)
	})
}
