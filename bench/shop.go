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
}

// compareOnShop gives both tools the clean API, and then each defect.
func compareOnShop(ctx context.Context, o options, root string) (string, error) {
	tools, err := newTesters(ctx, o)
	if err != nil {
		return "", err
	}
	test := func(c contender, name string, defects ...string) (findings, error) {
		found, err := tools.testShop(ctx, c, demo.Options{Defects: defects, Latency: o.latency}, filepath.Join(root, "shop", name, string(c.tool)))
		if err == nil {
			log.Printf("shop, %s: %s: %.2f s, %d failures", name, c, found.wall.Seconds(), len(found.failures))
		}
		return found, err
	}

	sweep := []figures{{contender: contender{sentinel, 0}}}
	for _, workers := range o.workersOr(1, 2, 4) {
		sweep = append(sweep, figures{contender: contender{schemathesis, workers}})
	}
	clean := map[contender]findings{}
	for i, f := range sweep {
		if clean[f.contender], err = test(f.contender, "clean"); err != nil {
			return "", err
		}
		sweep[i].seconds = samples{clean[f.contender].wall.Seconds()}
	}

	var scores [2]score
	for i, t := range []tool{schemathesis, sentinel} {
		best := fastest(sweep, t)
		scores[i] = score{contender: best, clean: clean[best]}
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
