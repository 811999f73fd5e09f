package document

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// dropPDFFurniture removes running headers and footers: what stands apart in a margin, and is a page number or recurs.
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
	// Body text may recur at the top of a page too, but there most pages have text that does not.
	type band struct{ paper, y int }
	bandOf := func(page *pdfPage, y float64) band {
		return band{int(page.height()), int(max(0, min(y, page.height())) / 4)}
	}
	votes, recurring := map[band]int{}, map[*pdfLine]bool{}
	for i, page := range pages {
		for _, line := range byPage[i] {
			vote := -1
			if slices.Contains(marginal[i], line) && line.size <= 1.25*body && (pdfPatterns().folio.MatchString(line.text) ||
				slices.ContainsFunc(line.recurrences(), func(key string) bool { return seen[key] > 1 })) {
				recurring[line], vote = true, 1
			}
			for at := bandOf(page, line.y0); at.y <= bandOf(page, line.y1).y; at.y++ {
				votes[at] += vote
			}
		}
	}
	for i, page := range pages {
		byPage[i] = slices.DeleteFunc(byPage[i], func(line *pdfLine) bool { return recurring[line] && votes[bandOf(page, line.midY())] > 0 })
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
		if a.table != nil || b.table != nil || math.Abs(a.size-b.size) >= 1 {
			return true
		}
		columns := a.segments(nil)
		wider, fits := pdfWiden(columns, b.segments(columns))
		oneTable := fits && len(columns) > 1 && len(wider) == len(columns) && b.y0-a.y1 < 2*a.size
		return b.y0-a.y1 > 0.6*a.size && !oneTable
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
		for _, row := range l.table.rows {
			text += row.spelling()
		}
	}
	keys := []string{text}
	for _, at := range pdfPatterns().digits.FindAllStringIndex(text, 12) {
		if number, err := strconv.Atoi(text[at[0]:at[1]]); err == nil && !l.bold && !strings.HasSuffix(text[:at[0]], "-") {
			keys = append(keys, fmt.Sprint(text[:at[0]], "\x00", number-l.page, text[at[1]:]))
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
