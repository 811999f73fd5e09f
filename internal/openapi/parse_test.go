package openapi

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func outline(document *Document) string {
	lines := []string{"base " + document.BasePath}
	for _, operation := range document.Operations {
		lines = append(lines, fmt.Sprint(operation.Name(), " ", operation.Security))
		for _, p := range operation.Parameters {
			lines = append(lines, fmt.Sprintf("  %s %s required=%t %s explode=%t %s", p.In, p.Name, p.Required, p.Style, p.Explode, asJSON(p.Schema)))
		}
		if body := operation.Body; body != nil {
			lines = append(lines, fmt.Sprintf("  body required=%t %s %s", body.Required, body.Content[0].Type, asJSON(body.Content[0].Schema)))
		}
		for _, response := range operation.Responses {
			line := "  " + response.Status
			for _, media := range response.Content {
				line += " " + media.Type + " " + asJSON(media.Schema)
			}
			for _, link := range response.Links {
				line += fmt.Sprint(" → ", link.Operation.Name(), link.Parameters)
			}
			lines = append(lines, line)
		}
	}
	for _, warning := range document.Warnings {
		lines = append(lines, fmt.Sprintf("%s:%d %s", warning.File, warning.Line, warning.Pointer))
	}
	return "\n" + strings.Join(lines, "\n")
}

func TestSwagger(t *testing.T) {
	document := read(t, `swagger: 2.0
host: https://shop.test/gateway
basePath: /v1/
produces: [application/json]
security: [{key: []}]
securityDefinitions: {key: {type: apiKey, in: header, name: X-Key}}
parameters: {tags: {name: tags, in: query, type: array, items: {type: string}, collectionFormat: pipes}}
paths:
  /pets/{id:\d{1,3}}?view=full:
    parameters: [{name: n, in: query, type: string}]
    get:
      parameters: [{$ref: '#/parameters/tags'}, {name: n, in: query, type: integer}, {name: n, in: query}]
      responses: {200: {schema: {type: string}}}
  /pets:
    post:
      security: [{}]
      parameters: [{name: photo, in: formData, type: file, required: true}]
      responses: {2xx: {}}
  /pets:
    put: {security: [], parameters: [{name: b, in: body, schema: {type: object}}]}
`, Options{})
	want := `
base /gateway/v1
GET /pets/{id} [[{key apiKey header X-Key}]]
  query n required=false form explode=true {"type":"integer"}
  query tags required=false pipeDelimited explode=false {"type":"array","items":{"type":"string"}}
  path id required=true simple explode=false {"type":"string","pattern":"^(?:\\d{1,3})$"}
  query view required=true form explode=true {"type":"string","enum":["full"]}
  200 application/json {"type":"string"}
POST /pets []
  body required=true multipart/form-data {"type":"object","properties":{"photo":{"type":"string","format":"binary"}},"required":["photo"]}
  2XX
PUT /pets []
  body required=false application/json {"type":"object"}
  default
:20 /paths/~1pets
:2 /host
:10 /paths/~1pets~1{id:\d{1,3}}?view=full
:12 /paths/~1pets~1{id:\d{1,3}}?view=full/get/parameters/2
:12 /paths/~1pets~1{id:\d{1,3}}?view=full/get
:20 /paths/~1pets/put`
	if diff := cmp.Diff(want, outline(document)); diff != "" {
		t.Error(diff)
	}
}

func TestReferencesStayInTheFolder(t *testing.T) {
	folder := fstest.MapFS{
		"paths/pet.yaml": {Data: []byte(`get:
  operationId: read
  parameters:
  - {name: id, in: path, schema: {$ref: '../id.json'}}
  - $ref: ../../outside.yaml
  - $ref: https://shop.test/a.yaml
  - $ref: missing.yaml
  responses: {200: {$ref: '../api.yaml#/components/responses/Made'}}`)},
		"id.json": {Data: []byte(`{"type": "integer"}`)},
	}
	document := read(t, `openapi: 3.1.0
servers: [{url: 'https://{host}/{v}', variables: {v: {default: v2}}}]
webhooks: {made: {post: {}}}
paths: {'/pets/{id}': {$ref: paths/pet.yaml}}
components: {responses: {Made: {links: {self: {operationId: read, parameters: {path.id: $response.body#/id}}}}}}
`, Options{Folder: folder})
	want := `
base /v2
GET /pets/{id} []
  path id required=true simple explode=false {"$ref":"#/$defs/id"}
  200 → GET /pets/{id}map[id:$response.body#/id]
paths/pet.yaml:5 /get/parameters/1
paths/pet.yaml:6 /get/parameters/2
paths/pet.yaml:7 /get/parameters/3`
	if diff := cmp.Diff(want, outline(document)); diff != "" {
		t.Error(diff)
	}
	if got := asJSON(document.Resolve(document.Find("read").Parameters[0].Schema)); got != `{"type":"integer"}` {
		t.Error(got)
	}
	for _, cause := range []string{"leaves the document's folder", "never fetched", "cannot be read"} {
		if !strings.Contains(warningsOf(document), cause) {
			t.Errorf("no warning says %q", cause)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	bomb := "openapi: 3.0.0\na0: &a0 [x, x]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for source, want := range map[string]string{
		" ":                               "empty",
		"<!doctype html>":                 "HTML",
		`{"openapi":"3.0.0","paths":{"/a`: "ends before",
		`{"info":{"_postman_id":"1"}}`:    "Postman",
		`{"swaggerVersion":"1.2"}`:        "version 1.2",
		`[1]`:                             `no "openapi"`,
		"openapi: 3.1.0\nwebhooks: {}":    "webhooks",
		"openapi: 3.0.0\npaths: {}":       "no operations",
		"openapi: \xb5\xc7":               "gbk",
		bomb:                              "aliases",
		strings.Repeat("[", 5000):         "nested more than",
		strings.Repeat(" ", 20_000):       "limit of 10000 bytes",

		"openapi: 3.0.0\npaths: {/a: {$ref: '#/paths/~1a'}}": "circle",
		"openapi: 3.0.0\npaths: {/a: {$ref: a.yaml}}":        "another file",
	} {
		if _, err := Parse("api.yaml", []byte(source), Options{Bytes: 10_000}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v", source, err)
		}
	}
}

func TestIs(t *testing.T) {
	for source, want := range map[string]bool{
		`{"a":"openapi","swagger" : "2.0"}`: true, "openapi: 3.1.0": true, "\xff\xfeo\x00p\x00e\x00n\x00a\x00p\x00i\x00:\x00 \x003\x00": true,
		"openapi: api.yaml": false,
	} {
		if Is("a.yaml", []byte(source)) != want || Is("a.md", []byte(source)) {
			t.Errorf("%q", source)
		}
	}
}

func TestTheMostExactEntryWins(t *testing.T) {
	document := &Document{}
	for _, path := range []string{"/", "/{a}/new", "/pets/{id}", "/pets/{id}.{type}", "/pets/mine", "/茶/{id}/"} {
		document.Operations = append(document.Operations, &Operation{Method: "GET", Path: path})
	}
	for path, want := range map[string]string{
		"/": "/", "/pets/mine": "/pets/mine", "/pets/new": "/pets/{id}", "/pets/a%2Fb": "/pets/{id}", "/pets/1.json": "/pets/{id}.{type}",
		"/%E8%8C%B6/1": "/茶/{id}/", "/pets/": "", "/pets/1/2": "",
	} {
		if got := document.Match("GET", path); got != document.Find("get "+want) || (got == nil) != (want == "") {
			t.Errorf("%s: %+v", path, got)
		}
	}
	operation := Operation{Responses: []Response{{Status: "default"}, {Status: "4XX"}, {Status: "404"}}}
	if got := operation.Response(404).Status + operation.Response(400).Status + operation.Response(200).Status; got != "4044XXdefault" {
		t.Error(got)
	}
	response := Response{Content: []Media{{Type: "text/*"}, {Type: "application/*+json"}, {Type: "text/csv; charset=gbk"}}}
	for label, want := range map[string]*Media{
		"Text/CSV;charset=utf-8": &response.Content[2], "text/html": &response.Content[0], "application/problem+json": &response.Content[1], "": nil,
	} {
		if got := response.Media(label); got != want {
			t.Errorf("%s: %+v", label, got)
		}
	}
}
