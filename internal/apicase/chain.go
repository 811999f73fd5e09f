package apicase

import (
	"slices"

	"sentinel/internal/openapi"
	"sentinel/internal/sample"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// chainCase creates a record, reads it, finds it in its list, updates it, deletes it and sees that it is gone.
func (g *generator) chainCase(c *call) *plan {
	if c.creates == nil || c.creates.of.create != c.route || !g.canMake(c.creates.of) {
		return nil
	}
	of := c.creates.of
	p := g.begin(c)
	for _, later := range append(slices.Clone(of.updates), of.read, of.remove) {
		if later != nil {
			p.wanted = append(p.wanted, template.Names(arguments(g.valid(g.call(later, made))))...)
		}
	}
	p.accepts(c, g.valid(c), "")
	alone := len(p.steps)
	p.isListed(of)
	for _, update := range of.updates {
		change := g.call(update, made)
		// A change of state may forbid the next step, so it is left to the update's own cases.
		if g.hazard(update).IsZero() && !slices.ContainsFunc(membersOf(g.valid(change)), isState) {
			p.accepts(change, g.valid(change), "")
		}
	}
	if of.remove != nil && g.hazard(of.remove).IsZero() {
		remove := g.call(of.remove, made)
		p.accepts(remove, g.valid(remove), "")
	}
	if len(p.steps) == alone {
		return nil
	}
	return p
}

func isState(member tree.Member) bool { return mentions(member.Key, "status state archived") }

// get reads a record or a list that needs no other record than those that the case has.
func (p *plan) get(r *route) bool {
	if r == nil || !r.reads() || slices.ContainsFunc(r.slots, func(s *slot) bool { return !p.canMake(s.resource) }) {
		return false
	}
	c := p.call(r, made)
	p.try(c, p.valid(c), "", false)
	return true
}

// readsBack checks that the values that were sent are kept: by reading the record, or else in the write's own answer.
func (p *plan) readsBack(of *resource, c *call, sent sample.Request, only string) {
	if documents(c.route, "202") { // the work may not be done yet
		return
	}
	record := p.record(c.route)
	if p.get(of.read) {
		record = p.record(of.read)
		p.steps = append(p.steps, p.succeeded(of.read)...)
	}
	p.steps = append(p.steps, p.echoes(record, c, sent, only)...)
}

func (p *plan) isGone(of *resource) {
	if of.remove != nil && !documents(of.remove, "202") && p.get(of.read) {
		p.steps = append(p.steps, answeredWith(of.read, "404", "410")...)
		p.alone = true // a server may give the ID to the next record that another case creates
	}
}

// isListed reads the record's list, and looks for the record if it cannot be on another page.
func (p *plan) isListed(of *resource) {
	if of.list == nil || p.rows(of.list).kind == "" || !p.get(of.list) {
		return
	}
	p.steps = append(p.steps, p.succeeded(of.list)...)
	rows, key := p.rows(of.list), of.keys[len(of.keys)-1]
	field, name := p.field(rows, key.field)
	isWhole := rows.path == "$[*]" && !slices.ContainsFunc(of.list.Parameters, func(q openapi.Parameter) bool { return q.In == "query" })
	from := of.create.creates.sources[len(of.keys)-1]
	if name != "" && field.isScalar() && (isWhole || len(of.list.slots) > 0) && (from.path != "" || field.kind == "string") {

		p.steps = append(p.steps, step("ASSERT_JSON_PATH", line("path", field.path, "contains", variable(key.variable))))
	}
}
