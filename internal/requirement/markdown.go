package requirement

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"sentinel/internal/sentence"
)

var (
	frontMatter  = lazyRegexp(`\A(?:---[ \t]*\r?\n[\w"'#\p{Han}][^\n]*[:：](?s:.*?)\n(?:---|\.\.\.)|\+\+\+[ \t]*\r?\n(?s:.*?)\n\+\+\+)[ \t]*(?:\r?\n|\z)`)
	tableRule    = lazyRegexp(`^[\s:|]*-[-\s:]*\|[-\s:|]*$`)
	marginMarker = lazyRegexp(`^(?:\d{1,3}[、.．]|-)`)
	oddSpace     = lazyRegexp(`(?m)^[ \t>]*(?:[-*+]|\d{1,9}[.)]|#{1,6})([\x{a0}\x{3000}])`)
	linkOnly     = lazyRegexp(`^\[[^\]]*\]\(#[^)]*\)$`)
	loneTag      = lazyRegexp(`^</?\w+[^>]*>$`)
	decoration   = lazyRegexp(`<!--.*?-->|\*\*([^*\s](?:.*?[^*\s])??)\*\*`)
)

// markdownReader takes the structure from goldmark and the text from the source,
// so that nothing typed in a sentence is read as Markdown.
type markdownReader struct {
	source     string
	bytes      []byte // the same, as goldmark takes it
	lineStarts []int
}

func markdownBlocks(source string) []block {
	if matter := frontMatter().FindString(source); matter != "" {
		source = strings.Repeat("\n", strings.Count(matter, "\n")) + source[len(matter):]
	}
	r := markdownReader{source: source, bytes: []byte(source)}
	// Markdown wants a plain space after a marker. Only one byte changes, so that every offset holds.
	for _, found := range oddSpace().FindAllStringSubmatchIndex(source, -1) {
		r.bytes[found[2]] = ' '
	}
	start := 0
	for line := range strings.Lines(source) {
		r.lineStarts = append(r.lineStarts, start)
		start += len(line)
	}
	blocksOnly := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
	return r.appendChildren(nil, blocksOnly.Parse(text.NewReader(r.bytes)))
}

func (r *markdownReader) appendChildren(blocks []block, parent ast.Node) []block {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			blocks = appendHeading(blocks, node.Level, r.lines(node))
		case *ast.ListItem:
			blocks = r.appendItem(blocks, node)
		case *ast.List, *ast.Blockquote:
			blocks = r.appendChildren(blocks, node)
		case *ast.FencedCodeBlock:
			// A fence is an example, unless it holds scenarios or an item announces it, as in "with the body:".
			if string(node.Language(r.bytes)) == "gherkin" {
				blocks = appendParagraph(blocks, r.lines(node), block{markdown: true})
			} else if last := len(blocks) - 1; parent.Kind() == ast.KindListItem && last >= 0 && endsWithColon(blocks[last].ownText()) {
				blocks[last].lines = append(blocks[last].lines, r.lines(node)...)
			}
		case *ast.HTMLBlock:
			if node.HTMLBlockType >= ast.HTMLBlockType6 {
				lines := slices.DeleteFunc(r.lines(node), func(l Line) bool { return loneTag().MatchString(l.Text) })
				blocks = appendParagraph(blocks, lines, block{markdown: true})
			}
		default:
			blocks = appendParagraph(blocks, r.lines(node), block{markdown: true})
		}
	}
	return blocks
}

// appendHeading allows for numbered lines above a rule, which Markdown takes for an underlined heading.
func appendHeading(blocks []block, level int, lines []Line) []block {
	if len(lines) > 1 {
		if _, marked := lines[len(lines)-1].cutMarker(); marked {
			return appendParagraph(blocks, lines, block{markdown: true})
		}
	}
	if len(lines) == 0 {
		return blocks
	}
	return append(blocks, block{kind: heading, level: level, lines: lines, markdown: true})
}

func (r *markdownReader) appendItem(blocks []block, node *ast.ListItem) []block {
	parts := r.appendChildren(nil, node)
	if len(parts) == 0 {
		return blocks
	}
	first := parts[0]
	if first.kind == table {
		return append(blocks, parts...)
	}
	first.kind = item
	first.lines[0] = first.lines[0].withoutTaskBox()
	own := 1
	for ; own < len(parts) && !r.startsAtMargin(parts[own]); own++ {
		if parts[own].kind != table {
			first.children = append(first.children, parts[own])
			continue
		}
		for _, r := range parts[own].rows[1:] {
			first.children = append(first.children, r.asText())
		}
	}
	if linkOnly().MatchString(first.lines[0].Text) { // a table of contents
		return append(append(blocks, first.children...), parts[own:]...)
	}
	return append(append(blocks, first), parts[own:]...)
}

// startsAtMargin reports an item such as "3、…" that Markdown took for more of the item above it.
func (r *markdownReader) startsAtMargin(b block) bool {
	return b.kind == item && marginMarker().MatchString(r.source[r.lineStarts[b.lines[0].Number-1]:])
}

// appendParagraph finds in a paragraph what Markdown does not: tables, lists numbered like 1、 and lines that start with an ID.
// Each block has the format and the place of like.
func appendParagraph(blocks []block, lines []Line, like block) []block {
	header, open, inScenario := "", false, false
	for i, line := range lines {
		rest, marked := line.cutMarker()
		b := block{kind: prose, lines: []Line{rest}, markdown: like.markdown, place: like.place}
		own := b.ownText()
		inScenario = inScenario || startsScenario(own) && (!open || scenarioTitle().MatchString(own))
		switch {
		case tableRule().MatchString(line.Text):
			continue
		case i+1 < len(lines) && tableRule().MatchString(lines[i+1].Text):
			header, b.kind, b.lines, b.rows = line.Text, table, []Line{line}, []row{markdownRow("", line)}
		case header != "":
			last := &blocks[len(blocks)-1]
			last.rows = append(last.rows, markdownRow(header, line))
			continue
		case marked:
			b.kind = item
		case inScenario && (startsScenario(own) || continuesScenario(own)):
		case open && line.Column <= 1 && continuesForm(blocks[len(blocks)-1], b):
		case open && like.markdown && !standsAlone(own):
			last := &blocks[len(blocks)-1]
			last.lines = append(last.lines, line)
			continue
		}
		blocks, open = append(blocks, b), !isLabel(own) && priorityIn(own) == ""
	}
	return blocks
}

// continuesForm reports the second of two labelled lines at the margin.
func continuesForm(last, next block) bool {
	isField := func(b block) bool { return labelEnd().MatchString(b.ownText()) && fieldOf(b).meaning != unknownField }
	return last.kind == prose && last.lines[0].Column <= 1 && isField(next) && isField(block{lines: last.lines[:1], markdown: last.markdown})
}

func (r *markdownReader) lines(node ast.Node) []Line {
	var lines []Line
	for i := range node.Lines().Len() {
		segment := node.Lines().At(i)
		for segment.Start > 0 && segment.Start < segment.Stop && !utf8.RuneStart(r.source[segment.Start]) { // inside an odd space
			segment.Start--
		}
		index, exact := slices.BinarySearch(r.lineStarts, segment.Start)
		if !exact {
			index--
		}
		column := utf8.RuneCountInString(r.source[r.lineStarts[index]:segment.Start]) + 1
		if line := (Line{index + 1, column, r.source[segment.Start:segment.Stop]}).skip(0); line.Text != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// undecorate removes comments and the stars of bold text, except inside quotations, JSON and masked numbers.
func undecorate(text string) string {
	if !strings.Contains(text, "**") && !strings.Contains(text, "<!--") {
		return text
	}
	masked := []byte(text)
	for _, span := range sentence.Literals(text) {
		for i := span.Start; i < span.End; i++ {
			if masked[i] == '*' || masked[i] == '<' {
				masked[i] = '_'
			}
		}
	}
	var plain strings.Builder
	done := 0
	for _, found := range decoration().FindAllSubmatchIndex(masked, -1) {
		bold := found[2] >= 0
		if bold && found[0] > 0 && strings.ContainsRune("0123456789*/", rune(text[found[0]-1])) {
			continue
		}
		plain.WriteString(text[done:found[0]])
		if bold {
			plain.WriteString(text[found[2]:found[3]])
		}
		done = found[1]
	}
	return strings.TrimSpace(plain.String() + text[done:])
}
