package jsonquery

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/theory/jsonpath"
	"github.com/theory/jsonpath/spec"
)

// ValidatePath says why path is not RFC 9535 JSONPath, if it is not.
func ValidatePath(path string) error {
	_, err := compilePath(path)
	return err
}

// Select returns the value at a singular path, and for any other path the list of its matches, which is not found if it is empty.
// The members of an object come in the order of their names.
func Select(document any, path string) (value any, found bool, err error) {
	compiled, err := compilePath(path)
	if err != nil {
		return nil, false, err
	}
	nodes := []any{document}
	for _, segment := range compiled.segments {
		var next []any
		for _, node := range nodes {
			next = appendSelected(next, segment, node, document)
		}
		nodes = next
	}
	switch {
	case len(nodes) == 0:
		return nil, false, nil
	case compiled.singular:
		return nodes[0], true, nil
	}
	return nodes, true, nil
}

// appendSelected applies one segment. The library would visit an object's members in a different order each time.
func appendSelected(out []any, segment *spec.Segment, node, root any) []any {
	for _, selector := range segment.Selectors() {
		switch selector.(type) {
		case spec.WildcardSelector, *spec.FilterSelector:
			out = append(out, selector.Select(children(node), root)...)
		default:
			out = append(out, selector.Select(node, root)...)
		}
	}
	if segment.IsDescendant() {
		for _, child := range children(node) {
			out = appendSelected(out, segment, child, root)
		}
	}
	return out
}

func children(node any) []any {
	object, ok := node.(map[string]any)
	if !ok {
		list, _ := node.([]any)
		return list
	}
	values := make([]any, 0, len(object))
	for _, name := range slices.Sorted(maps.Keys(object)) {
		values = append(values, object[name])
	}
	return values
}

type compiledPath struct {
	segments []*spec.Segment
	singular bool
}

var (
	paths          cache[*compiledPath]
	standardParser = sync.OnceValue(func() *jsonpath.Parser { return jsonpath.NewParser() })
)

func compilePath(path string) (*compiledPath, error) {
	if known, ok := paths.get(path); ok {
		return known, nil
	}
	standard, exact := rewrite(path)
	parsed, err := standardParser().Parse(standard)
	if err == nil && exact != standard {
		parsed, err = exactParser().Parse(exact)
	}
	if err != nil {
		return nil, fmt.Errorf("%q is not a JSONPath: %s%s", path, strings.TrimPrefix(err.Error(), "jsonpath: "), hint(path))
	}
	compiled := &compiledPath{segments: parsed.Query().Segments(), singular: parsed.Query().Singular() != nil}
	paths.put(path, compiled)
	return compiled, nil
}

// oddName finds a name after a dot that only brackets can hold.
var oddName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\.([\pL\d_]*[-:@$/][-:@$/\pL\d_]*|\d[\pL\d_]*)`)
})

// hint names the mend for the habits that other dialects teach.
func hint(path string) string {
	switch {
	case strings.HasPrefix(path, "[") || strings.HasPrefix(path, "."):
		return "; a path starts with $, as in $" + path
	case !strings.HasPrefix(path, "$"):
		return "; a path starts with $, as in $." + path
	case strings.Contains(path, ".length()") || strings.Contains(path, ".size()"):
		return "; to count, select the list itself and use the length matcher"
	case strings.Contains(path, "=~"):
		return "; for a pattern write search(@.name, 'pattern')"
	}
	outsideFilter, _, _ := strings.Cut(path, "?")
	at := oddName().FindStringSubmatchIndex(outsideFilter)
	if at == nil {
		return ""
	}
	name := path[at[2]:at[3]]
	if strings.Trim(name, "0123456789") != "" {
		name = "'" + name + "'"
	}
	before := path[:at[0]]
	if strings.HasSuffix(before, ".") {
		before += "."
	}
	return "; write " + before + "[" + name + "]" + path[at[1]:]
}
