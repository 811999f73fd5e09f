package demo

import (
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"strings"

	"sentinel/internal/lang"
)

// The cart lives in a cookie ("3x2.5x1"), so that browsers sharing an account or a session each have their own.
const cartCookie = "shop_cart"

type cart []item

// cartOf drops what is malformed or no longer on sale.
func (s *shop) cartOf(v *visit) cart {
	var c cart
	for entry := range strings.SplitSeq(v.storedCart(), ".") {
		id, quantity, _ := strings.Cut(entry, "x")
		it := item{ProductID: number(id), Quantity: number(quantity)}
		if _, found := s.onSale(it.ProductID); found && checkQuantity(it.Quantity) == nil {
			c = append(c, it)
		}
	}
	return c
}

func (v *visit) saveCart(c cart) {
	entries := make([]string, len(c))
	for i, it := range c {
		entries[i] = fmt.Sprintf("%dx%d", it.ProductID, it.Quantity)
	}
	v.storeCart(strings.Join(entries, "."))
}

func (c cart) index(productID int) int {
	return slices.IndexFunc(c, func(it item) bool { return it.ProductID == productID })
}

func (c cart) count() int {
	count := 0
	for _, it := range c {
		count += it.Quantity
	}
	return count
}

func (s *shop) showCart(v *visit, refused error) error {
	return s.render(v, "cart", struct {
		bill
		Script template.JS
	}{s.billFor(s.cartOf(v), ""), s.rules.cartScript}, refused)
}

// addToCart answers the page's script, which shows the message as a toast.
func (s *shop) addToCart(v *visit) error {
	p, found := s.onSale(v.id())
	if !found {
		s.sendProblem(v, errNotFound)
		return nil
	}
	c := s.cartOf(v)
	if i := c.index(p.ID); i >= 0 {
		c[i].Quantity = min(c[i].Quantity+1, maxQuantity)
	} else {
		c = append(c, item{ProductID: p.ID, Quantity: 1})
	}
	v.saveCart(c)
	message := lang.Textf("%s is in your cart.", "%s已加入购物车。", p.Title())
	v.sendJSON(http.StatusOK, map[string]any{"message": message.In(v.language), "count": c.count()})
	return nil
}

func (s *shop) changeQuantity(v *visit) error {
	c, quantity := s.cartOf(v), number(v.field("quantity"))
	i := c.index(number(v.field("product")))
	if i < 0 {
		return errNotFound
	}
	if err := checkQuantity(quantity); err != nil {
		return s.showCart(v, err)
	}
	c[i].Quantity = quantity
	v.saveCart(c)
	return v.redirect("/cart", "cart-updated")
}

func (s *shop) removeFromCart(v *visit) error {
	v.saveCart(slices.DeleteFunc(s.cartOf(v), func(it item) bool { return it.ProductID == v.id() }))
	return v.redirect("/cart", "cart-updated")
}

func (s *shop) showCheckout(v *visit, refused error) error {
	c := s.cartOf(v)
	if len(c) == 0 {
		return v.redirect("/cart", "")
	}
	return s.render(v, "checkout", s.billFor(c, ""), refused)
}

func (s *shop) submitCheckout(v *visit) error {
	wrong := fieldErrors{}
	wrong.require(v.field("terms") != "", "terms", "Accept the terms to continue.", "请先同意购买条款。")
	to := shipping{
		Recipient: v.field("recipient"),
		Phone:     v.field("phone"),
		Address:   v.field("address"),
		Region:    v.field("region"),
		Delivery:  v.field("delivery"),
	}
	o, err := s.placeOrder(v.who, orderInput{shipping: to, Items: s.cartOf(v)}, wrong)
	if err != nil {
		return s.showCheckout(v, err)
	}
	v.saveCart(nil)
	return v.redirect(orderPath(o), "placed")
}
