package apicase

import (
	"net/http"
	"slices"
	"strings"

	"sentinel/internal/openapi"
)

// route is an operation as REST would spell it: POST /user/delete?id= is DELETE /user/{id}.
type route struct {
	*openapi.Operation
	method        string
	key           string // the path without verbs and parameters' names
	segment, noun string // the last fixed segment, and its singular
	slots         []*slot
	item          bool      // the path ends in its last slot
	creates       *creation // nil unless it makes a record that can be addressed afterwards
}

// slot is the parameters that address one record: {id}, or {owner}/{repo}.
type slot struct {
	key, collection string // the route's key up to its end, and up to its start
	segment, noun   string
	parameters      []parameter
	own             *resource // what lives at this path
	resource        *resource // what a case makes to fill it: own, another that it refers to, or nil
	values          []*value  // of resource, one for each parameter
}

type parameter struct{ name, in, kind string }

func (r *route) last() *slot {
	if len(r.slots) == 0 {
		return nil
	}
	return r.slots[len(r.slots)-1]
}

// parents are the slots above what the route addresses.
func (r *route) parents() []*slot {
	if r.item {
		return r.slots[:len(r.slots)-1]
	}
	return r.slots
}

func (r *route) isSafeMethod() bool { return among(r.Method, "GET HEAD OPTIONS TRACE") }

func (g *generator) routeOf(operation *openapi.Operation) *route {
	r := &route{Operation: operation, method: operation.Method}
	named := false
	segments := strings.FieldsFunc(strings.NewReplacer("{", "/{", "}", "}/").Replace(operation.Path), func(c rune) bool { return c == '/' })
	for i, segment := range segments {
		at := slices.IndexFunc(operation.Parameters, func(p openapi.Parameter) bool { return p.In == "path" && "{"+p.Name+"}" == segment })
		if at >= 0 {
			if schema := g.shapeOf(operation.Parameters[at].Schema, ""); schema.schema.Get("enum") == nil {
				r.address(parameter{operation.Parameters[at].Name, "path", schema.kind})
				continue
			}
		}
		isLast := !slices.ContainsFunc(segments[i+1:], func(s string) bool { return s[0] != '{' })
		if method := methodOf(segment, r); isLast && method != "" {
			r.method, named = method, true
		} else if segment != ".json" {
			r.key, r.item = r.key+"/"+segment, false
			r.segment, r.noun = segment, g.nounOf(segment)
		}
	}
	if !r.item && r.method != http.MethodPost {
		g.addressByField(r, named)
	}
	return r
}

func (r *route) address(p parameter) {
	if !r.item {
		r.slots = append(r.slots, &slot{collection: r.key, segment: r.segment, noun: r.noun})
	}
	r.key, r.item = r.key+"/{}", true
	r.last().key, r.last().parameters = r.key, append(r.last().parameters, p)
}

// methodOf reads a segment such as add, deleteById or updateUser as a method.
func methodOf(segment string, r *route) string {
	parts := words(segment)
	if r.noun == "" || slices.ContainsFunc(parts[1:], func(w string) bool { return !among(w, "by id one "+strings.Join(words(r.noun), " ")) }) {
		return ""
	}
	switch verb := parts[0]; {
	case among(verb, "create add insert save") && !r.item, verb == "new" && r.Method == http.MethodPost && !r.item:
		return http.MethodPost
	case among(verb, "delete del remove"):
		return http.MethodDelete
	case among(verb, "update edit modify") && !r.item:
		return http.MethodPut
	case (among(verb, "get detail info") || among(verb, "list page all") && strings.HasSuffix(r.Path, segment)) &&
		r.Method == http.MethodGet && !r.item:
		return http.MethodGet
	}
	return ""
}

// addressByField finds the record's ID in the query or the body.
func (g *generator) addressByField(r *route, named bool) {
	isID := func(name string) bool {
		noun, id := referent(name)
		return id != "" && (noun == "" || noun == r.noun)
	}
	for _, p := range r.Parameters {
		if p.In == "query" && isID(p.Name) && (p.Required || r.method != http.MethodGet || named && g.rows(r).kind == "") {
			r.address(parameter{p.Name, "query", g.shapeOf(p.Schema, "").kind})
			return
		}
	}
	for _, member := range g.input(r.Operation).fields {
		if isID(member.Key) && r.method != http.MethodGet {
			r.address(parameter{member.Key, "body", g.shapeOf(member.Value, "").kind})
			return
		}
	}
}
