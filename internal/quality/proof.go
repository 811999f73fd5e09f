package quality

import (
	"slices"
	"time"

	"sentinel/internal/lang"
)

// ProofFormat is the version of proof.json.
const ProofFormat = 1

// Verdict says whether a case is able to fail.
type Verdict string

// The verdicts.
const (
	Proven     Verdict = "PROVEN"
	Weak       Verdict = "WEAK"
	NotPassing Verdict = "NOT_PASSING"
)

// Proofs is proof.json.
type Proofs struct {
	Format int     `json:"format"`
	Cases  []Proof `json:"cases"`
}

// Proof is how one case did under injected faults.
type Proof struct {
	Name          string    `json:"name"`
	File          string    `json:"file"`
	Fingerprint   string    `json:"fingerprint" doc:"Of the case as it was proven. The proof lapses when this changes."`
	Verdict       Verdict   `json:"verdict" enum:"PROVEN,WEAK,NOT_PASSING"`
	Score         Ratio     `json:"score" doc:"The faults caught, lesser ones too."`
	Why           lang.Text `json:"why,omitzero" required:"false" doc:"What kept a clean run from passing, or why no fault applies."`
	Faults        []Fault   `json:"faults"`
	UnusedWaivers []string  `json:"unused_waivers,omitempty" doc:"The waivers of the case file that name no fault."`
}

// Fault is one injected fault, and what became of it.
type Fault struct {
	ID            string `json:"id" doc:"Names it within its case, for a waiver."`
	Description   string `json:"description"`
	DescriptionZH string `json:"description_zh"`
	Step          int    `json:"step" doc:"The action that it was applied to, among the planned steps."`
	Decisive      bool   `json:"decisive" doc:"A lesser fault adds only to the score."`
	Caught        bool   `json:"caught"`
	// CaughtBy is the failure that showed it. Risk and Proposal are for a fault that survived.
	CaughtBy lang.Text `json:"caught_by,omitzero" required:"false"`
	Risk     lang.Text `json:"risk,omitzero" required:"false" doc:"What could break unnoticed."`
	Proposal string    `json:"proposal,omitempty" doc:"Steps, as YAML, that would catch it."`
	// ProposalAfter is where the proposal goes.
	ProposalAfter int     `json:"proposal_after,omitempty" doc:"The planned step that the proposal goes right after."`
	Waiver        *Waiver `json:"waiver,omitempty"`
	EndedEarly    bool    `json:"ended_early,omitempty" doc:"A wait was cut short, since its end was known."`
	Instances     []int   `json:"instances,omitempty" doc:"Its runs, one a data row, in the record in the folder faults."`
}

// Waiver is a person's word that a surviving fault does not matter.
type Waiver struct {
	Reason string    `json:"reason"`
	By     string    `json:"by,omitempty"`
	At     time.Time `json:"at,omitzero" required:"false"`
}

// Conclude sets the verdict and the score from the faults. Waivers cannot prove a case that caught no decisive fault.
func (p *Proof) Conclude() {
	p.Score = Ratio{}
	for _, fault := range p.Faults {
		p.Score.add(fault.Caught)
	}
	if p.Verdict == NotPassing {
		return
	}
	caught := slices.ContainsFunc(p.Faults, func(f Fault) bool { return f.Decisive && f.Caught })
	survived := slices.ContainsFunc(p.Faults, func(f Fault) bool { return f.Decisive && !f.Caught && f.Waiver == nil })
	if p.Verdict = Weak; caught && !survived {
		p.Verdict = Proven
	}
}
