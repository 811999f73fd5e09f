package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/uptrace/bun"
)

// TokenKind is how a token came to be.
type TokenKind string

// The kinds of token.
const (
	SessionToken TokenKind = "session" // by signing in
	APIToken     TokenKind = "api"
	StartToken   TokenKind = "start" // from SENTINEL_ADMIN_TOKEN
)

// Token lets its bearer act as its owner, within its limits.
type Token struct {
	ID        int64     `bun:",pk,autoincrement" json:"id"`
	UserID    int64     `json:"-"`
	Kind      TokenKind `json:"-"`
	Name      string    `json:"name"`
	Hash      string    `json:"-"`
	ProjectID int64     `bun:",nullzero" json:"project_id,omitempty" doc:"The only project that it opens."`
	Role      Role      `json:"role,omitempty" enum:"viewer,tester,administrator" doc:"The most that it may do."`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `bun:",nullzero" json:"expires_at,omitzero" required:"false"`
}

// Limited reports a token that may do less than its owner.
func (t Token) Limited() bool { return t.ProjectID != 0 || t.Role != "" }

func tokenHash(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

// Bearer finds the token with this secret, and its owner. An expired token, or a disabled owner's, is ErrNotFound.
func (r Reader) Bearer(ctx context.Context, secret string) (Token, User, error) {
	token, err := one[Token](ctx, r, "hash = ? AND (expires_at IS NULL OR expires_at > ?)", tokenHash(secret), time.Now())
	if err != nil {
		return token, User{}, err
	}
	owner, err := one[User](ctx, r, "id = ? AND NOT disabled", token.UserID)
	return token, owner, err
}

// Tokens lists an account's API tokens, newest first.
func (r Reader) Tokens(ctx context.Context, userID int64, paging Paging) (Page[Token], error) {
	return pageOf[Token](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		return query.Where("user_id = ? AND kind <> ?", userID, SessionToken).Order("id DESC")
	})
}

// AddToken keeps only the secret's hash. A start token replaces the one before it.
func (t *Tx) AddToken(ctx context.Context, token *Token, secret string) error {
	token.Hash, token.CreatedAt = tokenHash(secret), time.Now()
	spent := t.db.NewDelete().Model((*Token)(nil)).Where("kind = ? AND expires_at < ?", SessionToken, token.CreatedAt)
	if token.Kind == StartToken {
		spent = spent.WhereOr("kind = ? OR hash = ?", StartToken, token.Hash)
	}
	if _, err := spent.Exec(ctx); err != nil {
		return err
	}
	_, err := t.db.NewInsert().Model(token).Exec(ctx)
	return err
}

// RemoveToken revokes one of an account's tokens, and returns it.
func (t *Tx) RemoveToken(ctx context.Context, userID, id int64) (Token, error) {
	token, err := one[Token](ctx, t.Reader, "user_id = ? AND id = ?", userID, id)
	if err == nil {
		_, err = t.db.NewDelete().Model(&token).WherePK().Exec(ctx)
	}
	return token, err
}

// RemoveTokens revokes all of an account's tokens of one kind.
func (t *Tx) RemoveTokens(ctx context.Context, userID int64, kind TokenKind) error {
	_, err := t.db.NewDelete().Model((*Token)(nil)).Where("user_id = ? AND kind = ?", userID, kind).Exec(ctx)
	return err
}
