package server

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"sentinel/internal/lang"
	"sentinel/internal/store"
)

// caller is who a request comes from. On a route that anyone may call it has only the request.
type caller struct {
	Name string
	Role store.Role // in the path's project

	user    store.User
	token   store.Token
	request *http.Request
}

func (c caller) managesServer() bool { return c.user.Administrator && !c.token.Limited() }

type callerKey struct{}

func callerOf(ctx context.Context) caller {
	who, _ := ctx.Value(callerKey{}).(caller)
	return who
}

// admit lets through only callers who are what a route needs. A request's context ends when its caller no longer is.
func (s *Server) admit(least need) func(huma.Context, func(huma.Context)) {
	return func(call huma.Context, next func(huma.Context)) {
		r, w := humago.Unwrap(call)
		who, err := s.identify(r, least)
		if err != nil {
			s.writeProblem(w, err)
			return
		}
		ctx, cancel := context.WithCancel(context.WithValue(call.Context(), callerKey{}, who))
		defer cancel()
		if least != anyone && r.Method == http.MethodGet {
			go s.keepChecking(ctx, cancel, r, least)
		}
		next(huma.WithContext(call, ctx))
	}
}

// keepChecking ends a stream or a download whose caller has lost access.
func (s *Server) keepChecking(ctx context.Context, end func(), r *http.Request, least need) {
	defer end()
	for ticks := time.Tick(s.recheckEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			if _, err := s.identify(r, least); err != nil {
				return
			}
		}
	}
}

func (s *Server) identify(r *http.Request, least need) (who caller, err error) {
	if who.request = r; least == anyone {
		return who, nil
	}
	who.token, who.user, err = s.store.Bearer(r.Context(), secretOf(r))
	who.Name = who.user.Name
	switch {
	case errors.Is(err, store.ErrNotFound):
		return who, refuse(http.StatusUnauthorized, "signed-out", "sign in first, or send a valid API token", "请先登录，或提供有效的 API 令牌")
	case err != nil, least == signedIn:
		return who, err
	case least == serverAdmin && who.managesServer():
		return who, nil
	case least == serverAdmin:
		return who, refuse(http.StatusForbidden, "forbidden", "only the server's administrators may do that", "只有服务器管理员可以执行该操作")
	}
	id, _ := strconv.ParseInt(r.PathValue("project"), 10, 64) // what is no number is no project
	project, err := s.store.ProjectFor(r.Context(), who.user, who.token, id)
	if who.Role = project.Role; err == nil && !who.Role.AtLeast(store.Role(least)) {
		err = refuse(http.StatusForbidden, "forbidden", "that needs the %s role in this project, and you have the %s role",
			"该操作需要本项目的%s角色，而你的角色是%s", roleName(store.Role(least)), roleName(who.Role))
	}
	return who, err
}

// secretOf is the bearer token, or else the session's cookie.
func secretOf(r *http.Request) string {
	if scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(secret)
	}
	if cookie, err := r.Cookie(cookieName(r)); err == nil {
		return cookie.Value
	}
	return ""
}

func roleName(role store.Role) lang.Text {
	return lang.Text{EN: string(role), ZH: map[store.Role]string{store.Viewer: "查看者", store.Tester: "测试人员", store.Administrator: "管理员"}[role]}
}

// change makes a caller's change, and records it in the same transaction under the subject that do returns.
func (s *Server) change(ctx context.Context, projectID int64, action string, do func(*store.Tx) (subject string, _ error)) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		subject, err := do(tx)
		if err != nil {
			return err
		}
		return tx.Audit(ctx, actor(ctx, projectID), action, subject)
	})
}
