package openapi

// shape is what a schema's keyword holds.
type shape uint8

const (
	unknown shape = iota
	oneSchema
	schemaList
	schemaMap
	number
	count
	flag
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
		return flag
	case "title", "description", "format", "contentMediaType", "contentEncoding":
		return text
	case "const", "default", "example":
		return anything
	case "type", "enum", "required", "pattern", "examples", "dependentRequired":
		return special
	}
	return unknown
}
