package requirement

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"sentinel/internal/document"
)

type blockKind uint8

const (
	prose blockKind = iota
	heading
	item
	table
	tableRow
	described // by an entry
)

// block is a piece of a document in any format.
type block struct {
	kind     blockKind
	level    int // of a heading
	lines    []Line
	children []block // of an item
	markdown bool
	place    document.Place // where lines do not tell it
	order    int            // in which it was read
	said     string         // its text, where that is not its lines

	rows   []row  // of a table
	table  *block // of a row whose columns mean nothing
	header string // of that table
	entry  *entry

	// What a format or a column says of it, and its text does not.
	known   tags // with a case's title as text
	parts   []Part
	story   string
	notes   []block // of a mind map's topic
	certain bool    // a heading names a requirement, whatever its words
	counted bool    // its ID ends in a position
	rule    bool    // prose or a row that its heading or its columns show to be a rule
	aside   bool    // it stands under a line such as "Out of scope:"
}

func (b block) at() document.Place {
	if b.place == (document.Place{}) && len(b.lines) > 0 {
		return document.Place{Line: b.lines[0].Number}
	}
	return b.place
}

// saying makes an item with other words in the place of b.
func (b block) saying(text string) block {
	return block{kind: item, said: text, order: b.order, aside: b.aside, place: b.place, lines: b.appendLines(nil)}
}

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	itemMarker  = lazyRegexp(`^(?:[-*+][\s\p{Zs}]|[•·●▪◦①-⑳]|[(（](?:\d{1,3}|[a-z])[)）]|(?:\d{1,3}|[a-z])[、)）．]|[a-h]\.\s|(\d{1,3}\.)(?:\D|$)|(-)[A-Z\p{Han}])`)
	taskBox     = lazyRegexp(`^\[[ xX]\](?:\s|$)`)
	hashHeading = lazyRegexp(`^(#{1,6})\s`)
)

// skip drops the first bytes of a line and the white space around what is left.
func (l Line) skip(bytes int) Line {
	rest := strings.TrimLeftFunc(l.Text[bytes:], unicode.IsSpace)
	l.Column += utf8.RuneCountInString(l.Text[:len(l.Text)-len(rest)])
	l.Text = strings.TrimRightFunc(rest, unicode.IsSpace)
	return l
}

func (l Line) withoutTaskBox() Line { return l.skip(len(taskBox().FindString(l.Text))) }

// cutMarker removes a bullet or a number such as 1、 or （1）, or a label that has its criterion on the same line.
func (l Line) cutMarker() (Line, bool) {
	found := itemMarker().FindStringSubmatchIndex(l.Text)
	if found == nil {
		found = inlineLabel().FindStringSubmatchIndex(l.Text)
	}
	if found == nil {
		return l, false
	}
	end := slices.Max(found[2:]) // a group ends the marker where the pattern had to look further
	if end < 0 {
		end = found[1]
	}
	return l.skip(end).withoutTaskBox(), true
}

func textBlocks(text string) []block {
	var blocks []block
	number := 0
	for source := range strings.Lines(text) {
		number++
		line := Line{Number: number, Column: 1, Text: source}.skip(0)
		b := block{kind: prose}
		if found := hashHeading().FindStringSubmatch(line.Text); found != nil {
			b.kind, b.level, line = heading, len(found[1]), line.skip(len(found[1]))
		} else if rest, marked := line.cutMarker(); marked {
			b.kind, line = item, rest
		}
		if last := len(blocks) - 1; b.kind == prose && last >= 0 && blocks[last].wrapsOnto(line) {
			blocks[last].lines = append(blocks[last].lines, line)
		} else if hasWords(line.Text) {
			b.lines = []Line{line}
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// wrapsOnto reports a line of plain text that goes on from the one above, which ends in a comma.
func (b block) wrapsOnto(next Line) bool {
	last := b.lines[len(b.lines)-1]
	end, _ := utf8.DecodeLastRuneInString(last.Text)
	return b.kind == item && next.Number == last.Number+1 && next.Column > 1 && hasWords(next.Text) && strings.ContainsRune(",，、", end)
}

// joinIndented gives an item of plain text the rest of its wrapped sentence, and the deeper items that its colon announces.
func joinIndented(blocks []block) []block {
	var joined []block
	for _, b := range blocks {
		if len(joined) == 0 || joined[len(joined)-1].kind != item {
			joined = append(joined, b)
			continue
		}
		above, line := &joined[len(joined)-1], b.lines[0]
		last := above.lines[len(above.lines)-1]
		start, _ := utf8.DecodeRuneInString(line.Text)
		end, _ := utf8.DecodeLastRuneInString(last.Text)
		switch {
		case b.kind == item && endsWithColon(last.Text) && line.Column > above.lines[0].Column+1:
			above.children = append(above.children, b)
		case b.kind == prose && line.Number == last.Number+1 && line.Column > 1 && unicode.IsLower(start) && !unicode.IsPunct(end) && !runnable(line.Text):
			above.lines = append(above.lines, line)
		default:
			joined = append(joined, b)
		}
	}
	return joined
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// ownText joins a block's wrapped lines.
func (b block) ownText() string {
	if b.said != "" {
		return b.said
	}
	var text strings.Builder
	for _, line := range b.lines {
		last, _ := utf8.DecodeLastRuneInString(text.String())
		first, _ := utf8.DecodeRuneInString(line.Text)
		if text.Len() > 0 && (!isWide(last) || !isWide(first)) {
			text.WriteByte(' ')
		}
		text.WriteString(line.Text)
	}
	if b.markdown {
		return undecorate(text.String())
	}
	return text.String()
}

// isWide reports a character of a script that is wrapped without spaces.
func isWide(r rune) bool { return r >= 0x2e80 || r == '“' || r == '”' }

// fullText is an item followed by its sub-items as further clauses. After a colon they are a list.
func (b block) fullText() string {
	var text strings.Builder
	text.WriteString(b.ownText())
	narrow, wide := "; ", "；"
	if endsWithColon(text.String()) {
		narrow, wide = ", ", "，"
	}
	for _, child := range b.children {
		writeJoint(&text, narrow, wide)
		text.WriteString(child.fullText())
	}
	return text.String()
}

// writeJoint readies text for one more clause.
func writeJoint(text *strings.Builder, narrow, wide string) {
	last, _ := utf8.DecodeLastRuneInString(text.String())
	switch {
	case text.Len() == 0 || strings.ContainsRune("：，；。、", last):
	case strings.ContainsRune(":,;.", last):
		text.WriteByte(' ')
	case isWide(last):
		text.WriteString(wide)
	default:
		text.WriteString(narrow)
	}
}

func endsWithColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

func (b block) appendLines(lines []Line) []Line {
	lines = append(lines, b.lines...)
	for _, child := range b.children {
		lines = child.appendLines(lines)
	}
	return lines
}
