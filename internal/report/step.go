package report

import (
	"fmt"

	"sentinel/internal/lang"
	"sentinel/internal/record"
)

// ShownStep is a step in the reports' words. All of it is plain text; Expected and Observed are empty if nothing was compared.
type ShownStep struct {
	Text, Expected, Observed lang.Text
}

// ShowStep puts a step into words.
func ShowStep(step *record.StepResult) (shown ShownStep) {
	en, zh := words{lang.EN}, words{lang.ZH}
	shown.Text = lang.Text{EN: en.describeTaken(step), ZH: zh.describeTaken(step)}
	if step.Event != nil && step.Event.Check != nil {
		held := step.Status == record.Passed
		shown.Expected.EN, shown.Observed.EN = en.compared(step.Event.Check, held)
		shown.Expected.ZH, shown.Observed.ZH = zh.compared(step.Event.Check, held)
	}
	return shown
}

// CurlLine repeats a request. Its note says what the reader must supply.
type CurlLine struct {
	Command string
	Note    lang.Text
}

// Curl gives the line that repeats the request of a piece of exchange evidence in a run's folder.
func Curl(dir string, evidence record.Evidence) (CurlLine, error) {
	hops, err := record.ReadEntries[record.Exchange](&record.Run{Dir: dir}, evidence)
	if err != nil {
		return CurlLine{}, err
	}
	if evidence.Kind != record.ExchangeEvidence || len(hops) == 0 {
		return CurlLine{}, fmt.Errorf("%s holds no request", evidence.Place())
	}
	en, zh := words{lang.EN}.curl(hops, evidence.Place()), words{lang.ZH}.curl(hops, evidence.Place())
	return CurlLine{Command: en.command, Note: lang.Text{EN: en.note, ZH: zh.note}}, nil
}

// review says whose verdict an instance has, or nothing if it is the engine's.
func (w words) review(result *record.CaseResult) string {
	review := result.Review
	if review == nil {
		return ""
	}
	text := w.f("A person's verdict: %s judged %d of its steps by hand, %s.", "人工结论：%s 人工判定了其中 %d 步，%s。",
		review.Person, len(review.Steps), review.At.UTC().Format("2006-01-02 15:04 UTC"))
	if review.Note != "" {
		text += w.f(" Note: %s", "备注：%s", review.Note)
	}
	return text
}

func (w words) judgedBy(step *record.StepResult) string {
	return w.f("%s, by the verdict of %s", "%s（%s 的人工结论）", w.status(step.Status), step.ReviewedBy)
}
