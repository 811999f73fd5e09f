package report

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"golang.org/x/net/html"

	"sentinel/internal/lang"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// judgementOf has text in every place that a user can fill.
func judgementOf(text string, failures int) Judgement {
	subject := quality.Subject{Requirements: []quality.Requirement{{Code: text, Criteria: []quality.Criterion{{Code: text, Priority: "P0", Security: true}}}}}
	for range failures {
		subject.Cases = append(subject.Cases, quality.Case{Name: text, File: text, Priority: "P0", Result: quality.Result{Status: record.Failed}})
	}
	j := Judge(subject)
	comparison := quality.Compare(subject.Cases, func(*quality.Case) quality.Result { return quality.Result{Status: record.Passed} })
	j.Build, j.Environment, j.Against = text, text, &Against{Build: text, Comparison: comparison, Changes: comparison.Changes}
	j.Gate = j.Gate.Overridden(quality.Override{Advice: quality.Hold, By: text, Reason: text})
	return j
}

func rendered(t *testing.T, source string) (elements []string, text string) {
	var page bytes.Buffer
	must(t, goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote)).Convert([]byte(source), &page))
	document, err := html.Parse(&page)
	must(t, err)
	for node := range document.Descendants() {
		if node.Type == html.TextNode {
			text += node.Data
		} else {
			elements = append(elements, node.Data)
		}
	}
	return elements, text
}

func TestUsersTextStaysTextInMarkdown(t *testing.T) {
	forgeWouldLink := regexp.MustCompile(`[@#!~%$&:]\w|://|www\.\w|GH-\d|(?m:^/)`)
	for _, language := range []lang.Code{lang.EN, lang.ZH} {
		want, _ := rendered(t, judgementOf("plain", 1).Markdown(language))
		for _, text := range []string{
			"[a](https://x.test) ![b](c)", "<img src=x><!--", "a | b\n\n# c", "`a` *b* _c_ ~~d~~", `a\|b\`, "@all #12 GH-3 !4 ~bug %v1 $5 &6", ":tada:",
			"www.x.test a@x.test", "&lt;b&gt;", "- a", "1. a", "12) a", "+ a", "---", "===", "> a", "# a", "/close", "    a", "```", "[^1]", "%s %!",
		} {
			got, shown := rendered(t, judgementOf(text, 1).Markdown(language))
			if !slices.Equal(got, want) {
				t.Errorf("%q changed the elements:\n%v\n%v", text, got, want)
			}
			if found := forgeWouldLink.FindString(shown); found != "" {
				t.Errorf("%q leaves %q", text, found)
			}
			if strings.Count(strings.ReplaceAll(shown, string(wordJoiner), ""), strings.Join(strings.Fields(text), " ")) < 10 {
				t.Errorf("%q is not shown as it is:\n%s", text, shown)
			}
		}
	}
}

func TestHostileTextStaysTextInTheGate(t *testing.T) {
	var out bytes.Buffer
	NewTerminal(&out, TerminalOptions{}).Gate(judgementOf("\x1b[2J"+hostile, 1))
	checkInert(t, "the terminal", out.String())
	checkInert(t, "the Markdown", strings.NewReplacer(`\\`, `\`, `\[`, "[").Replace(judgementOf(hostile, 1).Markdown(lang.EN)))
}

func TestALargeGateFitsAComment(t *testing.T) {
	text := judgementOf(strings.Repeat("long ", 100), 10_000).Markdown(lang.EN)
	if len(text) > 65_000 || !strings.Contains(text, fmt.Sprintf("and %d more", 10_000-listedPerFinding)) {
		t.Errorf("%d bytes:\n%.2000s", len(text), text)
	}
}
