package openapi

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sentinel/internal/jsonquery"
	"sentinel/internal/tree"
)

const components = `
components:
  schemas:
    Name: {type: string, $anchor: name}
    Page«a/b»: {type: object, properties: {size: {type: integer}}}
    Tree: {type: object, properties: {children: {type: array, items: {$ref: '#/components/schemas/Tree'}}}}
    Loop: {allOf: [{$ref: '#/components/schemas/Loop'}, {type: string}]}
    Secret: {type: string, writeOnly: true}
    Pet:
      properties: {age: {type: integer}}
      oneOf: [{$ref: '#/components/schemas/Cat'}, {$ref: '#/components/schemas/Dog'}]
      discriminator: {propertyName: kind, mapping: {cat: Cat}}
    Cat: {allOf: [{$ref: '#/components/schemas/Pet'}, {properties: {lives: {type: integer}}}]}
    Dog: {allOf: [{$ref: '#/components/schemas/Pet'}]}
`

func answering(version, schema string) string {
	return "openapi: " + version + "\npaths: {/a: {get: {responses: {200: {content: {application/json: {schema: " +
		strings.ReplaceAll(schema, "@", "#/components/schemas/") + "}}}}}}}" + components
}

func accepts(t *testing.T, standalone []byte, text string) bool {
	t.Helper()
	schema, err := jsonquery.CompileSchema(standalone)
	value, parseErr := jsonquery.Parse(text)
	if err != nil || parseErr != nil {
		t.Fatal(err, parseErr)
	}
	return len(schema.Violations(value)) == 0
}

func TestSchemasKeepTheirMeaning(t *testing.T) {
	for _, row := range []struct{ version, schema, good, bad, warning string }{
		{"3.0.3", `{$ref: '@Name', nullable: true}`, `null`, `1`, ""},
		{"3.0.3", `{$ref: '@Name', maxLength: 1}`, `"ab"`, `1`, "no effect"},
		{"3.1.0", `{$ref: '@Name', maxLength: 1}`, `"a"`, `"ab"`, ""},
		{"3.1.0", `{$ref: '#name'}`, `"a"`, `1`, ""},
		{"3.1.0", `{items: {$ref: '#/$defs/n'}, $defs: {n: {type: [integer, null]}}}`, `[null]`, `["a"]`, ""},
		{"3.0.3", `{$ref: '@Page%C2%ABa~1b%C2%BB/properties/size'}`, `1`, `"a"`, ""},
		{"3.0.3", `{$ref: '#/definitions/Page«a/b»'}`, `{}`, `{"size":"a"}`, ""},
		{"3.0.3", `{$ref: '@Tree'}`, `{"children":[{}]}`, `{"children":[{"children":1}]}`, ""},
		{"3.0.3", `{$ref: '@Loop'}`, `"a"`, `1`, "made of itself"},
		{"3.0.3", `{$ref: '@Pet'}`, `{"kind":"Dog"}`, `{"kind":"cat","lives":"nine"}`, ""},
		{"3.0.3", `{$ref: '@Cat'}`, `{"kind":"cat"}`, `{"kind":"cat","age":"old"}`, ""},
		{"3.0.3", `{type: array, items: {$ref: '@Gone'}}`, `[1]`, `1`, "any value is accepted"},
		{"3.0.3", `{minimum: '9007199254740993', exclusiveMinimum: true}`, `9007199254740994`, `9007199254740993`, ""},
		{"3.0.3", `{type: long}`, `1`, `"1"`, "read as integer"},
		{"3.0.3", `{type: ref, maxLength: 1}`, `1`, `"ab"`, "any type"},
		{"3.0.3", `{type: string, max_length: 1}`, `"ab"`, `1`, "not a keyword"},
		{"3.0.3", `{type: string, maxLength: 1e30}`, `"ab"`, `1`, ""},
		{"3.0.3", `{type: file}`, `"a"`, `1`, ""},
		{"3.0.3", `{properties: {a: {required: true}}}`, `{"a":1}`, `{}`, "belongs in"},
		{"3.0.3", `{type: string, pattern: '('}`, `"a"`, `1`, "not checked"},
		{"3.0.3", `{pattern: '/^a$/'}`, `"a"`, `"b"`, "slashes"},
		{"3.0.3", `{type: string, enum: [], minLength: -1}`, `"a"`, `1`, `"enum" cannot be []`},
		{"3.0.3", `{type: integer, enum: ['1']}`, `1`, `2`, "read as its type"},
		{"3.0.3", `{type: array, enum: [a]}`, `["a"]`, `["b"]`, "its items"},
		{"3.0.3", `{items: [{type: string}], additionalItems: false}`, `["a"]`, `["a",1]`, ""},
		{"3.0.3", `{type: integer, type: string}`, `"a"`, `1`, "appears twice"},
	} {
		document := read(t, answering(row.version, row.schema), Options{})
		schema, warnings := document.Standalone(document.Operations[0].Responses[0].Content[0].Schema), warningsOf(document)
		if !accepts(t, schema, row.good) || accepts(t, schema, row.bad) ||
			!strings.Contains(warnings, row.warning) || row.warning == "" && warnings != "" {
			t.Errorf("%s became %s\n%s", row.schema, schema, warnings)
		}
	}
}

func TestWhatIsRequiredDependsOnTheDirection(t *testing.T) {
	document := read(t, answering("3.0.3", `{allOf: [{properties: {id: {readOnly: true}, pin: {$ref: '@Secret'}}}, {required: [id, pin]}]}`), Options{})
	schema := document.Operations[0].Responses[0].Content[0].Schema
	response, request := document.Standalone(schema), document.StandaloneRequest(schema)
	if !accepts(t, response, `{"id":1}`) || accepts(t, response, `{"pin":"a"}`) ||
		!accepts(t, request, `{"pin":"a"}`) || accepts(t, request, `{"id":1}`) {
		t.Errorf("%s\n%s", response, request)
	}
	if strings.Contains(string(response), "Tree") {
		t.Errorf("%s holds a definition that it does not reach", response)
	}
}

func anySchema(t *rapid.T, depth int) *tree.Node {
	switch kind := rapid.IntRange(0, min(depth, 1)*5).Draw(t, "kind"); kind {
	case 0, 1:
		node, _ := tree.ParseJSON(rapid.SampledFrom([]string{
			`true`, `false`, `null`, `0`, `-1`, `1.5`, `1e9999`, `1e-400`, `"2"`, `""`, `"("`,
			`"int"`, `"array"`, `"file"`, `"string"`, `"@Pet"`, `"@Loop"`, `"#"`, `[]`, `{}`,
		}).Draw(t, "value"))
		return node
	case 2:
		return tree.NewList(anySchema(t, depth-1), anySchema(t, depth-1))
	}
	schema := tree.NewMap()
	for range rapid.IntRange(1, 4).Draw(t, "members") {
		schema.Set(rapid.SampledFrom(strings.Fields(`$ref type enum items properties required nullable allOf oneOf not minimum exclusiveMinimum
			maxLength multipleOf pattern patternProperties additionalProperties
			examples default format dependentRequired`)).Draw(t, "keyword"), anySchema(t, depth-1))
	}
	return schema
}

func TestAnySchemaCompilesAndSurvivesBundling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := answering(rapid.SampledFrom([]string{"3.0.3", "3.1.0"}).Draw(t, "version"), asJSON(anySchema(t, 3)))
		document, err := Parse("api.yaml", []byte(source), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if problem := inconsistency(document); problem != "" {
			t.Fatalf("%s\n%s", strings.TrimSuffix(source, components), problem)
		}
	})
}
