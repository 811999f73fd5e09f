package demo

import (
	"errors"
	"math"
	"net/http"
	"strconv"
	"strings"
)

// apiMistakes go against the OpenAPI document, or against what creating, changing and deleting mean.
var apiMistakes = []mistake{
	{"largest-quantity-crashes", "Ordering the largest allowed quantity answers 500", "按数量上限下单时返回 500",
		func(r *rules) { r.checkQuantity = overflowAtLargestQuantity }},
	{"emoji-crashes", "A product name with an emoji or a rare character answers 500", "商品名称含表情符号或生僻字时返回 500",
		func(r *rules) { r.storeName = storeThreeBytesACharacter }},
	{"apostrophe-crashes", "Searching products for an apostrophe answers 500", "搜索商品时带单引号会返回 500",
		func(r *rules) {
			r.runSearch = func(keyword string) error { return crashIf(strings.Contains(keyword, "'")) }
		}},
	{"missing-items-crashes", "An order without its items field answers 500", "下单时缺少 items 字段会返回 500",
		func(r *rules) { r.countItems = func(items []item) error { return crashIf(items == nil) } }},
	{"unknown-order-crashes", "An order that does not exist answers 500", "订单不存在时返回 500",
		func(r *rules) { r.unknownOrder = errInternal }},
	{"huge-id-crashes", "A product ID beyond 32 bits answers 500", "商品编号超出 32 位整数时返回 500",
		func(r *rules) { r.checkProductID = overflowAt32Bits }},

	{"zero-price", "A product with a price of zero is accepted", "价格为零的商品也能保存",
		func(r *rules) { r.lowestPrice = 0 }},
	{"unchecked-phone", "Any text passes as a phone number", "任意文字都能当作电话号码",
		func(r *rules) { r.phoneIsValid = func(phone string) bool { return phone != "" } }},
	{"optional-delivery", "An order without its required delivery is accepted", "缺少必填的配送方式也能下单",
		func(r *rules) { r.defaultDelivery = "standard" }},
	{"wrong-types-ignored", "A field of the wrong type is dropped, not refused", "类型错误的字段被忽略，而不是被拒绝",
		func(r *rules) { r.refusesWrongTypes = false }},
	{"unknown-fields-ignored", "A field that the document forbids is accepted", "文档不允许的字段也被接受",
		func(r *rules) { r.refusesUnknownFields = false }},
	{"unknown-region", "Any text passes as a region", "任意文字都能当作地区",
		func(r *rules) { r.regionIsValid = func(region string) bool { return region != "" } }},
	{"unlimited-page-size", "A page size above the limit is accepted", "每页条数超过上限也被接受",
		func(r *rules) { r.largestPageSize = math.MaxInt32 }},

	{"highest-price-refused", "The highest allowed price is refused", "价格等于上限时被拒绝",
		func(r *rules) { r.highestPrice = highestPrice - 1 }},
	{"name-counted-in-bytes", "A long Chinese name is refused, since its bytes are counted", "名称按字节计算长度，较长的中文名称被拒绝",
		func(r *rules) { r.nameLength = func(name string) int { return len(name) } }},

	{"price-as-text", "The API sends prices as text, against its schema", "接口把价格返回为字符串，与文档不符",
		func(r *rules) { r.productJSON = withPriceAsText }},
	{"created-as-200", "The API answers 200 where it documents 201", "接口创建成功时返回 200，文档写的是 201",
		func(r *rules) { r.createdStatus = http.StatusOK }},
	{"account-without-role", "The API leaves out an account's role", "接口返回的账号缺少角色字段",
		func(r *rules) {
			r.accountJSON = func(a account) any { return map[string]string{"username": a.Username} }
		}},
	{"empty-list-as-null", "The API sends null for an empty list of orders", "订单列表为空时接口返回 null",
		func(r *rules) { r.noOrders = nil }},
	{"order-as-plain-text", "The API labels an order as plain text", "接口把订单的内容类型标成了纯文本",
		func(r *rules) { r.orderType = "text/plain; charset=utf-8" }},
	{"bare-field-errors", "Errors about fields are not in the documented shape", "字段错误的格式与文档不符",
		func(r *rules) { r.problemJSON = withBareFieldErrors }},

	{"delete-without-sign-in", "Anyone can delete an order without signing in", "不登录也能删除订单",
		func(r *rules) { r.deletesOrders = visitor }},
	{"any-token", "A token that was never issued passes as a customer's", "从未签发的令牌也被当作顾客的令牌",
		func(r *rules) { r.strangeToken = account{Username: "customer", Role: customer} }},

	{"deleted-still-readable", "A deleted product can still be read", "已删除的商品仍能读取",
		func(r *rules) { r.findProduct = (*table[product]).findEvenDeleted }},
	{"new-product-unreadable", "A product that was just added cannot be read", "刚添加的商品无法读取",
		func(r *rules) { r.isReadable = func(id int) bool { return id <= len(seedProducts) } }},
	{"price-change-not-saved", "Changing a price reports success but saves nothing", "修改价格提示成功，实际没有保存",
		func(r *rules) { r.productToSave = func(from, to product) product { to.Price = from.Price; return to } }},
	{"cancel-not-saved", "Cancelling reports success but saves nothing", "取消订单提示成功，实际没有保存",
		func(r *rules) { r.statusToSave = forgetCancellation }},
}

func crashIf(broken bool) error {
	if broken {
		return errInternal
	}
	return nil
}

// storeThreeBytesACharacter is MySQL's old utf8.
func storeThreeBytesACharacter(text string) error {
	return crashIf(strings.ContainsFunc(text, func(r rune) bool { return r > 0xFFFF }))
}

func overflowAt32Bits(text string) error {
	_, err := strconv.ParseInt(text, 10, 32)
	return crashIf(errors.Is(err, strconv.ErrRange))
}

func withBareFieldErrors(p problemBody) any {
	if len(p.Fields) == 0 {
		return p
	}
	return map[string]any{"errors": p.Fields}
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
