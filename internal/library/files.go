package library

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"sentinel/internal/load"
	"sentinel/internal/store"
)

// PutFile replaces the version of a file that was seen, or with 0 adds one. A flow file with faults is refused.
func (l *Library) PutFile(ctx context.Context, by store.Actor, name string, seen int64, content []byte) (file store.File, err error) {
	if load.IsCaseFile(name) {
		return file, refusal("bad_path", "%s holds cases, which are not kept as files", "%s 是用例文件，用例不作为普通文件保存", name).
			Try("import it in a zip, or paste each case into the editor", "请打包成 zip 后导入，或把用例逐个粘贴到编辑器中")
	}
	if err := errors.Join(checkPath(name), l.admit(Upload{Name: name, Content: content})); err != nil {
		return file, err
	}
	if load.IsFlowFile(name) {
		if _, problems, err := l.read(ctx, by.ProjectID, contents{name: content}); err != nil {
			return file, err
		} else if len(problems) > 0 {
			return file, problems
		}
	}
	err = l.store.Write(ctx, func(tx *store.Tx) error {
		file, err = ownFile(ctx, tx, by.ProjectID, name, seen)
		switch {
		case errors.Is(err, store.ErrNotFound) && seen != 0:
			return store.ErrStale
		case errors.Is(err, store.ErrNotFound):
			var taken layout
			if taken, err = layoutOf(ctx, tx.Reader, by.ProjectID, 0); err == nil {
				err = taken.claim(name)
			}
		}
		if err != nil || file.Hash == store.HashOf(content) {
			return err
		}
		isNew := file.ID == 0
		if err := keepFile(ctx, tx, by, &file, name, content); err != nil || !isNew {
			return err
		}
		return auditFile(ctx, tx, by, "file.save", file)
	})
	return file, err
}

// ownFile reads a file that a person is about to change.
func ownFile(ctx context.Context, tx *store.Tx, projectID int64, name string, seen int64) (store.File, error) {
	file, err := tx.File(ctx, projectID, name)
	switch {
	case err != nil:
	case file.Kind == "contract" && file.OriginHash != "":
		err = refusal("contract_file", "%s belongs to a contract", "%s 属于一份接口契约", name).
			Try("import a new version of that contract, or delete it", "请导入该契约的新版本，或删除该契约")
	case seen == 0:
		err = store.ErrTaken
	case file.Version != seen:
		err = store.ErrStale
	}
	return file, err
}

// keepFile stores a file's next version. Replacing one reaches approved cases, so it is in the audit log whatever did it.
func keepFile(ctx context.Context, tx *store.Tx, by store.Actor, file *store.File, name string, content []byte) (err error) {
	earlierHash := file.Hash
	if file.Hash, err = tx.PutBlob(ctx, content); err != nil {
		return err
	}
	file.Path, file.Kind, file.Size = name, fileKind(name), int64(len(content))
	isNew := file.ID == 0
	if err := tx.KeepFile(ctx, by, file); err != nil {
		return err
	}
	if err := stampNewFlows(ctx, tx, *file, content, earlierHash); err != nil || isNew {
		return err
	}
	return auditFile(ctx, tx, by, "file.save", *file)
}

func auditFile(ctx context.Context, tx *store.Tx, by store.Actor, action string, file store.File) error {
	return tx.Audit(ctx, by, action, fmt.Sprintf("%s (v%d)", file.Path, file.Version))
}

func fileKind(name string) string {
	switch extension := strings.ToLower(path.Ext(name)); {
	case load.IsFlowFile(name):
		return "flow"
	case path.Base(name) == load.ContractName:
		return "contract"
	case slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xlsm"}, extension):
		return "data"
	case slices.Contains([]string{".json", ".yaml", ".yml"}, extension):
		return "schema"
	}
	return "other"
}

// DeleteFile removes a file with its history, if the version that was seen is its latest.
func (l *Library) DeleteFile(ctx context.Context, by store.Actor, name string, seen int64) error {
	return l.store.Write(ctx, func(tx *store.Tx) error {
		file, err := ownFile(ctx, tx, by.ProjectID, name, seen)
		if err == nil {
			err = tx.DiscardFile(ctx, &file)
		}
		if err != nil {
			return err
		}
		return auditFile(ctx, tx, by, "file.delete", file)
	})
}

func filesByPath(ctx context.Context, tx *store.Tx, projectID int64) (map[string]store.File, error) {
	files, err := tx.Files(ctx, projectID, store.FileFilter{}, store.Paging{})
	byPath := make(map[string]store.File, len(files.Items))
	for _, file := range files.Items {
		byPath[file.Path] = file
	}
	return byPath, err
}
