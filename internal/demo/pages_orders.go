package demo

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"sentinel/internal/lang"
)

func orderPath(o order) string { return "/orders/" + strconv.Itoa(o.ID) }

func (s *shop) showOrders(v *visit) error {
	wanted, err := s.parseSearch(v.r.URL.Query(), "status", statuses)
	if err != nil {
		return err
	}
	return s.render(v, "orders", struct {
		listing[order]
		Search search
	}{pageOf(s, s.searchOrders(v.who, wanted), wanted), wanted}, nil)
}

func (s *shop) showOrder(v *visit) error {
	o, err := s.readOrder(v.who, v.id())
	if err != nil {
		return err
	}
	return s.render(v, "order", struct {
		order
		MayCancel, MayShip bool
	}{o, s.checkChange(v.who, o.Status, cancelled) == nil, s.checkChange(v.who, o.Status, shipped) == nil}, nil)
}

func (s *shop) submitStatus(to status) func(*visit) error {
	return func(v *visit) error {
		o, err := s.changeStatus(v.who, v.id(), to)
		if err != nil {
			return err
		}
		return v.redirect(orderPath(o), to)
	}
}

func (s *shop) exportOrders(v *visit) error {
	wanted, err := s.parseSearch(v.r.URL.Query(), "status", statuses)
	if err != nil {
		return err
	}
	header := lang.Text{EN: "Order,Recipient,Status,Total", ZH: "订单号,收货人,状态,合计"}
	rows := [][]string{strings.Split(header.In(v.language), ",")}
	for _, o := range s.rules.exportedRows(s.searchOrders(v.who, wanted)) {
		rows = append(rows, []string{strconv.Itoa(o.ID), asCellText(o.Recipient), statuses.label(o.Status).In(v.language), o.Total.decimal()})
	}
	v.w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	v.w.Header().Set("Content-Disposition", `attachment; filename="orders.csv"`)
	// Excel reads a CSV file as UTF-8 only after a byte-order mark.
	if _, err := io.WriteString(v.w, "\uFEFF"); err != nil {
		return err
	}
	return csv.NewWriter(v.w).WriteAll(rows)
}

// asCellText keeps a spreadsheet from running a customer's text as a formula.
func asCellText(text string) string {
	if strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}
