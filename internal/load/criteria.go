package load

import (
	"cmp"
	"strings"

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
			drafts = append(drafts, testcase.Draft{Case: &testcase.Case{
				Name:     criterion.ID + " " + shorten(criterion.Text),
				File:     file.Name,
				Line:     first.Number,
				Priority: cmp.Or(criterion.Priority, req.Priority, testcase.DefaultPriority),
				Scenario: req.Title,
				Covers:   []string{criterion.ID},
				Steps:    file.Sentence(criterion.Text, tree.Position{Line: first.Number, Column: first.Column}),
			}})
		}
	}
	if len(drafts) == 0 {
		file.Report(testcase.Source{File: file.Name}, "the document holds no criteria; write each as a list item, under a heading such as \"## AUTH-1 Sign in\"")
	}
	return drafts
}

// shorten keeps the start of a criterion, up to a word's end where the language has spaces.
func shorten(text string) string {
	const longest = 60
	characters := []rune(strings.Join(strings.Fields(text), " "))
	if len(characters) <= longest {
		return string(characters)
	}
	start := string(characters[:longest])
	if space := strings.LastIndexByte(start, ' '); space > len(start)*2/3 {
		start = start[:space]
	}
	return strings.TrimRight(start, ",;，；、") + "…"
}
