package triage

import (
	"slices"
	"strings"

	"sentinel/internal/lang"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

func (s *scene) wrongWait(confidence quality.Confidence, summary lang.Text) *finding {
	f := found(quality.Wait, confidence, summary, s.where(), asWritten(s.step))
	if pause, ok := s.fixedPause(); ok {
		f.because(s.clueAt(pause, lang.Text{EN: "the case pauses for a fixed time, and does not wait for a sign", ZH: "用例只是固定暂停，没有等待任何标志"}))
	}
	return f
}

func (s *scene) fixedPause() (*record.StepResult, bool) {
	return last(s.done, func(step *record.StepResult) bool {
		return step.Type == "UI_WAIT" && member(step.Step.Args, "duration") != nil
	})
}

// cameLate takes a step that would have passed a little later.
func cameLate(s *scene) *finding {
	if !s.after.Held || s.step.Type == "ASSERT_DURATION" {
		return nil
	}
	// What a fresh page or request mends at once, with nothing under way before, was simply wrong the first time.
	if _, broken := s.refused(); broken && s.after.Reloaded {
		return nil
	}
	if _, threw := s.thrown(); threw && s.after.Reloaded {
		return nil
	}
	if s.subject != nil && (s.subject.Lost() || s.subject.Pending) {
		return nil
	}
	late := lang.Textf("what the step wanted was there %s after it gave up", "步骤放弃 %s 后，所等的结果出现了", milliseconds(s.after.HeldAfterMS))
	summary := lang.Textf("%s is ready later than the step waits", "%s 就绪的时间晚于步骤的等待时间", s.where())
	if s.subject != nil || s.after.Reloaded {
		summary = lang.Textf("%s is read before a change has taken effect", "在变更生效之前就读取了 %s", s.where())
	}
	return s.wrongWait(highIf(s.subject == nil && !s.after.Reloaded), summary).because(s.clue(late))
}

// readTooSoon takes a case that went on while the product was still at work.
func readTooSoon(s *scene) *finding {
	for _, read := range s.after.Rereads {
		if step, early := s.tookTooSoon(read); early {
			text := lang.Textf("the step read “%s”", "该步骤读到的是“%s”", read.Was)
			if read.Now != "" && read.Now != read.Was {
				text = lang.Textf("%s, which later became “%s”", "%s，后来变成了“%s”", text, read.Now)
			}
			summary := lang.Text{EN: "A value is taken from the page before it is ready", ZH: "在页面上的值就绪之前就读取了它"}
			return found(quality.Wait, mediumIf(read.Now != ""), summary, asWritten(step)).because(s.clueAt(step, text))
		}
	}
	// A job that is still under way after a fixed pause may be stuck, but nothing here could ask again.
	_, paused := s.fixedPause()
	if _, seen := s.compared(); paused && s.subject != nil && len(s.after.Repeats) == 0 && saysUnderWay.MatchString(seen) {
		return s.wrongWait(quality.Low, lang.Textf("%s is read while the work is still under way", "任务尚未完成就读取了 %s", s.where()))
	}
	for _, q := range s.sent {
		if step, early := s.wentOnDuring(q); early {
			summary := lang.Textf("The case goes on before %s has been answered", "%s 尚未响应，用例就继续执行了", q.endpoint())
			return found(quality.Wait, mediumIf(q.writes() || s.passedLater()), summary, "overtaken", q.endpoint()).
				because(q.clue(), s.clueAt(step, lang.Text{EN: "this step was taken while it was under way", ZH: "该步骤执行时，这个请求仍在进行"}))
		}
	}
	return nil
}

func (s *scene) tookTooSoon(read record.Reread) (*record.StepResult, bool) {
	at := slices.IndexFunc(s.done, func(step *record.StepResult) bool { return step.Number == read.Step && step.Type == "EXTRACT_VARIABLE" })
	if at < 0 || read.Now == read.Was {
		return nil, false
	}
	step, since := s.done[at], s.done[at+1:]
	variable := "{{" + textOf(step.Step.Args, "name")
	used := slices.ContainsFunc(append(slices.Clone(since), s.step), func(later *record.StepResult) bool {
		return strings.Contains(asWritten(later), variable)
	})
	byItself := read.Now != "" && !slices.ContainsFunc(since, func(later *record.StepResult) bool {
		return strings.HasPrefix(later.Type, "UI_") && later.Type != "UI_WAIT" || later.Type == "API_REQUEST" && writesBy(later)
	})
	return step, used && (byItself || saysBusy.MatchString(read.Was) || placeholder.MatchString(read.Was) && read.Was != "0")
}

// wentOnDuring finds an action that was taken while a request, which it may have needed, was under way.
func (s *scene) wentOnDuring(q *request) (*record.StepResult, bool) {
	cutOff := q.Aborted && q.Status == 0
	if q.step != nil || !q.matters() || q.Type == "Document" || q.DurationMS < noticeableMS/2 || !q.succeeded() && !cutOff {
		return nil, false
	}
	_, paused := s.fixedPause()
	return last(s.done, func(step *record.StepResult) bool {
		if !startOf(step).After(q.At) || !startOf(step).Before(q.end()) {
			return false
		}
		if q.writes() {
			return opens(step) || step.Type == "API_REQUEST" || setsGoing(step) && endOf(step).Before(q.end())
		}
		acts := strings.HasPrefix(step.Type, "UI_") && step.Type != "UI_WAIT" && !opens(step)
		return acts && !cutOff && endOf(step).Before(q.end()) && !q.At.Before(s.openedAt) && (paused || s.passedLater() || !s.wrongFigure())
	})
}
