package dispatch

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"sentinel/internal/library"
	"sentinel/internal/record"
	"sentinel/internal/store"
	"sentinel/internal/vault"
)

// rig is a dispatcher with one project, and an application whose /hold/NAME answers when the test lets it.
type rig struct {
	*testing.T
	*Dispatcher
	ctx context.Context
	by  store.Actor
	app *httptest.Server

	appMu   sync.Mutex
	seen    []*http.Request
	gates   map[string]chan struct{}
	arrived chan string
}

func newRig(t *testing.T, options Options) *rig {
	t.Parallel()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	t.Cleanup(cancel)
	r := &rig{T: t, ctx: ctx, gates: map[string]chan struct{}{}, arrived: make(chan string, 100)}
	r.app = httptest.NewServer(http.HandlerFunc(r.serve))
	t.Cleanup(r.app.Close)
	options.Data, options.Vault, options.Log = t.TempDir(), vault.New([vault.KeyBytes]byte{1}), slog.New(slog.NewTextHandler(t.Output(), nil))
	options.Store = must(store.OpenSQLite(ctx, filepath.Join(options.Data, "sentinel.db")))
	options.Library = library.New(options.Store, library.Options{})
	r.Dispatcher = must(New(ctx, options))
	t.Cleanup(func() {
		r.app.CloseClientConnections()
		r.ok(r.Close())
		r.ok(r.store.Close())
	})
	project := store.Project{Name: "Shop"}
	r.write(func(tx *store.Tx) error { return tx.AddProject(ctx, &project) })
	r.by = store.Actor{ProjectID: project.ID, Name: "tester"}
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *rig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) equal(what string, got, want any) {
	r.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (r *rig) write(change func(*store.Tx) error) { r.Helper(); r.ok(r.store.Write(r.ctx, change)) }

func (r *rig) gate(name string) chan struct{} {
	r.appMu.Lock()
	defer r.appMu.Unlock()
	if r.gates[name] == nil {
		r.gates[name] = make(chan struct{})
	}
	return r.gates[name]
}

func (r *rig) serve(w http.ResponseWriter, request *http.Request) {
	r.appMu.Lock()
	r.seen = append(r.seen, request)
	r.appMu.Unlock()
	if name, held := strings.CutPrefix(request.URL.Path, "/hold/"); held {
		r.arrived <- name
		select {
		case <-r.gate(name):
		case <-request.Context().Done():
		}
	}
	if request.URL.Path == "/pets" {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `[{"id": 41}]`)
		return
	}
	fmt.Fprint(w, "<!doctype html><h1>Welcome</h1>")
}

// paths lists what the application was asked for.
func (r *rig) paths() (paths []string) {
	r.appMu.Lock()
	defer r.appMu.Unlock()
	for _, request := range r.seen {
		paths = append(paths, request.URL.Path)
	}
	return paths
}

func (r *rig) next() string {
	r.Helper()
	select {
	case name := <-r.arrived:
		return name
	case <-r.ctx.Done():
		r.Fatal("no request came")
		return ""
	}
}

func get(path string) string {
	return fmt.Sprintf(`name: get, steps: [{API_REQUEST: %q}, {ASSERT_STATUS: 200}]`, path)
}

// request is for a file of cases, each the inside of a YAML map, against the application's own URL.
func (r *rig) request(cases ...string) Request {
	content := []byte("{" + strings.Join(cases, "}\n---\n{") + "}\n")
	file := store.BundleFile{Path: "a.case.yaml", Hash: store.HashOf(content)}
	bundle := store.Bundle{Files: []store.BundleFile{file}, Paths: []string{file.Path}}
	return Request{By: r.by, Bundle: bundle, Uploaded: [][]byte{content}, Target: RunTarget{WebURL: r.app.URL}}
}

func (r *rig) start(cases ...string) store.Run { return must(r.Start(r.ctx, r.request(cases...))) }

func (r *rig) environment(settings store.EnvironmentSettings) store.Environment {
	settings.WebURL = r.app.URL
	environment := store.Environment{ProjectID: r.by.ProjectID, EnvironmentSettings: settings}
	r.write(func(tx *store.Tx) error { return tx.AddEnvironment(r.ctx, &environment) })
	return environment
}

func (r *rig) setSecret(environment store.Environment, name, value string) {
	r.write(func(tx *store.Tx) error {
		return tx.PutSecret(r.ctx, store.Secret{EnvironmentID: environment.ID, Name: name, UpdatedAt: time.Now()}, value, r.options.Vault)
	})
}

func in(environment store.Environment, request Request) Request {
	request.EnvironmentID, request.Target = environment.ID, RunTarget{}
	return request
}

func (r *rig) now(run store.Run) store.Run { return must(r.store.Job(r.ctx, run.ProjectID, run.ID)) }

func (r *rig) await(run store.Run, reached func(store.Run) bool) store.Run {
	r.Helper()
	changed, cancel := r.Changed(run.ID)
	defer cancel()
	for run = r.now(run); !reached(run); run = r.now(run) {
		select {
		case <-changed:
		case <-r.ctx.Done():
			r.Fatalf("the run stays at %+v", run)
		}
	}
	return run
}

// ends waits for a run's final status, and checks that its rows are those that its record gives.
func (r *rig) ends(run store.Run, want record.Status) store.Run {
	r.Helper()
	if run = r.await(run, store.Run.Ended); run.Status != want {
		r.Fatalf("got %s (%v), want %s; instances: %+v", run.Status, run.Failure, want, r.instances(run))
	}
	if input := must(r.store.RunInput(r.ctx, run)); input.Sealed != nil {
		r.Error("the snapshot outlasts the run")
	}
	if run.LastHash == "" {
		return run
	}
	recorded := must(record.Open(r.Folder(run)))
	r.equal("last hash", run.LastHash, recorded.LastHash)
	r.equal("times", []int64{run.QueuedMS, run.ReviewMS}, []int64{recorded.Results.QueuedMS, recorded.Results.ReviewMS})
	read := func() (all []rows) {
		for _, instance := range r.instances(run) {
			instance.Revision = 0
			all = append(all, rows{instance, must(r.store.Steps(r.ctx, run, instance.Number))})
		}
		return all
	}
	followed := read()
	diagnoses := must(r.assess(run, recorded)).diagnoses
	r.ok(r.update(run, func(tx *store.Tx, run *store.Run) error {
		return errors.Join(r.rewrite(r.ctx, tx, run, recorded.Results.Cases), tx.Diagnose(r.ctx, *run, diagnoses))
	}))
	if rebuilt := read(); !reflect.DeepEqual(followed, rebuilt) {
		r.Errorf("the rows are\n%+v\nbut the record gives\n%+v", followed, rebuilt)
	}
	return run
}

func (r *rig) instances(run store.Run) []store.Instance {
	return must(r.store.Instances(r.ctx, run, store.InstanceFilter{}, store.Paging{Limit: 500})).Items
}

func (r *rig) workLeft() int {
	entries, _ := os.ReadDir(filepath.Join(r.options.Data, "work"))
	return len(entries)
}

func (r *rig) restart() {
	r.ok(r.Close())
	r.Dispatcher = must(New(r.ctx, r.options))
}
