package apicase

import (
	"slices"
	"strings"

	"sentinel/internal/openapi"
	"sentinel/internal/tree"
)

const (
	deepestSchema = 6
	envelopeKeys  = "data result results item items record records rows list payload content value values"
)

// shape is what a schema says of a value, with references followed and allOf merged.
type shape struct {
	path     string     // where the value lies in a response, as JSONPath
	schema   *tree.Node // the same for every use of one definition
	kind     string
	fields   []tree.Member
	required []string
	items    *tree.Node
}

func (g *generator) shapeOf(schema *tree.Node, path string) shape {
	found, known := g.shapes[schema]
	if !known {
		g.merge(&found, schema, map[*tree.Node]bool{})
		g.shapes[schema] = found
	}
	found.path = path
	return found
}

func (g *generator) merge(into *shape, schema *tree.Node, seen map[*tree.Node]bool) {
	if schema == nil {
		return
	}
	if schema = g.document.Resolve(schema); schema == nil || seen[schema] {
		return
	}
	seen[schema] = true
	for _, kind := range append(listed(schema.Get("type")), schema.Get("type")) {
		if kind != nil && kind.Kind == tree.String && kind.Text != "null" {
			into.kind = kind.Text
		}
	}
	if properties := schema.Get("properties"); properties != nil {
		into.kind, into.fields = "object", slices.Concat(properties.Members, into.fields) // later parts refine earlier ones
	}
	if items := schema.Get("items"); items != nil {
		into.kind, into.items = "array", items
	}
	if into.schema == nil && into.kind != "" {
		into.schema = schema
	}
	for _, name := range listed(schema.Get("required")) {
		into.required = append(into.required, name.Text)
	}
	for _, part := range listed(schema.Get("allOf")) {
		g.merge(into, part, seen)
	}
	for _, choice := range slices.Concat(listed(schema.Get("anyOf")), listed(schema.Get("oneOf"))) {
		if into.kind == "" {
			g.merge(into, choice, seen)
		}
	}
}

func listed(node *tree.Node) []*tree.Node {
	if node == nil {
		return nil
	}
	return slices.Clip(node.Items)
}

func textOf(node *tree.Node) string {
	if node == nil {
		return ""
	}
	return node.Text
}

func (s shape) isScalar() bool { return among(s.kind, "string integer number boolean") }

// field finds a property however its words are joined, and returns its real name too.
func (g *generator) field(of shape, name string) (shape, string) {
	name = g.squashed(name)
	for _, member := range of.fields {
		if g.squashed(member.Key) == name {
			return g.shapeOf(member.Value, below(of.path, member.Key)), member.Key
		}
	}
	return shape{}, ""
}

func (g *generator) squashed(name string) string {
	if _, known := g.squashes[name]; !known {
		g.squashes[name] = squash(name)
	}
	return g.squashes[name]
}

// below is the JSONPath of a member.
func below(path, key string) string {
	plain := func(r rune) bool { return r == '_' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }
	if key != "" && strings.TrimFunc(key, plain) == "" {
		return path + "." + key
	}
	return path + "[" + strings.ReplaceAll(string(tree.AppendQuoted(nil, key)), "{", `\u007b`) + "]"
}

func successes(operation *openapi.Operation) (found []openapi.Response) {
	for _, response := range operation.Responses {
		if strings.HasPrefix(response.Status, "2") {
			found = append(found, response)
		}
	}
	return found
}

// answer is the JSON that an operation gives when it succeeds.
func (g *generator) answer(r *route) shape {
	for _, response := range successes(r.Operation) {
		for _, media := range response.Content {
			if media.Schema != nil && (strings.Contains(media.Type, "json") || media.Type == "*/*") {
				return g.shapeOf(media.Schema, "$")
			}
		}
	}
	return shape{path: "$"}
}

// record is the one record in an answer, out of its envelope.
func (g *generator) record(r *route) shape {
	found := g.answer(r)
	for range deepestSchema {
		inner, wrapped := g.inside(found, envelopeKeys+" "+r.noun, "object")
		if !wrapped {
			break
		}
		found = inner
	}
	return found
}

// rows is each record of an answer that is a list. Its kind is empty for other answers.
func (g *generator) rows(r *route) shape {
	found := g.record(r)
	if inner, wrapped := g.inside(found, envelopeKeys+" "+r.segment, "array"); wrapped {
		found = inner
	}
	return g.shapeOf(found.items, found.path+"[*]")
}

// inside opens an envelope. What has an ID or a name of its own is a record, and no envelope.
func (g *generator) inside(outer shape, keys, kind string) (shape, bool) {
	for _, own := range []string{"id", "name"} {
		if _, has := g.field(outer, own); has != "" {
			return shape{}, false
		}
	}
	for key := range strings.FieldsSeq(keys) {
		if inner, _ := g.field(outer, key); inner.kind == kind {
			return inner, true
		}
	}
	return shape{}, false
}

// input is an operation's body.
func (g *generator) input(operation *openapi.Operation) shape {
	if operation.Body == nil {
		return shape{}
	}
	return g.shapeOf(operation.Body.Content[0].Schema, "$")
}

// keyIn finds the field of a record that a parameter stands for: id for petId, number for index, owner.login for owner.
func (g *generator) keyIn(record shape, noun string, p parameter) (shape, string) {
	const spoken = " name username login slug key code title"
	name, owner := squash(p.name), squash(noun)
	bare := strings.TrimPrefix(name, owner)
	candidates := name + " " + bare + " " + owner + name
	switch _, id := referent(p.name); {
	case id != "" || bare == "pk":
		candidates += " id " + owner + "id uuid"
	case among(bare, "index number no"):
		candidates += " number index"
	case p.kind == "integer" && bare == "":
		candidates += " id"
	case bare == "" || bare == "name":
		candidates += " " + owner + "name" + spoken + " id"
	case strings.HasSuffix(name, "name"):
		candidates += " name login"
	}
	for candidate := range strings.FieldsSeq(candidates) {
		found, key := g.field(record, candidate)
		if found.kind == "object" && candidate == name {
			if inner, _ := g.keyIn(shape{path: found.path, fields: g.scalars(found)}, p.name, p); inner.kind != "" {
				return inner, key
			}
		}
		if found.isScalar() && found.kind != "boolean" {
			return found, key
		}
	}
	return shape{}, ""
}

func (g *generator) scalars(of shape) []tree.Member {
	return slices.DeleteFunc(slices.Clone(of.fields), func(m tree.Member) bool { return !g.shapeOf(m.Value, "").isScalar() })
}
