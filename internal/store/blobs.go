package store

import (
	"context"
	"crypto/sha256"
	"fmt"
)

type blob struct {
	Hash    string `bun:",pk"`
	Content []byte
}

// HashOf is the name that PutBlob gives to content.
func HashOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// PutBlob keeps bytes under their hash.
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
