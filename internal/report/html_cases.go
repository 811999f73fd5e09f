package report

import (
	"slices"
	"strconv"
	"strings"

	"sentinel/internal/match"
	"sentinel/internal/record"
)

const (
	unfolded = 10  // how many failures are shown in full before anything is clicked
	perCard  = 200 // a browser lays out a card of cases only when it comes into view
)

// caseList lists every instance, the worst first, behind a filter that the style sheet works alone.
func (p *page) caseList() {
	results := p.run.Results
	p.put("<h2>$</h2>\n"+`<section class="cases"><div class="filter"><label><input type="radio" name="show" id="show-all" checked>$ <b>$</b></label>`,
		p.t("Cases", "用例"), p.t("All", "全部"), strconv.Itoa(results.Summary.Total))
	for _, status := range record.WorstFirst {
		if n := results.Summary.Of(status); n > 0 {
			p.put(`<label><input type="radio" name="show" id="show-$">$ <b>$</b></label>`, tone(status), p.status(status), strconv.Itoa(n))
		}
	}
	p.put("</div>\n")
	byStatus := map[record.Status][]*record.CaseResult{}
	for i := range results.Cases {
		result := &results.Cases[i]
		byStatus[result.Status] = append(byStatus[result.Status], result)
	}
	for _, status := range record.WorstFirst {
		shown, class := 0, "first"
		for card := range slices.Chunk(byStatus[status], perCard) {
			p.put(`<div class="card $ only-$">`+"\n", class, tone(status))
			for _, result := range card {
				p.instance(result, status == record.Failed && shown < unfolded)
				shown++
			}
			p.put("</div>\n")
			class = "further"
		}
	}
	p.put("</section>\n")
}

func (p *page) instance(result *record.CaseResult, open bool) {
	p.put(`<details class="case"`)
	if open {
		p.put(" open")
	}
	p.put("><summary>")
	p.pill(result.Status)
	if result.Review != nil {
		p.put(`<span class="tag">$</span>`, p.f("verdict of %s", "%s 的人工结论", clip(result.Review.Person, 40)))
	}
	// The anchor is inside, so that following a link unfolds the case.
	p.put(`<b>$</b><span class="tag">$</span><span class="time">$</span></summary><div id="$"><p class="muted">$</p>`+"\n",
		p.title(result.Name, result.Row), result.Priority, duration(result.DurationMS), anchor(result), p.origin(result))
	if result.Status == record.Cancelled || result.Status == record.Interrupted {
		p.put(`<p class="remark">$</p>`, p.unfinished(result.Status))
	}
	if remark := p.remark(result); remark != "" {
		p.put(`<p class="remark">$</p>`, remark)
	}
	if review := p.review(result); review != "" {
		p.put(`<p class="remark">$</p>`, review)
	}
	p.attempt(result, &result.AttemptResult)
	for i := range result.Earlier {
		attempt := &result.Earlier[i]
		p.put(`<details class="fold"><summary>$ `, p.f("Attempt %d", "第 %d 次尝试", attempt.Attempt))
		p.pill(attempt.Status)
		p.put("</summary>\n")
		p.attempt(result, attempt)
		p.put("</details>\n")
	}
	p.put("</div></details>\n")
}

func (p *page) origin(result *record.CaseResult) string {
	parts := []string{place(result.File, result.Line, 0), result.Case.Scenario, strings.Join(result.Covers, " "), strings.Join(result.Tags, " ")}
	if result.Failure == nil {
		parts = append(parts, clip(cellsOf(result.Cells), 200))
	}
	return dotted(parts...)
}

func (p *page) attempt(result *record.CaseResult, attempt *record.AttemptResult) {
	if attempt.Failure != nil {
		p.failure(result, attempt)
	}
	if diagnosis, known := p.diagnoses[result.Instance]; known && attempt == &result.AttemptResult {
		p.diagnosis(result, diagnosis)
	}
	p.put(`<ol class="steps">` + "\n")
	for i := range attempt.Steps {
		p.step(result, &attempt.Steps[i], &attempt.Steps[i] == attempt.Culprit)
	}
	p.put("</ol>\n")
	for _, event := range attempt.Events {
		if event.Kind == record.StepFinished {
			continue
		}
		if !event.Note.IsZero() {
			p.put(`<p class="remark">$</p>`+"\n", event.Note.In(p.code))
		}
		p.screenshots(result, event)
	}
	if !attempt.Status.IsPass() {
		p.diagnostics(attempt)
	}
}

func (p *page) failure(result *record.CaseResult, attempt *record.AttemptResult) {
	e := p.explain(p.run.Plan, result, attempt)
	name, _ := p.class(attempt.Failure.Class)
	p.put(`<div class="why $"><p class="kind">$ <code>$</code></p><h4>$</h4><p class="muted">$</p>`+"\n", tone(attempt.Status), name, e.code, e.summary, e.where)
	if e.step != nil && e.step.Source.Text != "" {
		before, span, after := sourceWindow(e.step, 240)
		p.put(`<pre>$<mark>$</mark>$</pre>`+"\n", strings.TrimLeft(before, " "), span, after)
		e.facts = slices.Insert(e.facts, 0, fact{p.t("effect", "影响"), e.effect})
	}
	p.facts(append(e.facts, fact{p.t("try", "建议"), e.hint}))
	for _, line := range p.curlLines(p.run, attempt) {
		p.put(`<pre class="command" title="$">$</pre>`, p.t("Sends this request again", "重新发送该请求"), line.command)
		if line.note != "" {
			p.put(`<p class="remark">$</p>`, line.note)
		}
	}
	p.put(`<pre class="command" title="$">$</pre></div>`+"\n", p.t("Runs this case again", "重新运行该用例"), rerunCommand(p.run.Plan, result))
}

func (p *page) step(result *record.CaseResult, step *record.StepResult, culprit bool) {
	class := tone(step.Status)
	if step.Step.Depth > 0 {
		class += " nested"
	}
	p.put(`<li class="$"><i title="$">$</i><div>`, class, p.status(step.Status), mark(step.Status))
	if phase := p.phase(step.Phase); phase != "" {
		p.put(`<span class="tag">$</span> `, phase)
	}
	p.put("$", p.describeTaken(step))
	if step.ReviewedBy != "" {
		p.put(`<p class="remark">$</p>`, p.judgedBy(step))
	}
	if event := step.Event; event == nil {
		p.put(`</div><span class="time">$</span>`+"\n", p.status(step.Status))
		return
	} else if event.Check != nil {
		p.comparison(event.Check, step.Status == record.Passed)
	}
	if step.Failure != nil && !culprit {
		p.put(`<p class="remark">$</p>`, step.Failure.In(p.code))
	}
	if note := step.Event.Note; !note.IsZero() {
		p.put(`<p class="remark">$</p>`, note.In(p.code))
	}
	p.screenshots(result, step.Event)
	p.put(`</div><span class="time">$</span>`+"\n", duration(step.DurationMS))
}

func (p *page) comparison(check *match.Check, held bool) {
	expected, observed := p.compared(check, held)
	if held {
		p.put(` <span class="seen">$</span>`, observed)
		return
	}
	p.put(`<div class="versus"><div><h5>$</h5><pre>$</pre></div><div><h5>$</h5><pre>$</pre></div></div>`,
		p.t("Expected", "预期"), expected, p.t("Observed", "实际"), observed)
}

// compared words the two sides of a comparison: briefly if it held, and otherwise in full.
func (w words) compared(check *match.Check, held bool) (expected, observed string) {
	expected, observed = check.Expected.Describe().In(w.code), w.t("nothing could be observed", "没有观察到任何值")
	if !check.Missing {
		observed = match.Show(check.Observed)
	}
	if held {
		text, _ := check.Observed.(string)
		if part, ok := check.Expected["contains"].(string); ok {
			if at := match.Find(text, part); at > 0 {
				observed = match.Show(clipStart(text[:at], 24) + text[at:])
			}
		}
		return expected, clip(observed, 100)
	}
	// A message shortens a long value, perhaps before the place where the two differ.
	const long = 80
	if whole := match.AsText(check.Expected["equals"]); len(whole) > long && len(check.Expected) == 1 {
		expected = clip(whole, 4000)
	}
	if whole := match.AsText(check.Observed); len(strings.TrimSpace(whole)) > long && !check.Missing {
		observed = whole
	}
	return expected, observed
}
