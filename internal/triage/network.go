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

// noticeableMS is the least time that counts as slow.
const noticeableMS = 300

// probes are what the second look found out about a request: its repeats, and reads of something else on its origin.
type probes struct {
	of                *request
	repeats, controls []record.NetworkEntry
}

func (s *scene) probesOf(q *request) probes {
	p := probes{of: q}
	for _, entry := range s.after.Repeats {
		if entry.URL == q.URL && q.Reads() {
			p.repeats = append(p.repeats, entry)
		}
	}
	for _, entry := range s.after.Controls {
		if origin, _ := split(entry.URL); origin == q.origin && !entry.At.Before(q.At) {
			p.controls = append(p.controls, entry)
		}
	}
	return p
}

func isDown(e record.NetworkEntry) bool { return e.Lost() || e.Pending }

// recovered needs a good answer: a refusal may have come before the code that fails.
func (p probes) recovered() bool { return len(p.repeats) > 0 && succeeded(p.repeats[len(p.repeats)-1]) }

func (p probes) othersDown() bool { return len(p.controls) > 0 && isDown(p.controls[0]) }
func (p probes) othersWork() bool { return len(p.controls) > 0 && !isDown(p.controls[0]) }

func (p probes) othersBack() bool {
	return p.othersDown() && !isDown(p.controls[len(p.controls)-1])
}

func (p probes) clues(s *scene) (clues []quality.Clue) {
	if len(p.repeats) > 0 {
		clues = append(clues, s.clue(lang.Textf("sent again after the failure, it %s", "失败后再次发送，%s", outcomeOf(p.repeats[len(p.repeats)-1]))))
	}
	if len(p.controls) > 0 {
		_, path := split(p.controls[0].URL)
		text := lang.Textf("meanwhile GET %s, on the same origin, %s", "与此同时，同源的 GET %s %s", path, outcomeOf(p.controls[0]))
		if p.othersBack() {
			text = lang.Textf("%s, and then worked again", "%s，随后恢复", text)
		}
		clues = append(clues, s.clue(text))
	}
	return clues
}

// networkFault needs two things: that the step depended on a request that was lost or slow, and a sign that the fault is not that endpoint's own.
func networkFault(s *scene) *finding {
	if slices.Contains([]string{"certificate", "not_tls", "proxy", "unknown_host"}, s.problem.Code) ||
		s.step.Type == "" && s.problem.Code != "login" && (s.problem.Class == failure.Network || s.problem.Class == failure.Timeout) {
		return s.outage(s.unreached(), quality.High)
	}
	var first *finding
	for _, q := range s.near() {
		if !q.Lost() && !s.waitedFor(q) || !s.dependsOn(q) {
			continue
		}
		f := s.judgeLost(q)
		if !q.Lost() {
			f = s.judgeSlow(q)
		}
		// One request that stays broken is enough to explain the failure, whatever befell the others.
		if f == nil && (q.Lost() || !s.after.Held && q.Pending && len(s.probesOf(q).repeats) > 0) {
			return nil
		}
		if f != nil && (first == nil || f.Cause == quality.Environment && first.Cause != quality.Environment) {
			first = f.because(q.clue()).because(s.probesOf(q).clues(s)...)
		}
	}
	return first
}

// unreached is the origin that a precheck or a step could not connect to.
func (s *scene) unreached() string {
	if s.subject != nil {
		return s.subject.origin
	}
	origin, _ := split(s.run.Plan.Settings.APIURL)
	if origin == "://" || !strings.Contains(s.problem.Summary.EN, origin) {
		origin, _ = split(s.run.Plan.Settings.WebURL)
	}
	return origin
}

func (s *scene) outage(origin string, confidence quality.Confidence) *finding {
	return found(quality.Environment, confidence, lang.Textf("Requests to %s did not get through", "发往 %s 的请求未能送达", origin), "down",
		s.run.placeOf(origin))
}

// workedBefore reports whether the origin had answered this attempt.
func (s *scene) workedBefore(q *request) bool {
	return slices.ContainsFunc(s.sent, func(other *request) bool {
		return other.origin == q.origin && other.At.Before(q.At) && other.succeeded()
	})
}

// mayHaveKilled reports whether the server took this very request and then went down, as when it crashes or locks up.
func (s *scene) mayHaveKilled(q *request, p probes) bool {
	taken := q.Status == 0 && !strings.Contains(strings.ToLower(q.Error), "refused")
	if !s.workedBefore(q) || s.passedLater() {
		return false
	}
	gone := p.controls[len(p.controls)-1]
	return s.metAgain(q) || taken && (!p.othersBack() && (gone.Error == "refused" || gone.Pending) || q.writes() && p.controls[0].Error == "refused")
}

func (s *scene) judgeLost(q *request) *finding {
	p := s.probesOf(q)
	known := s.run.placeOf(q.origin) != q.origin || s.workedBefore(q) || p.othersBack()
	wrongLater := len(p.repeats) > 0 && !isDown(p.repeats[len(p.repeats)-1]) && !s.after.Held &&
		(q == s.subject || p.repeats[len(p.repeats)-1].Status >= http.StatusInternalServerError)
	switch {
	case wrongLater && !s.passedLater() && s.subject != nil:
		return wrongResult(s)
	case wrongLater && !s.passedLater():
		return nil
	case p.othersDown() && known && !s.mayHaveKilled(q, p):
		if p.othersBack() && len(p.repeats) > 1 && !p.recovered() && !s.passedLater() && s.stillDownLater(p) {
			return nil
		}
		return s.outage(q.origin, highIf(p.othersBack() || s.passedLater()))
	case s.metAgain(q) && !s.neverConnected(q, known):
		return nil
	case p.recovered() || q == s.subject && s.after.Held:
		return s.outage(q.origin, highIf(s.after.Held || s.passedLater()))
	case s.passedLater() || s.after.Held || s.gotPast(q) || s.neverConnected(q, known):
		return s.outage(q.origin, quality.Medium)
	case len(p.repeats) > 0:
		return nil
	}
	if other := s.run.sameWriteLater(q); other != nil {
		return s.outage(q.origin, quality.Low).because(other.clue())
	}
	if s.passedInBuild() {
		return s.outage(q.origin, quality.Low).because(s.clue(lang.Text{EN: "the case passed earlier on this build", ZH: "该用例此前在此构建上通过过"}))
	}
	return nil
}

// stillDownLater reports whether the request kept failing after the rest of its origin was back.
func (s *scene) stillDownLater(p probes) bool {
	return p.repeats[len(p.repeats)-1].At.After(p.controls[len(p.controls)-1].At.Add(milliseconds(noticeableMS)))
}

// neverConnected is true if the application's own origin took no connection, which no endpoint can bring about.
func (s *scene) neverConnected(q *request, known bool) bool {
	return known && strings.Contains(strings.ToLower(q.Error), "refused")
}

// gotPast reports whether a later attempt sent the same request with success, though it failed elsewhere.
func (s *scene) gotPast(q *request) bool {
	return slices.ContainsFunc(s.others, func(other *scene) bool {
		return other.Attempt > s.Attempt && slices.ContainsFunc(other.sent, func(again *request) bool {
			return again.Method == q.Method && again.URL == q.URL && again.succeeded()
		})
	})
}

func (s *scene) judgeSlow(q *request) *finding {
	p, took := s.probesOf(q), q.DurationMS
	if q.step == nil && q.Pending {
		took = s.at.Sub(q.At).Milliseconds() + s.after.WatchedMS
	}
	answered := q.succeeded() || p.recovered()
	slow := found(quality.Environment, highIf(answered), lang.Textf("%s was slow to answer", "%s 响应缓慢", q.origin), "slow", s.run.placeOf(q.origin))
	quick := func(again record.NetworkEntry) bool {
		return succeeded(again) && 5*again.DurationMS < took && took > noticeableMS
	}
	// A control takes one round trip, and a step may have waited for several.
	waited := min(took, max(s.at.Sub(q.At).Milliseconds(), noticeableMS))
	switch {
	case p.othersDown():
		if s.mayHaveKilled(q, p) || s.run.placeOf(q.origin) == q.origin && !s.workedBefore(q) {
			return nil
		}
		return slow
	case p.othersWork() && p.controls[0].DurationMS >= max(noticeableMS, waited*2/5):
		if len(p.repeats) > 0 && !answered && 2*p.controls[0].DurationMS < p.repeats[0].DurationMS {
			return nil // the others are slow, but this one hangs
		}
		return slow
	case s.step.Type == "ASSERT_DURATION":
		return nil
	case !s.metAgain(q) && (len(p.repeats) > 0 && quick(p.repeats[0]) && (q != s.subject || s.after.Held) || s.passedLater() && s.onRetry(q, quick)):
		slow.Confidence = quality.Medium
		return slow
	case answered && (s.after.Held || q.Pending) || s.passedLater() && q.Pending:
		summary := lang.Textf("%s takes longer than the step waits", "%s 的耗时超过了步骤的等待时间", q.endpoint())
		return found(quality.Wait, highIf(s.after.Held), summary, "slow", q.endpoint())
	}
	return nil
}

// onRetry tests the same request in the attempt that passed.
func (s *scene) onRetry(q *request, test func(record.NetworkEntry) bool) bool {
	return slices.ContainsFunc(s.run.attemptOf(s.instance, &s.instance.AttemptResult).requests, func(again *request) bool {
		return again.endpoint() == q.endpoint() && test(again.NetworkEntry)
	})
}
