package apicase

import (
	"net/http"
	"slices"
	"strings"

	"sentinel/internal/datastore"
	"sentinel/internal/sample"
)

// supply is where a request's records come from.
type supply uint8

const (
	made  supply = iota // the case creates them
	found               // they are real: from the test-data store, or a probe
)

const (
	// freshName has only letters and digits, which every kind of name allows.
	freshName   = "sentinel{{mock:random:10}}"
	freshNumber = "{{mock:phone}}" // eleven digits, far beyond any counter
	peopleWords = "owner assignee assignees reviewer reviewers parent"
	tokenFields = "sha etag revision"
)

// call is a route with the inputs of its requests.
type call struct {
	*route
	supply supply
	inputs *sample.Inputs
	probes map[string]*probe // by variable
	flow   string            // the file of the valid call, once a case has used it
}

type callKey struct {
	*route
	supply
}

func (g *generator) call(r *route, from supply) *call {
	if c := g.calls[callKey{r, from}]; c != nil {
		return c
	}
	c := &call{route: r, supply: from, probes: map[string]*probe{}}
	c.inputs = g.sampler.Inputs(r.Operation, func(field sample.Field) string { return g.refer(c, field) })
	g.calls[callKey{r, from}] = c
	return c
}

func variable(name string) string { return "{{" + name + "}}" }

// slotOf returns the slot that a field belongs to, and its place there.
func (r *route) slotOf(field sample.Field) (*slot, int) {
	for _, s := range r.slots {
		for i, p := range s.parameters {
			if p.in == field.In && (p.name == field.Place || p.name+"[0]" == field.Place) {
				return s, i
			}
		}
	}
	return nil, 0
}

// refer decides each value that addresses or mentions a record.
func (g *generator) refer(c *call, field sample.Field) string {
	if s, i := c.slotOf(field); s != nil {
		return g.fill(c, s, i)
	}
	isTop := field.In == "body" && field.Place == field.Name
	noun, id := referent(field.Name)
	switch own := g.ownKey(c.route, field); {
	case own != nil && c.renames(field):
		return freshName
	case own != nil && field.Required:
		return variable(own.variable)
	case own != nil:
		return sample.Omit
	case c.creates != nil && isTop && c.creates.chooses(field.Name) && id == "":
		return ""
	case c.signsIn():
		return ""
	case id != "" && isTop && (noun == "" || noun == c.noun), isTop && among(field.Name, tokenFields):
		return g.ownField(c, field)
	case id != "" && noun == "": // category.id
		field.Name = field.Parent + "_id"
	}
	return g.reference(c, field, id != "")
}

// fill gives one parameter of a slot its value.
func (g *generator) fill(c *call, s *slot, i int) string {
	p := s.parameters[i]
	switch {
	case c.creates != nil && c.item && s == c.last():
		return g.freshParameter(c, p)
	case c.supply == found:
		return g.find(c, s, i)
	case g.canMake(s.resource):
		return variable(s.values[i].variable)
	}
	return given(datastore.NameFor(s.segment, p.name))
}

// given is a value that a person chooses for requests that write. No run learns such a name.
func given(name string) string { return "{{var:test_" + name + "}}" }

func (g *generator) freshParameter(c *call, p parameter) string {
	for _, declared := range c.Parameters {
		schema := g.shapeOf(declared.Schema, "").schema
		if declared.In != p.in || declared.Name != p.name {
			continue
		}
		if textOf(schema.Get("format")) == "uuid" {
			return "{{mock:uuid}}"
		}
		if schema.Get("pattern") != nil || schema.Get("maxLength") != nil {
			return ""
		}
	}
	return freshName
}

func (made *creation) chooses(name string) bool {
	return slices.ContainsFunc(made.sources, func(from source) bool { return from.sent.in == "body" && from.sent.name == name })
}

// ownKey returns the key that a field of a write's body would change, such as the name of the record in the path.
func (g *generator) ownKey(r *route, field sample.Field) *value {
	s := r.last()
	if s == nil || r.creates != nil || field.In != "body" || field.Place != field.Name || !g.canMake(s.resource) {
		return nil
	}
	if !r.item && !r.renames(field) {
		return nil
	}
	name := strings.TrimPrefix(squash(field.Name), "new")
	for i, key := range s.resource.keys {
		sent := s.resource.create.creates.sources[i].sent.name
		isLastName := i == len(s.resource.keys)-1 && sent != "" && name == "name"
		if name == squash(key.field) || name == squash(sent) || isLastName && (r.renames(field) || s.resource.slot.parameters[i].kind == "string") {
			if _, id := referent(key.field); id == "" {
				return key
			}
		}
	}
	return nil
}

func (r *route) renames(field sample.Field) bool {
	return words(field.Name)[0] == "new" || mentions(r.segment+" "+r.ID+" "+r.Summary, "rename")
}

// ownField fills the id, or the sha, in a body: that of the record in the path, and never an example's, which may be a real record's.
func (g *generator) ownField(c *call, field sample.Field) string {
	if s := c.last(); c.item && c.creates == nil && c.supply == made && g.canMake(s.resource) {
		name := field.Name
		if _, id := referent(name); id != "" && g.valueOf(s.resource, name) == nil {
			name = id
		}
		if own := g.valueOf(s.resource, name); own != nil {
			return variable(own.variable)
		}
	}
	switch _, id := referent(field.Name); {
	case !field.Required:
		return sample.Omit
	case id == "" || c.creates == nil:
		return given(datastore.NameFor(c.segment, field.Name))
	case field.Type != "string":
		return freshNumber
	}
	return "{{mock:uuid}}"
}

// reference fills a field that may name another record.
func (g *generator) reference(c *call, field sample.Field, isID bool) string {
	noun := g.nounIn(field.Name)
	if noun == c.noun && !isID && c.method != http.MethodGet && (c.creates != nil || c.item) {
		return "" // the record's own tag_name or content
	}
	if field.In != "body" && !field.Required || noun == "" {
		if !field.Required && (isID || among(snake(field.Name), peopleWords)) {
			return sample.Omit
		}
		if s := c.last(); isID && field.In == "body" && c.item && c.creates == nil && c.supply == made && g.canMake(s.resource) {
			if own := g.valueOf(s.resource, field.Name); own != nil { // an update keeps what the record refers to
				return variable(own.variable)
			}
		}
		return g.sameAsPath(c, field)
	}
	if c.supply == found {
		return g.findNamed(c, field, noun, isID)
	}
	other, v := g.named(field.Name, field.Type, c.slots)
	isItself := c.creates != nil && other == c.creates.of
	switch {
	case other != nil && !isItself && (isID || field.Required) && g.canMake(other):
		return variable(v.variable)
	case !field.Required && (isID || other != nil):
		return sample.Omit
	case isID:
		return given(snake(field.Name))
	}
	return ""
}

// sameAsPath gives a body's owner the value of the path's {owner}.
func (g *generator) sameAsPath(c *call, field sample.Field) string {
	for _, s := range c.parents() {
		at := slices.IndexFunc(s.parameters, func(p parameter) bool { return p.name == field.Name })
		if at >= 0 && !isGeneric(field.Name) && c.creates == nil {
			return g.fill(c, s, at)
		}
	}
	return ""
}
