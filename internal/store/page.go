package store

import (
	"context"
	"strings"

	"github.com/uptrace/bun"
)

// Paging picks a part of a list.
type Paging struct {
	Offset int `query:"offset" minimum:"0" maximum:"1000000000"`
	Limit  int `query:"limit" minimum:"1" maximum:"500" default:"50"`
}

// Page is a part of a list.
type Page[T any] struct {
	Items []T `json:"items"`
	Total int `json:"total" doc:"How many the whole list has."`
}

// pageOf lists the rows of T's table that narrow picks and orders.
func pageOf[T any](ctx context.Context, r Reader, paging Paging, narrow func(*bun.SelectQuery) *bun.SelectQuery) (page Page[T], err error) {
	page.Items = []T{}
	total, err := narrow(r.db.NewSelect().Model(&page.Items)).Offset(int64(paging.Offset)).Limit(int64(paging.Limit)).ScanAndCount(ctx)
	page.Total = int(total)
	return page, err
}

// one reads the row of T's table that meets a condition. Its error may be ErrNotFound.
func one[T any](ctx context.Context, r Reader, condition string, args ...any) (row T, err error) {
	err = r.db.NewSelect().Model(&row).Where(condition, args...).Scan(ctx)
	return row, err
}

// containing narrows a query to rows whose column holds the text, in any letter case. Empty text narrows nothing.
func containing(column, text string) func(*bun.SelectQuery) *bun.SelectQuery {
	return func(query *bun.SelectQuery) *bun.SelectQuery {
		if text == "" {
			return query
		}
		pattern := strings.NewReplacer(`!`, `!!`, `%`, `!%`, `_`, `!_`).Replace(text)
		return query.Where("LOWER(?) LIKE LOWER(?) ESCAPE '!'", bun.Ident(column), "%"+pattern+"%")
	}
}
