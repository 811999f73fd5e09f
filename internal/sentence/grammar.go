package sentence

import (
	"embed"
	"strings"
	"sync"
	"unicode"
)

//go:embed vocabulary/*.txt
var vocabularyFiles embed.FS

// grammar is all the vocabulary files as one, so that a sentence may mix languages.
type grammar struct {
	classes map[string]*class
	phrases map[string][]phrase // by first word, longest first
	clause  *node
}

// class is a named set of patterns.
type class struct {
	number   int // from 1; 0 for brackets inside a pattern
	sources  []string
	compiled []*node
	first    *firstSet
}

var loadGrammar = sync.OnceValue(readVocabulary)

func readVocabulary() *grammar {
	g := &grammar{classes: map[string]*class{}, phrases: make(map[string][]phrase, 1024)}
	files, err := vocabularyFiles.ReadDir("vocabulary")
	if err != nil {
		panic(err)
	}
	for _, file := range files {
		text, err := vocabularyFiles.ReadFile("vocabulary/" + file.Name())
		if err != nil {
			panic(err)
		}
		for line := range strings.Lines(string(text)) {
			g.addLine(strings.TrimSpace(line))
		}
	}
	g.clause = g.compile("<clause>")
	firstOf(g.clause)
	return g
}

// addLine reads "class = pattern", "STEP_NAME = pattern" or "list: phrase, phrase".
func (g *grammar) addLine(line string) {
	if line == "" || line[0] == '#' {
		return
	}
	name, rest, _ := strings.Cut(line, " ")
	if lists, isList := strings.CutSuffix(name, ":"); isList {
		g.addPhrases(lists, rest)
		return
	}
	pattern, found := strings.CutPrefix(rest, "= ")
	if !found {
		panic("vocabulary: cannot read the line " + line)
	}
	if unicode.IsUpper(rune(name[0])) {
		pattern = "@type=" + name + " (" + pattern + ")"
		if isAssertion(name) {
			name = "assertion"
		} else {
			name = "action"
		}
	}
	g.addPattern(name, pattern)
}

func (g *grammar) addPattern(name, pattern string) {
	if g.classes[name] == nil {
		g.classes[name] = &class{number: len(g.classes) + 1}
	}
	g.classes[name].sources = append(g.classes[name].sources, pattern)
}

func isAssertion(step string) bool { return strings.HasPrefix(step, "ASSERT_") }

// firstSet holds the tokens that a pattern can start with, and a few more: words share bits.
type firstSet struct {
	words [4]uint64
	kinds tokenKind
	empty bool // the pattern can match no token at all
}

func bitOf(word string) uint8 {
	hash := uint32(2166136261)
	for i := range len(word) {
		hash = (hash ^ uint32(word[i])) * 16777619
	}
	return uint8(hash ^ hash>>8 ^ hash>>16)
}

func (s *firstSet) admits(t *token) bool {
	return s.empty || t != nil && (s.kinds&t.kind != 0 || s.words[t.bit/64]&(1<<(t.bit%64)) != 0)
}

func (s *firstSet) add(other *firstSet) {
	for i, bits := range other.words {
		s.words[i] |= bits
	}
	s.kinds |= other.kinds
	s.empty = s.empty || other.empty
}

// firstOf works out and stores the first set of n and of every node after and below it.
func firstOf(n *node) *firstSet {
	if n == nil {
		return &firstSet{empty: true}
	}
	switch n.op {
	case opWord:
		bit := bitOf(n.text)
		n.first.words[bit/64] = 1 << (bit % 64)
	case opSlot:
		n.first.kinds = n.slot.starts
		if n.slot.afterColon {
			n.first.kinds |= kindSign
		}
	case opChoice, opRepeat:
		if n.class.first == nil {
			n.class.first = &firstSet{}
			for _, alternative := range n.class.compiled {
				n.class.first.add(firstOf(alternative))
			}
		}
		n.first = *n.class.first
		n.first.empty = n.first.empty || n.op == opRepeat
	default:
		n.first.empty = true
	}
	if n.next != nil {
		if rest := firstOf(n.next); n.first.empty {
			n.first.empty = false
			n.first.add(rest)
		}
	}
	return &n.first
}
