package report

import (
	"cmp"
	"slices"

	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// causes gives each kind of cause a card, the biggest risk first, and returns the instances that went wrong and are on none.
func (p *page) causes() (rest []record.CaseResult) {
	var failed []quality.Case
	for _, result := range p.run.Results.Cases {
		if diagnosis, known := p.diagnoses[result.Instance]; known && result.Status == record.Failed {
			failed = append(failed, quality.Case{
				Priority: result.Priority, Result: quality.Result{Status: result.Status, Instance: result.Instance, Cause: diagnosis.Cause, Group: diagnosis.Group},
			})
		} else if result.Failure != nil {
			rest = append(rest, result)
		}
	}
	var order []quality.Cause
	byCause := map[quality.Cause][]quality.Group{}
	for _, same := range quality.Groups(failed) {
		if byCause[same.Cause] = append(byCause[same.Cause], same); !slices.Contains(order, same.Cause) {
			order = append(order, same.Cause)
		}
	}
	for _, cause := range order {
		p.causeCard(cause, byCause[cause])
	}
	return rest
}

func (p *page) causeCard(cause quality.Cause, groups []quality.Group) {
	var counts record.Counts
	for _, same := range groups {
		counts.Failed += same.Count
	}
	p.put(`<section class="card class fail"><div><h3>$</h3><p class="tally">$</p><p class="muted">$</p></div><ul>`+"\n",
		p.f("Likely cause: %s", "可能原因：%s", cause.Name().In(p.code)), p.tally(counts, unpainted), p.nextMove(cause))
	unlisted := counts.Failed
	for _, same := range first(groups, listedPerClass) {
		diagnosis := p.diagnoses[same.Cases[0].Result.Instance]
		p.put(`<li><p><b>$</b> <span class="tag">$</span></p>`, clip(diagnosis.Summary.In(p.code), 240), p.confidence(diagnosis.Confidence))
		for i, c := range first(same.Cases, linkedPerEntry) {
			if i > 0 {
				p.put("<br>")
			}
			p.put(`<span class="tag">$</span> `, c.Priority)
			p.link(&p.run.Results.Cases[c.Result.Instance-1])
		}
		p.andMore(same.Count - linkedPerEntry)
		p.put("</li>\n")
		unlisted -= same.Count
	}
	p.unlisted(unlisted)
	p.put("</ul></section>\n")
}

func (w words) nextMove(cause quality.Cause) string {
	return cmp.Or(map[quality.Cause]string{
		quality.Product:     w.t("Report it to the product's team, unless the expectation is out of date.", "除非预期已经过时，否则请提交给产品团队。"),
		quality.Environment: w.t("Check the environment and run these again. Until they pass, they count as failures.", "请检查环境后重新运行。通过之前，它们仍算失败。"),
		quality.Wait:        w.t("Make the case wait for the right thing, or for longer.", "请让用例等待正确的条件，或延长等待时间。"),
		quality.DataRace:    w.t("Give each case its own data, or a lock on what they share.", "请为每个用例准备独立的数据，或为共用的数据加锁。"),
		quality.Locator:     w.t("Name the element as the page now shows it.", "请按页面现在的样子指定元素。"),
		quality.CaseFault:   w.t("Complete the case or its settings. The product was not tried.", "请补全用例或其设置。产品本身尚未得到检验。"),
	}[cause], w.t("Nothing recorded shows why. It still counts as a failure.", "记录中看不出原因，但仍算失败。"))
}

func (p *page) diagnosis(result *record.CaseResult, diagnosis quality.Diagnosis) {
	p.put(`<div class="diagnosis"><h4>$</h4><p>$</p><ul>`, p.f("Likely cause: %s", "可能原因：%s", p.likelyCause(diagnosis)), diagnosis.Summary.In(p.code))
	for _, clue := range diagnosis.Evidence {
		p.put("<li>$", clue.Text.In(p.code))
		if cases := p.run.Results.Cases; clue.Instance != result.Instance && clue.Instance > 0 && clue.Instance <= len(cases) {
			p.put(" · ")
			p.link(&cases[clue.Instance-1])
		} else if clue.Step > 0 {
			p.put(` <span class="tag">$</span>`, p.f("step %d", "第 %d 步", clue.Step))
		}
		p.put("</li>")
	}
	p.put("</ul></div>\n")
}
