package testcase

import (
	"reflect"

	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// kind is a type of value in a case file: how it is read, and how the reference and the JSON Schema describe it.
type kind struct {
	// read returns nil if the value is invalid, or not known until its templates are expanded.
	read   func(r *reader, f *field, node *tree.Node) any
	label  string
	schema func(w *schemaWriter, f *field) object
}

// textKind is text that lands in a place, and that refine then checks or rewrites.
func textKind(label string, place template.Place, refine refiner) kind {
	read := func(r *reader, f *field, node *tree.Node) any { return r.refined(f, node, place, refine) }
	return kind{read, label, shared("text")}
}

func kindOf(name string) kind {
	switch name {
	case "text":
		return textKind("text", template.Plain, nil)
	case "css":
		return textKind("CSS selector", template.CSS, nil)
	case "path":
		return textKind("JSONPath", template.JSONPath, checkPath)
	case "ignore":
		return textKind("RE2 pattern", template.Regexp, checkIgnore)
	case "capture":
		return textKind("RE2 pattern", template.Regexp, withGroup)
	case "key":
		return textKind("key", template.Plain, checkKey)
	case "header":
		return textKind("header name", template.Plain, checkHeaderName)
	case "header value":
		return textKind("text", template.Plain, checkHeaderValue)
	case "variable":
		return textKind("variable name", template.Plain, checkVariable)
	case "locale":
		return textKind("language tag", template.Plain, checkLocale)
	case "timezone":
		return textKind("time zone", template.Plain, checkTimezone)
	case "proxy":
		return textKind("URL", template.Plain, checkProxy)
	case "url":
		return kind{(*reader).url, "URL", shared("text")}
	case "file":
		return kind{(*reader).sentFile, "file", shared("text")}
	case "ca":
		return kind{(*reader).authority, "file", shared("text")}
	case "body":
		return kind{(*reader).body, "text", shared("text")}
	case "flow":
		return kind{(*reader).flowName, "flow", shared("text")}
	case "enum":
		return kind{(*reader).choice, "", enumSchema}
	case "role":
		return kind{(*reader).choice, "ARIA role", enumSchema}
	case "bool":
		return kind{(*reader).boolean, "true or false", shared("bool")}
	case "int":
		return kind{(*reader).integer, "whole number", integerSchema}
	case "duration":
		return kind{(*reader).duration, "duration", shared("duration")}
	}
	return compoundKindOf(name)
}

func compoundKindOf(name string) kind {
	switch name {
	case "target":
		return kind{(*reader).target, "target", textOrMap}
	case "viewport":
		return kind{(*reader).viewport, "`1280x720`, or `{width, height}`", textOrMap}
	case "data":
		return kind{(*reader).data, "file, or `{file, encoding, sheet}`", textOrMap}
	case "auth":
		return kind{(*reader).auth, "`{basic: {user, password}}`, `{bearer}` or `none`", textOrMap}
	case "map":
		return kind{(*reader).nested, "map", mapSchema}
	case "matchers":
		return kind{(*reader).matchers, "matchers", operandSchema}
	case "status":
		return kind{(*reader).status, "code, class such as `2xx`, or list", shared("texts")}
	case "pairs":
		return kind{(*reader).pairs, "map; a list repeats its key", shared("pairs")}
	case "headers":
		return kind{(*reader).headers, "map; a list repeats its key", shared("pairs")}
	case "waivers":
		return kind{(*reader).waivers, "map of text", shared("reasons")}
	case "parts":
		return kind{(*reader).parts, "map of text or `{file}`; a list repeats its key", shared("parts")}
	case "json":
		return kind{(*reader).rawJSON, "any JSON value", shared("any")}
	case "schema":
		return kind{(*reader).schema, "JSON Schema", shared("schema")}
	case "with":
		return kind{(*reader).with, "map", shared("variables")}
	case "vars":
		return kind{(*reader).vars, "map", shared("variables")}
	case "steps":
		return kind{(*reader).steps, "list of steps", shared("steps")}
	case "until":
		return kind{(*reader).untilSteps, "list of response assertions", shared("steps")}
	}
	panic("testcase: a struct tag names the unknown kind " + name)
}

// store puts what a kind has read into a struct field, which may be a pointer to it.
func store(into reflect.Value, value any) {
	if value == nil {
		return
	}
	read := reflect.ValueOf(value)
	if into.Kind() == reflect.Pointer && read.Kind() != reflect.Pointer {
		into.Set(reflect.New(read.Type()))
		into = into.Elem()
	}
	into.Set(read)
}
