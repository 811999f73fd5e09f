package sentence

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sentinel/internal/tree"
)

// Unquoted text may be what the page says ("Sign up") or a description of it ("the first result").
// These slots take it only when it is short and none of its words describes, negates or qualifies.

const (
	maxBareWords      = 5
	maxBareCharacters = 12
)

// isFree reports a token that is nothing but a possible part of a name.
func isFree(t *token) bool {
	return t.kind&(kindWord|kindHan) != 0 && t.marks&notInNames == 0
}

func isCapitalised(t *token) bool { return unicode.IsUpper(t.opener) }

// fitsName lets a capital excuse a vague word, as in "click Next page", unless it only starts the sentence or shouts.
func (m *matcher) fitsName(at int) bool {
	t := &m.tokens[at]
	if t.kind == kindWord && t.marks == 0 && !isCapitalised(t) && strings.HasSuffix(t.word, "ly") {
		return false
	}
	if isFree(t) {
		return true
	}
	return t.marks&notInNames == vague && isCapitalised(t) && at > m.start && t.text != strings.ToUpper(t.text)
}

// offerRuns offers each run of name-like tokens that starts at from and passes the test, longest first.
func (m *matcher) offerRuns(from int, passes func([]token) bool) {
	if m.tokens[from].inside {
		return
	}
	end, words := from, 0
	for end < len(m.tokens) && m.fitsName(end) {
		if m.tokens[end].kind == kindWord {
			words++
		}
		if end++; words > maxBareWords || end-from > maxBareCharacters {
			return
		}
	}
	for ; end > from; end-- {
		next := m.token(end)
		midName := next != nil && (next.inside || next.kind == kindHan && isFree(next) && m.tokens[end-1].kind == kindHan)
		if run := m.tokens[from:end]; !midName && !isOnePhrase(run, subject) && passes(run) {
			m.offerBare(from, end)
		}
	}
}

func isOnePhrase(run []token, list mark) bool {
	return run[0].marks&list != 0 && !slices.ContainsFunc(run[1:], func(t token) bool { return !t.inside })
}

func (m *matcher) offerBare(from, to int) {
	m.fillings = append(m.fillings, filling{Node: *tree.NewString(m.source(from, to)), end: to, bare: true})
}

// readName reads the name of something whose kind is said, as in "the sign up button". A leading number would be a count.
func readName(m *matcher, at int) {
	m.offerRuns(at, func(run []token) bool { return !tree.IsNumber(run[0].word) })
}

// readLabel reads a name that stands alone, which in English must have a capital or be one word.
func readLabel(m *matcher, at int) {
	if t := &m.tokens[at]; t.marks == negation && isCapitalised(t) && at > m.start && m.isBreak(at+1) { // Click No
		m.offerBare(at, at+1)
	}
	m.offerRuns(at, func(run []token) bool {
		first := &run[0]
		return !tree.IsNumber(first.word) && (first.kind == kindHan || isCapitalised(first) || len(run) == 1 || isOnePhrase(run, harmless))
	})
}

// readFieldLabel is stricter than readLabel, since a lower-case word after "in" or "as" may be a manner: in uppercase, as default.
func readFieldLabel(m *matcher, at int) {
	m.offerRuns(at, func(run []token) bool {
		first := &run[0]
		return first.kind == kindHan || isCapitalised(first) || run[len(run)-1].marks&placeholder != 0 || isOnePhrase(run, harmless)
	})
}

// readProse reads English text on the page, which a capital must set apart.
func readProse(m *matcher, at int) {
	m.offerRuns(at, func(run []token) bool {
		return isCapitalised(&run[0]) && !slices.ContainsFunc(run, func(t token) bool { return t.kind != kindWord })
	})
}

// readTitle is stricter than readProse, for text that must be absent: a description is always absent, and would pass.
func readTitle(m *matcher, at int) {
	m.offerRuns(at, func(run []token) bool {
		return allCapitalised(run) && !slices.ContainsFunc(run, func(t token) bool {
			return t.marks&placeholder != 0 || t.marks&vague != 0 && strings.HasSuffix(t.word, "s") // Personal Information, Errors
		})
	})
}

func allCapitalised(run []token) bool {
	return !slices.ContainsFunc(run, func(t token) bool { return !isCapitalised(&t) })
}

// readMessage reads Chinese text that has the shape of a message: 保存成功, 请输入手机号.
func readMessage(m *matcher, from int) {
	end, free := from, 0
	for ; end < len(m.tokens) && end-from <= 2*maxBareCharacters; end++ {
		if t := &m.tokens[end]; t.marks&(plea|outcome) == 0 {
			if !isFree(t) {
				break
			}
			free++
		}
	}
	if free > 0 && !m.tokens[from].inside && (m.tokens[from].marks&plea != 0 || m.tokens[end-1].marks&outcome != 0) {
		m.offerBare(from, end)
	}
}

// readDatum reads a value to type or choose. Words that only stand for one ("password", 特殊字符) are refused.
func readDatum(m *matcher, at int) {
	if m.tokens[at].kind == kindURL {
		readURL(m, at)
		return
	}
	m.offerRuns(at, func(run []token) bool {
		han := slices.ContainsFunc(run, func(t token) bool { return t.kind == kindHan })
		if han && run[0].kind == kindWord && isDigit(run[0].opener) { // 11位, 3件
			return false
		}
		return !anyMarked(run, placeholder) && (len(run) == 1 || han || allCapitalised(run))
	})
}

// readCode reads one word that can only be a value: a template, or something with a digit or a sign in it.
func readCode(m *matcher, at int) {
	t := &m.tokens[at]
	if end := m.adjoining(at+1, kindSign|kindWord); end == at+3 && m.tokens[at+1].word == "=" { // page=2
		m.offerBare(at, end)
	}
	last, _ := utf8.DecodeLastRuneInString(t.text)
	if strings.ContainsAny(t.word, "0123456789@_.{/") && (isLatin(last) || strings.ContainsRune("}!%", last)) {
		m.offerBare(at, at+1)
	}
}

// readRemainder reads words for a person, up to the next punctuation.
func readRemainder(m *matcher, from int) {
	const longest = 60
	end := from
	for end < min(len(m.tokens), from+longest) && m.tokens[end].kind&kindBreak == 0 && m.tokens[end].marks&(joiner|condition) == 0 {
		end++
	}
	if end > from {
		m.offerBare(from, end)
	}
}

// readSummary reads a scenario's title, which is passed over unless a word in it could change what the steps mean.
func readSummary(m *matcher, from int) {
	offered := len(m.fillings)
	readRemainder(m, from)
	if len(m.fillings) > offered && anyMarked(m.tokens[from:m.fillings[offered].end], negation|qualifier) {
		m.fillings = m.fillings[:offered]
	}
}
