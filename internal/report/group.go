package report

import (
	"slices"
	"strings"

	"sentinel/internal/record"
)

// group is instances that are told as one.
type group []*record.CaseResult

// groupBy gathers the instances of one status by a key, in the order of each group's first. An empty key stands alone.
func groupBy(cases []record.CaseResult, status record.Status, keyOf func(*record.CaseResult) string) []group {
	var groups []group
	index := map[string]int{}
	for i := range cases {
		if cases[i].Status != status {
			continue
		}
		key := keyOf(&cases[i])
		if _, seen := index[key]; !seen || key == "" {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], &cases[i])
	}
	return groups
}

// problems lists what failed, or what was blocked. Where there is too much to explain each, those that read alike
// are put together, the largest group first, each led by its highest priority.
func problems(cases []record.CaseResult, status record.Status) []group {
	groups := groupBy(cases, status, sharedCause)
	if len(groups) > explained {
		groups = groupBy(cases, status, likeness)
		for _, same := range groups {
			slices.SortStableFunc(same, func(a, b *record.CaseResult) int { return strings.Compare(a.Priority, b.Priority) })
		}
		slices.SortStableFunc(groups, func(a, b group) int { return len(b) - len(a) })
	}
	return groups
}

// sharedCause is the same for instances that one thing has blocked, and empty for any that is not blocked.
func sharedCause(result *record.CaseResult) string {
	if result.Status != record.Blocked || result.Failure == nil {
		return ""
	}
	cause := result.Failure.Code + " " + result.Failure.Message
	if step := result.Culprit; step != nil { // the same words from two different steps may have two causes
		cause += " " + place(step.Step.Source.File, step.Step.Source.Line, step.Step.Source.Column)
	}
	return cause
}

// likeness is a failure's summary without the requests that it names.
func likeness(result *record.CaseResult) string {
	if result.Failure == nil {
		return ""
	}
	kept := []string{string(result.Failure.Class), result.Failure.Code}
	for word := range strings.FieldsSeq(result.Failure.Full.Summary.EN) {
		if strings.HasPrefix(word, "/") || strings.Contains(word, "://") {
			kept[len(kept)-1] = strings.TrimFunc(kept[len(kept)-1], func(char rune) bool { return char >= 'A' && char <= 'Z' }) // its method
		} else {
			kept = append(kept, word)
		}
	}
	return strings.Join(kept, " ")
}
