package demo

import (
	"html/template"
	"net/http"
	"regexp"
	"strings"
	"sync"
)

// rules are the decisions that a defect can get wrong. The rest of the shop consults them and knows nothing of defects.
type rules struct {
	passwordMatches func(given string) bool
	endSession      func(open *sessions, token string)

	// The lowest role that may do each thing.
	managesProducts role
	readsAnyOrder   role
	shipsOrders     role

	foldForSearch func(string) string
	pageStart     func(page, size int) int
	lowestPrice   cents
	findProduct   func(products *table[product], id int) (product, bool)

	lineTotal     func(price cents, quantity int) cents
	expressFee    cents
	phoneIsValid  func(string) bool
	checkQuantity func(int) error
	mayChange     func(from, to status) bool
	statusToSave  func(from, to status) status
	exportedRows  func([]order) []order

	productJSON   func(product) any
	createdStatus int
	logoURL       string
	cartScript    template.JS
}

var phonePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[0-9]{7,15}$`) })

func correctRules() rules {
	return rules{
		passwordMatches: func(given string) bool { return given == Password },
		endSession:      (*sessions).end,

		managesProducts: admin,
		readsAnyOrder:   staff,
		shipsOrders:     staff,

		foldForSearch: strings.ToLower,
		pageStart:     func(page, size int) int { return (page - 1) * size },
		lowestPrice:   1,
		findProduct:   (*table[product]).find,

		lineTotal:     func(price cents, quantity int) cents { return price * cents(quantity) },
		expressFee:    expressFee,
		phoneIsValid:  phonePattern().MatchString,
		checkQuantity: checkQuantity,
		mayChange:     func(from, _ status) bool { return from == pending },
		statusToSave:  func(_, to status) status { return to },
		exportedRows:  func(orders []order) []order { return orders },

		productJSON:   func(p product) any { return p },
		createdStatus: http.StatusCreated,
		logoURL:       "/static/logo.svg",
	}
}
