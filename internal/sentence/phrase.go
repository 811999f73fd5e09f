package sentence

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// mark says which of the vocabulary's word lists hold a phrase. vocabulary/common.txt explains each.
type mark uint16

const (
	reserved mark = 1 << iota
	vague
	harmless
	placeholder
	subject
	joiner
	condition
	opener
	consequence
	qualifier
	negation
	plea
	outcome
	detail

	// notInNames are the lists whose phrases end unquoted text.
	notInNames = reserved | vague | joiner | condition | consequence | qualifier | negation | plea
)

var listNames = []string{
	"reserved", "vague", "harmless", "placeholder", "subject", "joiner", "condition",
	"opener", "consequence", "qualifier", "negation", "plea", "outcome", "detail",
}

type phrase struct {
	rest  []string // the words after the first
	marks mark
}

func (g *grammar) addPhrases(list, phrases string) {
	index := slices.Index(listNames, list)
	if index < 0 {
		panic("vocabulary: there is no word list called " + list)
	}
	if mark(1)<<index == joiner {
		g.addPattern(list, strings.ReplaceAll(phrases, ",", "|"))
	}
	for text := range strings.SplitSeq(phrases, ", ") {
		first, rest := firstWord(text)
		var words []string
		for rest != "" {
			var word string
			word, rest = firstWord(rest)
			words = append(words, word)
		}
		known := g.phrases[first]
		at := slices.IndexFunc(known, func(p phrase) bool { return slices.Equal(p.rest, words) })
		if at < 0 {
			for at = 0; at < len(known) && len(known[at].rest) > len(words); {
				at++
			}
			known = slices.Insert(known, at, phrase{rest: words})
			g.phrases[first] = known
		}
		known[at].marks |= 1 << index
	}
}

// firstWord cuts off one Chinese character or one Latin word.
func firstWord(text string) (word, rest string) {
	if r, size := utf8.DecodeRuneInString(text); isHan(r) {
		return text[:size], text[size:]
	}
	word, rest, _ = strings.Cut(text, " ")
	return word, rest
}

// markPhrases marks the longest listed phrase at each point, so that 售后 hides the 后 inside it.
func (g *grammar) markPhrases(tokens []token) {
	for at := 0; at < len(tokens); {
		length := 1
		for _, p := range g.phrases[tokens[at].word] {
			following := tokens[at+1 : min(at+1+len(p.rest), len(tokens))]
			if slices.EqualFunc(p.rest, following, func(word string, t token) bool { return word == t.word }) {
				length += len(p.rest)
				for i := range length {
					tokens[at+i].marks, tokens[at+i].inside = p.marks, i > 0
				}
				break
			}
		}
		at += length
	}
}

func anyMarked(tokens []token, marks mark) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.marks&marks != 0 })
}
