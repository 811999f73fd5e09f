package sentence

import (
	"strings"

	"sentinel/internal/tree"
)

// gather builds the tree that the captures describe. A key that is given twice
// (two negations, two places) spoils the reading, and the result is nil.
func (m *matcher) gather() *tree.Node {
	stack := make([]*tree.Node, 1, 8)
	stack[0] = tree.NewMap()
	for _, c := range m.captures {
		top := stack[len(stack)-1]
		switch c.node.op {
		case opEnter:
			if top.Kind != tree.Map && !top.IsBlank() {
				return nil
			}
			stack = append(stack, enter(top, c.node.text))
		case opLeave:
			stack = stack[:len(stack)-1]
		default:
			value := typed(c.node.text)
			if c.node.op == opSlot {
				value = m.fillings[c.filling].Node
			}
			switch {
			case top.IsBlank():
				*top = value
			case len(stack) > 1 || !merge(top, &value):
				// Outside any key only a map counts: the 2 of "Step 2:" is dropped.
				return nil
			}
		}
	}
	return stack[0]
}

// enter returns the member that a key names, or a new item of it if the key ends in +.
func enter(parent *tree.Node, key string) *tree.Node {
	parent.Kind = tree.Map
	key, isList := strings.CutSuffix(key, "+")
	member := parent.Get(key)
	if member == nil {
		member = &tree.Node{}
		parent.Set(key, member)
	}
	if !isList {
		return member
	}
	item := &tree.Node{}
	member.Kind, member.Items = tree.List, append(member.Items, item)
	return item
}
