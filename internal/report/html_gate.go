package report

import (
	"cmp"
	"slices"
	"strconv"

	"sentinel/internal/quality"
	"sentinel/internal/record"
)

const (
	linkedPerEntry = 3  // cases or criteria; the lists below have them all
	listedCriteria = 15 // before anything is clicked
)

func (p *page) gate(j Judgement) {
	gate := j.Gate
	p.put(`<section class="card gate $"><h2>$ <span class="pill">$</span><small>$</small></h2><p>$</p>`+"\n", tone(shadeOf(gate.Signal)),
		gate.Advice.Name().In(p.code), string(gate.Signal), p.t("the release gate of this run alone", "发布门禁，仅依据本次运行"), gate.Summary.In(p.code))
	if len(gate.Findings) > 0 {
		p.put("<ul>")
		for _, finding := range gate.Findings {
			p.finding(finding)
		}
		p.put("</ul>")
	}
	p.put(`<p class="legend">$</p></section>`+"\n", p.t(
		"Every case here counts as approved. A project's gate on a server may differ: it counts all approved cases, and all runs of the build.",
		"这里的用例都视为已批准。服务器上项目的门禁可能不同：它统计全部已批准的用例和该构建的所有运行。"))
}

func (p *page) finding(finding quality.Finding) {
	p.put(`<li><span class="pill $">$</span><div><b>$</b>`, tone(shadeOf(finding.Signal)), string(finding.Signal), p.headline(finding))
	for _, c := range first(finding.Cases, linkedPerEntry) {
		p.put("<br>")
		p.caseLink(c)
	}
	for _, code := range first(finding.Criteria, linkedPerEntry) {
		p.put(` · <a href="#coverage">$</a>`, code)
	}
	p.andMore(finding.Count - linkedPerEntry)
	p.put("</div></li>\n")
}

func (p *page) andMore(n int) {
	if n > 0 {
		p.put(` <span class="muted">$</span>`, p.more(n))
	}
}

// caseLink leads to a case's worst instance.
func (p *page) caseLink(c *quality.Case) {
	if instances := p.instances[c]; len(instances) == 0 {
		p.put(`$ <span class="tag">$</span>`, c.Name, p.t("left out of this run", "未纳入本次运行"))
	} else if worst := slices.MinFunc(instances, worstFirst); worst.Status.IsPass() && c.Result.Status == "" {
		p.put(`<a href="#$">$</a> <span class="tag">$</span>`, anchor(worst), c.Name, p.t("some rows left out", "部分数据行未运行"))
	} else if worst.Status.IsPass() {
		p.put(`<a href="#$">$</a>`, anchor(worst), c.Name)
	} else {
		p.link(worst)
	}
	if c.Proof == quality.Weak {
		p.put(` <span class="tag">$</span>`, p.t("weak", "较弱"))
	}
}

func worstFirst(a, b *record.CaseResult) int { return a.Status.Rank() - b.Status.Rank() }

var worstStateFirst = []quality.State{quality.Failing, quality.Uncovered, quality.Unverified, quality.Verified, quality.Assured}

// criteria is the coverage, with the requirements that most need attention first.
func (p *page) criteria(coverage quality.Coverage) {
	total := coverage.Total
	if total.Criteria == 0 {
		return
	}
	p.put(`<h2 id="coverage">$</h2>`+"\n"+`<div class="card"><dl class="coverage">`, p.t("Acceptance criteria", "验收标准"))
	p.meter(p.t("Covered", "已覆盖"), total.Covered, total.Criteria, p.t("A case names the criterion.", "有用例对应该标准。"))
	p.meter(p.t("Effective", "有效覆盖"), total.Effective, total.Criteria, p.t("One passed at the first attempt, and is not weak.", "用例首次尝试即通过，且不是弱用例。"))
	p.meter(p.t("Proven", "已证明"), total.Proven, total.Criteria, p.t("It is also proven to fail under injected faults.", "并且已证明它在注入故障时会失败。"))
	p.put("</dl>\n")
	byState := make([][]quality.RequirementCoverage, len(worstStateFirst))
	for _, requirement := range coverage.Requirements {
		worst := slices.Index(worstStateFirst, quality.Verified)
		for _, criterion := range requirement.Criteria {
			worst = min(worst, slices.Index(worstStateFirst, criterion.State))
		}
		byState[worst] = append(byState[worst], requirement)
	}
	requirements, shown, criteria := slices.Concat(byState...), 0, 0
	for ; shown < len(requirements) && criteria < listedCriteria; shown++ {
		criteria += len(requirements[shown].Criteria)
	}
	p.criterionTable(requirements[:shown])
	if shown < len(requirements) {
		p.put(`<details class="more"><summary>$</summary>`, p.f("%d more", "另外 %d 条", total.Criteria-criteria))
		p.criterionTable(requirements[shown:])
		p.put("</details>")
	}
	p.put("</div>\n")
}

func (p *page) meter(name string, part, of int, meaning string) {
	p.put(`<div><dt>$</dt><dd><b>$%</b><span class="muted">$</span>`, name,
		strconv.Itoa(quality.Ratio{Part: part, Of: of}.Percent()), p.f("%d of %d", "%d / %d", part, of))
	p.put(`<svg class="bar" viewBox="0 0 $ 1" preserveAspectRatio="none" aria-hidden="true"><rect class="pass" width="$" height="1"/></svg><p>$</p></dd></div>`,
		strconv.Itoa(of), strconv.Itoa(part), meaning)
}

func (p *page) criterionTable(requirements []quality.RequirementCoverage) {
	p.put(`<table class="criteria"><thead><tr><th>$<th>$<th>$</thead>`+"\n", p.t("Criterion", "标准"), p.t("State", "状态"), p.t("Checked by", "对应用例"))
	levels := map[quality.Level]string{
		quality.Full: p.t("fully covered", "完全覆盖"), quality.Partial: p.t("partly covered", "部分覆盖"), quality.None: p.t("not covered", "未覆盖"),
	}
	under := false
	for _, requirement := range requirements {
		// A criterion that only cases name is its own requirement.
		if listed := len(requirement.Criteria) != 1 || requirement.Criteria[0].Code != requirement.Code; listed {
			p.put(`<tr class="requirement"><th colspan="3">$ $ <span class="muted">$</span>`+"\n", requirement.Code, requirement.Title,
				dotted(requirement.Module, levels[requirement.Level]))
			under = true
		} else if under {
			p.put(`<tr class="requirement"><th colspan="3">$`+"\n", p.t("Other criteria", "其他验收标准"))
			under = false
		}
		for _, criterion := range requirement.Criteria {
			p.criterion(criterion)
		}
	}
	p.put("</table>")
}

func (p *page) criterion(criterion quality.CriterionCoverage) {
	p.put(`<tr><td><b>$</b> <span class="tag">$</span>`, criterion.Code, criterion.Priority)
	if criterion.Security {
		p.put(` <span class="tag">$</span>`, p.t("security", "权限与安全"))
	}
	shade, state := p.state(criterion.State)
	p.put(`<td><span class="pill $">$</span><td>`, tone(shade), state)
	if !criterion.Covered {
		p.put(`<span class="muted">$</span>`, cmp.Or(criterion.Text, p.t("Its text is in generated.json.", "其内容见 generated.json。")))
	}
	slices.SortStableFunc(criterion.Cases, func(a, b *quality.Case) int { return a.Result.Status.Rank() - b.Result.Status.Rank() })
	for i, c := range first(criterion.Cases, linkedPerEntry) {
		if i > 0 {
			p.put("<br>")
		}
		status := cmp.Or(c.Result.Status, record.NotRun)
		p.put(`<i class="mark $" title="$">$</i> `, tone(status), p.result(c.Result), mark(status))
		p.caseLink(c)
	}
	p.andMore(criterion.Count - linkedPerEntry)
	p.put("\n")
}

func (w words) state(state quality.State) (shade record.Status, name string) {
	switch state {
	case quality.Failing:
		return record.Failed, w.t("Failing", "未通过")
	case quality.Uncovered:
		return record.Blocked, w.t("No case", "没有用例")
	case quality.Verified:
		return record.Passed, w.t("Effective", "有效覆盖")
	case quality.Assured:
		return record.Passed, w.t("Proven", "已证明")
	default:
		return record.NotRun, w.t("Not verified", "未验证")
	}
}
