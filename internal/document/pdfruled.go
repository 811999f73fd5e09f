package document

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"
)

// pdfMostRules bounds the search for tables, which compares rules in pairs. A page with more is a drawing.
const pdfMostRules = 1000

// withTables gives a page's words, with each ruled table in the place of those inside it.
func (p *pdfPage) withTables() []pdfWord {
	var level, plumb []pdfBox
	for _, rule := range p.rules {
		if rule.width() > rule.height() {
			level = append(level, rule)
		} else {
			plumb = append(plumb, rule.flipped())
		}
	}
	level, plumb = mergePDFRules(level), mergePDFRules(plumb)
	words := p.words
	if len(level)+len(plumb) > pdfMostRules {
		return words
	}
	grids := pdfGrids(level, plumb)
	slices.SortStableFunc(grids, func(a, b pdfGrid) int { return cmp.Compare(b.width(), a.width()) }) // a nested table is text of its cell
	for _, grid := range grids {
		words = grid.take(words, p.number)
	}
	return words
}

// flipped swaps the axes, so that code for level rules serves plumb ones.
func (b pdfBox) flipped() pdfBox { return pdfBox{b.y0, b.x0, b.y1, b.x1} }

// mergePDFRules makes whole lines of level rules that are drawn piece by piece, or double.
func mergePDFRules(rules []pdfBox) []pdfBox {
	slices.SortFunc(rules, func(a, b pdfBox) int { return cmp.Compare(a.midY(), b.midY()) })
	var merged []pdfBox
	for len(rules) > 0 {
		y := rules[0].midY()
		count := max(1, sort.Search(len(rules), func(i int) bool { return rules[i].midY() > y+pdfThin }))
		slices.SortFunc(rules[:count], func(a, b pdfBox) int { return cmp.Compare(a.x0, b.x0) })
		for i, rule := range rules[:count] {
			if last := len(merged) - 1; i > 0 && rule.x0 <= merged[last].x1+pdfThin {
				merged[last].x1 = max(merged[last].x1, rule.x1)
			} else {
				merged = append(merged, pdfBox{rule.x0, y, rule.x1, y})
			}
		}
		rules = rules[count:]
	}
	return slices.DeleteFunc(merged, func(rule pdfBox) bool { return rule.width() < 2*pdfThin })
}

// pdfGrid is a set of rules that meet. Its plumb rules are flipped.
type pdfGrid struct {
	pdfBox
	level, plumb []pdfBox
}

func pdfGrids(level, plumb []pdfBox) []pdfGrid {
	// claim moves the rules that cross one from a list to a grid's.
	claim := func(rule pdfBox, from, to *[]pdfBox) {
		*from = slices.DeleteFunc(*from, func(other pdfBox) bool {
			crosses := rule.touches(other.flipped(), pdfThin)
			if crosses {
				*to = append(*to, other)
			}
			return crosses
		})
	}
	var grids []pdfGrid
	for len(level) > 0 {
		grid := pdfGrid{pdfBox: level[0], level: []pdfBox{level[0]}}
		level = level[1:]
		for l, p := 0, 0; l < len(grid.level); l++ {
			grid.pdfBox = grid.with(grid.level[l])
			for claim(grid.level[l], &plumb, &grid.plumb); p < len(grid.plumb); p++ {
				grid.pdfBox = grid.with(grid.plumb[p].flipped())
				claim(grid.plumb[p], &level, &grid.level)
			}
		}
		if len(grid.plumb) > 0 {
			grids = append(grids, grid)
		}
	}
	return grids
}

// pdfEdges gives where rules part a span. Its ends count too, since a table may have open sides or be cut by the page.
func pdfEdges(rules []pdfBox, from, to float64) []float64 {
	all := []float64{from, to}
	for _, rule := range rules {
		all = append(all, rule.y0)
	}
	slices.Sort(all)
	edges := all[:1]
	for _, edge := range all[1:] {
		if edge-edges[len(edges)-1] > 2*pdfThin {
			edges = append(edges, edge)
		}
	}
	return edges
}

func pdfRuled(rules []pdfBox, edge, at float64) bool {
	return slices.ContainsFunc(rules, func(rule pdfBox) bool {
		return rule.y0 >= edge && rule.y0 <= edge+2*pdfThin && rule.x0 <= at && at <= rule.x1
	})
}

// take replaces the words inside a grid with a table, unless the grid is only a frame.
func (g pdfGrid) take(words []pdfWord, page int) []pdfWord {
	xs, ys := pdfEdges(g.plumb, g.x0, g.x1), pdfEdges(g.level, g.y0, g.y1)
	if len(xs) < 3 || len(ys) < 2 {
		return words
	}
	table := &pdfTable{edges: xs}
	for r := range len(ys) - 1 {
		row := pdfRow{page: page, cells: make([]*pdfCell, len(xs)-1)}
		for c := range row.cells {
			box := pdfBox{xs[c], ys[r], xs[c+1], ys[r+1]}
			switch {
			case c > 0 && !pdfRuled(g.plumb, box.x0, box.midY()):
				row.cells[c] = row.cells[c-1]
			case r > 0 && !pdfRuled(g.level, box.y0, box.midX()):
				row.cells[c] = table.rows[r-1].cells[c]
			default:
				row.cells[c] = &pdfCell{pdfBox: box}
			}
			row.cells[c].pdfBox = row.cells[c].with(box)
		}
		table.rows = append(table.rows, row)
	}
	var outside []pdfWord
	var first pdfWord
	inside := map[*pdfCell][]pdfWord{}
	for _, word := range words {
		c, r := sort.SearchFloat64s(xs, word.midX())-1, sort.SearchFloat64s(ys, word.midY())-1
		if c < 0 || r < 0 || c >= len(xs)-1 || r >= len(ys)-1 || word.table != nil {
			outside = append(outside, word)
			continue
		}
		if len(inside) == 0 {
			first = word
		}
		inside[table.rows[r].cells[c]] = append(inside[table.rows[r].cells[c]], word)
	}
	if len(inside) == 0 || len(inside) == 1 && len(g.plumb) < 3 {
		return words
	}
	table.fill(inside, page)
	table.rows = slices.DeleteFunc(table.rows, func(row pdfRow) bool { return strings.TrimSpace(row.spelling()) == "" })
	return append(outside, pdfWord{pdfBox: g.pdfBox, size: first.size, order: first.order, table: table})
}

// fill sets each cell's lines, and the room that they had, which is the cell less the table's padding.
func (t *pdfTable) fill(words map[*pdfCell][]pdfWord, page int) {
	padding := 12.0
	for cell := range words {
		cell.lines = pdfLines(words[cell], page)
		for _, line := range cell.lines {
			padding = max(0, min(padding, line.x0-cell.x0))
		}
	}
	for cell := range words {
		for _, line := range cell.lines {
			line.frame = pdfBox{x0: cell.x0 + padding, x1: cell.x1 - padding}
			if left := line.x0 - cell.x0; math.Abs(left-(cell.x1-line.x1)) < 1.5 { // a centred line has room on both sides
				line.frame.x1 += left - padding
			}
		}
	}
}
