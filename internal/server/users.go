package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unicode/utf8"

	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/store"
	"sentinel/internal/vault"
)

const shortestPassword = 8

// NewUser is an account to make.
type NewUser struct {
	Credentials
	Administrator bool `json:"administrator" required:"false"`
}

// Standing is what an account may do on the server.
type Standing struct {
	Administrator bool `json:"administrator"`
	Disabled      bool `json:"disabled"`
}

// NewPassword replaces someone's password.
type NewPassword struct {
	Password string `json:"password" maxLength:"1000"`
}

type ofUser[Body any] struct {
	User int64 `path:"user"`
	Body Body
}

type userFilter struct {
	store.Paging
	Text string `query:"q" doc:"A part of the name."`
}

func (s *Server) routeUsers() {
	route(s, endpoint{pattern: "GET /users", id: "listUsers", summary: "List accounts", need: serverAdmin},
		func(ctx context.Context, in *userFilter) (store.Page[store.User], error) {
			return s.store.Users(ctx, in.Text, in.Paging)
		})
	route(s, endpoint{pattern: "POST /users", id: "addUser", summary: "Make an account", need: serverAdmin, status: http.StatusCreated}, s.addUser)
	route(s, endpoint{pattern: "PUT /users/{user}", id: "updateUser", summary: "Promote, demote, disable or enable an account", need: serverAdmin},
		s.updateUser)
	routeAction(s, endpoint{pattern: "PUT /users/{user}/password", id: "resetPassword", summary: "Give an account a new password", need: serverAdmin},
		s.resetPassword)
	route(s, endpoint{pattern: "GET /audit", id: "listAudit", summary: "List what people did on the whole server", need: serverAdmin},
		func(ctx context.Context, in *store.Paging) (store.Page[store.AuditEntry], error) {
			return s.store.AuditLog(ctx, 0, *in)
		})
}

func (s *Server) addUser(ctx context.Context, in *struct{ Body NewUser }) (store.User, error) {
	user, err := newUser(ctx, in.Body.Credentials)
	if err != nil {
		return user, err
	}
	user.Administrator = in.Body.Administrator
	err = s.change(ctx, 0, "user.add", func(tx *store.Tx) (string, error) { return standingOf(user), tx.AddUser(ctx, &user) })
	return user, err
}

func (s *Server) updateUser(ctx context.Context, in *ofUser[Standing]) (user store.User, err error) {
	err = s.change(ctx, 0, "user.update", func(tx *store.Tx) (_ string, err error) {
		user, err = tx.SetStanding(ctx, in.User, in.Body.Administrator, in.Body.Disabled)
		return standingOf(user), err
	})
	if errors.Is(err, store.ErrLastAdministrator) {
		last := refuse(http.StatusConflict, "last-administrator", "the server needs one administrator who can sign in", "服务器至少需要一名能登录的管理员")
		last.Hint = lang.Text{EN: "make someone else an administrator first", ZH: "请先将其他人设为管理员"}
		return user, last
	}
	return user, err
}

func standingOf(user store.User) string {
	switch {
	case user.Disabled:
		return fmt.Sprintf("%s (disabled)", user.Name)
	case user.Administrator:
		return fmt.Sprintf("%s (administrator)", user.Name)
	}
	return user.Name
}

func (s *Server) resetPassword(ctx context.Context, in *ofUser[NewPassword]) error {
	user, err := s.store.User(ctx, in.User)
	if err != nil {
		return err
	}
	hash, err := hashNewPassword(ctx, in.Body.Password)
	if err != nil {
		return err
	}
	return s.change(ctx, 0, "user.password", func(tx *store.Tx) (string, error) { return user.Name, tx.SetPassword(ctx, user.ID, hash) })
}

func newUser(ctx context.Context, given Credentials) (user store.User, err error) {
	if user.Name, err = plainName(given.Name); err == nil {
		user.PasswordHash, err = hashNewPassword(ctx, given.Password)
	}
	return user, err
}

func hashNewPassword(ctx context.Context, password string) (string, error) {
	if utf8.RuneCountInString(password) < shortestPassword {
		return "", refuseField("body.password", "a password has at least %d characters", "密码至少需要 %d 个字符", shortestPassword)
	}
	return vault.HashPassword(ctx, password)
}

// plainName trims a name, and refuses one that would not show as it is.
func plainName(name string) (string, error) {
	if name = strings.TrimSpace(name); name == "" || strings.ContainsAny(name, "\n\t") || strings.ContainsFunc(name, guard.Acts) {
		return "", refuseField("body.name", "a name is one line of visible text", "名称应为一行可见的文字")
	}
	return name, nil
}

// refuseField says what is wrong with one field of a request.
func refuseField(field, en, zh string, args ...any) *Problem {
	problem := refuse(http.StatusUnprocessableEntity, "invalid", en, zh, args...)
	problem.Faults = []Fault{{File: field, Message: problem.Message.EN}}
	return problem
}
