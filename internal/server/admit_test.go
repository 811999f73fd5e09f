package server_test

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"sentinel/internal/server"
	"sentinel/internal/server/servertest"
	"sentinel/internal/store"
)

// operationsOf lists every route that the API describes.
func operationsOf(s *servertest.Server) (all []*huma.Operation) {
	paths := s.Platform.Handler.Description().Paths
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		item := paths[path]
		all = append(all, item.Get, item.Head, item.Options, item.Put, item.Post, item.Patch, item.Delete)
	}
	return slices.DeleteFunc(all, func(operation *huma.Operation) bool { return operation == nil })
}

// pathIn fills a route's path with a project, and with the first of everything else.
func pathIn(project int64, operation *huma.Operation) string {
	path := strings.Replace(operation.Path, "{project}", fmt.Sprint(project), 1)
	return regexp.MustCompile(`{\w+}`).ReplaceAllString(path, "1")
}

// The expectations are written here and not read from the routes, so that a route which asks too little fails.
func TestEveryRouteRefusesThoseWhoMayNotCallIt(t *testing.T) {
	open := []string{"GET /version", "GET /setup", "POST /setup", "POST /session"}
	own := []string{"GET /session", "DELETE /session", "PUT /me/password", "GET /tokens", "POST /tokens", "DELETE /tokens/{id}", "GET /projects"}
	changeNothing := []string{"GET /steps", "GET /explain", "POST /explain", "POST /projects/{project}/cases/check", "POST /projects/{project}/quality/selection"}
	managing := regexp.MustCompile(`^(PUT|POST|DELETE) /projects/{project}($|/members|.*/override|.*/secrets)|^(POST|DELETE) .*/environments(/{id})?$`)

	s := servertest.Start(t)
	shop, blog := s.Project("shop"), s.Project("blog")
	minted := func(limits server.NewToken) servertest.Client {
		var token server.MintedToken
		s.Admin.Must("POST", "/tokens", limits, &token)
		return s.As(token.Secret)
	}
	outsiders := []servertest.Client{s.Member(blog, "outsider", store.Administrator), minted(server.NewToken{Name: "blog", ProjectID: blog})}
	viewers := []servertest.Client{s.Member(shop, "viewer", store.Viewer), minted(server.NewToken{Name: "viewer", Role: store.Viewer})}
	testers := []servertest.Client{s.Member(shop, "tester", store.Tester)}

	operations := operationsOf(s)
	for _, operation := range operations {
		route := operation.Method + " " + operation.Path
		expect := func(who string, clients []servertest.Client, refusal int) {
			for _, client := range clients {
				answer := client.Do(operation.Method, pathIn(shop, operation), nil)
				admitted := answer.Status != 401 && answer.Status != 403 && answer.Status < 500
				if refusal == 0 && !admitted || refusal != 0 && (answer.Status != refusal || answer.Problem().Message.ZH == "") {
					t.Errorf("%s, as %s: %s", route, who, answer)
				}
			}
		}
		if slices.Contains(open, route) {
			expect("nobody", []servertest.Client{s.As("")}, 0)
			continue
		}
		expect("nobody", []servertest.Client{s.As(""), s.As("no-such-token")}, 401)
		inProject := strings.HasPrefix(operation.Path, "/projects/{project}")
		switch {
		case slices.Contains(own, route):
			expect("a viewer", viewers[:1], 0)
		case slices.Contains(changeNothing, route), inProject && operation.Method == http.MethodGet:
			expect("a viewer", viewers, 0)
		default:
			expect("a viewer", viewers, 403)
			if !inProject {
				expect("a project's administrator", outsiders, 403)
			}
		}
		if inProject {
			expect("an outsider", outsiders, 404)
		}
		if managing.MatchString(route) {
			expect("a tester", testers, 403)
		}
	}
	if len(operations) < 50 {
		t.Errorf("only %d routes were tried", len(operations))
	}
}

func TestWhatAnswersWithoutAToken(t *testing.T) {
	s := servertest.Start(t)
	for path, status := range map[string]int{
		"/healthz": 200, "/": 200, "/projects/1/runs": 200, "/api/v1/openapi.json": 200, "/api/v1/projects": 401, "/api/v1/unknown": 401, "/api/v2": 401,
		"/api/v1/projects?name=%00": 400,
	} {
		response, err := http.Get(s.URL + path)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		header := response.Header
		if response.StatusCode != status || header.Get("X-Content-Type-Options") != "nosniff" ||
			!strings.Contains(header.Get("Content-Security-Policy"), "frame-ancestors 'none'") ||
			strings.HasPrefix(path, "/api") && header.Get("Cache-Control") != "no-store" {
			t.Errorf("%s: %d %v %.100s", path, response.StatusCode, header, body)
		}
	}
	if answer := s.Admin.Do("GET", "/unknown", nil); answer.Status != 404 || answer.Problem().Code != "no-route" {
		t.Error(answer)
	}
}
