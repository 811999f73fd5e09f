package apicase

import (
	"maps"
	"slices"

	"sentinel/internal/sample"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// plan is one case, or one flow, as it is put together.
type plan struct {
	*generator
	prefix                string // of its vars: a case's would hide a flow's of the same name
	vars                  *tree.Node
	setup, steps, cleanup []*tree.Node
	has                   map[string]bool // the variables that it probes for, and the links that it undoes
	owns                  map[*resource]bool
	pending               []undoing            // the cleanup of records that no step has deleted
	remade                map[*resource]string // the variable that tells that a deleted record has a successor
	uploads               map[string][]byte
	wanted                []string // variables that later steps read, of records that earlier steps make
	lock                  string
	writes, alone         bool
	needs                 []string // of the flows that it uses
}

func (g *generator) newPlan(prefix string) *plan {
	return &plan{
		generator: g, prefix: prefix, vars: tree.NewMap(), has: map[string]bool{}, owns: map[*resource]bool{},
		remade: map[*resource]string{}, uploads: map[string][]byte{},
	}
}

// provide adds to the setup whatever makes or finds the records that some steps use.
func (p *plan) provide(c *call, steps ...*tree.Node) {
	for _, name := range template.Names(tree.NewList(steps...)) {
		if p.has[name] {
			continue
		}
		if look := c.probes[name]; look != nil {
			p.has[name] = true
			p.provide(c, tree.NewString(look.url))
			p.setup = append(p.setup, step("PROBE_API", line("url", look.url, "path", look.path, "name", name, "stored", look.stored)))
		} else if v := p.values[name]; v != nil && c.supply == made {
			if v.used = true; !p.owns[v.of] {
				p.prepare(p.call(v.of.create, made))
			}
		}
	}
}

// prepare makes a valid call in the setup, through its flow.
func (p *plan) prepare(c *call) {
	if c.creates != nil {
		p.owns[c.creates.of] = true
	}
	spelled := arguments(p.valid(c))
	p.provide(c, spelled)
	p.setup = append(p.setup, step("USE", tree.NewString(p.flowOf(c))))
	p.needs = append(p.needs, needsOf(spelled)...)
	if of := p.deletes(c); of != nil {
		p.setup = append(p.setup, p.deleted(of)...)
	} else if c.creates != nil {
		p.setup = append(p.setup, p.replaced(c.creates.of)...)
	}
	p.undo(c)
}

// send returns the steps of one request: the request, and what keeps track of the record that it may create or rename.
// The request that it returns has variables in place of mocks, for the fields that pin names.
func (p *plan) send(c *call, request sample.Request, prefix string, pin bool) ([]*tree.Node, sample.Request) {
	maps.Copy(p.uploads, request.Files())
	var after []*tree.Node
	keep := func(name string, pairs ...string) {
		after = append(after, step("EXTRACT_VARIABLE", line(slices.Concat([]string{"name", name}, pairs, []string{"if_status", "2xx"})...)))
	}
	for _, member := range membersOf(request) {
		field := parameter{name: member.Key, in: "body"}
		key := p.ownKey(c.route, sample.Field{In: "body", Place: member.Key, Name: member.Key})
		if isFresh(member.Value) && (pin || key != nil) {
			request = p.pin(request, field)
			if key != nil {
				keep(key.variable, "value", sentValue(request, field).Text)
			}
		}
	}
	for i, from := range sourcesOf(c) {
		switch name := prefix + c.creates.of.keys[i].variable; {
		case from.path != "":
			keep(name, "path", from.path)
		case from.header != "":
			keep(name, "header", from.header, "pattern", `([^/?#]+)/?(?:[?#].*)?$`)
		case textOf(sentValue(request, from.sent)) != "":
			request = p.pin(request, from.sent)
			keep(name, "value", sentValue(request, from.sent).Text)
		}
	}
	return append([]*tree.Node{requestStep(arguments(request))}, after...), request
}

func membersOf(request sample.Request) []tree.Member {
	if request.Body == nil {
		return nil
	}
	return request.Body.Members
}

func sourcesOf(c *call) []source {
	if c.creates == nil {
		return nil
	}
	return c.creates.sources
}

// pin moves a mock into vars, so that it is the same each time that it is used.
func (p *plan) pin(request sample.Request, field parameter) sample.Request {
	sent := sentValue(request, field)
	if !isFresh(sent) {
		return request
	}
	name := p.prefix + snake(field.name)
	for p.vars.Get(name) != nil {
		name = "next_" + name
	}
	p.vars.Set(name, sent)
	return withValue(request, field, tree.NewString(variable(name)))
}

// needsOf lists what a person may have to give for some steps.
func needsOf(steps *tree.Node) (needs []string) {
	for _, name := range template.Secrets(steps) {
		needs = append(needs, "secret:"+name)
	}
	for _, name := range template.StoredNames(steps) {
		needs = append(needs, "var:"+name)
	}
	return needs
}
