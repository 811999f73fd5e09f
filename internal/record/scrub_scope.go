package record

import (
	"slices"

	"sentinel/internal/guard"
)

// Masked is the scope as a plan of these cases would keep it.
func (scope Scope) Masked(cases []Case, masker *guard.Masker) Scope {
	s := scrubber{masker: masker}
	return s.plan(&Plan{Scope: scope, Cases: cases}).Scope
}

// leftOutValues masks the first of those that were loaded before a planned case, and returns the others. What is masked in one case
// is then masked in the later ones, so only in this order has each case the fingerprint that it has in a whole run.
func (s *scrubber) leftOutValues(pending []LeftOut, before int, everywhere *literals) []LeftOut {
	for ; len(pending) > 0 && pending[0].Before <= before; pending = pending[1:] {
		if whole := pending[0].Whole; whole != nil {
			pending[0].Whole = new(s.caseValues(*whole, everywhere))
		}
	}
	return pending
}

// scope masks the rest of a plan's own copy of it.
func (s *scrubber) scope(plan *Plan) {
	covered := map[string]bool{}
	for i := range plan.LeftOut {
		c := &plan.LeftOut[i]
		if whole, rows := c.Whole, c.Rows; whole != nil {
			s.caseSources(whole)
			*c = whole.Labels()
			c.Rows, c.Fingerprint = rows, whole.Fingerprint()
		} else {
			c.Name, c.File, c.Scenario, c.Tags, c.Covers = s.text(c.Name), valid(c.File), s.text(c.Scenario), mapped(c.Tags, s.text), mapped(c.Covers, s.text)
		}
		for _, id := range c.Covers {
			covered[id] = true
		}
	}
	if len(plan.Requirements) == 0 {
		return
	}
	for i := range plan.Cases {
		for _, id := range plan.Cases[i].AllCovers() {
			covered[id] = true
		}
	}
	plan.Requirements = mapped(plan.Requirements, func(r Requirement) Requirement {
		r.ID, r.Title, r.Module, r.File, r.Criteria = s.text(r.ID), s.text(r.Title), s.text(r.Module), valid(r.File), slices.Clone(r.Criteria)
		for i := range r.Criteria {
			k := &r.Criteria[i]
			// With no case, no step shows which word of a sentence is the password. The last word keeps the text from reading as one name.
			if k.ID = s.text(k.ID); covered[k.ID] || guard.Sensitive(k.Text+" here") {
				k.Text = ""
			}
			k.Text = s.text(k.Text)
		}
		return r
	})
}
