package server

import (
	"context"
	"net/http"
	"slices"

	"sentinel/internal/store"
)

// EnvironmentChange replaces an environment's settings.
type EnvironmentChange struct {
	store.EnvironmentSettings
	Version int64 `json:"version" doc:"The version that the change starts from."`
}

// SecretValue is written, and never read back.
type SecretValue struct {
	Value string `json:"value" minLength:"1" maxLength:"65536"`
}

// InEnvironment is part of the input of every route below an environment.
type InEnvironment struct {
	InProject
	ID int64 `path:"id"`
}

type environmentList struct {
	InEnvironment
	store.Paging
}

type environmentEdit struct {
	InEnvironment
	Body EnvironmentChange
}

// SecretPath names one of an environment's secrets.
type SecretPath struct {
	InEnvironment
	Name string `path:"name" maxLength:"200" pattern:"^[\\p{L}\\p{Nd}_]+$" patternDescription:"letters, digits and _"`
}

type secretEdit struct {
	SecretPath
	Body SecretValue
}

const environmentPath = " /projects/{project}/environments/{id}"

func (s *Server) routeEnvironments() {
	const all, secret = " /projects/{project}/environments", environmentPath + "/secrets/{name}"
	route(s, endpoint{pattern: "GET" + all, id: "listEnvironments", summary: "List environments", need: viewer},
		func(ctx context.Context, in *projectList) (store.Page[store.Environment], error) {
			return s.store.EnvironmentPage(ctx, in.Project, in.Paging)
		})
	route(s, endpoint{pattern: "POST" + all, id: "addEnvironment", summary: "Make an environment", need: administrator, status: http.StatusCreated},
		s.addEnvironment)
	route(s, endpoint{pattern: "GET" + environmentPath, id: "getEnvironment", summary: "Read an environment", need: viewer},
		func(ctx context.Context, in *InEnvironment) (store.Environment, error) {
			return s.store.Environment(ctx, in.Project, in.ID)
		})
	route(s, endpoint{
		pattern: "PUT" + environmentPath, id: "updateEnvironment", need: tester,
		summary: "Change an environment; its URLs, origins, proxy and protected mark need the administrator role",
	}, s.updateEnvironment)
	routeAction(s, endpoint{pattern: "DELETE" + environmentPath, id: "deleteEnvironment", summary: "Delete an environment", need: administrator},
		func(ctx context.Context, in *InEnvironment) error {
			return s.changeEnvironment(ctx, *in, "environment.delete", "", func(tx *store.Tx) error { return tx.RemoveEnvironment(ctx, in.Project, in.ID) })
		})
	route(s, endpoint{pattern: "GET" + environmentPath + "/secrets", id: "listSecrets", summary: "List the names of secrets", need: viewer},
		s.listSecrets)
	routeAction(s, endpoint{pattern: "PUT" + secret, id: "putSecret", summary: "Set a secret", need: administrator},
		func(ctx context.Context, in *secretEdit) error {
			return s.changeEnvironment(ctx, in.InEnvironment, "secret.set", in.Name, func(tx *store.Tx) error {
				return tx.PutSecret(ctx, store.Secret{EnvironmentID: in.ID, Name: in.Name, UpdatedBy: callerOf(ctx).Name}, in.Body.Value, s.vault)
			})
		})
	routeAction(s, endpoint{pattern: "DELETE" + secret, id: "deleteSecret", summary: "Delete a secret", need: administrator},
		func(ctx context.Context, in *SecretPath) error {
			return s.changeEnvironment(ctx, in.InEnvironment, "secret.delete", in.Name, func(tx *store.Tx) error {
				return tx.RemoveSecret(ctx, in.ID, in.Name)
			})
		})
}

// changeEnvironment changes an environment of the path's project, or the part of it with this name.
func (s *Server) changeEnvironment(ctx context.Context, in InEnvironment, action, part string, do func(*store.Tx) error) error {
	return s.change(ctx, in.Project, action, func(tx *store.Tx) (string, error) {
		environment, err := tx.Environment(ctx, in.Project, in.ID)
		if err != nil {
			return "", err
		}
		if part != "" {
			part = " / " + part
		}
		return environment.Name + part, do(tx)
	})
}

func (s *Server) addEnvironment(ctx context.Context, in *projectWith[store.EnvironmentSettings]) (store.Environment, error) {
	environment := store.Environment{ProjectID: in.Project, EnvironmentSettings: in.Body}
	if err := checkEnvironment(&environment.EnvironmentSettings); err != nil {
		return environment, err
	}
	err := s.change(ctx, in.Project, "environment.add", func(tx *store.Tx) (string, error) {
		return environment.Name, tx.AddEnvironment(ctx, &environment)
	})
	return environment, err
}

func (s *Server) updateEnvironment(ctx context.Context, in *environmentEdit) (store.Environment, error) {
	after := store.Environment{ID: in.ID, ProjectID: in.Project, EnvironmentSettings: in.Body.EnvironmentSettings, Version: in.Body.Version}
	before, err := s.store.Environment(ctx, in.Project, in.ID)
	if err == nil {
		err = checkEnvironment(&after.EnvironmentSettings)
	}
	if err != nil {
		return after, err
	}
	action := "environment.update"
	switch {
	case before.Version != after.Version:
		return after, store.ErrStale
	case sameReach(before, after):
	case callerOf(ctx).Role.AtLeast(store.Administrator):
		action = "environment.origins"
	default:
		return after, refuse(http.StatusForbidden, "forbidden",
			"the URLs, allowed origins, proxy and protected mark say where secrets and writes may go, so changing them needs the administrator role",
			"URL、允许的源、代理和保护标记决定了机密和写操作的去向，修改它们需要管理员角色")
	}
	err = s.change(ctx, in.Project, action, func(tx *store.Tx) (string, error) { return after.Name, tx.UpdateEnvironment(ctx, &after) })
	return after, err
}

func sameReach(a, b store.Environment) bool {
	return a.WebURL == b.WebURL && a.APIURL == b.APIURL && slices.Equal(a.AllowOrigins, b.AllowOrigins) &&
		a.Proxy == b.Proxy && a.Protected == b.Protected
}

func (s *Server) listSecrets(ctx context.Context, in *environmentList) (store.Page[store.Secret], error) {
	if _, err := s.store.Environment(ctx, in.Project, in.ID); err != nil {
		return store.Page[store.Secret]{}, err
	}
	return s.store.SecretNames(ctx, in.ID, in.Paging)
}
