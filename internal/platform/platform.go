// Package platform puts a server together from its data folder.
package platform

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"sentinel/internal/dispatch"
	"sentinel/internal/library"
	"sentinel/internal/server"
	"sentinel/internal/store"
	"sentinel/web"
)

const shortestAdminToken = 16

// Options say where a server keeps its data, and how it runs.
type Options struct {
	Data       string
	Slots      int
	Key        string // SENTINEL_KEY; without it, the data folder's key file
	AdminToken string
	Browser    string
	Log        *slog.Logger
	Version    string
	// Recover makes a set-up link although the server has its administrator.
	Recover bool
	// RecheckEvery is how often the caller of an open stream is checked again; zero is the default.
	RecheckEvery time.Duration
}

// Platform is a server's parts, open and at work.
type Platform struct {
	server.Parts
	Handler *server.Server
	// SetupPath is the one-time link below the server's address, or empty if none is needed.
	SetupPath string

	lock *flock.Flock
}

// Open takes the data folder for this process, makes it if it is new, and starts the runs that wait in it.
func Open(ctx context.Context, o Options) (_ *Platform, err error) {
	if o.AdminToken = strings.TrimSpace(o.AdminToken); o.AdminToken != "" && len(o.AdminToken) < shortestAdminToken {
		return nil, fmt.Errorf("SENTINEL_ADMIN_TOKEN needs at least %d characters\ntry: the output of `openssl rand -hex 24`", shortestAdminToken)
	}
	p := &Platform{Parts: server.Parts{Log: cmp.Or(o.Log, slog.Default()), Version: o.Version, Console: web.Handler(), RecheckEvery: o.RecheckEvery}}
	defer func() {
		if err != nil {
			err = errors.Join(err, p.Close())
		}
	}()
	if o.Data, err = filepath.Abs(o.Data); err != nil {
		return nil, err
	}
	if err := p.openData(ctx, o); err != nil {
		return nil, err
	}
	isSetUp, err := p.Store.IsSetUp(ctx)
	if err != nil {
		return nil, err
	}
	p.Library = library.New(p.Store, library.Options{})
	p.Dispatcher, err = dispatch.New(ctx, dispatch.Options{
		Store: p.Store, Vault: p.Vault, Library: p.Library, Data: o.Data, Slots: o.Slots, Browser: o.Browser, Log: p.Log, Version: o.Version,
	})
	if err != nil {
		return nil, err
	}
	if p.Handler = server.New(p.Parts); o.Recover || !isSetUp {
		p.SetupPath = p.Handler.SetupPath()
	}
	return p, nil
}

func (p *Platform) openData(ctx context.Context, o Options) (err error) {
	if err := os.MkdirAll(o.Data, 0o700); err != nil {
		return fmt.Errorf("cannot make the data folder: %w\ntry: --data with another folder", err)
	}
	p.lock = flock.New(filepath.Join(o.Data, "lock"))
	if locked, err := p.lock.TryLock(); err != nil {
		return fmt.Errorf("cannot use the data folder: %w\ntry: --data with another folder", err)
	} else if !locked {
		return fmt.Errorf("another server is already using the data folder %s\ntry: stopping it, or --data with another folder", o.Data)
	}
	database := filepath.Join(o.Data, "sentinel.db")
	if err := keepPrivate(database); err != nil {
		return err
	}
	if p.Store, err = store.OpenSQLite(ctx, database); err != nil {
		return fmt.Errorf("%s: %w", database, err)
	}
	if p.Vault, err = openVault(ctx, p.Store, o.Key, filepath.Join(o.Data, "key")); err != nil || o.AdminToken == "" {
		return err
	}
	return p.Store.Write(ctx, func(tx *store.Tx) error { return giveAdminToken(ctx, tx, o.AdminToken) })
}

// keepPrivate makes a new database that only its owner reads, also in a folder that was there before. SQLite's journals take its mode.
func keepPrivate(database string) error {
	file, err := os.OpenFile(database, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// giveAdminToken gives the first administrator a token, and makes that account, with no password, if there is none.
func giveAdminToken(ctx context.Context, tx *store.Tx, secret string) error {
	if _, owner, err := tx.Bearer(ctx, secret); err == nil && owner.Administrator {
		return nil
	}
	first, err := tx.FirstAdministrator(ctx)
	if errors.Is(err, store.ErrNotFound) {
		first = store.User{Name: "admin", Administrator: true}
		err = tx.AddUser(ctx, &first)
	}
	if err != nil {
		return err
	}
	token := store.Token{UserID: first.ID, Kind: store.StartToken, Name: "SENTINEL_ADMIN_TOKEN"}
	if err := tx.AddToken(ctx, &token, secret); err != nil {
		return err
	}
	return tx.Audit(ctx, store.Actor{Name: first.Name}, "token.add", token.Name)
}

// Serve answers requests until ctx ends. It then ends streams, and gives the changes under way a moment to finish.
func (p *Platform) Serve(ctx context.Context, listener net.Listener) error {
	listening := &http.Server{
		Handler: p.Handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(p.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- listening.Serve(listener) }()
	select {
	case err := <-failed:
		return errors.Join(err, listening.Close())
	case <-ctx.Done():
	}
	listening.RegisterOnShutdown(p.Handler.EndStreams)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if listening.Shutdown(grace) != nil {
		return listening.Close()
	}
	return nil
}

// Close stops the runs, and gives up the data folder.
func (p *Platform) Close() (err error) {
	if p.Dispatcher != nil {
		err = p.Dispatcher.Close()
	}
	if p.Store != nil {
		err = errors.Join(err, p.Store.Close())
	}
	if p.lock != nil {
		err = errors.Join(err, p.lock.Close())
	}
	return err
}
