// Package server is the REST API and the console. Its handlers check who is calling and hand the work to other packages.
package server

import (
	"log/slog"
	"net/http"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"sentinel/internal/dispatch"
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
}

// Server answers HTTP requests.
type Server struct {
	store      *store.Store
	vault      *vault.Vault
	library    *library.Library
	dispatcher *dispatch.Dispatcher
	log        *slog.Logger
	version    string

	mux *http.ServeMux
	api huma.API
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
	config.Servers = []*huma.Server{{URL: APIPrefix}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	s := &Server{
		store: parts.Store, vault: parts.Vault, library: parts.Library, dispatcher: parts.Dispatcher, log: parts.Log, version: parts.Version,
		mux: http.NewServeMux(),
	}
	s.api = humago.NewWithPrefix(s.mux, APIPrefix, config)
	s.routeAccess()
	s.routeLibrary()
	s.routeRuns()
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// Description is the API's OpenAPI document.
func (s *Server) Description() *huma.OpenAPI { return s.api.OpenAPI() }
