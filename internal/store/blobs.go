package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/uptrace/bun"
)

type blob struct {
	Hash    string `bun:",pk"`
	Content []byte
}

// HashOf is the name that PutBlob gives to content.
func HashOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// PutBlob keeps bytes under their hash. The same transaction must store what refers to them, or they are removed as unused.
func (t *Tx) PutBlob(ctx context.Context, content []byte) (hash string, err error) {
	hash = HashOf(content)
	_, err = t.db.NewInsert().Model(&blob{Hash: hash, Content: append([]byte{}, content...)}).On("CONFLICT DO NOTHING").Exec(ctx)
	return hash, err
}

// Blob reads what PutBlob kept.
func (r Reader) Blob(ctx context.Context, hash string) ([]byte, error) {
	found, err := one[blob](ctx, r, "hash = ?", hash)
	return found.Content, err
}

// UnusedBlobs lists the blobs that no file, document, contract or unfinished run refers to.
func (r Reader) UnusedBlobs(ctx context.Context) (hashes []string, err error) {
	err = r.db.NewRaw(`SELECT hash FROM blobs EXCEPT SELECT hash FROM files EXCEPT SELECT hash FROM file_versions
		EXCEPT SELECT hash FROM documents EXCEPT SELECT listing_hash FROM documents
		EXCEPT SELECT hash FROM contracts EXCEPT SELECT operations_hash FROM contracts`).Scan(ctx, &hashes)
	if err != nil || len(hashes) == 0 {
		return nil, err
	}
	var inputs []RunInput
	query := r.db.NewSelect().Model(&inputs).Column("bundle").Where("run_id IN (SELECT id FROM runs WHERE status IN (?))", bun.List(unfinished))
	if err := query.Scan(ctx); err != nil {
		return nil, err
	}
	needed := map[string]bool{}
	for _, input := range inputs {
		for _, file := range input.Bundle.Files {
			needed[file.Hash] = true
		}
	}
	return slices.DeleteFunc(hashes, func(hash string) bool { return needed[hash] }), nil
}

// RemoveUnusedBlobs deletes the UnusedBlobs. It holds up writers only if there are any.
func (s *Store) RemoveUnusedBlobs(ctx context.Context) error {
	if unused, err := s.UnusedBlobs(ctx); err != nil || len(unused) == 0 {
		return err
	}
	return s.Write(ctx, func(tx *Tx) error {
		unused, err := tx.UnusedBlobs(ctx)
		if err != nil {
			return err
		}
		for hashes := range slices.Chunk(unused, rowsAtOnce) {
			if _, err := tx.db.NewDelete().Table("blobs").Where("hash IN (?)", bun.List(hashes)).Exec(ctx); err != nil {
				return err
			}
		}
		return nil
	})
}
