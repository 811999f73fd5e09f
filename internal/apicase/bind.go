package apicase

import (
	"net/http"
	"slices"
	"strings"
)

// bind says which record fills a slot.
func (g *generator) bind(r *route, s *slot, parents []*slot) {
	if s.own.create != nil {
		s.resource, s.values = s.own, s.own.keys
		return
	}
	s.resource, s.values = g.referredTo(s, parents)
	if other := s.resource; other != nil && other.read == nil && r.method == http.MethodGet && r.item && s == r.last() &&
		s.noun == other.slot.noun && len(parents) <= len(other.parents) {
		other.read = r
	}
}

// referredTo finds the record of another path that a slot names. A wrong guess would address somebody else's record,
// so a bare {id} needs the same noun, the same schema, and a parent that confines it.
func (g *generator) referredTo(s *slot, parents []*slot) (*resource, []*value) {
	if s.own.hasCollectionCreator && len(parents) == 0 {
		return nil, nil
	}
	last := s.parameters[len(s.parameters)-1]
	if !isGeneric(last.name) {
		if other := g.nearest(g.byParameters[spelling(s)], s.own, parents); other != nil {
			if _, id := referent(last.name); id == "" || len(other.parents) == 0 || other.slot.noun == s.noun {
				return other, other.keys
			}
		}
		if other, v := g.named(last.name, last.kind, parents); other != nil && other != s.own && len(s.parameters) == 1 {
			return other, []*value{v}
		}
	}
	var holds shape
	if s.own.read != nil {
		holds = g.record(s.own.read)
	}
	if s.own.list != nil && holds.kind == "" {
		holds = g.rows(s.own.list)
	}
	candidates := g.byNoun[s.noun]
	if last.kind == "string" && !isGeneric(last.name) { // {collaborator} in a list of users: a made-up name hits nothing real
		candidates = g.makersOf(holds)
	} else if len(parents) == 0 {
		return nil, nil
	}
	other := g.nearest(slices.DeleteFunc(slices.Clone(candidates), func(other *resource) bool {
		return other.create == nil || !g.sameSchema(holds, g.record(other.create))
	}), s.own, parents)
	if other == nil || len(s.parameters) > 1 {
		return nil, nil
	}
	if _, field := g.keyIn(holds, s.noun, last); field != "" && g.valueOf(other, field) != nil {
		return other, []*value{g.valueOf(other, field)}
	}
	return nil, nil
}

// makersOf lists the resources whose records have a schema.
func (g *generator) makersOf(record shape) []*resource {
	if len(g.bySchema) == 0 {
		for _, r := range g.routes {
			if r.creates != nil && r.creates.of.create == r {
				g.bySchema[g.record(r).schema] = append(g.bySchema[g.record(r).schema], r.creates.of)
			}
		}
	}
	return g.bySchema[record.schema]
}

// nearest picks the candidate that can be created and lies under the same top record, or else under none.
func (g *generator) nearest(candidates []*resource, except *resource, parents []*slot) (best *resource) {
	for _, other := range candidates {
		switch {
		case other.create == nil || other == except:
		case len(other.parents) > 0 && isUnder(parents, other.parents[:1]):
			return other
		case len(other.parents) == 0 && (best == nil || len(parents) > 0 && sharesStart(other.slot, parents[0])):
			best = other
		}
	}
	return best
}

func sharesStart(a, b *slot) bool {
	return strings.HasPrefix(b.key, strings.TrimSuffix(a.collection, a.segment))
}

// named finds the record that a name such as petId, repo_name or milestone refers to, and the field that is meant.
func (g *generator) named(name, kind string, parents []*slot) (*resource, *value) {
	noun := g.nounIn(name)
	other := g.nearest(g.byNoun[noun], nil, parents)
	if _, id := referent(name); other == nil && id != "" && len(g.byNoun[noun]) == 1 && g.byNoun[noun][0].create != nil {
		other = g.byNoun[noun][0]
	}
	if other == nil {
		return nil, nil
	}
	p := parameter{name: name, kind: kind}
	if g.nounOf(name) == noun {
		p.name = noun
	}
	_, field := g.keyIn(g.record(other.create), noun, p)
	if _, id := referent(name); field == "" && len(other.keys) == 1 {
		if _, keyID := referent(other.keys[0].field); (id == "") == (keyID == "") {
			field = other.keys[0].field
		}
	}
	if v := g.valueOf(other, field); v != nil {
		return other, v
	}
	return nil, nil
}

// nounIn returns the known noun that a name refers to, or "": product for product_id, main_product_id, product_name and products.
func (g *generator) nounIn(name string) string {
	noun, id := referent(name)
	if id == "" {
		noun = g.nounOf(strings.TrimSuffix(snake(name), "_name"))
	}
	for noun != "" && len(g.byNoun[noun])+len(g.lists[noun]) == 0 {
		if _, noun, _ = strings.Cut(noun, "_"); id == "" {
			return ""
		}
	}
	return noun
}

// valueOf returns the variable for a field of a new record, or nil if its creation does not tell that field.
func (g *generator) valueOf(of *resource, field string) *value {
	for _, v := range slices.Concat(of.keys, of.extras) {
		if squash(v.field) == squash(field) {
			return v
		}
	}
	found, key := g.field(g.record(of.create), field)
	if !found.isScalar() {
		return nil
	}
	of.extras = append(of.extras, g.newValue(of, key))
	return of.extras[len(of.extras)-1]
}
