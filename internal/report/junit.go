package report

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"
	"time"

	"sentinel/internal/guard"
	"sentinel/internal/record"
)

// These types keep to the strictest reader, the junit-10 schema of Jenkins's xUnit plugin.
type (
	junitTotals struct {
		Name     string       `xml:"name,attr"`
		Tests    int          `xml:"tests,attr"`
		Failures int          `xml:"failures,attr"`
		Errors   int          `xml:"errors,attr"`
		Time     junitSeconds `xml:"time,attr"`
	}
	junitRun struct {
		XMLName xml.Name `xml:"testsuites"`
		junitTotals
		Suites []*junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		junitTotals
		Skipped   int         `xml:"skipped,attr"`
		Timestamp string      `xml:"timestamp,attr,omitempty"`
		Cases     []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Name      string        `xml:"name,attr"`
		Classname string        `xml:"classname,attr"`
		Time      junitSeconds  `xml:"time,attr"`
		Failure   *junitProblem `xml:"failure"`
		Error     *junitProblem `xml:"error"`
		Skipped   *junitProblem `xml:"skipped"`
		Output    *junitText    `xml:"system-out"`
	}
	junitProblem struct {
		Type    string `xml:"type,attr"`
		Message string `xml:"message,attr"`
		junitText
	}
	junitText struct {
		Text string `xml:",cdata"`
	}
	junitSeconds int64 // held as milliseconds
)

func (s junitSeconds) MarshalText() ([]byte, error) { return []byte(exactSeconds(int64(s))), nil }

func writeJUnit(to io.Writer, run *record.Run, w words) error {
	layout := textLayout{words: w, run: run, dir: run.Plan.Folder, width: 120}
	root := junitRun{junitTotals: junitTotals{Name: "Sentinel", Time: junitSeconds(run.Results.DurationMS)}}
	suites, seen := map[string]*junitSuite{}, map[[2]string]int{}
	add := func(file string, started time.Time, c junitCase) {
		suite := suites[file]
		if suite == nil {
			suite = &junitSuite{junitTotals: junitTotals{Name: guard.Inert(file)}}
			suites[file], root.Suites = suite, append(root.Suites, suite)
		}
		if suite.Timestamp == "" && !started.IsZero() {
			suite.Timestamp = started.UTC().Format("2006-01-02T15:04:05")
		}
		c.Classname = className(suite.Name)
		// GitLab shows only one of the tests that share a class and a name.
		key := [2]string{c.Classname, c.Name}
		for seen[key]++; seen[key] > 1; seen[key]++ {
			c.Name = fmt.Sprintf("%s #%d", c.Name, seen[key])
			key[1] = c.Name
		}
		suite.Cases, suite.Time = append(suite.Cases, c), suite.Time+c.Time
		if c.Skipped != nil {
			suite.Skipped++
		}
		suite.count(c)
		root.count(c)
	}
	for i := range run.Results.Cases {
		result := &run.Results.Cases[i]
		add(result.File, result.StartedAt, junitCaseOf(layout, result))
	}
	// A run that ended early is not green even if every case in it is.
	if status := run.Results.Status; (status == record.Interrupted || status == record.Cancelled) && root.Errors == 0 {
		problem := &junitProblem{Type: string(status), Message: w.verdict(run.Results)}
		add("sentinel", run.Results.StartedAt, junitCase{Name: "the run ends", Error: problem})
	}
	out := bufio.NewWriterSize(to, bufferBytes)
	_, _ = out.WriteString(xml.Header) // Flush reports the first error of any write
	encoder := xml.NewEncoder(out)
	encoder.Indent("", "  ")
	err := encoder.Encode(root)
	return errors.Join(err, out.WriteByte('\n'), out.Flush())
}

func (t *junitTotals) count(c junitCase) {
	t.Tests++
	if c.Failure != nil {
		t.Failures++
	}
	if c.Error != nil {
		t.Errors++
	}
}

// className turns cases/login.case.yaml into cases.login, since Jenkins reads what follows the last dot as the class.
func className(file string) string {
	name := strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), ".case")
	return cmp.Or(strings.Trim(strings.ReplaceAll(strings.ReplaceAll(name, `\`, "/"), "/", "."), "."), file)
}

func junitCaseOf(layout textLayout, result *record.CaseResult) junitCase {
	// The name is the same in every language, or a test's history in CI would start again.
	c := junitCase{Name: guard.Inert(words{}.title(result.Name, result.Row)), Time: junitSeconds(result.DurationMS)}
	switch {
	case result.Status == record.Skipped:
		c.Skipped = &junitProblem{Type: string(result.Status), Message: guard.Inert(result.Skip)}
	case result.Failure != nil:
		problem := &junitProblem{Type: guard.Inert(string(result.Failure.Class)), Message: guard.Inert(result.Failure.In(layout.code))}
		problem.Text = quoted(layout.failure(result, &result.AttemptResult, nil))
		if c.Failure = problem; result.Status != record.Failed {
			problem.Type, c.Failure, c.Error = string(result.Status)+"/"+problem.Type, nil, problem
		}
	case !result.Status.IsPass():
		c.Error = &junitProblem{Type: string(result.Status), Message: layout.unfinished(result.Status)}
		c.Error.Text = quoted(guard.Inert(layout.remark(result)))
	}
	var output []string
	if review := layout.review(result); review != "" {
		output = append(output, quoted(guard.Inert(review)))
	}
	attachments := evidenceOf(&result.AttemptResult, record.ScreenshotEvidence)
	for i := range result.Earlier {
		if attempt := &result.Earlier[i]; attempt.Failure != nil {
			output = append(output, layout.f("Attempt %d:", "第 %d 次尝试：", attempt.Attempt), quoted(layout.failure(result, attempt, nil)))
			attachments = append(attachments, evidenceOf(attempt, record.ScreenshotEvidence)...)
		}
	}
	// GitLab shows only the first attachment, so the picture of the failure leads.
	listed := map[string]bool{}
	for _, evidence := range append(keyEvidence(&result.AttemptResult), attachments...) {
		if evidence.Kind == record.ScreenshotEvidence && !listed[evidence.Path] {
			listed[evidence.Path] = true
			output = append(output, "[[ATTACHMENT|"+quoted(guard.Inert(filepath.ToSlash(path.Join(layout.dir, evidence.Path))))+"]]")
		}
	}
	if len(output) > 0 {
		c.Output = &junitText{strings.Join(output, "\n") + "\n"}
	}
	return c
}

// quoted keeps a page's words from asking CI to publish a file of their choosing.
func quoted(text string) string { return strings.ReplaceAll(text, "[[ATTACHMENT|", "[[ATTACHMENT |") }

func (w words) unfinished(status record.Status) string {
	if status == record.Cancelled {
		return w.t("The run was stopped before this case ended.", "该用例结束前，运行已被停止。")
	}
	return w.t("The run was cut short before this case ended.", "该用例结束前，运行意外中断。")
}
