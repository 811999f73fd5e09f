package store

import (
	"database/sql"
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// The errors that callers tell apart.
var (
	ErrNotFound = sql.ErrNoRows
	ErrTaken    = errors.New("that name is taken")
	ErrStale    = errors.New("someone else has changed it meanwhile")
	ErrFull     = errors.New("the server's disk is full")
)

// classify gives each database's own codes one meaning.
func classify(err error) error {
	var code int
	var state string
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		code = cause.Code()
	} else if cause, ok := errors.AsType[postgresError](err); ok {
		state = cause.SQLState()
	}
	switch {
	case code == sqlite3.SQLITE_CONSTRAINT_UNIQUE, code == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY, state == "23505":
		return fmt.Errorf("%w: %w", ErrTaken, err)
	case code == sqlite3.SQLITE_FULL, state == "53100":
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	return err
}

type postgresError interface {
	error
	SQLState() string
}

// changed turns a statement that touched no row into otherwise.
func changed(otherwise error) func(sql.Result, error) error {
	return func(result sql.Result, err error) error {
		if err != nil {
			return err
		}
		if rows, err := result.RowsAffected(); err != nil || rows > 0 {
			return err
		}
		return otherwise
	}
}
