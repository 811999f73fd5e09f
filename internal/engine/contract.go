package engine

import (
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"sentinel/internal/failure"
	"sentinel/internal/httpcall"
	"sentinel/internal/jsonquery"
	"sentinel/internal/openapi"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

func freezeContract(contract *testcase.Contract) record.Contract {
	frozen := record.Contract{File: contract.File, Title: contract.Title, SHA256: contract.SHA256}
	for _, operation := range contract.Operations {
		listed := record.Operation{Method: operation.Method, Path: operation.Path}
		for _, response := range operation.Responses {
			listed.Statuses = append(listed.Statuses, response.Status)
		}
		frozen.Operations = append(frozen.Operations, listed)
	}
	return frozen
}

// apiURL is the base of a case's requests. Where only the web URL is given, a generated case lies below its document's base path.
func (e *Engine) apiURL(c *testcase.Case) *url.URL {
	base := e.settings.APIURL
	if base == nil || !e.settings.APIURLIsDefault || !c.Generated || c.Contract == nil ||
		strings.HasSuffix(strings.TrimSuffix(base.Path, "/"), c.Contract.BasePath) {
		return base
	}
	below := *base
	below.Path, below.RawPath = strings.TrimSuffix(base.Path, "/")+c.Contract.BasePath, ""
	return &below
}

// operationAt finds the documented operation that an address belongs to, or nil.
func (in *Instance) operationAt(method string, address *url.URL) *openapi.Operation {
	contract, base := in.c.Contract, in.apiURL
	if contract == nil || base == nil || address.Host != base.Host {
		return nil
	}
	own := strings.TrimSuffix(base.EscapedPath(), "/")
	for _, prefix := range []string{own + contract.BasePath, own, contract.BasePath} {
		if path, below := strings.CutPrefix(address.EscapedPath(), prefix); below {
			if operation := contract.Match(method, cmp.Or(path, "/")); operation != nil {
				return operation
			}
		}
	}
	return nil
}

// noteCalls credits each answer to its operation.
func (in *Instance) noteCalls(s *step, exchanges []record.Exchange) {
	index := slices.Index(in.engine.contracts, in.c.Contract)
	for _, exchange := range exchanges {
		if index < 0 || exchange.Status == 0 {
			continue
		}
		if address, err := url.Parse(exchange.URL); err == nil {
			if operation := in.operationAt(exchange.Method, address); operation != nil {
				s.calls = append(s.calls, record.Call{Contract: index, Operation: operation.Name(), Status: exchange.Status})
			}
		}
	}
}

// departures lists the ways in which the last response is not what the document says of an operation.
func (in *Instance) departures(name string) ([]string, error) {
	var operation *openapi.Operation
	if in.c.Contract != nil {
		operation = in.c.Contract.Find(name)
	}
	if operation == nil {
		return nil, failure.New(failure.Data, "operation", "the OpenAPI document has no operation %s", "OpenAPI 文档中没有操作 %s", name)
	}
	response := in.response
	documented := operation.Response(response.Status)
	if documented == nil {
		var statuses []string
		for _, other := range operation.Responses {
			statuses = append(statuses, other.Status)
		}
		return []string{fmt.Sprintf("status: %d is not documented (%s)", response.Status, cmp.Or(strings.Join(statuses, ", "), "none is"))}, nil
	}
	if len(documented.Content) == 0 || !carriesBody(operation.Method, response) {
		return missingHeaders(documented, response), nil
	}
	label := response.Header.Get("Content-Type")
	media := documented.Media(label)
	if media == nil {
		var types []string
		for _, other := range documented.Content {
			types = append(types, other.Type)
		}
		return []string{fmt.Sprintf("content type: %s is not documented (%s)", cmp.Or(label, "none"), strings.Join(types, ", "))}, nil
	}
	violations, err := in.bodyViolations(media, label)
	return append(violations, missingHeaders(documented, response)...), err
}

func carriesBody(method string, response *httpcall.Response) bool {
	return method != http.MethodHead && response.Status != http.StatusNoContent && response.Status != http.StatusNotModified
}

func missingHeaders(documented *openapi.Response, response *httpcall.Response) (missing []string) {
	for _, header := range documented.Headers {
		if _, found := response.HeaderText(header.Name); header.Required && !found {
			missing = append(missing, "header: "+header.Name+" is missing")
		}
	}
	return missing
}

// mustBeJSON reports whether a body is labelled as JSON, or else is described as an object or a list under a label that
// cannot spell one in any other way. So a sign-in page does not pass for a record where a document also allows text/html.
func mustBeJSON(document *openapi.Document, media *openapi.Media, label string) bool {
	if format := document.Resolve(media.Schema).Get("format"); format != nil && format.Text == "binary" {
		return false
	}
	kind, _, _ := mime.ParseMediaType(label)
	if strings.HasSuffix(kind, "json") {
		return !strings.HasSuffix(kind, "ndjson")
	}
	isVague := strings.Contains(media.Type, "*") || kind == "text/plain" || kind == "text/html"
	return isVague && isStructured(document, media.Schema, map[*tree.Node]bool{})
}

// isStructured reports whether a schema describes an object or a list, and no text.
func isStructured(document *openapi.Document, schema *tree.Node, known map[*tree.Node]bool) bool {
	schema = document.Resolve(schema)
	if structured, seen := known[schema]; seen {
		return structured
	}
	known[schema] = false // while it is worked out, since schemas may refer to each other
	structured := schema.Get("properties") != nil || schema.Get("items") != nil
	if values := schema.Get("additionalProperties"); values != nil && len(values.Members) > 0 {
		structured = true
	}
	is := func(part *tree.Node) bool { return isStructured(document, part, known) }
	if parts := schema.Get("allOf"); parts != nil {
		structured = structured || slices.ContainsFunc(parts.Items, is)
	}
	for _, keyword := range []string{"oneOf", "anyOf"} {
		if parts := schema.Get(keyword); parts != nil && !structured {
			structured = !slices.ContainsFunc(parts.Items, func(part *tree.Node) bool { return !is(part) && part.Get("type").Value() != "null" })
		}
	}
	known[schema] = structured
	return structured
}

func (in *Instance) bodyViolations(media *openapi.Media, label string) ([]string, error) {
	contract := in.c.Contract
	if !mustBeJSON(contract.Document, media, label) || media.Schema == nil && in.response.Text == "" {
		return nil, nil
	}
	body, err := in.response.JSON()
	if err != nil || media.Schema == nil {
		return nil, err
	}
	compile, _ := in.engine.schemas.LoadOrStore(media.Schema, compileOnce(contract, media.Schema))
	schema, err := compile.(func() (*jsonquery.Schema, error))()
	if err != nil {
		return nil, unusableSchema(err)
	}
	return schema.Violations(body), nil
}

func compileOnce(contract *testcase.Contract, schema *tree.Node) func() (*jsonquery.Schema, error) {
	return sync.OnceValues(func() (*jsonquery.Schema, error) { return jsonquery.CompileSchema(contract.Standalone(schema)) })
}
