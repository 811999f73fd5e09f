// Package dispatch queues runs and carries them out, each in a slot and with resources of its own.
package dispatch

import (
	"context"
	"errors"
	"log/slog"

	"sentinel/internal/library"
	"sentinel/internal/store"
	"sentinel/internal/vault"
)

// Options are what a dispatcher works with.
type Options struct {
	Store   *store.Store
	Vault   *vault.Vault
	Library *library.Library
	Data    string
	Slots   int
	Browser string
	Log     *slog.Logger
	Version string
}

// Dispatcher owns the queue and the slots.
type Dispatcher struct{}

// New recovers, then starts.
func New(ctx context.Context, o Options) (*Dispatcher, error) { return &Dispatcher{}, nil }
func (d *Dispatcher) Close() error { return nil }
func (d *Dispatcher) Start(ctx context.Context, r Request) (store.Run, error) { return store.Run{}, errors.ErrUnsupported }
func (d *Dispatcher) Stop(ctx context.Context, by store.Actor, runID int64) (store.Run, error) { return store.Run{}, errors.ErrUnsupported }
func (d *Dispatcher) Answer(ctx context.Context, by store.Actor, runID int64, instance int, answer Answer) error { return errors.ErrUnsupported }
func (d *Dispatcher) Review(ctx context.Context, by store.Actor, runID int64, instance int, verdict Verdict) (store.Instance, error) { return store.Instance{}, errors.ErrUnsupported }
func (d *Dispatcher) Changed(runID int64) (<-chan struct{}, func()) { return nil, func() {} }
func (d *Dispatcher) Folder(run store.Run) string { return "" }
func (d *Dispatcher) Queue(ctx context.Context, projectID int64) (Queue, error) { return Queue{}, nil }
func (d *Dispatcher) Recheck(ctx context.Context) error { return nil }
