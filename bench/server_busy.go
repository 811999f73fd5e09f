package main

import (
	"context"
	"math/rand/v2"
	"net/http/httptest"
	"time"

	"sentinel/internal/library"
	"sentinel/internal/server"
)

// busyPause keeps the asking to about what a few open consoles do.
const busyPause = 100 * time.Millisecond

// timeWhileBusy runs all cases, and until that ends reads what the console keeps asking for, and edits a case.
func (p seededProject) timeWhileBusy(ctx context.Context, s *serverProcess) (timings []timing, err error) {
	site := httptest.NewServer(recordsSite)
	defer site.Close()
	if p.environment, err = s.addEnvironment(ctx, p.project, "busy", site.URL); err != nil {
		return nil, err
	}
	var edited library.CaseDetail
	if err := s.call(ctx, p.at("GET", "/cases/1"), nil, &edited); err != nil {
		return nil, err
	}
	run, err := s.startRun(ctx, p.project)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(3, 3))
	text := func() library.CaseText { return library.CaseText{Path: edited.Path, Text: edited.Text + "# edited\n"} }
	read := func(page string) action {
		return action{"`" + page + "`", func() error { return s.call(ctx, p.request(page, random), nil, nil) }}
	}
	p.full = []int64{run.ID}
	actions := []action{
		read("runs"), read("runs/{full}/instances"), read("runs/{full}/instances?status=WAITING_HUMAN"),
		read("summary"), read("cases"), read("cases/facets"), read("quality/cockpit"),
		{"check a case", func() error { return s.call(ctx, p.at("POST", "/cases/check"), text(), nil) }},
		{"save a case", func() error {
			return s.call(ctx, p.at("PUT", "/cases/1"), server.CaseSave{CaseText: text(), Version: edited.Version}, &edited)
		}},
		{"`runs/{full}`", func() error { return s.call(ctx, p.at("GET", "/runs/%d", run.ID), nil, &run) }},
	}
	for timings = make([]timing, len(actions)); !run.Ended(); time.Sleep(busyPause) {
		for i, a := range actions {
			timings[i].name = a.name
			if err := timings[i].take(a.do); err != nil {
				return nil, err
			}
		}
	}
	return timings, p.checkCounts(run)
}
