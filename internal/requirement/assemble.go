package requirement

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sentinel/internal/document"
	"sentinel/internal/sentence"
)

// section is a heading and what was found under it.
type section struct {
	tags
	level       int
	heading     []Line
	parent      *section
	items       []block
	description []block // prose and table rows
	labelled    bool    // "Acceptance criteria" has come by
	stated      []block // the prose and rows after that label
	hasChildren bool
}

// lineLevel is the level of a line that serves as a heading: below every real one.
const lineLevel = 7

type assembler struct {
	everyLine    bool // prose counts as criteria
	current      *section
	sections     []*section
	requirements []Requirement
	ids          idSet // of requirements
	criterionIDs idSet
}

func assemble(blocks []block, everyLine bool) []Requirement {
	a := assembler{everyLine: everyLine, current: &section{}, ids: idSet{}, criterionIDs: idSet{}}
	a.sections = []*section{a.current}
	a.read(blocks)
	for _, s := range a.sections {
		a.finish(s)
	}
	slices.SortStableFunc(a.requirements, func(x, y Requirement) int { return x.Place.Line - y.Place.Line })
	return a.requirements
}

func (a *assembler) read(blocks []block) {
	blocks = groupScenarios(blocks)
	for i, b := range blocks {
		text := b.ownText()
		switch priority := priorityIn(text); {
		case isLabel(text) || !hasWords(text):
			a.current.labelled = a.current.labelled || hasWords(text)
			a.read(b.children)
		case priority != "":
			a.current.priority = priority
			a.read(b.children)
		case b.kind == heading:
			a.open(readTitle(text), b.level, b.lines)
		case a.headsList(b, blocks[i+1:]):
			a.open(readTitle(text), lineLevel, b.lines)
			a.read(b.children)
		case b.kind == item || a.current.id != "" && prefixOf(leadingTags(b).id) == "AC":
			a.current.items = append(a.current.items, b)
		case a.hasOwnID(b):
			a.addSingle(b)
		case criteriaColumn().MatchString(b.header):
			a.current.items = append(a.current.items, b)
		case a.everyLine:
			a.current.items = append(a.current.items, splitLines(b)...)
		case a.current.labelled:
			a.current.stated = append(a.current.stated, b)
		default:
			a.current.description = append(a.current.description, b)
		}
	}
}

// headsList reports a line such as "AUTH-1 Sign in" that is a heading in all but its mark-up.
func (a *assembler) headsList(b block, following []block) bool {
	// Prose that begins by mentioning the current requirement, or some product code, starts nothing new.
	t := readTags(b.ownText())
	if b.kind == tableRow || t.id == "" || t.id == a.current.id || !a.current.accepts(t) {
		return false
	}
	if b.kind == item {
		return slices.ContainsFunc(b.children, func(child block) bool { return isLabel(child.ownText()) })
	}
	for _, next := range following {
		text := next.ownText()
		if next.kind == item || isLabel(text) || priorityIn(text) != "" {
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

func leadingTags(b block) tags { return readTags(strings.TrimLeft(b.ownText(), "| ")) }

func (a *assembler) hasOwnID(b block) bool {
	t := leadingTags(b)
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
		blocks[i] = block{kind: b.kind, lines: []Line{line}, markdown: b.markdown}
	}
	return blocks
}

// open starts a section. A heading with no ID below one that has an ID only groups that requirement's criteria.
func (a *assembler) open(title tags, level int, lines []Line) {
	for a.current.level >= level {
		a.current = a.current.parent
	}
	parent := a.current
	if title.id == "" && parent.id != "" {
		return
	}
	parent.hasChildren = true
	title.priority = cmp.Or(title.priority, parent.priority)
	a.current = &section{tags: title, level: level, heading: lines, parent: parent}
	a.sections = append(a.sections, a.current)
}

// addSingle adds a line or a row that is a requirement and its only criterion at once.
func (a *assembler) addSingle(b block) {
	a.current.hasChildren = true
	a.sections = append(a.sections, &section{tags: tags{id: a.current.id, priority: a.current.priority}, items: []block{b}})
}

func (a *assembler) finish(s *section) {
	items := s.items
	if len(items) == 0 {
		items = s.stated
	}
	if s.parent == nil {
		for _, b := range items {
			c := criterionOf(b, s)
			id := cmp.Or(c.ID, "R-"+fingerprint(c.Text))
			c.ID = a.criterionIDs.claim(id)
			a.requirements = append(a.requirements, Requirement{ID: a.ids.claim(id), Title: c.Text, Priority: c.Priority, Place: c.Place, Criteria: []Criterion{c}})
		}
		return
	}
	if len(items) == 0 && s.id != "" {
		items = s.standIns()
	}
	if len(items) == 0 {
		return
	}
	r := Requirement{ID: a.ids.claim(cmp.Or(s.id, a.makeUpID(s))), Title: s.text, Priority: s.priority, Place: document.Place{Line: s.heading[0].Number}}
	for i, b := range items {
		c := criterionOf(b, s)
		switch {
		case c.ID != "":
		case s.id == "":
			c.ID = r.ID + "." + fingerprint(c.Text)
		default:
			c.ID = r.ID + "." + strconv.Itoa(i+1)
		}
		c.ID = a.criterionIDs.claim(c.ID)
		r.Criteria = append(r.Criteria, c)
	}
	a.requirements = append(a.requirements, r)
}

func (a *assembler) makeUpID(s *section) string {
	if id := "R-" + fingerprint(s.text); a.ids[id] == 0 {
		return id
	}
	return "R-" + fingerprint(s.parent.text+"/"+s.text)
}

// standIns gives criteria to a requirement that has no list: its table's rows, or else its paragraphs, or else its title.
func (s *section) standIns() []block {
	rows := slices.DeleteFunc(slices.Clone(s.description), func(b block) bool { return b.kind != tableRow })
	switch {
	case len(rows) > 0:
		return rows
	case len(s.description) > 0:
		return s.description
	case s.hasChildren:
		return nil
	}
	return []block{{kind: heading, lines: []Line{{Text: cmp.Or(s.text, s.id)}}}}
}

// criterionOf leaves the ID empty unless the block spells one.
func criterionOf(b block, s *section) Criterion {
	text := b.fullText()
	if b.kind == tableRow {
		text = b.rowText()
	}
	t := readTags(text)
	if t.id != "" && !s.accepts(t) || t.text == "" {
		t = tags{text: text}
		t.takePriority()
	}
	lines := b.appendLines(nil)
	if b.kind == heading {
		lines = s.heading
	}
	return Criterion{
		ID:       t.id,
		Text:     cmp.Or(t.text, text),
		Priority: cmp.Or(t.priority, sentence.PriorityOf(t.text), s.priority),
		Lines:    lines,
		Place:    document.Place{Line: lines[0].Number},
	}
}
