package sentence

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// tokenKind is a bit, so that a slot can name all the kinds it starts with.
type tokenKind uint16

const (
	kindWord   tokenKind = 1 << iota // Latin letters, digits, templates and the signs between them
	kindHan                          // one Chinese character
	kindQuoted                       // text in quotation marks or square brackets
	kindURL
	kindPath   // a JSON path
	kindObject // text in braces
	kindSign   // a colon, an operator, an arrow
	kindComma
	kindStop  // a full stop, a semicolon, a line break or an item's number
	kindAside // text in round brackets
	kindOpen  // a quotation mark or bracket that is never closed, and all that follows it
)

type token struct {
	kind       tokenKind
	text       string // as typed, less any quotation marks
	word       string // what patterns compare with: lower case, half width; empty for quoted text
	opener     rune   // the first character
	start, end int
	bit        uint8 // word's place in a firstSet
	marks      mark  // the word lists that hold the phrase which this token is part of
	inside     bool  // the phrase began at an earlier token
}

type lexer struct {
	text       string
	tokens     []token
	lastNumber int // of the items numbered so far
}

func tokenize(text string) []token {
	l := lexer{text: text, tokens: make([]token, 0, min(len(text)/3+1, 256))}
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r != '\n' && isBlank(r) {
			at += size
			continue
		}
		t := l.scan(at, r, size)
		t.start, t.opener = at, r
		if t.kind != kindQuoted {
			t.text = text[at:t.end]
		}
		if t.kind&(kindWord|kindHan|kindSign|kindComma) != 0 {
			t.word = fold(t.text)
			t.bit = bitOf(t.word)
		}
		l.tokens = append(l.tokens, t)
		at = t.end
	}
	return l.tokens
}

func (l *lexer) scan(at int, r rune, size int) token {
	rest := l.text[at:]
	if length := l.itemNumber(at, r, size); length > 0 {
		return token{kind: kindStop, end: at + length}
	}
	if t, ok := scanEnclosed(l.text, at, r, size); ok {
		return t
	}
	switch narrow := halfWidth(r); {
	case isHan(r):
		return token{kind: kindHan, end: at + size}
	case narrow == ',':
		return token{kind: kindComma, end: at + size}
	case r == '/' || strings.HasPrefix(rest, "http://") || strings.HasPrefix(rest, "https://"):
		return token{kind: kindURL, end: at + urlLength(rest)}
	case strings.HasPrefix(rest, "$.") || strings.HasPrefix(rest, "$["):
		return token{kind: kindPath, end: at + pathLength(rest)}
	case len(rest) > 1 && slices.Contains([]string{"==", "!=", ">=", "<=", "->", "=>"}, rest[:2]):
		return token{kind: kindSign, end: at + 2}
	case strings.ContainsRune(".;!。\n", narrow) && !startsWithLatin(rest[size:], r):
		return token{kind: kindStop, end: at + size}
	}
	length := wordLength(rest)
	if length == 0 {
		return token{kind: kindSign, end: at + size}
	}
	if strings.HasPrefix(rest, "{{") && strings.Contains(rest[:length], "}}/") {
		return token{kind: kindURL, end: at + urlLength(rest)}
	}
	return token{kind: kindWord, end: at + length}
}

// startsWithLatin tells ".env" and "!x" from a full stop.
func startsWithLatin(rest string, sign rune) bool {
	return (sign == '.' || sign == '!') && rest != "" && isLatin(rune(rest[0]))
}

// itemNumber measures "2.", "2、", "(2)" or "②". Inside a clause only the next number in
// turn counts, so that "expect status 200." keeps its number.
func (l *lexer) itemNumber(at int, r rune, size int) int {
	if r >= '①' && r <= '⑳' {
		return size
	}
	rest, closers := l.text[at:], ".、)"
	if halfWidth(r) == '(' {
		rest, closers = rest[size:], ")"
	}
	digits := 0
	for digits < min(len(rest), 3) && isDigit(rune(rest[digits])) {
		digits++
	}
	if digits == 0 || digits > 2 {
		return 0
	}
	closer, closerSize := utf8.DecodeRuneInString(rest[digits:])
	after := strings.TrimLeft(rest[digits+closerSize:], " ")
	if !strings.ContainsRune(closers, halfWidth(closer)) || after == "" || isDigit(rune(after[0])) {
		return 0
	}
	number, _ := strconv.Atoi(rest[:digits])
	if n := len(l.tokens); n > 0 {
		previous := l.tokens[n-1]
		fresh := previous.kind&(kindStop|kindComma) != 0 || previous.word == ":" && number == 1 || n == 1 && priorityOf(previous) != ""
		inTurn := l.lastNumber > 0 && number == l.lastNumber+1 && (previous.end < at || previous.kind == kindQuoted || !isDigit(r))
		if !fresh && !inTurn {
			return 0
		}
	}
	l.lastNumber = number
	return len(l.text[at:]) - len(rest) + digits + closerSize
}

func wordLength(text string) int {
	return runLength(text, func(at int, r rune) bool {
		next, _ := utf8.DecodeRuneInString(text[at+utf8.RuneLen(r):])
		switch r {
		case ',', ':':
			return at > 0 && isDigit(rune(text[at-1])) && isDigit(next)
		case '\'', '’':
			return at > 0 && isLatin(next)
		case '!', '-':
			return next != '=' && next != '>'
		case '！':
			return false
		}
		return !strings.ContainsRune(",:;=<>()[]{}≠≥≤→—–•", halfWidth(r)) && !isQuotationMark(r)
	})
}

func urlLength(text string) int {
	query := false
	length := runLength(text, func(at int, r rune) bool {
		query = query || r == '?'
		if r == ',' || r == ';' {
			return query && at+1 < len(text) && isLatin(rune(text[at+1]))
		}
		return r < utf8.RuneSelf && !strings.ContainsRune("\"`<>()", r) && !strings.HasPrefix(text[at:], "->") || unicode.IsLetter(r)
	})
	return len(strings.TrimRight(text[:length], ":"))
}

// runLength measures the characters that belong, with any templates among them and without a closing full stop.
func runLength(text string, belongs func(at int, r rune) bool) int {
	at := 0
	for at < len(text) {
		if length := templateLength(text[at:]); length > 0 {
			at += length
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError || isBlank(r) || isHan(r) || r >= '、' && r <= '〿' || !belongs(at, r) {
			break
		}
		at += size
	}
	return len(strings.TrimRight(text[:at], "."))
}

func templateLength(text string) int {
	if !strings.HasPrefix(text, "{{") {
		return 0
	}
	if end := strings.IndexAny(text[2:], "{}") + 2; strings.HasPrefix(text[end:], "}}") {
		return end + 2
	}
	return 0
}

func pathLength(text string) int {
	at := 1
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case r == '[' || templateLength(text[at:]) > 0:
			if size = nestedLength(text[at:]); size == 0 {
				return at
			}
		case r == '.':
			if next, _ := utf8.DecodeRuneInString(text[at+1:]); !unicode.IsLetter(next) && !strings.ContainsRune("_*.[{", next) {
				return at
			}
		case !isLatin(r) && !strings.ContainsRune("_-*", r):
			return at
		}
		at += size
	}
	return at
}

func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '’' {
			return '\''
		}
		return unicode.ToLower(halfWidth(r))
	}, text)
}

func halfWidth(r rune) rune {
	if r >= '！' && r <= '～' {
		return r - '！' + '!'
	}
	return r
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }
func isDigit(r rune) bool { return r >= '0' && r <= '9' }
func isHan(r rune) bool   { return r >= 0x2e80 && unicode.Is(unicode.Han, r) }

// isLatin reports a digit or a letter of an alphabet that is written with spaces.
func isLatin(r rune) bool { return isDigit(r) || r < 0x2e80 && unicode.IsLetter(r) }
