package apicase

import (
	"cmp"
	"net/http"
	"path"
	"slices"
	"strings"

	"sentinel/internal/datastore"
	"sentinel/internal/tree"
)

// resource is one kind of record, at one path.
type resource struct {
	slot                 *slot   // as its first route spells it
	parents              []*slot // above it in that path
	name                 string  // unique, such as product or org_label
	keys                 []*value
	extras               []*value // other fields that some request needs
	create               *route   // the simplest of those that create it
	read, remove, list   *route
	updates              []*route
	checked, canBeMade   bool
	hasCollectionCreator bool
}

// value is one field of a record that a case made, and the variable that holds it.
type value struct {
	of              *resource
	variable, field string
	used            bool
}

// creation says where each key of a new record is found.
type creation struct {
	of      *resource
	sources []source
}

// source is a place in the response, or else what the request sent.
type source struct {
	path, header string
	sent         parameter // the field of the request that chooses the key, if one does
}

// discover works out the resources, and what fills each slot.
func (g *generator) discover() {
	for _, operation := range g.document.Operations {
		r := g.routeOf(operation)
		g.routes, g.byOperation[operation] = append(g.routes, r), r
		if g.byKey[r.method+r.key] == nil {
			g.byKey[r.method+r.key] = r
		}
		for i, s := range r.slots {
			g.register(s, r.slots[:i])
		}
		if r.method == http.MethodGet && !r.item && g.rows(r).kind != "" {
			g.lists[r.noun] = append(g.lists[r.noun], r)
		}
	}
	for _, r := range g.routes {
		g.assignRole(r)
	}
	for _, r := range g.routes {
		g.findCreation(r)
	}
	for _, r := range g.routes { // after the others, since PUT /teams/{id}/members/{username} creates no user
		g.findNamedCreation(r)
	}
	for _, r := range g.routes {
		for i, s := range r.slots {
			g.bind(r, s, r.slots[:i])
		}
	}
}

func (g *generator) register(s *slot, parents []*slot) {
	if s.own = g.resources[s.key]; s.own != nil {
		return
	}
	s.own = &resource{slot: s, parents: parents, list: g.byKey[http.MethodGet+s.collection]}
	g.resources[s.key] = s.own
	g.byNoun[s.noun] = append(g.byNoun[s.noun], s.own)
	g.byCollection[s.collection] = append(g.byCollection[s.collection], s.own)
	g.byGroup[path.Dir(s.collection)] = append(g.byGroup[path.Dir(s.collection)], s.own)
	g.byParameters[spelling(s)] = append(g.byParameters[spelling(s)], s.own)
}

func spelling(s *slot) (joined string) {
	for _, p := range s.parameters {
		joined += "/" + squash(p.name)
	}
	return joined
}

func (g *generator) assignRole(r *route) {
	if !r.item {
		return
	}
	own := r.last().own
	own.list = g.byKey[http.MethodGet+own.slot.collection]
	switch r.method {
	case http.MethodGet:
		own.read = cmp.Or(own.read, r)
	case http.MethodDelete:
		if own.remove == nil && (r.last().parameters[0].in == "body" || len(g.input(r.Operation).required) == 0) && !g.reachesOut(r) {
			own.remove = r
		}
	case http.MethodPut, http.MethodPatch:
		own.updates = append(own.updates, r)
	}
}

// findCreation looks for what a POST to a collection creates: a record below it, or one of that name and schema elsewhere.
func (g *generator) findCreation(r *route) {
	if r.method != http.MethodPost || r.item || g.isHarmless(r) {
		return
	}
	candidates := slices.Clone(g.byCollection[r.key])
	for _, own := range candidates {
		own.hasCollectionCreator = true
	}
	if len(candidates) == 0 {
		candidates = slices.DeleteFunc(slices.Concat(g.linked(r), g.byNoun[r.noun], g.byGroup[r.key]), func(other *resource) bool {
			alike := other.read != nil && g.sameSchema(g.record(other.read), g.record(r)) || slices.Contains(g.linked(r), other)
			return !alike || !isUnder(r.slots, other.parents)
		})
	}
	slices.SortStableFunc(candidates, func(a, b *resource) int { return len(a.slot.parameters) - len(b.slot.parameters) })
	for _, candidate := range candidates {
		if sources := g.sources(r, candidate); sources != nil {
			g.adopt(r, candidate, sources)
			return
		}
	}
}

// linked lists the resources to which a route's links hand the new record's own ID.
func (g *generator) linked(r *route) (found []*resource) {
	for _, response := range successes(r.Operation) {
		for _, link := range response.Links {
			if to := g.byOperation[link.Operation]; to != nil && to.item && g.byKey[http.MethodPost+to.last().collection] == nil {
				path := linkedPath(link.Parameters, to.last().parameters[0])
				if path == g.record(r).path+".id" || path != "" && response.Status == "201" && to.method == http.MethodDelete {
					found = append(found, to.last().own)
				}
			}
		}
	}
	return found
}

func linkedPath(expressions map[string]string, p parameter) string {
	pointer, found := strings.CutPrefix(cmp.Or(expressions[p.name], expressions[p.in+"."+p.name]), "$response.body#/")
	if !found {
		return ""
	}
	path := "$"
	for key := range strings.SplitSeq(pointer, "/") {
		if tree.IsNumber(key) {
			path += "[" + key + "]"
		} else {
			path = below(path, strings.NewReplacer("~1", "/", "~0", "~").Replace(key))
		}
	}
	return path
}

func (g *generator) sameSchema(a, b shape) bool { return a.kind == "object" && a.schema == b.schema }

func isUnder(slots, parents []*slot) bool {
	return len(parents) <= len(slots) && slices.EqualFunc(slots[:len(parents)], parents, func(a, b *slot) bool { return a.key == b.key })
}

// sources finds every key of the record that a route creates, or returns nil.
func (g *generator) sources(r *route, of *resource) (found []source) {
	for i, p := range of.slot.parameters {
		var from source
		answered, field := g.keyIn(g.record(r), of.slot.noun, p)
		from.path = answered.path
		if sent, key := g.keyIn(shape{fields: g.scalars(g.input(r.Operation))}, of.slot.noun, p); key != "" {
			_, id := referent(key)
			// An optional ID in the body is the server's to choose, and a field that the answer calls otherwise is another field.
			if (id == "" || slices.Contains(g.input(r.Operation).required, key)) && (field == "" || id == "" || field == key) {
				from.sent = parameter{key, "body", sent.kind}
			}
		}
		for _, response := range successes(r.Operation) {
			for _, link := range response.Links {
				if to := g.byOperation[link.Operation]; to != nil && to.last() != nil && to.last().own == of {
					from.path = cmp.Or(linkedPath(link.Parameters, to.last().parameters[i]), from.path)
				}
			}
			for _, header := range response.Headers {
				if strings.EqualFold(header.Name, "Location") && from.path == "" && len(of.slot.parameters) == 1 {
					from.header = header.Name
				}
			}
		}
		if from == (source{}) {
			return nil
		}
		found = append(found, from)
	}
	return found
}

// findNamedCreation looks for a PUT or POST that creates a record under the name in its path.
func (g *generator) findNamedCreation(r *route) {
	if !r.item || !among(r.method, "PUT POST") || g.isHarmless(r) {
		return
	}
	s := r.last()
	p := s.parameters[0]
	says := documents(r, "201") || mentions(r.ID+" "+r.Summary, "create creates add adds upsert") || strings.Contains(r.Summary, "创建") ||
		among(words(r.Summary)[0], "put set store upload") && !documents(r, "404")
	if post := g.byKey[http.MethodPost+r.key]; !says || s.own.create != nil || post != nil && post != r && r.method == http.MethodPut {
		return
	}
	if other, _ := g.referredTo(s, r.parents()); other == nil && len(s.parameters) == 1 && p.in == "path" && p.kind == "string" &&
		!mentions(p.name, "sha hash digest") {
		g.adopt(r, s.own, []source{{sent: p}})
		s.own.updates = slices.DeleteFunc(s.own.updates, func(update *route) bool { return update == r })
	}
}

func (g *generator) adopt(r *route, of *resource, sources []source) {
	r.creates = &creation{of, sources}
	if of.create == nil || len(r.slots) < len(of.create.slots) || len(r.slots) == len(of.create.slots) && of.create.Deprecated {
		of.create = r
	}
	if of.keys != nil {
		return
	}
	of.name = cmp.Or(of.slot.noun, "record")
	if len(g.byNoun[of.slot.noun]) > 1 && len(of.parents) > 0 && of.parents[len(of.parents)-1].noun != "" {
		of.name = of.parents[len(of.parents)-1].noun + "_" + of.name
	}
	of.name = g.resourceNames.unique(of.name, "_")
	for i, p := range of.slot.parameters {
		_, field := g.keyIn(g.record(r), of.slot.noun, p)
		of.keys = append(of.keys, g.newValue(of, cmp.Or(field, sources[i].sent.name, p.name)))
	}
}

func (g *generator) newValue(of *resource, field string) *value {
	name := of.name + "_" + strings.TrimPrefix(datastore.NameFor("", field), of.slot.noun+"_")
	v := &value{of: of, field: field, variable: g.variableNames.unique(name, "_")}
	g.values[v.variable] = v
	return v
}
