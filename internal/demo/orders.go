package demo

import (
	"slices"
	"strconv"
	"time"

	"sentinel/internal/lang"
)

const (
	maxQuantity       = 99
	maxItems          = 20
	expressFee  cents = 1200
)

type status = string

const (
	pending   status = "pending"
	shipped   status = "shipped"
	cancelled status = "cancelled"
)

var (
	statuses = choices{
		{pending, lang.Text{EN: "Pending", ZH: "待发货"}},
		{shipped, lang.Text{EN: "Shipped", ZH: "已发货"}},
		{cancelled, lang.Text{EN: "Cancelled", ZH: "已取消"}},
	}
	regions = choices{
		{"north", lang.Text{EN: "North", ZH: "华北"}},
		{"east", lang.Text{EN: "East", ZH: "华东"}},
		{"south", lang.Text{EN: "South", ZH: "华南"}},
		{"west", lang.Text{EN: "West", ZH: "西部"}},
	}
	deliveries = choices{
		{"standard", lang.Text{EN: "Standard", ZH: "普通配送"}},
		{"express", lang.Text{EN: "Express", ZH: "加急配送"}},
	}
)

type shipping struct {
	Recipient string `json:"recipient"`
	Phone     string `json:"phone"`
	Address   string `json:"address"`
	Region    string `json:"region"`
	Delivery  string `json:"delivery"`
}

type item struct {
	ProductID int `json:"product_id"`
	Quantity  int `json:"quantity"`
}

type orderInput struct {
	shipping
	Items []item `json:"items"`
}

// line is an item at the price it had when it was ordered.
type line struct {
	item
	Title lang.Text `json:"-"`
	Name  string    `json:"name"`
	Price cents     `json:"price_cents"`
	Total cents     `json:"total_cents"`
}

// bill is what a cart or an order costs.
type bill struct {
	Lines []line `json:"items"`
	Fee   cents  `json:"delivery_cents"`
	Total cents  `json:"total_cents"`
}

type order struct {
	ID       int       `json:"id"`
	Customer string    `json:"customer"`
	Status   status    `json:"status"`
	PlacedAt time.Time `json:"placed_at"`
	shipping
	bill
}

// billFor leaves out items that are not on sale.
func (s *shop) billFor(items []item, delivery string) bill {
	var b bill
	if delivery == "express" {
		b.Fee = s.rules.expressFee
	}
	b.Total = b.Fee
	for _, it := range items {
		if p, found := s.onSale(it.ProductID); found {
			total := s.rules.lineTotal(p.Price, it.Quantity)
			b.Lines = append(b.Lines, line{item: it, Title: p.Title(), Name: p.Name, Price: p.Price, Total: total})
			b.Total += total
		}
	}
	return b
}

func checkQuantity(quantity int) error {
	wrong := fieldErrors{}
	wrong.require(1 <= quantity && quantity <= maxQuantity, "items", "A quantity must be from 1 to 99.", "数量须在 1 到 99 之间。")
	return wrong.err()
}

// placeOrder adds its findings to wrong, which holds what the caller has already found.
func (s *shop) placeOrder(who account, in orderInput, wrong fieldErrors) (order, error) {
	for _, it := range in.Items {
		wrong.require(it.ProductID >= 1, "items", "Name each product by its ID.", "每种商品都须有编号。")
		if err := s.rules.checkQuantity(it.Quantity); err != nil {
			return order{}, err
		}
	}
	priced := s.billFor(in.Items, in.Delivery)
	wrong.require(1 <= len(in.Items) && len(in.Items) <= maxItems, "items", "Order from 1 to 20 products.", "每单须有 1 到 20 种商品。")
	wrong.require(lengthWithin(in.Recipient, 1, 40), "recipient", "Enter a recipient of up to 40 characters.", "请输入收货人，最多 40 个字。")
	wrong.require(s.rules.phoneIsValid(in.Phone), "phone", "Enter a phone number of 7 to 15 digits.", "请输入 7 到 15 位数字的电话号码。")
	wrong.require(lengthWithin(in.Address, 1, 120), "address", "Enter an address of up to 120 characters.", "请输入地址，最多 120 个字。")
	wrong.require(s.rules.regionIsValid(in.Region), "region", "Choose a region.", "请选择地区。")
	wrong.require(deliveries.has(in.Delivery), "delivery", "Choose a way of delivery.", "请选择配送方式。")
	if err := wrong.err(); err != nil {
		return order{}, err
	}
	if len(priced.Lines) < len(in.Items) {
		return order{}, errNotOnSale
	}
	return s.orders.add(func(id int) order {
		now := time.Now().UTC().Truncate(time.Second)
		return order{ID: id, Customer: who.Username, Status: pending, PlacedAt: now, shipping: in.shipping, bill: priced}
	}), nil
}

// readOrder does not tell a customer whether another's order exists.
func (s *shop) readOrder(who account, id int) (order, error) {
	o, found := s.orders.find(id)
	if !found {
		return order{}, s.rules.unknownOrder
	}
	if o.Customer != who.Username && who.Role < s.rules.readsAnyOrder {
		return order{}, errNotFound
	}
	return o, nil
}

// searchOrders lists the newest first.
func (s *shop) searchOrders(who account, wanted search) []order {
	found := s.orders.where(func(o order) bool {
		return (o.Customer == who.Username || who.Role >= staff) && s.finds(wanted, o.Status, strconv.Itoa(o.ID), o.Recipient)
	})
	slices.Reverse(found)
	return found
}

func (s *shop) checkChange(who account, from, to status) error {
	wrong := fieldErrors{}
	wrong.require(to == shipped || to == cancelled, "status", "An order can only be shipped or cancelled.", "订单只能发货或取消。")
	switch {
	case len(wrong) > 0:
		return wrong.err()
	case to == shipped && who.Role < s.rules.shipsOrders:
		return errForbidden
	case !s.rules.mayChange(from, to):
		return errOrderClosed
	}
	return nil
}

func (s *shop) changeStatus(who account, id int, to status) (order, error) {
	o, err := s.readOrder(who, id)
	if err != nil {
		return order{}, err
	}
	if err := s.shared.contest("order", id); err != nil {
		return o, err
	}
	o.Status = to
	return o, s.orders.change(id, func(row *tableRow[order]) error {
		if err := s.checkChange(who, row.value.Status, to); err != nil {
			return err
		}
		row.value.Status = s.rules.statusToSave(row.value.Status, to)
		return nil
	})
}
