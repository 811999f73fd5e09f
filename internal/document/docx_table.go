package document

import (
	"slices"
	"strings"
)

// widestWordTable is well above the 63 columns that Word allows.
const widestWordTable = 256

func (w *wordReader) appendTable(lines []wordLine, table *element, within *Place) []wordLine {
	place := within
	if within == nil {
		w.tables++
		place = &Place{Table: w.tables, Row: 1}
	}
	sources := slices.DeleteFunc(named(table, "tr"), func(row *element) bool { return row.child("trPr", "del") != nil })
	if len(sources) == 1 && len(named(sources[0], "tc")) == 1 { // a frame around ordinary text
		return w.appendLines(lines, named(sources[0], "tc")[0], place)
	}
	var rows []Row
	var above []Cell
	for i, source := range sources {
		row := Row{Place: *place}
		if within == nil {
			row.Place.Row = i + 1
		}
		row.Cells = w.cells(source, above, row.Place)
		above, rows = row.Cells, append(rows, row)
	}
	if rows = w.grid.square(rows); len(rows) == 0 {
		return lines
	}
	return append(lines, wordLine{Block: Block{Kind: Table, Rows: rows, Place: rows[0].Place}})
}

func named(parent *element, name string) []*element {
	return slices.DeleteFunc(slices.Collect(shown(parent)), func(child *element) bool { return child.name != name })
}

func (w *wordReader) cells(row *element, above []Cell, place Place) []Cell {
	span := func(property *element, least int) int {
		return min(max(property.number(least), least), widestWordTable)
	}
	continues := func(merge *element) bool { return merge != nil && merge.value() != "restart" }
	cells := make([]Cell, span(row.child("trPr", "gridBefore"), 0))
	for _, source := range named(row, "tc") {
		properties, column := source.child("tcPr"), len(cells)
		cell := Cell{Text: flatten(w.appendLines(nil, source, &place))}
		switch {
		case continues(properties.child("vMerge")) && column < len(above):
			cell = Cell{Text: above[column].Text, FromAbove: true}
		case continues(properties.child("hMerge")) && column > 0:
			cell = cells[column-1]
			cell.FromLeft = true
		}
		for range span(properties.child("gridSpan"), 1) {
			if w.grid.spend(1, len(cell.Text)) {
				cells, cell.FromLeft = append(cells, cell), true
			}
		}
	}
	return cells
}

// flatten writes lines as the text of one cell. A table inside it gives a line for each row.
func flatten(lines []wordLine) string {
	var texts []string
	for _, line := range lines {
		switch {
		case line.Kind == Table:
			for _, row := range line.Rows {
				texts = append(texts, flattenRow(row))
			}
		case line.mark.list != nil && line.mark.label == "":
			texts = append(texts, "- "+line.Text)
		default:
			texts = append(texts, line.labelled())
		}
	}
	return strings.Join(texts, "\n")
}

func flattenRow(row Row) string {
	var texts []string
	for _, cell := range row.Cells {
		if !cell.FromLeft {
			texts = append(texts, strings.ReplaceAll(cell.Text, "\n", " "))
		}
	}
	return strings.Join(texts, " | ")
}
