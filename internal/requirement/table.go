package requirement

import "strings"

var (
	criteriaColumn = lazyRegexp(`(?i)\bexpected\b|\bcriteri|\bacceptance\b|预期|期望|验收|测试点`)
	numberColumn   = lazyRegexp(`(?i)^\|?\s*(?:#|no\.?|序号|编号)\s*\|`)
	numberCell     = lazyRegexp(`^\|?\s*\d+\s*\|`)
	priorityColumn = lazyRegexp(`(?i)(?:priority|优先级)[\s|*]*$`)
	priorityCell   = lazyRegexp(`\s*\|\s*(P[0-3])$`)
)

// rowUnder reads a table's row by what its header says of the columns.
func rowUnder(header string, line Line) block {
	if numberColumn().MatchString(header) {
		line = line.skip(len(numberCell().FindString(line.Text)))
	}
	return block{kind: tableRow, header: header, lines: []Line{line}, markdown: true}
}

// rowText leaves out a row's outer bars, and puts its priority first, where an item has it.
func (b block) rowText() string {
	text := strings.Trim(b.ownText(), "| \t")
	if found := priorityCell().FindStringSubmatch(text); found != nil && priorityColumn().MatchString(b.header) {
		return "[" + found[1] + "] " + strings.TrimSuffix(text, found[0])
	}
	return text
}
