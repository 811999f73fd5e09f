// Package server is the REST API and the console. Its handlers check who is calling and hand the work to other packages.
package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"reflect"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"sentinel/internal/dispatch"
	"sentinel/internal/insight"
	"sentinel/internal/library"
	"sentinel/internal/store"
	"sentinel/internal/vault"
)

// APIPrefix is where the API's paths begin.
const APIPrefix = "/api/v1"

// Parts are what a server works with. With none of them it can still describe its API.
type Parts struct {
	Store      *store.Store
	Vault      *vault.Vault
	Library    *library.Library
	Dispatcher *dispatch.Dispatcher
	Log        *slog.Logger
	Version    string
	Console    http.Handler
	// RecheckEvery is how often the caller of an open stream is checked again; zero is two seconds.
	RecheckEvery time.Duration
}

// Server answers HTTP requests.
type Server struct {
	store      *store.Store
	vault      *vault.Vault
	library    *library.Library
	dispatcher *dispatch.Dispatcher
	insight    *insight.Insight
	log        *slog.Logger
	version    string

	mux          *http.ServeMux
	api          huma.API
	crossOrigin  http.CrossOriginProtection
	recheckEvery time.Duration
	setupToken   atomic.Pointer[string]
	signInLinks  sync.Map // from a link's token to its user's ID
	attempts     attempts
	reading      context.Context // ends when the server stops
	endReading   func()
}

var configureFramework = sync.OnceFunc(func() {
	huma.NewError = malformed
	huma.DefaultArrayNullable = false
})

// New makes a server with all its routes.
func New(parts Parts) *Server {
	configureFramework()
	config := huma.DefaultConfig("Sentinel", "1")
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil // its docs page loads from a CDN
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	config.Servers = []*huma.Server{{URL: APIPrefix}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	s := &Server{
		store: parts.Store, vault: parts.Vault, library: parts.Library, dispatcher: parts.Dispatcher, log: parts.Log, version: parts.Version,
		insight: insight.New(parts.Store), mux: http.NewServeMux(), recheckEvery: cmp.Or(parts.RecheckEvery, 2*time.Second),
	}
	s.reading, s.endReading = context.WithCancel(context.Background())
	s.api = humago.NewWithPrefix(s.mux, APIPrefix, config)
	s.routeSessions()
	s.routeUsers()
	s.routeTokens()
	s.routeProjects()
	s.routeEnvironments()
	s.routeTestData()
	s.routeLibrary()
	s.routeRuns()
	s.routeQuality()
	s.routeProofs()
	s.mux.HandleFunc("GET /healthz", s.health)
	s.mux.HandleFunc("/api/", s.unknownRoute)
	if parts.Console != nil {
		s.mux.Handle("/", parts.Console)
	}
	return s
}

// schemaName keeps package quality's Case, Requirement and others apart from the store's.
func schemaName(t reflect.Type, hint string) string {
	if strings.Contains(t.String(), "quality.") {
		return "Quality" + huma.DefaultSchemaNamer(t, hint)
	}
	if strings.HasSuffix(t.String(), "record.Requirement") || strings.HasSuffix(t.String(), "record.Criterion") {
		return "Planned" + huma.DefaultSchemaNamer(t, hint)
	}
	return huma.DefaultSchemaNamer(t, hint)
}

// contentPolicy allows inline styles, which the console's components write, and nothing from another host.
const contentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; " +
	"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	defer s.survive(w, r)
	w.Header().Set("Content-Security-Policy", contentPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "same-origin")
	if strings.HasPrefix(r.URL.Path, "/api/") {
		w.Header().Set("Cache-Control", "no-store")
	}
	if s.crossOrigin.Check(r) != nil {
		s.writeProblem(w, refuse(http.StatusForbidden, "cross-site", "a page of another site may not change anything here", "其他站点的页面不能修改这里的内容"))
		return
	}
	if strings.Contains(r.URL.RequestURI(), "%00") { // neither database takes it as text
		s.writeProblem(w, refuse(http.StatusBadRequest, "malformed", "a URL cannot hold a NUL character", "URL 不能包含 NUL 字符"))
		return
	}
	if r.Method == http.MethodGet {
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		defer context.AfterFunc(s.reading, cancel)()
		r = r.WithContext(ctx)
	}
	s.mux.ServeHTTP(w, r)
}

// EndStreams ends the requests that only read, so that a server that is stopping need wait only for those that write.
func (s *Server) EndStreams() { s.endReading() }

// survive turns a handler's panic into an answer.
func (s *Server) survive(w http.ResponseWriter, r *http.Request) {
	switch cause := recover(); {
	case cause == nil:
	case cause == http.ErrAbortHandler || w.Header().Get("Content-Type") != "": //nolint:errorlint // it is never wrapped
		panic(cause) // the answer has begun: net/http breaks the connection, so that a part cannot pass for the whole
	default:
		s.writeProblem(w, fmt.Errorf("%s %s: panic: %v\n%s", r.Method, r.URL.Path, cause, debug.Stack()))
	}
}

func (s *Server) health(w http.ResponseWriter, r *http.Request) {
	if _, err := s.store.HasKey(r.Context()); err != nil {
		s.writeProblem(w, err)
		return
	}
	_, _ = io.WriteString(w, "ok\n")
}

func (s *Server) unknownRoute(w http.ResponseWriter, r *http.Request) {
	_, err := s.identify(r, signedIn)
	if err == nil {
		err = refuse(http.StatusNotFound, "no-route", "the API has no %s %s; %s lists its routes", "API 没有 %s %s；全部路由见 %s",
			r.Method, r.URL.Path, APIPrefix+"/openapi.json")
	}
	s.writeProblem(w, err)
}

// writeProblem answers outside a route's handler.
func (s *Server) writeProblem(w http.ResponseWriter, err error) {
	problem := s.problemOf(err)
	if problem.Status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(problem.Status)
	_ = json.NewEncoder(w).Encode(problem) // fails only when the caller has gone
}

// Description is the API's OpenAPI document.
func (s *Server) Description() *huma.OpenAPI { return s.api.OpenAPI() }
