package library

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"sentinel/internal/draft"
	"sentinel/internal/lang"
	"sentinel/internal/load"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
	"sentinel/internal/textfile"
)

// Imported is what an import did, or would do. It removes nothing.
type Imported struct {
	Cases     ImportCounts `json:"cases" doc:"A changed case gets a new draft version."`
	Files     ImportCounts `json:"files"`
	Documents ImportCounts `json:"documents"`
	Contracts ImportCounts `json:"contracts"`
	Replaced  []string     `json:"replaced" doc:"The files whose content is replaced."`
	Notes     []lang.Text  `json:"notes"`
}

// ImportCounts counts the things of one kind.
type ImportCounts struct {
	Added     int `json:"added"`
	Changed   int `json:"changed"`
	Unchanged int `json:"unchanged"`
}

// count reports whether there is anything to store.
func (c *ImportCounts) count(exists, same bool) bool {
	switch {
	case !exists:
		c.Added++
	case same:
		c.Unchanged++
	default:
		c.Changed++
	}
	return !exists || !same
}

// importing is one import. All is read before anything is written.
type importing struct {
	*Library
	by        store.Actor
	files     contents
	manifest  manifest
	cases     []importedCase
	documents []importedDocument
	contracts []*nextContract
	result    Imported
}

func (l *Library) importFiles(ctx context.Context, by store.Actor, files contents, preview bool) (Imported, error) {
	im := &importing{Library: l, by: by, files: files, result: Imported{Replaced: []string{}, Notes: []lang.Text{}}}
	for _, read := range []func(context.Context) error{im.readManifest, im.readSettings, im.readDocuments, im.readContracts, im.readCases} {
		if err := read(ctx); err != nil {
			return Imported{}, err
		}
	}
	err := l.write(ctx, preview, func(tx *store.Tx) error {
		taken, err := layoutOf(ctx, tx.Reader, by.ProjectID, 0)
		if err != nil {
			return err
		}
		for _, keep := range []func(context.Context, *store.Tx, layout) error{im.keepFiles, im.keepDocuments, im.keepCases} {
			if err := keep(ctx, tx, taken); err != nil {
				return err
			}
		}
		cases, files := im.result.Cases.Added+im.result.Cases.Changed, im.result.Files.Added+im.result.Files.Changed
		if cases+files == 0 {
			return nil
		}
		return tx.Audit(ctx, by, "project.import", fmt.Sprintf("cases: %d, files: %d", cases, files))
	})
	return im.result, err
}

// take removes a file from those that are stored as they are.
func (im *importing) take(name string) (content []byte, found bool) {
	content, found = im.files[name]
	delete(im.files, name)
	return content, found
}

func damaged(cause any) error {
	return refusal("manifest", "%s is damaged: %v", "%s 已损坏：%v", manifestName, cause).
		Try("export again, or delete that file to import the cases as drafts", "请重新导出；或删除该文件，把用例作为草稿导入")
}

func (im *importing) readManifest(context.Context) error {
	maps.DeleteFunc(im.files, func(name string, _ []byte) bool {
		return path.Base(name) == draft.ListingName || strings.HasSuffix(name, ".yaml.new") // what `sentinel generate` keeps for itself
	})
	content, found := im.take(manifestName)
	if !found {
		if !slices.ContainsFunc(im.files.paths(), func(name string) bool { return load.IsCaseFile(name) || load.IsFlowFile(name) }) {
			return refusal("no_cases", "there is no *.case.yaml or *.flow.yaml file in it", "其中没有 *.case.yaml 或 *.flow.yaml 文件")
		}
		return nil
	}
	text, err := textfile.Decode(content, "")
	if err == nil {
		err = json.Unmarshal([]byte(text), &im.manifest)
	}
	if im.manifest.Format > 1 {
		return refusal("manifest", "this export has format %d, which needs a newer Sentinel", "该导出文件的格式为 %d，需要更新版本的 Sentinel", im.manifest.Format)
	} else if err != nil {
		return damaged(err)
	}
	return nil
}

// readSettings takes from sentinel.yaml the one thing that cases cannot load without: the OpenAPI document.
func (im *importing) readSettings(ctx context.Context) error {
	content, found := im.take(settingsName)
	if !found {
		return nil
	}
	im.result.Notes = append(im.result.Notes, lang.Text{
		EN: "The settings in sentinel.yaml are not imported: an administrator sets up environments and secrets.",
		ZH: "sentinel.yaml 中的设置不会导入：环境和密钥请由管理员设置。",
	})
	text, _ := textfile.Decode(content, "") // cases that need the document say so
	named := testcase.NewFile(settingsName, "", text, testcase.FileOptions{}).Settings().Get("openapi")
	if named == nil || im.files[load.ContractName] != nil {
		return nil
	}
	name := path.Clean(strings.ReplaceAll(named.Text, `\`, "/"))
	if im.files[name] == nil {
		return nil
	}
	options, err := im.viewOf(ctx, im.by.ProjectID, im.files)
	if err != nil {
		return err
	}
	folder, err := fs.Sub(options.Files, path.Dir(name))
	if err != nil {
		return err
	}
	document, err := load.OpenAPIIn(folder, path.Base(name), im.files[name], options)
	if err != nil {
		return unreadable(name, err)
	}
	im.files[load.ContractName] = document.Bundle()
	return nil
}

type importedDocument struct {
	*nextDocument
	marks []*store.Requirement // as they were exported, if they are to be restored
}

func (im *importing) readDocuments(ctx context.Context) error {
	stored, err := im.store.Documents(ctx, im.by.ProjectID, store.Paging{})
	if err != nil {
		return err
	}
	for _, exported := range im.manifest.Documents {
		content, found := im.take(exported.File)
		document, hash := store.Document{Kept: store.Kept{ProjectID: im.by.ProjectID}}, store.HashOf(content)
		if i := slices.IndexFunc(stored.Items, func(d store.Document) bool { return d.Name == exported.Name }); i >= 0 {
			document = stored.Items[i]
		}
		if !found || !im.result.Documents.count(document.ID != 0, document.Hash == hash) {
			continue
		}
		next, err := im.readDocument(ctx, document, Upload{Name: exported.Name, Encoding: exported.Encoding, Content: content}, exported.Listing)
		if err != nil {
			return err
		}
		if document.ID != 0 {
			exported.Requirements = nil
		}
		im.documents = append(im.documents, importedDocument{next, exported.Requirements})
	}
	return nil
}

func (im *importing) readContracts(ctx context.Context) error {
	stored, err := im.store.Contracts(ctx, im.by.ProjectID, store.Paging{})
	if err != nil {
		return err
	}
	for _, exported := range im.manifest.Contracts {
		content, found := im.take(exported.File)
		if exported.Language != "en" && exported.Language != "zh" || checkPath(exported.Folder) != nil {
			return damaged(exported.File)
		}
		contract := store.Contract{Folder: exported.Folder, Language: exported.Language, Variants: exported.Variants, Drafted: exported.Drafted}
		if i := slices.IndexFunc(stored.Items, func(c store.Contract) bool { return c.Folder == exported.Folder }); i >= 0 {
			contract = stored.Items[i]
		}
		if !found || !im.result.Contracts.count(contract.ID != 0, contract.Hash == store.HashOf(content)) {
			continue
		}
		next, err := im.readContract(ctx, contract, Upload{Name: exported.Name, Content: content})
		if err != nil {
			return err
		}
		im.contracts = append(im.contracts, next)
	}
	return nil
}

func (im *importing) keepFiles(ctx context.Context, tx *store.Tx, taken layout) error {
	stored, err := filesByPath(ctx, tx, im.by.ProjectID)
	if err != nil {
		return err
	}
	for _, name := range slices.DeleteFunc(im.files.paths(), load.IsCaseFile) {
		file, exists := stored[name]
		if !im.result.Files.count(exists, file.Hash == store.HashOf(im.files[name])) {
			continue
		} else if exists {
			im.result.Replaced = append(im.result.Replaced, name)
		}
		if err := taken.claim(name); err != nil {
			return err
		}
		file.OriginHash = store.Storable(cmp.Or(im.manifest.Generated[name], file.OriginHash))
		if err := keepFile(ctx, tx, im.by, &file, name, im.files[name]); err != nil {
			return err
		}
	}
	return nil
}

func (im *importing) keepDocuments(ctx context.Context, tx *store.Tx, _ layout) error {
	for _, contract := range im.contracts {
		if err := contract.keep(ctx, tx, im.by); err != nil {
			return err
		}
	}
	for _, document := range im.documents {
		if _, err := document.apply(ctx, tx, im.by); err != nil {
			return err
		}
		if err := document.restoreMarks(ctx, tx, im.by); err != nil {
			return err
		}
	}
	return nil
}

// restoreMarks brings back corrections, and the status of each requirement that still says the same.
func (d importedDocument) restoreMarks(ctx context.Context, tx *store.Tx, by store.Actor) error {
	marks := map[string]*store.Requirement{}
	for _, req := range d.marks {
		if req == nil || slices.Contains(req.Criteria, nil) {
			return damaged(d.Name)
		}
		marks[req.Code] = req
	}
	all, err := tx.AllRequirements(ctx, by.ProjectID, store.RequirementFilter{Document: d.ID})
	if err != nil {
		return err
	}
	for _, req := range all {
		was := marks[req.Code]
		if was == nil {
			continue
		}
		same := slices.EqualFunc(req.Criteria, was.Criteria, func(a, b *store.Criterion) bool { return a.Code == b.Code && a.Text == b.Text })
		if was.Status == store.Archived {
			req.Status = was.Status
		} else if was.Status == store.Approved && same {
			req.Status, req.ApprovedBy, req.ApprovedAt = was.Status, by.Name, new(time.Now())
		}
		if was.PriorityCorrected && isPriority(was.Priority) {
			req.Priority, req.PriorityCorrected = was.Priority, true
		}
		if err := errors.Join(tx.MarkRequirement(ctx, req), restoreCorrections(ctx, tx, req.Criteria, was.Criteria)); err != nil {
			return err
		}
	}
	return nil
}

func isPriority(text string) bool { return slices.Contains([]string{"P0", "P1", "P2", "P3"}, text) }

func restoreCorrections(ctx context.Context, tx *store.Tx, criteria, exported []*store.Criterion) error {
	corrections := map[string]Correction{}
	for _, was := range exported {
		var correction Correction
		if was.PriorityCorrected && isPriority(was.Priority) {
			correction.Priority = was.Priority
		}
		if was.SecurityCorrected {
			correction.Security = &was.Security
		}
		corrections[was.Code] = correction
	}
	for _, criterion := range criteria {
		if correction := corrections[criterion.Code]; correction != (Correction{}) {
			if err := correction.apply(ctx, tx, criterion); err != nil {
				return err
			}
		}
	}
	return nil
}
