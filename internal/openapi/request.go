package openapi

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sentinel/internal/tree"
)

func (r *reader) request(operation *Operation, route route, at, item spot) {
	var bodies, fields []spot
	for _, source := range r.declared(item, at) {
		name, in := source.text("name"), placeOf(source)
		switch header := strings.ToLower(name); {
		case in == "body":
			bodies = append(bodies, source)
		case name == "" || !slices.Contains([]string{"path", "query", "header", "cookie", "formdata"}, in):
			r.warn(source, `a parameter needs a name and a place ("in"); this one was left out`, `参数需要名称和位置（"in"）；此参数已略去`)
		case in == "formdata":
			fields = append(fields, source)
		case in == "path" && !slices.Contains(route.variables, name):
			r.warn(source, "the path %s has no {%s}; the parameter was left out", "路径 %s 中没有 {%s}；该参数已略去", route.path, name)
		case in == "header" && (header == "accept" || header == "content-type"): // the media types decide these
		case in == "header" && header == "authorization":
			if isTrue(source.Get("required")) && len(operation.Security) == 0 {
				operation.Security = [][]Scheme{{{Name: "Authorization-header", Type: "apiKey", In: "header", Key: "Authorization"}}}
			}
		default:
			operation.Parameters = append(operation.Parameters, r.parameter(source, name, in))
		}
	}
	r.completeFromRoute(operation, route, at)
	consumes := r.mediaTypes(at, "consumes")
	switch body := r.follow(at.get("requestBody")); {
	case !body.absent():
		if content := r.content(body, body.Node != at.Get("requestBody")); len(content) > 0 {
			operation.Body = &Body{Required: isTrue(body.Get("required")), Content: content}
		}
	case len(fields) > 0:
		operation.Body, fields = r.form(fields, consumes), nil
	case len(bodies) > 0:
		operation.Body, bodies = r.bodyParameter(bodies[0], consumes), bodies[1:]
	}
	for _, extra := range append(bodies, fields...) {
		r.warn(extra, "a request has only one body; the parameter %q was left out", "一个请求只能有一个请求体；参数 %q 已略去", extra.text("name"))
	}
}

func placeOf(parameter spot) string { return strings.ToLower(parameter.text("in")) }

// declared lists the parameters of a path and of its operation, whose own replace the path's.
func (r *reader) declared(owners ...spot) []spot {
	var all []spot
	places := map[[2]string]int{}
	for _, owner := range owners {
		if !r.expect(owner.get("parameters"), tree.List) {
			continue
		}
		own := map[[2]string]bool{}
		for entry := range owner.get("parameters").children() {
			source := r.follow(entry)
			key := [2]string{placeOf(source), source.text("name")}
			if key[0] == "header" {
				key[1] = strings.ToLower(key[1])
			}
			switch place, inherited := places[key]; {
			case source.absent():
			case own[key]:
				r.warn(entry, "the parameter %q appears twice; the first one counts", "参数 %q 出现了两次；以第一个为准", source.text("name"))
			case inherited:
				all[place] = source
			default:
				places[key], all = len(all), append(all, source)
			}
			own[key] = true
		}
	}
	return all
}

// completeFromRoute adds what only the path's key says: undeclared variables, their patterns and a query.
func (r *reader) completeFromRoute(operation *Operation, route route, at spot) {
	ensure := func(name, in string) (parameter *Parameter, declared bool) {
		i := slices.IndexFunc(operation.Parameters, func(p Parameter) bool { return p.Name == name && p.In == in })
		if declared = i >= 0; !declared {
			i, operation.Parameters = len(operation.Parameters), append(operation.Parameters, r.parameter(at.get(""), name, in))
			operation.Parameters[i].Schema.Set("type", tree.NewString("string"))
		}
		operation.Parameters[i].Required = true
		return &operation.Parameters[i], declared
	}
	for _, name := range route.variables {
		parameter, declared := ensure(name, "path")
		if !declared {
			r.warn(at, "the path parameter {%s} is not declared; it was read as text", "路径参数 {%s} 没有声明；已按文本读取", name)
		}
		// ASP.NET puts the name of a constraint, such as int, where Java puts a pattern.
		pattern, schema := route.patterns[name], spot{Node: parameter.Schema}
		if strings.ContainsAny(pattern, `\[|`) && schema.text("type") == "string" && schema.Get("pattern") == nil && r.compiles(at, pattern) {
			schema.Set("pattern", tree.NewString("^(?:"+pattern+")$"))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(route.query)) {
		if name == "" {
			continue
		}
		value := route.query.Get(name)
		if parameter, declared := ensure(name, "query"); !strings.Contains(value, "{") && (value != "" || !declared) {
			parameter.Schema = tree.NewMap().Set("type", tree.NewString("string")).Set("enum", tree.NewList(tree.NewString(value)))
			parameter.Example = nil
		}
	}
}

func (r *reader) parameter(at spot, name, in string) Parameter {
	parameter := Parameter{
		Name: name, In: in, Description: at.text("description"), Required: isTrue(at.Get("required")), Example: r.example(at), Style: "simple",
	}
	if in == "query" || in == "cookie" {
		parameter.Style = "form"
	}
	if content := r.content(at, false); len(content) > 0 {
		parameter.Schema, parameter.Example = cmp.Or(content[0].Schema, tree.NewMap()), cmp.Or(parameter.Example, content[0].Example)
		if strings.Contains(content[0].Type, "json") {
			parameter.Style = "json"
		}
		return parameter
	}
	parameter.Schema = r.valueSchema(at)
	switch style := at.text("style"); style {
	case "simple", "label", "matrix", "form", "spaceDelimited", "pipeDelimited", "tabDelimited", "deepObject":
		parameter.Style = style
	case "":
	default:
		r.misshapen(at.get("style"))
	}
	parameter.Explode = isTrue(at.Get("explode")) || at.text("explode") == "" && parameter.Style == "form"
	if format := at.text("collectionFormat"); format != "" || r.swagger && at.text("type") == "array" {
		parameter.Explode = format == "multi"
		parameter.Style = cmp.Or(map[string]string{"ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited"}[format], parameter.Style)
	}
	return parameter
}

// valueSchema is the schema of a parameter or header, whose keywords Swagger writes among its other keys.
func (r *reader) valueSchema(at spot) *tree.Node {
	if schema := at.get("schema"); !schema.absent() || at.absent() {
		return r.schema(schema)
	}
	at.Node = &tree.Node{Kind: tree.Map, Position: at.Position, Members: slices.Clone(at.Members)}
	for _, key := range []string{"required", "description", "example", "examples", "deprecated"} {
		at.Remove(key)
	}
	return r.schema(at)
}

// example is an object's own example, or the first of its named ones.
func (r *reader) example(at spot) *tree.Node {
	for _, key := range []string{"example", "x-example"} {
		if example := at.get(key); !example.absent() {
			return example.Node
		}
	}
	for named := range at.get("examples").children() {
		if named.is(tree.Map) {
			if value := r.follow(named).get("value"); !value.absent() {
				return value.Node
			}
		}
	}
	return nil
}

// mediaTypes reads Swagger's consumes or produces: the operation's, or else the document's.
func (r *reader) mediaTypes(operation spot, key string) []string {
	types := operation.get(key).texts()
	if len(types) == 0 {
		types = r.root.get(key).texts()
	}
	return spot{Node: distinct(types)}.texts()
}

func (r *reader) bodyParameter(at spot, consumes []string) *Body {
	if len(consumes) == 0 {
		consumes = []string{"application/json"}
	}
	return &Body{Required: isTrue(at.Get("required")), Content: inEach(consumes, r.valueSchema(at), r.example(at))}
}

func inEach(types []string, schema, example *tree.Node) []Media {
	content := make([]Media, len(types))
	for i, name := range types {
		content[i] = Media{Type: name, Schema: schema, Example: example}
	}
	return content
}

func (r *reader) form(fields []spot, consumes []string) *Body {
	const multipart, encoded = "multipart/form-data", "application/x-www-form-urlencoded"
	properties, hasFile := tree.NewMap(), false
	var required []string
	for _, field := range fields {
		schema := r.valueSchema(field)
		schema.Walk(func(node *tree.Node) { hasFile = hasFile || spot{Node: node}.text("format") == "binary" })
		if example := r.example(field); example != nil && example.Kind == tree.String && schema.Get("$ref") == nil {
			schema.Set("example", example)
		}
		if format := field.text("collectionFormat"); format != "" && format != "multi" {
			r.warn(field, "a form's list is sent by repeating its key, not as %s", "表单中的列表会以重复键名的方式发送，而不是 %s", format)
		}
		properties.Members = append(properties.Members, tree.Member{Key: field.text("name"), Value: schema})
		if isTrue(field.Get("required")) {
			required = append(required, field.text("name"))
		}
	}
	schema := tree.NewMap().Set("type", tree.NewString("object")).Set("properties", properties)
	if required != nil {
		schema.Set("required", distinct(required))
	}
	consumes = slices.DeleteFunc(consumes, func(name string) bool { return essence(name) != multipart && essence(name) != encoded })
	if hasFile {
		consumes = []string{multipart}
	} else if len(consumes) == 0 {
		consumes = []string{encoded}
	}
	return &Body{Required: required != nil, Content: inEach(consumes, schema, nil)}
}
