package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

var typedMarker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([•·●○■□◆◇▪➢►①-⑳\x{f000}-\x{f0ff}]|[-*–]\s|[（(]?(?:\d{1,3}|[a-z])[)）]|\d{1,3}、|\d{1,3}[.．]|[a-z]\.\s)\s*(\S)`)
})

// labelled is the line's text after its automatic number.
func (l wordLine) labelled() string { return strings.TrimSpace(l.mark.label + " " + l.Text) }

// outline settles which lines are headings and items, and how they nest.
func outline(lines []wordLine) []Block {
	lines = splitTypedLists(lines)
	inferHeadings(lines)
	blocks := make([]Block, 0, len(lines))
	var nest itemNest
	for _, line := range lines {
		marker, rest := cutTypedMarker(line.Text)
		switch {
		case line.Kind == Heading:
			line.Text, nest = line.labelled(), nil
		case line.mark.list != nil:
			line.Kind, line.Level = Item, nest.place(line, line.mark.label)
			if line.mark.naming {
				line.Text = line.labelled()
			}
		case marker != "":
			line.Kind, line.Level, line.Text = Item, nest.place(line, marker), rest
		case len(nest) > 0 && line.indent <= nest[0].indent:
			nest = nil
		}
		if line.Text != "" || line.Kind == Table {
			blocks = append(blocks, line.Block)
		}
	}
	return blocks
}

// splitTypedLists parts a paragraph in which the author began items with line breaks.
func splitTypedLists(lines []wordLine) []wordLine {
	split := make([]wordLine, 0, len(lines))
	for _, line := range lines {
		start, text := 0, line.Text
		for at := 0; line.Kind == Paragraph && at < len(text); at++ {
			if text[at] != '\n' {
				continue
			}
			if marker, _ := cutTypedMarker(text[at+1:]); marker != "" {
				line.Text, start = text[start:at], at+1
				if split = append(split, line); line.mark.list != nil {
					line.mark, line.indent = listMark{}, line.indent+360
				}
			}
		}
		line.Text = text[start:]
		split = append(split, line)
	}
	return split
}

// cutTypedMarker finds a bullet or a number that the author typed.
func cutTypedMarker(text string) (marker, rest string) {
	found := typedMarker().FindStringSubmatchIndex(text)
	if found == nil {
		return "", text
	}
	marker, rest = text[:found[3]], text[found[4]:]
	if strings.TrimRight(marker, ".．") != marker && found[3] == found[4] && unicode.IsDigit(rune(rest[0])) {
		return "", text // 1.5 seconds
	}
	return marker, rest
}

// shapeOf is the same for all the numbers of one series.
func shapeOf(marker string) string {
	return string(slices.Compact([]rune(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '1'
		case unicode.IsLower(r):
			return 'a'
		case r >= '①' && r <= '⑳':
			return '①'
		case strings.ContainsRune("二三四五六七八九十", r):
			return '一'
		case unicode.IsSpace(r) || strings.ContainsRune("(（", r):
			return -1
		case r == '）':
			return ')'
		case r == '、' || r == '．':
			return '.'
		}
		return r
	}, marker))))
}

// itemNest is the items that the next one could be nested in.
type itemNest []nestedItem

type nestedItem struct {
	mark   listMark
	indent int
	shape  string
	opens  bool // what follows in another shape belongs to it, though it is indented no further
}

// place returns an item's level. Within one list Word's own levels decide; between lists, what a reader sees.
func (n *itemNest) place(line wordLine, marker string) int {
	const slack = 120 // less than a character
	item := nestedItem{mark: line.mark, indent: line.indent, shape: shapeOf(marker)}
	item.opens = strings.ContainsAny(item.shape, "1a①一") || strings.TrimRight(line.Text, ":：") != line.Text
	sibling := slices.IndexFunc(*n, func(open nestedItem) bool {
		return open.shape == item.shape && open.mark.depth == item.mark.depth && max(open.indent-item.indent, item.indent-open.indent) <= slack
	})
	if sibling >= 0 {
		*n = (*n)[:sibling]
	}
	for sibling < 0 && len(*n) > 0 {
		open := (*n)[len(*n)-1]
		inside := item.indent > open.indent+slack || item.indent >= open.indent-slack && (open.opens || item.mark.depth > open.mark.depth)
		if item.mark.list != nil && item.mark.list == open.mark.list {
			inside = item.mark.depth > open.mark.depth
		}
		if inside && len(*n) < listDepth {
			break
		}
		*n = (*n)[:len(*n)-1]
	}
	*n = append(*n, item)
	return len(*n)
}
