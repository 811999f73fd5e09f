package demo

import (
	"bytes"
	"html/template"
	"net/http"
	"strconv"
	"sync"

	"sentinel/internal/lang"
)

// A notice travels to the next page in a cookie, so that browsers sharing a session never see each other's.
const noticeCookie = "shop_notice"

var notices = map[string]lang.Text{
	"signed-out":      {EN: "You have signed out.", ZH: "你已退出登录。"},
	"cart-updated":    {EN: "Cart updated.", ZH: "购物车已更新。"},
	"placed":          {EN: "Thank you for your order.", ZH: "下单成功，感谢惠顾。"},
	cancelled:         {EN: "The order has been called off.", ZH: "订单取消成功。"},
	shipped:           {EN: "The order is on its way.", ZH: "发货成功。"},
	"product-added":   {EN: "Product added.", ZH: "商品已添加。"},
	"product-deleted": {EN: "Product deleted.", ZH: "商品已删除。"},
}

var templates = map[lang.Code]func() *template.Template{lang.EN: templatesIn(lang.EN), lang.ZH: templatesIn(lang.ZH)}

func templatesIn(code lang.Code) func() *template.Template {
	return sync.OnceValue(func() *template.Template {
		return template.Must(template.New("").Funcs(template.FuncMap{
			"t":          func(en, zh string) string { return lang.Text{EN: en, ZH: zh}.In(code) },
			"say":        func(text lang.Text) string { return text.In(code) },
			"label":      func(all choices, value string) string { return all.label(value).In(code) },
			"categories": func() choices { return categories },
			"statuses":   func() choices { return statuses },
			"regions":    func() choices { return regions },
			"deliveries": func() choices { return deliveries },
			"expressFee": func() cents { return expressFee },
		}).ParseFS(files, "templates/*.html"))
	})
}

// view is what every template is given.
type view struct {
	request   *http.Request
	fields    fieldErrors
	Name      string
	Username  string
	IsManager bool
	InCart    int
	LogoURL   string
	Notice    lang.Text
	Problem   lang.Text
	Data      any
}

// formField is a labelled control with what was last sent in it.
type formField struct {
	Name, Label, Value string
	Error              lang.Text
	Choices            choices
}

// Field describes a text field or a check box.
func (v view) Field(name, label string) formField { return v.Choice(name, label, nil) }

// Choice describes a drop-down or a group of radio buttons.
func (v view) Choice(name, label string, all choices) formField {
	return formField{Name: name, Label: label, Value: v.request.FormValue(name), Error: v.fields[name], Choices: all}
}

// With is this page's query with one parameter changed.
func (v view) With(name, value string) string {
	query := v.request.URL.Query()
	query.Set(name, value)
	return "?" + query.Encode()
}

// PageURL is the query of the page that lies step pages from the given one.
func (v view) PageURL(page, step int) string { return v.With("page", strconv.Itoa(page+step)) }

// render shows a page, and on it the refusal if there is one.
func (s *shop) render(v *visit, name string, data any, refused error) error {
	shown := view{
		request:   v.r,
		Name:      name,
		Username:  v.who.Username,
		IsManager: v.who.Role >= s.rules.managesProducts,
		InCart:    s.cartOf(v).count(),
		LogoURL:   s.rules.logoURL,
		Notice:    notices[cookieValue(v.r, noticeCookie)],
		Data:      data,
	}
	status := http.StatusOK
	if refused != nil {
		p := asProblem(refused)
		status, shown.Problem, shown.fields = p.status, p.text, p.fields
	}
	var page bytes.Buffer
	if err := templates[v.language]().ExecuteTemplate(&page, name+".html", shown); err != nil {
		return err
	}
	if !shown.Notice.IsZero() {
		setCookie(v.w, noticeCookie, "")
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.Header().Set("Cache-Control", "no-store")
	v.w.WriteHeader(status)
	_, _ = page.WriteTo(v.w) // fails only when the client has gone
	return nil
}

// redirect returns an error, always nil, so that a handler can end with it.
func (v *visit) redirect(path, notice string) error {
	if notice != "" {
		setCookie(v.w, noticeCookie, notice)
	}
	http.Redirect(v.w, v.r, path, http.StatusSeeOther)
	return nil
}
