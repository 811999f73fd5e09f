package sentence

import (
	"strings"
	"unicode/utf8"

	"sentinel/internal/tree"
)

type operation uint8

const (
	opWord   operation = iota // one literal token
	opSlot                    // a typed value
	opChoice                  // one of a class's patterns
	opRepeat                  // any number of them
	opEnter                   // what follows is stored under a key
	opLeave
	opConstant
)

// node is one element of a pattern, linked to the next. A nil node is the empty pattern.
type node struct {
	op    operation
	text  string // the word, the key or the constant
	class *class
	slot  *slot
	next  *node
	first firstSet
}

// patternParser reads the notation that vocabulary/common.txt describes.
// The vocabulary is part of the program, so a mistake in it panics, and every test shows that.
type patternParser struct {
	grammar      *grammar
	source, rest string
}

func (g *grammar) compile(source string) *node {
	return &node{op: opChoice, class: &class{compiled: g.alternatives(source)}}
}

func (g *grammar) alternatives(source string) []*node {
	p := patternParser{g, source, source}
	alternatives := p.alternatives()
	p.expect(p.rest == "")
	return alternatives
}

func (p *patternParser) expect(ok bool) {
	if !ok {
		panic("vocabulary: mistake before «" + p.rest + "» in " + p.source)
	}
}

func (p *patternParser) take(sign string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, sign)
	return found
}

func (p *patternParser) until(ends string) string {
	end := strings.IndexAny(p.rest, ends)
	if end < 0 {
		end = len(p.rest)
	}
	text := p.rest[:end]
	p.rest = p.rest[end:]
	return text
}

func (p *patternParser) alternatives() []*node {
	alternatives := []*node{p.sequence()}
	for p.take("|") {
		alternatives = append(alternatives, p.sequence())
	}
	return alternatives
}

func (p *patternParser) sequence() *node {
	var head *node
	for tail := &head; ; {
		for p.take(" ") {
		}
		if p.rest == "" || p.rest[0] == '|' || p.rest[0] == ')' || p.rest[0] == ']' {
			return head
		}
		*tail = p.element()
		if p.take("*") {
			p.expect((*tail).op == opChoice)
			(*tail).op = opRepeat
		}
		for *tail != nil {
			tail = &(*tail).next
		}
	}
}

func (p *patternParser) element() *node {
	var n *node
	switch {
	case p.take("("):
		n = &node{op: opChoice, class: &class{compiled: p.alternatives()}}
		p.expect(p.take(")"))
	case p.take("["):
		n = &node{op: opChoice, class: &class{compiled: append(p.alternatives(), nil)}}
		p.expect(p.take("]"))
	case p.take("<"):
		n = p.reference(p.until(">"))
		p.expect(p.take(">"))
	case p.take("{"):
		key, name, _ := strings.Cut(p.until("}"), ":")
		n = storedUnder(key, p.reference(name))
		p.expect(p.take("}"))
	case p.take("@"):
		key, value, found := strings.Cut(p.until(" |)]"), "=")
		if !found {
			value = "true"
		}
		n = storedUnder(key, &node{op: opConstant, text: value})
	case p.take("`"):
		n = &node{op: opWord, text: p.until("`")}
		p.expect(p.take("`"))
	default:
		n = p.word()
	}
	return n
}

func (p *patternParser) word() *node {
	if r, size := utf8.DecodeRuneInString(p.rest); isHan(r) {
		n := &node{op: opWord, text: p.rest[:size]}
		p.rest = p.rest[size:]
		return n
	}
	word := p.until(" |()[]<{~")
	p.expect(word != "" && word == strings.ToLower(word))
	if !p.take("~") {
		return &node{op: opWord, text: word}
	}
	forms := &class{}
	for _, form := range verbForms(word) {
		forms.compiled = append(forms.compiled, &node{op: opWord, text: form})
	}
	return &node{op: opChoice, class: forms}
}

func verbForms(verb string) []string {
	third := verb + "s"
	if strings.ContainsAny(verb[len(verb)-1:], "sxoh") {
		third = verb + "es"
	}
	return []string{verb, third, strings.TrimSuffix(verb, "e") + "ing"}
}

func (p *patternParser) reference(name string) *node {
	if s := slotNamed(name); s != nil {
		return &node{op: opSlot, slot: s}
	}
	c := p.grammar.classes[name]
	p.expect(c != nil)
	if c.compiled == nil {
		for _, source := range c.sources {
			c.compiled = append(c.compiled, p.grammar.alternatives(source)...)
		}
	}
	return &node{op: opChoice, class: c}
}

// storedUnder wraps a node so that its values land under a dotted key.
func storedUnder(key string, inner *node) *node {
	if key == "" {
		return inner
	}
	outer, rest, _ := strings.Cut(key, ".")
	head := &node{op: opEnter, text: outer, next: storedUnder(rest, inner)}
	last := head
	for last.next != nil {
		last = last.next
	}
	last.next = &node{op: opLeave}
	return head
}

// typed reads true, false, null and numbers as JSON does, and anything else as text.
func typed(text string) tree.Node {
	switch {
	case text == "true" || text == "false":
		return tree.Node{Kind: tree.Bool, Text: text}
	case text == "null":
		return tree.Node{Kind: tree.Null, Text: text}
	case tree.IsNumber(text):
		return tree.Node{Kind: tree.Number, Text: text}
	}
	return tree.Node{Kind: tree.String, Text: text}
}
