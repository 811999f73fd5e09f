package report

import (
	"strings"

	"github.com/rivo/uniseg"
)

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
