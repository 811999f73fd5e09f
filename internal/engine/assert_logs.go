package engine

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"sentinel/internal/browser"
	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/match"
	"sentinel/internal/testcase"
	"sentinel/internal/textfile"
)

// fault is one line of a log that should have none, and the parts of it that an ignore pattern may match.
type fault struct {
	line  string
	parts []string
}

func consoleErrors(page *browser.Session) (faults []fault) {
	for _, entry := range page.Console() {
		if entry.Level == "error" {
			faults = append(faults, fault{line: entry.Text, parts: []string{entry.URL}})
		}
	}
	return faults
}

func failedRequests(page *browser.Session) (faults []fault) {
	for _, entry := range page.Network() {
		address, _, _ := strings.Cut(entry.URL, "?")
		switch {
		case entry.Type == "Other" && strings.HasPrefix(path.Base(address), "favicon"), path.Base(address) == "favicon.ico":
		case entry.Status >= 400:
			faults = append(faults, fault{line: fmt.Sprintf("%s %s %d", entry.Method, entry.URL, entry.Status), parts: []string{entry.URL}})
		case entry.Error != "" && !entry.Aborted:
			faults = append(faults, fault{line: fmt.Sprintf("%s %s %s", entry.Method, entry.URL, entry.Error), parts: []string{entry.URL}})
		}
	}
	return faults
}

// assertNoneOf holds if a log has no fault once the page has settled. A fault that is there already settles the matter at once.
func assertNoneOf(s *step, page *browser.Session, faults func(*browser.Session) []fault, ignore []string, summary lang.Text) error {
	patterns := make([]*regexp.Regexp, len(ignore))
	for i, pattern := range ignore {
		var err error
		if patterns[i], err = regexp.Compile(pattern); err != nil {
			return err
		}
	}
	judge := func(browser.Reading) (*failure.Failure, bool) {
		lines, shown := []any{}, []string{}
		for _, f := range faults(page) {
			if !slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool {
				return p.MatchString(f.line) || slices.ContainsFunc(f.parts, p.MatchString)
			}) {
				first, _, _ := strings.Cut(f.line, "\n")
				lines, shown = append(lines, f.line), append(shown, first)
			}
		}
		s.check = &match.Check{Mode: match.JSON, Expected: match.Matchers{"equals": []any{}}, Observed: lines}
		if s.check.Holds() {
			return nil, false
		}
		return failure.New(failure.Assertion, "errors", "%s: %s", "%s：%s", summary, shown[0]).
			With("found", "发现", lang.Plain(strings.Join(shown[:min(len(shown), 10)], "\n"))).
			Try("if one is expected, name it under ignore", "如果某一条是预期内的，请把它写入 ignore"), true
	}
	if problem, _ := judge(browser.Reading{}); problem != nil {
		return problem
	}
	s.check = nil
	return page.Observe(s.ctx, s.limit, browser.Question{Subject: browser.Logs, Negative: true}, judge)
}

func (in *Instance) assertDownload(s *step, page *browser.Session, a *testcase.AssertDownload) error {
	return page.Observe(s.ctx, s.limit, browser.Question{Subject: browser.LastDownload}, func(reading browser.Reading) (*failure.Failure, bool) {
		file, _ := reading.Value.(browser.Download)
		if a.Name != "" {
			s.check = &match.Check{Mode: match.Text, Expected: match.Matchers{"matches": regexp.QuoteMeta(a.Name)}, Observed: file.Name}
			if !s.check.Holds() {
				return failure.New(failure.Assertion, "mismatch", "the last download is “%s”, which has no “%s” in its name",
					"最近下载的是“%s”，文件名不含“%s”", file.Name, a.Name), false
			}
		}
		if len(a.Matchers) == 0 {
			return nil, false
		}
		text, err := textfile.Decode(file.Content, in.engine.settings.Encoding)
		if err != nil {
			return failure.New(failure.Data, "encoding", "the download “%s” is not text: %v", "下载的“%s”不是文本：%v", file.Name, err), true
		}
		return s.compare(match.Check{Mode: match.Text, Expected: a.Matchers, Observed: text}, lang.Textf("the download “%s”", "下载的“%s”", file.Name)), false
	})
}
