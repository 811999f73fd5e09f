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
		return person.get("/api/me").status != http.StatusUnauthorized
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
