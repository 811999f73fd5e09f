package dispatch

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"

	"sentinel/internal/store"
)

// job names a run. All else about it is in its rows.
type job struct {
	ProjectID int64 `json:"project_id"`
	RunID     int64 `json:"run_id"`
}

func (job) Kind() string { return "run" }

// queue hands runs to the slots, first come first served.
type queue struct {
	client *river.Client[*sql.Tx]
	driver riverdriver.Driver[*sql.Tx]
	bell   chan struct{}
}

func newQueue(ctx context.Context, options Options, work func(job) error) (*queue, error) {
	q := &queue{bell: make(chan struct{}, 1)}
	q.driver = quietDriver{riversqlite.New(options.Store.SQL()), q.bell}
	log := warningsOf(options.Log)
	migrator, err := rivermigrate.New(q.driver, &rivermigrate.Config{Logger: log})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot bring the queue's tables up to date: %w", err)
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(_ context.Context, taken *river.Job[job]) error { return work(taken.Args) }))
	q.client, err = river.NewClient(q.driver, &river.Config{
		Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: options.Slots}}, Workers: workers, Logger: log,
		MaxAttempts: 1, JobTimeout: -1,
		// Polling only makes up for a fetch that failed, as on a full disk.
		FetchCooldown: river.FetchCooldownMin, FetchPollInterval: 3 * time.Second,
		// A leader writes to the disk every few seconds, and its one chore that matters here is tidy's.
		LeaderElectionDisabled: true,
	})
	return q, err
}

// start makes the jobs anew from the queued runs, since a crash or a shutdown may fall between taking a job and beginning its run.
func (q *queue) start(ctx context.Context, db *store.Store, queued []store.Run) error {
	err := db.Write(ctx, func(tx *store.Tx) error {
		err := q.driver.UnwrapExecutor(tx.SQL()).TableTruncate(ctx, &riverdriver.TableTruncateParams{Table: []string{"river_job"}})
		for i := 0; i < len(queued) && err == nil; i++ {
			err = q.add(ctx, tx, queued[i])
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot restore the queue: %w", err)
	}
	return q.client.Start(ctx)
}

// add queues a run once the transaction is committed. Ring the bell after that.
func (q *queue) add(ctx context.Context, tx *store.Tx, run store.Run) error {
	_, err := q.client.InsertTx(ctx, tx.SQL(), job{ProjectID: run.ProjectID, RunID: run.ID}, nil)
	return err
}

// tidy removes the jobs that are over.
func (q *queue) tidy(ctx context.Context, tx *store.Tx) error {
	over := river.NewJobDeleteManyParams().States(rivertype.JobStateCompleted, rivertype.JobStateDiscarded)
	_, err := q.client.JobDeleteManyTx(ctx, tx.SQL(), over)
	return err
}

// quietDriver tells River of new jobs within the process. Its own SQLite listener would ask the database twenty times a second.
type quietDriver struct {
	*riversqlite.Driver
	bell chan struct{}
}

func (quietDriver) SupportsListenNotify() bool { return false }

func (d quietDriver) GetListener(*riverdriver.GetListenenerParams) riverdriver.Listener {
	return bellListener(d.bell)
}

type bellListener chan struct{}

func (bell bellListener) WaitForNotification(ctx context.Context) (*riverdriver.Notification, error) {
	select {
	case <-bell:
		return &riverdriver.Notification{Topic: "river_insert", Payload: `{"queue":"` + river.QueueDefault + `"}`}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (bellListener) Close(context.Context) error            { return nil }
func (bellListener) Connect(context.Context) error          { return nil }
func (bellListener) Listen(context.Context, string) error   { return nil }
func (bellListener) Unlisten(context.Context, string) error { return nil }
func (bellListener) Ping(context.Context) error             { return nil }
func (bellListener) Schema() string                         { return "" }
func (bellListener) SetAfterConnectExec(string)             {}

// warningsOf leaves out River's reports that all is well.
func warningsOf(log *slog.Logger) *slog.Logger { return slog.New(warnings{log.Handler()}) }

type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}
