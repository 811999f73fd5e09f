package requirement

import (
	"slices"
	"strconv"
	"strings"

	"sentinel/internal/document"
	"sentinel/internal/lang"
)

// row is a table's row in any format.
type row struct {
	document.Row
	typed *block // in Markdown, the row as it was typed
}

var (
	criteriaColumn = lazyRegexp(`(?i)\bexpected\b|\bcriteri|\bacceptance\b|预期|期望|验收|测试点`)
	outcomeColumn  = lazyRegexp(`(?i)\bexpected\b|预期|期望`)
	historyColumn  = lazyRegexp(`(?i)^(?:version|revision|rev\.?|date|author|owner|target release|document (?:id|no\.?|version|owner|status)|` +
		`版本号?|(?:修订|修改|编写|创建)?日期|作者|(?:修订|修改|编写)人|文档(?:编号|版本|名称))$`)
)

// headerDepth is how many rows may stand above a header.
const headerDepth = 20

// readTable turns a table into entries and criteria. The rows of one whose columns mean nothing come back as plain text.
func (a *assembler) readTable(t block) []block {
	rows := slices.DeleteFunc(slices.Clone(t.rows), func(r row) bool {
		return len(r.values()) == 0 && (r.typed == nil || r.Place != t.rows[0].Place) // Markdown always has a header
	})
	if len(rows) == 0 {
		return nil
	}
	if a.asTyped {
		return plainRows(t, rows[0], rows[1:])
	}
	at := slices.IndexFunc(rows[:min(len(rows), headerDepth)], headsSteps)
	if at >= 0 {
		reader := rowReader{assembler: a, header: rows[at], columns: columnsOf(rows[at])}
		if fields := reader.belowForm(rows[:at], rows[at+1:]); fields != nil {
			return []block{{kind: described, place: rows[0].Place, entry: fields.entry()}}
		}
	}
	if fields := keysAndValues(rows); fields != nil && at < 0 {
		var blocks []block
		for _, r := range fields.split() {
			blocks = append(blocks, block{kind: described, place: r[0].source.at(), entry: r.entry()})
		}
		return blocks
	}
	rows = rows[max(at, 0):]
	if at, columns := findHeader(rows); columns != nil {
		reader := rowReader{assembler: a, header: rows[at], columns: columns}
		return reader.read(rows[at+1:])
	}
	if rules := fieldRules(rows[0], rows[1:]); rules != nil {
		return rules
	}
	switch {
	case rows[0].typed == nil && (len(rows) == 1 || readTags(rows[0].values()[0]).id != ""): // it has no header
		return plainRows(t, row{}, rows)
	case a.current.id == "" && isDocumentControl(rows[0], rows[1:]):
		return nil
	}
	return plainRows(t, rows[0], rows[1:])
}

func plainRows(t block, header row, rows []row) []block {
	names := strings.Join(header.values(), ", ")
	blocks := make([]block, len(rows))
	for i, r := range rows {
		blocks[i] = r.asText()
		blocks[i].header, blocks[i].table = names, &t
	}
	return blocks
}

// values gives a row's texts, and a merged cell's only once.
func (r row) values() []string {
	var values []string
	for _, cell := range r.Cells {
		if text := strings.TrimSpace(cell.Text); text != "" && !cell.FromLeft {
			values = append(values, text)
		}
	}
	return values
}

func (r row) source() block {
	if r.typed != nil {
		return *r.typed
	}
	return block{kind: tableRow, place: r.Place}
}

func (r row) asText() block {
	if r.typed != nil {
		return *r.typed
	}
	return block{kind: tableRow, place: r.Place, said: strings.Join(strings.Fields(strings.Join(r.values(), " | ")), " ")}
}

// isDocumentControl reports a table of the document's own versions, dates and authors.
func isDocumentControl(header row, rows []row) bool {
	names := header.values()
	for _, r := range rows[:min(len(rows), headerDepth)] {
		names = append(names, r.values()[0])
	}
	return len(slices.DeleteFunc(names, func(name string) bool { return !historyColumn().MatchString(name) })) >= 2
}

// keysAndValues reads a table with labels down its side, one or more pairs to a row. It gives nil for any other.
func keysAndValues(rows []row) record {
	var keys [meanings]int
	for _, r := range rows {
		if r.cell(0) != "" {
			keys[meaningOf(r.cell(0))]++
		}
	}
	kinds, known := 0, keys[ignoredField]
	for _, count := range keys[idField:] {
		kinds, known = kinds+min(count, 1), known+count
	}
	if kinds < 2 || keys[unknownField] > 2*known {
		return nil
	}
	var fields record
	for i, r := range rows {
		cells := slices.DeleteFunc(slices.Clone(r.Cells), func(c document.Cell) bool { return c.FromLeft })
		isHeading := len(r.values()) == 1 || len(r.values()) == 2 && meaningOf(r.values()[1]) != unknownField
		if len(r.values()) == 0 || i == 0 && isHeading && (meaningOf(cells[0].Text) == unknownField || len(r.values()) == 2) {
			continue
		} else if i == 0 && len(cells) > 2 && meaningOf(cells[1].Text) != unknownField {
			return nil
		}
		fields = appendPairs(fields, r, cells)
	}
	fields = joinContinued(fields)
	if !fields.has(descriptionField, statementField, storyField, stepField, expectedField, outputField, criteriaField) {
		return nil
	}
	return fields
}

func appendPairs(fields record, r row, cells []document.Cell) record {
	for len(cells) > 0 {
		end := min(2, len(cells))
		for end < len(cells) && (end == len(cells)-1 || meaningOf(cells[end].Text) == unknownField) {
			end++
		}
		values := row{Row: document.Row{Cells: cells[1:end]}}.values()
		f := cutLabel(strings.TrimRight(strings.Join(strings.Fields(cells[0].Text), " "), ":：") + ":")
		if f.source, f.text = r.source(), strings.Join(values, " | "); len(values) > 1 && isNumber(values[0]) {
			f.text = values[0] + ". " + strings.Join(values[1:], " | ")
		} else if len(values) == 0 && f.meaning == unknownField {
			f.label, f.text = "", cells[0].Text
		}
		f.continues = cells[0].FromAbove || cells[0].Text == ""
		fields, cells = append(fields, f), cells[end:]
	}
	return fields
}

// joinContinued makes one field of a value that takes several rows, and drops those with none.
func joinContinued(fields record) (joined record) {
	for at := 0; at < len(fields); {
		f, lines := fields[at], []string{fields[at].text}
		for at++; at < len(fields) && fields[at].continues; at++ {
			lines = append(lines, fields[at].text)
		}
		if f.text = strings.TrimSpace(strings.Join(lines, "\n")); !isBlank(f.text) {
			joined = append(joined, f)
		}
	}
	return joined
}

// findHeader gives the first row that names the columns of requirements or test cases, or the lower row of a header that has two.
func findHeader(rows []row) (int, []meaning) {
	for at, r := range rows[:min(len(rows), headerDepth)] {
		if columns := columnsOf(r); listsRequirements(columns, rows[at+1:]) {
			if at+1 < len(rows) && slices.ContainsFunc(rows[at+1].Cells, func(c document.Cell) bool { return c.FromAbove }) {
				return at + 1, columnsOf(rows[at+1])
			}
			return at, columns
		} else if r.typed != nil {
			break
		}
	}
	return 0, nil
}

func columnsOf(header row) []meaning {
	const longest = 60 // bytes of a column's name
	columns := make([]meaning, len(header.Cells))
	if len(header.values()) <= 1 && len(columns) > 1 { // a title
		return columns
	}
	for i, cell := range header.Cells {
		switch columns[i] = meaningOf(cell.Text); {
		case columns[i] != unknownField && columns[i] != stepField || len(cell.Text) > longest:
		case outcomeColumn().MatchString(cell.Text):
			columns[i] = expectedField
		case criteriaColumn().MatchString(cell.Text):
			columns[i] = criteriaField
		}
	}
	result := slices.IndexFunc(header.Cells, func(c document.Cell) bool { return fieldKey(c.Text) == "result" })
	if result >= 0 && slices.Contains(columns, stepField) && !slices.Contains(columns, expectedField) {
		columns[result] = expectedField
	}
	return columns
}

// headsSteps reports a row of column names, steps and results among them, as against two labels with their values.
func headsSteps(r row) bool {
	columns, known := columnsOf(r), 0
	for i, m := range columns {
		if m != unknownField && !r.Cells[i].FromLeft {
			known++
		}
	}
	return known*2 > len(r.values()) && slices.Contains(columns, stepField) && slices.Contains(columns, expectedField)
}

// belowForm reads one test case whose labelled rows end in a table of its steps. It gives nil if each row is a case of its own.
func (t *rowReader) belowForm(form, steps []row) record {
	var fields record
	for _, r := range form {
		fields = appendPairs(fields, r, slices.DeleteFunc(slices.Clone(r.Cells), func(c document.Cell) bool { return c.FromLeft }))
	}
	if fields = joinContinued(fields); t.has(titleField) || t.has(idField) || !fields.has(titleField, idField) {
		return nil
	}
	t.above = make([]string, len(t.columns))
	t.settleColumns(steps)
	for i, f := range t.fields(steps) {
		if f.meaning == stepField {
			f.label = "Step " + strconv.Itoa(i+1) // so that each goes on from the one before
		}
		fields = append(fields, f)
	}
	return fields
}

// listsRequirements tells requirements from a glossary or a data dictionary, which also have names and descriptions.
func listsRequirements(columns []meaning, rows []row) bool {
	has := func(wanted ...meaning) bool {
		return slices.ContainsFunc(columns, func(m meaning) bool { return slices.Contains(wanted, m) })
	}
	return has(expectedField, criteriaField, statementField, storyField, wishField) && len(rows) > 0 ||
		has(stepField) && has(idField, titleField) ||
		has(titleField, featureField, descriptionField) && has(priorityField, requirementIDField) ||
		has(descriptionField, titleField, featureField) && has(idField) ||
		has(featureField, moduleField) && has(descriptionField) || has(featureField) && has(moduleField)
}

func unreadTable(header string) lang.Text {
	return lang.Textf("this table was not read: its columns (%s) are not those of requirements or test cases; "+
		"if it holds some, name a column Requirement or Expected result",
		"未读取此表：它的列（%s）不像需求或测试用例；如果其中有需求，请把一列命名为“需求描述”或“预期结果”", header)
}
