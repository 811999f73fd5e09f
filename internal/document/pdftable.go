package document

import (
	"math"
	"slices"
	"strings"
)

type pdfTable struct {
	edges []float64 // of its columns, if it is ruled
	rows  []pdfRow
}

// pdfRow holds a merged cell once for each column that it covers, as do the other rows that it covers.
type pdfRow struct {
	cells []*pdfCell
	page  int
}

type pdfCell struct {
	pdfBox
	lines []*pdfLine
}

func (c *pdfCell) empty() bool { return len(c.lines) == 0 }

func (r pdfRow) spelling() string {
	var text strings.Builder
	for _, cell := range r.cells {
		for _, line := range cell.lines {
			text.WriteString(line.text)
		}
		text.WriteByte('\t')
	}
	return text.String()
}

// joinPDFTables makes one table of the parts that page breaks have made.
func joinPDFTables(lines []*pdfLine) []*pdfLine {
	var joined []*pdfLine
	var open *pdfTable
	for i, line := range lines {
		if open != nil && line.table != nil && (line.page == lines[i-1].page+1 || line.y0 < lines[i-1].y0) && open.extend(line.table) {
			continue
		}
		joined, open = append(joined, line), line.table
	}
	return joined
}

// extend adds a table's rows if its columns are this table's, some perhaps merged.
func (t *pdfTable) extend(next *pdfTable) bool {
	if t.edges == nil || next.edges == nil {
		return false
	}
	var source []int // for each column here, the column there that covers it
	at, shift := 0, next.edges[0]-t.edges[0]
	for _, edge := range t.edges[1:] {
		if at+1 == len(next.edges) {
			return false
		}
		source = append(source, at)
		if math.Abs(next.edges[at+1]-shift-edge) < pdfThin {
			at++
		}
	}
	if at+1 != len(next.edges) {
		return false
	}
	rows := make([]pdfRow, len(next.rows))
	for i, row := range next.rows {
		rows[i].page = row.page
		for _, column := range source {
			rows[i].cells = append(rows[i].cells, row.cells[column])
		}
	}
	for i := 0; len(rows) > 0 && i < min(3, len(t.rows)) && rows[0].spelling() == t.rows[i].spelling(); i++ {
		rows = rows[1:]
	}
	if len(rows) > 0 {
		rows = t.mend(rows)
	}
	t.rows = append(t.rows, rows...)
	return true
}

// mend joins up what the page break cut: a whole row, or cells merged downwards. Producers close both halves with a rule,
// so the sign of a cut row is that one half has nothing in the column that names rows.
func (t *pdfTable) mend(rows []pdfRow) []pdfRow {
	above, below := t.rows[len(t.rows)-1].cells, slices.Clone(rows[0].cells)
	around := slices.Concat(t.rows[max(0, len(t.rows)-30):], rows)
	merges := func(column int) bool {
		for i := 1; i < len(around); i++ {
			if around[i].cells[column] == around[i-1].cells[column] {
				return true
			}
		}
		return false
	}
	key := 0
	for key < len(above)-1 && merges(key) {
		key++
	}
	halves := 0
	for c := range above {
		if above[c].empty() != below[c].empty() {
			halves++
		}
	}
	keyless := above[key].empty() != below[key].empty()
	// A row that lacks only its first cell, of three or more, stands under a merged one.
	cut := len(t.rows) > 1 && keyless && (halves > 1 || len(above)-key < 3)
	for c := range above {
		spans := above[c].empty() != below[c].empty() && (merges(c) || c == key && below[c].empty())
		if !cut && !spans || c > 0 && below[c] == below[c-1] && above[c] != above[c-1] {
			continue
		}
		above[c].lines, below[c].lines = append(above[c].lines, below[c].lines...), nil
		for _, row := range rows {
			if row.cells[c] == below[c] {
				row.cells[c] = above[c]
			}
		}
	}
	if cut {
		return rows[1:]
	}
	return rows
}

func (t *pdfTable) block(vocabulary pdfVocabulary) Block {
	block := Block{Kind: Table, Place: Place{Page: t.rows[0].page}}
	texts := map[*pdfCell]string{}
	for r, row := range t.rows {
		cells := make([]Cell, len(row.cells))
		for c, cell := range row.cells {
			if _, done := texts[cell]; !done {
				texts[cell] = cell.text(vocabulary)
			}
			cells[c] = Cell{Text: texts[cell], FromAbove: r > 0 && t.rows[r-1].cells[c] == cell, FromLeft: c > 0 && row.cells[c-1] == cell}
		}
		block.Rows = append(block.Rows, Row{Cells: cells, Place: Place{Page: row.page, Row: r + 1}})
	}
	return block
}

func (c *pdfCell) text(vocabulary pdfVocabulary) string {
	var paragraphs []string
	from := 0
	for i, line := range c.lines {
		if i+1 == len(c.lines) || !line.wraps(c.lines[i+1]) || line.page == c.lines[i+1].page && c.lines[i+1].y0-line.y1 > 1.3*line.size {
			paragraphs, from = append(paragraphs, vocabulary.join(c.lines[from:i+1])), i+1
		}
	}
	return strings.Join(paragraphs, "\n")
}
