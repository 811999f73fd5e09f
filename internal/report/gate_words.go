package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// shadeOf is the status whose colour a signal has.
func shadeOf(signal quality.Signal) record.Status {
	return map[quality.Signal]record.Status{quality.Pass: record.Passed, quality.Warn: record.Blocked, quality.Block: record.Failed}[signal]
}

func (w words) build(label string) string {
	if label == "" {
		return ""
	}
	return w.f("build %s", "构建 %s", label)
}

func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// scope says what a gate is about.
func (w words) scope(j Judgement) string {
	together := ""
	if len(j.Runs) > 1 {
		together = w.f("%d runs together", "合并 %d 次运行", len(j.Runs))
	}
	return dotted(cmp.Or(w.build(j.Build), w.t("no build label", "没有构建标签")), j.Environment, together)
}

// headline is a finding without the examples in its brackets, for a layout that lists them in full.
func (w words) headline(finding quality.Finding) string {
	text, _, _ := strings.Cut(finding.Text.In(w.code), w.t(" (", "（"))
	return text
}

func (w words) result(result quality.Result) string {
	if result.Status == "" {
		return w.t("No result", "没有结果")
	}
	return w.status(result.Status)
}

// cause is empty unless a case failed and has a diagnosis.
func (w words) cause(c *quality.Case) string {
	if c.Result.Status != record.Failed {
		return ""
	}
	return c.Result.Cause.Name().In(w.code)
}

func (w words) confidence(confidence quality.Confidence) string {
	switch confidence {
	case quality.High:
		return w.t("high confidence", "置信度高")
	case quality.Medium:
		return w.t("medium confidence", "置信度中")
	default:
		return w.t("low confidence", "置信度低")
	}
}

func (w words) likelyCause(diagnosis quality.Diagnosis) string {
	return w.f("%s (%s)", "%s（%s）", diagnosis.Cause.Name().In(w.code), w.confidence(diagnosis.Confidence))
}

func (w words) more(n int) string { return w.f("and %d more", "及另外 %d 个", n) }

func (w words) decided(override *quality.Override) string {
	return w.f("Overridden by %s on %s: %s", "由 %s 于 %s 人工决定：%s", override.By, override.At.UTC().Format("2006-01-02 15:04 UTC"), override.Reason)
}

func share(part, of int) string {
	return fmt.Sprintf("%d (%d%%)", part, quality.Ratio{Part: part, Of: of}.Percent())
}

// coverageTable has a row of headings, and then one for all criteria, each priority and security. With no criterion it is empty.
func (w words) coverageTable(coverage quality.Coverage) (rows [][]string) {
	if coverage.Total.Criteria == 0 {
		return nil
	}
	rows = [][]string{{w.t("Coverage", "覆盖率"), w.t("Criteria", "验收标准"), w.t("Covered", "已覆盖"), w.t("Effective", "有效覆盖"), w.t("Proven", "已证明")}}
	add := func(name string, t quality.Tally) {
		if t.Criteria > 0 {
			rows = append(rows, []string{name, fmt.Sprint(t.Criteria), share(t.Covered, t.Criteria), share(t.Effective, t.Criteria), share(t.Proven, t.Criteria)})
		}
	}
	add(w.t("All", "全部"), coverage.Total)
	for _, priority := range slices.Sorted(maps.Keys(coverage.ByPriority)) {
		add(priority, coverage.ByPriority[priority])
	}
	add(w.t("Security", "权限与安全"), coverage.Security)
	return rows
}

func (w words) against(against *Against) string {
	direction := map[quality.Direction]string{
		quality.Better: w.t("better", "变好"), quality.Worse: w.t("worse", "变差"), quality.Mixed: w.t("both better and worse", "有好有坏"),
		quality.Same: w.t("the same", "持平"), quality.Unknown: w.t("too little to compare", "可比较的结果不足"),
	}[against.Direction]
	return w.f("Against %s: %s (%d broken, %d no longer verified, %d still failing, %d fixed)",
		"与 %s 相比：%s（新失败 %d，不再有结论 %d，仍失败 %d，已修复 %d）",
		against.Build, direction, against.Broken, against.Unverified, against.StillFailing, against.Fixed)
}

func (w words) change(kind string) string {
	return map[string]string{
		"broken": w.t("Broken", "新失败"), "unverified": w.t("No longer verified", "不再有结论"),
		"still-failing": w.t("Still failing", "仍失败"), "fixed": w.t("Fixed", "已修复"),
	}[kind]
}

// changes counts those that a comparison found, of which a server lists only a part.
func (a *Against) changes() int { return a.Broken + a.Unverified + a.StillFailing + a.Fixed }

func first[T any](items []T, most int) []T { return items[:min(len(items), most)] }
