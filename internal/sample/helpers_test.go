package sample

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"sentinel/internal/jsonquery"
	"sentinel/internal/openapi"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

type failer interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// parse reads a document with one operation, such as "post /pets". The operation and the schemas are YAML on one line.
func parse(t failer, name, operation, schemas string) *openapi.Document {
	t.Helper()
	method, path, _ := strings.Cut(name, " ")
	text := fmt.Sprintf("openapi: 3.1.0\ninfo: {title: t, version: '1'}\npaths: {%q: {%s: {%s, responses: {'200': {description: ok}}}}}\n"+
		"components: {schemas: {%s}}", path, method, operation, schemas)
	document, err := openapi.Parse("api.yaml", []byte(text), openapi.Options{})
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return document
}

func body(mediaType, schema string) string {
	return fmt.Sprintf("requestBody: {required: true, content: {%q: {schema: %s}}}", mediaType, schema)
}

func inputs(t *testing.T, name, operation, schemas string, refer Refer) *Inputs {
	t.Helper()
	document := parse(t, name, operation, schemas)
	return New(document).Inputs(document.Operations[0], refer)
}

func spelled(request Request) string { return string(request.Arguments().AppendJSON(nil)) }

func labels(variants []Variant, kind Kind) (found []string) {
	for _, variant := range variants {
		if variant.Kind == kind {
			found = append(found, variant.Label.EN)
		}
	}
	return found
}

// audit has the real validator judge an operation's requests, as a run would expand them. It returns how many it judged.
func audit(t failer, document *openapi.Document, in *Inputs, variants []Variant) (judged int) {
	t.Helper()
	if len(in.Needs) > 0 {
		return 0
	}
	for i, variant := range append([]Variant{{Rule: "valid", Request: in.Valid}}, variants...) {
		faults, known := faultsOf(t, document, variant.Request, uint64(i))
		if !known {
			continue
		}
		judged++
		// One value of a wrong type or an unknown name may offend several schemas in several ways.
		several := len(faults) > 1 && variant.Rule != "type" && variant.Rule != "unknown-property"
		if variant.Kind == Accepted && len(faults) > 0 || variant.Kind == Refused && (len(faults) == 0 || several) {
			t.Errorf("%s (%s) has the faults %.300q\n%.600s", variant.Label.EN, variant.Rule, faults, spelled(variant.Request))
		}
	}
	return judged
}

func faultsOf(t failer, document *openapi.Document, request Request, seed uint64) (faults []string, known bool) {
	t.Helper()
	scope := template.NewScope(template.Sources{Seed: seed + 1000, Now: time.Now})
	known = true
	judge := func(schema, node *tree.Node, asText bool) {
		expanded, err := scope.Node(node)
		if err != nil {
			t.Fatalf("%v in %s", err, spelled(request))
		}
		compiled, err := jsonquery.CompileSchema(document.StandaloneRequest(schema))
		if known = known && err == nil; !known {
			return
		}
		found := compiled.Violations(expanded.Value())
		// What is sent as text is valid if any reading of it is.
		for _, numbers := range []bool{false, true} {
			if asText && len(compiled.Violations(reread(expanded, numbers).Value())) == 0 {
				found = nil
			}
		}
		faults = append(faults, places(found)...)
	}
	operation := request.Operation
	for i := range operation.Parameters {
		p := &operation.Parameters[i]
		at := slices.IndexFunc(request.Parameters, func(v Value) bool { return v.Parameter == p })
		if at >= 0 {
			judge(p.Schema, request.Parameters[at].Node, p.Style != "json")
		} else if p.Required && !isSetElsewhere(operation, p) {
			faults = append(faults, p.Name+" is missing")
		}
	}
	switch {
	case request.Malformed:
		if _, err := jsonquery.Parse(request.Body.Text); err != nil {
			faults = append(faults, "malformed")
		}
	case request.Body != nil && len(request.Files()) > 0:
		known = false
	case request.Body != nil:
		at := slices.IndexFunc(operation.Body.Content, func(media openapi.Media) bool { return media.Type == request.MediaType })
		judge(operation.Body.Content[max(at, 0)].Schema, request.Body, encodingOf(request.MediaType) != asJSON)
	case operation.Body != nil && operation.Body.Required:
		faults = append(faults, "no body")
	}
	address, err := scope.Expand(request.Arguments().Get("url").Text, template.URL)
	if _, bad := url.PathUnescape(address); err != nil || bad != nil {
		t.Errorf("the URL of %s: %v %v", spelled(request), err, bad)
	}
	return faults, known
}

// places keeps one violation for each place, since allOf may state a rule twice, and anyOf may echo it further up.
func places(violations []string) []string {
	if plain := slices.DeleteFunc(slices.Clone(violations), func(v string) bool { return strings.Contains(v, "fits none") }); len(plain) > 0 {
		violations = plain
	}
	return slices.CompactFunc(violations, func(a, b string) bool { return strings.Split(a, ": ")[0] == strings.Split(b, ": ")[0] })
}

// reread is a value after a trip through a query: all text, or with what looks like a number or a boolean read as one.
func reread(node *tree.Node, typed bool) *tree.Node {
	if node.IsScalar() {
		if parsed, err := tree.ParseJSON(node.Text); typed && err == nil {
			return parsed
		}
		return tree.NewString(node.Text)
	}
	out := &tree.Node{Kind: node.Kind}
	for _, item := range node.Items {
		out.Items = append(out.Items, reread(item, typed))
	}
	for _, member := range node.Members {
		out.Set(member.Key, reread(member.Value, typed))
	}
	return out
}
