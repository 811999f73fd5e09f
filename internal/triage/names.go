package triage

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

func squashed(text string) string { return strings.Join(wordsOf(text), "") }

// areAlike is true of two spellings of one name, and of names that differ only in words which change no meaning.
func areAlike(a, b string) bool {
	x, y := squashed(a), squashed(b)
	if x == "" || y == "" || clash(a, b) {
		return false
	}
	if x == y || 6*levenshtein.ComputeDistance(x, y) <= max(len([]rune(x)), len([]rune(y))) {
		return true
	}
	telling := func(text string) []string { return slices.DeleteFunc(wordsOf(text), filler.MatchString) }
	short, long := telling(a), telling(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	within := len(short) > 0 && !slices.ContainsFunc(short, func(word string) bool { return !slices.Contains(long, word) })
	if within {
		return len(short) == len(long) || short[0] == long[0] || len(short) > 1
	}
	// Chinese has no spaces to split at.
	return strings.ContainsFunc(x, isHan) && len([]rune(y)) > 1 &&
		(strings.Contains(x, y) && (hasMeaning(b) || !hasMeaning(a)) || strings.Contains(y, x))
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

var (
	filler   = lazily(`^(the|a|an|my|your|to|now|this|please|here)$`)
	negation = lazily(`(?i)\b(un|dis|de)(do|subscribe|able|activate|select|publish|lock|archive|follow|assign|connect|block|pin|` +
		`check|install|like)|\b(not?|cancel)\b|取消|不`)
)

// meanings lists what controls that do one thing are commonly called.
var meanings = [][]string{
	{"sign in", "log in", "login", "signin", "log on", "登录", "登入", "登陆"},
	{"sign out", "log out", "logout", "signout", "log off", "退出", "登出", "注销"},
	{"sign up", "register", "create account", "join", "注册"},
	{
		"save", "submit", "send", "confirm", "apply", "ok", "done", "finish", "update", "store", "post", "complete", "place",
		"保存", "提交", "发送", "确定", "确认", "应用", "完成", "更新",
	},
	{"add", "create", "new", "添加", "新增", "新建", "创建", "加入"},
	{"delete", "remove", "trash", "删除", "移除"},
	{"edit", "modify", "change", "编辑", "修改"},
	{"search", "find", "look up", "go", "filter", "apply", "筛选", "搜索", "查询", "查找", "检索"},
	{"next", "continue", "go on", "proceed", "下一步", "继续"},
	{"back", "previous", "上一步", "返回"},
	{"cancel", "close", "dismiss", "取消", "关闭"},
	{"export", "download", "导出", "下载"},
	{"import", "upload", "attach", "导入", "上传"},
	{"buy", "purchase", "place order", "order", "pay", "check out", "checkout", "购买", "支付", "付款", "结算", "下单"},
	{"refresh", "reload", "update", "刷新"},
	{"start", "begin", "run", "launch", "开始", "启动", "运行"},
	{"view", "show", "open", "details", "查看", "详情"},
	{"book", "reserve", "预订", "预约"},
	{"approve", "accept", "agree", "同意", "批准", "通过"},
	{"reject", "decline", "deny", "拒绝", "驳回"},
	{"settings", "preferences", "options", "设置"},
	{"email", "e mail", "mail", "邮箱", "电子邮件", "电子邮箱"},
	{"phone", "mobile", "telephone", "tel", "电话", "手机"},
	{"username", "user name", "account", "user id", "用户名", "账号", "帐号"},
	{"quantity", "qty", "数量"},
	{"zip", "postcode", "postal code", "邮编", "邮政编码"},
	{"surname", "last name", "family name"},
	{"first name", "given name", "forename"},
	{"cart", "basket", "bag", "购物车", "购物袋"},
}

// meaningsOf gives the meanings of the words that a name begins with, and the rest of the name.
func meaningsOf(name string) (found []int, rest string) {
	spoken := strings.Join(wordsOf(name), " ")
	rest = spoken
	for i, words := range meanings {
		for _, word := range words {
			if after, begins := strings.CutPrefix(spoken, word); begins && (after == "" || after[0] == ' ' || strings.ContainsFunc(word, isHan)) {
				found, rest = append(found, i), strings.Join(slices.DeleteFunc(strings.Fields(after), filler.MatchString), " ")
				break
			}
		}
	}
	return found, rest
}

func hasMeaning(name string) bool {
	found, _ := meaningsOf(name)
	return len(found) > 0
}

func shareMeaning(a, b string) bool {
	m, _ := meaningsOf(a)
	n, _ := meaningsOf(b)
	return slices.ContainsFunc(m, func(meaning int) bool { return slices.Contains(n, meaning) })
}

// clash is true of names that cannot be one control's: they differ in a number, a negation or a known meaning.
func clash(a, b string) bool {
	return !slices.Equal(digits().FindAllString(a, -1), digits().FindAllString(b, -1)) || negation.MatchString(a) != negation.MatchString(b) ||
		hasMeaning(a) && hasMeaning(b) && !shareMeaning(a, b)
}

// areSynonyms is true of Log in and Sign in, and of Send order and Submit, but not of Delete user and Remove filter.
func areSynonyms(a, b string) bool {
	_, x := meaningsOf(a)
	_, y := meaningsOf(b)
	return shareMeaning(a, b) && (x == "" || y == "" || x == y || shareMeaning(x, y))
}

// meanTheSame is stricter, for links: a page's navigation has many that begin like a button's name.
func meanTheSame(a, b string) bool {
	_, x := meaningsOf(a)
	_, y := meaningsOf(b)
	return areAlike(a, b) && (len(wordsOf(a)) > 1 || squashed(a) == squashed(b)) || shareMeaning(a, b) && (x == y || shareMeaning(x, y))
}

// sharePart is true of names of which half is the same at the start, such as Delivery notes and Delivery instructions.
func sharePart(a, b string) bool {
	x, y := wordsOf(a), wordsOf(b)
	if strings.ContainsFunc(a, isHan) {
		x, y = strings.Split(squashed(a), ""), strings.Split(squashed(b), "")
	}
	same := 0
	for same < min(len(x), len(y)) && x[same] == y[same] {
		same++
	}
	return !clash(a, b) && same > 0 && 2*same >= max(len(x), len(y)) && (same > 1 || !strings.ContainsFunc(a, isHan) && !hasMeaning(a))
}
