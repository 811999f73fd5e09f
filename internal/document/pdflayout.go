package document

import (
	"cmp"
	"math"
	"slices"
)

// pdfLayout gives the lines and tables of a document's body in reading order.
func pdfLayout(pages []*pdfPage) ([]*pdfLine, pdfVocabulary) {
	vocabulary := newPDFVocabulary(pages)
	byPage := make([][]*pdfLine, len(pages))
	for i, page := range pages {
		byPage[i] = pdfLines(page.withTables(), page.number)
	}
	dropPDFFurniture(pages, byPage)
	frames := pdfFrames(pages, byPage)
	var lines []*pdfLine
	var column pdfBox // the left one of the page before
	for i, page := range pages {
		if page.unread != "" {
			lines = append(lines, &pdfLine{page: page.number, unread: page.unread})
		}
		frame := frames[math.Round(page.width())]
		middle := frame.midX()
		if right, sure := pdfRightMargin(byPage[i]); sure && right > frame.x1-0.15*frame.width() {
			frame.x1 = min(frame.x1, right)
		}
		if column.x1 > 0 && !slices.ContainsFunc(byPage[i], func(line *pdfLine) bool { return line.x1 > column.x1+line.size }) {
			frame = column // the text runs out before the right column
		}
		var read []*pdfLine
		read, column = pdfColumns(pdfWordsOf(byPage[i]), page.number, frame, middle)
		lines = append(lines, read...)
	}
	return joinPDFTables(findPDFUnruled(dropPDFContents(lines))), vocabulary
}

// pdfWordsOf gives words back in the order drawn.
func pdfWordsOf(lines []*pdfLine) []pdfWord {
	var words []pdfWord
	for _, line := range lines {
		words = append(words, line.words...)
	}
	slices.SortStableFunc(words, func(a, b pdfWord) int { return cmp.Compare(a.order, b.order) })
	return words
}

// pdfFrames finds the margins for each width of paper.
func pdfFrames(pages []*pdfPage, byPage [][]*pdfLine) map[float64]pdfBox {
	frames := map[float64]pdfBox{}
	for i, page := range pages {
		paper := math.Round(page.width())
		for _, line := range byPage[i] {
			if frame, seen := frames[paper]; !seen {
				frames[paper] = line.pdfBox
			} else if line.table == nil {
				frames[paper] = frame.with(line.pdfBox)
			}
		}
	}
	for paper, frame := range frames {
		if mirror := paper - frame.x0; frame.x1 > mirror && frame.x0 < paper/4 || frame.x1 < 0.75*paper { // a line overflows, or none is full
			frame.x1 = mirror
			frames[paper] = frame
		}
	}
	return frames
}

// pdfRightMargin gives where a page's longest lines end, and whether enough end there to show a margin of its own.
func pdfRightMargin(lines []*pdfLine) (right float64, sure bool) {
	for _, line := range lines {
		right = max(right, line.x1)
	}
	reaching := 0
	for _, line := range lines {
		if line.x1 > right-line.size/2 {
			reaching++
		}
	}
	return right, reaching >= 3
}

// pdfColumns reads a page's left column before its right. A second column starts where the drawing jumps up across the middle.
func pdfColumns(words []pdfWord, page int, frame pdfBox, middle float64) (lines []*pdfLine, leftColumn pdfBox) {
	add := func(words []pdfWord, frame pdfBox) {
		for _, line := range pdfLines(words, page) {
			line.frame = frame
			lines = append(lines, line)
		}
	}
	done := 0
	for i := 1; i < len(words); i++ {
		top := words[i]
		if words[i-1].y1-top.y0 < 4*top.size || top.x0 < middle || words[i-1].x1 > middle+top.size {
			continue
		}
		from, to, left, right := i, i, words[i-1].pdfBox, top.pdfBox
		for ; from > done && words[from-1].x1 < middle+top.size && words[from-1].y1 > top.y0-top.size; from-- {
			left = left.with(words[from-1].pdfBox)
		}
		for ; to < len(words) && words[to].x0 > middle; to++ {
			right = right.with(words[to].pdfBox)
		}
		starts := slices.ContainsFunc(words[done:from], func(w pdfWord) bool { return w.midY() > top.y0 && w.midY() < left.y1 })
		if starts || left.width() < 0.3*frame.width() || right.x0-middle > 0.1*frame.width() { // cells of a table
			continue
		}
		add(words[done:from], frame)
		leftColumn = pdfBox{x0: frame.x0, x1: max(left.x1, 2*middle-right.x0)}
		add(words[from:i], leftColumn)
		add(words[i:to], pdfBox{x0: right.x0, x1: frame.x1})
		done, i = to, to
	}
	add(words[done:], frame)
	return lines, leftColumn
}
