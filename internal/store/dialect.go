package store

import (
	"strings"

	"github.com/uptrace/bun/schema"
)

// keepingText mends how bun writes NUL, which a tested page can put into any message.
type keepingText struct{ schema.Dialect }

// AppendJSON leaves escapes alone. JSON columns are TEXT, so \u0000 needs none of the rewriting that bun does for JSONB.
func (d keepingText) AppendJSON(query, json []byte) []byte {
	return d.AppendString(query, string(json))
}

// AppendString marks the place of a NUL, which no SQL text can hold.
func (d keepingText) AppendString(query []byte, text string) []byte {
	return d.Dialect.AppendString(query, strings.ReplaceAll(text, "\x00", "\uFFFD"))
}

// Storable replaces what a database's text cannot hold, for a value that is compared with what is read back.
func Storable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
}
