package store

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/uptrace/bun"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// Instance is one case of a run, or one row of its data.
type Instance struct {
	RunID       int64    `bun:",pk" json:"run_id"`
	Number      int      `bun:",pk" json:"number"`
	CaseID      int64    `bun:",nullzero" json:"case_id,omitempty" doc:"Absent for a case that was uploaded with the run."`
	CaseVersion int64    `json:"case_version,omitempty"`
	Name        string   `json:"name"`
	File        string   `json:"file"`
	Line        int      `json:"line"`
	Row         int      `bun:"data_row" json:"row,omitempty"`
	Priority    string   `json:"priority"`
	Tags        []string `json:"tags"`
	Covers      []string `json:"covers"`
	Skip        string   `json:"skip,omitempty"`

	Status     record.Status      `json:"status" enum:"QUEUED,RUNNING,WAITING_HUMAN,PASSED,PASSED_WITH_RECOVERY,FAILED,BLOCKED,CANCELLED,INTERRUPTED,SKIPPED"`
	Failure    *failure.Failure   `bun:",nullzero" json:"failure,omitempty"`
	Diagnosis  *quality.Diagnosis `bun:",nullzero" json:"diagnosis,omitempty" doc:"Of a failure, once the run has ended."`
	Attempt    int                `json:"attempt" doc:"The one under way, or that decided the status; zero if it never started."`
	StartedAt  time.Time          `bun:",nullzero" json:"started_at,omitzero" required:"false"`
	DurationMS int64              `bun:"duration_ms" json:"duration_ms"`
	Cleanup    record.Cleanup     `json:"cleanup,omitempty" enum:"DONE,FAILED,NOT_RUN,NONE" doc:"Absent until it ends."`
	StepsTotal int                `json:"steps_total"`
	StepsDone  int                `json:"steps_done"`
	Unreviewed int                `json:"unreviewed" doc:"How many manual checks await a verdict."`
	Question   *Question          `bun:",nullzero" json:"question,omitempty" doc:"What it waits for, while it is WAITING_HUMAN."`
	Review     *record.Review     `bun:",nullzero" json:"review,omitempty"`
	// Evidence belongs to no single step.
	Evidence []record.Evidence `json:"evidence"`
	Revision int64             `json:"revision"`
}

// Question is what a REQUEST_HUMAN step asks.
type Question struct {
	Attempt  int       `json:"attempt"`
	Step     int       `json:"step"`
	Message  string    `json:"message"`
	Deadline time.Time `json:"deadline"`
}

// Step is one step of one attempt at an instance.
type Step struct {
	RunID    int64        `bun:",pk" json:"-"`
	Instance int          `bun:",pk" json:"-"`
	Attempt  int          `bun:",pk" json:"attempt"`
	Position int          `bun:",pk" json:"position" doc:"In its attempt, from 1."`
	Number   int          `json:"number,omitempty" doc:"Among the planned steps; absent for one that was not planned, as those of a sign-in."`
	Type     string       `json:"type"`
	Text     lang.Text    `json:"text" doc:"What it does, in words."`
	Written  string       `json:"written" doc:"Its sentence or line in the file."`
	Phase    record.Phase `json:"phase" enum:"login,setup,steps,cleanup"`
	Depth    int          `json:"depth" doc:"How many flows deep it lies."`
	File     string       `json:"file"`
	Line     int          `json:"line"`

	Status     record.Status     `json:"status" enum:"NOT_RUN,RUNNING,PASSED,FAILED,BLOCKED,CANCELLED,INTERRUPTED,SKIPPED"`
	Reviewable bool              `json:"reviewable,omitempty" doc:"A manual check that takes a verdict once the run has ended."`
	ReviewedBy string            `json:"reviewed_by,omitempty"`
	DurationMS int64             `bun:"duration_ms" json:"duration_ms"`
	Page       string            `json:"page,omitempty"`
	Comparison *StepComparison   `bun:",nullzero" json:"comparison,omitempty"`
	Failure    *failure.Failure  `bun:",nullzero" json:"failure,omitempty"`
	Notes      []lang.Text       `json:"notes"`
	Evidence   []record.Evidence `json:"evidence"`
}

// StepComparison is what a step expected and what it observed, as reports show them.
type StepComparison struct {
	Expected lang.Text `json:"expected"`
	Observed lang.Text `json:"observed"`
}

// InstanceFilter narrows a list of instances.
type InstanceFilter struct {
	Status     []string `query:"status" doc:"Any of these."`
	Text       string   `query:"q" maxLength:"200" doc:"A part of the name."`
	CaseID     int64    `query:"case_id"`
	Unreviewed bool     `query:"unreviewed" doc:"Only those that await a verdict."`
	Order      string   `query:"order" enum:"number,worst" default:"number"`
}

func (f InstanceFilter) narrow(query *bun.SelectQuery) *bun.SelectQuery {
	if len(f.Status) > 0 {
		query = query.Where("status IN (?)", bun.List(f.Status))
	}
	if f.CaseID != 0 {
		query = query.Where("case_id = ?", f.CaseID)
	}
	if f.Unreviewed {
		query = query.Where("unreviewed > 0")
	}
	return query.Apply(containing("name", f.Text))
}

func (f InstanceFilter) sort(query *bun.SelectQuery) *bun.SelectQuery {
	if f.Order == "worst" {
		order := slices.Insert(slices.Clone(record.WorstFirst), slices.Index(record.WorstFirst, record.Skipped), Running, Queued)
		ranks, statuses := "", []any{}
		for rank, status := range order {
			ranks, statuses = ranks+" WHEN ? THEN "+strconv.Itoa(rank), append(statuses, status)
		}
		query = query.OrderExpr("CASE status"+ranks+" ELSE -1 END", statuses...) // first, those that wait for a person
	}
	return query.Order("number")
}

// Instances lists the instances of a run, which the caller has read under its project, in their order.
func (r Reader) Instances(ctx context.Context, run Run, filter InstanceFilter, paging Paging) (Page[Instance], error) {
	// Sorting the numbers alone is many times faster than sorting whole rows.
	numbers := r.db.NewSelect().Table("instances").Column("number").Where("run_id = ?", run.ID).Apply(filter.narrow)
	total, err := numbers.Count(ctx)
	page := Page[Instance]{Items: []Instance{}, Total: int(total)}
	if err != nil || page.Total == 0 {
		return page, err
	}
	numbers = numbers.Apply(filter.sort).Offset(int64(paging.Offset)).Limit(int64(paging.Limit))
	err = r.db.NewSelect().Model(&page.Items).Where("run_id = ? AND number IN (?)", run.ID, numbers).Apply(filter.sort).Scan(ctx)
	return page, err
}

// InstancesAfter lists those that have changed since a revision of their run, oldest change first.
func (r Reader) InstancesAfter(ctx context.Context, run Run, revision int64) (instances []Instance, err error) {
	err = r.db.NewSelect().Model(&instances).Where("run_id = ? AND revision > ?", run.ID, revision).Order("revision", "number").Scan(ctx)
	return instances, err
}

// Instance reads one instance of a run.
func (r Reader) Instance(ctx context.Context, run Run, number int) (Instance, error) {
	return one[Instance](ctx, r, "run_id = ? AND number = ?", run.ID, number)
}

// Steps lists the steps of all attempts at an instance, in order. One that is still queued has none.
func (r Reader) Steps(ctx context.Context, run Run, instance int) ([]Step, error) {
	steps := []Step{}
	err := r.db.NewSelect().Model(&steps).Where("run_id = ? AND instance = ?", run.ID, instance).Order("attempt", "position").Scan(ctx)
	return steps, err
}

// InstanceOutcomes lists a run's instances with only their number, case, status and attempt.
func (r Reader) InstanceOutcomes(ctx context.Context, run Run) (instances []Instance, err error) {
	err = r.db.NewSelect().Model(&instances).Column("number", "case_id", "case_version", "status", "attempt").Where("run_id = ?", run.ID).Scan(ctx)
	return instances, err
}

// RunRows are rows of one run that are new or have changed.
type RunRows struct {
	Instances []Instance
	Steps     []Step
	// Anew names the instances whose earlier steps are dropped first.
	Anew []int
}

// PutRunRows stores rows under their run's revision.
func (t *Tx) PutRunRows(ctx context.Context, run *Run, rows RunRows) error {
	for i := range rows.Instances {
		rows.Instances[i].RunID, rows.Instances[i].Revision = run.ID, run.Revision
	}
	for i := range rows.Steps {
		rows.Steps[i].RunID = run.ID
	}
	if len(rows.Anew) > 0 {
		if _, err := t.db.NewDelete().Model((*Step)(nil)).Where("run_id = ? AND instance IN (?)", run.ID, bun.List(rows.Anew)).Exec(ctx); err != nil {
			return err
		}
	}
	if err := putAll(ctx, t, rows.Instances, "run_id, number"); err != nil {
		return err
	}
	return putAll(ctx, t, rows.Steps, "run_id, instance, attempt, position")
}

// InterruptInstances ends what is unfinished in a run whose record cannot be read.
func (t *Tx) InterruptInstances(ctx context.Context, run *Run) error {
	run.Counts.Interrupted += run.Counts.Total - run.Counts.Done()
	_, err := t.db.NewUpdate().Model((*Instance)(nil)).Where("run_id = ? AND status IN (?)", run.ID, bun.List(unfinished)).
		Set("status = ?, cleanup = ?, question = NULL, revision = ?", record.Interrupted, record.CleanupNotRun, run.Revision).Exec(ctx)
	if err == nil {
		_, err = t.db.NewUpdate().Model((*Step)(nil)).Where("run_id = ? AND status = ?", run.ID, Running).Set("status = ?", record.Interrupted).Exec(ctx)
	}
	return err
}

const rowsInStatement = 200

// putAll adds rows, or replaces those that have the same key.
func putAll[T any](ctx context.Context, t *Tx, rows []T, key string) error {
	for part := range slices.Chunk(rows, rowsInStatement) {
		if _, err := t.db.NewInsert().Model(&part).On("CONFLICT (" + key + ") DO UPDATE").Returning("NULL").Exec(ctx); err != nil {
			return err
		}
	}
	return nil
}
