package sentence

import (
	"slices"
	"strings"

	"sentinel/internal/tree"
)

// clauseBudget bounds the work spent on one clause, so that time grows in step with a sentence's length.
const clauseBudget = 200_000

// match is one way to read the tokens from some point up to end.
type match struct {
	steps      []step
	start, end int  // tokens; start is after any leading words such as "and then"
	bare       bool // it ends in unquoted text, which could have been meant to go on
}

// capture is a node that a reading passed and that shapes its arguments.
type capture struct {
	node  *node
	at    int
	value filling // of a slot
}

// frame says where to go on when a class's pattern ends.
type frame struct {
	next *node
	up   int
}

// matcher finds every reading of a clause by backtracking.
type matcher struct {
	text     string
	tokens   []token
	start    int
	budget   int
	captures []capture
	frames   []frame
	fillings []filling
	matches  []match
}

// matchesAt returns the readings that start at a token, longest first. Of equally long ones the vocabulary's first wins.
func (m *matcher) matchesAt(start int) []match {
	m.start, m.budget, m.matches = start, clauseBudget, nil
	m.run(loadGrammar().clause, start, -1)
	if m.budget <= 0 {
		return nil
	}
	slices.SortFunc(m.matches, func(a, b match) int { return b.end - a.end })
	return m.matches
}

func (m *matcher) token(at int) *token {
	if at < len(m.tokens) {
		return &m.tokens[at]
	}
	return nil
}

func (m *matcher) run(n *node, at, up int) {
	captures := len(m.captures)
	m.follow(n, at, up)
	m.captures = m.captures[:captures]
}

func (m *matcher) follow(n *node, at, up int) {
	for m.budget--; m.budget > 0; {
		if n == nil {
			if up < 0 {
				m.accept(at)
				return
			}
			n, up = m.frames[up].next, m.frames[up].up
			continue
		}
		t := m.token(at)
		if !n.first.admits(t) {
			return
		}
		switch n.op {
		case opWord:
			if t.word != n.text {
				return
			}
			at++
		case opSlot:
			m.fill(n, at, up)
			return
		case opChoice:
			m.choose(n.class, at, frame{n.next, up})
			return
		case opRepeat:
			m.choose(n.class, at, frame{n, up})
		default:
			m.captures = append(m.captures, capture{node: n, at: at})
		}
		n = n.next
	}
}

func (m *matcher) choose(c *class, at int, then frame) {
	t, depth := m.token(at), len(m.frames)
	m.frames = append(m.frames, then)
	for _, alternative := range c.compiled {
		if alternative == nil || alternative.first.admits(t) {
			m.run(alternative, at, depth)
		}
	}
	m.frames = m.frames[:depth]
}

func (m *matcher) fill(n *node, at, up int) {
	if n.slot.afterColon && m.tokens[at].word == ":" && at > m.start {
		at++
	}
	if t := m.token(at); t == nil || t.kind&n.slot.starts == 0 {
		return
	}
	from := len(m.fillings)
	n.slot.read(m, at)
	for i, to := from, len(m.fillings); i < to; i++ {
		m.captures = append(m.captures, capture{node: n, at: at, value: m.fillings[i]})
		m.run(n.next, m.fillings[i].end, up)
		m.captures = m.captures[:len(m.captures)-1]
	}
	m.fillings = m.fillings[:from]
}

func (m *matcher) accept(end int) {
	found := match{end: end}
	for _, c := range m.captures {
		switch {
		case c.node.op == opSlot:
			found.bare = c.value.bare && c.value.end == end
		case c.node.op == opEnter && c.node.text == "type":
			found.start = c.at
		}
	}
	if next := m.token(end); next != nil && (next.inside && next.marks&joiner == 0 || found.bare && isFree(next)) {
		return
	}
	if slices.ContainsFunc(m.matches, func(other match) bool { return other.end == end }) {
		return
	}
	m.budget -= 4 * len(m.captures)
	if args := gather(m.captures); args != nil {
		if found.steps = makeSteps(args); found.steps != nil {
			m.matches = append(m.matches, found)
		}
	}
}

// gather builds the tree that the captures describe. A key that is given twice
// (two negations, two places) spoils the reading, and the result is nil.
func gather(captures []capture) *tree.Node {
	stack := make([]*tree.Node, 1, 8)
	stack[0] = tree.NewMap()
	for _, c := range captures {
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
			value := c.value.Node
			if c.node.op == opConstant {
				value = typed(c.node.text)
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
