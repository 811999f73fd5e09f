package dispatch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"sentinel/internal/record"
	"sentinel/internal/store"
)

const welcome = `{UI_GOTO: /}, {ASSERT_TEXT: {contains: Welcome}}`

func TestFiftyStartsKeepToTheSlots(t *testing.T) {
	const slots, starts = 3, 50
	r := newRig(t, Options{Slots: slots})
	runs := make([]store.Run, starts)
	var starting sync.WaitGroup
	for i := range runs {
		request := r.request(get(fmt.Sprint("/hold/", i)))
		request.Options.Timeout = "1m"
		starting.Go(func() { runs[i] = must(r.Start(r.ctx, request)) })
	}
	starting.Wait()
	var held []string
	for done := range starts {
		for len(held) < min(slots, starts-done) {
			held = append(held, r.next())
		}
		queue := must(r.Queue(r.ctx, r.by.ProjectID))
		r.equal("busy, queued and work folders", []int{queue.Busy, queue.Queued, r.workLeft()}, []int{len(held), starts - done - len(held), len(held)})
		for i, run := range queue.Runs {
			if (run.Status == store.Queued) != (i >= len(held)) || run.Place != r.now(run).Place {
				t.Fatalf("out of turn: %+v", queue.Runs)
			}
		}
		close(r.gate(held[0]))
		var number int
		must(fmt.Sscan(held[0], &number))
		r.ends(runs[number], record.Passed)
		held = held[1:]
	}
	r.equal("requests", len(r.paths()), starts)
	r.equal("records", len(must(os.ReadDir(filepath.Join(r.options.Data, "runs")))), starts)
}

func TestAQueuedRunDoesNothingAndCanBeCancelled(t *testing.T) {
	r := newRig(t, Options{})
	first := r.start(get("/hold/first"))
	r.next()
	second, third := r.start(get("/second")), r.start(get("/third"))
	r.equal("places", []int{second.Place, third.Place}, []int{1, 2})
	if _, err := r.Stop(r.ctx, store.Actor{ProjectID: 99}, second.ID); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("another project stopped it: %v", err)
	}
	must(r.Stop(r.ctx, r.by, second.ID))
	r.ends(second, record.Cancelled)
	r.equal("place", r.now(third).Place, 1)
	close(r.gate("first"))
	r.ends(first, record.Passed)
	r.ends(third, record.Passed)
	r.equal("requests", r.paths(), "[/hold/first /third]")
	r.equal("stopped when over", must(r.Stop(r.ctx, r.by, third.ID)).Status, record.Passed)
}

func TestARepeatedStartIsOneRun(t *testing.T) {
	r := newRig(t, Options{Slots: 4})
	request := r.request(get("/once"))
	request.IdempotencyKey = "key"
	var starting sync.WaitGroup
	for range 8 {
		starting.Go(func() { r.equal("ID", must(r.Start(r.ctx, request)).ID, 1) })
	}
	starting.Wait()
	r.ends(must(r.Start(r.ctx, request)), record.Passed)
	r.equal("requests", r.paths(), "[/once]")
}

func TestStoppingOneRunLeavesTheOther(t *testing.T) {
	r := newRig(t, Options{Slots: 2})
	page := `name: %s, timeout: 1m, steps: [` + welcome + `, {API_REQUEST: /hold/%[1]s}, {ASSERT_TEXT: {contains: Welcome}}],
		cleanup: [{API_REQUEST: /clean/%[1]s}]`
	a, b := r.start(fmt.Sprintf(page, "a")), r.start(fmt.Sprintf(page, "b"))
	r.next()
	r.next()
	r.await(a, func(run store.Run) bool {
		steps := must(r.store.Steps(r.ctx, run, 1))
		return run.Status == store.Running && run.BrowserOpen && len(steps) == 5 && steps[2].Status == store.Running && steps[1].Status == record.Passed
	})
	traces := must(filepath.Glob(r.workFolder("*", tracePattern)))
	if len(traces) != 2 || filepath.Base(traces[0]) == filepath.Base(traces[1]) {
		t.Errorf("the browsers are %v", traces)
	}
	for frame, err := range r.Watch(r.ctx, b, 0) {
		r.ok(err)
		r.equal("the frame's instance", frame.Instance, 1)
		break
	}
	must(r.Stop(r.ctx, r.by, a.ID))
	a = r.ends(a, record.Cancelled)
	r.equal("A", []any{r.instances(a)[0].Cleanup, a.BrowserOpen, a.StoppedBy, r.workLeft()}, "[DONE false tester 1]")
	close(r.gate("b"))
	r.ends(b, record.Passed)
	r.equal("left", []int{r.workLeft(), len(must(r.store.Quarantines(r.ctx)))}, "[0 0]")
}

func TestASecondStopEndsCleanup(t *testing.T) {
	r := newRig(t, Options{})
	run := r.start(get("/hold/step")+`, timeout: 1m, cleanup: [{API_REQUEST: /hold/cleanup}, {API_REQUEST: /never}]`, get("/never"))
	for range 2 {
		r.next()
		must(r.Stop(r.ctx, r.by, run.ID))
	}
	r.ends(run, record.Cancelled)
	r.equal("requests", r.paths(), "[/hold/step /hold/cleanup]")
	r.equal("cleanup", r.instances(run)[0].Cleanup, record.CleanupFailed)
}

func TestAFailedPrecheckBlocksAndLeaksNoSlot(t *testing.T) {
	r := newRig(t, Options{Browser: filepath.Join(t.TempDir(), "no-browser")})
	misnamed := r.request(get("/"))
	misnamed.Options.Names = []string{"other"}
	for reason, request := range map[string]Request{
		"browser":           r.request(`name: page, steps: [` + welcome + `]`),
		"secret TOKEN":      r.request(get("/{{secret:TOKEN}}")),
		"files do not load": r.request(`name: bad, steps: [{NO_SUCH_STEP: 1}]`),
		"no case is called": misnamed,
	} {
		run := r.ends(must(r.Start(r.ctx, request)), record.Blocked)
		if run.Failure == nil || !strings.Contains(strings.ToLower(run.Failure.Summary.EN), strings.ToLower(reason)) {
			t.Errorf("%s: %v", reason, run.Failure)
		}
	}
	r.ends(r.start(get("/")), record.Passed) // it would be blocked too, if it started a browser
	r.equal("work folders", r.workLeft(), 0)
}

func TestAPanicEndsOnlyItsRun(t *testing.T) {
	r := newRig(t, Options{})
	library := r.options.Library
	r.options.Library = nil
	r.equal("cause", r.ends(r.start(get("/")), record.Blocked).Failure.Code, "internal")
	r.options.Library = library
	r.ends(r.start(get("/")), record.Passed)
}

func TestLocksHoldAcrossRuns(t *testing.T) {
	r := newRig(t, Options{Slots: 2})
	a := r.start(get("/hold/a") + ", locks: [stock]")
	r.next()
	b := r.start(get("/free"), get("/b")+", locks: [stock]")
	r.await(b, func(run store.Run) bool { return run.Counts.Passed > 0 })
	early := slices.Contains(r.paths(), "/b")
	close(r.gate("a"))
	r.ends(a, record.Passed)
	r.ends(b, record.Passed)
	r.equal("taken early, and locks in the data folder", []any{early, len(must(os.ReadDir(filepath.Join(r.options.Data, "locks"))))}, "[false 1]")
}

func TestAFullDatabaseRefusesAndRecovers(t *testing.T) {
	r := newRig(t, Options{})
	running := r.start(get("/hold/a"))
	r.next()
	request := r.request(get("/"))
	request.Options.Vars = map[string]string{"large": strings.Repeat("x", 1<<20)}
	must(r.store.SQL().Exec("PRAGMA max_page_count = 1"))
	if _, err := r.Start(r.ctx, request); !errors.Is(err, store.ErrFull) {
		t.Fatalf("got %v", err)
	}
	close(r.gate("a"))
	must(r.store.SQL().Exec("PRAGMA max_page_count = 1000000"))
	r.ends(running, record.Passed)
	r.ends(must(r.Start(r.ctx, request)), record.Passed)
}
