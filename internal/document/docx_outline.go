package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/rivo/uniseg"
)

var (
	// sectionNumber matches what may begin a heading: 第一章, 一、, （一）, 1.2, FR-1 and 1.
	sectionNumber = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(第[一二三四五六七八九十\d]+[章节部]|[一二三四五六七八九十]+、|[（(][一二三四五六七八九十]+[)）])|` +
			`(\d+(?:\.\d+)+|[A-Z][A-Za-z-]*[-_]?\d+)|\d{1,2}[.、．\s]|[（(]\d+[)）])`)
	})
	typedMarker = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([•·●○■□◆◇▪➢►①-⑳\x{f000}-\x{f0ff}]|[-*–]\s|[（(]?(?:\d{1,3}|[a-z])[)）]|\d{1,3}、|\d{1,3}[.．]|[a-z]\.\s)\s*(\S)`)
	})
)

func isSentence(text string) bool {
	return uniseg.StringWidth(text) > 80 || strings.TrimRight(text, "。；;，,！!.") != text
}

// labelled is the line's text after its automatic number.
func (l wordLine) labelled() string { return strings.TrimSpace(l.mark.label + " " + l.Text) }

// outline settles which lines are headings and items, and how they nest.
func outline(lines []wordLine) []Block {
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
		case marker != "" && !strings.Contains(rest, "\n"):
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

// inferHeadings finds the headings that have no style, and ranks them in the order in which their looks first appear.
func inferHeadings(lines []wordLine) {
	type look struct {
		shape string
		size  int
	}
	styled := slices.ContainsFunc(lines, func(line wordLine) bool { return line.Kind == Heading && !line.title })
	body, base := bodySize(lines), 0
	var open []look
	for i := range lines {
		line := &lines[i]
		if line.Kind == Heading && !line.title {
			base, open = line.Level, nil
		}
		number, isHeading := line.looksLikeHeading(body, styled)
		if !isHeading {
			continue
		}
		own := look{shapeOf(number), line.size}
		if at := slices.IndexFunc(open, func(outer look) bool {
			return outer == own || own.shape != "" && outer.shape == own.shape && outer.size <= own.size || outer.size < own.size
		}); at >= 0 {
			open = open[:at]
		}
		open = append(open[:min(len(open), listDepth-1)], own)
		line.Kind, line.Level = Heading, base+len(open)
	}
}

// looksLikeHeading asks more of a line where the author does use heading styles.
func (l wordLine) looksLikeHeading(bodySize int, styled bool) (number string, is bool) {
	larger, text := l.size > bodySize+1, l.labelled()
	if l.Kind != Paragraph || l.mark.list != nil && l.mark.label == "" || strings.Contains(text, "\n") {
		return "", false
	}
	found := sectionNumber().FindStringSubmatch(text)
	switch {
	case found == nil:
		is = !styled && l.mark.list == nil && (larger || l.bold) && !strings.ContainsAny(text, ":：")
		return "", is && !isSentence(text)
	case found[1] != "":
		is = larger || l.bold || !styled && uniseg.StringWidth(text) <= 24
	case found[2] != "":
		is = larger || l.bold
	default:
		is = larger || l.bold && !styled
	}
	return found[0], is && !isSentence(text)
}

// bodySize is the size in which most of the text is set.
func bodySize(lines []wordLine) int {
	amounts, most := map[int]int{}, 0
	for _, line := range lines {
		if line.Kind == Paragraph && !line.bold {
			if amounts[line.size] += len(line.Text); amounts[line.size] > amounts[most] {
				most = line.size
			}
		}
	}
	return most
}
