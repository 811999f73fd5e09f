package quality

import (
	"slices"

	"sentinel/internal/lang"
	"sentinel/internal/record"
)

// Rule names one of the gate's rules.
type Rule string

type check func(Subject, Coverage) (finding Finding, broken bool)

// leastP1Coverage is in percent.
const leastP1Coverage = 90

// rules are the gate, those that block first. None reads a diagnosis or a flaky label, so neither can excuse a failure.
var rules = []struct {
	name   Rule
	signal Signal
	check  check
	say    func(Finding, Coverage) lang.Text
}{
	{"p0-failed", Block, casesThat(func(c *Case) bool { return c.Result.Status == record.Failed && c.Priority == "P0" }),
		sayFailed("%d P0 case failed", "%d P0 cases failed", "%d 个 P0 用例失败")},
	{"security-failing", Block, criteriaThat(func(c *CriterionCoverage) bool { return c.Security && c.State == Failing }),
		sayCounted("%d permission or security criterion is failing", "%d permission or security criteria are failing", "%d 条权限或安全验收标准未通过")},
	{"security-uncovered", Block, criteriaThat(func(c *CriterionCoverage) bool { return c.Security && !c.Covered }),
		sayCounted("%d permission or security criterion has no approved case", "%d permission or security criteria have no approved case",
			"%d 条权限或安全验收标准没有已批准的用例")},
	{"p0-coverage", Block, coverageUnder("P0", 100), sayCoverage("P0", 100)},

	{"failed", Warn, casesThat(func(c *Case) bool { return c.Result.Status == record.Failed && c.Priority != "P0" }),
		sayFailed("%d case below P0 failed", "%d cases below P0 failed", "%d 个非 P0 用例失败")},
	{"blocked", Warn, casesThat(func(c *Case) bool { return c.Result.Status == record.Blocked }),
		sayCounted("%d case is blocked", "%d cases are blocked", "%d 个用例被阻塞")},
	{"interrupted", Warn, casesThat(func(c *Case) bool { return cutShort(c.Result.Status) }),
		sayCounted("%d case was stopped or interrupted", "%d cases were stopped or interrupted", "%d 个用例被停止或中断")},
	{"no-result", Warn, casesThat(func(c *Case) bool {
		status := c.Result.Status // any that no other rule knows is no result either
		return !status.IsPass() && status != record.Failed && status != record.Blocked && !cutShort(status)
	}), sayCounted("%d case has no current result", "%d cases have no current result", "%d 个用例没有当前结果")},
	{"p1-coverage", Warn, coverageUnder("P1", leastP1Coverage), sayCoverage("P1", leastP1Coverage)},
	{"weak", Warn, casesThat(func(c *Case) bool { return important(c) && c.Proof == Weak }),
		sayCounted("%d P0 or P1 case is weak: it passes under injected faults", "%d P0 or P1 cases are weak: they pass under injected faults",
			"%d 个 P0/P1 用例在注入故障后仍然通过")},
	{"recovered", Warn, casesThat(func(c *Case) bool { return important(c) && c.Result.Status == record.PassedWithRecovery }),
		sayCounted("%d P0 or P1 case passed only with recovery", "%d P0 or P1 cases passed only with recovery", "%d 个 P0/P1 用例经恢复后才通过")},
	{"needs-review", Warn, criteriaThat(func(c *CriterionCoverage) bool { return c.Review }),
		sayCounted("%d criterion has changed since its cases were approved", "%d criteria have changed since their cases were approved",
			"%d 条验收标准在其用例批准之后有改动")},
	{"reopened", Warn, reopened,
		sayCounted("%d requirement has changed and awaits approval", "%d requirements have changed and await approval", "%d 条需求有改动，等待重新批准")},
	{"empty-requirement", Warn, withoutCriteria,
		sayCounted("%d P0 requirement has no criterion to check", "%d P0 requirements have no criterion to check", "%d 条 P0 需求没有验收标准")},
	{"under-way", Warn, func(subject Subject, _ Coverage) (Finding, bool) { return Finding{}, subject.RunsUnderWay > 0 },
		func(Finding, Coverage) lang.Text {
			return lang.Text{EN: "a run of this build has not ended yet", ZH: "此构建还有运行尚未结束"}
		}},
	{"nothing-to-judge", Warn, func(subject Subject, _ Coverage) (Finding, bool) { return Finding{}, len(subject.Cases) == 0 },
		func(Finding, Coverage) lang.Text {
			return lang.Text{EN: "there is no approved case to judge by", ZH: "没有可供判断的已批准用例"}
		}},
}

func important(c *Case) bool { return c.Priority == "P0" || c.Priority == "P1" }

func cutShort(status record.Status) bool {
	return status == record.Interrupted || status == record.Cancelled
}

func casesThat(is func(*Case) bool) check {
	return func(subject Subject, _ Coverage) (finding Finding, broken bool) {
		for i := range subject.Cases {
			if c := &subject.Cases[i]; is(c) {
				finding.Cases = append(finding.Cases, c)
			}
		}
		return finding, len(finding.Cases) > 0
	}
}

func criteriaThat(is func(*CriterionCoverage) bool) check {
	return func(_ Subject, coverage Coverage) (finding Finding, broken bool) {
		for _, requirement := range coverage.Requirements {
			for i := range requirement.Criteria {
				if criterion := &requirement.Criteria[i]; is(criterion) {
					finding.Criteria = append(finding.Criteria, criterion.Code)
				}
			}
		}
		return finding, len(finding.Criteria) > 0
	}
}

func coverageUnder(priority string, percent int) check {
	uncovered := criteriaThat(func(c *CriterionCoverage) bool { return c.Priority == priority && !c.Covered })
	return func(subject Subject, coverage Coverage) (Finding, bool) {
		finding, _ := uncovered(subject, coverage)
		return finding, coverage.ByPriority[priority].Ratio().Under(percent)
	}
}

func reopened(subject Subject, _ Coverage) (Finding, bool) { return naming(subject.Reopened) }

func withoutCriteria(subject Subject, _ Coverage) (Finding, bool) {
	return naming(slices.DeleteFunc(slices.Clone(subject.Requirements), func(r Requirement) bool { return r.Priority != "P0" || len(r.Criteria) > 0 }))
}

func naming(requirements []Requirement) (finding Finding, broken bool) {
	for _, requirement := range requirements {
		finding.Criteria = append(finding.Criteria, requirement.Code)
	}
	return finding, len(requirements) > 0
}
