package main

import (
	"fmt"
	"strconv"
	"strings"
)

// One collection's paths and schemas, with NUMBER for its number.
const (
	syntheticPaths = `
    "/things-NUMBER": {
      "get": {
        "operationId": "listThingsNUMBER", "tags": ["things-NUMBER"], "summary": "List the things of kind NUMBER, oldest first",
        "parameters": [{"name": "limit", "in": "query", "schema": {"type": "integer", "minimum": 1, "maximum": 100}}],
        "responses": {"200": {"description": "One page", "content": {"application/json": {"schema": {"type": "array", "items": THING}}}}}
      },
      "post": {
        "operationId": "createThingNUMBER", "tags": ["things-NUMBER"], "summary": "Add a thing of kind NUMBER",
        "requestBody": {"required": true, "content": {"application/json": {"schema": INPUT}}},
        "responses": {"201": {"description": "Added", "content": {"application/json": {"schema": THING}}}, "400": {"description": "Refused"}}
      }
    },
    "/things-NUMBER/{id}": {
      "parameters": [{"name": "id", "in": "path", "required": true, "schema": {"type": "integer", "minimum": 1}}],
      "get": {
        "operationId": "getThingNUMBER", "tags": ["things-NUMBER"], "summary": "Read a thing of kind NUMBER",
        "responses": {"200": {"description": "Found", "content": {"application/json": {"schema": THING}}}, "404": {"description": "Unknown"}}
      },
      "put": {
        "operationId": "replaceThingNUMBER", "tags": ["things-NUMBER"], "summary": "Replace a thing of kind NUMBER",
        "requestBody": {"required": true, "content": {"application/json": {"schema": INPUT}}},
        "responses": {"200": {"description": "Replaced", "content": {"application/json": {"schema": THING}}}, "400": {"description": "Refused"}}
      },
      "delete": {
        "operationId": "deleteThingNUMBER", "tags": ["things-NUMBER"], "summary": "Delete a thing of kind NUMBER",
        "responses": {"204": {"description": "Deleted"}, "404": {"description": "Unknown"}}
      }
    }`
	syntheticSchemas = `
      "InputNUMBER": {
        "type": "object", "required": ["name", "state"],
        "properties": {
          "name": {"type": "string", "minLength": 1, "maxLength": 80, "description": "What people call it"},
          "state": {"type": "string", "enum": ["draft", "open", "closed"], "description": "How far it has come"},
          "count": {"type": "integer", "minimum": 0, "maximum": 1000, "description": "How many are in stock"},
          "due": {"type": "string", "format": "date-time", "description": "When it is needed"},
          "labels": {"type": "array", "maxItems": 5, "items": {"type": "string"}, "description": "Words to find it by"}
        }
      },
      "ThingNUMBER": {"allOf": [INPUT, {"type": "object", "required": ["id"], "properties": {"id": {"type": "integer", "minimum": 1}}}]}`
)

// syntheticDocument describes as many collections, of five operations each, as fit in about this many bytes.
func syntheticDocument(size int) []byte {
	var paths, schemas []string
	for written := 0; written < size; {
		number := strconv.Itoa(len(paths) + 1)
		fill := strings.NewReplacer("NUMBER", number,
			"THING", `{"$ref": "#/components/schemas/Thing`+number+`"}`, "INPUT", `{"$ref": "#/components/schemas/Input`+number+`"}`)
		path, schema := fill.Replace(syntheticPaths), fill.Replace(syntheticSchemas)
		paths, schemas, written = append(paths, path), append(schemas, schema), written+len(path)+len(schema)+len(",,")
	}
	return fmt.Appendf(nil, `{
  "openapi": "3.0.3", "info": {"title": "Things", "version": "1"}, "security": [{"token": []}],
  "paths": {%s},
  "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}, "schemas": {%s}}
}
`, strings.Join(paths, ","), strings.Join(schemas, ","))
}
