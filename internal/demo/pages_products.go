package demo

import (
	"math"
	"slices"
	"strconv"
)

func (s *shop) showProducts(v *visit) error {
	wanted, err := s.parseSearch(v.r.URL.Query(), "category", categories)
	if err != nil {
		return err
	}
	return s.render(v, "products", pageOf(s, s.searchProducts(wanted), wanted), nil)
}

// showAdmin lists the newest first, so that a product just added is in sight.
func (s *shop) showAdmin(v *visit, refused error) error {
	wanted, err := s.parseSearch(v.r.URL.Query(), "category", categories)
	if err != nil {
		return err
	}
	found := s.searchProducts(wanted)
	slices.Reverse(found)
	return s.render(v, "admin", pageOf(s, found, wanted), refused)
}

func (s *shop) submitProduct(v *visit) error {
	_, err := s.addProduct(productInput{
		Name:        v.field("name"),
		ChineseName: v.field("name_zh"),
		Category:    v.field("category"),
		Price:       parsePrice(v.field("price_cents")),
		SoldOut:     v.field("sold_out") != "",
	})
	if err != nil {
		return s.showAdmin(v, err)
	}
	return v.redirect("/admin/products", "product-added")
}

// parsePrice reads yuan. What is not a price becomes a negative one, which validation then refuses.
func parsePrice(text string) cents {
	yuan, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(yuan) || math.Abs(yuan) > math.MaxInt32 {
		return -1
	}
	return cents(math.Round(yuan * 100))
}

func (s *shop) deleteProduct(v *visit) error {
	if err := s.products.remove(v.id()); err != nil {
		return err
	}
	return v.redirect("/admin/products", "product-deleted")
}
