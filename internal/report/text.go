package report

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// acts reports whether a character would do something instead of showing: move the cursor, start an escape
// sequence, reverse the text after it, or make an XML file illegal.
func acts(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' '
	}
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029' || r == 0xFFFE || r == 0xFFFF
}

// inert makes text safe to show on one line, by spelling out each character that acts.
func inert(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, acts) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			out.WriteByte(' ')
		case r == '\n':
			out.WriteString(`\n`)
		case acts(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// inertLines is inert for text that may have several lines.
func inertLines(text string) []string {
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	for i, line := range lines {
		lines[i] = inert(strings.TrimSuffix(line, "\r"))
	}
	return lines
}

// clip keeps the start of text that fits in so many columns.
func clip(text string, columns int) string {
	if len(text) <= columns {
		return text
	}
	used, fits := 0, 0
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		if used += clusters.Width(); used > columns {
			return text[:fits] + "…"
		} else if used < columns {
			_, fits = clusters.Positions()
		}
	}
	return text
}

// clipStart keeps the end of text that fits in so many columns.
func clipStart(text string, columns int) string {
	excess := uniseg.StringWidth(text) - columns
	if excess <= 0 {
		return text
	}
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		if excess -= clusters.Width(); excess < 0 {
			_, end := clusters.Positions()
			return "…" + text[end:]
		}
	}
	return "…"
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func padded(text string, columns int) string { return text + spaces(columns-uniseg.StringWidth(text)) }
