package library

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"path"
	"strings"
	"time"

	"sentinel/internal/draft"
	"sentinel/internal/guard"
	"sentinel/internal/reqcase"
	"sentinel/internal/store"
	"sentinel/internal/tree"
)

// manifest holds what an export's files cannot.
type manifest struct {
	Format    int                `json:"format"`
	Cases     []exportedCase     `json:"cases"`
	Generated map[string]string  `json:"generated_files,omitempty"` // by path, the hash of the generator's draft
	Documents []exportedDocument `json:"documents,omitempty"`
	Contracts []exportedContract `json:"contracts,omitempty"`
}

type exportedCase struct {
	Path       string `json:"path"`
	Name       string `json:"name"`
	Status     string `json:"status"`
	SHA256     string `json:"sha256"`
	Origin     string `json:"origin,omitempty"`
	OriginHash string `json:"origin_hash,omitempty"`
	Edited     bool   `json:"edited,omitempty"`
	// Text is that of an archived case, which is in no file.
	Text string `json:"text,omitempty"`
	// Approved is the approved version, if the file holds a later draft.
	Approved *CaseText `json:"approved,omitempty"`
}

type exportedDocument struct {
	File         string               `json:"file"`
	Name         string               `json:"name"`
	Encoding     string               `json:"encoding,omitempty"`
	SHA256       string               `json:"sha256"`
	Listing      reqcase.Listing      `json:"listing"`
	Requirements []*store.Requirement `json:"requirements"`
}

type exportedContract struct {
	File     string `json:"file"`
	Name     string `json:"name"`
	Folder   string `json:"folder"`
	Language string `json:"language"`
	Variants *int   `json:"variants,omitempty"`
	Drafted  bool   `json:"drafted,omitempty"`
}

// export is one zip in the making.
type export struct {
	store.Reader
	projectID int64
	manifest  manifest
	bundle    store.Bundle
	taken     layout
}

// Export zips a project as files that `sentinel run` reads. They hold the latest version of each case that is not archived.
func (l *Library) Export(ctx context.Context, projectID int64) (name string, content []byte, err error) {
	project, err := l.store.Project(ctx, projectID)
	if err != nil {
		return "", nil, err
	}
	e := &export{Reader: l.store.Reader, projectID: projectID, manifest: manifest{Format: 1, Generated: map[string]string{}}}
	if e.taken, err = layoutOf(ctx, e.Reader, projectID, 0); err != nil {
		return "", nil, err
	}
	for _, add := range []func(context.Context) error{e.addCases, e.addFiles, e.addDocuments, e.addContracts} {
		if err := add(ctx); err != nil {
			return "", nil, err
		}
	}
	environments, err := l.store.Environments(ctx, projectID)
	if err != nil {
		return "", nil, err
	}
	described, err := json.MarshalIndent(e.manifest, "", " ")
	if err != nil {
		return "", nil, err
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	write := func(name string, content []byte) error {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = file.Write(content)
		}
		return err
	}
	for name, content := range (contents{settingsName: settingsOf(environments), manifestName: described}) {
		if err := write(name, content); err != nil {
			return "", nil, err
		}
	}
	if err = l.eachFile(ctx, e.bundle, write); err == nil {
		err = archive.Close()
	}
	return draft.FileName(project.Name) + ".zip", out.Bytes(), err
}

func (e *export) addCases(ctx context.Context) error {
	cases, err := e.AllCases(ctx, e.projectID, store.CaseFilter{Status: store.AnyStatus})
	if err != nil {
		return err
	}
	var wanted []store.SeenVersion
	for _, c := range cases {
		if c.Status == store.Archived {
			wanted = append(wanted, store.SeenVersion{ID: c.ID, Version: c.Version})
		} else {
			e.bundle.Cases = append(e.bundle.Cases, store.BundleCase{ID: c.ID, Version: c.Version, Path: c.Path})
		}
		if c.ApprovedVersion != 0 && c.Status != store.Approved {
			wanted = append(wanted, store.SeenVersion{ID: c.ID, Version: c.ApprovedVersion})
		}
	}
	texts, err := e.CaseTexts(ctx, wanted)
	for _, c := range cases {
		exported := exportedCase{
			Path: c.Path, Name: c.Name, Status: c.Status, SHA256: c.Hash, Origin: c.Origin, OriginHash: c.OriginHash, Edited: c.Origin != "" && isEdited(c),
			Text: texts[store.SeenVersion{ID: c.ID, Version: c.Version}].Text,
		}
		if approved, found := texts[store.SeenVersion{ID: c.ID, Version: c.ApprovedVersion}]; found {
			exported.Approved = &CaseText{Text: approved.Text, Path: approved.Path}
		}
		e.manifest.Cases = append(e.manifest.Cases, exported)
	}
	return err
}

func (e *export) addFiles(ctx context.Context) error {
	files, err := e.Files(ctx, e.projectID, store.FileFilter{}, store.Paging{})
	for _, file := range files.Items {
		if e.bundle.Files = append(e.bundle.Files, store.BundleFile{Path: file.Path, Hash: file.Hash}); file.OriginHash != "" {
			e.manifest.Generated[file.Path] = file.OriginHash
		}
	}
	return err
}

// place adds an imported document under a name that is free.
func (e *export) place(folder, name, hash string) string {
	if spelling := e.taken[folder]; spelling != "" && !strings.HasSuffix(spelling, "/") {
		folder = e.taken.free(folder, "")
	}
	extension := path.Ext(name)
	stem := draft.FileName(strings.TrimSuffix(name, extension))
	name = e.taken.respelled(e.taken.free(folder+"/"+stem, "."+draft.FileName(extension)))
	_ = e.taken.add(name) // it is free
	e.bundle.Files = append(e.bundle.Files, store.BundleFile{Path: name, Hash: hash})
	return name
}

func (e *export) addDocuments(ctx context.Context) error {
	documents, err := e.Documents(ctx, e.projectID, store.Paging{})
	if err != nil {
		return err
	}
	for _, d := range documents.Items {
		exported := exportedDocument{File: e.place("requirements", d.Name, d.Hash), Name: d.Name, Encoding: d.Encoding, SHA256: d.Hash}
		if err := readJSON(ctx, e.Reader, d.ListingHash, &exported.Listing); err != nil {
			return err
		}
		if exported.Requirements, err = e.AllRequirements(ctx, e.projectID, store.RequirementFilter{Document: d.ID, Status: store.AnyStatus}); err != nil {
			return err
		}
		e.manifest.Documents = append(e.manifest.Documents, exported)
	}
	return nil
}

func (e *export) addContracts(ctx context.Context) error {
	contracts, err := e.Contracts(ctx, e.projectID, store.Paging{})
	for _, c := range contracts.Items {
		e.manifest.Contracts = append(e.manifest.Contracts, exportedContract{
			File: e.place("contracts", c.Name, c.Hash), Name: c.Name, Folder: c.Folder, Language: c.Language, Variants: c.Variants, Drafted: c.Drafted,
		})
	}
	return err
}

// settingsOf writes sentinel.yaml. A credential that was typed into a setting, rather than kept as a secret, stays behind too.
func settingsOf(environments []store.Environment) []byte {
	withoutCredentials := func(pairs map[string]string) map[string]string {
		pairs = maps.Clone(pairs)
		maps.DeleteFunc(pairs, func(name, value string) bool { return guard.Sensitive(name) && !strings.Contains(value, "{{") })
		return pairs
	}
	named := tree.NewMap()
	for _, e := range environments {
		if e.Headers, e.Vars = withoutCredentials(e.Headers), withoutCredentials(e.Vars); strings.Contains(e.Proxy, "@") {
			e.Proxy = ""
		}
		named.Set(e.Name, e.Settings())
	}
	settings := tree.NewMap().Set("format", tree.NewNumber("1")).Set("paths", tree.NewList(tree.NewString("."))).Set("environments", named)
	return draft.Render(draft.File{
		Comment:   "Run with: sentinel run --env NAME\nSecrets and credentials are not exported: give each secret as SENTINEL_SECRET_NAME.",
		Documents: []*tree.Node{settings},
	})
}
