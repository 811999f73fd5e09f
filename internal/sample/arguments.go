package sample

import (
	"cmp"
	"html"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// Arguments spells the request as API_REQUEST's arguments: url ("POST /orders"), then query, headers and one of
// json, form, multipart and body, where there are any. The map is new at each call.
func (r Request) Arguments() *tree.Node {
	address := template.Escape(r.Operation.Path)
	query, headers := tree.NewMap(), tree.NewMap()
	var cookies, segments []string
	for _, v := range r.Parameters {
		switch name := template.Escape(v.Parameter.Name); v.Parameter.In {
		case "path":
			segments = append(segments, "{"+name+"}", v.segment())
		case "query":
			v.addTo(query)
		case "header":
			headers.Set(name, tree.NewString(v.joined(",", keep)))
		case "cookie":
			cookies = append(cookies, name+"="+v.joined(",", keep))
		}
	}
	if len(cookies) > 0 {
		headers.Set("Cookie", tree.NewString(strings.Join(cookies, "; ")))
	}
	key, body := r.payload()
	if key == "body" || key == "json" && r.MediaType != jsonType {
		headers.Set("Content-Type", tree.NewString(template.Escape(r.MediaType)))
	}
	arguments := tree.NewMap().Set("url", tree.NewString(r.Operation.Method+" "+strings.NewReplacer(segments...).Replace(address)))
	if len(query.Members) > 0 {
		arguments.Set("query", query)
	}
	if len(headers.Members) > 0 {
		arguments.Set("headers", headers)
	}
	if body != nil {
		arguments.Set(key, body)
	}
	return arguments
}

func (r Request) payload() (key string, body *tree.Node) {
	switch encoding := encodingOf(r.MediaType); {
	case r.Body == nil:
		return "", nil
	case r.Malformed:
		return "body", r.Body
	case encoding == asJSON:
		return "json", r.Body
	case encoding == asXML && !r.Body.IsScalar():
		return "body", tree.NewString(element(template.Escape(r.xmlName), r.Body, true))
	case r.Body.Kind != tree.Map || encoding == asText:
		return "body", flat(r.Body)
	case encoding == asForm:
		key = "form"
	default:
		key = "multipart"
	}
	body = tree.NewMap()
	for _, member := range r.Body.Members {
		addField(body, member.Key, member.Value)
	}
	return key, body
}

// addField adds a value to a query or a form, where a list repeats its key.
func addField(fields *tree.Node, key string, value *tree.Node) {
	if value.Kind != tree.List {
		fields.Set(key, flat(value))
		return
	}
	list := tree.NewList()
	for _, item := range value.Items {
		list.Items = append(list.Items, flat(item))
	}
	if len(list.Items) > 0 {
		fields.Set(key, list)
	}
}

// flat leaves a scalar or a file as it is, and writes anything else as JSON.
func flat(value *tree.Node) *tree.Node {
	switch {
	case value.Kind == tree.Null:
		return tree.NewString("")
	case value.IsScalar() || isUpload(value):
		return value
	}
	return tree.NewString(jsonText(value))
}

var (
	typedTemplate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(\{\{[^{}"]+\|(?:number|json)\}\})"`) })
	textPiece     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\{\{\{\{|\{\{[^{}]+\}\}|[^{]+|.`) })
)

func jsonText(value *tree.Node) string {
	return typedTemplate().ReplaceAllString(string(value.AppendJSON(nil)), "$1")
}

// escaped escapes the literal parts of a text. The runner escapes what its templates give.
func escaped(text string, escape func(string) string) string {
	return textPiece().ReplaceAllStringFunc(text, func(piece string) string {
		if literal, ok := template.Literal(piece); ok {
			return template.Escape(escape(literal))
		}
		return piece
	})
}

func keep(text string) string { return text }

// joined writes a value as one text: a list's items, or an object's keys and values, between separators.
func (v Value) joined(separator string, escape func(string) string) string {
	if v.Parameter.Style == "json" {
		return escaped(jsonText(v.Node), escape)
	}
	if v.Node.IsScalar() {
		return escaped(flat(v.Node).Text, escape)
	}
	var pieces []string
	for _, item := range v.Node.Items {
		pieces = append(pieces, escaped(flat(item).Text, escape))
	}
	between := separator
	if v.Parameter.Explode {
		between = "="
	}
	for _, member := range v.Node.Members {
		pieces = append(pieces, escaped(member.Key, escape)+between+escaped(flat(member.Value).Text, escape))
	}
	return strings.Join(pieces, separator)
}

func (v Value) segment() string {
	prefix, separator := "", ","
	switch v.Parameter.Style {
	case "label":
		prefix = "."
	case "matrix":
		if prefix = ";" + url.PathEscape(v.Parameter.Name) + "="; v.Parameter.Explode && v.Node.Kind == tree.Map {
			prefix = ";"
		}
	}
	if v.Parameter.Explode && prefix != "" {
		separator = prefix
	}
	return prefix + v.joined(separator, url.PathEscape)
}

func (v Value) addTo(query *tree.Node) {
	p, name := v.Parameter, template.Escape(v.Parameter.Name)
	switch {
	case p.Style == "deepObject":
		addDeep(query, name, v.Node)
	case p.Style == "json" || !p.Explode && !v.Node.IsScalar():
		separator := map[string]string{"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}[p.Style]
		query.Set(name, tree.NewString(v.joined(cmp.Or(separator, ","), keep)))
	case v.Node.Kind == tree.Map:
		for _, member := range v.Node.Members {
			addField(query, member.Key, member.Value)
		}
	default:
		addField(query, name, v.Node)
	}
}

func addDeep(query *tree.Node, key string, value *tree.Node) {
	if value.Kind != tree.Map {
		addField(query, key, value)
	}
	for _, member := range value.Members {
		addDeep(query, key+"["+member.Key+"]", member.Value)
	}
}

// element writes XML in which each property is an element, and a list repeats its element.
func element(name string, value *tree.Node, top bool) string {
	var inner strings.Builder
	for _, item := range value.Items {
		inner.WriteString(element(name, item, false))
	}
	if value.Kind == tree.List && !top {
		return inner.String()
	}
	for _, member := range value.Members {
		inner.WriteString(element(member.Key, member.Value, false))
	}
	if value.IsScalar() {
		inner.WriteString(escaped(flat(value).Text, html.EscapeString))
	}
	return "<" + name + ">" + inner.String() + "</" + name + ">"
}
