package prove

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/tree"
)

// kind is a sort of fault, in words.
type kind struct {
	suffix string // of its ID
	what   lang.Text
	risk   lang.Text
}

func newKind(suffix, whatEN, whatZH, riskEN, riskZH string) kind {
	return kind{suffix, lang.Text{EN: whatEN, ZH: whatZH}, lang.Text{EN: riskEN, ZH: riskZH}}
}

var (
	swallowed = newKind("no-effect", "has no effect", "没有任何效果",
		"What this step does could stop working altogether", "即使这一步的操作完全失灵")
	blankPage = newKind("no-effect", "brings a blank page", "得到空白页面",
		"This page could come up empty", "即使这个页面一片空白")
	emptyAnswer = newKind("no-effect", "never reaches the server, and gets {} with its usual status", "没有到达服务器，得到平常的状态码和 {}",
		"This request could do nothing and return no data", "即使这个请求什么都没做、也不返回数据")
	notRefused = newKind("no-effect", "never reaches the server, and gets {} with 200", "没有到达服务器，得到 200 和 {}",
		"The server could accept what it ought to refuse", "即使服务器接受了本该拒绝的请求")
	lostWrite = newKind("no-effect", "never reaches the server, and gets its usual empty answer", "没有到达服务器，得到平常的空响应",
		"The server could report success and change nothing", "即使服务器报告成功却什么都没改")
	serverError = newKind("error-500", "is answered with 500", "的请求得到 500",
		"The server could fail on this request", "即使服务器处理这个请求时出错")
	dataError = newKind("data-500", "brings its page, whose own requests are answered with 500", "打开了页面，但页面发出的请求得到 500",
		"The page could open and fail to load its data", "即使页面打开后加载不出数据")
	alteredValues = newKind("altered", "gets an answer whose values are altered", "得到的响应中的值被改动",
		"The answer could hold wrong values", "即使响应中的值是错的")
	emptiedLists = newKind("emptied", "gets an answer whose lists are emptied", "得到的响应中的列表被清空",
		"The lists in the answer could be empty", "即使响应中的列表是空的")
)

func (f *fault) description() lang.Text {
	return lang.Textf("step %d (%s) %s", "第 %d 步（%s）%s", f.step, f.action, f.kind.what)
}

func (f *fault) risk() lang.Text {
	return lang.Textf("%s, and the case would still pass.", "%s，用例也照样通过。", f.kind.risk)
}

func argument(step record.Step, name string) string { return textOf(tree.FromValue(step.Args), name) }

// textOf is the first of these members that a map has as text.
func textOf(node *tree.Node, names ...string) string {
	for _, name := range names {
		if member := node.Get(name); member != nil && member.IsScalar() {
			return member.Text
		}
	}
	return ""
}

// describe names an action as it was written, with none of what it types or sends.
func describe(step record.Step) string {
	address := argument(step, "url")
	if step.Type == "API_REQUEST" || step.Type == "PROBE_API" {
		if !strings.Contains(address, " /") && !strings.Contains(address, " http") && !strings.Contains(address, " {{") {
			address = cmp.Or(argument(step, "method"), "GET") + " " + address
		}
		return address
	}
	target := textOf(tree.FromValue(step.Args).Get("target"), "name", "label", "placeholder", "text", "testid", "css", "has_text", "role", "under")
	return strings.TrimSpace(step.Type + " " + cmp.Or(address, argument(step, "key"), argument(step, "target"), target))
}

// actionNames gives each step the start of its faults' IDs. They follow from what it does and not from its number,
// so that a waiver stays with its action when steps are added.
func actionNames(steps []record.Step) []string {
	const longest = 40
	names, taken := make([]string, len(steps)), map[string]bool{}
	for i, step := range steps {
		words := strings.FieldsFunc(strings.ToLower(strings.TrimPrefix(describe(step), "UI_")), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r)
		})
		letters := []rune(strings.Join(words, "-"))
		name := strings.TrimSuffix(string(letters[:min(len(letters), longest)]), "-")
		names[i] = name
		for n := 2; taken[names[i]]; n++ {
			names[i] = fmt.Sprintf("%s.%d", name, n)
		}
		taken[names[i]] = true
	}
	return names
}
