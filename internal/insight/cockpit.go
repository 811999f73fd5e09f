package insight

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"sentinel/internal/quality"
	"sentinel/internal/record"
	"sentinel/internal/store"
)

// shown is how many of each kind the cockpit lists. The lists under it have them all.
const shown = 5

// Cockpit answers on one screen whether a build can be released.
type Cockpit struct {
	ProjectGate
	Failures store.Page[FailureGroup] `json:"failures" doc:"The biggest risks among the failures."`
	// Unreliable has the requirements that most lack a pass that can be believed.
	Unreliable store.Page[quality.RequirementCoverage] `json:"unreliable" doc:"Without their criteria."`
	Levels     map[quality.Level]int                   `json:"levels" doc:"Requirements by their level."`
	Against    *store.Build                            `json:"against,omitempty" doc:"The build that it is compared with."`
	Comparison quality.Comparison                      `json:"comparison"`
	Trend      quality.Trend                           `json:"trend"`
	Runs       []store.Run                             `json:"runs" doc:"Those of the trend, newest first."`
	Defects    int                                     `json:"open_defects"`
}

// Against names a build to compare with.
type Against struct {
	AgainstID int64 `query:"against" doc:"A build's ID; by default the one that was tested before."`
}

// earlier reads the results of the build to compare with. There may be none.
func (in *Insight) earlier(ctx context.Context, projectID int64, build store.Build, against Against) (*store.Build, func(*quality.Case) quality.Result, error) {
	filter := store.BuildFilter{ID: against.AgainstID}
	if against.AgainstID == 0 {
		filter = store.BuildFilter{EnvironmentID: build.EnvironmentID, Before: build.LastRunAt}
	}
	other, err := in.store.Build(ctx, projectID, filter)
	if errors.Is(err, store.ErrNotFound) && against.AgainstID == 0 {
		return nil, func(*quality.Case) quality.Result { return quality.Result{} }, nil
	} else if err != nil {
		return nil, nil, err
	}
	results, err := in.store.BuildResults(ctx, other)
	return &other, func(c *quality.Case) quality.Result { return results.Newest[store.KeyOf(c)] }, err
}

// Cockpit reads and judges a build.
func (in *Insight) Cockpit(ctx context.Context, projectID int64, scope Scope, against Against) (cockpit Cockpit, err error) {
	judged, err := in.find(ctx, projectID, scope)
	if err != nil {
		return cockpit, err
	}
	var v view
	var before func(*quality.Case) quality.Result
	var reads errgroup.Group
	reads.Go(func() (err error) { v, err = in.viewOf(ctx, projectID, judged); return err })
	reads.Go(func() (err error) {
		cockpit.Against, before, err = in.earlier(ctx, projectID, judged.Build, against)
		return err
	})
	reads.Go(func() (err error) {
		open, err := in.store.Defects(ctx, projectID, store.DefectFilter{Status: []string{"open"}}, store.Paging{Limit: 1})
		if cockpit.Defects = open.Total; err == nil {
			cockpit.Runs, err = in.store.RunsUpTo(ctx, projectID, judged.Build, 2*quality.TrendLength)
		}
		return err
	})
	if err := reads.Wait(); err != nil {
		return cockpit, err
	}
	cockpit.ProjectGate, cockpit.Comparison = v.projectGate(shown), quality.Comparison{Direction: quality.Unknown}
	if cockpit.Against != nil {
		cockpit.Comparison = quality.Compare(v.Cases, before)
	}
	var counts []record.Counts
	for _, run := range cockpit.Runs {
		counts = append(counts, run.Counts)
	}
	cockpit.Trend, cockpit.Levels = quality.TrendOf(counts), map[quality.Level]int{}
	var unreliable []quality.RequirementCoverage
	for _, requirement := range v.coverage.Requirements {
		if cockpit.Levels[requirement.Level]++; !requirement.Reliable() {
			requirement.Criteria = []quality.CriterionCoverage{}
			unreliable = append(unreliable, requirement)
		}
	}
	slices.SortStableFunc(unreliable, func(a, b quality.RequirementCoverage) int {
		return cmp.Or(cmp.Compare(a.Priority, b.Priority), (b.Tally.Criteria-b.Tally.Effective)-(a.Tally.Criteria-a.Tally.Effective))
	})
	cockpit.Unreliable = pageOf(unreliable, store.Paging{Limit: shown})
	cockpit.Failures, err = in.failures(ctx, projectID, quality.Groups(v.Cases), store.Paging{Limit: shown})
	return cockpit, err
}

// FailureGroup is the failures that have one cause.
type FailureGroup struct {
	quality.Group
	Diagnosis *quality.Diagnosis `json:"diagnosis,omitempty" doc:"Of its first case."`
	Defects   []store.Defect     `json:"defects" doc:"Those that are not closed and name this group."`
}

// FailureFilter picks failures. What is empty picks all.
type FailureFilter struct {
	Cause quality.Cause `query:"cause"`
	Group string        `query:"group"`
}

// Failures lists a build's failures by cause, the biggest risk first.
func (in *Insight) Failures(ctx context.Context, projectID int64, scope Scope, filter FailureFilter, paging store.Paging) (store.Page[FailureGroup], error) {
	v, err := in.view(ctx, projectID, scope)
	if err != nil {
		return store.Page[FailureGroup]{}, err
	}
	groups := slices.DeleteFunc(quality.Groups(v.Cases), func(group quality.Group) bool {
		return filter.Cause != "" && group.Cause != filter.Cause || filter.Group != "" && group.Key != filter.Group
	})
	return in.failures(ctx, projectID, groups, paging)
}

func (in *Insight) failures(ctx context.Context, projectID int64, groups []quality.Group, paging store.Paging) (store.Page[FailureGroup], error) {
	page := store.Page[FailureGroup]{Items: []FailureGroup{}, Total: len(groups)}
	defects, err := in.liveDefects(ctx, projectID)
	if err != nil {
		return page, err
	}
	for _, group := range pageOf(groups, paging).Items {
		lead := group.Cases[0].Result
		instance, err := in.store.Instance(ctx, store.Run{ID: lead.Run}, lead.Instance)
		if err != nil {
			return page, err
		}
		group.Cases = first(group.Cases, shown)
		own := slices.DeleteFunc(slices.Clone(defects), func(defect store.Defect) bool { return defect.CauseGroup == "" || defect.CauseGroup != group.Key })
		page.Items = append(page.Items, FailureGroup{group, instance.Diagnosis, own})
	}
	return page, nil
}
