package sentence

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
)

// clauseBudget bounds the work spent on one clause, so that time grows in step with a sentence's length.
const clauseBudget = 30_000

// longestList is how many tokens into a clause a list may go on. A longer one is a manual check.
const longestList = 120

// match is one way to read the tokens from some point up to end.
type match struct {
	steps      []step
	start, end int  // tokens; start is after any leading words such as "and then"
	bare       bool // it ends in unquoted text, which could have been meant to go on
}

// capture is a node that a reading passed and that shapes its arguments.
type capture struct {
	node    *node
	at      int
	filling int // of a slot, in the matcher's fillings
}

// frame says where to go on when a class's pattern ends.
type frame struct {
	next  *node
	up    int
	start int
	ends  *endSet // to note the end in, or nil
}

// endSet remembers where a class can end from one token: bit n is n tokens on.
// Many patterns start with the same class, and most can then be passed over.
type endSet uint16

const (
	farEnd     = 14 // stands for that many tokens or more
	explored   = endSet(1) << 15
	remembered = 6 // tokens from the start of a clause
)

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
	ends     [][remembered]endSet // by class number
}

// matchesAt returns the readings that start at a token, longest first. Of equally long ones the vocabulary's first wins.
func (m *matcher) matchesAt(start int) []match {
	m.start, m.budget, m.matches = start, clauseBudget, nil
	g := loadGrammar()
	if m.ends == nil {
		m.ends = make([][remembered]endSet, len(g.classes)+1)
		m.captures, m.frames = make([]capture, 0, 32), make([]frame, 0, 32)
	}
	clear(m.ends)
	m.run(g.clause, start, -1)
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
			f := &m.frames[up]
			if f.ends != nil {
				*f.ends |= 1 << min(at-f.start, farEnd)
			}
			n, up = f.next, f.up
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
			m.choose(n.class, at, frame{next: n.next, up: up})
			return
		case opRepeat:
			if at-m.start < longestList {
				m.choose(n.class, at, frame{next: n, up: up})
			}
		default:
			m.captures = append(m.captures, capture{node: n, at: at})
		}
		n = n.next
	}
}

func (m *matcher) choose(c *class, at int, then frame) {
	if c.number > 0 && at-m.start < remembered {
		then.start, then.ends = at, &m.ends[c.number][at-m.start]
		if *then.ends&explored != 0 && !m.canGoOn(then) {
			return
		}
	}
	t, depth := m.token(at), len(m.frames)
	m.frames = append(m.frames, then)
	for _, alternative := range c.compiled {
		if alternative == nil || alternative.first.admits(t) {
			m.run(alternative, at, depth)
		}
	}
	m.frames = m.frames[:depth]
	if then.ends != nil {
		*then.ends |= explored
	}
}

// canGoOn reports whether what follows a class fits at any of the class's known ends.
func (m *matcher) canGoOn(then frame) bool {
	for ends := uint16(*then.ends &^ explored); ends != 0; ends &= ends - 1 {
		length := bits.TrailingZeros16(ends)
		if length == farEnd || then.next == nil || then.next.first.admits(m.token(then.start+length)) {
			return true
		}
	}
	return false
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
		m.captures = append(m.captures, capture{node: n, at: at, filling: i})
		m.run(n.next, m.fillings[i].end, up)
		m.captures = m.captures[:len(m.captures)-1]
	}
	m.fillings = m.fillings[:from]
}

func (m *matcher) accept(end int) {
	found, lowerCase := match{end: end}, false
	for _, c := range m.captures {
		switch {
		case c.node.op == opSlot:
			filled := &m.fillings[c.filling]
			found.bare = filled.bare && filled.end == end
			lowerCase = lowerCase || filled.bare && strings.IndexFunc(filled.Text, unicode.IsLower) == 0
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
	if args := m.gather(); args != nil {
		// In "the expired link is not visible" the words may describe the link, and then nothing would ever be called so.
		if found.steps = makeSteps(args); found.steps != nil && (!lowerCase || !found.steps[0].deniesPresence()) {
			m.matches = append(m.matches, found)
		}
	}
}
