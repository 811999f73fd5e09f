package document

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// pdfLine is the words on one baseline of a column or a cell, or else a whole table, or the mark of an unread page.
type pdfLine struct {
	pdfBox
	words  []pdfWord
	text   string
	size   float64 // of most of its letters
	bold   bool    // all through
	page   int
	frame  pdfBox // the room that its column or cell has for text
	table  *pdfTable
	unread string
}

// pdfLines sorts words into lines, from the top down.
func pdfLines(words []pdfWord, page int) []*pdfLine {
	words = slices.Clone(words)
	slices.SortStableFunc(words, func(a, b pdfWord) int { return cmp.Compare(a.midY(), b.midY()) })
	var lines []*pdfLine
	for len(words) > 0 {
		count, tallest := 1, words[0]
		for ; count < len(words) && tallest.table == nil && words[count].table == nil; count++ {
			word := words[count]
			if word.midY()-tallest.midY() > max(word.size, tallest.size)/2 {
				break
			}
			if word.size > tallest.size {
				tallest = word
			}
		}
		lines, words = append(lines, newPDFLine(words[:count], page)), words[count:]
	}
	return lines
}

func newPDFLine(words []pdfWord, page int) *pdfLine {
	slices.SortStableFunc(words, func(a, b pdfWord) int { return cmp.Compare(a.x0, b.x0) })
	line := &pdfLine{pdfBox: words[0].pdfBox, words: words, page: page, table: words[0].table, bold: true}
	var text strings.Builder
	letters := map[float64]int{}
	for i, word := range words {
		if i > 0 {
			before, gap := words[i-1], word.x0-words[i-1].x1
			if before.text == word.text && gap < -0.7*word.width() { // drawn twice, to look bold
				continue
			}
			// Justifying, and the air that word processors put around Chinese, open gaps where no space was typed.
			tight := pdfWide(pdfLast(before.text)) || pdfWide(pdfFirst(word.text))
			if word.spaced || gap > word.size*0.6 || gap > word.size/8 && (!tight || i == 1 && pdfPatterns().number.MatchString(before.text)) {
				text.WriteByte(' ')
			}
		}
		text.WriteString(word.text)
		line.pdfBox = line.with(word.pdfBox)
		line.bold = line.bold && (word.bold || !strings.ContainsFunc(word.text, unicode.IsLetter))
		letters[word.size] += len(word.text)
	}
	line.text, line.size = text.String(), pdfCommonest(letters)
	line.bold = line.bold && strings.ContainsFunc(line.text, unicode.IsLetter)
	return line
}

func pdfCommonest(counts map[float64]int) (best float64) {
	for value, count := range counts {
		if count > counts[best] || count == counts[best] && value > best {
			best = value
		}
	}
	return best
}

func pdfFirst(text string) rune { char, _ := utf8.DecodeRuneInString(text); return char }
func pdfLast(text string) rune  { char, _ := utf8.DecodeLastRuneInString(text); return char }

// pdfWide says whether a character belongs to writing that has no spaces.
func pdfWide(char rune) bool {
	return char >= 0x2E80 && char <= 0x9FFF || char >= 0xFF00 && char <= 0xFFEF || char >= 0x20000
}

type pdfPatternSet struct{ marker, label, number, section, chapter, caption, folio, entry, contents, digits *regexp.Regexp }

var pdfPatterns = sync.OnceValue(func() pdfPatternSet {
	return pdfPatternSet{
		marker: regexp.MustCompile(`^(?:[•◦▪▫■□●○◆◇‣⁃➢➤►▶✓✔☐☑·①-⑳] ?|[-–*o] |(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)](?: |$)|` +
			`(?:\d{1,3}[、．）]|[(（](?:\d{1,3}|[a-z]|[ivx]{2,4})[)）]) ?|(\d{1,3}[.)])\p{Han})`),
		label:    regexp.MustCompile(`^(?:[\[【]?[A-Z][A-Za-z]{0,7}(?:[-_.][A-Z]+)*[-_]?\d+(?:[-_.]\d+)*(?:[\]】:：]|\.? [\p{Lu}\p{Han}])|\d+[a-z]\. |\p{Han}{2,6}：)`),
		number:   regexp.MustCompile(`^[A-Z-]*\d[\d.-]*$`),
		section:  regexp.MustCompile(`^(\d{1,2}(?:\.\d{1,3})*)[.、]? ?[\p{Lu}\p{Han}]`),
		chapter:  regexp.MustCompile(`^(?:第[\d一二三四五六七八九十]+[章节]|[一二三四五六七八九十]+、|（[一二三四五六七八九十]+）)`),
		caption:  regexp.MustCompile(`^[A-Z]{1,4}-?\d+(?:[.-]\d+)* [^:：,，]+$`),
		folio:    regexp.MustCompile(`(?i)^[-–— ]*(?:page|第)? ?(?:\d{1,4}|[ivx]{1,5}) ?页?[ ,，]*(?:(?:/|of|共|/ ?共) ?\d+ ?页?)?[-–— ]*$`),
		entry:    regexp.MustCompile(`^(.*?[^ .·…_])[ .·…_]+(?:\d{1,4}|[ivx]{1,4})$`),
		contents: regexp.MustCompile(`(?i)^(?:目 *[录錄次]|(?:table of )?contents)$`),
		digits:   regexp.MustCompile(`\d+`),
	}
})

// pdfMarker parts a list item's bullet or number from its text.
func pdfMarker(text string) (marker, rest string) {
	at := pdfPatterns().marker.FindStringSubmatchIndex(text)
	if at == nil {
		return "", text
	}
	if at[3] > 0 {
		return text[:at[3]], text[at[3]:]
	}
	return text[:at[1]], text[at[1]:]
}

// full says whether a line ended because the start of the next would not fit on it.
func (l *pdfLine) full(next *pdfLine) bool {
	end := next.x0 // of what cannot be broken, which a change of font may have made several words
	for i, word := range next.words {
		if i > 0 && (word.spaced || word.x0-end > word.size/8 && !pdfWide(pdfFirst(word.text)) && !pdfWide(pdfLast(next.words[i-1].text))) {
			break
		}
		end = word.x1
		if at := strings.IndexFunc(word.text, func(char rune) bool { return pdfWide(char) && unicode.IsLetter(char) }); at >= 0 {
			end = min(end, word.x0+(float64(at)*0.6+2)*word.size) // punctuation that may not start a line takes a character along
			break
		}
	}
	return l.x1+end-next.x0+0.6*l.size > l.frame.x1
}

func (l *pdfLine) ended() bool { return strings.ContainsRune(".。;；:：!！?？", pdfLast(l.text)) }

// wraps says whether next carries on the sentence of a line, as far as their text and lengths show.
func (l *pdfLine) wraps(next *pdfLine) bool {
	marker, _ := pdfMarker(next.text)
	ended := l.ended()
	_, rest := pdfMarker(l.text)
	if marker != "" && (ended || rest != l.text || !strings.ContainsRune("-–*o", pdfFirst(marker))) {
		return false
	}
	labelled := func(text string) bool {
		number := pdfPatterns().section.FindStringSubmatch(text)
		return pdfPatterns().label.MatchString(text) || pdfPatterns().chapter.MatchString(text) || number != nil && strings.Contains(number[1], ".")
	}
	return l.full(next) && (!labelled(next.text) || !ended && (!labelled(l.text) || next.x0 > l.x0+l.size))
}
