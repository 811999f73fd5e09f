package document

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// pdfVocabulary holds a document's own words, which show whether a hyphen at the end of a line belongs to its word.
type pdfVocabulary struct {
	known      map[string]bool
	hyphenates bool // it breaks words that it elsewhere spells whole
}

func newPDFVocabulary(pages []*pdfPage) pdfVocabulary {
	v := pdfVocabulary{known: map[string]bool{}}
	var broken []string
	for _, page := range pages {
		whole := "" // a change of font or height parts a word
		for i, word := range page.words {
			whole += word.text
			if i+1 < len(page.words) {
				next := page.words[i+1]
				if strings.HasSuffix(whole, "-") && next.y0 > word.midY() {
					broken, whole = append(broken, pdfBare(whole)+pdfBare(next.text)), ""
				} else if !next.spaced && math.Abs(next.x0-word.x1) <= word.size/8 && len(whole) < 100 {
					continue
				}
			}
			v.known[pdfBare(whole)], whole = true, ""
		}
	}
	v.hyphenates = slices.ContainsFunc(broken, func(word string) bool { return v.known[word] })
	return v
}

func pdfBare(word string) string { return strings.ToLower(strings.TrimFunc(word, unicode.IsPunct)) }

// join undoes the wrapping of lines.
func (v pdfVocabulary) join(lines []*pdfLine) string {
	var joined strings.Builder
	for i, line := range lines {
		text := line.text
		if i+1 < len(lines) && !v.cutsWord(line, lines[i+1]) {
			text = v.lead(text, lines[i+1].text)
		}
		joined.WriteString(strings.ReplaceAll(text, "\u00ad", ""))
	}
	return joined.String()
}

// cutsWord says whether a line is one word too long for its narrow cell, as an ID or a name from code may be.
func (v pdfVocabulary) cutsWord(line, next *pdfLine) bool {
	last, first := pdfLast(line.text), pdfFirst(next.text)
	if strings.Contains(line.text, " ") || line.x1+line.size < line.frame.x1 || last == '-' {
		return false
	}
	tail, _, _ := strings.Cut(next.text, " ")
	return v.known[pdfBare(line.text+tail)] || unicode.IsDigit(last) && unicode.IsDigit(first) ||
		unicode.IsLower(first) && (len(tail) == 1 && tail != "a" || strings.ContainsFunc(line.text+tail, pdfWide))
}

// lead ends a line as it must for next to follow it.
func (v pdfVocabulary) lead(text, next string) string {
	last, first := pdfLast(text), pdfFirst(next)
	head := text[strings.LastIndexByte(text, ' ')+1:]
	switch {
	case pdfWide(last), pdfWide(first), last == '\u00ad', last == '/' && head != "/":
		return text
	case last != '-' || head == "-":
		return text + " "
	}
	tail, _, _ := strings.Cut(next, " ")
	if unicode.IsLower(first) && unicode.IsLower(pdfLast(head[:len(head)-1])) {
		head, tail = pdfBare(head), pdfBare(tail)
		if v.known[head+tail] || v.hyphenates && !v.known[head+"-"+tail] && (!v.known[head] || !v.known[tail]) {
			return text[:len(text)-1]
		}
	}
	return text
}
