package store

import "context"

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
}

// Environment reads one of a project's environments.
func (r Reader) Environment(ctx context.Context, projectID, id int64) (Environment, error) {
	return one[Environment](ctx, r, "project_id = ? AND id = ?", projectID, id)
}
