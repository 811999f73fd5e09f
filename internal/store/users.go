package store

import (
	"context"
	"errors"
	"time"

	"github.com/uptrace/bun"
)

// ErrLastAdministrator refuses a change that would leave nobody to manage the server.
var ErrLastAdministrator = errors.New("the server would have no administrator")

// User is an account. It is disabled rather than deleted, so that a name in the audit log never comes to mean someone else.
type User struct {
	ID            int64     `bun:",pk,autoincrement" json:"id"`
	Name          string    `json:"name"`
	PasswordHash  string    `json:"-"` // empty for an account that cannot sign in
	Administrator bool      `json:"administrator" doc:"Manages the server, and every project."`
	Disabled      bool      `json:"disabled"`
	CreatedAt     time.Time `json:"created_at"`
}

// User reads one account.
func (r Reader) User(ctx context.Context, id int64) (User, error) {
	return one[User](ctx, r, "id = ?", id)
}

// UserNamed finds an account by its name, in any letter case.
func (r Reader) UserNamed(ctx context.Context, name string) (User, error) {
	return one[User](ctx, r, "LOWER(name) = LOWER(?)", name)
}

// Users lists the accounts whose name holds the text.
func (r Reader) Users(ctx context.Context, text string, paging Paging) (Page[User], error) {
	return pageOf[User](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		return query.Apply(containing("name", text)).OrderExpr("LOWER(name)")
	})
}

// FirstAdministrator is the oldest one who is not disabled.
func (r Reader) FirstAdministrator(ctx context.Context) (User, error) {
	return one[User](ctx, r, "id = (SELECT MIN(id) FROM users WHERE administrator AND NOT disabled)")
}

// IsSetUp reports whether some administrator can sign in.
func (r Reader) IsSetUp(ctx context.Context) (bool, error) {
	return r.db.NewSelect().Model((*User)(nil)).Where("administrator AND NOT disabled AND password_hash <> ''").Exists(ctx)
}

// AddUser sets the account's ID.
func (t *Tx) AddUser(ctx context.Context, user *User) error {
	user.CreatedAt = time.Now()
	_, err := t.db.NewInsert().Model(user).Exec(ctx)
	return err
}

// SetStanding says whether an account is an administrator's, and whether it is disabled, which ends its sessions.
func (t *Tx) SetStanding(ctx context.Context, id int64, administrator, disabled bool) (User, error) {
	// Locks their rows, so that two administrators cannot remove each other at once.
	if _, err := t.db.ExecContext(ctx, "UPDATE users SET administrator = administrator WHERE administrator"); err != nil {
		return User{}, err
	}
	user, err := t.User(ctx, id)
	if err != nil {
		return user, err
	}
	stepsDown := user.Administrator && !user.Disabled && (disabled || !administrator)
	user.Administrator, user.Disabled = administrator, disabled
	if _, err := t.db.NewUpdate().Model(&user).Column("administrator", "disabled").WherePK().Exec(ctx); err != nil {
		return user, err
	}
	switch remains, err := t.IsSetUp(ctx); {
	case err != nil:
		return user, err
	case stepsDown && !remains:
		return user, ErrLastAdministrator
	case disabled:
		return user, t.RemoveTokens(ctx, id, SessionToken)
	}
	return user, nil
}

// SetPassword also ends the account's sessions.
func (t *Tx) SetPassword(ctx context.Context, id int64, hash string) error {
	if err := changed(ErrNotFound)(t.db.ExecContext(ctx, "UPDATE users SET password_hash = ? WHERE id = ?", hash, id)); err != nil {
		return err
	}
	return t.RemoveTokens(ctx, id, SessionToken)
}

// HoldPassword fails with ErrStale if the password has changed since the account was read, and keeps it until the commit.
func (t *Tx) HoldPassword(ctx context.Context, user User) error {
	return changed(ErrStale)(t.db.ExecContext(ctx, "UPDATE users SET name = name WHERE id = ? AND password_hash = ?", user.ID, user.PasswordHash))
}
