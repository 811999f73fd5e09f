package sample

import (
	"slices"

	"sentinel/internal/tree"
)

func isTrue(n *tree.Node) bool { return n.Kind == tree.Bool && n.Value() == true }

func null() *tree.Node { return &tree.Node{Kind: tree.Null, Text: "null"} }

func textOf(n *tree.Node) string {
	if n == nil {
		return ""
	}
	return n.Text
}

func itemsOf(n *tree.Node) []*tree.Node {
	if n == nil {
		return nil
	}
	return n.Items
}

func membersOf(n *tree.Node) []tree.Member {
	if n == nil {
		return nil
	}
	return n.Members
}

// both is the schema of what fits a and b, either of which may be nil.
func both(a, b *tree.Node) *tree.Node {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return tree.NewMap().Set("allOf", tree.NewList(a, b))
}

func typeOf(n *tree.Node) string {
	if number := ratOf(n); number != nil && number.IsInt() {
		return "integer"
	}
	return [...]string{tree.Null: "null", tree.Bool: "boolean", tree.Number: "number", tree.String: "string",
		tree.List: "array", tree.Map: "object"}[n.Kind]
}

func equal(a, b *tree.Node) bool {
	if a == nil || b == nil || a.Kind != b.Kind {
		return a == b
	}
	switch a.Kind {
	case tree.String:
		return a.Text == b.Text
	case tree.Number:
		x, y := ratOf(a), ratOf(b)
		return a.Text == b.Text || x != nil && y != nil && x.Cmp(y) == 0
	case tree.List:
		return slices.EqualFunc(a.Items, b.Items, equal)
	case tree.Map:
		return len(a.Members) == len(b.Members) &&
			!slices.ContainsFunc(a.Members, func(m tree.Member) bool { return !equal(m.Value, b.Get(m.Key)) })
	}
	return isTrue(a) == isTrue(b)
}

func holds(values []*tree.Node, value *tree.Node) bool {
	return slices.ContainsFunc(values, func(other *tree.Node) bool { return equal(other, value) })
}

// withMember copies a map with one member set, or removed if value is nil.
func withMember(object *tree.Node, key string, value *tree.Node) *tree.Node {
	copied := &tree.Node{Kind: tree.Map, Members: slices.Clone(object.Members)}
	if value != nil {
		return copied.Set(key, value)
	}
	copied.Members = slices.DeleteFunc(copied.Members, func(m tree.Member) bool { return m.Key == key })
	return copied
}
