package store

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"sentinel/internal/vault"
)

// Secret is what may be told of one: never its value.
type Secret struct {
	EnvironmentID int64     `bun:",pk" json:"-"`
	Name          string    `bun:",pk" json:"name"`
	Sealed        []byte    `json:"-"`
	UpdatedAt     time.Time `json:"updated_at"`
	UpdatedBy     string    `json:"updated_by"`
}

func (s Secret) place() string { return fmt.Sprintf("environment/%d/%s", s.EnvironmentID, s.Name) }

// SecretNames lists an environment's secrets without their values.
func (r Reader) SecretNames(ctx context.Context, environmentID int64, paging Paging) (Page[Secret], error) {
	return pageOf[Secret](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		return query.ExcludeColumn("sealed").Where("environment_id = ?", environmentID).Order("name")
	})
}

// Secrets decrypts an environment's secrets, for a run.
func (r Reader) Secrets(ctx context.Context, environmentID int64, keys *vault.Vault) (map[string]string, error) {
	var secrets []Secret
	if err := r.db.NewSelect().Model(&secrets).Where("environment_id = ?", environmentID).Scan(ctx); err != nil {
		return nil, err
	}
	values := map[string]string{}
	for _, secret := range secrets {
		value, err := keys.Open(secret.place(), secret.Sealed)
		if err != nil {
			return nil, fmt.Errorf("the secret %s cannot be read: %w", secret.Name, err)
		}
		values[secret.Name] = string(value)
	}
	return values, nil
}

// PutSecret encrypts a value, and adds or replaces the secret.
func (t *Tx) PutSecret(ctx context.Context, secret Secret, value string, keys *vault.Vault) error {
	secret.Sealed, secret.UpdatedAt = keys.Seal(secret.place(), []byte(value)), time.Now()
	_, err := t.db.NewInsert().Model(&secret).On("CONFLICT (environment_id, name) DO UPDATE").Exec(ctx)
	return err
}

// RemoveSecret deletes one.
func (t *Tx) RemoveSecret(ctx context.Context, environmentID int64, name string) error {
	return changed(ErrNotFound)(t.db.NewDelete().Model(&Secret{EnvironmentID: environmentID, Name: name}).WherePK().Exec(ctx))
}

type keyCheck struct {
	ID     int64 `bun:",pk"`
	Sealed []byte
}

const keyCheckPlace = "key-check"

// HasKey reports whether the data is bound to a key.
func (r Reader) HasKey(ctx context.Context) (bool, error) {
	return r.db.NewSelect().Model((*keyCheck)(nil)).Exists(ctx)
}

// BindKey binds the data to the first key that it is given, and fails with vault.ErrWrongKey for any other.
func (t *Tx) BindKey(ctx context.Context, keys *vault.Vault) error {
	if _, err := t.db.NewInsert().Model(&keyCheck{ID: 1, Sealed: keys.Seal(keyCheckPlace, nil)}).On("CONFLICT DO NOTHING").Exec(ctx); err != nil {
		return err
	}
	check, err := one[keyCheck](ctx, t.Reader, "id = 1")
	if err == nil {
		_, err = keys.Open(keyCheckPlace, check.Sealed)
	}
	return err
}
