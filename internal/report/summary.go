package report

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"sentinel/internal/guard"
	"sentinel/internal/record"
)

// explained is how many entries of one kind a summary shows, unless it is verbose.
const explained = 30

// Summary explains what did not pass, then gives the verdict and where the report is. It needs no Progress before it.
func (t *Terminal) Summary(run *record.Run) {
	t.mu.Lock()
	defer t.mu.Unlock()
	layout := textLayout{
		words: t.words, plan: run.Plan, dir: filepath.ToSlash(cmp.Or(t.options.Dir, run.Dir)), width: t.options.Width, paint: t.paint,
	}
	results := run.Results
	t.section(len(results.Cases), func(i int) bool { return results.Cases[i].Status == record.Failed }, func(i int) string {
		return "\n" + layout.failure(&results.Cases[i], &results.Cases[i].AttemptResult, nil)
	})
	blocked := groupByCause(results.Cases)
	t.section(len(blocked), func(int) bool { return true }, func(i int) string {
		return "\n" + layout.failure(blocked[i][0], &blocked[i][0].AttemptResult, blocked[i][1:])
	})
	gap := "\n"
	t.section(len(results.Cases), func(i int) bool { return t.remark(&results.Cases[i]) != "" }, func(i int) string {
		result := &results.Cases[i]
		line := fmt.Sprintf("%s%s %s%s%s\n", gap, t.paint.status(result.Status, t.badge(result.Status)),
			guard.Inert(t.title(result.Name, result.Row)), t.t(": ", "："), guard.Inert(t.remark(result)))
		gap = ""
		return line
	})
	fmt.Fprintf(&t.pending, "\n%s\n%s%s\n%s%s\n", t.paint.status(results.Status, t.verdict(results)),
		t.tally(results.Summary, t.paint.status), t.paint.dim(t.f(" (%s, seed %d)", "（%s，种子 %d）", duration(results.DurationMS), results.Seed)),
		t.paint.dim(t.t("Report: ", "报告：")), guard.Inert(path.Join(layout.dir, record.ReportFile)))
	t.flush(nil)
}

// section prints the entries that are wanted, and counts those that there is no room for.
func (t *Terminal) section(n int, wanted func(int) bool, entry func(int) string) {
	count := 0
	for i := range n {
		if !wanted(i) {
			continue
		}
		if count++; count <= explained || t.options.Verbose {
			t.pending.WriteString(entry(i))
		}
	}
	if count > explained && !t.options.Verbose {
		t.pending.WriteString(t.f("\n… and %d more, in the report\n", "\n… 还有 %d 项，见报告\n", count-explained))
	}
}

// groupByCause gathers the blocked instances that share a cause, in the order of each group's first.
func groupByCause(cases []record.CaseResult) [][]*record.CaseResult {
	var groups [][]*record.CaseResult
	index := map[string]int{}
	for i := range cases {
		cause := sharedCause(&cases[i])
		if cause == "" {
			continue
		}
		if _, seen := index[cause]; !seen {
			index[cause], groups = len(groups), append(groups, nil)
		}
		groups[index[cause]] = append(groups[index[cause]], &cases[i])
	}
	return groups
}

// remark is what there is to say of an instance that has no failure, yet did not simply pass.
func (w words) remark(result *record.CaseResult) string {
	switch {
	case result.Failure != nil:
		return ""
	case result.Status == record.Skipped:
		return result.Skip
	case result.Status == record.PassedWithRecovery:
		remark := w.f("passed on attempt %d", "第 %d 次尝试才通过", result.Attempt)
		if cause := result.Earlier[0].Failure; cause != nil {
			remark += w.t("; at first: ", "；首次：") + cause.Full.Summary.In(w.code)
		}
		return remark
	}
	var parts []string
	for i := range result.Steps {
		if step := &result.Steps[i]; step.Status == record.Interrupted {
			parts = append(parts, w.f("this may or may not have happened: %s", "无法确定这一步是否已生效：%s", w.describe(step.Step)))
		}
	}
	if warning := w.cleanup(&result.AttemptResult); warning != "" {
		parts = append(parts, w.f("cleanup %s", "清理%s", warning))
	}
	return strings.Join(parts, w.t("; ", "；"))
}
