package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	"sentinel/internal/quality"
	"sentinel/internal/server"
)

const requestsPerPage, pageSize = 40, 50

// A page is a GET that the console makes. Each {word} is drawn anew for every request; a path with no slash in front lies below the project.
var (
	// lists are read at random offsets, the first and the last page among them. They must not be empty.
	lists = []string{
		"cases", "cases?status=approved&priority=P1&kind=api", "cases?tag=regression", "cases?folder=stock", "cases?search=state",
		"cases?search=of+stock&tag=smoke", "cases?search=record+77", "cases?covers=REQ-7", "cases/{case}/versions",
		"requirements", "requirements?search=save", "requirements?status=approved&priority=P1", "documents", "contracts", "files",
		"contracts/1/operations", "contracts/1/operations?search=delete",
		"runs", "runs?status=FAILED&environment_id={environment}", "runs?q=stock", "runs?case_id={case}&limit=6",
		"runs/{full}/instances", "runs/{full}/instances?order=worst", "runs/{full}/instances?order=worst&status=FAILED",
		"runs/{full}/instances?order=worst&q=state", "runs/{full}/instances?case_id={case}", "runs/{small}/instances?order=worst",
		"builds", "quality/coverage", "quality/coverage?unreliable=true", "quality/cases", "quality/cases?flaky=true", "quality/cases?change=any",
		"quality/failures",
		"environments", "audit", "/audit", "/projects", "/users",
	}
	otherPages = []string{
		"quality/cockpit", "quality/gate", "summary", "queue", "cases/facets", "cases/{case}", "cases/{case}/versions/1", "cases?search=nowhere", "cases?status=draft",
		"requirements/modules", "runs/{small}", "runs/{full}/instances?unreviewed=true&limit=1", "runs/{full}/instances?status=WAITING_HUMAN",
		"runs/{full}/instances/{instance}", "runs/{recorded}/instances/{instance}/logs", "members", "environments/{environment}",
		"environments/{environment}/secrets", "environments/{environment}/data", "/tokens", "/session", "/steps",
	}
)

var placeholder = regexp.MustCompile(`\{\w+\}`)

// request fills a page's words in. The project is its folder's first, so its cases are numbered from 1.
func (p seededProject) request(page string, random *rand.Rand) string {
	page = placeholder.ReplaceAllStringFunc(page, func(word string) string {
		return strconv.FormatInt(map[string]int64{
			"{case}": 1 + random.Int64N(int64(p.cases)), "{instance}": 1 + random.Int64N(int64(p.cases)), "{environment}": p.environment,
			"{full}": p.full[random.IntN(len(p.full))], "{small}": p.small[random.IntN(len(p.small))], "{recorded}": p.recorded.ID,
		}[word], 10)
	})
	if strings.HasPrefix(page, "/") {
		return "GET " + server.APIPrefix + page
	}
	return p.at("GET", "/%s", page)
}

func (p seededProject) timePages(ctx context.Context, s *serverProcess) (timings []timing, err error) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, list := range lists {
		took, err := p.timeList(ctx, s, list, random)
		if err != nil {
			return nil, err
		}
		timings = append(timings, took)
	}
	for _, page := range otherPages {
		took, err := s.time("`"+page+"`", requestsPerPage, func() error { return s.call(ctx, p.request(page, random), nil, nil) })
		if err != nil {
			return nil, err
		}
		timings = append(timings, took)
	}
	changed := quality.Changed{Modules: []string{"stock"}, Operations: []string{"GET /stock/{id}"}, BudgetMS: 60_000}
	took, err := s.time("a selection", requestsPerPage/4, func() error { return s.call(ctx, p.at("POST", "/quality/selection"), changed, nil) })
	return append(timings, took), err
}

func (p seededProject) timeList(ctx context.Context, s *serverProcess, list string, random *rand.Rand) (timing, error) {
	joint := "?"
	if strings.Contains(list, "?") {
		joint = "&"
	}
	var page struct {
		Items []struct{}
		Total int
	}
	asked := 0
	return s.time("`"+list+"`", requestsPerPage, func() error {
		last := max(page.Total-1, 0) / pageSize
		number := random.IntN(last + 1)
		if asked++; asked%10 == 0 {
			number = last
		}
		request := fmt.Sprintf("%s%soffset=%d", p.request(list, random), joint, number*pageSize)
		err := s.call(ctx, request, nil, &page)
		if err == nil && len(page.Items) == 0 {
			err = fmt.Errorf("%s lists nothing", request)
		}
		return err
	})
}
