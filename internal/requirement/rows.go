package requirement

import (
	"cmp"
	"slices"
	"strings"

	"sentinel/internal/lang"
)

// rowReader reads a table that has a requirement or a test case on each row, or on each run of rows.
type rowReader struct {
	*assembler
	header  row
	columns []meaning

	blocks   []block
	groups   map[[3]string]*entry // the requirements of test cases
	band     string               // the last row that only named a module
	above    []string             // each column's last value
	counts   bool                 // the IDs are 1, 2, 3, and name nothing
	fromZero bool                 // plain priorities count from 0
	unknown  map[string]bool      // priorities that were warned of
}

func (t *rowReader) has(m meaning) bool { return slices.Contains(t.columns, m) }

func (t *rowReader) read(rows []row) []block {
	t.groups, t.unknown, t.above = map[[3]string]*entry{}, map[string]bool{}, make([]string, len(t.columns))
	t.settleColumns(rows)
	header := t.header.values()
	rows = slices.DeleteFunc(rows, func(r row) bool { return slices.Equal(r.values(), header) })
	for at := 0; at < len(rows); {
		end := at + 1
		if values := rows[at].values(); len(rows[at].Cells) > len(t.columns) { // Markdown with a bar in a sentence
			t.blocks = append(t.blocks, rows[at].asText().saying(rows[at].asText().fullText()))
		} else if t.isBand(rows[at]) {
			t.band = values[0]
			clear(t.above)
		} else {
			for end < len(rows) && t.continues(rows[at], rows[end]) {
				end++
			}
			t.add(rows[at:end])
		}
		at = end
	}
	return t.blocks
}

// settleColumns decides what only the values or the other columns can show.
func (t *rowReader) settleColumns(rows []row) {
	var unread []string
	for i, m := range t.columns {
		ids, filled, marks := 0, 0, 0
		for _, r := range rows[:min(len(rows), 200)] {
			if text := r.cell(i); text != "" {
				filled++
				if found := readTags(text); found.id != "" && found.text == "" {
					ids++
				}
				if markOf(text) != unmarked {
					marks++
				}
			}
		}
		switch {
		case ids*2 > filled && m == statementField:
			t.columns[i] = requirementIDField
		case ids*2 > filled && !t.has(idField) && (i == 0 && m != requirementIDField || m == numberField || m == titleField):
			t.columns[i] = idField
		case m == stepField && filled > 0 && !slices.ContainsFunc(rows, func(r row) bool { return !isNumber(r.cell(i)) }):
			t.columns[i] = ignoredField
		case m == securityField && marks < filled:
			t.columns[i] = unknownField
		case m == idField:
			t.counts = len(rows) > 0 && slices.ContainsFunc(rows[:min(len(rows), 2)], func(r row) bool { return r.cell(i) == "1" })
		case namesScenario(t.header.cell(i)) && (t.has(descriptionField) && t.has(stepField) || slices.Contains(t.columns[i+1:], titleField)):
			t.columns[i] = featureField
		case m == priorityField:
			t.fromZero = slices.ContainsFunc(rows, func(r row) bool { return r.cell(i) == "0" })
		}
		if t.columns[i] == unknownField && filled > 0 {
			unread = append(unread, cmp.Or(t.header.cell(i), "?"))
		}
	}
	if len(unread) > 0 && t.has(stepField) && t.header.typed == nil {
		t.warn(t.header.Place, lang.Textf("these columns were not read: %s", "未读取这些列：%s", strings.Join(unread, ", ")))
	}
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789.") == "" }

func namesScenario(column string) bool {
	return strings.HasSuffix(fieldKey(column), "scenario") || strings.HasSuffix(column, "场景")
}

func (r row) cell(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return strings.TrimSpace(r.Cells[column].Text)
}

// isBand reports a row across the table that names the module of those below it.
func (t *rowReader) isBand(r row) bool {
	if len(r.values()) != 1 || len(r.Cells) < 3 || r.cell(0) == "" || r.Cells[0].FromAbove {
		return false
	}
	first := t.columns[0]
	return r.Cells[1].FromLeft && r.Cells[2].FromLeft || first == moduleField ||
		(first == idField || first == requirementIDField || first == numberField) && !strings.ContainsAny(r.cell(0), "0123456789")
}

// continues reports a row that holds more of what first began: its ID and title are merged, blank or, in a test case, the same.
func (t *rowReader) continues(first, next row) bool {
	if t.isBand(next) || len(next.Cells) > len(t.columns) {
		return false
	}
	named := false
	for i, m := range t.columns {
		isName := m == idField || m == titleField ||
			!t.has(idField) && !t.has(titleField) && (m == requirementIDField || m == featureField || m == numberField)
		if m == priorityField && !t.has(stepField) && next.cell(i) != "" && next.cell(i) != first.cell(i) {
			return false
		} else if !isName {
			continue
		}
		text := next.cell(i)
		repeats := text == first.cell(i) && t.has(stepField) && t.has(idField) && next.typed == nil
		if text != "" && !next.Cells[i].FromAbove && !repeats {
			return false
		}
		named = named || first.cell(i) != "" && (m == idField || m == titleField || !t.has(expectedField) || m == numberField)
	}
	return named
}

// fields reads the rows of one record: each step before its result, and a result that is merged over several steps after the last.
func (t *rowReader) fields(rows []row) record {
	var fields record
	for n, r := range rows {
		start := len(fields)
		for i, m := range t.columns {
			text := r.cell(i)
			if m == moduleField && n == 0 {
				if text != "" && text != t.above[i] {
					clear(t.above[i:])
				}
				text = cmp.Or(text, t.above[i])
				t.above[i] = text
			}
			repeated := n > 0 && text != "" && (r.Cells[i].FromAbove || m < dataField && text == rows[n-1].cell(i))
			if m == expectedField {
				repeated = n+1 < len(rows) && rows[n+1].cell(i) != "" && rows[n+1].Cells[i].FromAbove
			}
			if m == priorityField && t.fromZero && len(text) == 1 {
				text = "P" + text
			}
			counts := m == idField && t.counts && isNumber(text)
			if !isBlank(text) && !repeated && !counts && (i >= len(r.Cells) || !r.Cells[i].FromLeft) {
				fields = append(fields, field{meaning: m, label: strings.Join(strings.Fields(t.header.cell(i)), " "), text: text, source: r.source()})
			}
		}
		slices.SortStableFunc(fields[start:], func(x, y field) int {
			return cmp.Compare(max(x.meaning, securityField), max(y.meaning, securityField))
		})
	}
	return fields
}

func (t *rowReader) add(rows []row) {
	r := t.fields(rows)
	if priority := r.text(priorityField); priority != "" && priorityOf(priority) == "" && !t.unknown[priority] {
		t.unknown[priority] = true
		t.warn(rows[0].Place, lang.Textf("the priority %q is not known; write P0 to P3, or High, Medium or Low",
			"无法识别优先级 %q；请写 P0 到 P3，或高、中、低", priority))
	}
	switch {
	case slices.Contains([]string{"合计", "总计", "小计", "total"}, strings.ToLower(rows[0].values()[0])):
	case !slices.ContainsFunc(r, func(f field) bool { return f.saysSomething() && (f.meaning != unknownField || !t.has(stepField)) }):
		if slices.ContainsFunc(r, func(f field) bool { return f.meaning != numberField && f.meaning != moduleField }) {
			t.warn(rows[0].Place, lang.Textf("this row was not read: it has no title, description, steps or expected result",
				"未读取此行：它没有标题、描述、步骤或预期结果"))
		}
	case t.has(stepField) || t.has(expectedField):
		t.addCase(r, rows)
	default:
		t.addRequirement(r, rows)
	}
}

func (f field) saysSomething() bool {
	return f.meaning == unknownField || f.meaning >= titleField && f.meaning != priorityField && f.meaning != securityField
}

// addCase files a test case under the requirement or the module that its row names, or else under the heading above.
func (t *rowReader) addCase(r record, rows []row) {
	own := r.tags()
	group := tags{text: r.text(statementField)}
	if t.has(idField) || t.has(titleField) {
		own.id, group.id = cleanID(r.text(idField)), cleanID(r.text(requirementIDField))
	}
	if linked := r.text(requirementIDField); exportedKey().MatchString(linked) { // a name, and not an ID
		group.id, group.text = "", withoutExportedKey(linked)
	}
	if r.has(titleField) || r.has(descriptionField) {
		own.text, group.text = r.text(titleField, descriptionField), cmp.Or(r.text(featureField), group.text)
		own.takePriority()
		own.takeMark()
	}
	steps := slices.Clone(r)
	for i, f := range steps {
		switch {
		case f.meaning == criteriaField && t.has(expectedField):
			own.text = cmp.Or(own.text, f.oneLine())
		case f.meaning == criteriaField || f.meaning == ruleField:
			steps[i].meaning = expectedField
		case f.meaning == unknownField && !t.has(stepField):
			steps[i].meaning = dataField
		case f.meaning == descriptionField && !t.has(stepField):
			steps[i].meaning = stepField
		}
	}
	b := steps.asCase()
	if b.said = cmp.Or(b.said, own.text, rows[0].asText().fullText()); rows[0].typed != nil {
		b = typedRows(rows, b.parts)
		if t.has(stepField) && r.has(unknownField) {
			b.parts = nil
		}
	}
	for _, f := range r {
		if f.meaning == remarkField && obliges(f.text) && b.parts != nil {
			b.parts = append(b.parts, Part{Expectation, f.oneLine()})
		}
	}
	b.known = own
	module := cmp.Or(r.module(), t.band)
	if group.id == "" && group.text == "" {
		group.text = module
	}
	if group.id == "" && group.text == "" || rows[0].typed != nil && own.id == "" {
		t.blocks = append(t.blocks, b)
		return
	}
	key := [3]string{group.id}
	if group.id == "" {
		key = [3]string{"", module, group.text}
	}
	if t.groups[key] == nil {
		group.text = cmp.Or(group.text, module, group.id)
		t.groups[key] = &entry{tags: group, module: module, listed: true}
		t.blocks = append(t.blocks, block{kind: described, place: rows[0].Place, entry: t.groups[key]})
	}
	t.groups[key].criteria = append(t.groups[key].criteria, b)
}

// typedRows keeps Markdown as it was typed, since that text is what `sentinel run` compiles.
func typedRows(rows []row, parts []Part) block {
	b := *rows[0].typed
	for _, r := range rows[1:] {
		b.children = append(b.children, *r.typed)
	}
	b.kind, b.parts = item, parts
	return b
}

// addRequirement makes a requirement of a row with an ID or a title, and of any other a criterion of the heading above.
func (t *rowReader) addRequirement(r record, rows []row) {
	var details []string
	r = slices.DeleteFunc(r, func(f field) bool {
		isDetail := f.meaning == unknownField || f.meaning >= preconditionField && f.meaning <= outputField
		if isDetail && rows[0].typed != nil {
			details = append(details, f.oneLine())
		} else if isDetail {
			details = append(details, f.labelled(f.oneLine()))
		}
		return isDetail || f.meaning == remarkField && !obliges(f.text) && !restriction().MatchString(f.text)
	})
	e := r.entry()
	e.module, e.listed, e.oneLine = cmp.Or(e.module, t.band), true, true
	// A remark or a rule adds to what the row asks for, and does not stand in for it.
	if own := cmp.Or(e.story, e.text); len(e.criteria) == 0 ||
		own != "" && (e.story != "" || r.has(remarkField)) && !r.has(descriptionField, statementField, criteriaField) {
		e.criteria = slices.Insert(e.criteria, 0, rows[0].source().saying(own))
	}
	if first := &e.criteria[0]; len(details) > 0 {
		clauses := slices.DeleteFunc(append([]string{first.fullText()}, details...), isBlank)
		if *first = first.saying(joinClauses(clauses)); rows[0].typed != nil {
			first.said = strings.Join(clauses, " | ")
		}
	}
	if r.has(criteriaField) {
		e.text = cmp.Or(e.text, r.text(statementField, descriptionField), e.story)
	}
	typed := rows[0].typed != nil && t.has(criteriaField)
	switch {
	case e.id != "" || !typed && t.current.id == "" && (e.text != "" || e.module != "" || e.story != ""):
		t.blocks = append(t.blocks, block{kind: described, place: rows[0].Place, entry: e})
		return
	case typed:
		e.criteria = []block{typedRows(rows, nil)}
	}
	for _, b := range e.criteria {
		b.kind, b.known = item, e.tags
		t.blocks = append(t.blocks, b)
	}
}
