package demo

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"sentinel/internal/lang"
)

const (
	defaultPageSize = 8
	maxPageSize     = 50
	maxPage         = 10_000
	maxKeyword      = 60
)

// choice is one value of an enumeration, with the words that a page shows for it.
type choice struct {
	Value string
	Label lang.Text
}

type choices []choice

func (c choices) has(value string) bool { return !c.label(value).IsZero() }

func (c choices) label(value string) lang.Text {
	if i := slices.IndexFunc(c, func(one choice) bool { return one.Value == value }); i >= 0 {
		return c[i].Label
	}
	return lang.Text{}
}

// search is what a list of products or orders was asked for.
type search struct {
	Keyword    string
	Filter     string // a category or a status; empty for all
	page, size int
}

func (s *shop) parseSearch(query url.Values, filterName string, filters choices) (search, error) {
	page, pageOK := boundedParameter(query, "page", 1, maxPage)
	size, sizeOK := boundedParameter(query, "per_page", defaultPageSize, s.rules.largestPageSize)
	keyword, filter := query.Get("q"), query.Get(filterName)
	if !pageOK || !sizeOK || !lengthWithin(keyword, 0, maxKeyword) || (filter != "" && !filters.has(filter)) {
		return search{}, errMalformed
	}
	return search{Keyword: strings.TrimSpace(keyword), Filter: filter, page: page, size: size}, nil
}

func boundedParameter(query url.Values, name string, fallback, most int) (int, bool) {
	if !query.Has(name) {
		return fallback, true
	}
	value, err := strconv.Atoi(query.Get(name))
	return value, err == nil && value >= 1 && value <= most
}

// finds reports whether a row with this category or status and these texts is wanted.
func (s *shop) finds(wanted search, filter string, texts ...string) bool {
	if wanted.Filter != "" && wanted.Filter != filter {
		return false
	}
	keyword := s.rules.foldForSearch(wanted.Keyword)
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(s.rules.foldForSearch(text), keyword) })
}

// listing is one page of a list.
type listing[T any] struct {
	Items []T `json:"items"`
	Total int `json:"total"`
	Page  int `json:"page"`
	Pages int `json:"pages"`
}

func pageOf[T any](s *shop, all []T, wanted search) listing[T] {
	start := min(s.rules.pageStart(wanted.page, wanted.size), len(all))
	return listing[T]{
		Items: all[start:min(start+wanted.size, len(all))],
		Total: len(all),
		Page:  wanted.page,
		Pages: max(1, (len(all)+wanted.size-1)/wanted.size),
	}
}
