package openapi

import (
	"net/url"
	"strconv"
	"strings"

	"sentinel/internal/tree"
)

const defsPrefix = "#/$defs/"

// Find returns the operation with this name ("GET /pets/{id}") or operationId, or nil.
func (d *Document) Find(name string) *Operation {
	method, path, _ := strings.Cut(strings.TrimSpace(name), " ")
	path = strings.TrimSpace(path)
	for _, operation := range d.Operations {
		if operation.Path == path && strings.EqualFold(operation.Method, method) || name != "" && operation.ID == name {
			return operation
		}
	}
	return nil
}

// Match returns the operation that serves a concrete path (as sent, without base path or query), or nil. Literal segments win.
func (d *Document) Match(method, path string) *Operation {
	segments := strings.Split(strings.TrimSuffix(path, "/"), "/")
	for i, segment := range segments {
		segments[i] = unescaped(segment)
	}
	var best *Operation
	var bestRank string
	for _, operation := range d.Operations {
		template := strings.TrimSuffix(operation.Path, "/")
		if !strings.EqualFold(operation.Method, method) || strings.Count(template, "/") != len(segments)-1 {
			continue
		}
		rank := rankOf(template, segments)
		if rank != "" && strings.HasSuffix(operation.Path, "/") == strings.HasSuffix(path, "/") {
			rank += "+"
		}
		if rank > bestRank {
			best, bestRank = operation, rank
		}
	}
	return best
}

// rankOf has a digit for each segment, higher the more literal it is. It is empty if the template does not fit.
func rankOf(template string, segments []string) string {
	var rank []byte
	for part := range strings.SplitSeq(template, "/") {
		segment := segments[len(rank)]
		switch {
		case !strings.Contains(part, "{") && unescaped(part) == segment:
			rank = append(rank, '3')
		case !fits(part, segment):
			return ""
		case part[0] == '{' && strings.Index(part, "}") == len(part)-1:
			rank = append(rank, '1')
		default:
			rank = append(rank, '2')
		}
	}
	return string(rank)
}

// fits matches a segment such as {name}.{type}, in which each variable takes at least one character.
func fits(template, segment string) bool {
	literal, template, open := strings.Cut(template, "{")
	segment, ok := strings.CutPrefix(segment, literal)
	for ok && open && segment != "" {
		_, template, _ = strings.Cut(template, "}")
		if literal, template, open = strings.Cut(template, "{"); !open {
			return strings.HasSuffix(segment[1:], literal)
		}
		_, segment, ok = strings.Cut(segment[1:], literal)
	}
	return false
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// Resolve follows a schema's $ref to the definition that it names. A $ref has no siblings that constrain a value.
func (d *Document) Resolve(schema *tree.Node) *tree.Node {
	for range len(d.Definitions) {
		target := d.Definitions[referenceIn(schema)]
		if target == nil {
			break
		}
		schema = target
	}
	return schema
}

// referenceIn is the name of the definition that a schema refers to, or "".
func referenceIn(schema *tree.Node) string {
	if ref := schema.Get("$ref"); ref != nil {
		return strings.TrimPrefix(ref.Text, defsPrefix)
	}
	return ""
}

// Response returns what is documented for a status: its own entry, else its range's, else the default, else nil.
func (o *Operation) Response(status int) *Response {
	for _, key := range []string{strconv.Itoa(status), strconv.Itoa(status/100) + "XX", "default"} {
		for i := range o.Responses {
			if o.Responses[i].Status == key {
				return &o.Responses[i]
			}
		}
	}
	return nil
}

// Media returns the most exact entry that covers a Content-Type header, or nil. Parameters such as charset are ignored.
func (r *Response) Media(contentType string) *Media {
	actual := essence(contentType)
	family, _, _ := strings.Cut(actual, "/")
	suffixed := family + "/*+" + actual[strings.LastIndexAny(actual, "/+")+1:]
	for _, wanted := range []string{actual, suffixed, family + "/*", "*/*"} {
		for i := range r.Content {
			if essence(r.Content[i].Type) == wanted {
				return &r.Content[i]
			}
		}
	}
	return nil
}

func essence(mediaType string) string {
	name, _, _ := strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(name))
}
