package store

import (
	"context"

	"github.com/uptrace/bun"

	"sentinel/internal/tree"
)

// Environment is one deployment of the product that a project tests.
type Environment struct {
	ID        int64 `bun:",pk,autoincrement" json:"id"`
	ProjectID int64 `json:"-"`
	EnvironmentSettings
	Version int64 `json:"version" doc:"Grows with each change; a change must name the one that it starts from."`
}

// EnvironmentSettings are what people set. Empty text leaves a setting at its default.
type EnvironmentSettings struct {
	Name         string            `json:"name" minLength:"1" maxLength:"100"`
	WebURL       string            `json:"web_url" required:"false"`
	APIURL       string            `bun:"api_url" json:"api_url" required:"false"`
	AllowOrigins []string          `json:"allow_origins" required:"false"`
	Proxy        string            `json:"proxy" required:"false"`
	Protected    bool              `json:"protected" required:"false" doc:"Forbids generated writes and fault injection."`
	Headers      map[string]string `json:"headers" required:"false"`
	Vars         map[string]string `json:"vars" required:"false"`
	Viewport     string            `json:"viewport" required:"false"`
	Locale       string            `json:"locale" required:"false"`
	Timezone     string            `json:"timezone" required:"false"`
	Timeout      string            `json:"timeout" required:"false"`
	SecondLook   string            `json:"second_look" required:"false" doc:"How long a failed step is watched for its diagnosis; 0s sends no request again."`
}

// Environment reads one of a project's environments.
func (r Reader) Environment(ctx context.Context, projectID, id int64) (Environment, error) {
	return one[Environment](ctx, r, "project_id = ? AND id = ?", projectID, id)
}

// Settings is a map with the keys of sentinel.yaml.
func (e EnvironmentSettings) Settings() *tree.Node {
	settings := map[string]any{}
	for key, text := range map[string]string{
		"web_url": e.WebURL, "api_url": e.APIURL, "proxy": e.Proxy,
		"viewport": e.Viewport, "locale": e.Locale, "timezone": e.Timezone, "timeout": e.Timeout, "second_look": e.SecondLook,
	} {
		if text != "" {
			settings[key] = text
		}
	}
	for key, pairs := range map[string]map[string]string{"headers": e.Headers, "vars": e.Vars} {
		values := map[string]any{}
		for name, text := range pairs {
			values[name], settings[key] = text, values
		}
	}
	origins := tree.NewList()
	for _, origin := range e.AllowOrigins {
		origins.Items, settings["allow_origins"] = append(origins.Items, tree.NewString(origin)), origins
	}
	return tree.FromValue(settings)
}

// BeforeAppendModel stores an absent list or map as an empty one, which is also how it reads back.
func (e *Environment) BeforeAppendModel(context.Context, bun.Query) error {
	if e.AllowOrigins == nil {
		e.AllowOrigins = []string{}
	}
	for _, pairs := range []*map[string]string{&e.Headers, &e.Vars} {
		if *pairs == nil {
			*pairs = map[string]string{}
		}
	}
	return nil
}

// EnvironmentNamed finds one of a project's environments.
func (r Reader) EnvironmentNamed(ctx context.Context, projectID int64, name string) (Environment, error) {
	return one[Environment](ctx, r, "project_id = ? AND name = ?", projectID, name)
}

// Environments lists all of a project's, oldest first.
func (r Reader) Environments(ctx context.Context, projectID int64) (all []Environment, err error) {
	err = r.db.NewSelect().Model(&all).Where("project_id = ?", projectID).Order("id").Scan(ctx)
	return all, err
}

// EnvironmentPage is a part of Environments.
func (r Reader) EnvironmentPage(ctx context.Context, projectID int64, paging Paging) (Page[Environment], error) {
	return pageOf[Environment](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		return query.Where("project_id = ?", projectID).Order("id")
	})
}

// ProtectedEnvironments lists those of every project, since a protected origin is so whoever runs against it.
func (r Reader) ProtectedEnvironments(ctx context.Context) (all []Environment, err error) {
	err = r.db.NewSelect().Model(&all).Where("protected").Order("id").Scan(ctx)
	return all, err
}

// AddEnvironment sets the environment's ID and version.
func (t *Tx) AddEnvironment(ctx context.Context, environment *Environment) error {
	environment.Version = 1
	_, err := t.db.NewInsert().Model(environment).Exec(ctx)
	return err
}

// UpdateEnvironment replaces the version that the environment names, and counts it up. Any other version is ErrStale.
func (t *Tx) UpdateEnvironment(ctx context.Context, environment *Environment) error {
	environment.Version++
	return changed(ErrStale)(t.db.NewUpdate().Model(environment).WherePK().
		Where("project_id = ? AND version = ?", environment.ProjectID, environment.Version-1).Exec(ctx))
}

// RemoveEnvironment deletes its secrets and test data too.
func (t *Tx) RemoveEnvironment(ctx context.Context, projectID, id int64) error {
	return changed(ErrNotFound)(t.db.NewDelete().Model((*Environment)(nil)).Where("project_id = ? AND id = ?", projectID, id).Exec(ctx))
}
