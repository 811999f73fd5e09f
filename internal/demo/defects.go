package demo

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"sentinel/internal/lang"
)

// Defect is a fault that Options.Defects can switch on.
type Defect struct {
	Name    string
	Summary lang.Text
}

// mistake is a defect with the one rule that it gets wrong.
type mistake struct {
	name, en, zh string
	apply        func(*rules)
}

var mistakes = []mistake{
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
	{"zero-price", "A product with a price of zero is accepted", "价格为零的商品也能保存",
		func(r *rules) { r.lowestPrice = 0 }},
	{"deleted-still-readable", "A deleted product can still be read", "已删除的商品仍能读取",
		func(r *rules) { r.findProduct = (*table[product]).findEvenDeleted }},
	{"wrong-total", "Totals ignore the quantity", "合计没有乘以数量",
		func(r *rules) { r.lineTotal = func(price cents, _ int) cents { return price } }},
	{"free-express", "Express delivery is not charged", "加急配送没有收费",
		func(r *rules) { r.expressFee = 0 }},
	{"unchecked-phone", "Any text passes as a phone number", "任意文字都能当作电话号码",
		func(r *rules) { r.phoneIsValid = func(phone string) bool { return phone != "" } }},
	{"largest-quantity-crashes", "Ordering the largest allowed quantity answers 500", "按数量上限下单时返回 500",
		func(r *rules) { r.checkQuantity = overflowAtLargestQuantity }},
	{"cancel-after-shipping", "A shipped order can be cancelled", "已发货的订单仍能取消",
		func(r *rules) {
			r.mayChange = func(from, to status) bool { return from != cancelled && from != to }
		}},
	{"cancel-not-saved", "Cancelling reports success but saves nothing", "取消订单提示成功，实际没有保存",
		func(r *rules) { r.statusToSave = forgetCancellation }},
	{"export-drops-row", "The CSV export leaves out its last order", "导出的 CSV 少了最后一个订单",
		func(r *rules) { r.exportedRows = func(all []order) []order { return all[:max(len(all)-1, 0)] } }},
	{"price-as-text", "The API sends prices as text, against its schema", "接口把价格返回为字符串，与文档不符",
		func(r *rules) { r.productJSON = withPriceAsText }},
	{"created-as-200", "The API answers 200 where it documents 201", "接口创建成功时返回 200，文档写的是 201",
		func(r *rules) { r.createdStatus = http.StatusOK }},
	{"missing-logo", "The logo fails to load", "标志图片加载失败",
		func(r *rules) { r.logoURL = "/static/logo.png" }},
	{"console-error", "The cart page throws a script error", "购物车页面抛出脚本错误",
		func(r *rules) { r.cartScript = `analytics.track("cart")` }},
}

// Defects lists every defect that can be switched on.
func Defects() []Defect {
	defects := make([]Defect, len(mistakes))
	for i, m := range mistakes {
		defects[i] = Defect{Name: m.name, Summary: lang.Text{EN: m.en, ZH: m.zh}}
	}
	return defects
}

func rulesWith(defects []string) (rules, error) {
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

func overflowAtLargestQuantity(quantity int) error {
	if quantity == maxQuantity {
		return errors.New("quantity overflows the packing table")
	}
	return checkQuantity(quantity)
}

func forgetCancellation(from, to status) status {
	if to == cancelled {
		return from
	}
	return to
}

func withPriceAsText(p product) any {
	return struct {
		product
		Price cents `json:"price_cents,string"`
	}{p, p.Price}
}
