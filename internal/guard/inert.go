package guard

import (
	"fmt"
	"strings"
	"unicode"
)

// Acts reports whether a character would do something instead of showing: move the cursor, start an escape
// sequence, reverse the text after it, or make an XML file illegal.
func Acts(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' '
	}
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029' || r == 0xFFFE || r == 0xFFFF
}

// Inert makes text safe to show on one line, by spelling out each character that acts.
func Inert(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, Acts) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			out.WriteByte(' ')
		case r == '\n':
			out.WriteString(`\n`)
		case Acts(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// InertLines is Inert for text that may have several lines.
func InertLines(text string) []string {
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	for i, line := range lines {
		lines[i] = Inert(strings.TrimSuffix(line, "\r"))
	}
	return lines
}
