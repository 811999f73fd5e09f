package openapi

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"sentinel/internal/jsonquery"
	"sentinel/internal/tree"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// read parses a document and checks what holds of every one: its schemas compile, and its bundle reads the same.
func read(t *testing.T, source string, options Options) *Document {
	t.Helper()
	document, err := Parse("api.yaml", []byte(source), options)
	if err != nil {
		t.Fatal(err)
	}
	if problem := inconsistency(document); problem != "" {
		t.Fatal(problem)
	}
	return document
}

func inconsistency(document *Document) string {
	for _, operation := range document.Operations {
		for _, schema := range schemasOf(operation) {
			for _, standalone := range [][]byte{document.Standalone(schema), document.StandaloneRequest(schema)} {
				if _, err := jsonquery.CompileSchema(standalone); err != nil {
					return fmt.Sprintf("%s: %v", operation.Name(), err)
				}
			}
		}
	}
	again, err := Parse("bundle.json", document.Bundle(), Options{})
	if err != nil || len(again.Warnings) > 0 {
		return fmt.Sprintf("the bundle: %v %s", err, warningsOf(again))
	}
	return cmp.Diff(document, again, cmp.Transformer("json", asJSON), cmpopts.EquateEmpty(),
		cmp.Transformer("link", func(link Link) string { return fmt.Sprint(link.Operation.Name(), link.Parameters) }),
		cmpopts.SortSlices(func(a, b *Operation) bool { return a.Name() < b.Name() }),
		cmpopts.IgnoreFields(Document{}, "Warnings"), cmpopts.IgnoreFields(Operation{}, "Line"))
}

func schemasOf(operation *Operation) []*tree.Node {
	var schemas []*tree.Node
	responses := append([]Response{{Headers: operation.Parameters}}, operation.Responses...)
	if operation.Body != nil {
		responses[0].Content = operation.Body.Content
	}
	for _, response := range responses {
		for _, header := range response.Headers {
			schemas = append(schemas, header.Schema)
		}
		for _, media := range response.Content {
			schemas = append(schemas, media.Schema)
		}
	}
	return schemas
}

func asJSON(node *tree.Node) string { return string(node.AppendJSON(nil)) }

func warningsOf(document *Document) string {
	var lines []string
	if document != nil {
		for _, warning := range document.Warnings {
			lines = append(lines, fmt.Sprintf("%s:%d %s: %s", warning.File, warning.Line, warning.Pointer, warning.Message.EN))
		}
	}
	return strings.Join(lines, "\n")
}
