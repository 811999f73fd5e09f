package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"time"

	"sentinel/internal/library"
	"sentinel/internal/record"
)

// probeSite tells when a run's first step has arrived.
type probeSite struct {
	arrived chan time.Time
}

func (site probeSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/first" {
		select {
		case site.arrived <- time.Now():
		default:
		}
	}
	w.Header().Set("Content-Type", "text/html")
	_, _ = io.WriteString(w, "<!doctype html><title>Probe</title><h1>Ready</h1>")
}

// probe is a stored case whose first step asks for /first.
type probe struct {
	name    string
	steps   []step
	watched bool // it waits, with its page open, until its live view has been timed
}

var probes = []probe{
	{name: "an API case", steps: steps(send(get("/first")), statusIs(http.StatusOK))},
	{name: "a UI case", steps: steps(open("/first"), see("Ready"), step{sentinel: `REQUEST_HUMAN: "Wait for the benchmark"`}), watched: true},
}

// timeStarts runs each probe many times in a seeded project, under an environment of its own.
func timeStarts(ctx context.Context, s *serverProcess, p project, rounds int) (timings []timing, err error) {
	site := probeSite{make(chan time.Time, 1)}
	listening := httptest.NewServer(site)
	defer listening.Close()
	if p.environment, err = s.addEnvironment(ctx, p, "probe", listening.URL); err != nil {
		return nil, err
	}
	for _, probe := range probes {
		var stored struct{ ID int64 }
		text := file{cases: []testCase{{probe.name, probe.steps}}}.asCases()
		if err := s.call(ctx, p.at("POST", "/cases"), library.CaseText{Text: text}, &stored); err != nil {
			return nil, err
		}
		queued, step, frame := timing{name: "queue a run of " + probe.name}, timing{name: "first step of " + probe.name}, timing{name: "first live frame"}
		for range rounds {
			started := time.Now()
			run, err := s.startRun(ctx, p, stored.ID)
			if err != nil {
				return nil, err
			}
			queued.add(time.Since(started))
			select {
			case at := <-site.arrived:
				step.add(at.Sub(started))
			case <-time.After(time.Minute):
				return nil, fmt.Errorf("the first step of %s never arrived", probe.name)
			case <-ctx.Done():
				return nil, ctx.Err()
			}
			status := record.Passed
			if probe.watched {
				status, err = record.Cancelled, errors.Join(s.timeFrame(ctx, p, run.ID, &frame), s.call(ctx, p.at("POST", "/runs/%d/stop", run.ID), nil, nil))
			}
			if err = errors.Join(err, s.awaitEnd(ctx, p, &run, status)); err != nil {
				return nil, err
			}
		}
		if timings = append(timings, queued, step); probe.watched {
			timings = append(timings, frame)
		}
	}
	return timings, nil
}

// timeFrame opens the live view as soon as the page has been asked for, while it still loads.
func (s *serverProcess) timeFrame(ctx context.Context, p project, run int64, frame *timing) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	opened := time.Now()
	err := s.awaitEvent(ctx, p.at("GET", "/runs/%d/live", run), func(name, _ string) bool { return name == "frame" })
	frame.add(time.Since(opened))
	return err
}
