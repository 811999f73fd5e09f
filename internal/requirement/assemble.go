package requirement

import (
	"slices"
	"strings"
	"unicode"

	"sentinel/internal/document"
	"sentinel/internal/lang"
	"sentinel/internal/sentence"
)

// manner is how to take a document.
type manner struct {
	everyLine bool // prose counts as criteria
	// asTyped is for a document that is run with no review: no section is left out, and rows and labelled lines stay as they were typed.
	asTyped bool
}

type assembler struct {
	manner
	titled   bool // the first heading is the document's title
	current  *section
	sections []*section
	Document
	ids          idSet // of requirements
	criterionIDs idSet
	leftOut      []*section
	onlyProse    []*section // that gave no criteria
	count        int        // of the blocks read
	structured   bool       // a list, a table or an ID gave criteria
}

func assemble(blocks []block, how manner) *assembler {
	a := &assembler{manner: how, titled: hasTitle(blocks), current: &section{}, ids: idSet{}, criterionIDs: idSet{}}
	a.sections = []*section{a.current}
	a.read(a.group(blocks))
	for _, s := range a.sections {
		a.finish(s)
	}
	a.warnOfLeftOut()
	return a
}

func (a *assembler) group(blocks []block) []block {
	if a.asTyped {
		return groupScenarios(blocks)
	}
	return groupForms(groupScenarios(blocks))
}

// hasTitle reports a first heading that stands over all the others.
func hasTitle(blocks []block) bool {
	first := slices.IndexFunc(blocks, func(b block) bool { return b.kind == heading })
	others := slices.DeleteFunc(slices.Clone(blocks[first+1:]), func(b block) bool { return b.kind != heading })
	return len(others) > 0 && !slices.ContainsFunc(others, func(b block) bool { return b.level <= blocks[first].level })
}

func (a *assembler) warn(place document.Place, message lang.Text) {
	a.Warnings = append(a.Warnings, Warning{Place: place, Message: message})
}

func (a *assembler) read(blocks []block) {
	for i, b := range blocks {
		text := b.ownText()
		a.count++
		b.order = a.count
		switch priority := priorityIn(text); {
		case b.kind == table:
			a.read(a.readTable(b))
		case b.kind == described:
			a.addEntry(b)
		case b.parts != nil || b.kind == item && b.known != (tags{}):
			a.addItem(b)
		case b.kind == heading && isLabel(text):
			a.openLabel(b)
		case isLabel(text) || !hasWords(text):
			a.current.labelled, a.current.aside, a.current.lead = a.current.labelled || hasWords(text), false, ""
			a.read(groupScenarios(b.children))
		case priority != "":
			a.current.priority = priority
			a.read(groupScenarios(b.children))
		case b.kind == heading:
			a.open(b, b.level)
		case a.headsList(b, blocks[i+1:]):
			a.open(b, lineLevel)
			a.read(a.group(b.children))
			if b.kind == item && a.current.id == "" && a.current.level == lineLevel { // a story ends with its sub-items
				a.current = a.current.parent
			}
		case a.isFrontMatter(b):
		case b.kind == item || a.current.id != "" && prefixOf(readTags(text).id) == "AC":
			a.addItem(b)
		case a.hasOwnID(b):
			a.addSingle(b)
		case criteriaColumn().MatchString(b.header):
			a.addItem(b)
		default:
			a.addProse(b)
		}
	}
}

// isFrontMatter reports a line such as "Author: …" at the top of a document.
func (a *assembler) isFrontMatter(b block) bool {
	s := a.current
	return !a.asTyped && (s.isTitle || s.parent == nil) && s.id == "" && fieldOf(b).meaning == ignoredField && !runnable(b.ownText())
}

func (a *assembler) addItem(b block) {
	s := a.current
	switch b.aside = s.aside && !a.asTyped; {
	case s.parent == nil || b.place.Sheet != "" && isGeneral(s.text):
		a.addSingle(b)
	case !a.asTyped && s.id == "" && b.parts == nil && s.topic != foreignTopic && namesRequirement(readTags(b.ownText())):
		a.addSingle(b)
	case s.lead != "" && b.parts == nil && readTags(b.ownText()).id == "" && !runnable(b.fullText()):
		s.items = append(s.items, b.saying(joinClauses([]string{s.lead, b.fullText()})))
	default:
		s.items = append(s.items, b)
	}
}

func (a *assembler) addProse(b block) {
	s, text := a.current, b.ownText()
	if b.kind == prose && !a.asTyped {
		s.aside = len(b.lines) == 1 && topicOf(text, requirementsTopic) == foreignTopic
		if s.lead = ""; leadsIn(text) && !a.everyLine {
			s.lead = text
		}
		f := fieldOf(b)
		labels := f.meaning == ruleField && f.text == ""
		s.inRules = s.inRules || labels
		b.rule = (s.inRules || f.meaning == ruleField) && !labels && !s.aside && !endsWithColon(text) && !isBlank(text) && !caption().MatchString(text)
	}
	switch story := storyIn(text); {
	case story != "" && s.story == "" && s.parent != nil && !a.everyLine && !a.asTyped:
		s.story = story
	case a.everyLine && b.kind == prose:
		for _, line := range splitLines(b) {
			a.addItem(line)
		}
	case a.everyLine:
		a.addItem(b)
	case s.labelled:
		s.stated = append(s.stated, b)
	default:
		s.description = append(s.description, b)
	}
}

// headsList reports a line such as "AUTH-1 Sign in", or one of several user stories, that is a heading in all but its mark-up.
func (a *assembler) headsList(b block, following []block) bool {
	s, t := a.current, readTags(b.ownText())
	if !a.asTyped && storyIn(t.text) != "" && t.id == "" && s.id == "" && b.kind != tableRow {
		ofMany := s.parent == nil || s.story != "" || s.level == lineLevel || isGeneral(s.text)
		return b.kind == item && len(b.children) > 0 || b.kind == prose && ofMany
	}
	// Prose that begins by mentioning the current requirement, or some product code, starts nothing new.
	if b.kind == tableRow || t.id == "" || t.id == s.id || !s.accepts(t) {
		return false
	}
	if b.kind == item {
		return slices.ContainsFunc(b.children, func(child block) bool { return isLabel(child.ownText()) })
	}
	for _, next := range following {
		text := next.ownText()
		if next.kind == item || isLabel(text) || priorityIn(text) != "" || next.kind == described {
			return true
		}
		if a.everyLine && next.kind == prose && readTags(text).id == "" && isTitle(t.text) {
			return true
		}
		if a.everyLine || next.kind != prose || readTags(text).id != "" {
			break
		}
	}
	return false
}

// isTitle reports a few words that only name something: "Sign out", but not "It saves." or "Open /a".
func isTitle(text string) bool {
	const longest = 30 // bytes: ten Chinese characters
	return len(text) <= longest && !strings.ContainsFunc(text, unicode.IsPunct)
}

func (a *assembler) hasOwnID(b block) bool {
	t := readTags(b.ownText())
	return t.id != "" && t.id != a.current.id && a.current.accepts(t)
}

// accepts tells an ID from a code that is the subject of its sentence, as in "SKU-7 shows …".
func (s *section) accepts(t tags) bool {
	if t.certain || s.id != "" {
		return t.certain || prefixOf(t.id) == prefixOf(s.id)
	}
	clauses := sentence.Compile(t.text).Clauses
	return len(clauses) == 0 || !strings.HasPrefix(clauses[0].Type, "ASSERT_")
}

// splitLines makes a block of each line of a paragraph.
func splitLines(b block) []block {
	blocks := make([]block, len(b.lines))
	for i, line := range b.lines {
		blocks[i] = block{kind: b.kind, lines: []Line{line}, markdown: b.markdown, place: b.place}
	}
	return blocks
}
