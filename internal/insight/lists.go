package insight

import (
	"cmp"
	"context"
	"slices"

	"sentinel/internal/quality"
	"sentinel/internal/record"
	"sentinel/internal/store"
)

// CaseFilter picks the cases under a figure. What is empty picks all.
type CaseFilter struct {
	Search string          `query:"search" maxLength:"200" doc:"A part of the name or the file."`
	Rule   quality.Rule    `query:"rule" doc:"Those that break this rule of the gate."`
	Status string          `query:"status" doc:"A status, or NONE for no current result."`
	Cause  quality.Cause   `query:"cause" doc:"Of a failure."`
	Group  string          `query:"group"`
	Proof  quality.Verdict `query:"proof" doc:"A verdict, or NONE for neither proven nor weak."`
	Covers string          `query:"covers"`
	Flaky  bool            `query:"flaky"`
	Change string          `query:"change" enum:"any,broken,unverified,still-failing,fixed" doc:"Against the other build."`
	CaseID int64           `query:"case_id"`
}

func (f CaseFilter) picks(c *quality.Case) bool {
	failed := c.Result.Status == record.Failed
	return contains(f.Search, c.Name, c.File) && (f.Status == "" || f.Status == cmp.Or(string(c.Result.Status), "NONE")) &&
		(f.Cause == "" || failed && f.Cause == c.Result.Cause) && (f.Group == "" || failed && f.Group == c.Result.Group) &&
		(f.Proof == "" || f.Proof == c.Proof || f.Proof == "NONE" && c.Proof != quality.Proven && c.Proof != quality.Weak) &&
		(f.Covers == "" || slices.Contains(c.Covers, f.Covers)) && (!f.Flaky || c.Flaky) &&
		(f.CaseID == 0 || f.CaseID == c.ID)
}

// JudgedCase is a case with its result in a build, and its last runs in that build's environment.
type JudgedCase struct {
	*quality.Case
	Change    string            `json:"change,omitempty" enum:"broken,unverified,still-failing,fixed"`
	Before    quality.Result    `json:"before,omitzero" required:"false" doc:"With a filter by change: its result in the other build."`
	Stability quality.Stability `json:"stability"`
	History   []quality.Outcome `json:"history" doc:"Oldest first."`
}

func worstFirst(a, b *quality.Case) int {
	return cmp.Or(a.Result.Status.Rank()-b.Result.Status.Rank(), cmp.Compare(a.Priority, b.Priority), cmp.Compare(a.ID, b.ID))
}

// Cases lists the cases that a build is judged by, worst first.
func (in *Insight) Cases(ctx context.Context, projectID int64, scope Scope, against Against, filter CaseFilter, paging store.Paging) (page store.Page[JudgedCase], err error) {
	v, err := in.view(ctx, projectID, scope)
	if err != nil {
		return page, err
	}
	changes := map[*quality.Case]quality.Change{}
	if filter.Change != "" {
		_, before, err := in.earlier(ctx, projectID, v.Build, against)
		if err != nil {
			return page, err
		}
		for _, change := range quality.Compare(v.Cases, before).Changes {
			changes[change.Case] = change
		}
	}
	cases := slices.DeleteFunc(v.breaking(filter.Rule), func(c *quality.Case) bool {
		kind := changes[c].Kind
		return !filter.picks(c) || filter.Change != "" && filter.Change != kind && (filter.Change != "any" || kind == "")
	})
	slices.SortStableFunc(cases, worstFirst)
	listed := pageOf(cases, paging)
	var keys []store.CaseKey
	for _, c := range listed.Items {
		keys = append(keys, store.KeyOf(c))
	}
	histories, err := in.store.Histories(ctx, v.Build.EnvironmentID, keys)
	page = store.Page[JudgedCase]{Items: []JudgedCase{}, Total: listed.Total}
	for i, c := range listed.Items {
		outcomes := append([]quality.Outcome{}, histories[keys[i]].Outcomes...)
		page.Items = append(page.Items, JudgedCase{c, changes[c].Kind, changes[c].Before, quality.Measure(outcomes), outcomes})
	}
	return page, err
}

func (v view) finding(rule quality.Rule) quality.Finding {
	findings := v.gate().Findings
	if at := slices.IndexFunc(findings, func(finding quality.Finding) bool { return finding.Rule == rule }); at >= 0 {
		return findings[at]
	}
	return quality.Finding{}
}

// breaking lists the cases that break a rule, or with none all cases.
func (v view) breaking(rule quality.Rule) []*quality.Case {
	if rule != "" {
		return v.finding(rule).Cases
	}
	cases := make([]*quality.Case, len(v.Cases))
	for i := range cases {
		cases[i] = &v.Cases[i]
	}
	return cases
}

// CoverageFilter picks requirements. What is empty picks all.
type CoverageFilter struct {
	Search     string        `query:"search" maxLength:"200" doc:"A part of a code, the title, the module or a criterion."`
	Module     string        `query:"module"`
	Level      quality.Level `query:"level" enum:"FULL,PARTIAL,NONE"`
	Unreliable bool          `query:"unreliable"`
	// These keep only the criteria that match.
	Rule     quality.Rule  `query:"rule" doc:"The criteria that break this rule of the gate."`
	State    quality.State `query:"state" enum:"FAILING,UNCOVERED,UNVERIFIED,EFFECTIVE,PROVEN"`
	Priority string        `query:"priority" enum:"P0,P1,P2,P3" doc:"Of criteria."`
	Security bool          `query:"security"`
	Counted  string        `query:"counted" enum:"covered,effective,proven" doc:"Those that count towards this figure."`
	Lacks    string        `query:"lacks" enum:"covered,effective,proven" doc:"Those that do not."`
	Code     string        `query:"code" doc:"Of one requirement or criterion, whole."`
}

func counts(k *quality.CriterionCoverage, figure string) bool {
	tally := k.Tally()
	return map[string]int{"covered": tally.Covered, "effective": tally.Effective, "proven": tally.Proven}[figure] > 0
}

// Matrix is a part of the coverage matrix, which is the intent graph too: requirement, scenario, case, result, defect.
type Matrix struct {
	Items   []quality.RequirementCoverage `json:"items"`
	Total   int                           `json:"total"`
	Defects []store.Defect                `json:"defects" doc:"Those that are not closed."`
}

// casesShown is how many of a criterion's cases the matrix lists, worst first.
const casesShown = 50

// Coverage lists the approved requirements with their criteria and cases, in their documents' order.
func (in *Insight) Coverage(ctx context.Context, projectID int64, scope Scope, filter CoverageFilter, paging store.Paging) (Matrix, error) {
	v, err := in.view(ctx, projectID, scope)
	if err != nil {
		return Matrix{}, err
	}
	breaking := map[string]bool{}
	if filter.Rule != "" {
		for _, code := range v.finding(filter.Rule).Criteria {
			breaking[code] = true
		}
	}
	var rows []quality.RequirementCoverage
	for _, row := range v.coverage.Requirements {
		words := []string{row.Code, row.Title, row.Module}
		picked := (filter.Module == "" || filter.Module == row.Module) && (filter.Level == "" || filter.Level == row.Level) && (!filter.Unreliable || !row.Reliable())
		row.Criteria = slices.DeleteFunc(slices.Clone(row.Criteria), func(k quality.CriterionCoverage) bool {
			words = append(words, k.Code, k.Text)
			return filter.Rule != "" && !breaking[k.Code] && !breaking[row.Code] || filter.State != "" && k.State != filter.State ||
				filter.Priority != "" && k.Priority != filter.Priority || filter.Security && !k.Security ||
				filter.Counted != "" && !counts(&k, filter.Counted) || filter.Lacks != "" && counts(&k, filter.Lacks) ||
				filter.Code != "" && filter.Code != k.Code && filter.Code != row.Code
		})
		byCriteria := filter.Rule != "" || filter.State != "" || filter.Priority != "" || filter.Security ||
			filter.Counted != "" || filter.Lacks != "" || filter.Code != "" && filter.Code != row.Code
		if picked && contains(filter.Search, words...) && (len(row.Criteria) > 0 || !byCriteria || breaking[row.Code]) {
			rows = append(rows, row)
		}
	}
	page := pageOf(rows, paging)
	for _, row := range page.Items {
		for i := range row.Criteria {
			criterion := &row.Criteria[i]
			slices.SortStableFunc(criterion.Cases, worstFirst)
			criterion.Cases = first(criterion.Cases, casesShown)
		}
	}
	defects, err := in.liveDefects(ctx, projectID)
	return Matrix{page.Items, page.Total, defects}, err
}

// Select ranks the approved cases for a change, by their results in a build and their history in its environment.
func (in *Insight) Select(ctx context.Context, projectID int64, scope Scope, changed quality.Changed) (quality.Selection, error) {
	v, err := in.view(ctx, projectID, scope)
	if err != nil {
		return quality.Selection{}, err
	}
	histories, err := in.store.AllHistories(ctx, v.Build.EnvironmentID)
	candidates := make([]quality.Candidate, len(v.Cases))
	for i, key := range v.Keys {
		candidates[i] = quality.Candidate{Case: &v.Cases[i], Calls: histories[key.CaseKey].Calls, Stability: histories[key.CaseKey].Stability}
	}
	return quality.Select(v.Requirements, candidates, changed), err
}
