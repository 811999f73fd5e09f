package requirement

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sentinel/internal/lang"
	"sentinel/internal/sentence"
)

// finish makes a requirement of a section that has criteria.
func (a *assembler) finish(s *section) {
	items := a.criteriaIn(s)
	if len(items) == 0 {
		return
	}
	if s.parent == nil {
		for _, b := range items {
			a.finishLine(&section{parent: s}, b)
		}
		return
	}
	if s.oneLine {
		a.finishLine(s, items[0])
		return
	}
	r := s.requirement(a.ids.claim(cmp.Or(s.id, a.makeUpID(s))))
	secure := s.aboutSecurity(r.Module)
	for i, b := range items {
		// What is set aside keeps its number, so that the criteria after it keep theirs.
		if b.aside && !runnable(b.fullText()) {
			a.leftOut = append(a.leftOut, &section{tags: tags{text: b.fullText()}, source: b})
			continue
		}
		c := a.criterionOf(b, s, secure)
		switch {
		case c.ID != "":
		case s.id == "":
			c.ID = r.ID + "." + c.fingerprint()
		default:
			c.ID = r.ID + "." + strconv.Itoa(i+1)
		}
		c.ID = a.criterionIDs.claim(c.ID)
		r.Criteria = append(r.Criteria, c)
	}
	if len(r.Criteria) > 0 {
		r.Title = cmp.Or(r.Title, r.Criteria[0].Text)
		a.Requirements = append(a.Requirements, r)
	}
}

// finishLine makes a requirement that shares its ID with its only criterion.
func (a *assembler) finishLine(s *section, b block) {
	r := s.requirement("")
	c := a.criterionOf(b, s, s.aboutSecurity(r.Module))
	if s.hasEntry && s.id != "" {
		c.ID, c.MadeUpID = s.id, false
	}
	id := cmp.Or(c.ID, "R-"+c.fingerprint())
	c.ID = a.criterionIDs.claim(id)
	r.ID, r.MadeUpID, r.Title, r.Priority, r.Place = a.ids.claim(id), c.MadeUpID, cmp.Or(s.text, c.Title, c.Text), c.Priority, c.Place
	r.Story, r.Criteria = cmp.Or(r.Story, storyIn(c.Text)), []Criterion{c}
	a.Requirements = append(a.Requirements, r)
}

func (s *section) requirement(id string) Requirement {
	r := Requirement{ID: id, MadeUpID: s.id == "", Title: s.text, Module: s.module, Priority: s.priority, Story: s.story, Place: s.source.at()}
	for above := s.parent; r.Module == "" && above != nil && !above.isTitle; above = above.parent {
		if !isGeneral(above.text) {
			r.Module = above.text
		}
	}
	return r
}

func (s *section) aboutSecurity(module string) bool {
	for ; s != nil; s = s.parent {
		if (!s.isTitle || len(s.items) > 0) && namesSecurity(s.text) {
			return true
		}
	}
	return namesSecurity(module)
}

func (a *assembler) makeUpID(s *section) string {
	if id := "R-" + fingerprint(s.text); a.ids[id] == 0 {
		return id
	}
	return "R-" + fingerprint(cmp.Or(s.module, s.parent.text)+"/"+s.text)
}

// criteriaIn chooses among a section's lists, prose and tables, and accounts for what it passes over.
func (a *assembler) criteriaIn(s *section) []block {
	items, unused := s.items, slices.Concat(s.description, s.stated)
	if len(items) == 0 && len(s.stated) > 0 {
		items, unused = s.stated, s.description
	}
	if s.topic > requirementsTopic && !s.labelled && !slices.ContainsFunc(items, isTestCase) && !anyRunnable(items) {
		a.leaveOut(s, slices.Concat(items, unused))
		return nil
	}
	a.structured = a.structured || len(items) > 0 || s.id != ""
	if len(items) == 0 && s.id != "" {
		return s.standIns()
	}
	if a.asTyped {
		return items
	}
	// Beside criteria that are labelled as such or written to be run, prose only explains.
	explains := len(items) > 0 && len(unused) > 0 && (s.labelled || s.named || anyRunnable(items)) || s.isTitle
	plain := s.inRules || len(items) == 0 && !s.hasChildren && s.topic == requirementsTopic && s.story == ""
	var warned *block
	for _, b := range unused {
		switch text := b.fullText(); {
		case b.rule:
			items = append(items, b)
		case b.table != nil && b.table != warned:
			warned = b.table
			a.warn(b.table.at(), unreadTable(b.header))
		case b.kind == tableRow || explains || endsWithColon(text) || caption().MatchString(text) || meaningOf(text) == ruleField:
		case fieldOf(b).meaning == statementField || fieldOf(b).meaning == descriptionField:
			items = append(items, b.saying(cmp.Or(fieldOf(b).text, text)))
		case plain && !isBlank(text) || s.isFeature() && isRemark(b) || obliges(text) || !b.markdown && runnable(text):
			items = append(items, b)
		}
	}
	if s.id == "" { // elsewhere prose goes last, so that items keep their numbers
		slices.SortStableFunc(items, func(x, y block) int { return x.order - y.order })
	}
	if len(items) == 0 && s.story != "" {
		items = []block{s.source.saying(s.story)}
	}
	hasProse := slices.ContainsFunc(unused, func(b block) bool { return b.kind == prose })
	if len(items) == 0 && hasProse && !s.hasChildren && s.parent != nil {
		a.onlyProse = append(a.onlyProse, s)
	}
	return items
}

func isRemark(b block) bool {
	f := fieldOf(b)
	return f.meaning == remarkField && !isBlank(f.text)
}

func isTestCase(b block) bool { return b.parts != nil }

// leaveOut notes a section that holds no requirements, and points at any sentence in it that reads like one.
func (a *assembler) leaveOut(s *section, blocks []block) {
	for _, b := range blocks {
		if s.topic == backgroundTopic && b.kind != tableRow && obliges(strings.ReplaceAll(b.fullText(), "should", "")) {
			a.warn(b.at(), lang.Textf("this reads like a requirement, but was left out with its section: %s; give it an ID to keep it",
				"这句话像需求，但已随所在章节略过：%s；加上编号即可保留", excerpt(b.fullText())))
		}
	}
	for s.parent != nil && s.parent.topic > requirementsTopic {
		s = s.parent
	}
	if slices.ContainsFunc(blocks, func(b block) bool { return b.kind != prose }) && (len(a.leftOut) == 0 || a.leftOut[len(a.leftOut)-1] != s) {
		a.leftOut = append(a.leftOut, s)
	}
}

func (a *assembler) warnOfLeftOut() {
	if len(a.onlyProse) > 0 {
		a.warn(a.onlyProse[0].source.at(), lang.Textf("no criteria were found in the prose of %s; write them as a list, or put an ID in the heading",
			"未在以下章节的正文中找到验收标准：%s；请写成列表，或在标题中加上编号", titlesOf(a.onlyProse)))
	}
	if len(a.leftOut) > 0 {
		a.Warnings = append(a.Warnings, Warning{Place: a.leftOut[0].source.at(), OnPurpose: true, Message: lang.Textf(
			"left out as not requirements: %s; put an ID in a heading to keep its section",
			"以下内容不是需求，已略过：%s；在标题中加上编号即可保留该章节", titlesOf(a.leftOut))})
	}
}

func titlesOf(sections []*section) string {
	const most = 30
	var titles []string
	for _, s := range sections[:min(len(sections), most)] {
		titles = append(titles, excerpt(s.text))
	}
	if len(sections) > most {
		titles = append(titles, "+"+strconv.Itoa(len(sections)-most))
	}
	return strings.Join(titles, ", ")
}

func excerpt(text string) string {
	const longest = 60
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return "“" + text + "”"
}

// standIns gives criteria to a requirement that has no list: its table's rows, or else its paragraphs, or else its story or title.
func (s *section) standIns() []block {
	rows := slices.DeleteFunc(slices.Clone(s.description), func(b block) bool { return b.kind != tableRow })
	switch {
	case len(rows) > 0:
		return append(rows, slices.DeleteFunc(s.description, func(b block) bool { return b.kind == tableRow || b.markdown || !obliges(b.fullText()) })...)
	case len(s.description) > 0:
		return s.description
	case s.hasChildren:
		return nil
	}
	return []block{s.source.saying(cmp.Or(s.story, s.text, s.id))}
}

// criterionOf leaves the ID empty unless the block spells one.
func (a *assembler) criterionOf(b block, s *section, inSecureSection bool) Criterion {
	text := b.fullText()
	t := readTags(text)
	if t.id != "" && t.id != b.known.id && !s.accepts(t) || t.text == "" {
		t = tags{text: text}
		t.takePriority()
		t.takeMark()
	}
	c := Criterion{ID: cmp.Or(b.known.id, t.id), Title: b.known.text, Text: cmp.Or(t.text, text), Parts: b.parts, Place: b.at()}
	if title, r := caseUnder(b); r != nil && !a.asTyped {
		c.Title, c.Parts, t.priority = title, partsOf(r), cmp.Or(t.priority, r.tags().priority)
	} else if c.Parts == nil && !a.asTyped {
		c.Parts = scenarioParts(c.Text)
	}
	c.MadeUpID, c.Priority = c.ID == "" || b.counted, cmp.Or(b.known.priority, t.priority, sentence.PriorityOf(t.text), s.priority)
	if lines := b.appendLines(nil); len(lines) > 0 && lines[0].Number > 0 {
		c.Lines = lines
	}
	mark := cmp.Or(t.mark, b.known.mark, s.mark)
	c.Security = mark == markedSecurity || mark == unmarked && (inSecureSection || c.soundsLikeSecurity(s.text))
	return c
}

// fingerprint is that of a test case's title, so that its steps may change. Markdown and text go by the whole text.
func (c Criterion) fingerprint() string {
	if c.Lines == nil {
		return fingerprint(cmp.Or(c.Title, c.Text))
	}
	return fingerprint(c.Text)
}
