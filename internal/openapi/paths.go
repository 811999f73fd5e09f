package openapi

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"sentinel/internal/tree"
)

func (r *reader) basePath() string {
	if r.root.Get("servers") != nil {
		return r.serverPath(r.root)
	}
	host := r.root.text("host")
	if strings.Contains(host, "/") {
		r.warn(r.root.get("host"), "host should hold only a name and a port; its scheme was dropped and its path kept",
			"host 只应包含主机名和端口；已去掉协议，保留其中的路径")
	}
	if !strings.Contains(host, "//") {
		host = "//" + host
	}
	prefix, base := tidyPath(withoutOrigin(host)), tidyPath(withoutOrigin(r.root.text("basePath")))
	if strings.HasPrefix(base+"/", prefix+"/") {
		return base
	}
	return prefix + base
}

// serverPath is the path of an object's first server, with its variables' defaults.
func (r *reader) serverPath(owner spot) string {
	server := r.child(owner.get("servers"), "0")
	address := server.text("url")
	for variable := range server.get("variables").children() {
		values := append(variable.get("default").texts(), variable.get("enum").texts()...)
		if len(values) > 0 {
			address = strings.ReplaceAll(address, "{"+variable.key+"}", values[0])
		}
	}
	if first, _, _ := strings.Cut(address, "/"); !strings.Contains(address, "//") && strings.ContainsAny(strings.Trim(first, "."), ".:{") {
		address = "//" + address // a host with no scheme
	}
	base := tidyPath(strings.TrimPrefix(withoutOrigin(address), "."))
	if strings.Contains(base, "{") {
		r.warn(server, "a variable in the server's path has no default; give the whole API URL when running", "服务器路径中的变量没有默认值；运行时请给出完整的 API 地址")
		return ""
	}
	return base
}

func withoutOrigin(address string) string {
	if scheme, rest, ok := strings.Cut(address, "//"); ok && !strings.ContainsAny(scheme, "/?") {
		_, address, _ = strings.Cut(rest, "/")
		return "/" + address
	}
	return address
}

func tidyPath(path string) string { return strings.TrimSuffix("/"+strings.Trim(path, "/ "), "/") }

func (r *reader) paths() {
	if !r.expect(r.root.get("paths"), tree.Map) {
		return
	}
	for entry := range r.root.get("paths").children() {
		if strings.HasPrefix(entry.key, "x-") {
			continue
		}
		route, item := r.route(entry), r.follow(entry)
		r.pathItem(route, item, item)
		if entry.Node != item.Node && entry.is(tree.Map) {
			r.pathItem(route, entry, item)
		}
	}
}

func (r *reader) pathItem(route route, item, referred spot) {
	for member := range item.children() {
		switch method := strings.ToUpper(member.key); method {
		case "GET", "PUT", "POST", "DELETE", "OPTIONS", "HEAD", "PATCH", "TRACE", "QUERY":
			if source := r.follow(member); !source.absent() {
				r.operation(method, route, source, referred)
			} else {
				r.warn(member, "%s %s is empty, and was left out", "%s %s 没有内容，已略去", method, route.path)
			}
		case "$REF", "SUMMARY", "DESCRIPTION", "SERVERS", "PARAMETERS":
		default:
			if !strings.HasPrefix(method, "X-") {
				r.warn(member, "%q is not a method that Sentinel reads; it was left out", "%q 不是 Sentinel 能读取的方法；已略去", member.key)
			}
		}
	}
}

// route is a path's key, taken apart.
type route struct {
	path      string
	variables []string
	patterns  map[string]string // of {id:\d+}
	query     url.Values
}

func (r *reader) route(at spot) route {
	found := route{patterns: map[string]string{}}
	var path strings.Builder
	rest := withoutOrigin(strings.TrimSpace(at.key))
	for rest != "" && rest[0] != '?' && rest[0] != '#' {
		variable, length := variableAt(rest, strings.HasSuffix(path.String(), "/"))
		if length == 0 {
			path.WriteByte(rest[0])
			rest = rest[1:]
			continue
		}
		rest = rest[length:]
		if name, pattern, _ := strings.Cut(variable, ":"); name[0] != '?' && name[0] != '&' { // {?a,b} repeats the query's parameters
			name = strings.Trim(name, "*+? ")
			path.WriteString("{" + name + "}")
			if !slices.Contains(found.variables, name) {
				found.variables = append(found.variables, name)
			}
			found.patterns[name] = strings.TrimSpace(pattern)
		}
	}
	if query, ok := strings.CutPrefix(rest, "?"); ok {
		query, _, _ = strings.Cut(query, "#")
		found.query, _ = url.ParseQuery(query) // it keeps the pairs that it can read
	}
	if found.path = "/" + strings.TrimPrefix(path.String(), "/"); found.path != at.key {
		r.warn(at, "the path %q was read as %s", "路径 %q 已按 %s 读取", at.key, found.path)
	}
	return found
}

// variableAt reads {name}, {name:pattern} or a segment's :name at the start of a text. The length is 0 if there is none.
func variableAt(text string, startsSegment bool) (variable string, length int) {
	if startsSegment && text[0] == ':' {
		if length = strings.IndexAny(text+"/", "/?#."); length > 1 && text[1] != ':' {
			return text[1:length], length
		}
		return "", 0
	}
	depth := 0
	for i := 0; text[0] == '{' && i < min(len(text), 500); i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			if variable = text[1:i]; strings.HasPrefix(variable, "{") {
				variable = strings.Trim(variable, "{}")
			}
			if name, _, _ := strings.Cut(variable, ":"); strings.Trim(name, "*+? ") == "" {
				break
			}
			return variable, i + 1
		}
	}
	return "", 0
}

func (r *reader) operation(method string, route route, at, item spot) {
	operation := &Operation{
		Method: method, Path: route.path, ID: at.text("operationId"), Line: at.Line, Tags: at.get("tags").texts(),
		Summary: cmp.Or(at.text("summary"), item.text("summary")), Description: at.text("description"), Deprecated: isTrue(at.Get("deprecated")),
	}
	if first := r.named[operation.Name()]; first != nil {
		r.warn(at, "%s is also on line %d; this one was left out", "%s 也出现在第 %d 行；此处已略去", operation.Name(), first.Line)
		return
	}
	if first := r.named[operation.ID]; first != nil {
		r.warn(at, "the operationId %q already names %s", "operationId %q 已用于 %s", operation.ID, first.Name())
		operation.ID = ""
	} else if operation.ID != "" {
		r.named[operation.ID] = operation
	}
	r.named[operation.Name()], r.origins[at.Node] = operation, operation
	for _, owner := range []spot{item, at} {
		if len(itemsOf(owner.Get("servers"))) > 0 && r.serverPath(owner) != r.document.BasePath {
			r.warn(owner.get("servers"), "this server has another path, %q; the calls go to the API's URL all the same",
				"此处的服务器使用另一个路径 %q；调用仍会发往 API 地址", r.serverPath(owner))
		}
	}
	operation.Security = r.security(at)
	r.request(operation, route, at, item)
	r.responses(operation, at)
	r.document.Operations = append(r.document.Operations, operation)
}
