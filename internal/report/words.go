package report

import (
	"fmt"
	"strconv"
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/record"
)

// words speaks one language.
type words struct{ code lang.Code }

func (w words) t(en, zh string) string { return lang.Text{EN: en, ZH: zh}.In(w.code) }

func (w words) f(en, zh string, args ...any) string { return fmt.Sprintf(w.t(en, zh), args...) }

func (w words) list(parts ...string) string { return strings.Join(parts, w.t(", ", "，")) }

func (w words) cases(n int) string {
	if n == 1 {
		return w.t("1 case", "1 个用例")
	}
	return w.f("%d cases", "%d 个用例", n)
}

func (w words) status(status record.Status) string {
	switch status {
	case record.Passed:
		return w.t("Passed", "通过")
	case record.PassedWithRecovery:
		return w.t("Passed on retry", "重试后通过")
	case record.Failed:
		return w.t("Failed", "失败")
	case record.Blocked:
		return w.t("Blocked", "阻塞")
	case record.Cancelled:
		return w.t("Cancelled", "已取消")
	case record.Interrupted:
		return w.t("Interrupted", "中断")
	case record.Skipped:
		return w.t("Skipped", "跳过")
	default:
		return w.t("Not run", "未执行")
	}
}

// tally lists the counts that are not zero, the worst first. show may colour each one.
func (w words) tally(counts record.Counts, show func(record.Status, string) string) string {
	var parts []string
	for _, status := range record.WorstFirst {
		if n := counts.Of(status); n > 0 {
			parts = append(parts, show(status, w.f("%d %s", "%d 个%s", n, strings.ToLower(w.status(status)))))
		}
	}
	return w.list(parts...)
}

func unpainted(_ record.Status, text string) string { return text }

// verdict says in one plain sentence how the run went.
func (w words) verdict(results *record.Results) string {
	counts := results.Summary
	passed := counts.Passed + counts.Recovered
	switch {
	case results.Status == record.Interrupted:
		return w.f("The run was cut short with %d of %s done, so it has no verdict.", "运行意外中断，没有结论：%[2]s中完成了 %[1]d 个。",
			counts.Total-counts.Interrupted-counts.Skipped, w.cases(counts.Total))
	case results.Status == record.Cancelled:
		return w.f("The run was stopped with %d of %s done, so it has no verdict.", "运行被手动停止，没有结论：%[2]s中完成了 %[1]d 个。",
			counts.Total-counts.Cancelled-counts.Skipped, w.cases(counts.Total))
	case counts.Total == 1 && counts.Failed == 1:
		return w.t("The case failed.", "用例失败。")
	case counts.Failed > 0 && counts.Failed+passed < counts.Total:
		return w.f("%d of %s failed, and %d could not be checked.", "%[2]s中有 %[1]d 个失败，另有 %[3]d 个未能验证。",
			counts.Failed, w.cases(counts.Total), counts.Total-counts.Failed-passed)
	case counts.Failed > 0:
		return w.f("%d of %s failed.", "%[2]s中有 %[1]d 个失败。", counts.Failed, w.cases(counts.Total))
	case passed == 0:
		return w.t("Nothing was shown to work: no case reached a verdict.", "没有任何用例得出结论，不能说明功能正常。")
	case passed < counts.Total:
		return w.f("Nothing failed, but %d of %s could not be checked.", "没有用例失败，但 %[2]s中有 %[1]d 个未能验证。", counts.Total-passed, w.cases(counts.Total))
	case counts.Total == 1 && counts.Recovered == 1:
		return w.t("The case passed, but only on a retry.", "用例通过，但经过了重试。")
	case counts.Total == 1:
		return w.t("The case passed.", "用例通过。")
	case counts.Recovered > 0:
		return w.f("All %s passed, %d of them only on a retry.", "%s全部通过，其中 %d 个经过了重试。", w.cases(counts.Total), counts.Recovered)
	default:
		return w.f("All %s passed.", "%s全部通过。", w.cases(counts.Total))
	}
}

// class gives a failure class a plain name, and says what it usually means.
func (w words) class(class failure.Class) (name, meaning string) {
	switch class {
	case failure.Assertion:
		return w.t("Wrong result", "结果不符"), w.t(
			"What the product showed or answered is not what was expected. This is a defect, unless the expectation is out of date.",
			"产品显示或返回的内容与预期不符。除非预期已经过时，否则就是缺陷。")
	case failure.Locator:
		return w.t("Element not usable", "元素不可用"), w.t(
			"Something on the page was missing, ambiguous, covered or disabled. Either the page is broken, or it has changed and the case has not.",
			"页面上的元素不存在、不唯一、被遮挡或被禁用。可能是页面有问题，也可能是页面改了而用例没改。")
	case failure.Auth:
		return w.t("Access refused", "访问被拒"), w.t(
			"The product refused the user or went back to its sign-in page. Check the test account and its permissions.",
			"产品拒绝了该用户，或退回了登录页。请检查测试账号及其权限。")
	case failure.Timeout:
		return w.t("No answer in time", "响应超时"), w.t(
			"A page or a request took too long. The product, or the environment that it runs in, is slow or stuck.",
			"页面或请求耗时过长。产品或其运行环境太慢，或已卡住。")
	case failure.Network:
		return w.t("Connection failed", "连接失败"), w.t(
			"A connection could not be made, or broke. Check that the product is running and that its address is right.",
			"连接无法建立或中途断开。请确认产品正在运行，且地址正确。")
	case failure.Data:
		return w.t("Test data missing", "测试数据缺失"), w.t(
			"A variable, secret or file that the case needs is missing or unusable.",
			"用例所需的变量、密钥或文件不存在或无法使用。")
	case failure.Policy:
		return w.t("Held back by a rule", "被规则拦下"), w.t(
			"The case went somewhere that is not allowed, checks nothing, or needs a person to decide.",
			"用例访问了未获允许的地址、没有检查任何内容，或需要人工判定。")
	default:
		return w.t("Test tool failed", "测试工具故障"), w.t(
			"The browser or Sentinel itself failed. This says nothing about the product: run the case again.",
			"浏览器或 Sentinel 自身出了故障，不能说明产品有问题。请重新运行该用例。")
	}
}

func (w words) phase(phase record.Phase) string {
	switch phase {
	case record.PhaseLogin:
		return w.t("sign-in", "登录")
	case record.PhaseSetup:
		return w.t("setup", "准备")
	case record.PhaseCleanup:
		return w.t("cleanup", "清理")
	default:
		return ""
	}
}

// cleanup warns of a cleanup that may have left something behind.
func (w words) cleanup(attempt *record.AttemptResult) string {
	acted, cause := false, ""
	for i := range attempt.Steps {
		step := &attempt.Steps[i]
		acted = acted || step.Phase != record.PhaseLogin && step.Status != record.NotRun
		if step.Phase == record.PhaseCleanup && step.Failure != nil && cause == "" {
			cause = w.t(": ", "：") + step.Failure.Full.Summary.In(w.code)
		}
	}
	switch {
	case attempt.Cleanup == record.CleanupFailed:
		return w.t("did not succeed, so test data may be left behind", "未能完成，可能留下了测试数据") + cause
	case attempt.Cleanup == record.CleanupNotRun && acted:
		return w.t("was not run, so test data may be left behind", "没有执行，可能留下了测试数据")
	default:
		return ""
	}
}

func (w words) title(name string, row int) string {
	if row == 0 {
		return name
	}
	return w.f("%s (row %d)", "%s（第 %d 行）", name, row)
}

func duration(ms int64) string {
	switch {
	case ms < 1000:
		return strconv.FormatInt(ms, 10) + "ms"
	case ms < 60_000:
		return seconds(ms)
	case ms < 3_600_000:
		return fmt.Sprintf("%dm%02ds", ms/60_000, ms/1000%60)
	default:
		return fmt.Sprintf("%dh%02dm", ms/3_600_000, ms/60_000%60)
	}
}

func seconds(ms int64) string { return strconv.FormatFloat(float64(ms)/1000, 'f', 1, 64) + "s" }

func exactSeconds(ms int64) string { return strconv.FormatFloat(float64(max(ms, 0))/1000, 'f', 3, 64) }
