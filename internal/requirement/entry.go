package requirement

import (
	"cmp"
	"slices"
	"strings"
)

// entry is a requirement as a table or a form gives it.
type entry struct {
	tags
	module, story string
	criteria      []block
	// listed says that it is one of many, as a row is, and so never describes the heading above it.
	listed bool
	// oneLine says that its only criterion takes its ID.
	oneLine bool
}

// record is the fields of one requirement, use case or test case.
type record []field

func (r record) has(wanted ...meaning) bool {
	return slices.ContainsFunc(r, func(f field) bool { return slices.Contains(wanted, f.meaning) })
}

// text gives the first value, on one line, of the first of these meanings that the record has.
func (r record) text(wanted ...meaning) string {
	for _, m := range wanted {
		for _, f := range r {
			if f.meaning == m {
				return strings.Join(strings.Fields(f.text), " ")
			}
		}
	}
	return ""
}

// exportedKey is what some trackers put after a name.
var exportedKey = lazyRegexp(`\s*\(#\d+\)$`)

func withoutExportedKey(name string) string { return exportedKey().ReplaceAllString(name, "") }

func (r record) module() string {
	var path []string
	for _, f := range r {
		if f.meaning == moduleField {
			path = append(path, strings.Trim(withoutExportedKey(record{f}.text(moduleField)), "/"))
		}
	}
	return strings.Join(slices.Compact(path), " / ")
}

func (r record) story() string {
	if !r.has(wishField) {
		return cmp.Or(r.text(storyField), storyIn(r.text(statementField, descriptionField)))
	}
	var words []string
	for _, f := range r {
		if f.meaning == actorField || f.meaning == wishField || f.meaning == benefitField {
			words = append(words, strings.TrimRight(f.label, ".… ")+" "+f.text)
		}
	}
	return strings.Join(words, ", ")
}

func (r record) tags() tags {
	t := tags{id: cleanID(r.text(idField, requirementIDField)), text: r.text(titleField, featureField)}
	t.takePriority()
	t.takeMark()
	t.priority, t.mark = cmp.Or(priorityOf(r.text(priorityField)), t.priority), cmp.Or(markOf(r.text(securityField)), t.mark)
	return t
}

// cleanID closes up an ID that a narrow column has wrapped.
func cleanID(text string) string {
	return strings.Trim(strings.Join(strings.Fields(text), ""), "`[]【】")
}

// entry reads a record that describes one requirement. Its description is a criterion unless it has steps or criteria, which say more.
func (r record) entry() *entry {
	e := &entry{tags: r.tags(), module: r.module(), story: r.story()}
	var flows, others []block
	for _, flow := range r.flows() {
		flows = append(flows, flow.asCase())
	}
	hasCriteria, hasSteps := r.has(criteriaField), r.has(stepField)
	for _, f := range r {
		switch f.meaning {
		case descriptionField, statementField:
			if !hasCriteria && !hasSteps || hasSteps && obliges(f.text) {
				e.criteria = append(e.criteria, f.criteria(false)...)
			}
		case criteriaField:
			others = append(others, f.criteria(false)...)
		case ruleField, unknownField, remarkField:
			others = append(others, f.criteria(true)...)
		case securityField:
			if markOf(f.text) == unmarked {
				others = append(others, f.criteria(true)...)
			}
		case preconditionField, dataField, triggerField:
			if len(flows) == 0 && !hasCriteria {
				others = append(others, f.source.saying(f.labelled(f.oneLine())))
			}
		}
	}
	e.criteria = slices.Concat(e.criteria, flows, others)
	return e
}

// flows parts a record's steps and results into ways through it. Each has the preconditions that came last before it.
func (r record) flows() []record {
	var flows []record
	var before, flow record
	finish := func() {
		if flow.has(stepField, expectedField, outputField) {
			flows = append(flows, slices.Concat(before, flow))
		}
		flow = nil
	}
	numbered := false // as in "Step 2: …", which goes on from step 1
	for _, f := range r {
		switch f.meaning {
		case preconditionField:
			if len(before) > 0 && flow.has(stepField) {
				finish()
				before = nil
			}
			before = append(before, f)
		case stepField:
			if (!numbered || cutNumber(f.label).number <= 1) && flow.has(stepField) {
				finish()
			}
			numbered, flow = cutNumber(f.label).number > 0, append(flow, f)
		case dataField, triggerField, expectedField, outputField:
			if f.meaning == triggerField && flow.has(triggerField) {
				finish()
			}
			flow = append(flow, f)
		}
	}
	finish()
	return flows
}

// asCase makes one criterion of the preconditions, steps and results in a record.
func (r record) asCase() block {
	var clauses []string
	var lines []Line
	for _, f := range r {
		if f.meaning >= preconditionField && f.meaning <= outputField {
			clauses, lines = append(clauses, f.labelled(f.oneLine())), f.source.appendLines(lines)
		}
	}
	b := r[0].source.saying(joinClauses(clauses))
	b.parts = partsOf(r)
	if len(lines) > 0 {
		b.lines = slices.CompactFunc(lines, func(x, y Line) bool { return x.Number == y.Number })
	}
	return b
}

func (f field) oneLine() string {
	var clauses []string
	for _, p := range pointsOf(f.text) {
		clauses = append(clauses, strings.Split(p.text, "\n")...)
	}
	return joinClauses(clauses)
}

// criteria gives one for each item of a field, under its label if they make no sense without it.
func (f field) criteria(labelled bool) []block {
	blocks := f.blocks
	if isProse := f.meaning == descriptionField || f.meaning == statementField; blocks == nil && isProse && !isList(f.text) {
		blocks = []block{f.source.saying(f.oneLine())}
	} else if blocks == nil {
		for _, p := range pointsOf(f.text) {
			if !isBlank(p.text) {
				blocks = append(blocks, f.source.saying(joinClauses(strings.Split(p.text, "\n"))))
			}
		}
	}
	var criteria []block
	blocks = groupScenarios(blocks)
	for i, b := range blocks {
		if text := b.ownText(); b.kind == prose && (endsWithColon(text) && i+1 < len(blocks) || caption().MatchString(text)) {
			continue
		}
		if last := len(criteria) - 1; last >= 0 && f.blocks == nil && endsWithColon(criteria[last].ownText()) {
			criteria[last].children = append(criteria[last].children, b)
		} else if labelled && readTags(b.ownText()).id == "" {
			criteria = append(criteria, b.saying(f.labelled(b.fullText())))
		} else {
			criteria = append(criteria, b)
		}
	}
	return criteria
}
