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
	// Exported marks a file that was written for other programs. A repeated key stays as a second member,
	// tags are ignored, an unquoted {{name}} is text, and no setting changes the limits.
	Exported bool
}

// OrDefault fills in the limits that are not set.
func (l Limits) OrDefault() Limits {
	return Limits{Depth: cmp.Or(l.Depth, 100), Nodes: cmp.Or(l.Nodes, 1_000_000), Exported: l.Exported}
}

func (l Limits) tooDeep() string {
	return fmt.Sprintf("lists and maps are nested more than %d levels deep%s", l.Depth, l.setting("depth"))
}

func (l Limits) tooMany() string {
	return fmt.Sprintf("the file grows to more than %d nodes, with aliases expanded%s", l.Nodes, l.setting("nodes"))
}

func (l Limits) setting(name string) string {
	if l.Exported {
		return ""
	}
	return " (the setting limits." + name + ")"
}

func repeatedKey(key string) string { return fmt.Sprintf("the key %q appears twice in this map", key) }
