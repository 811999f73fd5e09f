package store

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"sentinel/internal/failure"
	"sentinel/internal/record"
)

// The statuses of a run, an instance or a step that has not ended. The final ones are package record's.
const (
	Queued       record.Status = "QUEUED"
	Precheck     record.Status = "PRECHECK"
	Running      record.Status = "RUNNING"
	WaitingHuman record.Status = "WAITING_HUMAN"
)

var unfinished = []record.Status{Queued, Precheck, Running, WaitingHuman}

// Run is one run on a server.
type Run struct {
	ID             int64  `bun:",pk,autoincrement" json:"id"`
	ProjectID      int64  `json:"project_id"`
	Key            string `json:"key" doc:"The run_id of its record."`
	IdempotencyKey string `bun:",nullzero" json:"-"`
	Title          string `json:"title"`
	StartedBy      string `json:"started_by"`
	EnvironmentID  int64  `bun:",nullzero" json:"environment_id,omitempty" doc:"Absent if the run has URLs of its own."`
	Environment    string `json:"environment"`
	WebURL         string `json:"web_url"`
	APIURL         string `bun:"api_url" json:"api_url"`
	FeedsGate      bool   `json:"feeds_gate" doc:"False if the run has URLs of its own."`
	Build          string `json:"build" doc:"The label of what it tested."`
	BuildID        int64  `bun:",nullzero" json:"build_id,omitempty" doc:"Absent if it does not feed the gate."`
	Protected      bool   `json:"protected"`
	Seed           string `json:"seed"`
	Row            int    `bun:"data_row" json:"row,omitempty" doc:"Set if only this row of each case's data was run."`

	Status  record.Status    `json:"status" enum:"QUEUED,PRECHECK,RUNNING,WAITING_HUMAN,PASSED,PASSED_WITH_RECOVERY,FAILED,BLOCKED,CANCELLED,INTERRUPTED,SKIPPED,DONE"`
	Place   int              `bun:",scanonly" json:"place,omitempty" doc:"In the server's queue, from 1, while it is QUEUED."`
	Failure *failure.Failure `bun:",nullzero" json:"failure,omitempty" doc:"What blocked or cut the run as a whole."`
	Counts  record.Counts    `bun:"embed:count_" json:"counts"`
	Proof   *ProofProgress   `bun:",nullzero" json:"proof,omitempty" doc:"Set for a proof job, which ends as DONE if nothing cuts it short."`

	CreatedAt  time.Time `json:"created_at"`
	StartedAt  time.Time `bun:",nullzero" json:"started_at,omitzero" required:"false" doc:"When it was given a slot."`
	FinishedAt time.Time `bun:",nullzero" json:"finished_at,omitzero" required:"false"`
	QueuedMS   int64     `bun:"queued_ms" json:"queued_ms"`
	ReviewMS   int64     `bun:"review_ms" json:"review_ms" doc:"The waits for answers, added up, and for verdicts after its end."`
	DurationMS int64     `bun:"duration_ms" json:"duration_ms" doc:"Without the time that it was WAITING_HUMAN."`

	BrowserOpen bool   `json:"browser_open"`
	Stops       int    `json:"stops" doc:"After one stop cleanup still runs; the second ends that too."`
	StoppedBy   string `json:"stopped_by,omitempty"`
	LastHash    string `json:"last_hash,omitempty" doc:"Of the end of its record. Absent while it runs, and if it has no record."`
	Revision    int64  `json:"revision" doc:"Grows with each change to the run or to one of its instances."`
}

// Ended reports whether the run has its final status.
func (r Run) Ended() bool { return !slices.Contains(unfinished, r.Status) }

// RunInput is what a run was queued with.
type RunInput struct {
	RunID  int64 `bun:",pk"`
	Bundle Bundle
	Sealed []byte // the settings and secrets, until the run ends
	// Footings has those of its stored cases that use files, by case, once it has loaded them.
	Footings map[int64]int64 `bun:",nullzero"`
}

// RunFilter narrows a list of runs.
type RunFilter struct {
	Status        []string `query:"status" doc:"Any of these."`
	EnvironmentID int64    `query:"environment_id"`
	CaseID        int64    `query:"case_id"`
	Text          string   `query:"q" maxLength:"200" doc:"A part of the title."`
}

func withPlace(query *bun.SelectQuery) *bun.SelectQuery {
	return query.ColumnExpr("?TableColumns").ColumnExpr(`CASE WHEN run.status = ?0 THEN
		(SELECT COUNT(*) FROM runs ahead WHERE ahead.status = ?0 AND ahead.id <= run.id) ELSE 0 END AS place`, Queued)
}

func (r Reader) run(ctx context.Context, condition string, args ...any) (run Run, err error) {
	err = r.db.NewSelect().Model(&run).Apply(withPlace).Where(condition, args...).Scan(ctx)
	return run, err
}

// Run reads one of a project's runs.
func (r Reader) Run(ctx context.Context, projectID, id int64) (Run, error) {
	return r.run(ctx, "project_id = ? AND id = ? AND proof IS NULL", projectID, id)
}

// RunStartedWith finds the run that has an idempotency key.
func (r Reader) RunStartedWith(ctx context.Context, projectID int64, key string) (Run, error) {
	return r.run(ctx, "project_id = ? AND idempotency_key = ?", projectID, key)
}

// Runs lists a project's runs, newest first.
func (r Reader) Runs(ctx context.Context, projectID int64, filter RunFilter, paging Paging) (Page[Run], error) {
	return pageOf[Run](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		if len(filter.Status) > 0 {
			query = query.Where("status IN (?)", bun.List(filter.Status))
		}
		if filter.EnvironmentID != 0 {
			query = query.Where("environment_id = ?", filter.EnvironmentID)
		}
		if filter.CaseID != 0 {
			query = query.Where("id IN (SELECT run_id FROM instances WHERE case_id = ?)", filter.CaseID)
		}
		return query.Apply(withPlace, containing("title", filter.Text)).Where("project_id = ? AND proof IS NULL", projectID).Order("id DESC")
	})
}

// UnfinishedRuns lists the runs of every project that are queued or hold a slot, oldest first. It leaves their places out.
func (r Reader) UnfinishedRuns(ctx context.Context) (runs []Run, err error) {
	err = r.db.NewSelect().Model(&runs).Where("status IN (?)", bun.List(unfinished)).Order("id").Scan(ctx)
	return runs, err
}

// RunKeys lists the keys of a project's runs.
func (r Reader) RunKeys(ctx context.Context, projectID int64) (keys []string, err error) {
	err = r.db.NewSelect().Model((*Run)(nil)).Column("key").Where("project_id = ?", projectID).Scan(ctx, &keys)
	return keys, err
}

// RunInput reads what a run was queued with.
func (r Reader) RunInput(ctx context.Context, run Run) (RunInput, error) {
	return one[RunInput](ctx, r, "run_id = ?", run.ID)
}

// AddRun sets the run's ID.
func (t *Tx) AddRun(ctx context.Context, run *Run, input RunInput) error {
	run.Revision = 1
	if _, err := t.db.NewInsert().Model(run).Exec(ctx); err != nil {
		return err
	}
	input.RunID = run.ID
	if _, err := t.db.NewInsert().Model(&input).Exec(ctx); err != nil || run.Proof == nil {
		return err
	}
	return t.noteProofJob(ctx, run, input.Bundle.Cases)
}

// UpdateRun changes a run under its next revision. The change sees that revision, and no other writer meanwhile.
func (t *Tx) UpdateRun(ctx context.Context, projectID, id int64, change func(*Run) error) (Run, error) {
	// Writing first takes the row's lock, where the database has several writers.
	next := t.db.NewUpdate().Model((*Run)(nil)).Set("revision = revision + 1").Where("project_id = ? AND id = ?", projectID, id)
	if err := changed(ErrNotFound)(next.Exec(ctx)); err != nil {
		return Run{}, err
	}
	run, err := one[Run](ctx, t.Reader, "id = ?", id)
	if err == nil {
		err = change(&run)
	}
	if err == nil {
		_, err = t.db.NewUpdate().Model(&run).WherePK().Exec(ctx)
	}
	if err == nil && run.Ended() {
		_, err = t.db.NewUpdate().Model((*RunInput)(nil)).Set("sealed = NULL").Where("run_id = ?", id).Exec(ctx)
	}
	return run, err
}
