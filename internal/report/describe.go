package report

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"sync"

	"sentinel/internal/lang"
	"sentinel/internal/match"
	"sentinel/internal/record"
)

// phrases put steps into words. {name} is an argument; the first phrase whose arguments are all there is used,
// and one that begins with "name=false " is only for a step with that argument switched off.
var phrases = sync.OnceValue(func() map[string][]lang.Text {
	or := func(pairs ...string) (texts []lang.Text) {
		for i := 0; i < len(pairs); i += 2 {
			texts = append(texts, lang.Text{EN: pairs[i], ZH: pairs[i+1]})
		}
		return texts
	}
	text := or("Check that the text of {target} {matchers}", "检查{target}的文字{matchers}", "Check that the page {matchers}", "检查页面{matchers}")
	return map[string][]lang.Text{
		"UI_GOTO":   or("Open {url}", "打开 {url}"),
		"UI_FILL":   or("Type {value} into {target}", "在{target}输入{value}"),
		"UI_CLICK":  or("Click {target}", "点击{target}"),
		"UI_HOVER":  or("Point at {target}", "悬停在{target}上"),
		"UI_DRAG":   or("Drag {target} to {to}", "把{target}拖到{to}"),
		"UI_BACK":   or("Go back", "返回上一页"),
		"UI_RELOAD": or("Reload the page", "刷新页面"),
		"AS_USER":   or("Go on as {name}", "切换为用户{name}"),
		"UI_SELECT": or("Choose {value} in {target}", "在{target}选择{value}"),
		"UI_CHECK":  or("checked=false Untick {target}", "取消勾选{target}", "Tick {target}", "勾选{target}"),
		"UI_PRESS":  or("Press {key} in {target}", "在{target}按 {key}", "Press {key}", "按 {key}"),
		"UI_SCROLL": or("Scroll to {target}", "滚动到{target}", "Scroll the page", "滚动页面"),
		"UI_WAIT":   or("Wait {duration}", "等待 {duration}", "Wait for {target}", "等待{target}"),
		"UI_UPLOAD": or("Upload {files} to {target}", "在{target}上传{files}"),
		"UI_DIALOG": or("Answer the next dialog: {action}", "应答下一个对话框：{action}"),

		"ASSERT_TEXT": text, "WAIT_FOR_TEXT": text,
		"ASSERT_VALUE":   or("Check that the value of {target} {matchers}", "检查{target}的值{matchers}"),
		"ASSERT_COUNT":   or("Check that the number of {target} {matchers}", "检查{target}的数量{matchers}"),
		"ASSERT_URL":     or("Check that the address {matchers}", "检查地址{matchers}"),
		"ASSERT_VISIBLE": or("is=false Check that {target} is not shown", "检查{target}不可见", "Check that {target} is shown", "检查{target}可见"),
		"ASSERT_ENABLED": or("is=false Check that {target} is disabled", "检查{target}不可用", "Check that {target} is enabled", "检查{target}可用"),
		"ASSERT_CHECKED": or("is=false Check that {target} is not ticked", "检查{target}未选中", "Check that {target} is ticked", "检查{target}已选中"),
		"ASSERT_DOWNLOAD": or("Check that the download {name} {matchers}", "检查下载的文件{name}{matchers}",
			"Check that {name} was downloaded", "检查已下载{name}", "Check that the download {matchers}", "检查下载的文件{matchers}"),
		"ASSERT_CONSOLE_NO_ERROR":   or("Check that the console has no error", "检查控制台没有错误"),
		"ASSERT_NETWORK_NO_FAILURE": or("Check that no request has failed", "检查没有失败的请求"),

		"API_REQUEST":                 or("Send {method} {url}", "发送 {method} {url}", "Send {url}", "发送 {url}"),
		"ASSERT_STATUS":               or("Check that the status {matchers}", "检查状态码{matchers}"),
		"ASSERT_HEADER":               or("Check that the header {name} {matchers}", "检查响应头{name}{matchers}"),
		"ASSERT_BODY":                 or("Check that the response {matchers}", "检查响应内容{matchers}"),
		"ASSERT_DURATION":             or("Check that the response time in ms {matchers}", "检查响应耗时（毫秒）{matchers}"),
		"ASSERT_JSON_PATH":            or("Check that {path} {matchers}", "检查 {path} {matchers}"),
		"ASSERT_JSON_SCHEMA":          or("Check the response against its schema", "按 Schema 检查响应"),
		"ASSERT_PAGE_API_CONSISTENCY": or("Check that {target} shows {path} of the response", "检查{target}与响应中的 {path} 一致"),
		"EXTRACT_VARIABLE": or("Remember {path} as {name}", "把 {path} 记为{name}",
			"Remember the header {header} as {name}", "把响应头 {header} 记为{name}", "Remember {target} as {name}", "把{target}记为{name}"),
		"PROBE_API": or("Look up {name} at {url}", "从 {url} 查找{name}"),

		"USE":              or("Follow the flow {flow}", "执行流程{flow}"),
		"CHECKPOINT":       or("Keep a picture: {name}", "截图留存：{name}"),
		"REQUEST_HUMAN":    or("Ask a person: {message}", "请人协助：{message}"),
		"MANUAL_CHECK":     or("Have a person check: {message}", "人工检查：{message}"),
		"FINISH_OBJECTIVE": or("Finish: {summary}", "结束：{summary}", "Finish", "结束"),
	}
})

// describe says what a step does, as a person would. The result is not yet inert.
func (w words) describe(step *record.Step) string {
	args, _ := step.Args.(map[string]any)
	for _, phrase := range phrases()[step.Type] {
		pattern := phrase.In(w.code)
		if name, _, conditional := strings.Cut(phrase.EN, "=false "); conditional {
			if value := match.AsText(args[name]); value == "null" || value == "true" {
				continue
			} else if value != "false" {
				break // a template, which could mean either
			}
			pattern = strings.TrimPrefix(pattern, name+"=false ")
		}
		if text, ok := w.fill(pattern, args); ok {
			return clip(text+w.manner(step.Type, args), 300)
		}
	}
	if len(args) == 0 {
		return step.Type
	}
	return step.Type + " " + match.Show(args)
}

// describeTaken is describe with the expected values that the step's templates stood for, where they are known.
func (w words) describeTaken(step *record.StepResult) string {
	written, _ := step.Step.Args.(map[string]any)
	args := written
	for name, operand := range step.Expected {
		if before, ok := written[name]; ok && !step.Event.Altered && !match.Equal(before, operand) {
			args = maps.Clone(args)
			args[name] = operand
		}
	}
	return w.describe(&record.Step{Type: step.Type, Args: args})
}

func (w words) fill(pattern string, args map[string]any) (string, bool) {
	var out strings.Builder
	out.Grow(2 * len(pattern))
	for {
		before, rest, found := strings.Cut(pattern, "{")
		out.WriteString(before)
		if !found {
			return out.String(), true
		}
		var name string
		name, pattern, _ = strings.Cut(rest, "}")
		text := w.argument(name, args)
		if text == "" {
			return "", false
		}
		out.WriteString(text)
	}
}

func (w words) argument(name string, args map[string]any) string {
	if name == "matchers" {
		return match.Matchers(args).Describe().In(w.code)
	}
	value, ok := args[name]
	if !ok {
		return ""
	}
	switch name {
	case "target", "to":
		return w.target(value)
	case "url", "method", "path", "key", "duration", "action", "header", "message", "summary":
		return fmt.Sprint(value)
	default:
		return w.quote(value)
	}
}

// manner adds the arguments that change what a step means.
func (w words) manner(stepType string, args map[string]any) string {
	var parts []string
	if args["button"] == "right" {
		parts = append(parts, w.t("right button", "右键"))
	}
	if count, ok := args["count"]; ok && stepType == "UI_CLICK" {
		parts = append(parts, w.f("%v times", "%v 次", count))
	}
	if args["state"] == "hidden" {
		parts = append(parts, w.t("to go away", "直到消失"))
	}
	if args["until"] != nil {
		parts = append(parts, w.t("again until its checks hold", "重复直到检查通过"))
	}
	if len(parts) == 0 {
		return ""
	}
	return w.f(" (%s)", "（%s）", w.list(parts...))
}

func (w words) quote(value any) string {
	if items, ok := value.([]any); ok {
		parts := make([]string, len(items))
		for i, item := range items {
			parts[i] = w.quote(item)
		}
		return strings.Join(parts, w.t(", ", "、"))
	}
	return "“" + fmt.Sprint(value) + "”"
}

func (w words) target(value any) string {
	target, ok := value.(map[string]any)
	if !ok {
		return w.quote(value)
	}
	var text string
	for _, key := range []string{"name", "label", "placeholder", "text", "testid", "css"} {
		if name, ok := target[key]; ok {
			text = w.quote(name)
			break
		}
	}
	role, _ := target["role"].(string)
	kind, _ := target["kind"].(string)
	if noun := cmp.Or(role, kind); noun != "" {
		text = strings.TrimSpace(w.f("%s %s", "%[2]s%[1]s", w.role(noun), text))
	}
	for _, narrowing := range [][3]string{
		{"has_text", "%s with %s", "含%[2]s的%[1]s"},
		{"under", "%s under %s", "%[2]s下的%[1]s"},
		{"within", "%s in %s", "%[2]s中的%[1]s"},
	} {
		if by, ok := target[narrowing[0]]; ok {
			text = w.f(narrowing[1], narrowing[2], text, w.target(by))
		}
	}
	if nth, ok := target["nth"]; ok {
		text = w.f("%s (no. %v)", "%s（第 %v 个）", text, nth)
	}
	return text
}

func (w words) role(role string) string {
	return w.t(role, cmp.Or(map[string]string{
		"button": "按钮", "link": "链接", "row": "行", "cell": "单元格", "tab": "标签页", "heading": "标题", "dialog": "对话框",
		"field": "输入框", "textbox": "输入框", "checkbox": "复选框", "radio": "单选框", "switch": "开关", "combobox": "下拉框",
		"option": "选项", "menu": "菜单", "menuitem": "菜单项", "table": "表格", "listitem": "列表项", "alert": "提示",
	}[role], " "+role+" "))
}
