package report

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sentinel/internal/guard"
	"sentinel/internal/record"
	"sentinel/internal/triage"
)

// explained is how many entries of one kind a summary shows, unless it is verbose.
const explained = 30

// Summary explains what did not pass, then gives the verdict and where the report is. It needs no Progress before it.
func (t *Terminal) Summary(run *record.Run) {
	t.mu.Lock()
	defer t.mu.Unlock()
	layout := textLayout{
		words: t.words, run: run, dir: filepath.ToSlash(cmp.Or(t.options.Dir, run.Dir)), width: t.options.Width, paint: t.paint,
		diagnoses: triage.Diagnose(run, nil),
	}
	results := run.Results
	for _, status := range []record.Status{record.Failed, record.Blocked} {
		groups := problems(results.Cases, status)
		if t.options.Verbose {
			groups = groupBy(results.Cases, status, sharedCause)
		}
		t.section(groups, func(same group) string { return "\n" + layout.failure(same[0], &same[0].AttemptResult, same[1:]) })
	}
	gap := "\n"
	t.section(t.remarks(results.Cases), func(same group) string {
		title := t.title(same[0].Name, same[0].Row)
		if len(same) > 1 {
			title = t.cases(len(same))
		}
		line := fmt.Sprintf("%s%s %s%s%s\n", gap, t.paint.status(same[0].Status, t.badge(same[0].Status)),
			guard.Inert(title), t.t(": ", "："), guard.Inert(t.remark(same[0])))
		gap = ""
		return line
	})
	fmt.Fprintf(&t.pending, "\n%s\n%s%s\n", t.paint.status(results.Status, t.verdict(results)),
		t.tally(results.Summary, t.paint.status), t.paint.dim(t.f(" (%s, seed %d)", "（%s，种子 %d）", duration(results.DurationMS), results.Seed)))
	if build := run.Plan.Settings.Build; build != "" {
		fmt.Fprintf(&t.pending, "%s%s\n", t.paint.dim(t.t("Build: ", "构建：")), guard.Inert(build))
	}
	if len(results.Operations) > 0 {
		fmt.Fprintf(&t.pending, "%s%s\n", t.paint.dim(t.t("Operations: ", "接口：")), t.coverage(results.Coverage()))
	}
	fmt.Fprintf(&t.pending, "%s%s\n", t.paint.dim(t.t("Report: ", "报告：")), guard.Inert(path.Join(layout.dir, record.ReportFile)))
	t.flush(nil)
}

// section prints an entry for each group, and counts the instances that there is no room for.
func (t *Terminal) section(groups []group, entry func(group) string) {
	more := 0
	for i, same := range groups {
		if i < explained || t.options.Verbose {
			t.pending.WriteString(entry(same))
		} else {
			more += len(same)
		}
	}
	if more > 0 {
		t.pending.WriteString(t.f("\n… and %d more, in the report\n", "\n… 还有 %d 项，见报告\n", more))
	}
}

// remarks lists the instances that have one. Where there are many, those skipped for one reason share a line.
func (t *Terminal) remarks(cases []record.CaseResult) []group {
	var all []group
	for i := range cases {
		if t.remark(&cases[i]) != "" {
			all = append(all, group{&cases[i]})
		}
	}
	if len(all) <= explained || t.options.Verbose {
		return all
	}
	all = slices.DeleteFunc(all, func(one group) bool { return one[0].Status == record.Skipped })
	return append(all, groupBy(cases, record.Skipped, t.remark)...)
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
