package openapi

import "strings"

// shape is what a schema's keyword holds.
type shape uint8

const (
	unknown shape = iota
	oneSchema
	schemaList
	schemaMap
	number
	count
	toggle
	text
	anything
	special
)

func shapeOf(keyword string) shape {
	switch keyword {
	case "items", "additionalProperties", "not", "if", "then", "else", "contains", "propertyNames", "unevaluatedItems", "unevaluatedProperties":
		return oneSchema
	case "allOf", "anyOf", "oneOf", "prefixItems":
		return schemaList
	case "properties", "patternProperties", "dependentSchemas":
		return schemaMap
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
		return number
	case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "minContains", "maxContains":
		return count
	case "uniqueItems", "readOnly", "writeOnly", "deprecated", "nullable", "x-nullable":
		return toggle
	case "title", "description", "format", "contentMediaType", "contentEncoding":
		return text
	case "const", "default", "example":
		return anything
	case "type", "enum", "required", "pattern", "examples", "dependentRequired":
		return special
	}
	return unknown
}

// meantToConstrain reports whether a key that is no keyword looks like one, so that passing over it deserves a warning.
func meantToConstrain(key string) bool {
	switch strings.ToLower(strings.ReplaceAll(key, "_", "")) {
	case "ref", "type", "enum", "enums", "require", "required", "property", "properties", "item", "items", "pattern", "regex", "dependencies",
		"min", "max", "minimum", "maximum", "minlength", "maxlength", "minitems", "maxitems", "allof", "anyof", "oneof", "additionalproperties":
		return true
	}
	return false
}
