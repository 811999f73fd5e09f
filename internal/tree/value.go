package tree

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Value returns n as nil, bool, json.Number, string, []any or map[string]any. A nil node is nil.
func (n *Node) Value() any {
	if n == nil {
		return nil
	}
	switch n.Kind {
	case Bool:
		return n.isTrue()
	case Number:
		return json.Number(n.Text)
	case String:
		return n.Text
	case List:
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = item.Value()
		}
		return items
	case Map:
		members := make(map[string]any, len(n.Members))
		for _, member := range n.Members {
			members[member.Key] = member.Value.Value()
		}
		return members
	default:
		return nil
	}
}

func (n *Node) isTrue() bool { return strings.EqualFold(n.Text, "true") }

// FromValue is the inverse of Value, with a map's keys sorted. A *Node stays as it is, and any other type becomes text.
func FromValue(value any) *Node {
	switch value := value.(type) {
	case nil:
		return &Node{Kind: Null, Text: "null"}
	case *Node:
		return value
	case bool:
		return NewBool(value)
	case json.Number:
		return NewNumber(string(value))
	case []any:
		list := &Node{Kind: List, Items: make([]*Node, len(value))}
		for i, item := range value {
			list.Items[i] = FromValue(item)
		}
		return list
	case map[string]any:
		node := NewMap()
		for _, key := range slices.Sorted(maps.Keys(value)) {
			node.Members = append(node.Members, Member{Key: key, Value: FromValue(value[key])})
		}
		return node
	default:
		return NewString(fmt.Sprint(value))
	}
}

// MarshalJSON writes n with its keys in order, its numbers as spelled, and no HTML escaping.
func (n *Node) MarshalJSON() ([]byte, error) { return n.AppendJSON(nil), nil }

// AppendJSON appends what MarshalJSON returns.
func (n *Node) AppendJSON(out []byte) []byte {
	switch {
	case n == nil || n.Kind == Null:
		return append(out, "null"...)
	case n.Kind == Bool:
		return strconv.AppendBool(out, n.isTrue())
	case n.Kind == Number:
		return append(out, n.Text...)
	case n.Kind == String:
		return AppendQuoted(out, n.Text)
	case n.Kind == List:
		out = append(out, '[')
		for i, item := range n.Items {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.AppendJSON(out)
		}
		return append(out, ']')
	}
	out = append(out, '{')
	for i, member := range n.Members {
		if i > 0 {
			out = append(out, ',')
		}
		out = member.Value.AppendJSON(append(AppendQuoted(out, member.Key), ':'))
	}
	return append(out, '}')
}

// AppendQuoted appends text as a JSON string.
func AppendQuoted(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // the only error is invalid UTF-8, which it replaces
	return out
}

// IsNumber reports whether text is a number as JSON spells it.
func IsNumber(text string) bool {
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' }
	return text != "" && (text[0] == '-' || isDigit(text[0])) && isDigit(text[len(text)-1]) && json.Valid([]byte(text))
}
