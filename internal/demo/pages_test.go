package demo_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"sentinel/internal/demo"
)

func TestEveryPageSpeaksBothLanguages(t *testing.T) {
	admin := openShop(t).as("admin")
	admin.submit("/cart/1/add", "")
	for path, headings := range map[string][2]string{
		"/login":          {"Welcome back", "欢迎回来"},
		"/products":       {"Desk Lamp", "护眼台灯"},
		"/cart":           {"Total: ¥129.00", "合计：¥129.00"},
		"/checkout":       {"Place order", "提交订单"},
		"/orders":         {"Order history", "订单记录"},
		"/orders/1002":    {"Status: Pending", "状态：待发货"},
		"/admin/products": {"Pepper Grinder", "胡椒研磨器"},
	} {
		admin.get(path+"?lang=en").expect(t, http.StatusOK, headings[0])
		admin.get(path+"?lang=zh").expect(t, http.StatusOK, headings[1])
	}
}

func TestTheLanguageSwitchBeatsAcceptLanguageAndIsRemembered(t *testing.T) {
	c := openShop(t)
	c.get("/").expect(t, http.StatusOK, "All products")
	c.header.Set("Accept-Language", "fr-FR, zh-CN;q=0.9, en;q=0.8")
	c.get("/").expect(t, http.StatusOK, "全部商品", `href="?lang=en"`)
	c.get("/products?lang=en")
	c.get("/nowhere").expect(t, http.StatusNotFound, "We could not find that.")
}

func TestSigningInReturnsOnlyToTheShopsOwnPages(t *testing.T) {
	c := openShop(t)
	form := "username=staff&password=" + demo.Password
	c.submit(c.get("/orders/1002").url.RequestURI(), form).expect(t, http.StatusOK, "Order 1002")

	c.http.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	for _, next := range []string{"//other.invalid", `/\other.invalid`, "/\t/other.invalid", "https://other.invalid"} {
		if to := c.submit("/login?next="+url.QueryEscape(next), form).header.Get("Location"); to != "/products" {
			t.Errorf("next=%q leads to %q", next, to)
		}
	}
}

func TestCheckoutNamesEveryWrongFieldAndKeepsWhatWasTyped(t *testing.T) {
	c := openShop(t).as("customer")
	c.checkOut("recipient=&phone=12&region=moon&terms=&delivery=express").expect(t, http.StatusUnprocessableEntity,
		"Enter a recipient", "Enter a phone number", "Choose a region.", "Accept the terms",
		`value="5 Market Square"`, `value="express" checked`)
	c.get("/orders").expect(t, http.StatusOK, "3 found")
}

func TestTheCartRefusesBadQuantitiesAndSoldOutProducts(t *testing.T) {
	c := openShop(t)
	c.submit("/cart/8/add", "").expect(t, http.StatusNotFound)
	c.submit("/cart/1/add", "")
	c.submit("/cart/1/add", "").expect(t, http.StatusOK, `"count":2`)
	for _, quantity := range []string{"0", "100", "two", ""} {
		c.submit("/cart", "product=1&quantity="+quantity).expect(t, http.StatusUnprocessableEntity, "from 1 to 99", "Total: ¥258.00")
	}
	c.submit("/cart/1/remove", "").expect(t, http.StatusOK, "Your cart is empty.")
}

func TestAnAdminAddsAndDeletesAProduct(t *testing.T) {
	c := openShop(t).as("admin")
	for _, price := range []string{"", "free", "NaN", "1e300", "-1", "10000.01"} {
		c.submit("/admin/products", "name=Tray&category=desk&price_cents="+price).expect(t, http.StatusUnprocessableEntity, "Enter a price")
	}
	c.submit("/admin/products", "name=Tray&category=desk&price_cents=19.99").expect(t, http.StatusOK, "Tray", "¥19.99")
	c.submit("/admin/products/21/delete", "").expect(t, http.StatusOK, "Product deleted.", "20 found")
	if c.get("/admin/products").has("Product deleted.") {
		t.Error("a notice was shown twice")
	}
}

func TestCustomersTextStaysText(t *testing.T) {
	c := openShop(t).as("customer")
	c.checkOut("recipient="+url.QueryEscape(`=1+1,"<b>`)).expect(t, http.StatusOK, "&lt;b&gt;")
	export := c.get("/orders/export?q=1005")
	if want := "\uFEFFOrder,Recipient,Status,Total\n1005,\"'=1+1,\"\"<b>\",Pending,129.00\n"; export.body != want {
		t.Errorf("export = %q, want %q", export.body, want)
	}
}

func TestManyPeopleShopAtOnceOnOneAccount(t *testing.T) {
	shop := openShop(t)
	var people sync.WaitGroup
	for range 20 {
		people.Go(func() {
			c := shop.as("other-customer")
			placed := c.checkOut("")
			placed.expect(t, http.StatusOK, "Total: ¥129.00")
			c.submit(placed.url.Path+"/cancel", "").expect(t, http.StatusOK, "Status: Cancelled")
			c.submit("/logout", "").expect(t, http.StatusOK, "You have signed out.")
		})
	}
	people.Wait()
	shop.as("other-customer").get("/orders?status=cancelled").expect(t, http.StatusOK, "20 found")
}

func TestLatencyDelaysAllButStaticFiles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // on a fake clock
		shop := must(demo.New(demo.Options{Latency: time.Minute}))
		for path, want := range map[string]time.Duration{"/products": time.Minute, "/api/products": time.Minute, "/static/shop.css": 0} {
			started, response := time.Now(), httptest.NewRecorder()
			shop.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
			if took := time.Since(started); took != want || response.Code != http.StatusOK {
				t.Errorf("%s: status %d after %s, want 200 after %s", path, response.Code, took, want)
			}
		}
	})
}
