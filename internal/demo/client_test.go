package demo_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"sentinel/internal/demo"
)

// client is one person at a running shop, with their own cookies.
type client struct {
	t      *testing.T
	base   string
	http   *http.Client
	header http.Header
}

type answer struct {
	status int
	header http.Header
	url    *url.URL // after redirects
	body   string
}

func openShop(t *testing.T, defects ...string) *client {
	t.Helper()
	server := httptest.NewServer(must(demo.New(demo.Options{Defects: defects})))
	t.Cleanup(server.Close)
	return (&client{t: t, base: server.URL, http: server.Client()}).stranger()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (c *client) stranger() *client {
	return &client{c.t, c.base, &http.Client{Transport: c.http.Transport, Jar: must(cookiejar.New(nil))}, http.Header{}}
}

// as is a new person, signed in with a cookie.
func (c *client) as(username string) *client {
	person := c.stranger()
	if got := person.call("POST /api/login", credentials(username)); got.status != http.StatusOK {
		c.t.Errorf("signing in as %s: %d %s", username, got.status, got.body)
	}
	return person
}

// holding is a new person with a token and no cookie.
func (c *client) holding(token string) *client {
	person := c.stranger()
	person.header.Set("Authorization", "Bearer "+token)
	return person
}

func credentials(username string) string {
	return `{"username":"` + username + `","password":"` + demo.Password + `"}`
}

func (c *client) send(method, path, contentType, body string) answer {
	request := must(http.NewRequestWithContext(c.t.Context(), method, c.base+path, strings.NewReader(body)))
	request.Header = c.header.Clone()
	request.Header.Set("Content-Type", contentType)
	response := must(c.http.Do(request)) //nolint:bodyclose // the linter cannot see through must
	defer func() { _ = response.Body.Close() }()
	return answer{response.StatusCode, response.Header, response.Request.URL, string(must(io.ReadAll(response.Body)))}
}

func (c *client) get(path string) answer { return c.send(http.MethodGet, path, "", "") }

func (c *client) submit(path, form string) answer {
	return c.send(http.MethodPost, path, "application/x-www-form-urlencoded", form)
}

// call takes a method and a path, such as "PUT /api/products/1".
func (c *client) call(request, body string) answer {
	method, path, _ := strings.Cut(request, " ")
	return c.send(method, path, "application/json", body)
}

const checkoutForm = "recipient=Reception&phone=5550100&address=5+Market+Square&region=east&delivery=standard&terms=on"

// checkOut buys a desk lamp. The changes come first in the form, and so win.
func (c *client) checkOut(changes string) answer {
	c.submit("/cart/1/add", "")
	return c.submit("/checkout", changes+"&"+checkoutForm)
}

const (
	productBody = `{"name":"Tea Towel","category":"kitchen","price_cents":1500}`
	orderBody   = `{"recipient":"Reception","phone":"5550100","address":"5 Market Square","region":"east","delivery":"standard",` +
		`"items":[{"product_id":3,"quantity":2}]}`
)

func (a answer) has(text string) bool { return strings.Contains(a.body, text) }

func (a answer) json() map[string]any {
	var object map[string]any
	if err := json.Unmarshal([]byte(a.body), &object); err != nil {
		panic(err)
	}
	return object
}

func (a answer) expect(t *testing.T, status int, texts ...string) {
	t.Helper()
	if a.status != status {
		t.Errorf("%s: status %d, want %d", a.url, a.status, status)
	}
	for _, text := range texts {
		if !a.has(text) {
			t.Errorf("%s lacks %q:\n%s", a.url, text, a.body)
		}
	}
}
