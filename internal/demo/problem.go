package demo

import (
	"errors"
	"net/http"
	"unicode/utf8"

	"sentinel/internal/lang"
)

// problem is a refusal that a page or the API can explain to its user.
type problem struct {
	status int
	code   string
	text   lang.Text
	fields fieldErrors
}

func (p *problem) Error() string { return p.text.EN }

func refusal(status int, code, en, zh string) *problem {
	return &problem{status: status, code: code, text: lang.Text{EN: en, ZH: zh}}
}

var (
	errMalformed     = refusal(http.StatusBadRequest, "malformed", "The request is not in the expected form.", "请求格式不正确。")
	errSignedOut     = refusal(http.StatusUnauthorized, "signed_out", "Sign in first.", "请先登录。")
	errWrongPassword = refusal(http.StatusUnauthorized, "wrong_password", "Wrong username or password.", "用户名或密码错误。")
	errForbidden     = refusal(http.StatusForbidden, "forbidden", "You do not have permission to do this.", "你没有权限执行此操作。")
	errNotFound      = refusal(http.StatusNotFound, "not_found", "We could not find that.", "没有找到你要的内容。")
	errOrderClosed   = refusal(http.StatusConflict, "order_closed", "This order can no longer be changed.", "该订单已不能更改。")
	errNotOnSale     = refusal(http.StatusConflict, "not_on_sale", "A product is not on sale.", "有商品已不在售。")
	errInternal      = refusal(http.StatusInternalServerError, "internal", "Something went wrong on our side.", "服务器出错了。")
)

func asProblem(err error) *problem {
	if known, ok := errors.AsType[*problem](err); ok {
		return known
	}
	return errInternal
}

// fieldErrors says what is wrong with each field of a form or a request body.
type fieldErrors map[string]lang.Text

func (f fieldErrors) require(ok bool, field, en, zh string) {
	if !ok {
		f[field] = lang.Text{EN: en, ZH: zh}
	}
}

// err is nil when no field is wrong.
func (f fieldErrors) err() error {
	if len(f) == 0 {
		return nil
	}
	invalid := refusal(http.StatusUnprocessableEntity, "invalid", "Some fields need correcting.", "有些内容需要修改。")
	invalid.fields = f
	return invalid
}

func lengthWithin(text string, least, most int) bool {
	length := utf8.RuneCountInString(text)
	return least <= length && length <= most
}
