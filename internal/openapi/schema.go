package openapi

import (
	"slices"

	"sentinel/internal/jsonquery"
	"sentinel/internal/tree"
)

// schema makes a JSON Schema 2020-12 that compiles, as a map of its own. What it cannot use accepts any value, with a warning.
func (r *reader) schema(at spot) *tree.Node {
	schema := tree.NewMap()
	if at.is(tree.Bool) {
		if !isTrue(at.Node) {
			schema.Set("not", tree.NewMap())
		}
		return schema
	}
	if !r.expect(at, tree.Map) {
		return schema
	}
	schema.Position, schema.Members = at.Position, make([]tree.Member, 0, len(at.Members))
	reference := r.referenceAt(at)
	for member := range at.children() {
		if reference != nil && !r.countsBesideReference(member) {
			continue
		}
		if value := r.keyword(member); value != nil {
			schema.Members = append(schema.Members, tree.Member{Key: member.key, Value: value})
		}
	}
	if reference != nil {
		besideReference(schema, reference)
	}
	r.repair(at, schema)
	r.discriminate(at, schema)
	jsonquery.TranslateBounds(schema)
	jsonquery.TranslateType(schema)
	return schema
}

// referenceAt returns the reference that a schema has, or nil if it has none that can be followed.
func (r *reader) referenceAt(at spot) *tree.Node {
	reference := at.text("$ref")
	if reference == "" {
		if reference = at.text("$dynamicRef"); reference == "" {
			return nil
		}
	}
	target, problem := r.target(at, reference)
	if !problem.IsZero() {
		r.warn(at, "the reference %q %s; any value is accepted in its place", "引用 %q %s；此处将接受任何值", reference, problem)
		return nil
	}
	return r.refer(target, at.up != nil && at.up.key == "allOf" && r.isSubtype(at.up.up.Node, target))
}

// countsBesideReference follows the version: before 3.1 a $ref's siblings constrain nothing, though people rely on nullable and the like.
func (r *reader) countsBesideReference(member spot) bool {
	switch member.key {
	case "title", "description", "example", "examples", "default", "deprecated", "readOnly", "writeOnly", "nullable", "x-nullable":
		return true
	case "type", "format": // exporters repeat or guess these
		return r.modern
	}
	if !r.modern && shapeOf(member.key) != unknown && !member.is(tree.Bool) {
		r.warn(member, "%q beside $ref has no effect before OpenAPI 3.1, and is not checked", "在 OpenAPI 3.1 之前，$ref 旁的 %q 不起作用，不作检查", member.key)
	}
	return r.modern
}

// besideReference adds a reference to its siblings, through allOf unless they are only words, so that Resolve loses nothing.
func besideReference(schema, reference *tree.Node) {
	if slices.ContainsFunc(schema.Members, func(member tree.Member) bool { return member.Key != "title" && member.Key != "description" }) {
		schema.Set("allOf", tree.NewList(append([]*tree.Node{reference}, itemsOf(schema.Get("allOf"))...)...))
		return
	}
	schema.Members = append(reference.Members, schema.Members...)
}

// keyword returns the usable value of one member of a schema, or nil.
func (r *reader) keyword(at spot) *tree.Node {
	kind := shapeOf(at.key)
	switch {
	case kind == unknown:
		if at.key == "$ref" && (at.absent() || at.Text == "") {
			r.misshapen(at)
		} else if meantToConstrain(at.key) {
			r.warn(at, "%q is not a keyword of OpenAPI's schemas, and is not checked", "%q 不是 OpenAPI 模式的关键字，不作检查", at.key)
		}
		return nil
	case at.absent() && kind != anything && (at.key != "type" || at.IsBlank()):
		return nil
	case kind == oneSchema && at.is(tree.Bool) && at.key != "not":
		return at.Node
	case at.key == "items" && at.is(tree.List):
		return nil // repair makes it prefixItems
	case kind == oneSchema && at.is(tree.Map), at.key == "not" && at.is(tree.Bool):
		return r.schema(at)
	case kind == schemaList && at.is(tree.List):
		return r.schemas(at)
	case kind == schemaMap && at.is(tree.Map):
		return r.namedSchemas(at)
	case kind == schemaMap && at.is(tree.List) && len(at.Items) == 0: // PHP's empty map
		return nil
	}
	value, usable := r.plainKeyword(at, kind)
	value.Walk(func(node *tree.Node) { usable = usable && (node.Kind != tree.Number || !jsonquery.IsHuge(node.Text)) })
	if !usable {
		r.misshapen(at)
		return nil
	}
	return value
}

func (r *reader) schemas(at spot) *tree.Node {
	if len(at.Items) == 0 {
		r.misshapen(at)
		return nil
	}
	list := tree.NewList()
	for item := range at.children() {
		list.Items = append(list.Items, r.schema(item))
	}
	return list
}

func (r *reader) namedSchemas(at spot) *tree.Node {
	named := &tree.Node{Kind: tree.Map, Members: make([]tree.Member, 0, len(at.Members))}
	for member := range at.children() {
		if at.key != "patternProperties" || r.compiles(member, member.key) {
			named.Members = append(named.Members, tree.Member{Key: member.key, Value: r.schema(member)})
		}
	}
	return named
}

func (r *reader) compiles(at spot, pattern string) bool {
	err, known := r.patterns[pattern]
	if !known {
		err = jsonquery.CheckPattern(pattern)
		r.patterns[pattern] = err
	}
	if err != nil {
		r.warn(at, "the pattern is not an ECMAScript regular expression, and is not checked: %v", "该 pattern 不是 ECMAScript 正则表达式，不作检查：%v", err)
	}
	return err == nil
}
