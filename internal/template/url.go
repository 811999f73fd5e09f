package template

import (
	"net/url"
	"strings"
)

// URL is an address. A template at its start supplies the address itself and is not escaped; any other is one
// path segment or query value, and can neither climb out of its path nor change the host.
func URL(parts []part) (string, error) {
	var out strings.Builder
	type inserted struct {
		part
		start, end int
	}
	var values []inserted
	atStart := true // nothing has been written yet but a base address
	for i, p := range parts {
		before := out.String()
		switch {
		case p.isLiteral():
			out.WriteString(p.shown)
			atStart = atStart && endsInHost(out.String())
			continue
		case i == 0:
			out.WriteString(p.shown)
			continue
		case atStart && strings.HasPrefix(p.shown, "/") && !strings.HasSuffix(before, "/"): // {{base}}{{path}}
			out.WriteString(p.shown)
			atStart = false
		case atStart && endsInHost(before):
			if !fitsHost(before, p.shown) {
				return "", misplaced(p, "would change the URL's host", "会改变 URL 的主机")
			}
			out.WriteString(p.shown)
		default:
			out.WriteString(strings.ReplaceAll(url.QueryEscape(p.shown), "+", "%20"))
			atStart = false
		}
		values = append(values, inserted{p, len(before), out.Len()})
	}
	address := out.String()
	path := address[:strings.IndexAny(address+"?", "?#")]
	for _, value := range values {
		if value.start > len(path) {
			break
		}
		if value.start < 2 && strings.HasPrefix(path, "//") {
			return "", misplaced(value.part, "would make the URL start with // and name another host", "会使 URL 以 // 开头，指向另一个主机")
		}
		if hasDotSegment(path, value.start, min(value.end, len(path))) {
			return "", misplaced(value.part, "would make a path segment . or .., which leads to another address", "会形成 . 或 .. 路径段，指向另一个地址")
		}
	}
	return address, nil
}

func endsInHost(address string) bool {
	_, host, found := strings.Cut(address, "://")
	return found && !strings.ContainsAny(host, "/?#")
}

// fitsHost allows a value only where the writer left room for a host, a label or a port.
func fitsHost(before, value string) bool {
	allowed := ""
	switch before[len(before)-1] {
	case '/':
		allowed = alphanumerics + "-_.:[]"
	case '.', '-':
		allowed = alphanumerics + "-_."
	case ':':
		allowed = digits
	}
	return strings.Trim(strings.ToLower(value), allowed) == "" && (value != "" || allowed == "")
}

// hasDotSegment looks at the segments that path[start:end] touches. Browsers read %2e as a dot too.
func hasDotSegment(path string, start, end int) bool {
	start = strings.LastIndexByte(path[:start], '/') + 1
	end += strings.IndexByte(path[end:]+"/", '/')
	for segment := range strings.FieldsFuncSeq(path[start:end], func(r rune) bool { return r == '/' || r == '\\' }) {
		if plain, _ := url.PathUnescape(segment); plain == "." || plain == ".." {
			return true
		}
	}
	return false
}
