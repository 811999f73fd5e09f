package sample

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sentinel/internal/openapi"
	"sentinel/internal/tree"
)

// root is a parameter or the body.
type root struct {
	parameter *openapi.Parameter // nil for the body
	schema    *tree.Node
	at        spot
	value     *value // nil if it cannot be sent
	sent      bool   // in the valid request
}

// Inputs makes an operation's valid request. refer may be nil. Where it leaves open a path parameter, or an ID in a request
// that writes, a required one gets a value that no real record is likely to have, and an optional one is left out.
func (s *Sampler) Inputs(operation *openapi.Operation, refer Refer) *Inputs {
	m := &maker{Sampler: s, refer: refer, spelled: map[*tree.Node]*tree.Node{}}
	m.subject = strings.ToLower(operation.Path)
	m.writes = !slices.Contains([]string{"GET", "HEAD", "OPTIONS", "QUERY"}, operation.Method)
	m.signsIn = endsIn(snake(path.Base(operation.Path)), signInNames) && s.takesPassword(operation)
	in := &Inputs{maker: m, Valid: Request{Operation: operation}}
	for i := range operation.Parameters {
		if p := &operation.Parameters[i]; !isSetElsewhere(operation, p) {
			field := Field{In: p.In, Place: p.Name, Name: p.Name, Required: p.Required || p.In == "path"}
			in.add(root{parameter: p, schema: p.Schema, at: spot{Field: field, hint: p.Example, text: p.Style != "json"}, sent: field.Required})
		}
	}
	if body := operation.Body; body != nil && (body.Required || m.writes) {
		media := slices.MinFunc(body.Content, func(a, b openapi.Media) int { return cmp.Compare(s.encodingFor(a), s.encodingFor(b)) })
		if s.encodingFor(media) == asJSON && s.holdsFile(media.Schema) { // springdoc labels uploads as JSON
			media.Type = "multipart/form-data"
		}
		encoding := s.encodingFor(media)
		at := spot{Field: Field{In: "body", Required: body.Required}, hint: media.Example, text: encoding != asJSON, parts: encoding == asParts}
		if media.Schema == nil && (encoding == asForm || encoding == asParts) {
			media.Schema = tree.NewMap().Set("type", tree.NewString("object"))
		}
		in.add(root{schema: media.Schema, at: at, sent: true})
		in.Valid.MediaType = media.Type
		if strings.Contains(media.Type, "*") {
			if in.Valid.MediaType = jsonType; encoding != asJSON {
				in.Valid.MediaType = "application/octet-stream"
			}
		}
		if v := in.roots[len(in.roots)-1].value; v != nil {
			in.Valid.xmlName = cmp.Or(v.shape.xmlName, path.Base(cmp.Or(textOf(media.Schema.Get("$ref")), "root")))
		}
	}
	in.Valid = in.request(nil)
	return in
}

func (in *Inputs) add(r root) {
	r.value = in.maker.start(r.schema, r.at)
	if r.sent = r.sent && r.value != nil; r.sent {
		in.Needs = append(in.Needs, r.value.needs...)
	} else if !r.value.isFree() {
		r.value = nil
	}
	in.roots = append(in.roots, r)
}

// request is the valid request with some roots replaced, or left out where the replacement is nil.
func (in *Inputs) request(changes map[int]*tree.Node) Request {
	request := Request{Operation: in.Valid.Operation}
	for i, r := range in.roots {
		node, changed := changes[i]
		if !changed && r.sent {
			node = r.value.node
		}
		switch {
		case node == nil:
		case r.parameter != nil:
			request.Parameters = append(request.Parameters, Value{r.parameter, in.maker.spell(node)})
		default:
			request.Body, request.MediaType, request.xmlName = in.maker.spell(node), in.Valid.MediaType, in.Valid.xmlName
		}
	}
	return request
}

// isSetElsewhere reports whether a header comes from the body, the connection or the run's credentials.
func isSetElsewhere(operation *openapi.Operation, p *openapi.Parameter) bool {
	names := []string{"authorization", "accept", "accept-encoding", "content-type", "content-length", "host", "connection", "transfer-encoding"}
	for _, scheme := range slices.Concat(operation.Security...) {
		if scheme.In == "header" {
			names = append(names, strings.ToLower(scheme.Key))
		}
	}
	return p.In == "header" && slices.Contains(names, strings.ToLower(p.Name))
}

func (s *Sampler) takesPassword(operation *openapi.Operation) bool {
	var names []string
	for _, p := range operation.Parameters {
		names = append(names, p.Name)
	}
	if operation.Body != nil {
		for _, sh := range s.shapes(operation.Body.Content[0].Schema) {
			for _, property := range sh.properties {
				names = append(names, property.Key)
			}
		}
	}
	return slices.ContainsFunc(names, func(name string) bool { return endsIn(snake(name), "password passwd pwd 密码") })
}

func (s *Sampler) holdsFile(schema *tree.Node) bool {
	shapes := s.shapes(schema)
	return len(shapes) > 0 && slices.ContainsFunc(shapes[0].properties, func(property tree.Member) bool { return s.isFile(property.Value) })
}

// isFile reports whether a schema is that of a file or a list of files.
func (s *Sampler) isFile(schema *tree.Node) bool {
	shapes := s.shapes(schema)
	return len(shapes) > 0 && (shapes[0].format == "binary" || textOf(s.document.Resolve(shapes[0].items).Get("format")) == "binary")
}

// encoding is a way to write a body. The earlier is preferred.
type encoding uint8

const (
	asJSON encoding = iota
	asForm
	asParts
	asText
	asXML
)

const jsonType = "application/json"

func encodingOf(mediaType string) encoding {
	essence, _, _ := strings.Cut(strings.ToLower(mediaType), ";")
	switch essence = strings.TrimSpace(essence); {
	case strings.HasSuffix(essence, "/json"), strings.HasSuffix(essence, "+json"):
		return asJSON
	case essence == "application/x-www-form-urlencoded":
		return asForm
	case essence == "multipart/form-data":
		return asParts
	case strings.HasSuffix(essence, "xml"):
		return asXML
	}
	return asText
}

func (s *Sampler) encodingFor(media openapi.Media) encoding {
	if media.Type == "*/*" || media.Type == "application/*" {
		if !s.isFile(media.Schema) {
			return asJSON
		}
	}
	return encodingOf(media.Type)
}
