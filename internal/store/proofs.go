package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"sentinel/internal/lang"
	"sentinel/internal/quality"
)

// CaseProof is the newest proof of one version of a case.
type CaseProof struct {
	bun.BaseModel `bun:"table:proofs,alias:p" json:"-"`
	ProjectID     int64                `json:"-"`
	CaseID        int64                `bun:",pk" json:"-"`
	Version       int64                `bun:",pk" json:"version"`
	Footing       int64                `json:"-"`
	Verdict       quality.Verdict      `json:"-"`
	Lapsed        bool                 `bun:",scanonly" json:"lapsed" doc:"The case, or a file that it uses, has changed since."`
	JobID         int64                `json:"job_id"`
	Environment   string               `json:"environment"`
	ProvedBy      string               `json:"proved_by"`
	ProvedAt      time.Time            `json:"proved_at"`
	Proof         quality.Proof        `json:"proof"`
	Places        map[string]StepPlace `json:"places" doc:"By fault: the item of the case's text that its proposal follows."`
	Setback       *Setback             `bun:",nullzero" json:"setback,omitempty"`
}

// StepPlace is an item in one of a case's lists of steps.
type StepPlace struct {
	Phase string `json:"phase" enum:"setup,steps,cleanup"`
	Item  int    `json:"item" doc:"From 0."`
}

// Setback is a later try at proving a weak case, in which it did not pass. That says nothing of its assertions, so it stays weak.
type Setback struct {
	At  time.Time `json:"at"`
	Why lang.Text `json:"why"`
}

// ProofMark is what lists show of a case's proof.
type ProofMark struct {
	CaseID  int64           `json:"-"`
	Version int64           `json:"version"`
	Verdict quality.Verdict `json:"verdict" enum:"PROVEN,WEAK,NOT_PASSING"`
	Lapsed  bool            `json:"lapsed" doc:"The case, or a file that it uses, has changed since."`
}

// waiver outlasts any one proof. It holds for every version of its case that does the same.
type waiver struct {
	CaseID      int64  `bun:",pk"`
	Fingerprint string `bun:",pk"`
	FaultID     string `bun:",pk"`
	Waiver      quality.Waiver
}

// proofsOf selects the proofs of some cases: those that still hold first, and among them that of the later version.
func proofsOf(projectID int64, caseIDs ...int64) func(*bun.SelectQuery) *bun.SelectQuery {
	return func(query *bun.SelectQuery) *bun.SelectQuery {
		return query.Join("JOIN cases AS c ON c.id = p.case_id").Where("c.project_id + 0 = ? AND p.case_id IN (?)", projectID, bun.List(caseIDs)).
			ColumnExpr("p.version NOT IN (c.version, c.approved_version) OR p.footing IN " + staleFootings + " AS lapsed").OrderExpr("lapsed, p.version DESC")
	}
}

// CaseProofs lists a case's proofs, of all its versions.
func (r Reader) CaseProofs(ctx context.Context, projectID, caseID int64) ([]CaseProof, error) {
	proofs := []CaseProof{}
	err := r.db.NewSelect().Model(&proofs).ColumnExpr("p.*").Apply(proofsOf(projectID, caseID)).Scan(ctx)
	return proofs, err
}

func (r Reader) proofMarks(ctx context.Context, projectID int64, caseIDs []int64) (marks []*ProofMark, err error) {
	err = r.db.NewSelect().TableExpr("proofs AS p").ColumnExpr("p.case_id, p.version, p.verdict").Apply(proofsOf(projectID, caseIDs...)).Scan(ctx, &marks)
	return marks, err
}

// PutProof stores a version's proof with its case's waivers, and gives the verdict that follows from them.
func (t *Tx) PutProof(ctx context.Context, proof CaseProof) (quality.Verdict, error) {
	if err := t.applyWaivers(ctx, &proof); err != nil {
		return "", err
	}
	known, err := one[CaseProof](ctx, t.Reader, "case_id = ? AND version = ?", proof.CaseID, proof.Version)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return "", err
	}
	return proof.Verdict, putAll(ctx, t, []CaseProof{standingProof(known, proof)}, "case_id, version")
}

// standingProof picks that of the later job, whichever ended first. But an outage must not lift a warning.
func standingProof(earlier, later CaseProof) CaseProof {
	if earlier.JobID > later.JobID {
		earlier, later = later, earlier
	}
	if earlier.Verdict == quality.Weak && later.Verdict == quality.NotPassing && earlier.Footing == later.Footing {
		earlier.Setback = &Setback{later.ProvedAt, later.Proof.Why}
		return earlier
	}
	return later
}

// applyWaivers leaves alone those that are written in the case, which have no name.
func (t *Tx) applyWaivers(ctx context.Context, proof *CaseProof) error {
	var waivers []waiver
	err := t.db.NewSelect().Model(&waivers).Where("case_id = ? AND fingerprint = ?", proof.CaseID, proof.Proof.Fingerprint).Scan(ctx)
	proof.Proof.Faults = append([]quality.Fault{}, proof.Proof.Faults...)
	for i := range proof.Proof.Faults {
		fault := &proof.Proof.Faults[i]
		if fault.Caught || fault.Waiver != nil && fault.Waiver.By == "" {
			continue
		}
		fault.Waiver = nil
		if at := slices.IndexFunc(waivers, func(w waiver) bool { return w.FaultID == fault.ID }); at >= 0 {
			fault.Waiver = &waivers[at].Waiver
		}
	}
	proof.Proof.Conclude()
	proof.Verdict = proof.Proof.Verdict
	return err
}

// SetWaiver waives one of a proof's faults, or with nil withdraws that, and concludes its case's proofs anew.
func (t *Tx) SetWaiver(ctx context.Context, of CaseProof, faultID string, given *quality.Waiver) error {
	row := waiver{CaseID: of.CaseID, Fingerprint: of.Proof.Fingerprint, FaultID: faultID}
	_, err := t.db.NewDelete().Model(&row).WherePK().Exec(ctx)
	if err == nil && given != nil {
		row.Waiver = *given
		_, err = t.db.NewInsert().Model(&row).Exec(ctx)
	}
	if err != nil {
		return err
	}
	proofs, err := t.CaseProofs(ctx, of.ProjectID, of.CaseID)
	for i := 0; i < len(proofs) && err == nil; i++ {
		err = t.applyWaivers(ctx, &proofs[i])
	}
	if err != nil {
		return err
	}
	return putAll(ctx, t, proofs, "case_id, version")
}
