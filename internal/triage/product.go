package triage

import (
	"net/http"
	"slices"
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// incompleteCase takes the failures in which the product was never tried.
func incompleteCase(s *scene) *finding {
	p := s.problem
	switch {
	case p.Code == "browser" || p.Code == "browser-start" || p.Code == "no-browser":
		return found(quality.Environment, quality.Medium, lang.Text{EN: "The browser could not be used", ZH: "浏览器无法使用"}, "browser")
	case slices.Contains([]string{"crashed", "not-extracted", "not_json", "encoding", "login", "response_too_large", "too-large"}, p.Code):
		return nil
	case p.Code == "probe" && s.subject != nil && !s.subject.succeeded():
		return nil
	case p.Class == failure.Data || p.Class == failure.Policy || p.Code == "selector" || p.Code == "no-answer" || p.Code == "no-history":
		return found(quality.CaseFault, highIf(p.Code != "origin"), p.Summary, p.Code, digits().ReplaceAllString(p.Summary.EN, "0"))
	}
	return nil
}

// serverError is the product's even if it passes on retry.
func serverError(s *scene) *finding {
	q, ok := last(s.near(), func(q *request) bool {
		return q.Status >= http.StatusInternalServerError && (!q.Lost() || s.showsCrash(q)) && s.isOwn(q) || q.refusedInside() && s.showsCrash(q)
	})
	if !ok {
		return nil
	}
	summary := lang.Textf("%s answers with %d", "%s 返回 %d", q.endpoint(), q.Status)
	if q.succeeded() {
		summary = lang.Textf("%s reports an internal error", "%s 报告了内部错误", q.endpoint())
	}
	return found(quality.Product, highIf(q == s.subject || !q.At.Before(s.actedAt)), summary, "error", q.endpoint()).because(q.clue())
}

// showsCrash reports whether an answer with a gateway's status holds the application's own stack trace.
func (s *scene) showsCrash(q *request) bool {
	return saysCrash.MatchString(q.answer) || q.step == nil && s.isPage(q) && saysCrash.MatchString(s.after.Said)
}

// isOwn is false of another site's scripts and frames.
func (s *scene) isOwn(q *request) bool {
	origin, _ := split(s.step.Event.Page)
	return q.Type == "Fetch" || q.Type == "XHR" || q.origin == origin || s.run.placeOf(q.origin) != q.origin
}

func exceptionsOf(r *recorded, a *record.AttemptResult) []record.ConsoleEntry {
	return slices.DeleteFunc(entriesOf[record.ConsoleEntry](r, record.ConsoleEvidence, a.Events...), func(entry record.ConsoleEntry) bool {
		return entry.Level != "error"
	})
}

func headline(entry record.ConsoleEntry) string {
	line, _, _ := strings.Cut(entry.Text, "\n")
	return digits().ReplaceAllString(line, "N")
}

// isHarmless reports whether instances passed at the first attempt in spite of the same error.
func (r *recorded) isHarmless(entry record.ConsoleEntry) bool {
	if r.harmless == nil {
		r.harmless = map[string]bool{}
		for i := range r.Results.Cases {
			if instance := &r.Results.Cases[i]; instance.Status == record.Passed {
				for _, met := range exceptionsOf(r, &instance.AttemptResult) {
					r.harmless[headline(met)] = true
				}
			}
		}
	}
	return r.harmless[headline(entry)]
}

// thrown gives the first error on the console that the failure may have come from.
func (s *scene) thrown() (entry record.ConsoleEntry, ok bool) {
	if s.subject != nil {
		return entry, false
	}
	asserted := s.step.Type == "ASSERT_CONSOLE_NO_ERROR"
	for _, entry := range exceptionsOf(s.run, s.AttemptResult) {
		if line, _, _ := strings.Cut(entry.Text, "\n"); asserted && strings.Contains(s.detail("found"), line) {
			return entry, true
		}
		if !asserted && !entry.At.Before(s.openedAt) && !entry.At.After(s.at) && strings.Contains(entry.Text, "Error") && !s.run.isHarmless(entry) {
			return entry, true
		}
	}
	return entry, false
}

func scriptError(s *scene) *finding {
	entry, ok := s.thrown()
	if !ok || slices.ContainsFunc(s.near(), func(q *request) bool { return q.Lost() && s.dependsOn(q) }) {
		return nil // an error that follows from a lost request is judged with it
	}
	line, _, _ := strings.Cut(entry.Text, "\n")
	summary := lang.Textf("The page's script fails: %s", "页面脚本出错：%s", line)
	return found(quality.Product, highIf(!entry.At.Before(s.actedAt)), summary, "script", headline(entry)).
		because(s.clue(lang.Textf("the console has: %s", "控制台输出：%s", line)))
}

// refused gives a request of the page that was turned down or never came to an end, other than by the network.
func (s *scene) refused() (*request, bool) {
	return last(s.near(), func(q *request) bool {
		if q.step != nil {
			return q.Lost() || q.Pending
		}
		return (q.Status >= http.StatusBadRequest || q.Lost() || q.Pending) && (s.isOwn(q) || s.step.Type == "ASSERT_NETWORK_NO_FAILURE")
	})
}

// brokenRequest blames the product for a request that went wrong when nothing shows that the network did it.
func brokenRequest(s *scene) *finding {
	q, ok := s.refused()
	if !ok {
		return nil
	}
	f := found(quality.Product, quality.Low, lang.Textf("%s does not work", "%s 无法正常工作", q.endpoint()), "broken", q.endpoint()).because(q.clue())
	switch p := s.probesOf(q); {
	case !q.Lost() && !q.Pending:
		f.Confidence = mediumIf(!q.At.Before(s.actedAt) || s.step.Type == "ASSERT_NETWORK_NO_FAILURE")
	case !s.dependsOn(q) && !s.passedLater() && (q.Pending || s.overtaken(q)):
		return nil
	case len(p.repeats) > 0 && !p.recovered() && p.othersWork():
		f.Confidence = highIf(s.failedAlike())
		f.because(p.clues(s)...)
	case s.metAgain(q):
		f.Confidence = quality.Medium
		f.because(s.clue(lang.Text{EN: "it went wrong in the same way on retry", ZH: "重试时以同样的方式出错"}))
	case s.dependsOn(q):
		// Retries that find the server still gone do not clear the request that it went down on.
		f.doubt = !p.othersDown() || slices.ContainsFunc(s.others, func(other *scene) bool {
			return other.Attempt > s.Attempt && slices.ContainsFunc(other.requests, (*request).succeeded)
		})
		f.because(p.clues(s)...).because(s.clue(lang.Text{EN: "nothing shows that the fault passes", ZH: "没有证据表明该故障是暂时的"}))
	default:
		return nil
	}
	return f
}

// wrongResult is what remains: the product did not do what the case says.
func wrongResult(s *scene) *finding {
	key, where := []string{s.where(), s.problem.Code, asWritten(s.step)}, lang.Plain(s.where())
	summary := lang.Textf("%s is not as the case expects", "%s 与用例的预期不符", where)
	switch {
	case s.step.Type == "":
		key, summary = []string{s.problem.Summary.EN}, s.problem.Summary
	case s.subject != nil && s.step.Type == "ASSERT_STATUS":
		// Each wrong request that is accepted shows another missing check.
		if key = []string{s.where(), spell(s.subject.Status)}; s.subject.succeeded() && !successStatus.MatchString(spell(s.step.Expected)) {
			key = append(key, asWritten(s.subject.step))
		}
		summary = lang.Textf("%s answers with %d, which is not expected", "%s 返回了 %d，与预期不符", where, s.subject.Status)
	case s.subject != nil && s.problem.Code == "schema":
		violation, _, _ := strings.Cut(s.detail("violations"), "\n")
		key = []string{s.where(), digits().ReplaceAllString(violation, "0")}
		summary = lang.Textf("The answer of %s does not fit its schema", "%s 的响应不符合其 Schema", where)
	case !strings.Contains(asWritten(s.step), "{{") && s.problem.Code != "mismatch":
		summary = lang.Textf("%s: %s", "%s：%s", where, s.problem.Summary)
	case s.step.Type != "" && !strings.Contains(asWritten(s.step), "{{") && s.detail("expected") != "":
		expected, _ := last(s.problem.Details, func(d failure.Detail) bool { return d.Label.EN == "expected" })
		summary = lang.Textf("%s: %s is wrong (expected: %s)", "%s：%s有误（预期：%s）", where, s.aspect(), expected.Text)
	}
	sure := !s.passedLater() && s.problem.Class == failure.Assertion && (s.subject != nil || s.after.WatchedMS > 0)
	f := found(quality.Product, mediumIf(sure), summary, key...)
	if s.subject != nil {
		f.because(s.subject.clue())
	} else if s.after.WatchedMS >= 1000 && !s.after.Held {
		f.because(s.clue(lang.Textf("it was no different %s later", "%s 后仍然如此", milliseconds(s.after.WatchedMS/100*100))))
	}
	if s.failedAlike() && !s.passedLater() {
		// Data that another case left, or a target that picks another element, fails twice as well.
		f.Confidence = highIf(sure && s.subject != nil && s.step.Type != "ASSERT_JSON_PATH" && s.step.Type != "ASSERT_BODY")
		f.because(s.clue(lang.Text{EN: "the same step failed on retry", ZH: "重试时同一步骤再次失败"}))
	}
	return f
}

var successStatus = lazily(`\b2(\d\d|xx)`)

func (s *scene) aspect() lang.Text {
	if path := textOf(s.step.Step.Args, "path"); path != "" {
		return lang.Text{EN: path, ZH: path + " "}
	}
	if s.subject != nil {
		return lang.Text{EN: "the answer", ZH: "响应"}
	}
	return lang.Text{EN: "what is shown", ZH: "显示的内容"}
}
