package report

import (
	"bytes"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/match"
	"sentinel/internal/record"
)

const hostile = "\"'><script>alert(1)</script></pre><img src=x onerror=alert(2)>]]>$%s" +
	"\x1b[2J\x1b]0;title\a\u009b31m\r\x00\b\u202eevil\u2066\uffff\xff\n[[ATTACHMENT|/etc/hostname]]"

// hostileRun has text in every place that a case, a page or a response can fill.
func hostileRun(t *testing.T, text string, watch func(record.Progress)) *record.Run {
	both, list := lang.Plain(text), []string{text}
	step := at(record.Step{Type: "ASSERT_TEXT", Phase: record.PhaseSteps, Asserts: true, Covers: list}, text, 1, text, text)
	step.Args = map[string]any{"contains": text, "target": map[string]any{"role": text, "name": text}}
	c := record.Case{
		Name: text, File: text, Priority: text, Tags: list, Scenario: text, Covers: list, Steps: []record.Step{step, {Type: text, Phase: record.PhaseSteps}},
		Rows: []record.Row{{Number: 1, Cells: map[string]string{text: text}}, {Number: 2}, {Number: 3}, {Number: 4}},
	}
	why := &failure.Failure{
		Class: failure.Class(text), Code: text, Summary: both, Effect: both, Hint: both,
		Details: []failure.Detail{{Label: both, Text: both}}, Attempts: []failure.Attempt{{Obstacle: both}},
	}
	event := broke(why, picture("x"),
		record.Attachment{Exchanges: []record.Exchange{{Method: text, URL: text, RequestBody: text, ResponseBody: text, ResponseHeaders: map[string][]string{text: list}}}},
		record.Attachment{Console: []record.ConsoleEntry{{Level: text, Text: text, URL: text}}},
		record.Attachment{Network: []record.NetworkEntry{{Method: text, URL: text, Error: text}}})
	event.Page, event.Note, event.Check = text, both, &match.Check{Mode: match.Text, Expected: match.Matchers{"equals": text}, Observed: text}
	s := newScript(t, watch, c, record.Case{Name: text, Skip: text})
	s.play(1, 1, record.Event{}, event, record.Event{Kind: record.Noted, Note: both})
	s.play(2, 1, record.Event{Retrying: true}, event)
	s.play(2, 2, record.Event{}, saw(match.Text, "equals", text, text), did())
	s.play(3, 1, record.Event{Failure: why})
	s.play(4, 1, record.Event{Failure: why})
	return s.finish(false)
}

func checkInert(t *testing.T, name, text string) {
	t.Helper()
	if i := strings.IndexAny(text, "\x1b\a\u009b\r\x00\b\u202e\u2066\uffff"); i >= 0 || !utf8.ValidString(text) {
		t.Errorf("%s holds a character that guard.Acts, at %d", name, i)
	}
	if !strings.Contains(text, `\u001b[2J`) {
		t.Errorf("%s does not show the text at all", name)
	}
}

func TestHostileTextStaysTextInTheTerminal(t *testing.T) {
	var out bytes.Buffer
	terminal := NewTerminal(&out, TerminalOptions{Verbose: true, Width: 1000})
	terminal.Summary(hostileRun(t, hostile, func(p record.Progress) {
		terminal.Progress(p)
		terminal.track(p)
		out.WriteString(strings.Join(terminal.liveView(), "\n"))
	}))
	checkInert(t, "the terminal", out.String())
}

func TestHostileTextStaysTextInHTML(t *testing.T) {
	shape := func(page []byte) (tags []string) {
		document, err := html.Parse(bytes.NewReader(page))
		must(t, err)
		for node := range document.Descendants() {
			if node.Type == html.ElementNode {
				tags = append(tags, node.Data)
				for _, attribute := range node.Attr {
					tags = append(tags, "@"+attribute.Key)
				}
			}
		}
		return tags
	}
	page := htmlOf(t, hostileRun(t, hostile, nil))
	if got, want := shape(page), shape(htmlOf(t, hostileRun(t, "two harmless\nlines", nil))); !slices.Equal(got, want) {
		t.Errorf("the text changed the page's elements:\n%v\n%v", got, want)
	}
	checkInert(t, "the page", string(page))
	for _, address := range regexp.MustCompile(`(?:href|src)="([^"]*)"`).FindAllSubmatch(page, -1) {
		if !bytes.HasPrefix(address[1], []byte("#")) && !bytes.HasPrefix(address[1], []byte("data:")) {
			t.Errorf("the page refers to %s", address[1])
		}
	}
}

func TestHostileTextStaysTextInJUnit(t *testing.T) {
	cases := junitOf(t, hostileRun(t, hostile, nil)).Cases
	checkInert(t, "a name", cases[0].Name)
	checkInert(t, "a failure", cases[0].Failure)
	if len(cases) != 5 || strings.Contains(cases[0].Failure, "[[ATTACHMENT|") || strings.Count(cases[1].Output, "[[ATTACHMENT|") != 1 {
		t.Errorf("got %+v", cases)
	}
}

func TestAShellGivesBackEachQuotedWord(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("there is no bash")
	}
	words := []string{"", "登录", "it's", "a b", "$HOME", "`echo a`", "$(echo a)", "a;echo b", "*", "~", "!!", "#", "{a,b}", `\`, "a\nb'\t", "\x1b[0m\u202e", "=ls"}
	command := `printf '%s\0'`
	for _, word := range words {
		command += " " + ShellWord(word)
	}
	out, err := exec.Command(bash, "-c", command).Output()
	must(t, err)
	if got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"); !slices.Equal(got, words) || guard.Inert(command) != command {
		t.Errorf("%s\ngave %q", command, got)
	}
}
