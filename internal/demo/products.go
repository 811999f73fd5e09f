package demo

import (
	"cmp"
	"fmt"

	"sentinel/internal/lang"
)

// cents is an amount of money.
type cents int

func (c cents) decimal() string { return fmt.Sprintf("%d.%02d", c/100, c%100) }

func (c cents) String() string { return "¥" + c.decimal() }

const highestPrice cents = 1_000_000

var categories = choices{
	{"desk", lang.Text{EN: "Desk", ZH: "办公"}},
	{"kitchen", lang.Text{EN: "Kitchen", ZH: "厨房"}},
	{"outdoor", lang.Text{EN: "Outdoor", ZH: "户外"}},
}

type productInput struct {
	Name        string `json:"name"`
	ChineseName string `json:"name_zh"`
	Category    string `json:"category"`
	Price       cents  `json:"price_cents"`
	SoldOut     bool   `json:"sold_out"`
}

type product struct {
	ID int `json:"id"`
	productInput
}

// Title is the product's name in each language.
func (p productInput) Title() lang.Text {
	return lang.Text{EN: p.Name, ZH: cmp.Or(p.ChineseName, p.Name)}
}

func (s *shop) checkProduct(in productInput) error {
	wrong := fieldErrors{}
	wrong.require(in.Name != "" && s.rules.nameLength(in.Name) <= 60, "name", "Enter a name of up to 60 characters.", "请输入名称，最多 60 个字。")
	wrong.require(lengthWithin(in.ChineseName, 0, 60), "name_zh", "Use up to 60 characters.", "最多 60 个字。")
	wrong.require(categories.has(in.Category), "category", "Choose a category.", "请选择分类。")
	wrong.require(s.rules.lowestPrice <= in.Price && in.Price <= s.rules.highestPrice, "price_cents",
		"Enter a price from ¥0.01 to ¥10000.00.", "价格须在 ¥0.01 到 ¥10000.00 之间。")
	return cmp.Or(wrong.err(), s.rules.storeName(in.Name))
}

func (s *shop) addProduct(in productInput) (product, error) {
	if err := s.checkProduct(in); err != nil {
		return product{}, err
	}
	return s.products.add(func(id int) product { return product{id, in} }), nil
}

func (s *shop) replaceProduct(id int, in productInput) (product, error) {
	replacement := product{id, in}
	return replacement, s.products.change(id, func(row *tableRow[product]) error {
		if err := s.checkProduct(in); err != nil {
			return err
		}
		row.value = s.rules.productToSave(row.value, replacement)
		return nil
	})
}

func (s *shop) searchProducts(wanted search) []product {
	return s.products.where(func(p product) bool { return s.finds(wanted, p.Category, p.Name, p.ChineseName) })
}

func (s *shop) onSale(id int) (product, bool) {
	p, found := s.products.find(id)
	return p, found && !p.SoldOut
}
