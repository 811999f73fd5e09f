package match

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	digits = "0123456789"
	// longestAmount bounds, in bytes, the look back over a number's thousands groups.
	longestAmount = 40
)

// Find returns the byte index of the first place where text has part, other than inside a longer number or Latin word, or -1.
func Find(text, part string) int {
	return findWhere(text, part, func(int) bool { return true })
}

// findWhere is Find with one more condition on where the match ends.
func findWhere(text, part string, mayEnd func(end int) bool) int {
	if part == "" {
		return -1
	}
	for from := 0; ; {
		i := strings.Index(text[from:], part)
		if i < 0 {
			return -1
		}
		start, end := from+i, from+i+len(part)
		if cleanStart(text[:start], text[start:]) && cleanEnd(text[:end], text[end:]) && mayEnd(end) {
			return start
		}
		from = start + 1
	}
}

func cleanStart(before, after string) bool {
	return !splitsWord(before, after) && !splitsNumber(before, after) && !dropsMinus(before, after)
}

func cleanEnd(before, after string) bool {
	if isLatin(last(before)) && unicode.IsDigit(first(after)) {
		return false
	}
	// "can" is not in "can't", although "Ann" is in "Ann's".
	if last(before) == 'n' && (strings.HasPrefix(after, "'t") || strings.HasPrefix(after, "’t")) {
		return false
	}
	return !splitsWord(before, after) && !splitsNumber(before, after)
}

func splitsWord(before, after string) bool { return isLatin(last(before)) && isLatin(first(after)) }

func splitsNumber(before, after string) bool {
	left, right := last(before), first(after)
	switch {
	case unicode.IsDigit(left) && unicode.IsDigit(right):
		return true
	case unicode.IsDigit(left) && (right == '.' || right == ','):
		return joins(before, right, after[1:])
	case (left == '.' || left == ',') && unicode.IsDigit(right):
		return joins(before[:len(before)-1], left, after)
	}
	return false
}

// joins reports whether a point or a comma makes one number of the digits on its two sides.
func joins(before string, separator rune, after string) bool {
	if !unicode.IsDigit(last(before)) || !unicode.IsDigit(first(after)) {
		return false
	}
	if separator == '.' {
		return true
	}
	if len(after) < 3 || !allDigits(after[:3]) || unicode.IsDigit(first(after[3:])) {
		return false
	}
	before = before[max(0, len(before)-longestAmount):]
	for {
		rest := strings.TrimRight(before, digits)
		group := len(before) - len(rest)
		switch {
		case group == 0 || group > 3 || last(rest) == '.' && unicode.IsDigit(last(rest[:len(rest)-1])):
			return false
		case last(rest) != ',':
			return true
		case group != 3:
			return false // a comma before the first group: these are the cells of a CSV line
		}
		before = rest[:len(rest)-1]
	}
}

// dropsMinus reports whether a match would begin just after a number's minus sign, as in -5 and -$5.
func dropsMinus(before, after string) bool {
	if r, size := utf8.DecodeRuneInString(after); unicode.Is(unicode.Sc, r) {
		after = after[size:]
	} else if r, size := utf8.DecodeLastRuneInString(before); unicode.Is(unicode.Sc, r) {
		before = before[:len(before)-size]
	}
	sign, size := utf8.DecodeLastRuneInString(before)
	if !unicode.IsDigit(first(after)) || !strings.ContainsRune("-−－", sign) {
		return false
	}
	// After a letter or a digit it is a hyphen, as in A-1 and 2027-01-02.
	previous := last(before[:len(before)-size])
	return !isLatin(previous) && !unicode.IsDigit(previous)
}

func isLatin(r rune) bool {
	const firstAccent, lastAccent = 0x300, 0x36F
	return unicode.Is(unicode.Latin, r) || firstAccent <= r && r <= lastAccent
}

func first(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func last(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}
