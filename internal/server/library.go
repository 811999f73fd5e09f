package server

import (
	"context"
	"mime"
	"path"

	"sentinel/internal/lang"
	"sentinel/internal/library"
	"sentinel/internal/store"
)

const (
	largestUpload = 64<<20 + 1 // one byte more than the library takes, which then says so by name
	largestText   = 16 << 20   // a case, or a long list of IDs
)

// LibraryItem names one of a project's things.
type LibraryItem struct {
	InProject
	ID int64 `path:"id"`
}

// LibraryList asks for a page of them.
type LibraryList struct {
	InProject
	store.Paging
}

// UploadQuery describes the document that is a request's body.
type UploadQuery struct {
	Name     string `query:"name" required:"true" minLength:"1" maxLength:"200" doc:"The file's name, whose ending gives its format; for pasted text, such as notes.md."`
	Encoding string `query:"encoding" maxLength:"40" doc:"Of a text file that has no byte-order mark and is not UTF-8, such as gbk."`
	Preview  bool   `query:"preview" doc:"Say what would happen, and change nothing."`
}

func (q UploadQuery) with(content []byte) library.Upload {
	return library.Upload{Name: q.Name, Encoding: q.Encoding, Content: content}
}

type uploadInput struct {
	InProject
	UploadQuery
	RawBody []byte
}

type reuploadInput struct {
	LibraryItem
	UploadQuery
	Version int64 `query:"version" required:"true" doc:"The version that this one follows."`
	RawBody []byte
}

func (in reuploadInput) seen() store.SeenVersion {
	return store.SeenVersion{ID: in.ID, Version: in.Version}
}

// savedFile is an answer that a browser saves and never shows.
type savedFile struct {
	Type        string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

func toSave(name string, content []byte, err error) (*savedFile, error) {
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": path.Base(name)})
	return &savedFile{Type: "application/octet-stream", Disposition: disposition, Body: content}, err
}

func (s *Server) routeLibrary() {
	s.routeDocuments()
	s.routeRequirements()
	s.routeCases()
	s.routeCaseTools()
	s.routeFiles()
	s.routeContracts()

	route(s, endpoint{pattern: "GET /projects/{project}/summary", id: "getSummary", summary: "Count what a project has", need: viewer},
		func(ctx context.Context, in *InProject) (store.LibrarySummary, error) {
			return s.store.LibrarySummary(ctx, in.Project)
		})
	routeWhole(s, endpoint{pattern: "GET /projects/{project}/export", id: "exportProject", summary: "Download a project as a zip of case files", need: viewer},
		func(ctx context.Context, in *InProject) (*savedFile, error) {
			return toSave(s.library.Export(ctx, in.Project))
		})
	route(s, endpoint{
		pattern: "POST /projects/{project}/import", id: "importProject", summary: "Import an export, or a zip of case files", need: tester, bodyBytes: 8 * largestUpload,
	}, func(ctx context.Context, in *struct {
		InProject
		Encoding string `query:"encoding" maxLength:"40" doc:"Of the names in the zip, if they are not UTF-8."`
		Preview  bool   `query:"preview" doc:"Say what would happen, and change nothing."`
		RawBody  []byte
	}) (library.Imported, error) {
		return s.library.ImportZip(ctx, actor(ctx, in.Project), library.Upload{Encoding: in.Encoding, Content: in.RawBody}, in.Preview)
	})
}

// FilePath names a project's file.
type FilePath struct {
	InProject
	Path string `query:"path" required:"true"`
}

func (s *Server) routeFiles() {
	const files = "/projects/{project}/files"
	route(s, endpoint{pattern: "GET " + files, id: "listFiles", summary: "List flows, data files and other files", need: viewer},
		func(ctx context.Context, in *struct {
			LibraryList
			store.FileFilter
		}) (store.Page[store.File], error) {
			return s.store.Files(ctx, in.Project, in.FileFilter, in.Paging)
		})
	routeWhole(s, endpoint{pattern: "GET " + files + "/content", id: "downloadFile", summary: "Download a file", need: viewer},
		func(ctx context.Context, in *struct {
			FilePath
			Version int64 `query:"version" doc:"By default, the latest."`
		}) (*savedFile, error) {
			file, err := s.store.FileVersion(ctx, in.Project, in.Path, in.Version)
			return s.saveBlob(ctx, file.Path, file.Hash, err)
		})
	route(s, endpoint{pattern: "GET " + files + "/versions", id: "listFileVersions", summary: "List a file's versions", need: viewer},
		func(ctx context.Context, in *struct {
			FilePath
			store.Paging
		}) (store.Page[store.FileVersion], error) {
			return s.store.FileHistory(ctx, in.Project, in.Path, in.Paging)
		})
	route(s, endpoint{pattern: "PUT " + files, id: "putFile", summary: "Add or replace a file", need: tester, bodyBytes: largestUpload},
		func(ctx context.Context, in *struct {
			FilePath
			Version int64 `query:"version" doc:"The version to replace; none for a new file."`
			RawBody []byte
		}) (store.File, error) {
			return s.library.PutFile(ctx, actor(ctx, in.Project), in.Path, in.Version, in.RawBody)
		})
	routeAction(s, endpoint{pattern: "DELETE " + files, id: "deleteFile", summary: "Delete a file", need: tester},
		func(ctx context.Context, in *struct {
			FilePath
			Version int64 `query:"version" required:"true" minimum:"1"`
		}) error {
			return s.library.DeleteFile(ctx, actor(ctx, in.Project), in.Path, in.Version)
		})
}

func (s *Server) saveBlob(ctx context.Context, name, hash string, err error) (*savedFile, error) {
	if err != nil {
		return nil, err
	}
	content, err := s.store.Blob(ctx, hash)
	return toSave(name, content, err)
}

// ContractDrafting says how a contract's cases are drafted.
type ContractDrafting struct {
	Variants *int `json:"variants,omitempty" minimum:"0" maximum:"1000" doc:"The most boundary, invalid and odd requests of one operation."`
}

func (s *Server) routeContracts() {
	const all, one = "/projects/{project}/contracts", "/projects/{project}/contracts/{id}"
	route(s, endpoint{pattern: "GET " + all, id: "listContracts", summary: "List OpenAPI documents", need: viewer},
		func(ctx context.Context, in *LibraryList) (store.Page[store.Contract], error) {
			return s.store.Contracts(ctx, in.Project, in.Paging)
		})
	route(s, endpoint{pattern: "POST " + all, id: "importContract", summary: "Import an OpenAPI document", need: tester, bodyBytes: largestUpload},
		func(ctx context.Context, in *struct {
			InProject
			UploadQuery
			Language lang.Code `query:"language" enum:"en,zh" doc:"Of its cases' names."`
			RawBody  []byte
		}) (library.ContractImport, error) {
			return s.library.ImportContract(ctx, actor(ctx, in.Project), store.SeenVersion{}, in.with(in.RawBody), in.Language, in.Preview)
		})
	route(s, endpoint{pattern: "GET " + one, id: "getContract", summary: "Read a contract", need: viewer},
		func(ctx context.Context, in *LibraryItem) (store.Contract, error) {
			return s.store.Contract(ctx, in.Project, in.ID)
		})
	route(s, endpoint{pattern: "PUT " + one, id: "reimportContract", summary: "Import a contract's new version", need: tester, bodyBytes: largestUpload},
		func(ctx context.Context, in *reuploadInput) (library.ContractImport, error) {
			if in.ID == 0 {
				return library.ContractImport{}, store.ErrNotFound
			}
			return s.library.ImportContract(ctx, actor(ctx, in.Project), in.seen(), in.with(in.RawBody), "", in.Preview)
		})
	routeAction(s, endpoint{pattern: "DELETE " + one, id: "deleteContract", summary: "Delete a contract", need: tester},
		func(ctx context.Context, in *LibraryItem) error {
			return s.library.DeleteContract(ctx, actor(ctx, in.Project), in.ID)
		})
	routeWhole(s, endpoint{pattern: "GET " + one + "/content", id: "downloadContract", summary: "Download a contract", need: viewer},
		func(ctx context.Context, in *LibraryItem) (*savedFile, error) {
			contract, err := s.store.Contract(ctx, in.Project, in.ID)
			return s.saveBlob(ctx, contract.Name, contract.Hash, err)
		})
	route(s, endpoint{pattern: "GET " + one + "/operations", id: "listOperations", summary: "List a contract's operations", need: viewer},
		func(ctx context.Context, in *struct {
			LibraryItem
			store.Paging
			Search string `query:"search"`
		}) (store.Page[library.ContractOperation], error) {
			return s.library.Operations(ctx, in.Project, in.ID, in.Search, in.Paging)
		})
	route(s, endpoint{pattern: "POST " + one + "/generate", id: "generateContractCases", summary: "Draft a contract's cases", need: tester},
		func(ctx context.Context, in *struct {
			LibraryItem
			Body ContractDrafting
		}) (*library.Drafted, error) {
			return s.library.DraftContract(ctx, actor(ctx, in.Project), in.ID, in.Body.Variants)
		})
}
