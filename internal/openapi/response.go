package openapi

import (
	"cmp"
	"slices"
	"strings"

	"sentinel/internal/tree"
)

func (r *reader) responses(operation *Operation, at spot) {
	for entry := range at.get("responses").children() {
		status := statusKey(entry.key)
		switch {
		case status == "" && strings.HasPrefix(entry.key, "x-") && statusKey(entry.key[2:min(5, len(entry.key))]) == "":
		case status == "":
			r.warn(entry, "%q is not a status; this response was left out", "%q 不是状态码；该响应已略去", entry.key)
		case slices.ContainsFunc(operation.Responses, func(known Response) bool { return known.Status == status }):
			r.warn(entry, "the status %s appears twice; the first one counts", "状态码 %s 出现了两次；以第一个为准", status)
		default:
			operation.Responses = append(operation.Responses, r.response(operation, status, entry, at))
		}
	}
	if len(operation.Responses) == 0 {
		r.warn(at, "%s documents no response, so any answer is accepted", "%s 没有描述任何响应，因此任何响应都会被接受", operation.Name())
		operation.Responses = []Response{{Status: "default"}}
	}
}

// statusKey is 200, 4XX or default, or "" for a key that is none of those.
func statusKey(key string) string {
	key = strings.ToUpper(strings.TrimSpace(key))
	switch {
	case key == "DEFAULT":
		return "default"
	case len(key) == 3 && key[0] >= '1' && key[0] <= '9' && (key[1:] == "XX" || strings.Trim(key, "0123456789") == ""):
		return key
	}
	return ""
}

func (r *reader) response(operation *Operation, status string, entry, owner spot) Response {
	at := r.follow(entry)
	shared := at.Node != entry.Node
	response := Response{Status: status, Content: r.content(at, shared)}
	if schema := at.get("schema"); !schema.absent() && response.Content == nil {
		produces := r.mediaTypes(owner, "produces")
		if len(produces) == 0 {
			produces = []string{"*/*"}
		}
		response.Content = inEach(produces, r.bodySchema(schema, shared), nil)
		for i, media := range response.Content {
			if example := at.get("examples").get(media.Type); !example.absent() {
				response.Content[i].Example = example.Node
			}
		}
	}
	for header := range at.get("headers").children() {
		if source := r.follow(header); !source.absent() && !strings.EqualFold(header.key, "Content-Type") {
			response.Headers = append(response.Headers, r.parameter(source, header.key, "header"))
		}
	}
	for link := range at.get("links").children() {
		if source := r.follow(link); !source.absent() {
			r.links = append(r.links, pendingLink{source, operation, len(operation.Responses)})
		}
	}
	return response
}

func (r *reader) content(owner spot, shared bool) []Media {
	if owner.Get("content") == nil || !r.expect(owner.get("content"), tree.Map) {
		return nil
	}
	var content []Media
	for entry := range owner.get("content").children() {
		at := r.follow(entry)
		media := Media{Type: entry.key, Example: r.example(at)}
		if !strings.Contains(media.Type, "/") {
			r.warn(entry, "%q is not a media type; it was read as */*", "%q 不是媒体类型；已按 */* 读取", entry.key)
			if media.Type = "*/*"; slices.ContainsFunc(content, func(known Media) bool { return known.Type == "*/*" }) {
				continue
			}
		}
		if schema := at.get("schema"); !schema.absent() {
			media.Schema = r.bodySchema(schema, shared)
		}
		content = append(content, media)
	}
	return content
}

// bodySchema makes a definition of an object that many operations share, so that it is read and bundled once.
func (r *reader) bodySchema(at spot, shared bool) *tree.Node {
	if shared && (at.Get("properties") != nil || at.Get("allOf") != nil || at.get("items").Get("properties") != nil) {
		return r.refer(at, false)
	}
	return r.schema(at)
}

// pendingLink waits until every operation has been read.
type pendingLink struct {
	spot
	from     *Operation
	response int
}

func (r *reader) resolveLinks() {
	for _, pending := range r.links {
		link := Link{Operation: r.named[pending.text("operationId")], Parameters: map[string]string{}}
		if reference := pending.text("operationRef"); reference != "" {
			target, _ := r.target(pending.spot, reference)
			link.Operation = r.origins[target.Node]
		}
		if link.Operation == nil {
			r.warn(pending.spot, "the link's operation %q is not in the document; the link was left out", "链接指向的接口 %q 不在文档中；该链接已略去",
				cmp.Or(pending.text("operationRef"), pending.text("operationId")))
			continue
		}
		for parameter := range pending.get("parameters").children() {
			name := parameter.key
			if in, rest, ok := strings.Cut(name, "."); ok && slices.Contains([]string{"path", "query", "header", "cookie"}, in) {
				name = rest
			}
			link.Parameters[name] = parameter.Text
		}
		response := &pending.from.Responses[pending.response]
		response.Links = append(response.Links, link)
	}
}
