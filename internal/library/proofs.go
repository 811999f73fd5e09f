package library

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"sentinel/internal/quality"
	"sentinel/internal/store"
)

// Proofs lists the proofs of a case's latest and approved versions. If none holds, it lists the last that has lapsed.
func (l *Library) Proofs(ctx context.Context, projectID, id int64) ([]store.CaseProof, error) {
	if _, err := l.store.Case(ctx, projectID, id); err != nil {
		return nil, err
	}
	proofs, err := l.store.CaseProofs(ctx, projectID, id)
	if at := slices.IndexFunc(proofs, func(proof store.CaseProof) bool { return proof.Lapsed }); at >= 0 {
		proofs = proofs[:max(at, 1)]
	}
	return proofs, err
}

// SeenFault names a fault in the proof that someone saw.
type SeenFault struct {
	CaseID, Version int64
	Fingerprint, ID string
}

// Waive records under a person's name that a surviving fault does not matter.
func (l *Library) Waive(ctx context.Context, by store.Actor, seen SeenFault, reason string) error {
	if reason = strings.TrimSpace(store.Storable(reason)); reason == "" {
		return refusal("no_reason", "a waiver needs a reason", "豁免必须给出理由")
	}
	return l.setWaiver(ctx, by, seen, &quality.Waiver{Reason: reason, By: by.Name, At: time.Now()})
}

// WithdrawWaiver makes a waived fault count again.
func (l *Library) WithdrawWaiver(ctx context.Context, by store.Actor, seen SeenFault) error {
	return l.setWaiver(ctx, by, seen, nil)
}

func (l *Library) setWaiver(ctx context.Context, by store.Actor, seen SeenFault, waiver *quality.Waiver) error {
	return l.store.Write(ctx, func(tx *store.Tx) error {
		proof, fault, err := waivable(ctx, tx, by.ProjectID, seen)
		if err != nil || waiver == nil && fault.Waiver == nil {
			return err
		}
		if err := tx.SetWaiver(ctx, proof, fault.ID, waiver); err != nil {
			return err
		}
		subject := fmt.Sprintf("%s (v%d), %s", proof.Proof.Name, proof.Version, fault.Description)
		if waiver == nil {
			return tx.Audit(ctx, by, "proof.withdraw", subject)
		}
		return tx.Audit(ctx, by, "proof.waive", subject+": "+waiver.Reason)
	})
}

func waivable(ctx context.Context, tx *store.Tx, projectID int64, seen SeenFault) (proof store.CaseProof, fault quality.Fault, err error) {
	proofs, err := tx.CaseProofs(ctx, projectID, seen.CaseID)
	if err != nil {
		return proof, fault, err
	}
	at := slices.IndexFunc(proofs, func(proof store.CaseProof) bool { return proof.Version == seen.Version })
	if at < 0 {
		return proof, fault, store.ErrNotFound
	}
	if proof = proofs[at]; proof.Lapsed || proof.Proof.Fingerprint != seen.Fingerprint {
		return proof, fault, store.ErrStale
	}
	if at = slices.IndexFunc(proof.Proof.Faults, func(fault quality.Fault) bool { return fault.ID == seen.ID }); at < 0 {
		return proof, fault, store.ErrNotFound
	}
	switch fault = proof.Proof.Faults[at]; {
	case fault.Caught:
		err = refusal("caught", "the case catches this fault, so there is nothing to waive", "用例能发现该故障，无需豁免")
	case fault.Waiver != nil && fault.Waiver.By == "":
		err = refusal("waived_in_case", "this fault is waived in the case's text", "该故障已在用例文本中豁免").
			Try("change the case's waive key", "请修改用例的 waive 键")
	}
	return proof, fault, err
}
