package demo

import (
	"cmp"
	"net/http"
	"strings"
)

// endpoint returns the body of a successful answer, or nil for none.
type endpoint func(*visit) (any, error)

func (s *shop) routeAPI(mux *http.ServeMux) {
	methods := map[string][]string{}
	route := func(pattern string, least role, status int, handle endpoint) {
		method, path, _ := strings.Cut(pattern, " ")
		methods[path] = append(methods[path], method)
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			v := s.newVisit(w, r)
			if err := v.who.mustBe(least); err != nil {
				s.sendProblem(v, err)
			} else if body, err := handle(v); err != nil {
				s.sendProblem(v, err)
			} else {
				v.sendJSON(status, body)
			}
		})
	}
	const ok, empty = http.StatusOK, http.StatusNoContent
	created, manager := s.rules.createdStatus, s.rules.managesProducts

	route("POST /api/login", visitor, ok, s.apiSignIn)
	route("POST /api/logout", customer, empty, func(v *visit) (any, error) { s.signOut(v.w, v.r); return nil, nil })
	route("GET /api/me", customer, ok, func(v *visit) (any, error) { return s.rules.accountJSON(v.who), nil })

	route("GET /api/products", visitor, ok, s.apiListProducts)
	route("POST /api/products", manager, created, s.apiAddProduct)
	route("GET /api/products/{id}", visitor, ok, s.apiReadProduct)
	route("PUT /api/products/{id}", manager, ok, s.apiReplaceProduct)
	route("DELETE /api/products/{id}", manager, empty, func(v *visit) (any, error) { return nil, s.products.remove(v.id()) })

	route("GET /api/orders", customer, ok, s.apiListOrders)
	route("POST /api/orders", customer, created, s.apiPlaceOrder)
	route("GET /api/orders/{id}", customer, ok, s.apiReadOrder)
	route("PATCH /api/orders/{id}", customer, ok, s.apiChangeOrder)
	route("DELETE /api/orders/{id}", s.rules.deletesOrders, empty, func(v *visit) (any, error) { return nil, s.orders.remove(v.id()) })

	mux.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) { s.sendProblem(s.newVisit(w, r), errNotFound) })
	for path, allowed := range methods { // or else the line above would answer for the wrong method too
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Allow", strings.Join(allowed, ", "))
			w.WriteHeader(http.StatusMethodNotAllowed)
		})
	}
}

func (s *shop) apiSignIn(v *visit) (any, error) {
	in, err := readJSON[struct {
		Username *string `json:"username"`
		Password *string `json:"password"`
	}](s, v)
	if err != nil || in.Username == nil || in.Password == nil {
		return nil, errMalformed
	}
	return s.signIn(v.w, *in.Username, *in.Password)
}

func (s *shop) apiListProducts(v *visit) (any, error) {
	wanted, err := s.parseSearch(v.r.URL.Query(), "category", categories)
	if err = cmp.Or(err, s.rules.runSearch(wanted.Keyword)); err != nil {
		return nil, err
	}
	found := []any{}
	for _, p := range s.searchProducts(wanted) {
		found = append(found, s.rules.productJSON(p))
	}
	return pageOf(s, found, wanted), nil
}

func (s *shop) apiReadProduct(v *visit) (any, error) {
	if err := s.rules.checkProductID(v.r.PathValue("id")); err != nil {
		return nil, err
	}
	p, found := s.rules.findProduct(&s.products, v.id())
	if !found || !s.rules.isReadable(p.ID) {
		return nil, errNotFound
	}
	return s.rules.productJSON(p), nil
}

func (s *shop) apiAddProduct(v *visit) (any, error) {
	in, err := readJSON[productInput](s, v)
	if err != nil {
		return nil, err
	}
	p, err := s.addProduct(in)
	return s.rules.productJSON(p), err
}

func (s *shop) apiReplaceProduct(v *visit) (any, error) {
	if err := s.shared.contest("product", v.id()); err != nil {
		return nil, err
	}
	in, err := readJSON[productInput](s, v)
	if err != nil {
		return nil, err
	}
	p, err := s.replaceProduct(v.id(), in)
	return s.rules.productJSON(p), err
}

func (s *shop) apiListOrders(v *visit) (any, error) {
	wanted, err := s.parseSearch(v.r.URL.Query(), "status", statuses)
	if err != nil {
		return nil, err
	}
	page := pageOf(s, s.searchOrders(v.who, wanted), wanted)
	if len(page.Items) == 0 {
		page.Items = s.rules.noOrders
	}
	return page, nil
}

func (s *shop) apiReadOrder(v *visit) (any, error) {
	o, err := s.readOrder(v.who, v.id())
	if err == nil {
		v.w.Header().Set("Content-Type", s.rules.orderType)
	}
	return o, err
}

func (s *shop) apiPlaceOrder(v *visit) (any, error) {
	in, err := readJSON[orderInput](s, v)
	if err = cmp.Or(err, s.rules.countItems(in.Items)); err != nil {
		return nil, err
	}
	in.Delivery = cmp.Or(in.Delivery, s.rules.defaultDelivery)
	return s.placeOrder(v.who, in, fieldErrors{})
}

func (s *shop) apiChangeOrder(v *visit) (any, error) {
	in, err := readJSON[struct {
		Status status `json:"status"`
	}](s, v)
	if err != nil {
		return nil, err
	}
	return s.changeStatus(v.who, v.id(), in.Status)
}
