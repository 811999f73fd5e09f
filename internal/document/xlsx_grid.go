package document

import (
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// sheetGrid is one sheet's rows as shown, being completed with what only its XML tells.
type sheetGrid struct {
	*workbook
	rows       []Row
	ranges     []cellRange
	struckRows map[int]bool
	lastRow    int
}

// cellRange is a merged range. Rows count from 1 and columns from 0.
type cellRange struct{ top, bottom, left, right int }

// find returns the index of the first row at or below a row number.
func (g *sheetGrid) find(number int) (index int, exact bool) {
	return slices.BinarySearchFunc(g.rows, number, func(row Row, number int) int { return row.Place.Row - number })
}

func (g *sheetGrid) take(e *element) error {
	if e.name == "row" {
		g.lastRow = numberOr(e.attribute("r"), g.lastRow+1)
		if index, exact := g.find(g.lastRow); exact {
			g.revise(g.rows[index], e)
		}
		return nil
	}
	from, to, _ := strings.Cut(e.attribute("ref"), ":")
	left, top, fromErr := excelize.CellNameToCoordinates(from)
	right, bottom, toErr := excelize.CellNameToCoordinates(to)
	if fromErr == nil && toErr == nil && left <= right {
		g.ranges = append(g.ranges, cellRange{top, bottom, left - 1, right - 1})
	}
	return nil
}

// revise takes struck words out of a row's cells, and shows a formula that was never calculated in place of a blank.
// A cell that is struck whole goes only with most of its row: without its title, a case would read as more steps of the one above.
func (g *sheetGrid) revise(row Row, source *element) {
	column, struckLead := 0, 0
	for written := range source.all("c") {
		if stated, _, err := excelize.CellNameToCoordinates(written.attribute("r")); err == nil {
			column = stated - 1
		}
		if column++; column > len(row.Cells) {
			break
		}
		cell := &row.Cells[column-1]
		switch formula := written.child("f").content(); {
		case cell.Text == "" && formula != "" && (written.child("v") == nil || written.attribute("t") != "str"):
			cell.Text = "=" + formula
		case cell.Text == "":
		case g.strikeOut(cell, written):
			struckLead++
		default:
			struckLead--
		}
	}
	if struckLead > 0 {
		g.struckRows[row.Place.Row] = true
	}
}

// strikeOut removes a cell's struck runs, unless all of it is struck, which it reports.
func (g *sheetGrid) strikeOut(cell *Cell, written *element) (whole bool) {
	struck, rich := g.struckFormats[numberOr(written.attribute("s"), 0)], written.child("is")
	if written.attribute("t") == "s" {
		rich = g.richStrings[numberOr(written.child("v").content(), -1)]
	}
	if rich.child("r") == nil || !g.spend(1, len(cell.Text)) {
		return struck
	}
	var kept []byte
	changed := false
	for run := range rich.all("r") {
		if look := run.child("rPr"); look == nil && struck || look.child("strike").isOn() {
			changed = true
		} else {
			kept = run.child("t").appendContent(kept)
		}
	}
	text := tidy(strings.ReplaceAll(string(kept), "_x000D_", ""))
	if changed && text != "" {
		cell.Text = text
	}
	return text == ""
}

func (g *sheetGrid) finish() []Row {
	columns := g.dropEmptyColumns()
	g.rows = g.square(g.rows)
	for _, merged := range g.ranges {
		left, _ := slices.BinarySearch(columns, merged.left)
		end, _ := slices.BinarySearch(columns, merged.right+1)
		if left < end {
			g.merge(cellRange{merged.top, merged.bottom, left, end - 1})
		}
	}
	for i, row := range g.rows {
		if !g.struckRows[row.Place.Row] {
			continue
		}
		for column := 0; i+1 < len(g.rows) && column < len(row.Cells); column++ { // a merged cell that began here now begins below
			below := &g.rows[i+1].Cells[column]
			below.FromAbove = below.FromAbove && row.Cells[column].FromAbove
		}
		g.rows[i].Cells = nil
	}
	return g.square(g.rows)
}

// dropEmptyColumns keeps one stray cell far to the right from widening every row. It returns the columns that are left.
func (g *sheetGrid) dropEmptyColumns() (columns []int) {
	used := make([]bool, excelize.MaxColumns)
	for _, row := range g.rows {
		for column, cell := range row.Cells[:min(len(row.Cells), len(used))] {
			if cell.Text != "" && !used[column] {
				used[column], columns = true, append(columns, column)
			}
		}
	}
	slices.Sort(columns)
	for i, row := range g.rows {
		count, _ := slices.BinarySearch(columns, len(row.Cells))
		for to, from := range columns[:count] {
			row.Cells[to] = row.Cells[from]
		}
		g.rows[i].Cells = row.Cells[:count]
	}
	return columns
}

// merge spreads a range's text over the part of it that lies among the rows in use.
func (g *sheetGrid) merge(merged cellRange) {
	first, exact := g.find(merged.top)
	text := ""
	if exact {
		text = g.rows[first].Cells[merged.left].Text
	}
	for i, row := range g.rows[first:] {
		covered := row.Cells[merged.left : merged.right+1]
		if row.Place.Row > merged.bottom || !g.spend(len(covered), len(text)) {
			return
		}
		for column := range covered {
			covered[column] = Cell{Text: text, FromAbove: i > 0, FromLeft: column > 0}
		}
	}
}
