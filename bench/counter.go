package main

import (
	"encoding/json"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"

	"sentinel/internal/openapi"
)

// counter is the reverse proxy that keeps the score for either tool, so that neither reports on itself.
type counter struct {
	target   *url.URL
	basePath string
	document *openapi.Document
	excluded func(operation string) bool

	mu               sync.Mutex
	requests         int
	reached, crashed map[string]bool // operations that answered 2xx, and 5xx
}

func newCounter(target *url.URL, basePath string, document []byte, excluded func(string) bool) (*counter, error) {
	parsed, err := openapi.Parse(documentName, document, openapi.Options{})
	return &counter{target: target, basePath: basePath, document: parsed, excluded: excluded, reached: map[string]bool{}, crashed: map[string]bool{}}, err
}

func (c *counter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var operation string
	path, inAPI := strings.CutPrefix(r.URL.EscapedPath(), c.basePath)
	if matched := c.document.Match(r.Method, path); matched != nil {
		operation = matched.Method + " " + matched.Path
	}
	switch {
	case !inAPI:
		http.NotFound(w, r)
	case c.excluded(operation): // a tool may try methods that its document does not list
		w.WriteHeader(http.StatusMethodNotAllowed)
	default:
		proxy := httputil.ReverseProxy{
			Rewrite: func(out *httputil.ProxyRequest) {
				out.Out.URL.Scheme, out.Out.URL.Host = c.target.Scheme, c.target.Host
				out.Out.URL.RawQuery = r.URL.RawQuery // even one that Go would clean
			},
			ModifyResponse: func(answer *http.Response) error { c.count(operation, answer.StatusCode); return nil },
			ErrorLog:       log.New(io.Discard, "", 0), // tools hang up, and send what cannot be passed on
		}
		proxy.ServeHTTP(w, r)
	}
}

func (c *counter) count(operation string, status int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.requests++
	switch {
	case operation == "":
	case status/100 == 2:
		c.reached[operation] = true
	case status/100 == 5:
		c.crashed[operation] = true
	}
}

func (c *counter) serverErrors() []string { return slices.Sorted(maps.Keys(c.crashed)) }

// withoutOperations returns the document without the excluded operations, and how many are left. Its path items hold only operations.
func withoutOperations(document []byte, excluded func(string) bool) (rest []byte, left int, err error) {
	var top map[string]json.RawMessage
	var paths map[string]map[string]json.RawMessage
	if err := json.Unmarshal(document, &top); err != nil {
		return nil, 0, err
	}
	if err := json.Unmarshal(top["paths"], &paths); err != nil {
		return nil, 0, err
	}
	for path, item := range paths {
		maps.DeleteFunc(item, func(method string, _ json.RawMessage) bool { return excluded(strings.ToUpper(method) + " " + path) })
		if left += len(item); len(item) == 0 {
			delete(paths, path)
		}
	}
	top["paths"] = json.RawMessage(literal(paths))
	return []byte(literal(top)), left, nil
}
