package document

import (
	"cmp"
	"iter"
	"strings"
	"unicode"
)

// wordField is a field that has begun. Its code comes first and is not shown; its result follows.
type wordField struct {
	code     string
	inResult bool
	hidden   bool // it lies in a part of another field that is not shown
}

func (f wordField) isContents() bool {
	return strings.HasPrefix(strings.ToUpper(strings.TrimSpace(f.code)), "TOC")
}

func (f wordField) hides() bool { return f.hidden || !f.inResult || f.isContents() }

// wordText gathers what a reader sees of one paragraph.
type wordText struct {
	*wordReader
	styles     formatting // the paragraph's
	text       strings.Builder
	boxes      []*element // text boxes that are anchored in it
	notes      []*element // footnotes and endnotes that it refers to
	hasLight   bool       // some of its letters are not bold
	size       int        // of its smallest letters, in half points
	inContents bool
	skipped    string // what it holds whose text is kept elsewhere
}

func (t *wordText) walk(parent *element) {
	for child := range shown(parent) {
		switch {
		case child.name == "r":
			t.run(child)
		case child.name == "fldSimple" && wordField{code: child.attribute("instr")}.isContents():
			t.inContents = true
		case child.name != "pPr":
			t.walk(child)
		}
	}
}

func (t *wordText) run(run *element) {
	format := t.wordReader.styles.ofRun(run, t.styles)
	gone := format.find("rPr", "vanish").isOn() || format.find("rPr", "strike").isOn() || format.find("rPr", "dstrike").isOn()
	for child := range shown(run) {
		last := len(t.fields) - 1
		switch {
		case child.name == "fldChar":
			t.fieldMark(child)
		case child.name == "instrText" && last >= 0 && len(t.fields[last].code) < 64:
			t.fields[last].code += child.content()
		case last >= 0 && t.fields[last].hides():
			t.inContents = t.inContents || t.fields[0].isContents()
		case !gone:
			t.runContent(child, format)
		}
	}
}

func (t *wordText) fieldMark(mark *element) {
	switch last, kind := len(t.fields)-1, mark.attribute("fldCharType"); {
	case kind == "begin":
		t.fields = append(t.fields, wordField{hidden: last >= 0 && t.fields[last].hides()})
		if box := mark.child("ffData", "checkBox"); box != nil {
			t.text.WriteString(map[bool]string{true: "☑", false: "☐"}[cmp.Or(box.child("checked"), box.child("default")).isOn()])
		}
	case kind == "separate" && last >= 0:
		t.fields[last].inResult = true
	case kind == "end" && last >= 0:
		t.fields = t.fields[:last]
	}
}

func (t *wordText) runContent(child *element, format formatting) {
	switch child.name {
	case "t":
		t.write(child.content(), format)
	case "tab", "ptab":
		t.text.WriteByte('\t')
	case "br", "cr":
		t.text.WriteByte('\n')
	case "noBreakHyphen":
		t.text.WriteByte('-')
	case "sym":
		t.text.WriteString(symbolOf(child.attribute("char")))
	case "ruby":
		t.walk(child.child("rubyBase"))
	case "footnoteReference", "endnoteReference":
		t.notes = append(t.notes, t.wordReader.notes[strings.TrimSuffix(child.name, "Reference")+child.attribute("id")])
	case "drawing", "pict", "object":
		t.findBoxes(child)
	}
}

func (t *wordText) write(text string, format formatting) {
	if strings.ContainsFunc(text, unicode.IsLetter) {
		size := format.find("rPr", "sz").number(20)
		t.size = min(cmp.Or(t.size, size), size)
		t.hasLight = t.hasLight || !format.find("rPr", "b").isOn()
	}
	if format.find("rPr", "vertAlign").value() == "superscript" {
		text = strings.Map(func(r rune) rune {
			if r < '0' || r > '9' {
				return r
			}
			return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[r-'0'] // 10³ is not 103
		}, text)
	}
	t.text.WriteString(text)
}

// symbolOf reads the few Wingdings and Symbol characters that carry meaning in running text.
func symbolOf(code string) string {
	switch strings.TrimPrefix(strings.TrimPrefix(strings.ToUpper(code), "F0"), "00") {
	case "FE", "52":
		return "☑"
	case "A8", "6F":
		return "☐"
	case "FC", "50":
		return "✓"
	case "FB", "4F":
		return "✗"
	case "E0", "E8", "AE":
		return "→"
	}
	return "\ufffd"
}

func (t *wordText) findBoxes(parent *element) {
	for child := range shown(parent) {
		switch child.name {
		case "txbxContent":
			t.boxes = append(t.boxes, child)
		case "relIds":
			t.skipped = "it holds a SmartArt diagram"
		case "OLEObject":
			t.skipped = "it holds an embedded file (" + tidy(child.attribute("ProgID")) + "); save that as a file of its own"
		default:
			t.findBoxes(child)
		}
	}
}

// shown yields an element's children as they stand once changes are accepted, with wrappers opened.
func shown(parent *element) iter.Seq[*element] {
	return func(yield func(*element) bool) { yieldShown(parent, yield) }
}

func yieldShown(parent *element, yield func(*element) bool) bool {
	if parent == nil {
		return true
	}
	for _, child := range parent.children {
		more := true
		switch child.name {
		case "", "del", "moveFrom":
		case "ins", "moveTo", "customXml", "smartTag":
			more = yieldShown(child, yield)
		case "AlternateContent": // the same thing twice, for newer and older programs
			more = yieldShown(cmp.Or(child.child("Choice"), child.child("Fallback")), yield)
		case "sdt":
			if !child.child("sdtPr", "showingPlcHdr").isOn() {
				more = yieldShown(child.child("sdtContent"), yield)
			} else if cell := child.child("sdtContent", "tc"); cell != nil { // an unfilled cell keeps its column
				more = yield(&element{name: "tc", children: []*element{cmp.Or(cell.child("tcPr"), &element{})}})
			}
		default:
			more = yield(child)
		}
		if !more {
			return false
		}
	}
	return true
}
