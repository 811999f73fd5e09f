package sentence

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// closersOf lists what may close a quotation. Input methods often give the wrong one of a pair, so those count too.
func closersOf(opener rune) string {
	switch opener {
	case '"', '＂':
		return "\"＂”"
	case '“', '”', '„':
		return "”“\""
	case '\'', '‘', '’':
		return "'’"
	case '`':
		return "`"
	case '「':
		return "」"
	case '『':
		return "』"
	case '【':
		return "】"
	case '《':
		return "》"
	case '〈':
		return "〉"
	case '«':
		return "»"
	case '［':
		return "］"
	}
	return ""
}

// angledName is a Chinese name such as <保存>. In English, <name> is a Gherkin placeholder or a tag.
var angledName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^<\p{Han}{1,12}>(?:按钮|链接|菜单)`) })

func isQuotationMark(r rune) bool { return closersOf(r) != "" }

// scanEnclosed reads the quotation or bracket that opens at text[at], if one does.
func scanEnclosed(text string, at int, r rune, size int) (token, bool) {
	rest := text[at:]
	var t token
	var length int
	switch {
	case templateLength(rest) > 0:
		return t, false
	case r == '{':
		t.kind, length = kindObject, nestedLength(rest)
	case r == '[':
		t.kind, length = kindQuoted, nestedLength(rest)
		t.text = rest[1:max(length-1, 1)]
	case r == '<' && angledName().MatchString(rest):
		t.kind, length = kindQuoted, strings.IndexByte(rest, '>')+1
		t.text = rest[1 : length-1]
	case halfWidth(r) == '(':
		t.kind, length = kindAside, asideLength(rest)
	case isQuotationMark(r):
		if before, _ := utf8.DecodeLastRuneInString(text[:at]); isApostrophe(r) && isLatin(before) {
			return t, false
		}
		t.kind = kindQuoted
		t.text, length = quotation(rest, r, size)
	default:
		return t, false
	}
	if length == 0 {
		return token{kind: kindOpen, end: len(text)}, true
	}
	t.end = at + length
	return t, true
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' }

// quotation returns the quoted text and its length with both marks, which is zero if it is never closed.
func quotation(text string, opener rune, size int) (string, int) {
	closers := closersOf(opener)
	proper, _ := utf8.DecodeRuneInString(closers)
	if strings.ContainsRune("\"”'’`＂„", opener) {
		return straightQuotation(text, size, closers)
	}
	depth := 0
	for at, r := range text {
		next, _ := utf8.DecodeRuneInString(text[min(at+utf8.RuneLen(proper), len(text)):])
		switch {
		case r == opener:
			depth++
		case r == proper && (!isApostrophe(r) || !isLatin(next)):
			if depth--; depth == 0 {
				return text[size:at], at + utf8.RuneLen(r)
			}
		}
		if depth > 2 || at > maxNestedQuotation && depth > 1 {
			break
		}
	}
	return straightQuotation(text, size, closers)
}

// maxNestedQuotation is how far, in bytes, a quotation inside another is followed.
const maxNestedQuotation = 1024

// straightQuotation reads marks that cannot nest. Between them \" stands for ", and a pair of curly marks is text.
func straightQuotation(text string, size int, closers string) (string, int) {
	escapes, curly := 0, false
	for at := size; at < len(text); {
		r, width := utf8.DecodeRuneInString(text[at:])
		next, _ := utf8.DecodeRuneInString(text[at+width:])
		switch {
		case text[0] == '"' && r == '\\' && next == '"' && (escapes%2 == 1 || opensEscapedQuote(text[at+2:])):
			escapes++
			width++
		case text[0] == '"' && (r == '“' || r == '”' && curly):
			curly = r == '“'
		case strings.ContainsRune(closers, r) && (!isApostrophe(r) || !isLatin(next)):
			if escapes > 0 {
				return strings.ReplaceAll(text[size:at], `\"`, `"`), at + width
			}
			return text[size:at], at + width
		}
		at += width
	}
	return "", 0
}

// opensEscapedQuote tells "say \"hi\"" from a quotation that ends in a backslash, such as "C:\".
func opensEscapedQuote(rest string) bool {
	next := strings.IndexByte(rest, '"')
	return next > 0 && rest[next-1] == '\\' && rest[0] != ' '
}

// nestedLength measures square brackets or braces with the strings inside them; zero if they are never closed.
func nestedLength(text string) int {
	depth := 0
	var quote byte
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case quote != 0 && c == '\\':
			at++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'' && !isLatin(rune(text[at-1])):
			quote = c
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return 0
}

func asideLength(text string) int {
	depth := 0
	for at, r := range text {
		switch halfWidth(r) {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return at + utf8.RuneLen(r)
			}
		}
	}
	return 0
}

// Unbalanced reports whether a quotation mark or a bracket is left open.
func Unbalanced(text string) bool {
	tokens := tokenize(text)
	return len(tokens) > 0 && tokens[len(tokens)-1].kind == kindOpen
}

// Span is a range of bytes.
type Span struct{ Start, End int }

// Literals lists, in order, the parts of a sentence in which every character counts: quotations, JSON and JSON paths.
func Literals(text string) []Span {
	var spans []Span
	for _, t := range tokenize(text) {
		if t.kind&(kindQuoted|kindObject|kindPath|kindOpen) != 0 {
			spans = append(spans, Span{t.start, t.end})
		}
	}
	return spans
}
