package report

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"sentinel/internal/failure"
	"sentinel/internal/record"
)

// listedPerClass is how many entries of one kind the overview lists; the list of cases below it has them all.
const listedPerClass = 12

func anchor(result *record.CaseResult) string { return "case-" + strconv.Itoa(result.Instance) }

func (p *page) link(result *record.CaseResult) {
	p.put(`<a href="#$">$</a>`, anchor(result), p.title(result.Name, result.Row))
}

// attention groups failures by their likely cause, and what has no diagnosis by its class. The highest priority leads.
func (p *page) attention() {
	if counts := p.run.Results.Summary; counts.Failed+counts.Blocked == 0 {
		return
	}
	p.put("<h2>$</h2>\n", p.t("What needs attention", "需要关注的问题"))
	cases := p.causes()
	groups := append(problems(cases, record.Failed), problems(cases, record.Blocked)...)
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(a[0].Priority, b[0].Priority) })
	byClass, counts := map[failure.Class][]group{}, map[failure.Class]*record.Counts{}
	for _, same := range groups {
		class := same[0].Failure.Class
		byClass[class], counts[class] = append(byClass[class], same), cmp.Or(counts[class], &record.Counts{})
		for _, result := range same {
			counts[class].Add(result.Status)
		}
	}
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
	p.unlisted(len(slices.Concat(groups[min(len(groups), listedPerClass):]...)))
	p.put("</ul></section>\n")
}

func (p *page) unlisted(more int) {
	if more > 0 {
		p.put(`<li class="muted">$</li>`, p.f("and %d more, among the cases below", "另有 %d 项，见下方用例列表", more))
	}
}
