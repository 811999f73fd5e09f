package report

import (
	"strconv"

	"sentinel/internal/record"
)

// shownEvents is how many events are listed. A longer run shows only those of what did not simply pass.
const shownEvents = 2000

func (p *page) events() {
	events, cases := p.run.Events, p.run.Results.Cases
	p.put("<h2>$</h2>\n"+`<details class="card fold"><summary>$ <span class="muted">$</span></summary><table class="log events">`+"\n",
		p.t("Record", "运行记录"), p.t("Events", "事件"), strconv.Itoa(len(events)))
	shown := 0
	for i := range events {
		event := &events[i]
		var result *record.CaseResult
		if event.Instance >= 1 && event.Instance <= len(cases) {
			result = &cases[event.Instance-1]
		}
		if result != nil && len(events) > shownEvents && (result.Status == record.Passed || shown >= shownEvents) {
			continue
		}
		shown++
		class, title := "plain", ""
		if event.Failure != nil {
			class = "fail"
		}
		if result != nil {
			title = clip(p.title(result.Name, result.Row), 60)
		}
		p.put(`<tr class="$"><td>$<td>$<td>$`+"\n", class,
			exactSeconds(event.At.Sub(p.run.Results.StartedAt).Milliseconds())+"s", p.happened(event, result), title)
	}
	p.put("</table>")
	if more := len(events) - shown; more > 0 {
		p.put(`<p class="muted">$</p>`, p.f("%d more are in %s.", "另有 %d 条，见 %s。", more, record.EventsFile))
	}
	p.put("</details>\n")
}

func (p *page) happened(event *record.Event, result *record.CaseResult) string {
	step := event.Unplanned
	if step == nil && result != nil && event.Step >= 1 && event.Step <= len(result.Case.Steps) {
		step = &result.Case.Steps[event.Step-1]
	}
	var text string
	switch {
	case event.Kind == record.Reviewed && result != nil:
		text = clip(p.review(result), 300)
	case event.Kind == record.RunStarted:
		text = p.t("The run started", "运行开始")
	case event.Kind == record.RunFinished && event.Stopped:
		text = p.t("The run was stopped", "运行被停止")
	case event.Kind == record.RunFinished:
		text = p.t("The run ended", "运行结束")
	case event.Kind == record.InstanceStarted && event.Attempt > 1:
		text = p.f("Attempt %d started", "第 %d 次尝试开始", event.Attempt)
	case event.Kind == record.InstanceStarted:
		text = p.t("The case started", "用例开始")
	case event.Kind == record.InstanceFinished && event.Retrying:
		text = p.t("The attempt ended; another follows", "本次尝试结束，即将重试")
	case event.Kind == record.InstanceFinished:
		text = p.t("The case ended", "用例结束")
	case event.Kind == record.StepStarted && step != nil:
		text = p.f("Started: %s", "开始：%s", p.describe(step))
	case event.Kind == record.StepFinished && step != nil:
		text = p.f("%s: %s", "%s：%s", p.status(record.Status(event.Outcome)), p.describe(step))
	case event.Note.IsZero():
		text = string(event.Kind)
	default:
		return clip(event.Note.In(p.code), 300)
	}
	if event.Failure != nil {
		text += "\n" + clip(event.Failure.Summary.In(p.code), 300)
	}
	return text
}
