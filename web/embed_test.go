package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

func TestPagesAndAssets(t *testing.T) {
	handler := handlerOf(fstest.MapFS{
		"dist/index.html":       {Data: []byte("<!doctype html>")},
		"dist/assets/main-1.js": {Data: []byte(strings.Repeat("console.log(1);\n", 200))},
	})
	for _, c := range []struct {
		method, path            string
		status                  int
		kind, caching, encoding string
	}{
		{"GET", "/", http.StatusOK, "text/html", "no-cache", ""},
		{"GET", "/projects/1/cases/2", http.StatusOK, "text/html", "no-cache", ""},
		{"GET", "/assets/main-1.js", http.StatusOK, "text/javascript", "public, max-age=31536000, immutable", "gzip"},
		{"GET", "/assets/main-0.js", http.StatusNotFound, "text/plain", "", ""},
		{"GET", "/assets/", http.StatusNotFound, "text/plain", "", ""},
		{"POST", "/projects", http.StatusMethodNotAllowed, "text/plain", "", ""},
	} {
		request, answer := httptest.NewRequestWithContext(t.Context(), c.method, c.path, nil), httptest.NewRecorder()
		request.Header.Set("Accept-Encoding", "gzip")
		handler.ServeHTTP(answer, request)
		got := answer.Header()
		if answer.Code != c.status || !strings.HasPrefix(got.Get("Content-Type"), c.kind) ||
			got.Get("Cache-Control") != c.caching || got.Get("Content-Encoding") != c.encoding {
			t.Errorf("%s %s: %d %v", c.method, c.path, answer.Code, got)
		}
	}
}
