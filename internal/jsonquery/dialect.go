package jsonquery

import (
	"slices"

	"sentinel/internal/tree"
)

// translate rewrites, in place and at every depth, what OpenAPI 2.0 and 3.0 spell differently from JSON Schema.
func translate(node *tree.Node, draft4 bool) {
	for _, item := range node.Items {
		translate(item, draft4)
	}
	for _, member := range node.Members {
		switch member.Key {
		case "const", "default", "enum", "example", "examples": // data, not schemas
		case "properties", "patternProperties", "dependentSchemas", "$defs", "definitions", "schemas":
			for _, inner := range member.Value.Members {
				translate(inner.Value, draft4)
			}
		default:
			translate(member.Value, draft4)
		}
	}
	if !draft4 {
		TranslateBounds(node)
	}
	TranslateType(node)
}

// TranslateBounds turns one schema's boolean exclusiveMinimum and exclusiveMaximum into numbers.
func TranslateBounds(schema *tree.Node) {
	for _, pair := range [][2]string{{"exclusiveMinimum", "minimum"}, {"exclusiveMaximum", "maximum"}} {
		exclusive, inclusive := pair[0], pair[1]
		if on := schema.Get(exclusive); on == nil || on.Kind != tree.Bool {
			continue
		}
		if schema.Remove(exclusive).Value() == true && schema.Get(inclusive) != nil {
			schema.Set(exclusive, schema.Remove(inclusive))
		}
	}
}

// TranslateType rewrites one schema's type: file and nullable. It changes the schema's own members and nothing below them.
func TranslateType(schema *tree.Node) {
	if textOf(schema.Get("type")) == "file" {
		schema.Set("type", tree.NewString("string")).Set("format", tree.NewString("binary"))
	}
	if nullable, extension := schema.Remove("nullable"), schema.Remove("x-nullable"); nullable.Value() == true || extension.Value() == true {
		allowNull(schema)
	}
}

func allowNull(schema *tree.Node) {
	null := tree.NewString("null")
	if types := schema.Get("type"); types != nil && types.IsScalar() && types.Text != "null" {
		schema.Set("type", tree.NewList(types, null))
	} else {
		addOnce(schema, "type", null)
	}
	addOnce(schema, "enum", tree.FromValue(nil))
	others := tree.NewMap()
	for _, keyword := range []string{"$ref", "allOf", "anyOf", "oneOf"} {
		if value := schema.Remove(keyword); value != nil {
			others.Set(keyword, value)
		}
	}
	if len(others.Members) > 0 {
		schema.Set("anyOf", tree.NewList(others, tree.NewMap().Set("type", null)))
	}
}

// addOnce adds a scalar to a keyword's list, if there is one.
func addOnce(schema *tree.Node, keyword string, scalar *tree.Node) {
	list := schema.Get(keyword)
	same := func(item *tree.Node) bool { return item.IsScalar() && item.Value() == scalar.Value() }
	if list != nil && list.Kind == tree.List && !slices.ContainsFunc(list.Items, same) {
		schema.Set(keyword, tree.NewList(append(slices.Clip(list.Items), scalar)...))
	}
}

func textOf(node *tree.Node) string {
	if node == nil {
		return ""
	}
	return node.Text
}
