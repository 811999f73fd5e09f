package demo

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
)

func (s *shop) routePages(mux *http.ServeMux) {
	route := func(pattern string, least role, handle func(*visit) error) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			v := s.newVisit(w, r)
			err := v.who.mustBe(least)
			if err == nil {
				err = handle(v)
			}
			if err != nil {
				s.showProblem(v, err)
			}
		})
	}
	route("GET /{$}", visitor, func(v *visit) error { return v.redirect("/products", "") })
	route("GET /", visitor, func(*visit) error { return errNotFound })

	route("GET /login", visitor, func(v *visit) error { return s.render(v, "login", nil, nil) })
	route("POST /login", visitor, s.submitSignIn)
	route("POST /logout", visitor, s.submitSignOut)

	route("GET /products", visitor, s.showProducts)
	route("GET /admin/products", s.rules.managesProducts, func(v *visit) error { return s.showAdmin(v, nil) })
	route("POST /admin/products", s.rules.managesProducts, s.submitProduct)
	route("POST /admin/products/{id}/delete", s.rules.managesProducts, s.deleteProduct)

	route("GET /cart", visitor, func(v *visit) error { return s.showCart(v, nil) })
	route("POST /cart/{id}/add", visitor, s.addToCart)
	route("POST /cart", visitor, s.changeQuantity)
	route("POST /cart/{id}/remove", visitor, s.removeFromCart)
	route("GET /checkout", customer, func(v *visit) error { return s.showCheckout(v, nil) })
	route("POST /checkout", customer, s.submitCheckout)

	route("GET /orders", customer, s.showOrders)
	route("GET /orders/export", customer, s.exportOrders)
	route("GET /orders/{id}", customer, s.showOrder)
	route("POST /orders/{id}/cancel", customer, s.submitStatus(cancelled))
	route("POST /orders/{id}/ship", customer, s.submitStatus(shipped))
}

func (s *shop) showProblem(v *visit, err error) {
	switch {
	case !errors.Is(err, errSignedOut):
		err = s.render(v, "problem", nil, err)
	case v.r.Method == http.MethodGet:
		err = v.redirect("/login?next="+url.QueryEscape(v.r.URL.RequestURI()), "")
	default:
		err = v.redirect("/login", "")
	}
	if err != nil {
		http.Error(v.w, err.Error(), http.StatusInternalServerError)
	}
}

func (s *shop) submitSignIn(v *visit) error {
	if _, err := s.signIn(v.w, v.field("username"), v.r.PostFormValue("password")); err != nil {
		return s.render(v, "login", nil, err)
	}
	next := v.r.URL.Query().Get("next")
	if !isLocalPath(next) {
		next = "/products"
	}
	return v.redirect(next, "")
}

// isLocalPath refuses what a browser would read as another host: it drops tabs and takes \ for /.
func isLocalPath(path string) bool {
	return strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "//") && !strings.ContainsAny(path, "\\\t\r\n")
}

func (s *shop) submitSignOut(v *visit) error {
	s.signOut(v.w, v.r)
	v.saveCart(nil)
	return v.redirect("/login", "signed-out")
}
