package guard

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

const (
	// How many bytes of a secret's start are masked where a text ends, and before an ellipsis.
	// Shorter starts are too often ordinary words.
	shortestAtEnd      = 9
	shortestAtEllipsis = 4
	// longestEscape is the length of a surrogate pair in JSON that is itself quoted.
	longestEscape = len(`\\uD83D\\uDE00`)
	// freeBranches is how many escapes a search follows before it begins to note where it has been.
	freeBranches = 32
)

// index is a radix tree of secrets. Adding one costs its own length, and a search costs the same however many there are.
// A search decodes escapes as it goes, so the tree need not hold every mixture of them.
type index struct {
	root   node
	starts [256]bool
	pairs  [256][256 / 8]byte // a bit for each pair of bytes that a secret starts with
}

type node struct {
	label    string
	final    bool
	firsts   []byte // the first byte of each child's label
	children []*node
}

func (x *index) add(secret string) {
	if secret == "" {
		return
	}
	x.starts[secret[0]] = true
	if len(secret) == 1 {
		copy(x.pairs[secret[0]][:], bytes.Repeat([]byte{0xFF}, 256/8))
	} else {
		x.pairs[secret[0]][secret[1]/8] |= 1 << (secret[1] % 8)
	}
	at := &x.root
	for secret != "" {
		i := bytes.IndexByte(at.firsts, secret[0])
		if i < 0 {
			at.firsts = append(at.firsts, secret[0])
			at.children = append(at.children, &node{label: secret, final: true})
			return
		}
		child, shared := at.children[i], 0
		for shared < len(secret) && shared < len(child.label) && secret[shared] == child.label[shared] {
			shared++
		}
		if shared < len(child.label) {
			at.children[i] = &node{label: child.label[:shared], firsts: []byte{child.label[shared]}, children: []*node{child}}
			child.label = child.label[shared:]
		}
		at, secret = at.children[i], secret[shared:]
	}
	at.final = true
}

// find returns every stretch of text that spells a secret.
func (x *index) find(text string) []span {
	if len(x.root.children) == 0 {
		return nil
	}
	var spans []span
	s := search{text: text}
	for i := range len(text) {
		if c := text[i]; !ambiguous[c] && (!x.starts[c] || i+1 < len(text) && !x.mayFollow(c, text[i+1])) {
			continue
		}
		s.end, s.branches, s.seen = 0, 0, nil
		s.walk(cursor{node: &x.root}, i)
		if last := len(spans) - 1; last >= 0 && i < spans[last].end {
			spans[last].end = max(spans[last].end, s.end)
		} else if s.end > i {
			spans = append(spans, span{start: i, end: s.end})
		}
	}
	return spans
}

func (x *index) mayFollow(first, second byte) bool {
	return ambiguous[second] || x.pairs[first][second/8]&(1<<(second%8)) != 0
}

// cursor is a place in the tree: offset bytes into a node's label, and depth bytes from the root.
type cursor struct {
	node          *node
	offset, depth int
}

func (c cursor) advance(text string) (cursor, bool) {
	for i := range len(text) {
		if c.offset == len(c.node.label) {
			child := bytes.IndexByte(c.node.firsts, text[i])
			if child < 0 {
				return c, false
			}
			c.node, c.offset = c.node.children[child], 0
		}
		if c.node.label[c.offset] != text[i] {
			return c, false
		}
		c.offset++
		c.depth++
	}
	return c, true
}

// search finds the end of the longest secret that starts at one place.
type search struct {
	text     string
	end      int
	branches int
	seen     map[visit]bool
	readings []reading // a stack that the nested walks share
}

type visit struct {
	at cursor
	i  int
}

func (s *search) walk(at cursor, i int) {
	for ok := true; ok; i++ {
		if at.node.final && at.offset == len(at.node.label) {
			s.end = max(s.end, i)
		} else if at.depth >= shortestAtEllipsis {
			s.end = max(s.end, cutAt(s.text, i, at.depth))
		}
		if i == len(s.text) {
			return
		}
		if ambiguous[s.text[i]] && !s.branch(at, i) {
			return
		}
		at, ok = at.advance(s.text[i : i+1])
	}
}

// branch follows each other reading of the text at i. It reports false if the search has been here before:
// a run of backslashes can be read in exponentially many ways.
func (s *search) branch(at cursor, i int) bool {
	if s.branches++; s.branches > freeBranches {
		if s.seen[visit{at, i}] {
			return false
		}
		if s.seen == nil {
			s.seen = map[visit]bool{}
		}
		s.seen[visit{at, i}] = true
	}
	from := len(s.readings)
	s.readings = appendReadings(s.readings, s.text, i, maxLayers)
	for _, found := range s.readings[from:] {
		if next, ok := at.advance(found.bytes); ok {
			s.walk(next, found.next)
		}
	}
	s.readings = s.readings[:from]
	return true
}

// cutAt returns where to stop masking if a secret's first depth bytes are followed by a cut at text[i], and otherwise 0.
func cutAt(text string, i, depth int) int {
	if i < len(text) && isAlphanumeric(text[i]) {
		return 0
	}
	// The cut may have gone through an escape or a character.
	end := i
	if i < len(text) && strings.IndexByte(`%\&`, text[i]) >= 0 {
		for end++; end < min(len(text), i+longestEscape) && (isAlphanumeric(text[end]) || strings.IndexByte(`%\&#`, text[end]) >= 0); {
			end++
		}
	} else if strings.HasPrefix(text[i:], string(utf8.RuneError)) {
		end += utf8.RuneLen(utf8.RuneError)
	}
	rest := text[end:]
	if strings.HasPrefix(rest, "…") || strings.HasPrefix(rest, "...") || strings.HasPrefix(rest, `\u2026`) ||
		depth >= shortestAtEnd && (rest == "" || rest[0] == '"' || rest[0] == '\n') {
		return end
	}
	return 0
}
