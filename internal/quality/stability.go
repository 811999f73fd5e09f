package quality

import (
	"slices"

	"sentinel/internal/record"
)

// HistoryLength is how many of a case's runs its stability rests on.
const HistoryLength = 20

// Outcome is how a case did in one run that decided something: the worst of its rows.
type Outcome struct {
	Run         int64         `json:"run"`
	Instance    int           `json:"instance"`
	Build       string        `json:"build,omitempty"`
	Status      record.Status `json:"status" enum:"PASSED,PASSED_WITH_RECOVERY,FAILED"`
	DurationMS  int64         `json:"duration_ms" doc:"Of all its rows."`
	Cause       Cause         `json:"cause,omitempty" doc:"Of its failure, also one that a retry overcame."`
	Retried     bool          `json:"retried,omitempty"`
	Healed      bool          `json:"healed,omitempty" doc:"It went on with a repaired locator."`
	Fingerprint string        `json:"fingerprint"`
	Locators    string        `json:"locators,omitempty" doc:"Changes with the targets that the case names."`
}

// Stability is what a case's last runs say about it.
type Stability struct {
	Passes         Ratio         `json:"passes" doc:"Runs that passed at the first attempt."`
	RetryPasses    Ratio         `json:"retry_passes" doc:"First failures that passed on retry, of those retried."`
	MeanMS         int64         `json:"mean_ms"`
	P95MS          int64         `json:"p95_ms"`
	Causes         map[Cause]int `json:"causes"`
	LocatorChanges int           `json:"locator_changes"`
	Heals          int           `json:"heals"`
	Flaky          bool          `json:"flaky"`
}

// Measure reads a case's outcomes in one environment, oldest first.
func Measure(history []Outcome) Stability {
	history = history[max(len(history)-HistoryLength, 0):]
	stability := Stability{Causes: map[Cause]int{}, Flaky: isFlaky(history)}
	if len(history) == 0 {
		return stability
	}
	durations := make([]int64, len(history))
	for i, outcome := range history {
		stability.Passes.add(outcome.Status == record.Passed)
		if outcome.Retried {
			stability.RetryPasses.add(outcome.Status.IsPass())
		}
		if outcome.Cause != "" {
			stability.Causes[outcome.Cause]++
		}
		if outcome.Healed {
			stability.Heals++
		}
		if i > 0 && outcome.Locators != history[i-1].Locators {
			stability.LocatorChanges++
		}
		durations[i], stability.MeanMS = outcome.DurationMS, stability.MeanMS+outcome.DurationMS
	}
	slices.Sort(durations)
	stability.MeanMS, stability.P95MS = stability.MeanMS/int64(len(history)), durations[(len(durations)*95+99)/100-1]
	return stability
}

// isFlaky reports whether the case, as it is now, has both failed and passed with nothing changed in between.
// Between builds, or runs with no label, the product may have changed: there it takes two failures that were not the product's.
// An outage says nothing about the case.
func isFlaky(history []Outcome) bool {
	passed, failed, comebacks, down := map[string]bool{}, map[string]bool{}, 0, false
	for _, outcome := range history {
		if outcome.Fingerprint != history[len(history)-1].Fingerprint || outcome.Cause == Environment {
			continue
		}
		if outcome.Status.IsPass() {
			if outcome.Retried {
				return true
			} else if down {
				comebacks++
			}
			passed[outcome.Build], down = true, false
		} else {
			failed[outcome.Build], down = true, outcome.Cause != Product
		}
		if outcome.Build != "" && passed[outcome.Build] && failed[outcome.Build] {
			return true
		}
	}
	return comebacks >= 2
}
