package browser

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/testcase"
)

// pageObstacle is Obstacle in page/protocol.ts.
type pageObstacle struct {
	Code    string        `json:"code"`
	Found   []description `json:"found"`
	Count   int           `json:"count"`
	By      description   `json:"by"`
	Wanted  string        `json:"wanted"` // the option
	Offered []string      `json:"offered"`
}

type description struct {
	Role string `json:"role"`
	Name string `json:"name"`
	Near string `json:"near"`
}

// Codes of obstacles that callers tell apart.
const (
	codeMissing   = "missing"
	codeAmbiguous = "ambiguous"
	codeNoOption  = "no-option"
)

func hasCode(err error, code string) bool {
	blocked, ok := errors.AsType[obstacle](err)
	return ok && blocked.Class == failure.Locator && blocked.Code == code
}

// obstacleWords has each obstacle's summary, about the target, and the next move.
var obstacleWords = map[string]struct{ summary, hint lang.Text }{
	codeMissing: {summary: lang.Text{EN: "%s was not found", ZH: "没有找到%s"}},
	codeAmbiguous: {
		lang.Text{EN: "%s matches several elements equally well", ZH: "%s匹配到多个同样合适的元素"},
		lang.Text{EN: "say which: by its row or section, or with within, has_text or nth", ZH: "请指明是哪一个：说明所在的行或区域，或使用 within、has_text、nth"},
	},
	"selector": {summary: lang.Text{EN: "%s is not a valid CSS selector", ZH: "%s不是有效的 CSS 选择器"}},
	"loading":  {summary: lang.Text{EN: "the frame that holds %s is still loading", ZH: "%s所在的框架仍在加载"}},
	"inexact":  {summary: lang.Text{EN: "%s matches only in part, and the page is still loading", ZH: "%s只有部分匹配，且页面仍在加载"}},
	"disabled": {
		lang.Text{EN: "%s is disabled", ZH: "%s不可用"},
		lang.Text{EN: "first do what enables it, such as filling the required fields", ZH: "请先完成使其可用的操作，例如填写必填项"},
	},
	"readonly": {
		lang.Text{EN: "%s is read-only", ZH: "%s是只读的"},
		lang.Text{EN: "if it is a drop-down or a picker, use UI_SELECT or click it", ZH: "如果它是下拉框或选择器，请使用 UI_SELECT 或点击它"},
	},
	"moving": {summary: lang.Text{EN: "%s does not keep still", ZH: "%s一直在移动或重绘"}},
	"covered": {
		lang.Text{EN: "%s is covered by another element", ZH: "%s被其他元素遮挡"},
		lang.Text{EN: "first close what covers it", ZH: "请先关闭遮挡它的元素"},
	},
	"offscreen":   {summary: lang.Text{EN: "%s cannot be reached with the pointer", ZH: "鼠标无法到达%s"}},
	"unfocused":   {summary: lang.Text{EN: "%s does not take the focus", ZH: "%s无法获得焦点"}},
	"not-field":   {summary: lang.Text{EN: "%s is not a field that holds text", ZH: "%s不是可输入的字段"}},
	"not-toggle":  {summary: lang.Text{EN: "%s is not a check box, radio button or switch", ZH: "%s不是复选框、单选框或开关"}},
	"not-control": {summary: lang.Text{EN: "%s is plain text, which is neither enabled nor disabled", ZH: "%s是普通文字，无所谓可用与否"}},
	"rejected": {
		lang.Text{EN: "%s does not take that value", ZH: "%s不接受该值"},
		lang.Text{EN: "write dates and times as 2027-01-02 and 14:30", ZH: "日期和时间请写成 2027-01-02 和 14:30 的形式"},
	},
	codeNoOption: {summary: lang.Text{EN: "%s is not on offer", ZH: "没有%s"}},
	"one-choice": {summary: lang.Text{EN: "%s takes only one choice", ZH: "%s只能选择一项"}},
}

func (o *pageObstacle) explain(target lang.Text) error {
	words := obstacleWords[o.Code]
	if o.Wanted != "" {
		target = lang.Textf("the option “%s”", "选项“%s”", o.Wanted)
	}
	problem := failure.New(failure.Locator, o.Code, words.summary.EN, words.summary.ZH, target)
	problem.Hint = words.hint
	switch {
	case o.Code == codeAmbiguous && len(o.Found) > 0:
		problem.With("found", "找到", listed(o.Found, o.Count))
	case o.Code == codeNoOption && len(o.Offered) > 0:
		problem.With("offered", "可选项", lang.Plain(quotedList(o.Offered, 12)))
	case len(o.Found) > 0:
		problem.With("found", "找到", o.Found[0].text())
	}
	if o.By.Role != "" {
		problem.With("covered by", "遮挡物", o.By.text())
	}
	if o.Code == "selector" || o.Code == "rejected" || o.Code == "one-choice" {
		return problem
	}
	return notYet(problem)
}

var chineseRoles = map[string]string{
	"button": "按钮", "link": "链接", "textbox": "输入框", "combobox": "下拉框", "checkbox": "复选框", "radio": "单选框", "switch": "开关",
	"dialog": "对话框", "heading": "标题", "row": "行", "cell": "单元格", "option": "选项", "tab": "标签页", "menuitem": "菜单项",
	"img": "图片", "image": "图片", "field": "字段", "select": "下拉框", "text": "文字", "paragraph": "段落",
}

func roleText(role string) lang.Text {
	if chinese, ok := chineseRoles[role]; ok {
		return lang.Text{EN: role, ZH: chinese}
	}
	return lang.Plain(role)
}

func (d description) text() lang.Text {
	text := roleText(d.Role)
	if d.Name != "" {
		text = lang.Textf("%s “%s”", "%s“%s”", text, d.Name)
	}
	if d.Near != "" {
		text = lang.Textf("%s in “%s”", "%s，位于“%s”", text, d.Near)
	}
	return text
}

func listed(found []description, count int) lang.Text {
	text := lang.Textf("%d matches:", "%d 个匹配：", count)
	for i, one := range found {
		text = lang.Textf("%s\n%d. %s", "%s\n%d. %s", text, i+1, one.text())
	}
	return text
}

func quotedList(names []string, most int) string {
	list := "“" + strings.Join(names[:min(len(names), most)], "”, “") + "”"
	if len(names) > most {
		list += ", …"
	}
	return list
}

// wordsOf is what a target calls its element, in whichever one of these ways.
func wordsOf(target testcase.Target) string {
	return target.Name + target.Label + target.Placeholder + target.Text
}

// Describe words a target for a message.
func Describe(target testcase.Target) lang.Text {
	var text lang.Text
	name := wordsOf(target)
	switch {
	case target.CSS != "":
		text = lang.Plain("`" + target.CSS + "`")
	case target.TestID != "":
		text = lang.Plain(fmt.Sprintf("`testid: %s`", target.TestID))
	case target.Role+target.Kind != "":
		text = description{Role: cmp.Or(target.Role, target.Kind), Name: name}.text()
	case name == "":
		return lang.Textf("the part under “%s”", "“%s”区域", target.Under)
	default:
		text = lang.Plain("“" + name + "”")
	}
	if target.HasText != "" {
		text = lang.Textf("%[1]s with “%[2]s”", "含“%[2]s”的%[1]s", text, target.HasText)
	}
	if target.Nth > 0 {
		text = lang.Textf("%[1]s number %[2]d", "第 %[2]d 个%[1]s", text, target.Nth)
	}
	if target.Within != nil {
		text = lang.Textf("%[1]s in %[2]s", "%[2]s中的%[1]s", text, Describe(*target.Within))
	}
	if target.Under != "" {
		text = lang.Textf("%[1]s under “%[2]s”", "“%[2]s”下的%[1]s", text, target.Under)
	}
	if target.Frame != "" {
		text = lang.Textf("%[1]s in the frame `%[2]s`", "框架 `%[2]s` 中的%[1]s", text, target.Frame)
	}
	return text
}
