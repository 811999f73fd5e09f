package library

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"sentinel/internal/reqcase"
	"sentinel/internal/requirement"
	"sentinel/internal/store"
)

// DocumentImport is what an import did, or would do.
type DocumentImport struct {
	Document store.Document   `json:"document"`
	Added    []reqcase.Change `json:"added"`
	Changed  []reqcase.Change `json:"changed"`
	Removed  []reqcase.Change `json:"removed"`
	Reopened []string         `json:"reopened" doc:"The approved requirements that go back to draft."`
	Archived int              `json:"archived" doc:"How many unedited generated cases lose their criterion, and are archived."`
}

// errPreview undoes a transaction that only had to show its outcome.
var errPreview = errors.New("a preview")

func (l *Library) write(ctx context.Context, preview bool, change func(*store.Tx) error) error {
	err := l.store.Write(ctx, func(tx *store.Tx) error {
		if err := change(tx); err != nil || !preview {
			return err
		}
		return errPreview
	})
	if errors.Is(err, errPreview) {
		return nil
	}
	return err
}

// ImportDocument reads a new version of the document that was seen, or with the zero value a new document.
func (l *Library) ImportDocument(ctx context.Context, by store.Actor, seen store.SeenVersion, upload Upload, preview bool) (DocumentImport, error) {
	document := store.Document{Kept: store.Kept{ProjectID: by.ProjectID}}
	if seen.ID != 0 {
		var err error
		if document, err = l.store.Document(ctx, by.ProjectID, seen.ID); err != nil {
			return DocumentImport{}, err
		} else if document.Version != seen.Version {
			return DocumentImport{}, store.ErrStale
		}
	}
	next, err := l.readDocument(ctx, document, upload, reqcase.Listing{})
	if err != nil {
		return DocumentImport{}, err
	}
	var result DocumentImport
	err = l.write(ctx, preview, func(tx *store.Tx) error {
		result, err = next.apply(ctx, tx, by)
		return err
	})
	if preview {
		result.Document.ID, result.Document.Version = seen.ID, seen.Version
	}
	return result, err
}

// nextDocument is a version of a document that has been read and not yet stored.
type nextDocument struct {
	store.Document
	content []byte
	listing reqcase.Listing
}

// readDocument gives IDs that follow those of the stored document, or else those of an exported listing.
func (l *Library) readDocument(ctx context.Context, document store.Document, upload Upload, earlier reqcase.Listing) (*nextDocument, error) {
	document.Name, document.Encoding = path.Base(strings.ReplaceAll(store.Storable(upload.Name), `\`, "/")), upload.Encoding
	if !requirement.Reads(document.Name) {
		return nil, refusal("format", "%s is not a requirement document", "%s 不是需求文档", document.Name).Try(
			"save it as .md, .txt, .docx, .pdf, .xlsx, .csv, .xmind or .feature", "请另存为 .md、.txt、.docx、.pdf、.xlsx、.csv、.xmind 或 .feature")
	}
	if err := l.admit(upload); err != nil {
		return nil, err
	}
	options := l.reading.Reading()
	options.Encoding = upload.Encoding
	read, err := requirement.Read(document.Name, upload.Content, options)
	if err != nil {
		return nil, unreadable(document.Name, err)
	}
	if document.ID != 0 {
		if err := readJSON(ctx, l.store.Reader, document.ListingHash, &earlier); err != nil {
			return nil, err
		}
	}
	taken, err := l.store.CodesBeside(ctx, document.ProjectID, document.ID)
	if err != nil {
		return nil, err
	}
	next := &nextDocument{document, upload.Content, reqcase.ImportBeside(earlier, read.Requirements, slices.Collect(maps.Keys(taken)))}
	next.Warnings, next.Requirements, next.Criteria = []store.ReadWarning{}, len(read.Requirements), len(next.listing.Criteria())
	for _, warning := range read.Warnings {
		next.Warnings = append(next.Warnings, store.ReadWarning{Place: warning.Place.Describe(), Message: warning.Message})
	}
	return next, nil
}

func readJSON(ctx context.Context, r store.Reader, hash string, into any) error {
	content, err := r.Blob(ctx, hash)
	if err != nil {
		return err
	}
	return json.Unmarshal(content, into)
}

func putJSON(ctx context.Context, tx *store.Tx, value any) (hash string, err error) {
	content, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	return tx.PutBlob(ctx, content)
}

func (n *nextDocument) apply(ctx context.Context, tx *store.Tx, by store.Actor) (result DocumentImport, err error) {
	if err := n.checkDistinct(ctx, tx, by.ProjectID); err != nil {
		return result, err
	}
	changes := n.listing.Changes
	result = DocumentImport{Added: listOf(changes.Added), Changed: listOf(changes.Changed), Removed: listOf(changes.Removed)}
	if n.ID == 0 {
		result.Added = []reqcase.Change{}
		for _, criterion := range n.listing.Criteria() {
			result.Added = append(result.Added, reqcase.Change{ID: criterion.ID, Text: criterion.Text})
		}
	}
	n.listing.Changes = reqcase.Changes{}
	if n.Hash, err = tx.PutBlob(ctx, n.content); err != nil {
		return result, err
	}
	if n.ListingHash, err = putJSON(ctx, tx, n.listing); err != nil {
		return result, err
	}
	if err := tx.Keep(ctx, by, &n.Document); err != nil {
		return result, err
	}
	earlier, err := tx.AllRequirements(ctx, by.ProjectID, store.RequirementFilter{Document: n.ID, Status: store.AnyStatus})
	if err != nil {
		return result, err
	}
	rows, reopened := carryOver(n.listing, changes, earlier)
	if err := tx.ReplaceRequirements(ctx, &n.Document, rows); err != nil {
		return result, err
	}
	if result.Archived, err = followCriteria(ctx, tx, by, changes); err != nil {
		return result, err
	}
	result.Document, result.Reopened = n.Document, listOf(reopened)
	return result, tx.Audit(ctx, by, "document.import", n.Name)
}

func listOf[T any](items []T) []T { return append([]T{}, items...) }

func (n *nextDocument) checkDistinct(ctx context.Context, tx *store.Tx, projectID int64) error {
	taken, err := tx.CodesBeside(ctx, projectID, n.ID)
	if err != nil {
		return err
	}
	if slices.Contains(slices.Collect(maps.Values(taken)), n.Name) {
		return refusal("document_exists", "the project already has a document called %s", "项目中已有名为 %s 的文档", n.Name).
			Try("import this as its new version, or give it another name", "请作为该文档的新版本导入，或换一个名称")
	}
	for _, req := range n.listing.Requirements {
		codes := []string{req.ID}
		for _, criterion := range req.Criteria {
			codes = append(codes, criterion.ID)
		}
		for _, code := range codes {
			if other, clash := taken[code]; clash {
				return refusal("id_taken", "%s spells the ID %s, which %s already has", "%s 中的 ID %s 已被 %s 使用", n.Name, code, other).
					Try("import this as a new version of %s, or change the ID", "请作为 %s 的新版本导入，或修改这个 ID", other)
			}
		}
	}
	return nil
}

// carryOver makes a listing's rows. What was there keeps its row's ID, its corrections and, unless it now says something else, its approval.
func carryOver(listing reqcase.Listing, changes reqcase.Changes, earlier []*store.Requirement) (rows []*store.Requirement, reopened []string) {
	requirements, criteria := map[string]*store.Requirement{}, map[string]*store.Criterion{}
	for _, req := range earlier {
		requirements[req.Code] = req
		for _, criterion := range req.Criteria {
			criteria[criterion.Code] = criterion
		}
	}
	before := maps.Clone(criteria)
	for _, added := range changes.Added {
		delete(criteria, added.ID)
	}
	for _, changed := range changes.Changed {
		if code, renamed := changed.Was["id"]; renamed {
			criteria[changed.ID] = before[code]
		}
	}
	for _, listed := range listing.Requirements {
		req := store.Requirement{Status: store.Draft}
		if old := requirements[listed.ID]; old != nil {
			req = *old
		}
		was := req
		req.Code, req.Title, req.Module, req.Story = listed.ID, store.Storable(listed.Title), store.Storable(listed.Module), store.Storable(listed.Story)
		if req.Place, req.Criteria = listed.Place.Describe(), nil; !req.PriorityCorrected {
			req.Priority = listed.Priority
		}
		same := len(was.Criteria) == len(listed.Criteria)
		for _, criterion := range listed.Criteria {
			row, changed := criterionRow(criterion, criteria[criterion.ID], req)
			req.Criteria, same = append(req.Criteria, row), same && !changed && row.RequirementID == req.ID
		}
		if !same {
			if req.Version++; req.Status == store.Approved {
				req.Status, req.Reopened, reopened = store.Draft, true, append(reopened, req.Code)
			}
			req.ApprovedBy, req.ApprovedAt = "", nil
		} else if req.Title != was.Title || req.Story != was.Story {
			req.Version++
		}
		rows = append(rows, &req)
	}
	return rows, reopened
}

func criterionRow(listed reqcase.Criterion, old *store.Criterion, req store.Requirement) (_ *store.Criterion, changed bool) {
	var row store.Criterion
	if old != nil {
		row = *old
	} else if req.PriorityCorrected {
		row.Priority, row.PriorityCorrected = req.Priority, true
	}
	parts, _ := json.Marshal(listed.Parts) // numbers and text
	row.Code, row.Title, row.Text, row.Parts, row.Place = listed.ID, store.Storable(listed.Title), store.Storable(listed.Text), string(parts), listed.Place.Describe()
	if !row.PriorityCorrected {
		row.Priority = listed.Priority
	}
	if !row.SecurityCorrected {
		row.Security = listed.Security
	}
	if old != nil && (row.Title != old.Title || row.Text != old.Text || row.Parts != old.Parts) {
		row.ChangedAt, changed = new(time.Now()), true
	}
	return &row, changed || old == nil || row.Code != old.Code
}

// DeleteDocument removes a document with its requirements. Their cases stay.
func (l *Library) DeleteDocument(ctx context.Context, by store.Actor, id int64) error {
	return l.store.Write(ctx, func(tx *store.Tx) error {
		document, err := tx.Document(ctx, by.ProjectID, id)
		if err == nil {
			err = errors.Join(tx.RememberCriteria(ctx, &document), tx.Discard(ctx, &document))
		}
		if err != nil {
			return err
		}
		return tx.Audit(ctx, by, "document.delete", document.Name)
	})
}
