package reqcase

import (
	"slices"
	"strings"
)

// entry is a requirement or a criterion of one version of a document.
type entry struct {
	id          *string
	readID      string // before any is kept or given
	madeUp      bool
	title, text string // folded; a requirement's text is its module and title
	index       int    // among those of its kind
	criterion   *Criterion
	parent      *entry // a criterion's requirement
	children    []*entry
	partner     *entry // the same in the other version
}

// side is one version of a document.
type side struct{ requirements, criteria []*entry }

func newSide(requirements []Requirement) *side {
	s := &side{}
	for i := range requirements {
		req := &requirements[i]
		parent := &entry{
			id: &req.ID, readID: req.ID, madeUp: req.MadeUpID, title: fold(req.Title), text: "# " + fold(req.Module+" > "+req.Title), index: i,
		}
		for j := range req.Criteria {
			c := &req.Criteria[j]
			parent.children = append(parent.children, &entry{
				id: &c.ID, readID: c.ID, madeUp: c.MadeUpID, title: fold(c.Title), text: fold(c.Title + " " + c.Text),
				index: len(s.criteria) + j, criterion: c, parent: parent,
			})
		}
		if parent.title == "" && len(req.Criteria) > 0 {
			parent.text += parent.children[0].text
		}
		s.requirements, s.criteria = append(s.requirements, parent), append(s.criteria, parent.children...)
	}
	return s
}

func (s *side) all() []*entry { return slices.Concat(s.requirements, s.criteria) }

func fold(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }

// pairUp finds each entry's partner, going from the surest evidence to the weakest.
func pairUp(before, after *side) {
	spelled := func(e *entry, old bool) (string, bool) { return e.readID, old || !e.madeUp }
	text := func(e *entry, _ bool) (string, bool) { return e.text, true }
	pairBy(before.requirements, after.requirements, false, spelled)
	pairBy(before.criteria, after.criteria, false, spelled)
	pairBy(before.requirements, after.requirements, true, text)

	// Requirements with the same text are told apart by their criteria, and criteria with the same text by their requirements.
	pairBy(before.criteria, after.criteria, false, within(func(e *entry) string { return e.text }))
	pairBy(before.criteria, after.criteria, true, text)
	pairByCriteria(after.requirements)
	pairBy(before.requirements, after.requirements, false, text)
	pairBy(before.criteria, after.criteria, false, within(func(e *entry) string { return e.text }))
	pairBy(before.criteria, after.criteria, false, text)

	pairBy(before.criteria, after.criteria, true, within(func(e *entry) string {
		if e.madeUp {
			return e.title
		}
		return ""
	}))
	pairAlike(before.criteria, after.criteria)
	pairByCriteria(after.requirements)
}

type scoped struct {
	requirement *entry // the earlier version's
	text        string
}

// within makes a key that matches only in requirements that are partners.
func within(text func(*entry) string) func(*entry, bool) (scoped, bool) {
	return func(e *entry, old bool) (scoped, bool) {
		key := scoped{e.parent.partner, text(e)}
		if old {
			key.requirement = e.parent
		}
		return key, e.parent.partner != nil && key.text != ""
	}
}

// pairBy pairs entries that have the same key: in order, or only where the key is unique in both versions.
func pairBy[K comparable](before, after []*entry, unique bool, key func(e *entry, old bool) (K, bool)) {
	group := func(entries []*entry, old bool) map[K][]*entry {
		groups := map[K][]*entry{}
		for _, e := range entries {
			if k, ok := key(e, old); ok && e.partner == nil {
				groups[k] = append(groups[k], e)
			}
		}
		return groups
	}
	olds := group(before, true)
	for k, news := range group(after, false) {
		if same := olds[k]; !unique || len(same) == 1 && len(news) == 1 {
			for i := range min(len(same), len(news)) {
				pair(same[i], news[i])
			}
		}
	}
}

func pair(old, now *entry) { old.partner, now.partner = now, old }

// pairByCriteria pairs requirements by how many criteria they share, which sees through a renamed heading.
func pairByCriteria(after []*entry) {
	var candidates []candidate
	for _, now := range after {
		if now.partner != nil {
			continue
		}
		votes := map[*entry]int{}
		for _, child := range now.children {
			if child.partner != nil {
				votes[child.partner.parent]++
			}
		}
		for old, shared := range votes {
			candidates = append(candidates, candidate{old: old, now: now, score: float64(shared)})
		}
	}
	pairBest(candidates)
}
