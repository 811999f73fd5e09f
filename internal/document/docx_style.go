package document

import (
	"cmp"
	"strings"
)

// longestStyleChain ends a circle of styles that are based on each other.
const longestStyleChain = 20

// wordStyles are a document's styles by ID.
type wordStyles struct {
	byID     map[string]*element
	standard string   // the style of a paragraph that names none
	defaults *element // holds the run properties under all styles
}

func newWordStyles(root *element) wordStyles {
	styles := wordStyles{byID: map[string]*element{}, defaults: root.child("docDefaults", "rPrDefault")}
	for style := range root.all("style") {
		styles.byID[style.attribute("styleId")] = style
		if mark := style.attribute("default"); style.attribute("type") == "paragraph" && (mark == "1" || mark == "true" || mark == "on") {
			styles.standard = style.attribute("styleId")
		}
	}
	return styles
}

// formatting is what gives a paragraph or a run its properties, the strongest first.
type formatting []*element

func (f formatting) find(path ...string) *element {
	for _, source := range f {
		if found := source.child(path...); found != nil {
			return found
		}
	}
	return nil
}

// chain adds a style and those that it is based on.
func (s wordStyles) chain(to formatting, id string) formatting {
	for range longestStyleChain {
		style := s.byID[id]
		if id == "" || style == nil {
			break
		}
		to, id = append(to, style), style.child("basedOn").value()
	}
	return to
}

func (s wordStyles) idOf(paragraph *element) string {
	return cmp.Or(paragraph.child("pPr", "pStyle").value(), s.standard)
}

// nameOf is a paragraph's style's name in lower case without spaces. Word translates IDs, and keeps these names in English.
func (s wordStyles) nameOf(paragraph *element) string {
	id := s.idOf(paragraph)
	return strings.ToLower(strings.ReplaceAll(cmp.Or(s.byID[id].child("name").value(), id), " ", ""))
}

func (s wordStyles) ofParagraph(paragraph *element) formatting {
	return s.chain(formatting{paragraph}, s.idOf(paragraph))
}

func (s wordStyles) ofRun(run *element, paragraph formatting) formatting {
	own := s.chain(append(make(formatting, 0, 6), run), run.child("rPr", "rStyle").value())
	return append(append(own, paragraph...), s.defaults)
}

// headingLevel is the rank that a paragraph's style or outline level gives it, or 0.
func (s wordStyles) headingLevel(paragraph *element, text string) int {
	name := s.nameOf(paragraph)
	for _, prefix := range []string{"heading", "标题", "標題"} {
		if rank, found := strings.CutPrefix(name, prefix); found && len(rank) == 1 && numberOr(rank, 0) > 0 {
			return numberOr(rank, 0)
		}
	}
	const bodyText = 9
	// An outline level is invisible, so it is often left on a sentence that was typed after a heading.
	if level := s.ofParagraph(paragraph).find("pPr", "outlineLvl").number(bodyText); level >= 0 && level < bodyText && !isSentence(text) {
		return level + 1
	}
	return 0
}

func (s wordStyles) isTitle(paragraph *element) bool {
	name := s.nameOf(paragraph)
	return name == "title" || name == "标题"
}

func (s wordStyles) isContents(paragraph *element) bool {
	name := s.nameOf(paragraph)
	bare := strings.TrimRight(name, "123456789")
	return name == "tocheading" || name == "tableoffigures" || bare != name && (bare == "toc" || bare == "目录" || bare == "contents")
}

// indentOf is where a paragraph's first line begins, in twentieths of a point.
func indentOf(sources formatting) int {
	measure := func(names ...string) int {
		for _, source := range sources {
			for _, name := range names {
				if value := source.child("pPr", "ind").attribute(name); value != "" {
					if name == "hanging" {
						return -numberOr(value, 0)
					}
					return numberOr(value, 0)
				}
			}
		}
		return 0
	}
	return measure("left", "start") + measure("hanging", "firstLine")
}
