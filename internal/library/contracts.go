package library

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"sentinel/internal/apicase"
	"sentinel/internal/draft"
	"sentinel/internal/lang"
	"sentinel/internal/load"
	"sentinel/internal/store"
	"sentinel/internal/textfile"
)

// ContractOperation is one method of one path.
type ContractOperation struct {
	Method  string    `json:"method"`
	Path    string    `json:"path"`
	Summary string    `json:"summary"`
	Tags    []string  `json:"tags"`
	Cases   int       `json:"cases" doc:"How many cases the document gives it."`
	Writes  int       `json:"writes" doc:"How many of those write."`
	Stored  int       `json:"stored" doc:"How many the project has: those in the contract's folder whose scenario is the method and the path."`
	Skipped lang.Text `json:"skipped,omitzero" required:"false"`
	Needs   []string  `json:"needs" doc:"Such as var:pet_id and secret:PASSWORD."`
}

func (o ContractOperation) name() string { return o.Method + " " + o.Path }

// ContractImport is what an import did, or would do.
type ContractImport struct {
	Contract store.Contract `json:"contract"`
	Added    []string       `json:"added" doc:"Operations."`
	Removed  []string       `json:"removed"`
	Cases    *Drafted       `json:"cases,omitempty" doc:"Once its cases have been generated, they follow each new version."`
}

// nextContract is a version of a contract that has been read and not yet stored.
type nextContract struct {
	store.Contract
	source     []byte
	operations []ContractOperation
	files      contents // what it gives, by their paths in the project
	offers     []*offer // nil if its cases are left as they are
}

func contractOrigin(folder string) string { return "contract:" + folder + ":" }

// ImportContract reads a new version of the contract that was seen, or with the zero value a new one, whose cases are named in a language.
func (l *Library) ImportContract(
	ctx context.Context, by store.Actor, seen store.SeenVersion, upload Upload, language lang.Code, preview bool,
) (result ContractImport, err error) {
	contract := store.Contract{Kept: store.Kept{ProjectID: by.ProjectID}, Language: string(cmp.Or(language, lang.EN))}
	if seen.ID != 0 {
		if contract, err = l.store.Contract(ctx, by.ProjectID, seen.ID); err != nil {
			return result, err
		} else if contract.Version != seen.Version {
			return result, store.ErrStale
		}
	}
	result, err = l.renewContract(ctx, by, contract, upload, preview)
	if preview {
		result.Contract.ID, result.Contract.Version = seen.ID, seen.Version
	}
	return result, err
}

// DraftContract drafts a contract's cases, each operation with at most so many variants if that is given.
func (l *Library) DraftContract(ctx context.Context, by store.Actor, id int64, variants *int) (*Drafted, error) {
	contract, err := l.store.Contract(ctx, by.ProjectID, id)
	if err != nil {
		return nil, err
	}
	source, err := l.store.Blob(ctx, contract.Hash)
	if err != nil {
		return nil, err
	}
	contract.Drafted, contract.Variants = true, cmp.Or(variants, contract.Variants)
	result, err := l.renewContract(ctx, by, contract, Upload{Name: contract.Name, Content: source}, false)
	return result.Cases, err
}

func (l *Library) renewContract(ctx context.Context, by store.Actor, contract store.Contract, upload Upload, preview bool) (ContractImport, error) {
	next, err := l.readContract(ctx, contract, upload)
	if err != nil {
		return ContractImport{}, err
	}
	if next.Drafted {
		cases, err := l.readAll(ctx, by.ProjectID, next.files)
		if err != nil {
			return ContractImport{}, err
		}
		next.offers = make([]*offer, len(cases))
		for i, c := range cases {
			next.offers[i] = &offer{incoming: c, origin: contractOrigin(next.Folder) + c.Name, hash: c.Hash}
		}
	}
	var result ContractImport
	err = l.write(ctx, preview, func(tx *store.Tx) error {
		result, err = next.apply(ctx, tx, by)
		return err
	})
	return result, err
}

func (l *Library) readContract(ctx context.Context, contract store.Contract, upload Upload) (*nextContract, error) {
	if err := l.admit(upload); err != nil {
		return nil, err
	}
	contract.Name = path.Base(strings.ReplaceAll(store.Storable(upload.Name), `\`, "/"))
	text, err := textfile.Decode(upload.Content, upload.Encoding)
	if err != nil {
		return nil, refusal("encoding", "%s cannot be read: %v", "无法读取 %s：%v", contract.Name, err)
	}
	next := &nextContract{Contract: contract, source: []byte(text), files: contents{}}
	document, err := load.OpenAPIIn(nil, contract.Name, next.source, l.reading)
	if err != nil {
		return nil, unreadable(contract.Name, err)
	}
	if next.Folder == "" {
		taken, err := layoutOf(ctx, l.store.Reader, contract.ProjectID, 0)
		if err != nil {
			return nil, err
		}
		next.Folder = taken.respelled(taken.free("api/"+draft.FileName(cmp.Or(document.Title, contract.Name)), ""))
	}
	next.Title, next.APIVersion, next.BasePath = store.Storable(document.Title), store.Storable(document.Version), store.Storable(document.BasePath)
	next.Warnings, next.Operations, next.Cases = []store.ReadWarning{}, len(document.Operations), 0
	for _, warning := range document.Warnings {
		place := lang.Plain(warning.Pointer)
		if warning.Line > 0 {
			place = lang.Textf("line %d %s", "第 %d 行 %s", warning.Line, warning.Pointer)
		}
		next.Warnings = append(next.Warnings, store.ReadWarning{Place: place, Message: warning.Message})
	}
	generated := apicase.Generate(document, apicase.Options{Language: lang.Code(next.Language), Variants: next.Variants})
	for _, listed := range generated.Operations {
		operation := ContractOperation{
			Method: listed.Method, Path: listed.Path, Tags: []string{},
			Cases: len(listed.Cases), Writes: listed.Writes, Skipped: listed.Skipped, Needs: listOf(listed.Needs),
		}
		if described := document.Find(operation.name()); described != nil {
			operation.Summary, operation.Tags = described.Summary, listOf(described.Tags)
		}
		next.operations, next.Cases = append(next.operations, operation), next.Cases+operation.Cases
	}
	for _, file := range generated.Files {
		if content := draft.Render(file); (next.Drafted || file.Name == load.ContractName) && (len(content) > 0 || !load.IsCaseFile(file.Name)) {
			next.files[path.Join(next.Folder, file.Name)] = content
		}
	}
	return next, nil
}

func (n *nextContract) apply(ctx context.Context, tx *store.Tx, by store.Actor) (result ContractImport, err error) {
	var earlier []ContractOperation
	if n.ID != 0 {
		if err := readJSON(ctx, tx.Reader, n.OperationsHash, &earlier); err != nil {
			return result, err
		}
	}
	result.Added, result.Removed = missingFrom(earlier, n.operations), missingFrom(n.operations, earlier)
	if err := n.keep(ctx, tx, by); err != nil {
		return result, err
	}
	if err := keepGenerated(ctx, tx, by, n.files); err != nil {
		return result, err
	}
	if result.Contract = n.Contract; n.offers != nil {
		drafted, err := reconcile(ctx, tx, by, n.offers, contractOrigin(n.Folder))
		if result.Cases = &drafted; err != nil {
			return result, err
		}
		return result, tx.Audit(ctx, by, "case.generate", n.Name)
	}
	return result, nil
}

func (n *nextContract) keep(ctx context.Context, tx *store.Tx, by store.Actor) (err error) {
	imported := n.Hash != store.HashOf(n.source)
	if n.Hash, err = tx.PutBlob(ctx, n.source); err != nil {
		return err
	}
	if n.OperationsHash, err = putJSON(ctx, tx, n.operations); err != nil {
		return err
	}
	if err := tx.Keep(ctx, by, &n.Contract); err != nil || !imported {
		return err
	}
	return tx.Audit(ctx, by, "contract.import", n.Name)
}

// missingFrom names the operations that others lacks.
func missingFrom(others, operations []ContractOperation) []string {
	known, names := map[string]bool{}, []string{}
	for _, other := range others {
		known[other.name()] = true
	}
	for _, operation := range operations {
		if !known[operation.name()] {
			names = append(names, operation.name())
		}
	}
	return names
}

// keepGenerated stores what generated cases need beside them, but never over a person's own or edited file.
func keepGenerated(ctx context.Context, tx *store.Tx, by store.Actor, files contents) error {
	stored, err := filesByPath(ctx, tx, by.ProjectID)
	if err != nil {
		return err
	}
	taken, err := layoutOf(ctx, tx.Reader, by.ProjectID, 0)
	if err != nil {
		return err
	}
	for _, name := range slices.DeleteFunc(files.paths(), load.IsCaseFile) {
		file, hash := stored[name], store.HashOf(files[name])
		if file.Hash == hash || file.Hash != file.OriginHash && file.Kind != "contract" {
			continue
		}
		if err := taken.claim(name); err != nil {
			return err
		}
		file.OriginHash = hash
		if err := keepFile(ctx, tx, by, &file, name, files[name]); err != nil {
			return err
		}
	}
	return nil
}

// Operations lists those of a contract's operations that hold a text.
func (l *Library) Operations(ctx context.Context, projectID, id int64, search string, paging store.Paging) (page store.Page[ContractOperation], err error) {
	contract, err := l.store.Contract(ctx, projectID, id)
	if err == nil {
		err = readJSON(ctx, l.store.Reader, contract.OperationsHash, &page.Items)
	}
	if err != nil {
		return page, err
	}
	page.Items = slices.DeleteFunc(page.Items, func(o ContractOperation) bool {
		return !strings.Contains(strings.ToLower(o.name()+" "+o.Summary+" "+strings.Join(o.Tags, " ")), strings.ToLower(search))
	})
	page.Total = len(page.Items)
	page.Items = listOf(page.Items[min(paging.Offset, page.Total):min(paging.Offset+paging.Limit, page.Total)])
	tallies, err := l.store.CasesBy(ctx, projectID, store.CaseFilter{Folder: contract.Folder}, "scenario")
	counts := map[string]int{}
	for _, tally := range tallies {
		counts[tally.Value] = tally.Count
	}
	for i, operation := range page.Items {
		page.Items[i].Stored = counts[operation.name()]
	}
	return page, err
}

// DeleteContract removes a contract that no case in use lies beside.
func (l *Library) DeleteContract(ctx context.Context, by store.Actor, id int64) error {
	return l.store.Write(ctx, func(tx *store.Tx) error {
		contract, err := tx.Contract(ctx, by.ProjectID, id)
		if err != nil {
			return err
		}
		if cases, err := tx.Cases(ctx, by.ProjectID, store.CaseFilter{Folder: contract.Folder}, store.Paging{Limit: 1}); err != nil {
			return err
		} else if cases.Total > 0 {
			return refusal("in_use", "%d cases in %s are checked against this contract", "%[2]s 中有 %[1]d 个用例依赖这份契约", cases.Total, contract.Folder).
				Try("archive them first", "请先归档这些用例")
		}
		file, err := tx.File(ctx, by.ProjectID, path.Join(contract.Folder, load.ContractName))
		if err == nil {
			err = tx.DiscardFile(ctx, &file)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		if err := tx.Discard(ctx, &contract); err != nil {
			return err
		}
		return tx.Audit(ctx, by, "contract.delete", contract.Name)
	})
}
