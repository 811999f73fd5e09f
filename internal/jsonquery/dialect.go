package jsonquery

import (
	"slices"
	"strings"
)

func isDraft4(document any) bool {
	root, _ := document.(map[string]any)
	dialect, _ := root["$schema"].(string)
	return strings.Contains(dialect, "draft-04")
}

// translate rewrites, in place, what OpenAPI 2.0 and 3.0 spell differently from JSON Schema.
func translate(node any, draft4 bool) {
	if list, ok := node.([]any); ok {
		for _, item := range list {
			translate(item, draft4)
		}
	}
	schema, ok := node.(map[string]any)
	if !ok {
		return
	}
	for keyword, value := range schema {
		switch keyword {
		case "const", "default", "enum", "example", "examples": // data, not schemas
		case "properties", "patternProperties", "dependentSchemas", "$defs", "definitions", "schemas":
			named, _ := value.(map[string]any)
			for _, inner := range named {
				translate(inner, draft4)
			}
		default:
			translate(value, draft4)
		}
	}
	if schema["type"] == "file" {
		schema["type"] = "string"
	}
	if !draft4 {
		translateBound(schema, "exclusiveMinimum", "minimum")
		translateBound(schema, "exclusiveMaximum", "maximum")
	}
	if schema["nullable"] == true || schema["x-nullable"] == true {
		allowNull(schema)
	}
}

func translateBound(schema map[string]any, exclusive, inclusive string) {
	on, isSwitch := schema[exclusive].(bool)
	if !isSwitch {
		return
	}
	delete(schema, exclusive)
	if bound, ok := schema[inclusive]; ok && on {
		schema[exclusive] = bound
		delete(schema, inclusive)
	}
}

func allowNull(schema map[string]any) {
	if name, ok := schema["type"].(string); ok && name != "null" {
		schema["type"] = []any{name, "null"}
	}
	if values, ok := schema["enum"].([]any); ok && !slices.Contains(values, nil) {
		schema["enum"] = append(values, nil)
	}
	others := map[string]any{}
	for _, keyword := range []string{"$ref", "allOf", "anyOf", "oneOf"} {
		if value, ok := schema[keyword]; ok {
			others[keyword] = value
			delete(schema, keyword)
		}
	}
	if len(others) > 0 {
		schema["anyOf"] = []any{map[string]any{"type": "null"}, others}
	}
}
