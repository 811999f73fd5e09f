package store

import (
	"context"

	"github.com/uptrace/bun"

	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// Done is the status of a proof job that got through its cases, whatever their verdicts.
const Done record.Status = "DONE"

// ProofProgress makes a Run a proof job: one that waits in the same queue for the same slots, and is in no list of runs.
type ProofProgress struct {
	Cases      int           `json:"cases"`
	Done       int           `json:"done" doc:"Runs of its cases, with and without faults."`
	Planned    int           `json:"planned" doc:"Grows as the clean runs show which faults apply."`
	Proven     int           `json:"proven"`
	Weak       int           `json:"weak"`
	NotPassing int           `json:"not_passing"`
	Skipped    int           `json:"skipped"`
	Skips      []SkippedCase `json:"skips,omitempty" doc:"The first few."`
}

// SkippedCase is one that a proof job does not run.
type SkippedCase struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	Why  string `json:"why"`
}

// Count adds a case's verdict.
func (p *ProofProgress) Count(verdict quality.Verdict) {
	switch verdict {
	case quality.Proven:
		p.Proven++
	case quality.Weak:
		p.Weak++
	default:
		p.NotPassing++
	}
}

type lastProofJob struct {
	CaseID int64 `bun:",pk"`
	JobID  int64
}

// Job reads a run or a proof job.
func (r Reader) Job(ctx context.Context, projectID, id int64) (Run, error) {
	return r.run(ctx, "project_id = ? AND id = ?", projectID, id)
}

// ProofJob reads one of a project's.
func (r Reader) ProofJob(ctx context.Context, projectID, id int64) (Run, error) {
	return r.run(ctx, "project_id = ? AND id = ? AND proof IS NOT NULL", projectID, id)
}

// ProofJobs lists a project's, newest first. Of a case, it lists only the last.
func (r Reader) ProofJobs(ctx context.Context, projectID, caseID int64, paging Paging) (Page[Run], error) {
	return pageOf[Run](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		if caseID != 0 {
			query = query.Where("id IN (SELECT job_id FROM last_proof_jobs WHERE case_id = ?)", caseID)
		}
		return query.Apply(withPlace).Where("project_id = ? AND proof IS NOT NULL", projectID).Order("id DESC")
	})
}

func (t *Tx) noteProofJob(ctx context.Context, job *Run, cases []BundleCase) error {
	rows := make([]lastProofJob, len(cases))
	for i, c := range cases {
		rows[i] = lastProofJob{c.ID, job.ID}
	}
	return putAll(ctx, t, rows, "case_id")
}
