package triage

import (
	"slices"
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/match"
	"sentinel/internal/quality"
)

// flaky takes what failed and passed with no sign of a defect. A wrong figure, an error or a lost write is one.
func flaky(s *scene) *finding {
	if !s.passedLater() && (s.failedAlike() || !s.comesAndGoes()) || s.showsDefect() {
		return nil
	}
	summary := lang.Textf("“%s” fails and passes, and nothing shows why", "“%s”时而失败时而通过，原因不明", s.instance.Name)
	f := found(quality.Flaky, quality.Low, summary, s.instance.File, s.instance.Name)
	if !s.passedLater() {
		f.because(s.clue(lang.Text{EN: "it has both passed and failed on this build, and was flaky before", ZH: "它在此构建上既通过过也失败过，且此前就不稳定"}))
	}
	return f
}

func (s *scene) comesAndGoes() bool {
	return s.passedInBuild() && quality.Measure(s.run.history(s.instance)).Causes[quality.Flaky] > 0
}

func (s *scene) showsDefect() bool {
	wanted, seen := s.compared()
	if sameButForOrder(wanted, seen) {
		return false
	}
	if s.problem.Class != failure.Assertion && s.problem.Class != failure.Locator && s.problem.Code != "still-visible" {
		return true
	}
	if slices.Contains([]string{"schema", "errors", "blank", "error-page"}, s.problem.Code) || s.step.Type == "ASSERT_STATUS" {
		return true
	}
	if saysGarbage.MatchString(s.after.Said) || saysTrouble.MatchString(s.said()) || s.subject != nil && !s.subject.succeeded() {
		return true
	}
	wrote := slices.ContainsFunc(s.sent, func(q *request) bool { return q.writes() && !signIn.MatchString(q.path) })
	return s.step.Step.Asserts && (wrote || s.wrongFigure() || s.subject != nil && (seen == "" || seen == "null" || seen == "[]"))
}

func sameButForOrder(a, b string) bool {
	x, y := []rune(a), []rune(b)
	slices.Sort(x)
	slices.Sort(y)
	return len(x) > 8 && !digits.MatchString(a[:1]) && slices.Equal(x, y)
}

// figures gives the first number that differs, where what was seen is what was wanted but for its numbers.
func (s *scene) figures() (want, got string, ok bool) {
	wanted, seen := s.compared()
	wanted, seen = match.Fold(wanted), match.Fold(seen)
	const mark = "\x00"
	skeleton := digits().ReplaceAllString(seen, mark)
	at := strings.Index(skeleton, digits().ReplaceAllString(wanted, mark))
	if at < 0 {
		return "", "", false
	}
	shown := digits().FindAllString(seen, -1)[min(strings.Count(skeleton[:at], mark), len(digits().FindAllString(seen, -1))):]
	for i, figure := range digits().FindAllString(wanted, -1) {
		if i < len(shown) && shown[i] != figure {
			return figure, shown[i], true
		}
	}
	return "", "", false
}

func (s *scene) wrongFigure() bool {
	_, _, wrong := s.figures()
	return wrong
}
