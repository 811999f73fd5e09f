package apicase

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"sentinel/internal/datastore"
	"sentinel/internal/sample"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// probe finds a real record's key in a list.
type probe struct {
	url, path, stored string
}

// find fills a parameter of a request that reads: by a probe if some list has it, and otherwise from the test-data store.
func (g *generator) find(c *call, s *slot, i int) string {
	parents := c.slots[:slices.Index(c.slots, s)]
	p := s.parameters[i]
	name := datastore.NameFor(s.segment, p.name)
	if len(parents) > 0 { // a learned comment_id may belong to another issue, so this takes a name that is never learned
		name = strings.TrimPrefix(parents[len(parents)-1].noun+"_"+name, "_")
	}
	stored := name
	if len(s.parameters) > 1 { // and two learned values may belong to two records
		stored = "test_" + name
	}
	lists := slices.Concat([]*route{g.byKey[http.MethodGet+s.collection]}, g.lists[s.noun])
	if s.resource != nil {
		lists = slices.Concat(lists, g.lists[s.resource.slot.noun])
	}
	for _, list := range lists {
		if list == nil || !isUnder(parents, list.slots) || len(list.slots) < len(parents) && list.key != s.collection {
			continue
		}
		if path := g.pathIn(list, s.noun, p); path != "" && g.addProbe(c, list, name, probe{path: path, stored: stored}) {
			return variable(name)
		}
	}
	return "{{var:" + stored + "}}"
}

// findNamed fills a required field, such as ?customer_id=, of a request that reads.
func (g *generator) findNamed(c *call, field sample.Field, noun string, isID bool) string {
	if !isID {
		return ""
	}
	if !field.Required {
		return sample.Omit
	}
	name := datastore.NameFor(noun, "id")
	for _, list := range g.lists[noun] {
		path := g.pathIn(list, noun, parameter{name: name})
		if len(list.slots) == 0 && list != c.route && path != "" && g.addProbe(c, list, name, probe{path: path, stored: name}) {
			return variable(name)
		}
	}
	return "{{var:" + name + "}}"
}

func (g *generator) pathIn(list *route, noun string, p parameter) string {
	rows := g.rows(list)
	if rows.isScalar() {
		return rows.path
	}
	key, _ := g.keyIn(rows, noun, p)
	return key.path
}

// addProbe fills the list's own parameters from those of the call. It fails for a list that needs more than a URL.
func (g *generator) addProbe(c *call, list *route, name string, found probe) bool {
	if c.probes[name] != nil {
		return true
	}
	if !list.reads() {
		return false
	}
	request := g.sampler.Inputs(list.Operation, func(field sample.Field) string {
		if s, i := list.slotOf(field); s != nil {
			return g.fill(c, c.slots[slices.Index(list.slots, s)], i)
		}
		if !field.Required {
			return sample.Omit
		}
		return ""
	}).Valid
	spelled := arguments(request)
	query := cmp.Or(spelled.Get("query"), tree.NewMap())
	if spelled.Get("headers") != nil || request.Body != nil {
		return false
	}
	found.url = strings.TrimPrefix(spelled.Get("url").Text, http.MethodGet+" ")
	separator := "?"
	for _, member := range query.Members {
		text, isLiteral := template.Literal(member.Value.Text)
		if !member.Value.IsScalar() {
			return false
		} else if text = url.QueryEscape(text); !isLiteral {
			text = member.Value.Text
		}
		found.url, separator = found.url+separator+url.QueryEscape(member.Key)+"="+text, "&"
	}
	c.probes[name] = &found
	return true
}
