package server

import (
	"context"
	"net/http"

	"sentinel/internal/library"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
)

// CaseSave is a case's next version.
type CaseSave struct {
	library.CaseText
	Version int64 `json:"version" minimum:"1" doc:"The version that was edited."`
}

// CaseCheck is what a text came to.
type CaseCheck struct {
	Faults  []Fault          `json:"faults"`
	Outline *library.Outline `json:"outline,omitempty" doc:"Absent for a flow, and if no case could be made out."`
}

// Explanation is what a sentence compiles to. A MANUAL_CHECK's clause is what was not understood.
type Explanation struct {
	Steps  []library.CompiledStep `json:"steps"`
	Faults []Fault                `json:"faults"`
}

// SentenceToExplain is one sentence.
type SentenceToExplain struct {
	Sentence string `json:"sentence" maxLength:"20000"`
}

type caseTextInput struct {
	InProject
	Body library.CaseText
}

const allCases, oneCase = "/projects/{project}/cases", "/projects/{project}/cases/{id}"

func (s *Server) routeCases() {
	route(s, endpoint{pattern: "GET " + allCases, id: "listCases", summary: "List cases", need: viewer},
		func(ctx context.Context, in *struct {
			LibraryList
			store.CaseFilter
		}) (store.CasePage, error) {
			return s.store.Cases(ctx, in.Project, in.CaseFilter, in.Paging)
		})
	route(s, endpoint{pattern: "POST " + allCases, id: "createCase", summary: "Add a case", need: tester, status: http.StatusCreated, bodyBytes: largestText},
		func(ctx context.Context, in *caseTextInput) (library.CaseDetail, error) {
			return s.library.SaveCase(ctx, actor(ctx, in.Project), store.SeenVersion{}, in.Body)
		})
	route(s, endpoint{pattern: "GET " + oneCase, id: "getCase", summary: "Read a case", need: viewer},
		func(ctx context.Context, in *LibraryItem) (library.CaseDetail, error) {
			return s.library.Case(ctx, in.Project, in.ID)
		})
	route(s, endpoint{pattern: "PUT " + oneCase, id: "saveCase", summary: "Save a case as a new draft version", need: tester, bodyBytes: largestText},
		func(ctx context.Context, in *struct {
			LibraryItem
			Body CaseSave
		}) (library.CaseDetail, error) {
			if in.ID == 0 {
				return library.CaseDetail{}, store.ErrNotFound
			}
			return s.library.SaveCase(ctx, actor(ctx, in.Project), store.SeenVersion{ID: in.ID, Version: in.Body.Version}, in.Body.CaseText)
		})
	route(s, endpoint{pattern: "GET " + oneCase + "/versions", id: "listCaseVersions", summary: "List a case's versions", need: viewer},
		func(ctx context.Context, in *struct {
			LibraryItem
			store.Paging
		}) (store.Page[store.CaseVersion], error) {
			return s.store.CaseHistory(ctx, in.Project, in.ID, in.Paging)
		})
	route(s, endpoint{pattern: "GET " + oneCase + "/versions/{version}", id: "getCaseVersion", summary: "Read one version of a case", need: viewer},
		func(ctx context.Context, in *struct {
			LibraryItem
			Version int64 `path:"version"`
		}) (store.CaseVersion, error) {
			return s.store.CaseVersion(ctx, in.Project, in.ID, in.Version)
		})
	route(s, endpoint{pattern: "POST " + allCases + "/status", id: "changeCases", summary: "Approve, archive or restore cases", need: tester, bodyBytes: largestText},
		func(ctx context.Context, in *struct {
			InProject
			Body library.CaseChange
		}) (library.Changed, error) {
			return s.library.ChangeCases(ctx, actor(ctx, in.Project), in.Body)
		})
}

func (s *Server) routeCaseTools() {
	routeAction(s, endpoint{pattern: "POST " + oneCase + "/confirm", id: "confirmCase", summary: "Confirm a case whose criteria have changed", need: tester},
		func(ctx context.Context, in *struct {
			LibraryItem
			Body library.Confirmation
		}) error {
			return s.library.ConfirmCase(ctx, actor(ctx, in.Project), in.ID, in.Body)
		})
	route(s, endpoint{pattern: "GET " + allCases + "/facets", id: "getCaseFacets", summary: "Count the cases of each tag and folder", need: viewer},
		func(ctx context.Context, in *InProject) (library.CaseFacets, error) {
			return s.library.CaseFacets(ctx, in.Project)
		})
	route(s, endpoint{pattern: "POST " + allCases + "/check", id: "checkCase", summary: "Check a case or a flow, and save nothing", need: viewer, bodyBytes: largestText},
		func(ctx context.Context, in *caseTextInput) (CaseCheck, error) {
			outline, problems, err := s.library.Check(ctx, in.Project, in.Body)
			return CaseCheck{Faults: faultsOf(problems), Outline: outline}, err
		})
	route(s, endpoint{pattern: "POST /explain", id: "explain", summary: "Compile a sentence", need: signedIn},
		func(_ context.Context, in *struct{ Body SentenceToExplain }) (Explanation, error) {
			steps, problems := library.Explain(in.Body.Sentence)
			return Explanation{Steps: steps, Faults: faultsOf(problems)}, nil
		})
	route(s, endpoint{pattern: "GET /steps", id: "listSteps", summary: "Describe every step and key", need: signedIn},
		func(context.Context, *nothing) (testcase.Vocabulary, error) { return testcase.Words(), nil })
}
