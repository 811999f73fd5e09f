package requirement

import (
	"cmp"
	"strings"
)

// section is a heading, or an entry, and what was found under it.
type section struct {
	tags
	level         int
	source        block
	parent        *section
	topic         topic
	module, story string
	items         []block
	description   []block // prose and table rows
	labelled      bool    // "Acceptance criteria" has come by
	stated        []block // the prose and rows after that label
	lead          string  // "It shall refuse when:", which the items that follow complete
	hasChildren   bool
	isTitle       bool // of the whole document
	named         bool // "Requirement: …" heads one requirement as surely as an ID does
	hasEntry      bool // a table or a form has described it
	oneLine       bool // each item is a requirement and its only criterion at once
	inRules       bool // a sub-heading or a line such as "Business rules" has come by
	aside         bool // a sub-heading or a line such as "Out of scope:" has come by
}

// lineLevel is the level of a line that serves as a heading: below every real one.
const lineLevel = 1000

// open starts a section. A heading with no ID below one that has an ID only groups that requirement's criteria.
func (a *assembler) open(b block, level int) {
	title := readTitle(strings.ReplaceAll(b.ownText(), "\u00a0", " "))
	title.id, title.priority, title.mark = cmp.Or(b.known.id, title.id), cmp.Or(b.known.priority, title.priority), cmp.Or(b.known.mark, title.mark)
	for a.current.level >= level {
		a.current = a.current.parent
	}
	parent := a.current
	if title.id == "" && (parent.id != "" || parent.named && !a.asTyped) {
		parent.aside, parent.lead = topicOf(title.text, requirementsTopic) > requirementsTopic, ""
		return
	}
	if title.id == "" && !a.asTyped && !b.certain && parent.isFeature() && meaningOf(title.text) == ruleField {
		parent.inRules, parent.aside, parent.lead = true, false, ""
		return
	}
	a.current = a.addSection(title, b)
	s := a.current
	s.level, s.story, s.named = level, cmp.Or(b.story, storyIn(title.text)), namedTitle().MatchString(title.text)
	s.isTitle = a.titled && b.kind == heading && parent.parent == nil
	if s.id == "" && !s.isTitle && !b.certain && !a.asTyped {
		s.topic, s.priority = topicOf(s.text, parent.topic), cmp.Or(title.priority, priorityOfGroup(s.text), s.priority)
		s.text = strings.TrimSpace(namedTitle().ReplaceAllString(s.text, ""))
	}
}

// isFeature reports a heading that names something of the product, and not the document or one of its usual chapters.
func (s *section) isFeature() bool {
	return s.parent != nil && !s.isTitle && s.topic <= requirementsTopic && !isGeneral(s.text)
}

// openLabel tells "Acceptance criteria" under a requirement from a chapter of that name.
func (a *assembler) openLabel(b block) {
	s := a.current
	for s.level > b.level && s.level != lineLevel {
		s = s.parent
	}
	isChapter := s != a.current && s.isTitle || s.level == b.level &&
		(s != a.current || s.topic > requirementsTopic || sectionNumber().MatchString(b.ownText()))
	if a.asTyped {
		a.current.labelled = true
		return
	}
	if a.current = s; isChapter {
		a.open(b, b.level)
	}
	a.current.labelled, a.current.aside, a.current.lead = true, false, ""
}

func (a *assembler) addSection(title tags, source block) *section {
	parent := a.current
	parent.hasChildren = true
	title.priority, title.mark = cmp.Or(title.priority, parent.priority), cmp.Or(title.mark, parent.mark)
	s := &section{tags: title, source: source, parent: parent, topic: parent.topic}
	if s.id != "" && (s.topic != foreignTopic || source.kind == heading) {
		s.topic = requirementsTopic
	}
	a.sections = append(a.sections, s)
	return s
}

// addSingle adds a line or a row that is a requirement and its only criterion at once.
func (a *assembler) addSingle(b block) {
	s := a.addSection(tags{id: a.current.id}, b)
	if s.items, s.oneLine = []block{b}, true; s.topic == backgroundTopic && b.kind != tableRow {
		s.topic = anyTopic
	}
}

// addEntry lets a table or a form describe the heading above it, unless it names a requirement of its own.
func (a *assembler) addEntry(b block) {
	s, e := a.current, b.entry
	sameID := e.id != "" && e.id == s.id
	fits := s.parent != nil && !s.hasEntry &&
		(s.id != "" && e.id == "" || s.id == "" && strings.Contains(s.text, e.text) && (e.id == "" || !isGeneral(s.text)))
	if e.listed || !sameID && !fits {
		s = a.addSection(e.tags, b)
		s.oneLine = e.oneLine && len(e.criteria) == 1
		if s.topic == backgroundTopic && e.priority != "" {
			s.topic = anyTopic
		}
	}
	s.id, s.text, s.priority, s.mark = cmp.Or(s.id, e.id), cmp.Or(s.text, e.text), cmp.Or(e.priority, s.priority), cmp.Or(e.mark, s.mark)
	s.module, s.story, s.hasEntry = e.module, cmp.Or(s.story, e.story), true
	for _, c := range e.criteria {
		c.order = b.order
		s.items = append(s.items, c)
	}
}
