// Package datastore is a project's test data: the values of {{var:NAME}}, set by people or learned from runs.
package datastore

import (
	"strings"
	"unicode"

	"github.com/jinzhu/inflection"
)

// NameFor names a field of a collection's records: id in /order-items is order_item_id, and so are orderItemId and order_item_id anywhere.
func NameFor(collection, field string) string {
	name := words(field)
	if owner := words(collection); len(name) == 1 && len(owner) > 0 {
		last := len(owner) - 1
		owner[last] = inflection.Singular(owner[last])
		if owner[last] != name[0] {
			name = append(owner, name...)
		}
	}
	return strings.Join(name, "_")
}

// words splits camel, snake and kebab case, in lower case.
func words(name string) []string {
	var spaced strings.Builder
	var previous rune
	for _, r := range name {
		if unicode.IsUpper(r) && (unicode.IsLower(previous) || unicode.IsDigit(previous)) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
