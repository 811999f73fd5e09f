package guard

import (
	"html"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const (
	// maxLayers is how many times over a character may have been escaped.
	maxLayers = 3
	// longestEntity is more than the length of any HTML entity.
	longestEntity = 34
)

// reading is one thing that the text at some place may stand for, and where the text goes on after it.
type reading struct {
	bytes string
	next  int
}

// ambiguous marks the bytes that may begin something other than themselves: an escape, a plus sign for a space,
// or a Latin-1 or Windows-1252 character that stands for one byte of misread UTF-8.
var ambiguous = [256]bool{
	'%': true, '\\': true, '&': true, '+': true,
	0xC2: true, 0xC3: true, 0xC5: true, 0xC6: true, 0xCB: true, 0xE2: true,
}

// appendReadings adds what text[i:] may begin with, other than its own first byte.
func appendReadings(out []reading, text string, i, layers int) []reading {
	if text[i] < utf8.RuneSelf {
		return appendEscapes(out, text[i], text, i+1, layers)
	}
	r, size := utf8.DecodeRuneInString(text[i:])
	return appendMisread(out, r, i+size)
}

// appendEscapes adds the readings of an escape whose first character, lead, ends at text[i].
func appendEscapes(out []reading, lead byte, text string, i, layers int) []reading {
	from := len(out)
	switch {
	case layers == 0:
	case lead == '+':
		out = append(out, reading{" ", i})
	case lead == '%':
		out = appendByte(out, text, i)
		if strings.HasPrefix(text[i:], "u") {
			out = appendUnicode(out, text, i+1, 4)
		}
	case lead == '&':
		out = appendEntity(out, text, i)
	case lead == '\\' && i < len(text):
		out = appendBackslashed(out, text, i, layers)
	}
	// What an escape stands for may begin another, as in %2526 and \u0026amp;.
	for _, found := range out[from:] {
		if len(found.bytes) == 1 {
			out = appendEscapes(out, found.bytes[0], text, found.next, layers-1)
		}
	}
	return out
}

func appendBackslashed(out []reading, text string, i, layers int) []reading {
	const letters, controls = "abfnrtv", "\a\b\f\n\r\t\v"
	c := text[i]
	switch at := strings.IndexByte(letters, c); {
	case at >= 0:
		return append(out, reading{controls[at : at+1], i + 1})
	case c == 'x':
		return appendByte(out, text, i+1)
	case c == 'u':
		return appendUnicode(out, text, i+1, 4)
	case c == 'U':
		return appendUnicode(out, text, i+1, 8)
	case isAlphanumeric(c) || c >= utf8.RuneSelf:
		return out
	}
	// The quoted character may itself be escaped, as in \\\" and %5C%22.
	return appendEscapes(append(out, reading{text[i : i+1], i + 1}), c, text, i+1, layers-1)
}

func appendByte(out []reading, text string, i int) []reading {
	value, ok := hexAt(text, i, 2)
	if !ok {
		return out
	}
	out = append(out, reading{string([]byte{byte(value)}), i + 2})
	if value >= utf8.RuneSelf {
		out = append(out, reading{string(value), i + 2}) // Latin-1
	}
	return out
}

func appendUnicode(out []reading, text string, i, width int) []reading {
	r, ok := hexAt(text, i, width)
	if !ok {
		return out
	}
	i += width
	if utf16.IsSurrogate(r) {
		second := len(text) - len(strings.TrimLeft(text[i:], `\%`)) + len("u")
		if low, ok := hexAt(text, second, 4); ok {
			r, i = utf16.DecodeRune(r, low), second+4
		}
	}
	return appendMisread(append(out, reading{string(r), i}), r, i)
}

func appendEntity(out []reading, text string, i int) []reading {
	end := strings.IndexByte(text[i:min(len(text), i+longestEntity)], ';')
	if end < 0 {
		return out
	}
	entity := "&" + text[i:i+end+1]
	plain := html.UnescapeString(entity)
	if plain == entity {
		return out
	}
	r, _ := utf8.DecodeRuneInString(plain)
	return appendMisread(append(out, reading{plain, i + end + 1}), r, i+end+1)
}

// appendMisread adds the byte that r would be if UTF-8 had been read as Latin-1 or Windows-1252.
func appendMisread(out []reading, r rune, next int) []reading {
	if r < utf8.RuneSelf {
		return out
	}
	if r <= 0xFF {
		return append(out, reading{string([]byte{byte(r)}), next})
	}
	if b, ok := charmap.Windows1252.EncodeRune(r); ok {
		return append(out, reading{string([]byte{b}), next})
	}
	return out
}

func hexAt(text string, i, width int) (rune, bool) {
	if i+width > len(text) || !isAlphanumeric(text[i]) {
		return 0, false
	}
	value, err := strconv.ParseUint(text[i:i+width], 16, 31)
	return rune(value), err == nil
}
