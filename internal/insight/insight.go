// Package insight answers a project's questions about quality. It reads the store and leaves every judgement to package quality.
package insight

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/quality"
	"sentinel/internal/store"
)

// Insight is one server's.
type Insight struct{ store *store.Store }

// New makes one.
func New(s *store.Store) *Insight { return &Insight{s} }

// Scope names the build to judge. What is left out is the one that was last tested.
type Scope struct {
	Environment string `query:"environment" doc:"Its name."`
	Build       string `query:"build" doc:"Its label."`
	BuildID     int64  `query:"build_id" doc:"In place of both; the only way to name an earlier build that has no label."`
}

// Judged names the build that an answer is about.
type Judged struct {
	Environment string      `json:"environment" doc:"Empty if the project has none."`
	Build       store.Build `json:"build"`
}

// view is one build, read and judged.
type view struct {
	Judged
	store.Standing
	coverage quality.Coverage
}

func (v view) gate() quality.Gate {
	gate := quality.Judge(v.Subject, v.coverage)
	if v.Build.Override != nil {
		return gate.Overridden(*v.Build.Override)
	}
	return gate
}

func (in *Insight) view(ctx context.Context, projectID int64, scope Scope) (v view, err error) {
	if v.Judged, err = in.find(ctx, projectID, scope); err != nil {
		return v, err
	}
	return in.viewOf(ctx, projectID, v.Judged)
}

func (in *Insight) viewOf(ctx context.Context, projectID int64, judged Judged) (view, error) {
	standing, err := in.store.Standing(ctx, projectID, judged.Build)
	return view{judged, standing, quality.Cover(standing.Subject)}, err
}

// find gives a build with no ID where nothing has run, which then has no result.
func (in *Insight) find(ctx context.Context, projectID int64, scope Scope) (Judged, error) {
	environments, err := in.store.Environments(ctx, projectID)
	if err != nil {
		return Judged{}, err
	}
	filter := store.BuildFilter{ID: scope.BuildID, Label: strings.TrimSpace(scope.Build)}
	if scope.Environment != "" {
		at := slices.IndexFunc(environments, func(e store.Environment) bool { return e.Name == scope.Environment })
		if at < 0 {
			return Judged{}, failure.New(failure.Data, "no-environment", "the project has no environment %q", "项目中没有环境 %q", scope.Environment)
		}
		filter.EnvironmentID = environments[at].ID
	}
	build, err := in.store.Build(ctx, projectID, filter)
	if errors.Is(err, store.ErrNotFound) && scope.BuildID == 0 {
		build, err = store.Build{EnvironmentID: filter.EnvironmentID, Label: filter.Label}, nil
	}
	for _, environment := range environments {
		if build.EnvironmentID = cmp.Or(build.EnvironmentID, environment.ID); build.EnvironmentID == environment.ID {
			return Judged{environment.Name, build}, err
		}
	}
	return Judged{Build: build}, err
}

// ProjectGate is the gate of one build.
type ProjectGate struct {
	Judged
	Gate     quality.Gate     `json:"gate"`
	Coverage quality.Coverage `json:"coverage"`
	Outcomes quality.Outcomes `json:"outcomes"`
}

func (v view) projectGate(listed int) ProjectGate {
	gate := v.gate()
	for i := range gate.Findings {
		finding := &gate.Findings[i]
		finding.Cases, finding.Criteria = first(finding.Cases, listed), first(finding.Criteria, listed)
	}
	return ProjectGate{v.Judged, gate, v.coverage, quality.CountOutcomes(v.Subject)}
}

// Gate lists the first 100 of what breaks each rule. A script must not get the answer for an environment that it did not mean,
// so the scope names one unless the project has no other.
func (in *Insight) Gate(ctx context.Context, projectID int64, scope Scope) (ProjectGate, error) {
	environments, err := in.store.Environments(ctx, projectID)
	if err != nil {
		return ProjectGate{}, err
	}
	if len(environments) > 1 && scope.Environment == "" && scope.BuildID == 0 {
		var names []string
		for _, environment := range environments {
			names = append(names, environment.Name)
		}
		return ProjectGate{}, failure.New(failure.Data, "which-environment", "a gate is for one environment, and the project has several: %s",
			"门禁只针对一个环境，而项目有多个：%s", strings.Join(names, ", ")).Try("name one, as with --env", "请指定其中一个，例如使用 --env")
	}
	v, err := in.view(ctx, projectID, scope)
	return v.projectGate(100), err
}

// Decision is a person's word on a build.
type Decision struct {
	Advice  quality.Advice `json:"advice" enum:"RELEASE,HOLD"`
	Reason  string         `json:"reason" minLength:"1" maxLength:"2000"`
	Grounds string         `json:"grounds" doc:"Of the gate that was seen. A release on other grounds is refused with 409."`
}

// Override records a decision under a person's name, or with nil withdraws the one that there is.
func (in *Insight) Override(ctx context.Context, by store.Actor, buildID int64, decision *Decision) (ProjectGate, error) {
	v, err := in.view(ctx, by.ProjectID, Scope{BuildID: buildID})
	if err != nil {
		return ProjectGate{}, err
	}
	action, subject := "gate.withdraw", strings.TrimSpace(v.Environment+" "+v.Build.Label)
	if v.Build.Override = nil; decision != nil {
		reason, own := strings.TrimSpace(decision.Reason), v.gate()
		if reason == "" {
			return ProjectGate{}, failure.New(failure.Data, "no-reason", "an override needs a reason", "人工决定必须给出理由")
		} else if decision.Advice == quality.Release && decision.Grounds != own.Grounds {
			return ProjectGate{}, store.ErrStale
		}
		v.Build.Override = &quality.Override{Advice: decision.Advice, By: by.Name, Reason: reason, At: time.Now(), Grounds: own.Grounds}
		action, subject = "gate.override", subject+": "+string(own.Signal)+" → "+string(decision.Advice)+": "+reason
	}
	return v.projectGate(100), in.store.Write(ctx, func(tx *store.Tx) error {
		return errors.Join(tx.SetOverride(ctx, &v.Build), tx.Audit(ctx, by, action, subject))
	})
}

func first[T any](items []T, most int) []T { return items[:min(len(items), most)] }

func pageOf[T any](all []T, paging store.Paging) store.Page[T] {
	return store.Page[T]{Items: append([]T{}, first(all[min(paging.Offset, len(all)):], paging.Limit)...), Total: len(all)}
}

func contains(search string, texts ...string) bool {
	return search == "" || strings.Contains(strings.ToLower(strings.Join(texts, "\n")), strings.ToLower(search))
}
