package server

import (
	"context"

	"sentinel/internal/library"
	"sentinel/internal/store"
)

func (s *Server) routeDocuments() {
	const all, one = "/projects/{project}/documents", "/projects/{project}/documents/{id}"
	route(s, endpoint{pattern: "GET " + all, id: "listDocuments", summary: "List requirement documents", need: viewer},
		func(ctx context.Context, in *LibraryList) (store.Page[store.Document], error) {
			return s.store.Documents(ctx, in.Project, in.Paging)
		})
	route(s, endpoint{pattern: "POST " + all, id: "importDocument", summary: "Import a requirement document", need: tester, bodyBytes: largestUpload},
		func(ctx context.Context, in *uploadInput) (library.DocumentImport, error) {
			return s.library.ImportDocument(ctx, actor(ctx, in.Project), store.SeenVersion{}, in.with(in.RawBody), in.Preview)
		})
	route(s, endpoint{pattern: "PUT " + one, id: "reimportDocument", summary: "Import a document's new version", need: tester, bodyBytes: largestUpload},
		func(ctx context.Context, in *reuploadInput) (library.DocumentImport, error) {
			if in.ID == 0 {
				return library.DocumentImport{}, store.ErrNotFound
			}
			return s.library.ImportDocument(ctx, actor(ctx, in.Project), in.seen(), in.with(in.RawBody), in.Preview)
		})
	routeAction(s, endpoint{pattern: "DELETE " + one, id: "deleteDocument", summary: "Delete a document and its requirements", need: tester},
		func(ctx context.Context, in *LibraryItem) error {
			return s.library.DeleteDocument(ctx, actor(ctx, in.Project), in.ID)
		})
	routeWhole(s, endpoint{pattern: "GET " + one + "/content", id: "downloadDocument", summary: "Download a document", need: viewer},
		func(ctx context.Context, in *LibraryItem) (*savedFile, error) {
			document, err := s.store.Document(ctx, in.Project, in.ID)
			return s.saveBlob(ctx, document.Name, document.Hash, err)
		})
}

type correctionInput struct {
	LibraryItem
	Body library.Correction
}

func (s *Server) routeRequirements() {
	const all, one = "/projects/{project}/requirements", "/projects/{project}/requirements/{id}"
	route(s, endpoint{pattern: "GET " + all, id: "listRequirements", summary: "List requirements with their criteria", need: viewer},
		func(ctx context.Context, in *struct {
			LibraryList
			store.RequirementFilter
		}) (store.RequirementPage, error) {
			return s.store.Requirements(ctx, in.Project, in.RequirementFilter, in.Paging)
		})
	route(s, endpoint{pattern: "GET " + all + "/modules", id: "listModules", summary: "Count the requirements of each module", need: viewer},
		func(ctx context.Context, in *InProject) ([]store.Tally, error) {
			return s.store.Modules(ctx, in.Project)
		})
	route(s, endpoint{pattern: "GET " + one, id: "getRequirement", summary: "Read a requirement", need: viewer},
		func(ctx context.Context, in *LibraryItem) (*store.Requirement, error) {
			return s.store.Requirement(ctx, in.Project, in.ID)
		})
	route(s, endpoint{pattern: "PATCH " + one, id: "correctRequirement", summary: "Correct a requirement and all its criteria", need: tester},
		func(ctx context.Context, in *correctionInput) (*store.Requirement, error) {
			return s.library.Correct(ctx, actor(ctx, in.Project), in.ID, 0, in.Body)
		})
	route(s, endpoint{pattern: "PATCH /projects/{project}/criteria/{id}", id: "correctCriterion", summary: "Correct a criterion", need: tester},
		func(ctx context.Context, in *correctionInput) (*store.Requirement, error) {
			criterion, err := s.store.Criterion(ctx, in.Project, in.ID)
			if err != nil {
				return nil, err
			}
			return s.library.Correct(ctx, actor(ctx, in.Project), criterion.RequirementID, in.ID, in.Body)
		})
	route(s, endpoint{pattern: "POST " + all + "/status", id: "changeRequirements", summary: "Approve, archive or restore requirements", need: tester},
		func(ctx context.Context, in *struct {
			InProject
			Body library.RequirementChange
		}) (library.Changed, error) {
			return s.library.ChangeRequirements(ctx, actor(ctx, in.Project), in.Body)
		})
	route(s, endpoint{pattern: "POST " + all + "/generate", id: "generateRequirementCases", summary: "Draft cases for requirements", need: tester},
		func(ctx context.Context, in *struct {
			InProject
			Body library.RequirementChoice
		}) (library.DraftedRequirements, error) {
			return s.library.DraftRequirements(ctx, actor(ctx, in.Project), in.Body)
		})
}
