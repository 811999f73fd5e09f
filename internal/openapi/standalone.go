package openapi

import (
	"slices"

	"sentinel/internal/tree"
)

// Standalone is a response's schema as JSON, with just the definitions that it reaches, for jsonquery.CompileSchema.
// A writeOnly property is not required.
func (d *Document) Standalone(schema *tree.Node) []byte { return d.standalone(schema, "writeOnly") }

// StandaloneRequest is Standalone for what a request carries: there a readOnly property is not required.
func (d *Document) StandaloneRequest(schema *tree.Node) []byte {
	return d.standalone(schema, "readOnly")
}

func (d *Document) standalone(schema *tree.Node, excused string) []byte {
	if schema == nil {
		return []byte("{}")
	}
	definitions, reached := tree.NewMap(), map[string]bool{}
	change := func(copied *tree.Node) {
		if name := referenceIn(copied); d.Definitions[name] != nil && !reached[name] {
			reached[name] = true
			definitions.Members = append(definitions.Members, tree.Member{Key: name})
		}
		if copied.Get("required") != nil || copied.Get("allOf") != nil {
			excuse(copied, d.marked(copied, excused))
		}
	}
	root := rewritten(schema, change)
	for i := 0; i < len(definitions.Members); i++ {
		definition := rewritten(d.Definitions[definitions.Members[i].Key], change)
		definitions.Members[i].Value = definition
	}
	if len(definitions.Members) > 0 {
		root.Set("$defs", definitions)
	}
	return root.AppendJSON(nil)
}

// marked lists the properties that carry a flag, in a schema or in those that it is made of.
func (d *Document) marked(schema *tree.Node, flag string) map[string]bool {
	names := map[string]bool{}
	for _, part := range d.parts(schema) {
		for _, property := range membersOf(part.Get("properties")) {
			if slices.ContainsFunc(d.parts(property.Value), func(inner *tree.Node) bool { return isTrue(inner.Get(flag)) }) {
				names[property.Key] = true
			}
		}
	}
	return names
}

// parts lists a schema and those that it takes in through $ref and allOf.
func (d *Document) parts(schema *tree.Node) []*tree.Node {
	parts := []*tree.Node{d.Resolve(schema)}
	for i := 0; i < len(parts); i++ {
		for _, item := range itemsOf(parts[i].Get("allOf")) {
			if item = d.Resolve(item); !slices.Contains(parts, item) {
				parts = append(parts, item)
			}
		}
	}
	return parts
}

func excuse(copied *tree.Node, names map[string]bool) {
	if len(names) == 0 {
		return
	}
	if required := copied.Get("required"); required != nil {
		kept := slices.DeleteFunc(slices.Clone(required.Items), func(name *tree.Node) bool { return names[name.Text] })
		copied.Set("required", tree.NewList(kept...))
	}
	for _, part := range itemsOf(copied.Get("allOf")) {
		excuse(part, names)
	}
}

// rewritten copies a schema and those inside it, and lets change alter each copy's own members, innermost first.
func rewritten(schema *tree.Node, change func(copied *tree.Node)) *tree.Node {
	if schema == nil || schema.Kind != tree.Map {
		return schema
	}
	copied := &tree.Node{Kind: tree.Map, Members: slices.Clone(schema.Members)}
	for i, member := range copied.Members {
		switch shapeOf(member.Key) {
		case oneSchema:
			copied.Members[i].Value = rewritten(member.Value, change)
		case schemaList, schemaMap:
			inner := &tree.Node{Kind: member.Value.Kind, Members: slices.Clone(member.Value.Members)}
			for _, item := range member.Value.Items {
				inner.Items = append(inner.Items, rewritten(item, change))
			}
			for j := range inner.Members {
				inner.Members[j].Value = rewritten(inner.Members[j].Value, change)
			}
			copied.Members[i].Value = inner
		default:
		}
	}
	change(copied)
	return copied
}

func itemsOf(node *tree.Node) []*tree.Node {
	if node == nil {
		return nil
	}
	return node.Items
}

func membersOf(node *tree.Node) []tree.Member {
	if node == nil {
		return nil
	}
	return node.Members
}

// isTrue also takes "true" in quotation marks.
func isTrue(node *tree.Node) bool {
	return node != nil && (node.Text == "true" || node.Text == "True" || node.Text == "TRUE")
}
