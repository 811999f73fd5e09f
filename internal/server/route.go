package server

import (
	"context"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"sentinel/internal/store"
)

// need is the least that a caller must be. Every route names one.
type need string

const (
	anyone        need = "anyone"
	signedIn      need = "signed-in"
	viewer        need = "viewer" // these three are roles in the path's {project}
	tester        need = "tester"
	administrator need = "administrator"
	serverAdmin   need = "server-administrator"
)

// endpoint declares one operation of the API.
type endpoint struct {
	pattern, id, summary string // "GET /projects/{project}/cases", "listCases", "List cases"
	need                 need
	status               int   // of success, if not 200 or 204
	bodyBytes            int64 // the most that a body may have, if not 1 MB
}

// InProject is part of the input of every route below /projects/{project}. Huma reads only exported embedded types.
type InProject struct {
	Project int64 `path:"project"`
}

// nothing is the input or the answer of a route that has none.
type nothing struct{}

type answer[T any] struct{ Body T }

// route serves what handle returns as JSON.
func route[In, Out any](s *Server, e endpoint, handle func(context.Context, *In) (Out, error)) {
	routeWhole(s, e, func(ctx context.Context, in *In) (*answer[Out], error) {
		out, err := handle(ctx, in)
		return &answer[Out]{out}, err
	})
}

// routeAction answers 204.
func routeAction[In any](s *Server, e endpoint, handle func(context.Context, *In) error) {
	routeWhole(s, e, func(ctx context.Context, in *In) (*nothing, error) { return nil, handle(ctx, in) })
}

// routeWhole is for an answer with headers of its own, a file or a stream.
func routeWhole[In, Out any](s *Server, e endpoint, handle func(context.Context, *In) (*Out, error)) {
	huma.Register(s.api, s.operation(e), func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, s.problemOf(err)
		}
		return out, nil
	})
}

func (s *Server) operation(e endpoint) huma.Operation {
	method, path, _ := strings.Cut(e.pattern, " ")
	if isRole := e.need == viewer || e.need == tester || e.need == administrator; isRole != strings.HasPrefix(path, "/projects/{project}") {
		panic(e.pattern + ": a route needs a role if, and only if, it lies below a project")
	}
	group := strings.Split(strings.TrimPrefix(path, "/projects/{project}")+"/projects", "/")[1]
	operation := huma.Operation{
		OperationID: e.id, Method: method, Path: path, Summary: e.summary, Tags: []string{group}, DefaultStatus: e.status, MaxBodyBytes: e.bodyBytes,
		Extensions: map[string]any{"x-needs": e.need}, Middlewares: huma.Middlewares{s.admit(e.need)},
	}
	if e.bodyBytes > 0 {
		operation.BodyReadTimeout = -1 // an upload takes as long as it takes
	}
	if e.need != anyone {
		operation.Security = []map[string][]string{{"token": {}}}
	}
	return operation
}

// actor is the caller, for the audit log and for what is recorded under a person's name.
func actor(ctx context.Context, projectID int64) store.Actor {
	return store.Actor{ProjectID: projectID, Name: callerOf(ctx).Name}
}
