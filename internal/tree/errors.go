package tree

import (
	"cmp"
	"fmt"
	"strings"
)

// Error is a fault at one place in a text.
type Error struct {
	Position
	Message string
}

func (e Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// Errors is the error that the parsers return: every fault that they found.
type Errors []Error

func (e Errors) Error() string {
	lines := make([]string, len(e))
	for i, one := range e {
		lines[i] = one.Error()
	}
	return strings.Join(lines, "\n")
}

// Limits bound what one text may grow into. Zero is the default.
type Limits struct {
	Depth int // levels of lists and maps; 100
	Nodes int // keys and values, with aliases expanded; 1,000,000
}

// OrDefault fills in the limits that are not set.
func (l Limits) OrDefault() Limits {
	return Limits{Depth: cmp.Or(l.Depth, 100), Nodes: cmp.Or(l.Nodes, 1_000_000)}
}

func (l Limits) tooDeep() string {
	return fmt.Sprintf("lists and maps are nested more than %d levels deep (the setting limits.depth)", l.Depth)
}

func (l Limits) tooMany() string {
	return fmt.Sprintf("the file grows to more than %d nodes, with aliases expanded (the setting limits.nodes)", l.Nodes)
}

func repeatedKey(key string) string { return fmt.Sprintf("the key %q appears twice in this map", key) }
