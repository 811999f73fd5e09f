package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sentinel/internal/demo"
)

func apiDefects() []demo.Defect {
	return slices.DeleteFunc(demo.Defects(), func(d demo.Defect) bool { return !d.API })
}

func apiDefectNamed(name string) (demo.Defect, error) {
	var names []string
	for _, defect := range apiDefects() {
		if defect.Name == name {
			return defect, nil
		}
		names = append(names, defect.Name)
	}
	return demo.Defect{}, fmt.Errorf("the API defects are %s", strings.Join(names, ", "))
}

// score is how one tool did on the clean shop, and with each defect in turn.
type score struct {
	contender contender
	clean     findings
	defective []findings
	bestTime  time.Duration // on the clean shop, at any worker count
}

// compareOnShop gives both tools the clean API, and then each defect.
func compareOnShop(ctx context.Context, o options, root string) (string, error) {
	tools, err := newTesters(ctx, o)
	if err != nil {
		return "", err
	}
	test := func(c contender, name string, defects ...string) (findings, error) {
		dir := filepath.Join(root, "shop", name, fmt.Sprint(c.tool, c.workers))
		found, err := tools.testShop(ctx, c, demo.Options{Defects: defects, Latency: o.latency}, dir)
		if err != nil {
			return found, err
		}
		log.Printf("shop, %s: %s: %.2f s, %d failures, %d errors", name, c, found.wall.Seconds(), len(found.failures), found.errors)
		if found.errors > 0 && c.workers == 1 {
			return found, fmt.Errorf("%s left operations untested, so its findings do not count; see %s", c, filepath.Join(dir, logName))
		}
		return found, nil
	}

	// Schemathesis looks for defects with one worker: with more, its threads race, and it drops operations. More are only timed.
	scores := [2]score{{contender: contender{schemathesis, 1}}, {contender: contender{sentinel, 0}}}
	sweep := []figures{{contender: scores[0].contender}, {contender: scores[1].contender}}
	for _, workers := range o.workersOr(2, 4) {
		if workers > 1 {
			sweep = append(sweep, figures{contender: contender{schemathesis, workers}})
		}
	}
	clean := map[contender]findings{}
	for i, f := range sweep {
		if clean[f.contender], err = test(f.contender, "clean"); err != nil {
			return "", err
		}
		sweep[i].seconds = samples{clean[f.contender].wall.Seconds()}
	}

	for i, s := range scores {
		scores[i].clean, scores[i].bestTime = clean[s.contender], clean[fastest(sweep, s.contender.tool)].wall
	}
	for _, defect := range o.defects {
		for i, s := range scores {
			found, err := test(s.contender, defect.Name, defect.Name)
			if err != nil {
				return "", err
			}
			scores[i].defective = append(scores[i].defective, found)
		}
	}
	return shopMarkdown(o.defects, scores[0], scores[1]) + "\n" + version(tools.schemathesis) + "." + sweepSummary(sweep, schemathesis) + "\n", nil
}

func (t testers) testShop(ctx context.Context, c contender, how demo.Options, dir string) (findings, error) {
	shop, err := demo.New(how)
	if err != nil {
		return findings{}, err
	}
	server := httptest.NewServer(shop)
	defer server.Close()
	token, err := shopToken(server, "admin")
	if err != nil {
		return findings{}, err
	}
	document := httptest.NewRecorder()
	shop.ServeHTTP(document, httptest.NewRequest(http.MethodGet, "/openapi.json", nil))
	return t.test(ctx, c, subject{
		document: document.Body.Bytes(), url: server.URL, authorization: "Bearer " + token,
		hints: []string{"--exclude-path", "/api/logout"}, // it would end its own session
	}, dir)
}
