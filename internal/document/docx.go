package document

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// wordLine is a paragraph or a table, with what is needed to tell later whether it is a heading or an item.
type wordLine struct {
	Block
	mark   listMark
	title  bool
	bold   bool
	size   int
	indent int
}

type wordReader struct {
	styles     wordStyles
	numbering  wordNumbering
	notes      map[string]*element // by "footnote" or "endnote" and ID
	fields     []wordField         // a field may span paragraphs
	carried    Block               // a paragraph whose end was deleted
	unread     []Block             // they go last, so that none parts a list
	paragraphs int
	tables     int
	grid       *gridBudget
}

func readDOCX(data []byte, options Options) ([]Block, error) {
	parts, err := openArchive(data, options)
	if err != nil {
		return nil, err
	}
	body, err := parts.mainPart(".docx")
	if err != nil {
		return nil, damaged(err)
	}
	w, err := newWordReader(parts, body)
	if err != nil {
		return nil, damaged(err)
	}
	w.grid = &gridBudget{options: options}
	var lines []wordLine
	err = parts.stream(body, func(name string) bool { return name == "document" || name == "body" }, func(e *element) error {
		lines = w.appendLines(lines, &element{children: []*element{e}}, nil)
		return w.grid.err
	})
	if err != nil {
		return nil, damaged(err)
	}
	return append(outline(w.flush(lines)), w.unread...), nil
}

func newWordReader(parts archive, body string) (*wordReader, error) {
	targets, err := parts.related(body)
	load := func(kind string) *element {
		root, fault := parts.tree(targets[kind])
		err = errors.Join(err, fault)
		return root
	}
	w := &wordReader{styles: newWordStyles(load("styles")), numbering: newWordNumbering(load("numbering")), notes: map[string]*element{}}
	for _, kind := range []string{"footnote", "endnote"} {
		for note := range load(kind + "s").all(kind) {
			w.notes[kind+note.attribute("id")] = note
		}
	}
	return w, err
}

// appendLines reads the paragraphs and tables in parent. Those inside a cell, a box or a note all stand at its place.
func (w *wordReader) appendLines(lines []wordLine, parent *element, within *Place) []wordLine {
	for child := range shown(parent) {
		switch {
		case child.name == "p" && within != nil:
			lines = w.appendParagraph(lines, child, *within)
		case child.name == "p":
			w.paragraphs++
			lines = w.appendParagraph(lines, child, Place{Paragraph: w.paragraphs})
		case child.name == "tbl":
			lines = w.appendTable(w.flush(lines), child, within)
		case child.name == "altChunk":
			w.grid.err = embeddedFault()
		}
	}
	if within != nil {
		return w.flush(lines)
	}
	return lines
}

// flush ends a paragraph whose own end was deleted, where there is no next one for it to join.
func (w *wordReader) flush(lines []wordLine) []wordLine {
	if w.carried.Text = tidy(w.carried.Text); w.carried.Text != "" {
		lines = append(lines, wordLine{Block: w.carried})
	}
	w.carried = Block{}
	return lines
}

var (
	contentsEntry = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[^\n]+(?:[.·]{6,}|…{3,})\s*\d+$`) })
	contentsTitle = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:目[\s　]*[录錄次]|(?:table of )?contents)$`)
	})
)

func (w *wordReader) appendParagraph(lines []wordLine, paragraph *element, place Place) []wordLine {
	format := w.styles.ofParagraph(paragraph)
	if len(w.fields) > 0 && w.styles.headingLevel(paragraph, "") > 0 {
		w.fields = nil // a field that was never closed must not hide the rest
	}
	seen := wordText{wordReader: w, styles: format[1:]}
	seen.walk(paragraph)
	if seen.skipped != "" {
		w.unread = append(w.unread, Block{Kind: Unread, Text: seen.skipped, Place: place})
	}
	text := w.carried.Text + seen.text.String()
	if end := paragraph.child("pPr", "rPr"); end.child("del") != nil || end.child("moveFrom") != nil ||
		text == "" && end.child("vanish").isOn() {
		w.carried = Block{Text: text, Place: place}
		return lines
	}
	w.carried, text = Block{}, tidy(text)
	mark := w.numbering.next(format, w.styles.idOf(paragraph))
	if seen.inContents && text == "" || w.styles.isContents(paragraph) || isTypedContents(paragraph, text) {
		if last := len(lines) - 1; last >= 0 && contentsTitle().MatchString(lines[last].Text) {
			return lines[:last]
		}
		return lines
	}
	// A cell may hold nothing but its automatic number, which is then its row's ID.
	if text != "" || place.Table > 0 && mark.label != "" && len(named(paragraph, "r")) == 0 {
		line := wordLine{Block: Block{Text: text, Place: place}, mark: mark, bold: !seen.hasLight && seen.size > 0, size: seen.size}
		if mark.list != nil {
			format = slices.Insert(format, 1, mark.list.levels[mark.depth])
		}
		line.indent, line.title = indentOf(format), w.styles.isTitle(paragraph)
		if line.Level = w.styles.headingLevel(paragraph, text); line.Level > 0 || line.title {
			line.Kind, line.Level = Heading, max(line.Level, 1)
		} else {
			line.Text += w.noteText(seen.notes, place)
		}
		lines = append(lines, line)
	}
	for _, box := range seen.boxes {
		lines = w.appendLines(lines, box, &place)
	}
	return lines
}

// isTypedContents knows an entry of a table of contents that has neither its style nor its field.
func isTypedContents(paragraph *element, text string) bool {
	if strings.TrimRight(text, "0123456789") == text {
		return false
	}
	link := paragraph.child("hyperlink")
	return contentsEntry().MatchString(text) || strings.HasPrefix(link.attribute("anchor"), "_Toc") && paragraph.child("r", "t") == nil
}

// noteText puts notes in brackets after their paragraph, since one may qualify it.
func (w *wordReader) noteText(notes []*element, place Place) string {
	var text strings.Builder
	all := w.notes
	w.notes = nil // a note holds no notes
	for _, note := range notes {
		if said := flatten(w.appendLines(nil, note, &place)); said != "" && w.grid.spend(1, len(said)) {
			text.WriteString(" (" + strings.ReplaceAll(said, "\n", " ") + ")")
		}
	}
	w.notes = all
	return text.String()
}
