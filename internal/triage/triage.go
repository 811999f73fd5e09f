// Package triage says why an instance failed, from its record alone. When in doubt it blames the product.
package triage

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"sentinel/internal/lang"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// History gives a case's earlier outcomes in the same environment, oldest first.
type History func(*record.CaseResult) []quality.Outcome

// Diagnose explains, by instance, each one that failed, was blocked or passed only on retry. History may be nil.
func Diagnose(run *record.Run, history History) map[int]quality.Diagnosis {
	r := &recorded{Run: run, history: history, attempts: map[*record.AttemptResult]*attempt{}}
	diagnoses, signIns := map[int]quality.Diagnosis{}, map[string]quality.Diagnosis{}
	var waiting []*scene // for the instance that ran their login flow
	for i := range run.Results.Cases {
		scenes := r.scenesOf(&run.Results.Cases[i])
		if len(scenes) == 0 {
			continue
		}
		s, diagnosis := scenes[len(scenes)-1], conclude(scenes)
		diagnoses[s.instance.Instance] = diagnosis
		if s.problem.Code == "login" {
			waiting = append(waiting, s)
		}
		for _, failed := range scenes {
			if key := failed.signInFailure(); key != "" && failed.step.Phase == record.PhaseLogin {
				signIns[key] = diagnosis
			}
		}
	}
	for _, s := range waiting {
		if diagnosis, known := signIns[s.signInFailure()]; known {
			diagnoses[s.instance.Instance] = diagnosis
		}
	}
	return diagnoses
}

// finding is one rule's answer.
type finding struct {
	quality.Diagnosis
	// doubt marks what is put down to the product only because nothing cleared it.
	doubt bool
}

// found makes a finding. Failures with the same cause and the same key are one group.
func found(cause quality.Cause, confidence quality.Confidence, summary lang.Text, key ...string) *finding {
	sum := sha256.Sum256([]byte(string(cause) + "\x00" + strings.Join(key, "\x00")))
	return &finding{Diagnosis: quality.Diagnosis{Cause: cause, Confidence: confidence, Summary: summary, Group: hex.EncodeToString(sum[:8])}}
}

func (f *finding) because(clues ...quality.Clue) *finding {
	f.Evidence = append(f.Evidence, clues...)
	return f
}

// rules are tried in order, the surest signs first.
var rules = []func(*scene) *finding{
	incompleteCase, serverError, networkFault, clearRace, cameLate, clearLocator, scriptError, possibleRace, readTooSoon, possibleLocator,
	brokenRequest, flaky,
}

func (s *scene) diagnose() *finding {
	f := s.firstFinding()
	f.Evidence = slices.Insert(f.Evidence, 0, s.clue(s.problem.Summary))
	if s.passedLater() {
		f.because(quality.Clue{
			Text: lang.Textf("attempt %d passed", "第 %d 次尝试通过了", s.instance.Attempt), Instance: s.instance.Instance, Attempt: s.instance.Attempt,
		})
	}
	return f
}

func (s *scene) firstFinding() *finding {
	for _, rule := range rules {
		if f := rule(s); f != nil {
			return f
		}
	}
	return wrongResult(s)
}

// conclude picks among the failed attempts. A defect seen in any of them stands, and a later attempt may only have met what an earlier one left.
func conclude(scenes []*scene) quality.Diagnosis {
	findings := mapped(scenes, (*scene).diagnose)
	for _, test := range []func(*finding) bool{
		func(f *finding) bool { return f.Cause == quality.Product && !f.doubt },
		func(f *finding) bool {
			return f.Cause != quality.Product && f.Cause != quality.Flaky && (f.Cause != quality.DataRace || f == findings[0])
		},
		func(f *finding) bool { return f.Cause == quality.Product },
	} {
		if i := slices.IndexFunc(findings, test); i >= 0 {
			return findings[i].Diagnosis
		}
	}
	return findings[0].Diagnosis
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func last[T any](items []T, test func(T) bool) (item T, ok bool) {
	for _, item := range slices.Backward(items) {
		if test(item) {
			return item, true
		}
	}
	return item, false
}

func highIf(sure bool) quality.Confidence {
	if sure {
		return quality.High
	}
	return quality.Medium
}

func mediumIf(likely bool) quality.Confidence {
	if likely {
		return quality.Medium
	}
	return quality.Low
}
