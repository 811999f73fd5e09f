package apicase

import (
	"cmp"
	"net/http"
	"path"
	"slices"
	"strings"

	"sentinel/internal/guard"
	"sentinel/internal/openapi"
	"sentinel/internal/sample"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// complete adds what a request cannot do without, although the document calls it optional.
func (g *generator) complete(c *call, request sample.Request) sample.Request {
	if request.Malformed || request.Body != nil && request.Body.Kind != tree.Map {
		return request
	}
	// A DELETE without its optional ID might delete everything.
	if s := c.last(); s != nil && s.parameters[0].in != "path" {
		p := s.parameters[0]
		if sent := sentValue(request, p); sent == nil || len(template.Names(sent))+len(template.StoredNames(sent)) == 0 {
			request = withValue(request, p, g.typed(c, p, g.fill(c, s, 0)))
		}
	}
	return request
}

// furnish adds the optional fields without which a new record is of little use: an account's password, a repository's first commit,
// and a list of words, such as scopes, that the document gives an example of.
func (g *generator) furnish(c *call, request sample.Request, except string) sample.Request {
	if c.creates == nil || request.Malformed || request.Body == nil || request.Body.Kind != tree.Map {
		return request
	}
	for _, member := range g.input(c.Operation).fields {
		field := parameter{name: member.Key, in: "body"}
		declared := g.shapeOf(member.Value, "")
		_, id := referent(member.Key)
		switch kind, example := declared.kind, declared.schema.Get("example"); {
		case member.Key == except || sentValue(request, field) != nil:
		case kind == "string" && snake(member.Key) == "password" && mentions(c.noun, "user account member customer"):
			request = withValue(request, field, tree.NewString("{{secret:PASSWORD}}"))
		case kind == "boolean" && mentions(member.Key, "init initialize initialise"):
			request = withValue(request, field, tree.NewBool(true))
		case len(listed(example)) > 0 && example.Items[0].Kind == tree.String && id == "" && g.nounIn(member.Key) == "" && !guard.Sensitive(member.Key):
			request = withValue(request, field, template.EscapeNode(example))
		}
	}
	return request
}

// typed makes a template fit a field that is a number or a list.
func (g *generator) typed(c *call, p parameter, text string) *tree.Node {
	declared, _ := g.field(g.input(c.Operation), p.name)
	if declared.kind == "array" {
		declared = g.shapeOf(declared.items, "")
	}
	if p.in == "body" && among(declared.kind, "integer number") {
		text = strings.TrimSuffix(text, "}}") + "|number}}"
	}
	if p.kind == "array" {
		return tree.NewList(tree.NewString(text))
	}
	return tree.NewString(text)
}

// valid is the request that must succeed. A name that will address the new record is sent even if it is optional, and is new each time.
func (g *generator) valid(c *call) sample.Request {
	return g.withFreshKey(c, g.furnish(c, g.complete(c, c.inputs.Valid), ""))
}

func (g *generator) withFreshKey(c *call, request sample.Request) sample.Request {
	if c.creates == nil || request.Malformed || request.Body != nil && request.Body.Kind != tree.Map {
		return request
	}
	for _, from := range c.creates.sources {
		if from.sent.in != "body" || from.sent.kind != "string" || isFresh(sentValue(request, from.sent)) {
			continue
		}
		declared, _ := g.field(g.input(c.Operation), from.sent.name)
		isFree := !slices.ContainsFunc([]string{"enum", "const", "pattern", "format", "maxLength"}, func(key string) bool {
			return declared.schema.Get(key) != nil
		})
		if isFree && len(c.creates.sources) == 1 {
			request = withValue(request, from.sent, tree.NewString(freshName))
		}
	}
	return request
}

// isConfined reports whether a route stays below a record that the case made.
func (g *generator) isConfined(r *route) bool {
	return slices.ContainsFunc(r.parents(), func(s *slot) bool { return g.canMake(s.resource) }) &&
		(r.creates == nil || len(r.creates.of.parents) > 0)
}

// keepsToItsOwn reports whether a create cannot land on a real record: the server chooses the key, or the last one is new each time.
func (g *generator) keepsToItsOwn(c *call, request sample.Request) bool {
	from := c.creates.sources[len(c.creates.sources)-1]
	sent := sentValue(request, from.sent)
	if sent == nil {
		return from.path != "" || from.header != ""
	}
	return isFresh(sent) || g.isConfined(c.route)
}

// variants are those of the sampler that are safe and say something.
func (g *generator) variants(c *call) (kept []sample.Variant) {
	for _, variant := range g.offered(c) {
		if g.isSound(c, &variant) {
			kept = append(kept, variant)
		}
	}
	return kept
}

func (g *generator) isSound(c *call, variant *sample.Variant) bool {
	isMissing := variant.Rule == "missing"
	s, _ := c.slotOf(variant.Field)
	switch {
	case c.signsIn(): // other passwords would be refused for being wrong, and might lock the account
		return variant.Kind != sample.Accepted && (isMissing || !guard.Sensitive(variant.Field.Name))
	case c.reads() || g.isHarmless(c.route):
		if s == nil {
			variant.Request = g.complete(c, variant.Request)
		}
		return true
	case s != nil || variant.Field.In == "path": // a lenient server may read a faulty ID as 0, or as "all"
		return false
	case c.last() != nil && c.last().parameters[0].in == "body" && variant.Field.Place == "" && variant.Kind != sample.Accepted:
		return false
	case g.ownKey(c.route, variant.Field) != nil:
		return isMissing
	}
	variant.Request = g.complete(c, variant.Request)
	if variant.Field.Place != "" || variant.Rule == "all-fields" {
		variant.Request = g.furnish(c, variant.Request, variant.Field.Place)
	}
	if c.creates == nil {
		return true
	}
	if !c.creates.chooses(variant.Field.Place) && variant.Field.Place != "" || variant.Rule == "all-fields" {
		variant.Request = g.withFreshKey(c, variant.Request)
	}
	return g.keepsToItsOwn(c, variant.Request) || variant.Kind == sample.Refused && sentValue(variant.Request, c.creates.lastSent()) == nil
}

func (made *creation) lastSent() parameter { return made.sources[len(made.sources)-1].sent }

func isRedirect(operation *openapi.Operation) bool {
	return len(successes(operation)) == 0 && slices.ContainsFunc(operation.Responses, func(response openapi.Response) bool {
		return strings.HasPrefix(response.Status, "3") && response.Status != "304"
	})
}

// opener is the PUT or POST that has to come before a route: starring before "is it starred" and before unstarring.
func (g *generator) opener(r *route) *route {
	if len(r.slots) > 0 && !r.item && !r.reads() {
		start := g.byKey[http.MethodPost+strings.TrimSuffix(r.key, "/stop")+"/start"]
		if start != nil && among(path.Base(r.Path), "stop delete") && g.hazard(start).IsZero() {
			return start
		}
	}
	if !among(r.method, "GET DELETE") || len(r.slots) == 0 || r.item && r.last().resource == r.last().own {
		return nil
	}
	if r.method == http.MethodGet && (g.byKey[http.MethodDelete+r.key] == nil || g.rows(r).kind != "") {
		return nil
	}
	for _, method := range []string{http.MethodPut, http.MethodPost} {
		if first := g.byKey[method+r.key]; first != nil && first.creates == nil && g.hazard(first).IsZero() {
			return first
		}
	}
	return nil
}

// closer is the DELETE that undoes a link between two records, which might keep either from being deleted.
func (g *generator) closer(r *route) *route {
	undo := g.byKey[http.MethodDelete+r.key]
	if undo == nil || !r.item || g.opener(undo) != r || undo.Body != nil {
		return nil
	}
	return undo
}

// sentValue returns what a request sends for a parameter, or for a field at the top of its body.
func sentValue(request sample.Request, p parameter) *tree.Node {
	if p.in == "body" {
		return request.Body.Get(p.name)
	}
	for _, sent := range request.Parameters {
		if sent.Parameter.In == p.in && sent.Parameter.Name == p.name {
			return sent.Node
		}
	}
	return nil
}

// withValue returns a copy of a request that sends something else for a parameter or a top field.
func withValue(request sample.Request, p parameter, node *tree.Node) sample.Request {
	if p.in == "body" {
		body := tree.NewMap()
		if request.Body != nil {
			body.Members = slices.Clone(request.Body.Members)
		}
		request.Body, request.MediaType = body.Set(p.name, node), cmp.Or(request.MediaType, request.Operation.Body.Content[0].Type)
		return request
	}
	request.Parameters = slices.Clone(request.Parameters)
	for i := range request.Operation.Parameters {
		declared := &request.Operation.Parameters[i]
		if declared.In != p.in || declared.Name != p.name {
			continue
		}
		if at := slices.IndexFunc(request.Parameters, func(sent sample.Value) bool { return sent.Parameter == declared }); at >= 0 {
			request.Parameters[at].Node = node
		} else {
			request.Parameters = append(request.Parameters, sample.Value{Parameter: declared, Node: node})
		}
	}
	return request
}

func isFresh(node *tree.Node) bool { return node != nil && strings.Contains(node.Text, "{{mock:") }
