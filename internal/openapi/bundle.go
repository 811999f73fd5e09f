package openapi

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"sentinel/internal/tree"
)

// Bundle is one self-contained OpenAPI 3.1 document in JSON, which Parse reads to the same model with no warnings.
func (d *Document) Bundle() []byte {
	paths, items, schemes := tree.NewMap(), map[string]*tree.Node{}, tree.NewMap()
	for _, operation := range d.Operations {
		if items[operation.Path] == nil {
			items[operation.Path] = tree.NewMap()
			put(paths, operation.Path, items[operation.Path])
		}
		put(items[operation.Path], strings.ToLower(operation.Method), bundleOperation(operation, schemes))
	}
	schemas := tree.NewMap()
	for _, name := range slices.Sorted(maps.Keys(d.Definitions)) {
		put(schemas, name, bundleSchema(d.Definitions[name]))
	}
	root := object("openapi", "3.1.0", "info", tree.NewMap().Set("title", tree.NewString(d.Title)).Set("version", tree.NewString(d.Version)))
	if d.BasePath != "" {
		put(root, "servers", tree.NewList(object("url", d.BasePath)))
	}
	put(root, "paths", paths)
	put(root, "components", object("schemas", schemas, "securitySchemes", schemes))
	bundle := jsontext.Value(root.AppendJSON(nil))
	_ = bundle.Indent(jsontext.WithIndent(" ")) // it stays on one line if it cannot be indented
	return append(bundle, '\n')
}

// put appends a member without searching for its key, and leaves out one with no value.
func put(to *tree.Node, key string, value *tree.Node) {
	if value != nil {
		to.Members = append(to.Members, tree.Member{Key: key, Value: value})
	}
}

// object makes a map of keys and values, without those that are false, nil or empty.
func object(pairs ...any) *tree.Node {
	made := tree.NewMap()
	for pair := range slices.Chunk(pairs, 2) {
		key, _ := pair[0].(string)
		value := tree.FromValue(pair[1])
		if value != nil && pair[1] != false && (value.Text != "" || len(value.Items)+len(value.Members) > 0) {
			put(made, key, value)
		}
	}
	return made
}

func bundleSchema(schema *tree.Node) *tree.Node {
	return rewritten(schema, func(copied *tree.Node) {
		if name := referenceIn(copied); name != "" {
			copied.Set("$ref", tree.NewString("#/components/schemas/"+name))
		}
	})
}

func bundleOperation(operation *Operation, schemes *tree.Node) *tree.Node {
	tags, parameters, responses, security := tree.NewList(), tree.NewList(), tree.NewMap(), tree.NewList()
	for _, tag := range operation.Tags {
		tags.Items = append(tags.Items, tree.NewString(tag))
	}
	for _, parameter := range operation.Parameters {
		parameters.Items = append(parameters.Items, bundleParameter(parameter, object("name", parameter.Name, "in", parameter.In)))
	}
	var body *tree.Node
	if operation.Body != nil {
		body = object("required", operation.Body.Required, "content", bundleContent(operation.Body.Content))
	}
	for _, response := range operation.Responses {
		put(responses, response.Status, bundleResponse(response))
	}
	for _, way := range operation.Security {
		requirement := tree.NewMap()
		for _, scheme := range way {
			requirement.Set(scheme.Name, tree.NewList())
			if scheme.Type == "apiKey" {
				schemes.Set(scheme.Name, object("type", "apiKey", "in", scheme.In, "name", scheme.Key))
			} else {
				schemes.Set(scheme.Name, object("type", "http", "scheme", scheme.Type))
			}
		}
		security.Items = append(security.Items, requirement)
	}
	return object("operationId", operation.ID, "summary", operation.Summary, "description", operation.Description, "tags", tags,
		"deprecated", operation.Deprecated, "parameters", parameters, "requestBody", body, "responses", responses, "security", security)
}

func bundleParameter(parameter Parameter, into *tree.Node) *tree.Node {
	into.Members = append(into.Members, object("description", parameter.Description, "required", parameter.Required).Members...)
	put(into, "example", parameter.Example)
	if parameter.Style == "json" {
		return into.Set("content", bundleContent([]Media{{Type: "application/json", Schema: parameter.Schema}}))
	}
	if usual := parameter.In == "query" || parameter.In == "cookie"; parameter.Style != map[bool]string{true: "form", false: "simple"}[usual] {
		put(into, "style", tree.NewString(parameter.Style))
	}
	if parameter.Explode != (parameter.Style == "form") {
		put(into, "explode", tree.NewBool(parameter.Explode))
	}
	return into.Set("schema", bundleSchema(parameter.Schema))
}

func bundleContent(content []Media) *tree.Node {
	all := tree.NewMap()
	for _, media := range content {
		one := tree.NewMap()
		put(one, "schema", bundleSchema(media.Schema))
		put(one, "example", media.Example)
		put(all, media.Type, one)
	}
	return all
}

func bundleResponse(response Response) *tree.Node {
	headers, links := tree.NewMap(), tree.NewMap()
	for _, header := range response.Headers {
		put(headers, header.Name, bundleParameter(header, tree.NewMap()))
	}
	for i, link := range response.Links {
		parameters := tree.NewMap()
		for _, name := range slices.Sorted(maps.Keys(link.Parameters)) {
			put(parameters, name, tree.NewString(link.Parameters[name]))
		}
		reference := "#/paths/" + escapeKey(link.Operation.Path) + "/" + strings.ToLower(link.Operation.Method)
		put(links, "link"+strconv.Itoa(i+1), object("operationRef", reference, "parameters", parameters))
	}
	return object("description", response.Status, "headers", headers, "content", bundleContent(response.Content), "links", links)
}
