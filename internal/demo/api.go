package demo

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
)

// endpoint returns the body of a successful answer, or nil for none.
type endpoint func(*visit) (any, error)

func (s *shop) routeAPI(mux *http.ServeMux) {
	route := func(pattern string, least role, status int, handle endpoint) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			v := s.newVisit(w, r)
			if err := v.who.mustBe(least); err != nil {
				v.sendProblem(err)
			} else if body, err := handle(v); err != nil {
				v.sendProblem(err)
			} else {
				v.sendJSON(status, body)
			}
		})
	}
	const ok, empty = http.StatusOK, http.StatusNoContent
	created, manager := s.rules.createdStatus, s.rules.managesProducts

	route("POST /api/login", visitor, ok, s.apiSignIn)
	route("POST /api/logout", customer, empty, func(v *visit) (any, error) { s.signOut(v.w, v.r); return nil, nil })
	route("GET /api/me", customer, ok, func(v *visit) (any, error) { return v.who, nil })

	route("GET /api/products", visitor, ok, s.apiListProducts)
	route("POST /api/products", manager, created, s.apiAddProduct)
	route("GET /api/products/{id}", visitor, ok, s.apiReadProduct)
	route("PUT /api/products/{id}", manager, ok, s.apiReplaceProduct)
	route("DELETE /api/products/{id}", manager, empty, func(v *visit) (any, error) { return nil, s.products.remove(v.id()) })

	route("GET /api/orders", customer, ok, s.apiListOrders)
	route("POST /api/orders", customer, created, s.apiPlaceOrder)
	route("GET /api/orders/{id}", customer, ok, func(v *visit) (any, error) { return s.readOrder(v.who, v.id()) })
	route("PATCH /api/orders/{id}", customer, ok, s.apiChangeOrder)
	route("DELETE /api/orders/{id}", admin, empty, func(v *visit) (any, error) { return nil, s.orders.remove(v.id()) })

	route("GET /api/", visitor, ok, func(*visit) (any, error) { return nil, errNotFound })
}

func (s *shop) apiSignIn(v *visit) (any, error) {
	in, err := readJSON[struct {
		Username *string `json:"username"`
		Password *string `json:"password"`
	}](v)
	if err != nil || in.Username == nil || in.Password == nil {
		return nil, errMalformed
	}
	return s.signIn(v.w, *in.Username, *in.Password)
}

func (s *shop) apiListProducts(v *visit) (any, error) {
	wanted, err := parseSearch(v.r.URL.Query(), "category", categories)
	if err != nil {
		return nil, err
	}
	found := []any{}
	for _, p := range s.searchProducts(wanted) {
		found = append(found, s.rules.productJSON(p))
	}
	return pageOf(s, found, wanted), nil
}

func (s *shop) apiReadProduct(v *visit) (any, error) {
	p, found := s.rules.findProduct(&s.products, v.id())
	if !found {
		return nil, errNotFound
	}
	return s.rules.productJSON(p), nil
}

func (s *shop) apiAddProduct(v *visit) (any, error) {
	in, err := readJSON[productInput](v)
	if err != nil {
		return nil, err
	}
	p, err := s.addProduct(in)
	return s.rules.productJSON(p), err
}

func (s *shop) apiReplaceProduct(v *visit) (any, error) {
	in, err := readJSON[productInput](v)
	if err != nil {
		return nil, err
	}
	p, err := s.replaceProduct(v.id(), in)
	return s.rules.productJSON(p), err
}

func (s *shop) apiListOrders(v *visit) (any, error) {
	wanted, err := parseSearch(v.r.URL.Query(), "status", statuses)
	if err != nil {
		return nil, err
	}
	return pageOf(s, s.searchOrders(v.who, wanted), wanted), nil
}

func (s *shop) apiPlaceOrder(v *visit) (any, error) {
	in, err := readJSON[orderInput](v)
	if err != nil {
		return nil, err
	}
	return s.placeOrder(v.who, in, fieldErrors{})
}

func (s *shop) apiChangeOrder(v *visit) (any, error) {
	in, err := readJSON[struct {
		Status status `json:"status"`
	}](v)
	if err != nil {
		return nil, err
	}
	return s.changeStatus(v.who, v.id(), in.Status)
}

// readJSON refuses unknown fields and nulls, as the OpenAPI document does.
func readJSON[T any](v *visit) (T, error) {
	var value T
	body, err := io.ReadAll(v.r.Body)
	if err != nil || !json.Valid(body) || holdsNull(body) {
		return value, errMalformed
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&value) != nil {
		return value, errMalformed
	}
	return value, nil
}

func holdsNull(body []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(body))
	for {
		if token, err := decoder.Token(); token == nil {
			return !errors.Is(err, io.EOF)
		}
	}
}

func (v *visit) sendProblem(err error) {
	p := asProblem(err)
	fields := map[string]string{}
	for name, text := range p.fields {
		fields[name] = text.In(v.language)
	}
	if p.status == http.StatusUnauthorized {
		v.w.Header().Set("WWW-Authenticate", "Bearer")
	}
	v.sendJSON(p.status, struct {
		Code    string            `json:"code"`
		Message string            `json:"message"`
		Fields  map[string]string `json:"fields,omitempty"`
	}{p.code, p.text.In(v.language), fields})
}

func (v *visit) sendJSON(status int, body any) {
	if body == nil {
		v.w.WriteHeader(status)
		return
	}
	v.w.Header().Set("Content-Type", "application/json")
	v.w.WriteHeader(status)
	_ = json.NewEncoder(v.w).Encode(body) // fails only when the client has gone
}
