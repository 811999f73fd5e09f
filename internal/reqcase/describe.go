package reqcase

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"sentinel/internal/requirement"
	"sentinel/internal/testcase"
)

// Describe makes a criterion's case but for its steps and its place. The steps help to name it.
func Describe(title, priority string, criterion requirement.Criterion, steps []testcase.Step) *testcase.Case {
	described := &testcase.Case{
		Name:     criterion.ID + " " + cmp.Or(Shorten(criterion.Title), gist(title, criterion.Text, steps)),
		Priority: cmp.Or(criterion.Priority, priority, testcase.DefaultPriority),
		Scenario: title,
		Covers:   []string{criterion.ID},
	}
	if criterion.Security {
		described.Tags = []string{"security"}
	}
	return described
}

// nameColumns is how wide a name may be after its ID.
const nameColumns = 80

// gist is a criterion whole if it fits. A longer one is known by what it expects, since most start with the same sign-in.
func gist(title, text string, steps []testcase.Step) string {
	if uniseg.StringWidth(text) <= nameColumns {
		return Shorten(text)
	}
	for _, step := range slices.Backward(steps) {
		if (step.Asserts() || step.Type == "MANUAL_CHECK") && step.Source.Clause != "" {
			text = withVerb(step)
			break
		}
	}
	if title != "" && uniseg.StringWidth(title) <= nameColumns/2 {
		text = title + ": " + text
	}
	return Shorten(text)
}

// withVerb gives a clause such as `not to see "Error"` the "expect" that it shares with the one before.
func withVerb(step testcase.Step) string {
	words, _, _ := strings.Cut(" "+strings.ToLower(step.Source.Clause), `"`)
	if step.Asserts() && strings.Contains(words, " to ") && !strings.Contains(words, "expect") && !strings.Contains(words, "should") {
		return "expect " + step.Source.Clause
	}
	return step.Source.Clause
}

// Shorten keeps the start of a text, up to a word's end where the language has spaces, and never half a template.
func Shorten(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	end, columns := 0, 0
	for clusters := uniseg.NewGraphemes(text); clusters.Next() && columns+clusters.Width() <= nameColumns; {
		_, end = clusters.Positions()
		columns += clusters.Width()
	}
	if end == len(text) {
		return text
	}
	start := text[:end]
	if space := strings.LastIndexByte(start, ' '); space > len(start)*2/3 {
		start = start[:space]
	}
	if open := strings.LastIndex(start, "{{"); open > strings.LastIndex(start, "}}") {
		start = start[:open]
	}
	return strings.TrimRight(start, ",;，；、{") + "…"
}
