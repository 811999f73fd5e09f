package load

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"sentinel/internal/requirement"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// criteria makes one case of each criterion in a requirement document.
func criteria(file *testcase.File, kind fileKind) []testcase.Draft {
	parse := requirement.ParseText
	if kind == markdownKind {
		parse = requirement.ParseMarkdown
	}
	var drafts []testcase.Draft
	for _, req := range parse(file.Text) {
		for _, criterion := range req.Criteria {
			first := criterion.Lines[0]
			steps := file.Sentence(criterion.Text, tree.Position{Line: first.Number, Column: first.Column})
			drafts = append(drafts, testcase.Draft{Case: &testcase.Case{
				Name:     criterion.ID + " " + gist(req.Title, criterion.Text, steps),
				File:     file.Name,
				Line:     first.Number,
				Priority: cmp.Or(criterion.Priority, req.Priority, testcase.DefaultPriority),
				Scenario: req.Title,
				Covers:   []string{criterion.ID},
				Steps:    steps,
			}})
		}
	}
	if len(drafts) == 0 {
		file.Report(testcase.Source{File: file.Name}, "the document holds no criteria; write each as a list item, under a heading such as \"## AUTH-1 Sign in\"")
	}
	return drafts
}

// nameColumns is how wide a name may be after its ID.
const nameColumns = 80

// gist is a criterion whole if it fits. A longer one is known by what it expects, since most start with the same sign-in.
func gist(title, text string, steps []testcase.Step) string {
	if uniseg.StringWidth(text) <= nameColumns {
		return shorten(text)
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
	return shorten(text)
}

// withVerb gives a clause such as `not to see "Error"` the "expect" that it shares with the one before.
func withVerb(step testcase.Step) string {
	words, _, _ := strings.Cut(" "+strings.ToLower(step.Source.Clause), `"`)
	if step.Asserts() && strings.Contains(words, " to ") && !strings.Contains(words, "expect") && !strings.Contains(words, "should") {
		return "expect " + step.Source.Clause
	}
	return step.Source.Clause
}

// shorten keeps the start of a text, up to a word's end where the language has spaces, and never half a template.
func shorten(text string) string {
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
