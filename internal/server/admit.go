package server

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
)

// caller is who a request comes from.
type caller struct {
	Name string
}

type callerKey struct{}

func callerOf(ctx context.Context) caller {
	who, _ := ctx.Value(callerKey{}).(caller)
	return who
}

// admit lets through only callers who are what a route needs.
func (s *Server) admit(least need) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		if least != anyone {
			_ = huma.WriteErr(s.api, ctx, http.StatusUnauthorized, "sign in first")
			return
		}
		next(ctx)
	}
}

func (s *Server) routeAccess() {}
