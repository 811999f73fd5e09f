package quality

import (
	"cmp"
	"slices"
	"strings"

	"sentinel/internal/lang"
	"sentinel/internal/record"
)

// Changed is what a build touches, and the time there is to test it.
type Changed struct {
	Requirements []string `json:"requirements,omitempty" doc:"Codes of requirements or criteria."`
	Operations   []string `json:"operations,omitempty" doc:"Such as GET /orders/{id}; a path alone stands for all its methods."`
	Modules      []string `json:"modules,omitempty"`
	BudgetMS     int64    `json:"budget_ms,omitempty" minimum:"0" doc:"The cases' times added up; zero is no limit."`
}

// Candidate is a case with what its runs have shown.
type Candidate struct {
	*Case
	Calls     []string // such as GET /orders/7, by its steps or its pages
	Stability Stability
}

// Pick is one ranked case.
type Pick struct {
	Case       *Case       `json:"case"`
	Chosen     bool        `json:"chosen" doc:"False if it is worth running, and the budget has no room for it."`
	Score      int         `json:"score"`
	EstimateMS int64       `json:"estimate_ms"`
	Reasons    []lang.Text `json:"reasons"`
}

// Selection is the cases worth running, best first.
type Selection struct {
	Picks      []Pick   `json:"picks"`
	EstimateMS int64    `json:"estimate_ms" doc:"Of the chosen ones. P0 is always in, so it can exceed the budget."`
	Untouched  []string `json:"untouched" doc:"What was named as changed, and no case reaches."`
}

// unknownDurationMS is assumed while no case has been timed.
const unknownDurationMS = 5000

// Select ranks the cases that a change touches or whose last result gives cause, and fills the budget from the top.
func Select(requirements []Requirement, candidates []Candidate, changed Changed) Selection {
	reach, typical := newReach(requirements, changed), typicalDuration(candidates)
	selection := Selection{Picks: []Pick{}}
	for _, candidate := range candidates {
		pick := Pick{Case: candidate.Case, EstimateMS: typical}
		if candidate.Stability.Passes.Of > 0 {
			pick.EstimateMS = candidate.Stability.MeanMS
		}
		if pick.rate(candidate, reach); len(pick.Reasons) > 0 {
			selection.Picks = append(selection.Picks, pick)
		}
	}
	slices.SortStableFunc(selection.Picks, func(a, b Pick) int { return cmp.Or(b.Score-a.Score, cmp.Compare(a.EstimateMS, b.EstimateMS)) })
	for i := range selection.Picks {
		pick := &selection.Picks[i]
		if pick.Chosen = pick.Case.Priority == "P0" || changed.BudgetMS == 0 || selection.EstimateMS+pick.EstimateMS <= changed.BudgetMS; pick.Chosen {
			selection.EstimateMS += pick.EstimateMS
		}
	}
	named := append([]string{}, slices.Concat(changed.Requirements, changed.Operations, changed.Modules)...) // never null in JSON
	selection.Untouched = slices.DeleteFunc(named, func(name string) bool { return reach.reached[name] })
	return selection
}

func (p *Pick) rate(c Candidate, reach reach) {
	because := func(points int, en, zh string, args ...any) {
		p.Score, p.Reasons = p.Score+points, append(p.Reasons, lang.Textf(en, zh, args...))
	}
	if c.Priority == "P0" {
		because(1000, "P0 always runs", "P0 用例始终运行")
	}
	if names := reach.through(reach.byRequirement, c.Covers); names != "" {
		because(100, "covers %s, which changed", "覆盖有改动的 %s", names)
	}
	if names := reach.operations(c.Calls); names != "" {
		because(80, "calls %s, which changed", "调用了有改动的 %s", names)
	}
	if names := reach.through(reach.byModule, c.Covers); names != "" {
		because(50, "belongs to the changed module %s", "属于有改动的模块 %s", names)
	}
	switch {
	case c.Result.Status == record.Failed:
		because(40, "failed last time", "上次运行失败")
	case c.Stability.Passes.Of == 0:
		because(20, "has never passed or failed here", "在此环境中还没有通过或失败的记录")
	case c.Stability.Causes[Product] > 0:
		because(15, "has lately found a product defect", "近期发现过产品缺陷")
	}
	if len(p.Reasons) == 0 { // what follows only orders the cases that have a reason to run
		return
	}
	if slices.ContainsFunc(c.Covers, func(code string) bool { return reach.security[code] }) {
		because(25, "checks permissions or security", "检查权限或安全")
	}
	if c.Proof == Proven {
		because(10, "is proven able to fail", "已证明能够发现故障")
	}
	if c.Proof == Weak || c.Flaky {
		because(-10, "is weak or flaky, so its result says less", "较弱或不稳定，结果的参考价值较低")
	}
	p.Score += map[string]int{"P1": 12, "P2": 6}[c.Priority]
}

func typicalDuration(candidates []Candidate) int64 {
	var known []int64
	for _, candidate := range candidates {
		if candidate.Stability.Passes.Of > 0 {
			known = append(known, candidate.Stability.MeanMS)
		}
	}
	if len(known) == 0 {
		return unknownDurationMS
	}
	slices.Sort(known)
	return known[len(known)/2]
}

// reach leads from a criterion's code, or a call, to the names of what changed.
type reach struct {
	byRequirement, byModule map[string][]string
	security, reached       map[string]bool
	changedOperations       []string
}

func newReach(requirements []Requirement, changed Changed) reach {
	r := reach{map[string][]string{}, map[string][]string{}, map[string]bool{}, map[string]bool{}, changed.Operations}
	for _, requirement := range requirements {
		for _, criterion := range requirement.Criteria {
			r.security[criterion.Code] = criterion.Security
			r.byRequirement[criterion.Code] = among(changed.Requirements, requirement.Code, criterion.Code)
			r.byModule[criterion.Code] = among(changed.Modules, requirement.Module)
		}
	}
	return r
}

func among(names []string, spellings ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !slices.ContainsFunc(spellings, func(spelling string) bool { return strings.EqualFold(strings.TrimSpace(name), spelling) })
	})
}

func (r reach) through(byCode map[string][]string, covers []string) string {
	var names []string
	for _, code := range covers {
		names = append(names, byCode[code]...)
	}
	return r.note(names)
}

func (r reach) operations(calls []string) string {
	return r.note(slices.DeleteFunc(slices.Clone(r.changedOperations), func(operation string) bool {
		return !slices.ContainsFunc(calls, func(call string) bool { return isCallOf(call, operation) })
	}))
}

func (r reach) note(names []string) string {
	for _, name := range names {
		r.reached[name] = true
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}

// isCallOf compares paths from their ends, since a document's paths leave out the base path.
func isCallOf(call, operation string) bool {
	method, path, _ := strings.Cut(call, " ")
	wanted := strings.Fields(operation)
	if len(wanted) == 0 || len(wanted) > 1 && !strings.EqualFold(wanted[0], method) {
		return false
	}
	have, want := strings.Split(strings.Trim(path, "/"), "/"), strings.Split(strings.Trim(wanted[len(wanted)-1], "/"), "/")
	return len(have) >= len(want) && slices.EqualFunc(have[len(have)-len(want):], want, func(segment, pattern string) bool {
		return segment == pattern || strings.HasPrefix(pattern, "{")
	})
}
