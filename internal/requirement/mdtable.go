package requirement

import (
	"strings"

	"sentinel/internal/document"
)

var (
	numberColumn   = lazyRegexp(`(?i)^\|?\s*(?:#|no\.?|序号|编号)\s*\|`)
	numberCell     = lazyRegexp(`^\|?\s*\d+\s*\|`)
	priorityColumn = lazyRegexp(`(?i)(?:priority|优先级)[\s|*]*$`)
	priorityCell   = lazyRegexp(`\s*\|\s*(P[0-3])$`)
	lineBreak      = lazyRegexp(`(?i)<br\s*/?>`)
)

// markdownRow splits a row into cells. It also keeps the row as one text, less its number and outer bars, and with its priority first.
func markdownRow(header string, line Line) row {
	r := row{Row: document.Row{Place: document.Place{Line: line.Number}}}
	inner := strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(line.Text, `\|`, "\x00"), "|"), "|")
	for cell := range strings.SplitSeq(inner, "|") {
		cell = lineBreak().ReplaceAllString(strings.ReplaceAll(strings.TrimSpace(cell), "\x00", "|"), "\n")
		r.Cells = append(r.Cells, document.Cell{Text: undecorate(cell)})
	}
	if numberColumn().MatchString(header) {
		line = line.skip(len(numberCell().FindString(line.Text)))
	}
	text := strings.Trim(undecorate(line.Text), "| \t")
	if found := priorityCell().FindStringSubmatch(text); found != nil && priorityColumn().MatchString(header) {
		text = "[" + found[1] + "] " + strings.TrimSuffix(text, found[0])
	}
	r.typed = &block{kind: tableRow, lines: []Line{line}, said: text, markdown: true}
	return r
}
