package sample

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "7")
	_ = flag.Set("rapid.checks", "800")
	m.Run()
}

// randomSchema draws a schema as YAML on one line. It may allow no value at all.
func randomSchema(t *rapid.T, depth int) string {
	var keywords []string
	add := func(format string, args ...any) { keywords = append(keywords, fmt.Sprintf(format, args...)) }
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	maybe := func(keyword string, choices ...string) {
		if rapid.IntRange(0, 2).Draw(t, keyword) == 2 {
			add("%s: %s", keyword, pick(choices...))
		}
	}
	kinds := []string{"string", "integer", "number", "boolean", "enum", "object", "array", "object", "allOf", "anyOf", "oneOf", "$ref", "not"}
	if depth == 0 {
		kinds = kinds[:5]
	}
	kind := pick(kinds...)
	switch kind {
	case "string":
		maybe("minLength", "0", "1", "3", "12")
		maybe("maxLength", "1", "5", "20", "300")
		maybe("pattern", `'^[a-z]+$'`, `'^\d{3,6}$'`, `'^[A-Z]{2}-\d+$'`, `'^(?!x)\w*$'`, `'b'`, `'^[\u4e00-\u9fa5]{2,4}$'`, `'^\{\{.*$'`)
		maybe("format", "date", "date-time", "email", "uuid", "uri", "ipv4", "other")
		maybe("example", "abc", "'{{x}}'", "''", "12", "'2020-02-02'")
	case "integer", "number":
		maybe(pick("minimum", "exclusiveMinimum"), "0", "1", "-7", "2.5", "0.001")
		maybe(pick("maximum", "exclusiveMaximum"), "0", "3", "99.9", "9007199254740993")
		maybe("multipleOf", "2", "0.1", "1.5", "7")
		maybe("default", "0", "4", "'5'", "1.25")
	case "enum":
		kind = pick("string", "integer")
		add("enum: %s", pick("[a, b, unknown]", "[1, 2, 9999]", "[a, 1, null]", "['{{', '']"))
	case "array":
		add("items: %s", randomSchema(t, depth-1))
		maybe("minItems", "1", "2", "3")
		maybe("maxItems", "0", "2", "4")
		maybe("uniqueItems", "true")
	case "object":
		add("properties: {name: %s, b: %s, id: {type: integer, readOnly: true}}", randomSchema(t, depth-1), randomSchema(t, depth-1))
		maybe("required", "[name]", "[name, b]", "[id, b]", "[other]")
		maybe("additionalProperties", "false", "{type: integer}")
		maybe("minProperties", "1", "3")
		maybe("maxProperties", "1", "2")
	case "allOf", "anyOf", "oneOf":
		return fmt.Sprintf("{%s: [%s, %s]}", kind, randomSchema(t, depth-1), randomSchema(t, depth-1))
	case "not":
		return fmt.Sprintf("{allOf: [%s], not: %s}", randomSchema(t, depth-1), randomSchema(t, 0))
	case "$ref":
		return "{$ref: '#/components/schemas/Node'}"
	}
	add("type: %s", pick(kind, kind, kind, "["+kind+", 'null']", "["+kind+", string]"))
	return "{" + strings.Replace(strings.Join(keywords, ", "), "[string, string]", "string", 1) + "}"
}

func TestTheValidatorAgreesOnRandomSchemas(t *testing.T) {
	judged := 0
	rapid.Check(t, func(t *rapid.T) {
		schemas := "Node: {type: object, required: [v], properties: {v: " + randomSchema(t, 0) + ", next: {$ref: '#/components/schemas/Node'}}}"
		schema := randomSchema(t, 3)
		operation := body("application/json", schema)
		if rapid.Bool().Draw(t, "in the query") {
			operation = fmt.Sprintf("parameters: [{name: q, in: query, required: %v, schema: %s}]", rapid.Bool().Draw(t, "required"), schema)
		}
		t.Log(operation, schemas)
		document := parse(t, "post /things", operation, schemas)
		in := New(document).Inputs(document.Operations[0], nil)
		judged += audit(t, document, in, in.Variants(0))
	})
	if judged < 1000 {
		t.Errorf("only %d requests were judged", judged)
	}
}
