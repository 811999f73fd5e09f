// Package store keeps a server's state in SQL. Every query and migration is written once, for SQLite and PostgreSQL.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/sqlitedialect"
	"github.com/uptrace/bun/schema"
	_ "modernc.org/sqlite" // the driver
)

// Store is an open database. Its own methods only read; changes go through Write.
type Store struct {
	Reader
	writer *bun.DB
	pools  []*sql.DB
}

// Reader has the queries that change nothing.
type Reader struct{ db bun.IDB }

// Tx is a transaction, which has every query.
type Tx struct {
	Reader
	tx bun.Tx
}

// OpenSQLite opens or makes the database in a file, and brings its tables up to date.
func OpenSQLite(ctx context.Context, path string) (*Store, error) {
	// SQLite has one writer at a time, so writes queue for one connection while reads have their own.
	// A full sync is what lets an acknowledged write outlast a power cut.
	file := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + "?_pragma=busy_timeout(10000)&_pragma=foreign_keys(1)"
	writer, err := sql.Open("sqlite", file+"&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	writer.SetMaxOpenConns(1)
	reader, err := sql.Open("sqlite", file+"&_pragma=query_only(1)")
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	const readers = 8
	reader.SetMaxOpenConns(readers)
	reader.SetMaxIdleConns(readers)
	reader.SetConnMaxIdleTime(time.Minute)
	return open(ctx, reader, writer, sqlitedialect.New())
}

func open(ctx context.Context, reader, writer *sql.DB, dialect schema.Dialect) (*Store, error) {
	dialect = keepingText{dialect}
	s := &Store{Reader: Reader{bun.NewDB(reader, dialect)}, writer: bun.NewDB(writer, dialect), pools: []*sql.DB{reader, writer}}
	if err := migrate(ctx, s.writer); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot bring the database up to date: %w", classify(err)), s.Close())
	}
	return s, nil
}

// Close ends the connections.
func (s *Store) Close() (err error) {
	for _, pool := range s.pools {
		err = errors.Join(err, pool.Close())
	}
	return err
}

// Write runs change in one transaction, which is on disk when Write returns nil. Other writers wait meanwhile, so keep it short.
func (s *Store) Write(ctx context.Context, change func(*Tx) error) error {
	return classify(s.writer.RunInTx(ctx, nil, func(_ context.Context, tx bun.Tx) error {
		return change(&Tx{Reader: Reader{tx}, tx: tx})
	}))
}

// SQL is the pool that writes, for the queue.
func (s *Store) SQL() *sql.DB { return s.writer.DB }

// SQL is the transaction, for the queue.
func (t *Tx) SQL() *sql.Tx { return t.tx.Tx }
