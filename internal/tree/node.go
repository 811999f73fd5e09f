// Package tree is YAML or JSON as people wrote it: in order, with each scalar's spelling and position.
package tree

import "slices"

// Kind is a node's JSON type.
type Kind uint8

// The kinds of node.
const (
	Null Kind = iota
	Bool
	Number // only what JSON would spell that way: 007 and 0x1F are strings
	String
	List
	Map
)

// Position is a place in a file. Lines and columns count from 1, columns in characters; zero is unknown.
type Position struct {
	Line   int
	Column int
}

// Style is how YAML spelled a node.
type Style uint8

// The styles. Nodes from JSON or from code are Quoted.
const (
	Quoted Style = iota
	Plain        // a scalar without quotation marks
	Block        // a scalar after | or >, or an indented list or map
	Flow         // a list in [] or a map in {}
)

// Node is one value. A YAML alias shares its anchor's node, so a parsed tree is read and never changed.
type Node struct {
	Kind    Kind
	Style   Style
	Text    string // a scalar's spelling
	Comment string // what follows a Plain scalar on its line, from the # on
	Items   []*Node
	Members []Member
	Position
}

// Member is one key of a map and its value.
type Member struct {
	Key   string
	Value *Node
	Position
}

// NewString makes a string node.
func NewString(text string) *Node { return &Node{Kind: String, Text: text} }

// NewNumber makes a number node from its JSON spelling.
func NewNumber(spelling string) *Node { return &Node{Kind: Number, Text: spelling} }

// NewBool makes a true or false node.
func NewBool(value bool) *Node {
	if value {
		return &Node{Kind: Bool, Text: "true"}
	}
	return &Node{Kind: Bool, Text: "false"}
}

// NewList makes a list node.
func NewList(items ...*Node) *Node { return &Node{Kind: List, Items: items} }

// NewMap makes an empty map node; fill it with Set.
func NewMap() *Node { return &Node{Kind: Map} }

// Set adds or replaces a member and returns the map.
func (n *Node) Set(key string, value *Node) *Node {
	for i := range n.Members {
		if n.Members[i].Key == key {
			n.Members[i].Value = value
			return n
		}
	}
	n.Members = append(n.Members, Member{Key: key, Value: value})
	return n
}

// Get returns a member's value, or nil if n is nil or has no such member.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	for _, member := range n.Members {
		if member.Key == key {
			return member.Value
		}
	}
	return nil
}

// Remove takes a member out of the map and returns its value, or nil if there is none.
func (n *Node) Remove(key string) *Node {
	value := n.Get(key)
	if value != nil {
		n.Members = slices.DeleteFunc(n.Members, func(member Member) bool { return member.Key == key })
	}
	return value
}

// IsScalar reports whether n is neither a list nor a map.
func (n *Node) IsScalar() bool { return n.Kind != List && n.Kind != Map }

// IsBlank reports whether nothing at all was written, as after "key:".
func (n *Node) IsBlank() bool { return n.Kind == Null && n.Text == "" }

// Walk visits n and everything below it, parents first. A nil node has nothing to visit.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, item := range n.Items {
		item.Walk(visit)
	}
	for _, member := range n.Members {
		member.Value.Walk(visit)
	}
}
