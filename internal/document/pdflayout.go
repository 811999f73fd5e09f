package document

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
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
	for i, page := range pages {
		if page.unread != "" {
			lines = append(lines, &pdfLine{page: page.number, unread: page.unread})
		}
		lines = append(lines, pdfColumns(pdfWordsOf(byPage[i]), page.number, frames[math.Round(page.width())])...)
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

// pdfColumns reads a page's left column before its right. A second column starts where the drawing jumps up across the middle.
func pdfColumns(words []pdfWord, page int, frame pdfBox) []*pdfLine {
	var lines []*pdfLine
	add := func(words []pdfWord, frame pdfBox) {
		for _, line := range pdfLines(words, page) {
			line.frame = frame
			lines = append(lines, line)
		}
	}
	middle, done := frame.midX(), 0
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
		add(words[from:i], pdfBox{x0: frame.x0, x1: max(left.x1, 2*middle-right.x0)})
		add(words[i:to], pdfBox{x0: right.x0, x1: frame.x1})
		done, i = to, to
	}
	add(words[done:], frame)
	return lines
}

// dropPDFFurniture removes running headers and footers: what stands apart in a margin, and is a page number or recurs in that place.
func dropPDFFurniture(pages []*pdfPage, byPage [][]*pdfLine) {
	seen := map[string]int{}
	marginal := make([][]*pdfLine, len(pages))
	for i, page := range pages {
		marginal[i] = pdfMarginal(page, byPage[i])
		for _, line := range marginal[i] {
			for _, key := range line.recurrences() {
				seen[key]++
			}
		}
	}
	body := pdfBodySize(slices.Concat(byPage...))
	for i := range pages {
		byPage[i] = slices.DeleteFunc(byPage[i], func(line *pdfLine) bool {
			if !slices.Contains(marginal[i], line) || line.size > 1.25*body {
				return false
			}
			return pdfPatterns().folio.MatchString(line.text) ||
				slices.ContainsFunc(line.recurrences(), func(key string) bool { return seen[key] >= max(2, min(3, len(pages)/2)) })
		})
	}
}

// pdfMarginal gives the few lines at a page's top and bottom that a gap parts from the rest.
func pdfMarginal(page *pdfPage, lines []*pdfLine) []*pdfLine {
	margin := max(page.height(), page.width()) / 8
	apart := func(upper int) bool {
		if upper < 0 || upper+1 >= len(lines) {
			return true
		}
		a, b := lines[upper], lines[upper+1]
		sameTable := len(a.segments(nil)) > 1 && slices.EqualFunc(a.segments(nil), b.segments(nil), func(a, b pdfBox) bool { return math.Abs(a.x0-b.x0) < 1 })
		return b.y0-a.y1 > 0.7*min(a.size, b.size) && !sameTable
	}
	top, bottom := 0, len(lines)
	for i := 0; i < min(3, len(lines)) && lines[i].y1 < margin; i++ {
		if apart(i) {
			top = i + 1
			break
		}
	}
	for i := len(lines) - 1; i >= max(top, len(lines)-3) && lines[i].y0 > page.y1-margin; i-- {
		if apart(i - 1) {
			bottom = i
			if i == 0 || lines[i-1].y0 < page.y1-margin/2-lines[i].size*2 {
				break
			}
		}
	}
	return slices.Concat(lines[:top], lines[bottom:])
}

// recurrences gives the keys that a line shares with its like on other pages: its text, in which one number may follow the page's.
func (l *pdfLine) recurrences() []string {
	text := l.text
	if l.table != nil {
		text = l.table.rows[0].spelling()
	}
	keys := []string{fmt.Sprint(math.Round(l.y0/3), " ", text)}
	for _, at := range pdfPatterns().digits.FindAllStringIndex(text, 12) {
		if number, err := strconv.Atoi(text[at[0]:at[1]]); err == nil && !strings.HasSuffix(text[:at[0]], "-") {
			keys = append(keys, fmt.Sprint(math.Round(l.y0/3), " ", text[:at[0]], "\x00", number-l.page, text[at[1]:]))
		}
	}
	return keys
}

// dropPDFContents removes runs of lines that end in a number and mostly name lines found elsewhere.
func dropPDFContents(lines []*pdfLine) []*pdfLine {
	squeezed := strings.NewReplacer(" ", "", ".", "").Replace
	titles := map[string]bool{}
	for _, line := range lines {
		titles[squeezed(line.text)] = true
	}
	var kept []*pdfLine
	for len(lines) > 0 {
		count, found := 0, 0
		for ; count < len(lines) && strings.ContainsRune("0123456789ivx", pdfLast(lines[count].text)); count++ {
			line := lines[count]
			entry := pdfPatterns().entry.FindStringSubmatch(line.text)
			if entry == nil || len(line.text)-len(entry[1]) < 6 && len(line.segments(nil)) < 2 {
				break
			}
			if titles[squeezed(entry[1])] {
				found++
			}
		}
		if found == 0 || 2*found < count || count < 2 {
			count = max(count, 1)
			kept = append(kept, lines[:count]...)
		} else if n := len(kept); n > 0 && pdfPatterns().contents.MatchString(kept[n-1].text) {
			kept = kept[:n-1]
		}
		lines = lines[count:]
	}
	return kept
}
