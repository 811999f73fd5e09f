package demo

import (
	"fmt"
	"slices"
	"strings"

	"sentinel/internal/lang"
)

// Defect is a fault that Options.Defects can switch on.
type Defect struct {
	Name    string
	Summary lang.Text
	API     bool // it shows over the API to an administrator who knows only the OpenAPI document
}

// mistake is a defect with the one rule that it gets wrong.
type mistake struct {
	name, en, zh string
	apply        func(*rules)
}

// shopMistakes take a browser, several accounts or the requirements to notice.
var shopMistakes = []mistake{
	{"any-password", "Any password signs in", "任意密码都能登录",
		func(r *rules) { r.passwordMatches = func(given string) bool { return given != "" } }},
	{"token-outlives-sign-out", "A token still works after signing out", "退出登录后令牌仍然有效",
		func(r *rules) { r.endSession = func(*sessions, string) {} }},
	{"open-admin-page", "Any signed-in user can manage products", "任何已登录用户都能管理商品",
		func(r *rules) { r.managesProducts = customer }},
	{"open-orders", "A customer can open another customer's order", "顾客能打开其他顾客的订单",
		func(r *rules) { r.readsAnyOrder = customer }},
	{"customer-ships", "A customer can ship their own order", "顾客能给自己的订单发货",
		func(r *rules) { r.shipsOrders = customer }},
	{"case-sensitive-search", "Search misses names in another letter case", "搜索区分大小写",
		func(r *rules) { r.foldForSearch = func(text string) string { return text } }},
	{"paging-skips", "Each later page skips an item", "翻页时漏掉一条",
		func(r *rules) { r.pageStart = func(page, size int) int { return (page - 1) * (size + 1) } }},
	{"wrong-total", "Totals ignore the quantity", "合计没有乘以数量",
		func(r *rules) { r.lineTotal = func(price cents, _ int) cents { return price } }},
	{"free-express", "Express delivery is not charged", "加急配送没有收费",
		func(r *rules) { r.expressFee = 0 }},
	{"cancel-after-shipping", "A shipped order can be cancelled", "已发货的订单仍能取消",
		func(r *rules) {
			r.mayChange = func(from, to status) bool { return from != cancelled && from != to }
		}},
	{"export-drops-row", "The CSV export leaves out its last order", "导出的 CSV 少了最后一个订单",
		func(r *rules) { r.exportedRows = func(all []order) []order { return all[:max(len(all)-1, 0)] } }},
	{"missing-logo", "The logo fails to load", "标志图片加载失败",
		func(r *rules) { r.logoURL = "/static/logo.png" }},
	{"console-error", "The cart page throws a script error", "购物车页面抛出脚本错误",
		func(r *rules) { r.cartScript = `analytics.track("cart")` }},
}

// Defects lists every defect that can be switched on.
func Defects() []Defect {
	mistakes := slices.Concat(shopMistakes, apiMistakes)
	defects := make([]Defect, len(mistakes))
	for i, m := range mistakes {
		defects[i] = Defect{Name: m.name, Summary: lang.Text{EN: m.en, ZH: m.zh}, API: i >= len(shopMistakes)}
	}
	return defects
}

func rulesWith(defects []string) (rules, error) {
	mistakes := slices.Concat(shopMistakes, apiMistakes)
	names := make([]string, len(mistakes))
	for i, m := range mistakes {
		names[i] = m.name
	}
	result := correctRules()
	for _, name := range defects {
		i := slices.Index(names, name)
		if i < 0 {
			return rules{}, fmt.Errorf("unknown defect %q; the defects are %s", name, strings.Join(names, ", "))
		}
		mistakes[i].apply(&result)
	}
	return result, nil
}
