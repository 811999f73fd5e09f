package sample

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"
	"unicode"
)

const longestMatch = 5000

// What Go's syntax lacks is rewritten or dropped. The validator has the last word on each match.
var (
	lookaround    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\(\?<?[=!](?:\\.|[^()\\]|\((?:\\.|[^()\\])*\))*\)`) })
	unicodeEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\u\{?([0-9a-fA-F]{4})\}?`) })
)

// matching makes a text that is likely to match a pattern, as near to a length as it can. Each nth gives another.
func matching(pattern string, length, nth int) (string, bool) {
	pattern = unicodeEscape().ReplaceAllString(lookaround().ReplaceAllString(pattern, ""), `\x{$1}`)
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return "", false
	}
	shortest := matcher{nth: nth}
	shortest.write(parsed)
	m := matcher{nth: nth, spare: length - len(shortest.out)}
	m.write(parsed)
	return string(m.out), len(m.out) <= longestMatch
}

type matcher struct {
	out   []rune
	spare int // characters that repeats may still add
	nth   int // spent on choices, like the digits of a number
}

func (m *matcher) choose(among int) int {
	choice := m.nth % among
	m.nth /= among
	return choice
}

func (m *matcher) write(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		m.out = append(m.out, re.Rune...)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		m.pick([]rune{'a', 'z'})
	case syntax.OpCharClass:
		m.pick(re.Rune)
	case syntax.OpAlternate:
		m.write(re.Sub[m.choose(len(re.Sub))])
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			m.write(sub)
		}
	case syntax.OpStar:
		m.repeat(re.Sub[0], 0, -1)
	case syntax.OpPlus:
		m.repeat(re.Sub[0], 1, -1)
	case syntax.OpQuest:
		m.repeat(re.Sub[0], 0, 1)
	case syntax.OpRepeat:
		m.repeat(re.Sub[0], re.Min, re.Max)
	}
}

func (m *matcher) repeat(re *syntax.Regexp, least, most int) {
	for i := 0; i < least && len(m.out) <= longestMatch; i++ {
		m.write(re)
	}
	for i := least; i != most && m.spare > 0 && len(m.out) <= longestMatch; i++ {
		before, spare := len(m.out), m.spare
		m.spare = 0
		m.write(re)
		if len(m.out) == before { // as in (a*)*, only the inner repeat can grow
			m.spare = spare
			m.write(re)
			return
		}
		if m.spare = spare - (len(m.out) - before); m.spare < 0 {
			m.out, m.spare = m.out[:before], spare
			return
		}
	}
}

// pick writes one character of a class, given as pairs of ends: the plainest kind that it has.
func (m *matcher) pick(ranges []rune) {
	for _, alphabet := range []string{"abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "1234567890", "测试", "-_ "} {
		allowed := []rune(strings.Map(func(r rune) rune {
			for i := 0; i < len(ranges); i += 2 {
				if ranges[i] <= r && r <= ranges[i+1] {
					return r
				}
			}
			return -1
		}, alphabet))
		if len(allowed) > 0 {
			m.out = append(m.out, allowed[m.choose(len(allowed))])
			return
		}
	}
	for _, end := range ranges {
		if unicode.IsPrint(end) {
			m.out = append(m.out, end)
			return
		}
	}
}
