package apicase

import (
	"net/http"
	"slices"

	"sentinel/internal/tree"
)

// undoing is a step of the cleanup, with the records that must still exist when it is taken.
type undoing struct {
	use   *tree.Node
	needs []*resource
}

// undo puts what reverses a call at the start of the cleanup.
func (p *plan) undo(c *call) {
	p.writes = p.writes || !c.reads()
	if c.creates != nil {
		p.remove(c.creates.of, "")
	} else if closer := p.closer(c.route); closer != nil && !p.has[closer.Name()] {
		p.has[closer.Name()] = true
		guard := c.last().values[len(c.last().values)-1].variable
		p.cleanUp(line("flow", p.removalFlow(closer), "if_set", guard), closer.slots)
	}
}

func (p *plan) cleanUp(use *tree.Node, slots []*slot, needs ...*resource) {
	for _, s := range slots {
		needs = append(needs, s.resource)
	}
	p.pending = append(p.pending, undoing{use, needs})
	p.cleanup = slices.Insert(p.cleanup, 0, step("USE", use))
}

// isRemovable is false for a record that goes with its parent.
func (g *generator) isRemovable(of *resource) bool {
	return of.remove != nil && g.hazard(of.remove).IsZero()
}

// remove deletes a record in the cleanup, if the variables with that prefix have been set.
func (p *plan) remove(of *resource, prefix string) {
	if !p.isRemovable(of) {
		return
	}
	use, guard, needs := line("flow", p.removalFlow(of.remove)), prefix+of.keys[len(of.keys)-1].variable, []*resource{of}
	if prefix != "" {
		with := line()
		for _, key := range of.keys {
			with.Set(key.variable, tree.NewString(variable(prefix+key.variable)))
		}
		use.Set("with", with).Style, needs = tree.Block, nil
	} else if p.remade[of] != "" {
		guard = p.remade[of]
	}
	p.cleanUp(use.Set("if_set", tree.NewString(guard)), of.create.parents(), needs...)
}

// deleted returns the step that follows a DELETE of a record. The cleanup then passes over it and what lay below it,
// since the server may have given their IDs to somebody else's records.
func (p *plan) deleted(of *resource, condition ...string) []*tree.Node {
	name, before := p.flag(of, "deleted"), len(p.pending)
	p.pending = slices.DeleteFunc(p.pending, func(u undoing) bool {
		isGone := slices.Contains(u.needs, of)
		if isGone {
			u.use.Set("unless_set", tree.NewString(name))
		}
		return isGone
	})
	if len(p.pending) == before {
		return nil
	}
	p.remade[of] = p.flag(of, "remade")
	return []*tree.Node{raise(name, condition...)}
}

// replaced returns the step that follows a create whose variables still hold the keys of a deleted record.
func (p *plan) replaced(of *resource, condition ...string) []*tree.Node {
	if p.remade[of] == "" {
		return nil
	}
	return []*tree.Node{raise(p.remade[of], condition...)}
}

// discard deletes a record in the setup.
func (p *plan) discard(of *resource) {
	p.setup = append(p.setup, step("USE", tree.NewString(p.removalFlow(of.remove))))
	p.setup = append(p.setup, p.deleted(of)...)
}

// deletes returns the resource whose record a call deletes, if it is the case's own.
func (g *generator) deletes(c *call) *resource {
	if c.method != http.MethodDelete {
		return nil
	}
	return g.subject(c)
}

// flag names a variable that no other has.
func (p *plan) flag(of *resource, event string) string {
	name := of.name + "_" + event
	for p.has[name] || p.values[name] != nil {
		name += "_again"
	}
	p.has[name] = true
	return name
}

func raise(flag string, condition ...string) *tree.Node {
	return step("EXTRACT_VARIABLE", line(slices.Concat([]string{"name", flag, "value", "yes"}, condition)...))
}
