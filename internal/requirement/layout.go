package requirement

import (
	"cmp"
	"slices"
	"strings"

	"sentinel/internal/document"
	"sentinel/internal/lang"
)

// layoutBlocks takes over what package document found in a Word, PDF, Excel, CSV or XMind file.
func layoutBlocks(found []document.Block) (blocks []block, warnings []Warning) {
	for at := 0; at < len(found); {
		d := found[at]
		b := block{level: d.Level, place: d.Place, lines: linesOf(d.Text)}
		switch at++; d.Kind {
		case document.Unread:
			warnings = append(warnings, Warning{Place: d.Place, Message: lang.Textf("this part could not be read: %s", "无法读取这一部分：%s", d.Text)})
		case document.Table:
			if last := len(blocks) - 1; last >= 0 && blocks[last].place.Sheet != d.Place.Sheet { // a sheet with no name of its own
				blocks = append(blocks, block{kind: heading, level: 1, place: d.Place, said: "Sheet"})
			}
			b.kind, b.rows = table, make([]row, len(d.Rows))
			for i, r := range d.Rows {
				b.rows[i].Row = r
			}
			blocks = append(blocks, b)
		case document.Heading:
			if b.kind = heading; len(b.lines) > 0 {
				blocks = append(blocks, b)
			}
		case document.Item:
			b, at = nestItem(found, at-1)
			blocks = append(blocks, b)
		default:
			if isCodeOrDrawing := len(b.lines) > 2 && !hasWords(b.lines[0].Text); !isCodeOrDrawing {
				blocks = appendParagraph(blocks, b.lines, b)
			}
		}
	}
	return blocks, warnings
}

func linesOf(text string) []Line {
	var lines []Line
	for source := range strings.Lines(text) {
		if line := (Line{Text: source}).skip(0); line.Text != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// nestItem gives the item at a position the deeper ones that follow it, and says where they end.
func nestItem(found []document.Block, at int) (block, int) {
	d := found[at]
	b := block{kind: item, place: d.Place}
	for i, line := range linesOf(d.Text) {
		switch {
		case i > 0 && d.Place.Topic != "":
			b.lines = append(b.lines, line)
		case i == 0:
			line.Text = cmp.Or(strings.TrimRight(line.Text, ";；"), line.Text)
			b.lines = []Line{line.withoutTaskBox()}
		default:
			b.children = append(b.children, block{kind: item, place: d.Place, lines: []Line{line}})
		}
	}
	for at++; at < len(found) && found[at].Kind == document.Paragraph && found[at].Place.Topic != ""; at++ {
		b.notes = appendParagraph(b.notes, linesOf(found[at].Text), block{place: d.Place})
	}
	for at < len(found) && found[at].Kind == document.Item && found[at].Level > d.Level {
		var child block
		child, at = nestItem(found, at)
		b.children = append(b.children, child)
	}
	return b, at
}

var chapterNumber = lazyRegexp(`^(?:(\d{1,2}(?:\.\d{1,2})*)\.?\s*|第.{1,3}章\s*|[一二三四五六七八九十]+、\s*)([\p{Han}A-Za-z][^,，;；。"“]{0,50})$`)

// promoteHeadings finds the numbered headings of a specification that has no marked ones. It takes a chapter such as "Introduction" to start it.
func promoteHeadings(blocks []block) []block {
	levels, known := make([]int, len(blocks)+1), false
	for i, b := range blocks {
		if b.kind == heading {
			return blocks
		}
		text := b.ownText()
		found := chapterNumber().FindStringSubmatch(text)
		if b.kind == item && isTitle(text) && (topicOf(text, anyTopic) > requirementsTopic || isGeneral(text) || chapterOfKind().MatchString(text)) {
			levels[i], known = 1, true
		} else if b.kind == prose && found != nil && !strings.HasSuffix(text, ".") && !obliges(text) {
			levels[i], known = strings.Count(found[1], ".")+1, known || topicOf(found[2], anyTopic) != anyTopic
		}
	}
	if !known {
		return blocks
	}
	blocks = slices.Clone(blocks)
	if levels[0] == 0 && blocks[0].kind == prose && !obliges(blocks[0].ownText()) && !runnable(blocks[0].ownText()) {
		blocks[0].kind, blocks[0].level = heading, 1 // the title
	}
	for i, b := range blocks {
		if levels[i] > 0 && i+1 < len(blocks) && (levels[i+1] == 0 || levels[i+1] > levels[i]) && !runnable(b.ownText()) {
			blocks[i].kind, blocks[i].level = heading, levels[i]+1
		}
	}
	return blocks
}

var chapterOfKind = lazyRegexp(`(?i)(?:requirements|需求)$`)
