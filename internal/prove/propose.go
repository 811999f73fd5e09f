package prove

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sentinel/internal/draft"
	"sentinel/internal/engine"
	"sentinel/internal/guard"
	"sentinel/internal/match"
	"sentinel/internal/tree"
)

// mostTried bounds the search among the lines of a page or the values of an answer.
const mostTried = 500

// assertion is a step that could be proposed, with a way to tell how it would fare after an action.
type assertion struct {
	step string
	args *tree.Node
	// holds is asked only of an action whose page or answer was seen.
	holds func(*engine.Action) bool
}

// propose finds an assertion that would hold in every clean run and fail in each of the survivors, and the step that it goes after.
// Two clean runs must agree on it, which rules out IDs, times and mock values.
func (s *subject) propose(survivors []*run, masker *guard.Masker) (yaml string, after int) {
	var clean []*run
	for _, r := range s.rows {
		clean = append(clean, r.before, r.after)
	}
	first := survivors[0]
	actions := first.row.before.trial.Actions
	var earlier *engine.View
	for _, step := range slices.Sorted(maps.Keys(actions)) {
		unseen := func(r *run) bool { a := r.trial.Actions[step]; return a == nil || a.Page == nil && a.Answer == nil }
		action := actions[step]
		if step >= first.fault.step && !slices.ContainsFunc(slices.Concat(clean, survivors), unseen) {
			var candidates []assertion
			if action.Page == nil {
				candidates = answerAssertions(action.Answer, masker)
			} else {
				candidates = pageAssertions(s.planned.Steps[step-1], action, first.trial.Actions[step].Page, earlier, masker)
			}
			if yaml = firstToTell(candidates, step, clean, survivors, masker); yaml != "" {
				return yaml, action.LastStep
			}
		}
		if action.Page != nil {
			earlier = action.Page
		}
	}
	return "", 0
}

func firstToTell(candidates []assertion, step int, clean, survivors []*run, masker *guard.Masker) string {
	for _, candidate := range candidates {
		holds := func(r *run) bool { return candidate.holds(r.trial.Actions[step]) }
		if slices.ContainsFunc(survivors, holds) || slices.ContainsFunc(clean, func(r *run) bool { return !holds(r) }) {
			continue
		}
		secret := false
		candidate.args.Walk(func(node *tree.Node) {
			secret = secret || masker.Body(node.Text) != node.Text || strings.Contains(node.Text, guard.Mask)
		})
		if !secret {
			candidate.args.Style = tree.Flow
			return string(draft.Render(draft.File{Documents: []*tree.Node{tree.NewList(tree.NewMap().Set(candidate.step, candidate.args))}}))
		}
	}
	return ""
}

// comparing makes an assertion with one matcher, beside the keys that args has already.
func comparing(step string, args *tree.Node, mode match.Mode, matcher string, operand any, read func(*engine.Action) (any, bool)) assertion {
	written := operand
	if text, isText := operand.(string); isText {
		written = literal(text)
	}
	return assertion{step, args.Set(matcher, tree.FromValue(written)), func(action *engine.Action) bool {
		observed, found := read(action)
		return match.Check{Mode: mode, Expected: match.Matchers{matcher: operand}, Observed: observed, Missing: !found}.Holds()
	}}
}

func literal(text string) string { return strings.ReplaceAll(text, "{{", "{{{{") }

var dateOrTime = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d{1,4}[-/.]\d{1,2}[-/.]\d|\d:\d\d|\d\s*[年月日]|` +
		`\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d|\b1\d{9}(\d{3})?\b`)
})

// lasts reports whether a value is short enough to quote, and could still be there tomorrow.
func lasts(text string) bool {
	const longest = 80
	return text != "" && len([]rune(text)) <= longest && !dateOrTime().MatchString(text)
}
