package document

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// segments gives the stretches of a line that wide gaps part, or narrow ones where a known column starts.
func (l *pdfLine) segments(columns []pdfBox) []pdfBox {
	var segments []pdfBox
	for i, word := range l.words {
		parted := i == 0
		if i > 0 {
			marker, rest := pdfMarker(l.words[i-1].text + " ")
			gap := word.x0 - l.words[i-1].x1
			aligned := !word.spaced && gap > word.size/8 && slices.ContainsFunc(columns, func(c pdfBox) bool { return math.Abs(c.x0-word.x0) < 0.5 })
			parted = aligned || gap > 0.9*word.size && (!word.spaced || gap > 2*word.size) && (marker == "" || rest != "" || gap > 2.5*word.size)
		}
		if parted {
			segments = append(segments, word.pdfBox)
		}
		segments[len(segments)-1] = segments[len(segments)-1].with(word.pdfBox)
	}
	return segments
}

// findPDFUnruled makes tables of runs of lines whose gaps line up.
func findPDFUnruled(lines []*pdfLine) []*pdfLine {
	var found []*pdfLine
	for len(lines) > 0 {
		run, used, columns := pdfAligned(lines)
		if used == 0 {
			found, lines = append(found, lines[0]), lines[1:]
			continue
		}
		found, lines = append(found, &pdfLine{pdfBox: lines[0].pdfBox, page: lines[0].page, table: pdfUnruled(run, columns)}), lines[used:]
	}
	return found
}

// pdfAligned gives the lines of a table that starts at the first line, without repeats of its header, and how many lines it spans.
func pdfAligned(lines []*pdfLine) (run []*pdfLine, used int, columns []pdfBox) {
	head := lines[0]
	if columns = head.segments(nil); len(columns) < 2 {
		return nil, 0, nil
	}
	numbered := len(columns) == 2 && pdfPatterns().section.MatchString(head.text)
	run, split := []*pdfLine{head}, 1
	for used = 1; used < len(lines); used++ {
		line, before := lines[used], lines[used-1]
		turned := line.page != before.page
		if len(line.words) == 0 || line.table != nil || line.size > head.size+0.5 || line.frame.x0 != head.frame.x0 ||
			!turned && line.y0-before.y1 > 3*line.size {
			break
		}
		if turned && line.text == head.text {
			continue
		}
		segments := line.segments(columns)
		if len(segments) == 1 && segments[0].x0 < columns[0].x1 && !pdfWithinRow(line, before, lines[used+1:]) {
			break
		}
		wider, fits := pdfWiden(columns, segments)
		if !fits {
			break
		}
		run, columns, split = append(run, line), wider, split+min(1, len(segments)-1)
	}
	if split < 2 || numbered { // numbered headings and clauses line up too
		return nil, 0, nil
	}
	return run, used, columns
}

// pdfWithinRow says whether a line with text in the first column only is part of a row: other cells of the row are drawn after it.
func pdfWithinRow(line, before *pdfLine, after []*pdfLine) bool {
	order := line.words[0].order
	if before.page == line.page && before.words[len(before.words)-1].order > order {
		return true
	}
	return len(after) > 0 && len(after[0].words) > 0 && after[0].page == line.page && after[0].x0 > line.x1 && after[0].y0-line.y1 < line.size/2
}

// pdfWiden fits a line's segments into columns. A segment that bridges two does not fit, and one between two starts another.
func pdfWiden(columns, segments []pdfBox) ([]pdfBox, bool) {
	columns = slices.Clone(columns)
	for _, segment := range segments {
		overlaps := func(column pdfBox) bool { return segment.x0 < column.x1 && column.x0 < segment.x1 }
		switch at := slices.IndexFunc(columns, overlaps); {
		case at < 0:
			columns = append(columns, segment)
			slices.SortFunc(columns, func(a, b pdfBox) int { return cmp.Compare(a.x0, b.x0) })
		case at+1 < len(columns) && overlaps(columns[at+1]):
			return nil, false
		default:
			columns[at] = columns[at].with(segment)
		}
	}
	return columns, true
}

// pdfUnruled parts lines into rows. Producers draw a table cell by cell, so a row starts where the drawing returns to the first column.
func pdfUnruled(lines []*pdfLine, columns []pdfBox) *pdfTable {
	columns = pdfDropStrays(columns, lines[0])
	columnOf := func(word pdfWord) int {
		return max(0, sort.Search(len(columns), func(i int) bool { return columns[i].x0 > word.midX() })-1)
	}
	table := &pdfTable{}
	for len(lines) > 0 {
		page := lines[0].page
		count := sort.Search(len(lines), func(i int) bool { return lines[i].page > page })
		cells, last := map[*pdfCell][]pdfWord{}, pdfWord{pdfBox: columns[len(columns)-1]}
		words := pdfWordsOf(lines[:count])
		if pdfDrawnByColumn(words, columnOf) {
			words = nil
			for _, line := range lines[:count] {
				words = append(words, line.words...)
			}
		}
		for _, word := range words {
			if len(table.rows) == 0 || columnOf(word) == 0 && columnOf(last) > 0 {
				row := pdfRow{page: page}
				for _, column := range columns {
					row.cells = append(row.cells, &pdfCell{pdfBox: column})
				}
				table.rows = append(table.rows, row)
			}
			cell := table.rows[len(table.rows)-1].cells[columnOf(word)]
			cells[cell], last = append(cells[cell], word), word
		}
		for cell, words := range cells {
			for _, line := range pdfLines(words, page) {
				line.frame = cell.pdfBox
				cell.lines = append(cell.lines, line)
			}
		}
		lines = lines[count:]
	}
	return table
}

// pdfDropStrays joins to its neighbour a column that only a centred title made, or only the short text under one.
func pdfDropStrays(columns []pdfBox, head *pdfLine) []pdfBox {
	titled := func(column pdfBox) bool {
		return slices.ContainsFunc(head.words, func(word pdfWord) bool { return word.x0 < column.x1 && column.x0 < word.x1 })
	}
	for i := 0; i+1 < len(columns); i++ {
		if !titled(columns[i]) && columns[i+1].height() < 1.5*head.size {
			columns = slices.Replace(columns, i, i+2, columns[i].with(columns[i+1]))
		}
	}
	return columns
}

// pdfDrawnByColumn says whether the whole first column comes before the rest, so that the order tells nothing of rows.
func pdfDrawnByColumn(words []pdfWord, columnOf func(pdfWord) int) bool {
	second := slices.IndexFunc(words, func(word pdfWord) bool { return columnOf(word) > 0 })
	return second > 0 && !slices.ContainsFunc(words[second:], func(word pdfWord) bool { return columnOf(word) == 0 })
}
