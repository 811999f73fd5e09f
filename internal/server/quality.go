package server

import (
	"context"
	"net/http"

	"sentinel/internal/insight"
	"sentinel/internal/quality"
	"sentinel/internal/store"
)

const qualityPath = "/projects/{project}/quality"

// InScope is part of the input of every route that is about one build.
type InScope struct {
	InProject
	insight.Scope
}

// InBuild is part of the input of every route below a build.
type InBuild struct {
	InProject
	Build int64 `path:"build" minimum:"1"`
}

func (s *Server) routeQuality() {
	s.routeBuilds()
	s.routeDefects()
	route(s, endpoint{pattern: "GET " + qualityPath + "/gate", id: "getGate", summary: "Ask whether a build can be released", need: viewer},
		func(ctx context.Context, in *InScope) (insight.ProjectGate, error) {
			return s.insight.Gate(ctx, in.Project, in.Scope)
		})
	route(s, endpoint{pattern: "GET " + qualityPath + "/cockpit", id: "getCockpit", summary: "Read a build's gate, risks and trend", need: viewer},
		func(ctx context.Context, in *struct {
			InScope
			insight.Against
		}) (insight.Cockpit, error) {
			return s.insight.Cockpit(ctx, in.Project, in.Scope, in.Against)
		})
	route(s, endpoint{pattern: "GET " + qualityPath + "/coverage", id: "getCoverage", summary: "List requirements with their coverage", need: viewer},
		func(ctx context.Context, in *struct {
			InScope
			insight.CoverageFilter
			store.Paging
		}) (insight.Matrix, error) {
			return s.insight.Coverage(ctx, in.Project, in.Scope, in.CoverageFilter, in.Paging)
		})
	route(s, endpoint{pattern: "GET " + qualityPath + "/cases", id: "listJudgedCases", summary: "List cases with their results and stability", need: viewer},
		func(ctx context.Context, in *struct {
			InScope
			insight.Against
			insight.CaseFilter
			store.Paging
		}) (store.Page[insight.JudgedCase], error) {
			return s.insight.Cases(ctx, in.Project, in.Scope, in.Against, in.CaseFilter, in.Paging)
		})
	route(s, endpoint{pattern: "GET " + qualityPath + "/failures", id: "listFailures", summary: "List a build's failures by cause", need: viewer},
		func(ctx context.Context, in *struct {
			InScope
			insight.FailureFilter
			store.Paging
		}) (store.Page[insight.FailureGroup], error) {
			return s.insight.Failures(ctx, in.Project, in.Scope, in.FailureFilter, in.Paging)
		})
	route(s, endpoint{pattern: "POST " + qualityPath + "/selection", id: "selectCases", summary: "Rank the cases worth running for a change", need: viewer},
		func(ctx context.Context, in *struct {
			InScope
			Body quality.Changed
		}) (quality.Selection, error) {
			return s.insight.Select(ctx, in.Project, in.Scope, in.Body)
		})
}

func (s *Server) routeBuilds() {
	const overridePath = "/projects/{project}/builds/{build}/override"
	route(s, endpoint{pattern: "GET /projects/{project}/builds", id: "listBuilds", summary: "List builds, the last tested first", need: viewer},
		func(ctx context.Context, in *struct {
			InProject
			EnvironmentID int64 `query:"environment_id"`
			store.Paging
		}) (store.Page[store.Build], error) {
			return s.store.Builds(ctx, in.Project, store.BuildFilter{EnvironmentID: in.EnvironmentID}, in.Paging)
		})
	route(s, endpoint{pattern: "PUT " + overridePath, id: "overrideGate", summary: "Release or hold a build against the advice", need: administrator},
		func(ctx context.Context, in *struct {
			InBuild
			Body insight.Decision
		}) (insight.ProjectGate, error) {
			return s.insight.Override(ctx, actor(ctx, in.Project), in.Build, &in.Body)
		})
	route(s, endpoint{pattern: "DELETE " + overridePath, id: "withdrawOverride", summary: "Withdraw a build's override", need: administrator},
		func(ctx context.Context, in *InBuild) (insight.ProjectGate, error) {
			return s.insight.Override(ctx, actor(ctx, in.Project), in.Build, nil)
		})
}

// DefectEdit replaces a defect.
type DefectEdit struct {
	store.DefectFields
	Version int64 `json:"version" doc:"The one that was seen."`
}

func (s *Server) routeDefects() {
	const defectsPath = "/projects/{project}/defects"
	route(s, endpoint{pattern: "GET " + defectsPath, id: "listDefects", summary: "List defects, newest first", need: viewer},
		func(ctx context.Context, in *struct {
			InProject
			store.DefectFilter
			store.Paging
		}) (store.Page[store.Defect], error) {
			return s.store.Defects(ctx, in.Project, in.DefectFilter, in.Paging)
		})
	route(s, endpoint{pattern: "POST " + defectsPath, id: "addDefect", summary: "Record a defect", need: tester, status: http.StatusCreated},
		func(ctx context.Context, in *struct {
			InProject
			Body store.DefectFields
		}) (store.Defect, error) {
			return s.insight.SaveDefect(ctx, actor(ctx, in.Project), store.SeenVersion{}, in.Body)
		})
	route(s, endpoint{pattern: "PUT " + defectsPath + "/{id}", id: "saveDefect", summary: "Change a defect", need: tester},
		func(ctx context.Context, in *struct {
			InProject
			ID   int64 `path:"id" minimum:"1"`
			Body DefectEdit
		}) (store.Defect, error) {
			return s.insight.SaveDefect(ctx, actor(ctx, in.Project), store.SeenVersion{ID: in.ID, Version: in.Body.Version}, in.Body.DefectFields)
		})
}
