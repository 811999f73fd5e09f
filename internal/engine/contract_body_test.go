package engine

import (
	"fmt"
	"testing"

	"sentinel/internal/openapi"
)

func TestWhichBodiesMustBeJSON(t *testing.T) {
	const (
		pet  = "{$ref: '#/components/schemas/Pet'}"
		text = `openapi: 3.1.0
info: {title: t, version: '1'}
components: {schemas: {Pet: {properties: {id: {type: integer}}}}}
paths: {/a: {get: {responses: {'200': {description: x, content: {'%s': {schema: %s}}}}}}}`
	)
	for _, c := range []struct {
		documented, schema, label string
		want                      bool
	}{
		{"application/json", "{type: string}", "application/json; charset=utf-8", true},
		{"application/json", "{type: string, format: binary}", "application/json", false},
		{"text/html", pet, "text/html", true},
		{"text/html", "{type: string}", "text/html", false},
		{"text/plain", pet, "text/plain", true},
		{"application/xml", pet, "application/xml", false},
		{"*/*", "{allOf: [" + pet + ", {required: [id]}]}", "text/html", true},
		{"*/*", "{anyOf: [" + pet + ", {type: 'null'}]}", "text/html", true},
		{"*/*", "{oneOf: [" + pet + ", {type: string}]}", "text/html", false},
		{"*/*", "{additionalProperties: {type: integer}}", "text/html", true},
		{"*/*", "{type: object}", "image/png", false}, // as springdoc describes any download
	} {
		document, err := openapi.Parse("api.yaml", fmt.Appendf(nil, text, c.documented, c.schema), openapi.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := mustBeJSON(document, document.Operations[0].Response(200).Media(c.label), c.label); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
