package report

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"sentinel/internal/failure"
	"sentinel/internal/record"
)

// How many entries the overview lists; the list of cases below it has them all.
const (
	listedPerClass     = 12
	listedPerCriterion = 3
)

func anchor(result *record.CaseResult) string { return "case-" + strconv.Itoa(result.Instance) }

func (p *page) link(result *record.CaseResult) {
	p.put(`<a href="#$">$</a>`, anchor(result), p.title(result.Name, result.Row))
}

// attention groups what failed or was blocked by its class. Failures lead, and among them the highest priority.
func (p *page) attention() {
	cases := p.run.Results.Cases
	groups := append(problems(cases, record.Failed), problems(cases, record.Blocked)...)
	if len(groups) == 0 {
		return
	}
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(a[0].Priority, b[0].Priority) })
	byClass, counts := map[failure.Class][]group{}, map[failure.Class]*record.Counts{}
	for _, same := range groups {
		class := same[0].Failure.Class
		byClass[class], counts[class] = append(byClass[class], same), cmp.Or(counts[class], &record.Counts{})
		for _, result := range same {
			counts[class].Add(result.Status)
		}
	}
	p.put("<h2>$</h2>\n", p.t("What needs attention", "需要关注的问题"))
	for _, class := range slices.SortedFunc(maps.Keys(byClass), func(a, b failure.Class) int {
		return cmp.Or(min(counts[b].Failed, 1)-min(counts[a].Failed, 1), cmp.Compare(byClass[a][0][0].Priority, byClass[b][0][0].Priority), cmp.Compare(a, b))
	}) {
		p.classGroup(class, *counts[class], byClass[class])
	}
}

func (p *page) classGroup(class failure.Class, counts record.Counts, groups []group) {
	name, meaning := p.class(class)
	p.put(`<section class="card class $"><div><h3>$</h3><p class="tally">$ <code>$</code></p><p class="muted">$</p></div><ul>`+"\n",
		tone(counts.Worst()), name, p.tally(counts, unpainted), string(class), meaning)
	for _, same := range groups[:min(len(groups), listedPerClass)] {
		p.put(`<li><span class="tag">$</span> `, same[0].Priority)
		p.link(same[0])
		if len(same) > 1 {
			p.put(` <span class="muted">$</span>`, p.f("and %d more like it", "及另外 %d 个类似的", len(same)-1))
		}
		p.put("<p>$</p></li>\n", clip(same[0].Failure.Full.Summary.In(p.code), 240))
	}
	if more := len(slices.Concat(groups[min(len(groups), listedPerClass):]...)); more > 0 {
		p.put(`<li class="muted">$</li>`, p.f("and %d more, among the cases below", "另有 %d 项，见下方用例列表", more))
	}
	p.put("</ul></section>\n")
}

type criterion struct {
	counts record.Counts
	cases  []*record.CaseResult
}

// criteriaOf finds what covers each criterion. One that a step names is met only if the whole instance passed.
func criteriaOf(cases []record.CaseResult) map[string]*criterion {
	criteria := map[string]*criterion{}
	for i := range cases {
		result := &cases[i]
		ids := slices.Clone(result.Covers)
		for j := range result.Case.Steps {
			ids = append(ids, result.Case.Steps[j].Covers...)
		}
		slices.Sort(ids)
		for _, id := range slices.Compact(ids) {
			if criteria[id] == nil {
				criteria[id] = &criterion{}
			}
			criteria[id].counts.Add(result.Status)
			criteria[id].cases = append(criteria[id].cases, result)
		}
	}
	return criteria
}

func (p *page) criteria() {
	criteria := criteriaOf(p.run.Results.Cases)
	if len(criteria) == 0 {
		return
	}
	met := 0
	for _, c := range criteria {
		if c.counts.Worst().IsPass() {
			met++
		}
	}
	p.put(`<h2>$ <small>$</small></h2>`+"\n"+`<div class="card"><table class="criteria"><thead><tr><th>$<th>$<th>$</thead>`+"\n",
		p.t("Acceptance criteria", "验收标准"), p.f("%d met, of %d covered", "本次覆盖 %[2]d 条，满足 %[1]d 条", met, len(criteria)),
		p.t("Criterion", "标准"), p.t("State", "状态"), p.t("Checked by", "对应用例"))
	ids := slices.Sorted(maps.Keys(criteria))
	slices.SortStableFunc(ids, collate.New(language.Und, collate.Numeric).CompareString) // 1.2 before 1.10
	for _, id := range ids {
		c := criteria[id]
		state := p.t("Not checked", "未验证")
		if worst := c.counts.Worst(); worst.IsPass() {
			state = p.t("Met", "满足")
		} else if worst == record.Failed {
			state = p.t("Not met", "不满足")
		}
		p.put(`<tr><td>$<td><span class="pill $">$</span><td>`, id, tone(c.counts.Worst()), state)
		slices.SortStableFunc(c.cases, worstFirst)
		for i, result := range c.cases[:min(len(c.cases), listedPerCriterion)] {
			if i > 0 {
				p.put("<br>")
			}
			p.link(result)
		}
		if more := len(c.cases) - listedPerCriterion; more > 0 {
			p.put(` <span class="muted">$</span>`, p.f("and %d more", "及另外 %d 个", more))
		}
		p.put("\n")
	}
	p.put("</table></div>\n")
}

func worstFirst(a, b *record.CaseResult) int {
	return slices.Index(record.WorstFirst, a.Status) - slices.Index(record.WorstFirst, b.Status)
}
