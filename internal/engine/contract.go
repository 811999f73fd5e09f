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

// bodyViolations reads a body as JSON if its label says so, or if the document allows any label and describes an object or a list.
func (in *Instance) bodyViolations(media *openapi.Media, label string) ([]string, error) {
	if media.Schema == nil {
		return nil, nil
	}
	contract := in.c.Contract
	resolved := contract.Resolve(media.Schema)
	kind, _, _ := mime.ParseMediaType(label)
	structured := resolved.Get("properties") != nil || resolved.Get("items") != nil
	isFile := resolved.Get("format") != nil && resolved.Get("format").Text == "binary"
	if isJSON := strings.HasSuffix(kind, "json") && !strings.HasSuffix(kind, "ndjson"); isFile || !isJSON && (!structured || !strings.Contains(media.Type, "*")) {
		return nil, nil
	}
	body, err := in.response.JSON()
	if err != nil {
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
