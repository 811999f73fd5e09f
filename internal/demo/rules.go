package demo

import (
	"html/template"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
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

	// What the API lets in.
	strangeToken         account // who holds a token that the shop does not know
	deletesOrders        role
	refusesUnknownFields bool
	refusesWrongTypes    bool
	largestPageSize      int
	highestPrice         cents
	nameLength           func(string) int
	regionIsValid        func(string) bool
	defaultDelivery      string

	// What its storage makes of it.
	storeName      func(string) error
	runSearch      func(keyword string) error
	countItems     func([]item) error
	checkProductID func(text string) error
	isReadable     func(productID int) bool
	productToSave  func(from, to product) product
	unknownOrder   error

	// How it answers.
	accountJSON func(account) any
	problemJSON func(problemBody) any
	noOrders    []order
	orderType   string
}

var phonePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[0-9]{7,15}$`) })

func succeed[T any](T) error { return nil }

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

		deletesOrders:        admin,
		refusesUnknownFields: true,
		refusesWrongTypes:    true,
		largestPageSize:      maxPageSize,
		highestPrice:         highestPrice,
		nameLength:           utf8.RuneCountInString,
		regionIsValid:        regions.has,

		storeName:      succeed[string],
		runSearch:      succeed[string],
		countItems:     succeed[[]item],
		checkProductID: succeed[string],
		isReadable:     func(int) bool { return true },
		productToSave:  func(_, to product) product { return to },
		unknownOrder:   errNotFound,

		accountJSON: func(a account) any { return a },
		problemJSON: func(p problemBody) any { return p },
		noOrders:    []order{},
		orderType:   jsonType,
	}
}
