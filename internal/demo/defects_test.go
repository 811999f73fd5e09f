package demo_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"sentinel/internal/demo"
)

// symptoms report whether a shop shows each defect. Each gets a shop of its own.
var symptoms = map[string]func(c *client) bool{
	"any-password": func(c *client) bool {
		return c.submit("/login", "username=staff&password=guess").has("Signed in as staff")
	},
	"token-outlives-sign-out": func(c *client) bool {
		person := c.holding(c.call("POST /api/login", credentials("staff")).json()["token"].(string))
		person.call("POST /api/logout", "")
		return person.get("/api/me").has("staff")
	},
	"open-admin-page": func(c *client) bool { return c.as("customer").get("/admin/products").status != http.StatusForbidden },
	"open-orders":     func(c *client) bool { return c.as("customer").get("/orders/1004").has("Loading Dock") },
	"customer-ships": func(c *client) bool {
		return c.as("customer").submit("/orders/1002/ship", "").status != http.StatusForbidden
	},
	"case-sensitive-search": func(c *client) bool { return !c.get("/products?q=mug").has("Travel Mug") },
	"paging-skips":          func(c *client) bool { return !c.get("/products?page=2").has("Bamboo Cutting Board") },
	"zero-price": func(c *client) bool {
		return c.as("admin").submit("/admin/products", "name=Gift&category=desk&price_cents=0").has("Product added.")
	},
	"deleted-still-readable": func(c *client) bool {
		c.as("admin").call("DELETE /api/products/2", "")
		return c.get("/api/products/2").status != http.StatusNotFound
	},
	"wrong-total": func(c *client) bool {
		c.submit("/cart/3/add", "")
		return !c.submit("/cart", "product=3&quantity=3").has("Total: ¥105.00")
	},
	"free-express":    func(c *client) bool { return !c.as("customer").checkOut("delivery=express").has("Total: ¥141.00") },
	"unchecked-phone": func(c *client) bool { return c.as("customer").checkOut("phone=call+me").has("Thank you") },
	"largest-quantity-crashes": func(c *client) bool {
		largest := strings.Replace(orderBody, `"quantity":2`, `"quantity":99`, 1)
		return c.as("customer").call("POST /api/orders", largest).status == http.StatusInternalServerError
	},
	"cancel-after-shipping": func(c *client) bool {
		return c.as("customer").submit("/orders/1001/cancel", "").status != http.StatusConflict
	},
	"cancel-not-saved": func(c *client) bool {
		page := c.as("customer").submit("/orders/1002/cancel", "")
		return page.has("has been called off") && page.has("Status: Pending")
	},
	"export-drops-row": func(c *client) bool { return !c.as("staff").get("/orders/export").has("Front Desk") },
	"price-as-text":    func(c *client) bool { return c.get("/api/products/1").json()["price_cents"] == "12900" },
	"created-as-200": func(c *client) bool {
		return c.as("admin").call("POST /api/products", productBody).status == http.StatusOK
	},
	"missing-logo": func(c *client) bool {
		logo := regexp.MustCompile(`<img src="(.*?)"`).FindStringSubmatch(c.get("/products").body)[1]
		return c.get(logo).status != http.StatusOK
	},
	"console-error": func(c *client) bool { return c.get("/cart").has(`<script>analytics.track("cart")</script>`) },

	"emoji-crashes":          answers("POST /api/products", strings.Replace(productBody, "Tea", "🍵", 1), 500),
	"apostrophe-crashes":     answers("GET /api/products?q=chef's", "", 500),
	"missing-items-crashes":  answers("POST /api/orders", `{"recipient":"Reception"}`, 500),
	"unknown-order-crashes":  answers("GET /api/orders/7", "", 500),
	"huge-id-crashes":        answers("GET /api/products/2147483648", "", 500),
	"optional-delivery":      answers("POST /api/orders", strings.Replace(orderBody, `"delivery":"standard",`, "", 1), 201),
	"wrong-types-ignored":    answers("POST /api/products", strings.Replace(productBody, "{", `{"sold_out":"yes",`, 1), 201),
	"unknown-fields-ignored": answers("POST /api/products", strings.Replace(productBody, "{", `{"colour":"red",`, 1), 201),
	"unknown-region":         answers("POST /api/orders", strings.Replace(orderBody, "east", "moon", 1), 201),
	"unlimited-page-size":    answers("GET /api/products?per_page=51", "", 200),
	"highest-price-refused":  answers("POST /api/products", strings.Replace(productBody, "1500", "1000000", 1), 422),
	"name-counted-in-bytes":  answers("POST /api/products", strings.Replace(productBody, "Tea", strings.Repeat("茶", 20), 1), 422),
	"account-without-role":   func(c *client) bool { return !c.as("admin").get("/api/me").has("role") },
	"empty-list-as-null":     func(c *client) bool { return c.as("admin").get("/api/orders?q=nobody").json()["items"] == nil },
	"order-as-plain-text": func(c *client) bool {
		return c.as("admin").get("/api/orders/1001").header.Get("Content-Type") != "application/json"
	},
	"bare-field-errors":      func(c *client) bool { return c.as("admin").call("POST /api/products", "{}").json()["code"] == nil },
	"delete-without-sign-in": func(c *client) bool { return c.call("DELETE /api/orders/1001", "").status != http.StatusUnauthorized },
	"any-token":              func(c *client) bool { return c.holding("made-up").get("/api/me").status != http.StatusUnauthorized },
	"new-product-unreadable": func(c *client) bool {
		c.as("admin").call("POST /api/products", productBody)
		return c.get("/api/products/21").status != http.StatusOK
	},
	"price-change-not-saved": func(c *client) bool {
		return c.as("admin").call("PUT /api/products/1", productBody).has("1500") && !c.get("/api/products/1").has("1500")
	},
}

// answers is the symptom that an administrator's request gets this status.
func answers(request, body string, status int) func(*client) bool {
	return func(c *client) bool { return c.as("admin").call(request, body).status == status }
}

func TestEachDefectShowsOnlyWhenOn(t *testing.T) {
	for _, defect := range demo.Defects() {
		t.Run(defect.Name, func(t *testing.T) {
			t.Parallel()
			shows, known := symptoms[defect.Name]
			if !known || defect.Summary.EN == "" || defect.Summary.ZH == "" {
				t.Fatal("a defect needs a symptom here and a summary in both languages")
			}
			if shows(openShop(t)) {
				t.Error("shows on the clean shop")
			}
			for _, on := range demo.Defects() {
				if got := shows(openShop(t, on.Name)); got != (on == defect) {
					t.Errorf("with %s on, shows = %t", on.Name, got)
				}
			}
		})
	}
}

func TestUnknownDefectListsTheValidOnes(t *testing.T) {
	_, err := demo.New(demo.Options{Defects: []string{"wrong-total", "wrong-totl"}})
	if err == nil || !strings.Contains(err.Error(), `"wrong-totl"`) {
		t.Fatalf("error = %v", err)
	}
	for _, defect := range demo.Defects() {
		if !strings.Contains(err.Error(), defect.Name) {
			t.Errorf("%q does not list %s", err, defect.Name)
		}
	}
}
