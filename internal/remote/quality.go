package remote

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"sentinel/internal/insight"
	"sentinel/internal/quality"
	"sentinel/internal/store"
)

func qualityPath(project int64, route string, scope insight.Scope) string {
	query := url.Values{"environment": {scope.Environment}, "build": {scope.Build}, "build_id": {strconv.FormatInt(scope.BuildID, 10)}}
	return fmt.Sprintf("/projects/%d/quality/%s?%s", project, route, query.Encode())
}

// Gate reads a build's gate.
func (c *Client) Gate(ctx context.Context, project int64, scope insight.Scope) (gate insight.ProjectGate, err error) {
	err = c.call(ctx, request{method: http.MethodGet, path: qualityPath(project, "gate", scope)}, &gate)
	if err == nil && (gate.Gate.Signal == "" || gate.Gate.Advice == "") {
		err = fmt.Errorf("%s did not answer as a Sentinel server does", c.base)
	}
	return gate, err
}

// Compare sets a build beside the one with a label in the same environment. It lists up to 500 changes.
func (c *Client) Compare(ctx context.Context, project int64, judged insight.Judged, label string) (quality.Comparison, error) {
	other, err := c.Gate(ctx, project, insight.Scope{Environment: judged.Environment, Build: label})
	if err != nil {
		return quality.Comparison{}, err
	} else if other.Build.ID == 0 {
		return quality.Comparison{}, fmt.Errorf("no run in the environment %q has the build %q", judged.Environment, label)
	}
	scope := insight.Scope{Environment: judged.Environment, Build: judged.Build.Label, BuildID: judged.Build.ID}
	against := fmt.Sprintf("&against=%d", other.Build.ID)
	var cockpit insight.Cockpit
	if err := c.call(ctx, request{method: http.MethodGet, path: qualityPath(project, "cockpit", scope) + against}, &cockpit); err != nil {
		return quality.Comparison{}, err
	}
	var changed store.Page[insight.JudgedCase]
	err = c.call(ctx, request{method: http.MethodGet, path: qualityPath(project, "cases", scope) + against + "&change=any&limit=500"}, &changed)
	for _, c := range changed.Items {
		cockpit.Comparison.Changes = append(cockpit.Comparison.Changes, quality.Change{Case: c.Case, Kind: c.Change, Before: c.Before})
	}
	return cockpit.Comparison, err
}

// Select ranks a project's cases for a change.
func (c *Client) Select(ctx context.Context, project int64, scope insight.Scope, changed quality.Changed) (selection quality.Selection, err error) {
	err = c.call(ctx, request{method: http.MethodPost, path: qualityPath(project, "selection", scope), body: changed}, &selection)
	return selection, err
}
