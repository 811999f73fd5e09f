package testcase

import (
	"encoding/json"
	"reflect"
	"strings"

	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// isMap reports whether node can be read as a map now. At load, a whole template may still turn out to be one.
func (r *reader) isMap(f *field, node *tree.Node) bool {
	if node.Kind == tree.Map {
		return true
	}
	if template.IsWhole(node.Text) && !r.static {
		if _, known := r.expand(f, node, template.Plain); !known {
			return false
		}
	}
	r.reject(f, node, "%s is a map, such as {key: value}", "%s 应为映射，如 {key: value}", f.name)
	return false
}

// nested reads a map into the field's own struct.
func (r *reader) nested(f *field, node *tree.Node) any {
	if node = r.unfolded(node); !r.isMap(f, node) {
		return nil
	}
	into := reflect.New(f.nested)
	r.fill(into, node, f.name)
	return into.Elem().Interface()
}

func (r *reader) target(f *field, node *tree.Node) any {
	if node = r.unfolded(node); node.Kind == tree.Map {
		return r.nested(f, node)
	}
	name, _ := r.text(f, node, template.Plain)
	return Target{Name: name}
}

func (r *reader) auth(f *field, node *tree.Node) any {
	if node = r.unfolded(node); node.Kind == tree.Map {
		return r.nested(f, node)
	}
	if word, ok := r.word(f, node); ok && !strings.EqualFold(word, "none") {
		r.reject(f, node, "auth is {basic: {user, password}}, {bearer: TOKEN} or none", "auth 应为 {basic: {user, password}}、{bearer: TOKEN} 或 none")
	}
	return Auth{None: true}
}

// entries visits each value of a map under its key, and each item of a list as a value of its own.
func (r *reader) entries(f *field, node *tree.Node, refineKey refiner, visit func(key string, entry *field, value *tree.Node)) {
	if node = r.unfolded(node); !r.isMap(f, node) {
		return
	}
	for _, member := range node.Members {
		if r.splitAtComma(node, member) {
			continue
		}
		written := &tree.Node{Kind: tree.String, Text: member.Key, Position: member.Position}
		key, _ := r.refined(&field{name: f.name}, written, template.Plain, refineKey).(string)
		for _, value := range r.items(member.Value) {
			visit(key, &field{name: f.name + "." + member.Key, empty: true}, value)
		}
	}
}

func (r *reader) pairs(f *field, node *tree.Node) any {
	pairs := []Pair{}
	r.entries(f, node, nil, func(key string, entry *field, value *tree.Node) {
		text, _ := r.text(entry, value, template.Plain)
		pairs = append(pairs, Pair{key, text})
	})
	return pairs
}

func (r *reader) headers(f *field, node *tree.Node) any {
	var pairs []Pair
	r.entries(f, node, checkHeaderName, func(key string, entry *field, value *tree.Node) {
		text, _ := r.refined(entry, value, template.Plain, checkHeaderValue).(string)
		if r.static { // a case's headers are expanded for each instance
			r.wellFormed(value.Position, text)
		}
		if strings.EqualFold(key, "Content-Type") {
			r.contentType = strings.ToLower(text)
		}
		pairs = append(pairs, Pair{key, text})
	})
	return pairs
}

type filePart struct {
	File string `arg:"file,required" is:"file" doc:"A file beside the case file or below it."`
}

func (r *reader) parts(f *field, node *tree.Node) any {
	parts := []Part{}
	r.entries(f, node, nil, func(key string, entry *field, value *tree.Node) {
		part := Part{Name: key}
		if value.Kind == tree.Map {
			var file filePart
			r.fill(reflect.ValueOf(&file), value, entry.name)
			part.File = file.File
		} else {
			part.Value, _ = r.text(entry, value, template.Plain)
		}
		parts = append(parts, part)
	})
	return parts
}

// body is escaped by the request's Content-Type. The default headers may give that too, so without one its first character decides.
func (r *reader) body(f *field, node *tree.Node) any {
	mediaType, _, _ := strings.Cut(r.contentType, ";")
	start := strings.TrimSpace(node.Text)
	looksLike := func(prefix string) bool {
		return mediaType == "" && strings.HasPrefix(start, prefix) && !strings.HasPrefix(start, "{{")
	}
	place := template.Plain
	switch {
	case strings.Contains(mediaType, "json") || looksLike("{") || looksLike("["):
		place = template.JSON
	case strings.Contains(mediaType, "xml") || looksLike("<"):
		place = template.XML
	case strings.Contains(mediaType, "x-www-form-urlencoded"):
		place = template.Form
	}
	return r.refined(f, node, place, nil)
}

// jsonValue expands a JSON value. It returns nil if the value is invalid, or not known until the step is bound.
func (r *reader) jsonValue(node *tree.Node) *tree.Node {
	if r.scope != nil {
		value, err := r.scope.Node(node)
		r.stop(err)
		return value
	}
	problems, templated := len(r.file.Problems), false
	inspect := func(at tree.Position, text string) {
		if strings.Contains(text, "{{") {
			templated = true
			r.wellFormed(at, text)
		}
	}
	node.Walk(func(n *tree.Node) {
		if n.Kind == tree.String || n.IsBlank() {
			r.cutAtHash(n)
			inspect(n.Position, n.Text)
		}
		for _, member := range n.Members {
			r.splitAtComma(n, member)
			inspect(member.Position, member.Key)
		}
	})
	if templated || len(r.file.Problems) > problems {
		return nil
	}
	return node
}

// given refuses a key with nothing after it, where null would be a value too.
func (r *reader) given(f *field, node *tree.Node) bool {
	if node.IsBlank() && !r.cutAtHash(node) {
		r.fail(node.Position, `%s has no value; write null or "" if that is meant`, f.name)
	}
	return !node.IsBlank()
}

func (r *reader) rawJSON(f *field, node *tree.Node) any {
	if !r.given(f, node) {
		return nil
	}
	if value := r.jsonValue(node); value != nil && r.scope != nil {
		return json.RawMessage(value.AppendJSON(nil))
	}
	return nil
}

// vars keeps the map as written, because each instance expands it for itself.
func (r *reader) vars(f *field, node *tree.Node) any {
	if !r.isMap(f, node) {
		return nil
	}
	for _, member := range node.Members {
		if err := template.CheckName(member.Key); err != nil {
			r.failKey(member, "%v", err)
		}
	}
	if r.file != nil {
		r.jsonValue(node)
	}
	return node
}

func (r *reader) with(f *field, node *tree.Node) any {
	if node = r.unfolded(node); r.vars(f, node) == nil || r.scope == nil {
		return nil
	}
	return r.jsonValue(node).Value()
}
