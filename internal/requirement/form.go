package requirement

import (
	"slices"
	"strconv"
	"strings"
)

// groupForms finds requirements that are written as labelled lines or sub-headings, such as "Preconditions", "Main flow" and "Exceptions".
func groupForms(blocks []block) []block {
	var grouped []block
	for at := 0; at < len(blocks); {
		level := lineLevel
		if blocks[at].kind == heading {
			level = blocks[at].level
		}
		if blocks[at].kind == heading || startsWithID(blocks[at]) {
			grouped, at = append(grouped, blocks[at]), at+1
		}
		end := at
		for end < len(blocks) && !startsWithID(blocks[end]) && (blocks[end].kind != heading || isFieldHeading(blocks[end:], level)) {
			end++
		}
		grouped, at = append(grouped, readForm(blocks[at:end])...), end
	}
	return grouped
}

func startsWithID(b block) bool {
	if b.kind != prose {
		return false
	}
	id := readTags(b.ownText()).id
	return id != "" && prefixOf(id) != "AC"
}

// isFieldHeading reports a label that is set as a heading, below the given level and with no headings under it.
func isFieldHeading(blocks []block, level int) bool {
	f := fieldOf(blocks[0])
	if blocks[0].level <= level || f.text != "" || f.meaning < descriptionField && !namesActors(f) || f.meaning == securityField {
		return false
	}
	next := slices.IndexFunc(blocks[1:], func(b block) bool { return b.kind == heading })
	return next < 0 || blocks[1+next].level <= blocks[0].level
}

func namesActors(f field) bool {
	return strings.Contains(fieldKey(f.label), "actor") || strings.HasSuffix(f.label, "参与者")
}

// isFormField tells a field of the requirement from one of the product, as in "Name: at most 20 letters" and "Status: paid or unpaid".
func (f field) isFormField(position int) bool {
	const longest = 30 // bytes of an author, a date or a state
	switch f.meaning {
	case unknownField, moduleField:
		return f.meaning == moduleField && isTitle(f.text)
	case titleField:
		return position < 2 && !obliges(f.text)
	case ignoredField:
		return namesActors(f) || f.text != "" && len(f.text) <= longest && len(f.source.children) == 0
	}
	return true
}

func fieldOf(b block) field {
	if b.kind == table || b.parts != nil {
		return field{}
	}
	text := b.ownText()
	if b.kind != item {
		text = sectionNumber().ReplaceAllString(text, "")
	}
	f := cutLabel(text)
	if f.source = b; b.kind == item && f.label == text && len(b.children) == 0 || f.meaning == numberField {
		return field{} // a word in a list
	}
	return f
}

// readForm gives blocks back as they are unless they make a form, or if one is a case that can be run as it stands.
func readForm(blocks []block) []block {
	fields, rest := readFields(blocks)
	if !fields.isForm() || blocks[0].place.Topic != "" || slices.ContainsFunc(blocks, holdsWholeCase) {
		return blocks
	}
	var grouped []block
	for _, r := range fields.split() {
		grouped = append(grouped, block{kind: described, place: r[0].source.at(), entry: r.entry()})
	}
	return append(grouped, rest...)
}

// isForm reports steps, a description under a heading of its own, or two kinds of field, one of which no list of a product's own fields has.
func (r record) isForm() bool {
	kinds := map[meaning]bool{}
	for _, f := range r {
		if f.meaning == stepField || f.source.kind == heading && (f.meaning == descriptionField || f.meaning == statementField) {
			return true
		}
		if f.meaning == idField || f.meaning == requirementIDField || f.meaning >= descriptionField && f.saysSomething() {
			kinds[f.meaning] = true
		}
	}
	return len(kinds) >= 2 &&
		r.has(requirementIDField, storyField, preconditionField, triggerField, expectedField, outputField, criteriaField, ruleField)
}

func holdsWholeCase(b block) bool {
	return b.kind != table && wholeCase(b.fullText())
}

// readFields gives each label what follows it: the rest of its line and its sub-items, or else the blocks up to the next label.
func readFields(blocks []block) (fields record, rest []block) {
	blocks = slices.Clone(blocks)
	for at := 0; at < len(blocks); at++ {
		if blocks[at].kind == heading && at+1 < len(blocks) && priorityIn(blocks[at+1].ownText()) != "" { // "Description and priority"
			blocks[at], blocks[at+1] = blocks[at+1], blocks[at]
		}
		f := fieldOf(blocks[at])
		if !f.isFormField(len(fields) + len(rest)) {
			rest = append(rest, blocks[at])
			continue
		}
		if f.meaning == featureField && !strings.Contains(f.label, "名称") && !strings.Contains(fieldKey(f.label), "name") {
			f.meaning = descriptionField
		} else if rank, more, found := strings.Cut(f.text, ". "); found && f.meaning == priorityField {
			fields = append(fields, field{meaning: priorityField, text: rank, source: f.source})
			f.meaning, f.text = descriptionField, more
		}
		under := slices.Clone(f.source.children)
		for f.text == "" && len(f.source.children) == 0 && at+1 < len(blocks) && f.takes(blocks[at+1], under) {
			at++
			under = append(under, blocks[at])
		}
		if f.text != "" && len(under) > 0 {
			f.text = cutLabel(f.source.fullText()).text
		} else if len(under) > 0 {
			f.blocks, f.source.children, f.text = under, under, numberedText(under)
		}
		if !isBlank(f.text) {
			fields = append(fields, f)
		}
	}
	return fields, rest
}

func (f field) takes(next block, taken []block) bool {
	if next.kind != item && next.kind != prose || startsWithID(next) {
		return false
	}
	label := fieldOf(next).meaning
	if label == triggerField || label == priorityField || label != unknownField && (next.kind == prose || f.source.kind == item) {
		return f.source.kind == heading && label != priorityField && (f.meaning == criteriaField || label < preconditionField)
	}
	return f.source.kind == heading || len(taken) == 0 || next.kind == taken[len(taken)-1].kind || endsWithColon(taken[len(taken)-1].ownText())
}

// numberedText writes blocks as a cell would hold them.
func numberedText(blocks []block) string {
	if len(blocks) == 1 {
		return blocks[0].fullText()
	}
	var text strings.Builder
	for i, b := range blocks {
		text.WriteString(strconv.Itoa(min(i+1, 999)) + ". " + b.fullText() + "\n")
	}
	return text.String()
}

// split parts fields into records: a second ID or title starts the next one.
func (r record) split() []record {
	var records []record
	start, seen := 0, [meanings]bool{}
	for i, f := range r {
		if seen[f.meaning] && slices.Contains([]meaning{idField, requirementIDField, titleField, featureField}, f.meaning) {
			records, start, seen = append(records, r[start:i]), i, [meanings]bool{}
		}
		seen[f.meaning] = true
	}
	return append(records, r[start:])
}

// caseUnder reads an item whose sub-items are all fields, steps or results among them, as a test case with that title.
func caseUnder(b block) (title string, r record) {
	if len(b.children) < 2 {
		return "", nil
	}
	r, rest := readFields(b.children)
	if len(rest) > 0 || !r.has(stepField) || r.has(ruleField, criteriaField, remarkField) || runnable(b.ownText()) {
		return "", nil
	}
	return readTags(b.ownText()).text, r
}
