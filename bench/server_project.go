package main

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"sentinel/internal/record"
	"sentinel/internal/store"
)

const (
	casesPerFile, casesPerRequirement, criteriaPerRequirement = 10, 20, 4
	failEvery                                                 = 20 // of the cases
)

var areas = []string{"accounts", "billing", "cart", "catalogue", "delivery", "orders", "reports", "returns", "search", "stock"}

// projectSize says how large a seeded project is. Its cases are a multiple of casesPerRequirement.
type projectSize struct{ cases, fullRuns, steps int }

var largeSize = projectSize{cases: 10_000, fullRuns: 8, steps: 1_000_000}

func (size projectSize) requirements() int { return size.cases / casesPerRequirement }

// seededProject is a project with requirements, approved cases that cover them, a contract and a history of runs.
type seededProject struct {
	project
	projectSize
	recorded store.Run // a run of all cases that really took place, and so has a folder
	history
	writes []timing // of what made it
}

// recordsSite is what the seeded cases test.
var recordsSite = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, literal(map[string]any{"path": r.URL.Path, "state": "open", "count": 3}))
})

// seedProject makes a data folder that holds one project. The library and one run of it go through the API; the history copies that run.
func seedProject(ctx context.Context, o options, data string, size projectSize) (seeded seededProject, err error) {
	site := httptest.NewServer(recordsSite)
	defer site.Close()
	seeded.projectSize = size
	err = withServer(ctx, o, data, func(s *serverProcess) (err error) {
		if seeded.project, err = s.addProject(ctx, "large", site.URL); err != nil {
			return err
		}
		return seeded.fill(ctx, s)
	})
	if err == nil {
		seeded.history, err = addHistory(ctx, data, seeded.recorded, size)
	}
	return seeded, err
}

func (p *seededProject) fill(ctx context.Context, s *serverProcess) error {
	archive, err := caseArchive(p.cases)
	if err != nil {
		return err
	}
	send := func(request string, body any) func() error {
		return func() error { return s.call(ctx, request, body, nil) }
	}
	approve := func(list string) func() error {
		return func() error {
			var listed struct{ Revision int64 }
			if err := s.call(ctx, p.at("GET", "/%s", list), nil, &listed); err != nil {
				return err
			}
			return s.call(ctx, p.at("POST", "/%s/status", list), map[string]any{"action": "approve", "filter": struct{}{}, "revision": listed.Revision}, nil)
		}
	}
	for _, write := range []action{
		{fmt.Sprintf("import %d requirements", p.requirements()), send(p.at("POST", "/documents?name=needs.md"), requirementDocument(p.requirements()))},
		{"approve them by filter", approve("requirements")},
		{"import a contract of 0.3 MB", send(p.at("POST", "/contracts?name=things.json"), syntheticDocument(3e5))},
		{fmt.Sprintf("import %d cases", p.cases), send(p.at("POST", "/import"), archive)},
		{"approve them by filter", approve("cases")},
		{"export the project", send(p.at("GET", "/export"), nil)},
		{"queue a run of all cases", func() (err error) { p.recorded, err = s.startRun(ctx, p.project); return err }},
		{"that run, to its end", func() error { return s.awaitEnd(ctx, p.project, &p.recorded, record.Failed) }},
	} {
		took, err := s.time(write.name, 1, write.do)
		if err != nil {
			return err
		}
		log.Printf("server: %s: %.0f ms", write.name, took.milliseconds.median())
		p.writes = append(p.writes, took)
	}
	return p.checkCounts(p.recorded)
}

// checkCounts shows that a run of all cases did its work.
func (size projectSize) checkCounts(run store.Run) error {
	if counts := run.Counts; counts.Failed != size.cases/failEvery || counts.Passed != size.cases-counts.Failed {
		return fmt.Errorf("one in %d of %d cases must fail and the rest pass, but the counts are %+v", failEvery, size.cases, counts)
	}
	return nil
}

func requirementDocument(requirements int) []byte {
	var out bytes.Buffer
	for i := range requirements {
		area := areas[i*len(areas)/requirements]
		if i == 0 || area != areas[(i-1)*len(areas)/requirements] {
			fmt.Fprintf(&out, "# %s\n\n", area)
		}
		fmt.Fprintf(&out, "## REQ-%d Keep record %d of %s [P%d]\n\n", i+1, i+1, area, i%4)
		for n := range criteriaPerRequirement {
			fmt.Fprintf(&out, "%d. Open /%s/%d, type \"draft %d\" into \"Title\", click \"Save\", expect to see \"Saved\".\n", n+1, area, i+1, n)
		}
		out.WriteString("\n")
	}
	return out.Bytes()
}

// caseArchive is a zip of API cases with eight steps each.
func caseArchive(cases int) ([]byte, error) {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for first := 0; first < cases; first += casesPerFile {
		area := areas[first*len(areas)/cases]
		var text strings.Builder
		for i := first; i < first+casesPerFile; i++ {
			path, state := fmt.Sprintf("/%s/%d", area, i), "open"
			if i%failEvery == failEvery-1 {
				state = "closed"
			}
			fmt.Fprintf(&text, "---\nname: record %d of %s keeps its count and state\npriority: P%d\ntags: [%s, %s]\ncovers: [REQ-%d.%d]\nsteps:\n",
				i, area, i%4, area, []string{"smoke", "regression", "regression"}[i%3], i/casesPerRequirement+1, i%criteriaPerRequirement+1)
			for _, s := range steps(
				send(get("%s", path)), statusIs(http.StatusOK), jsonIs("path", path), jsonIs("count", 3),
				send(get("%s/state", path)), statusIs(http.StatusOK), jsonIs("path", path+"/state"), jsonIs("state", state),
			) {
				fmt.Fprintf(&text, "  - %s\n", s.sentinel)
			}
		}
		file, err := archive.CreateHeader(&zip.FileHeader{
			Name: fmt.Sprintf("cases/%s/part-%d/records-%d.case.yaml", area, first/100, first), Method: zip.Deflate, Modified: time.Now(),
		})
		if err == nil {
			_, err = io.WriteString(file, text.String())
		}
		if err != nil {
			return nil, errors.Join(err, archive.Close())
		}
	}
	err := archive.Close()
	return content.Bytes(), err
}
