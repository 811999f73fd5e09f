package main

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const giteaBasePath = "/api/v1"

// excludedOnGitea holds for the operations that neither tool gets.
func excludedOnGitea(operation string) bool {
	callsOut := []string{"/migrate", "mirror", "/hooks", "/activitypub", "/nodeinfo", "/admin/cron/"} // a cron task checks for updates
	const locksOut = "PATCH /admin/users/{username}"                                                  // Gitea itself keeps a token from deleting tokens or its own account
	return operation == locksOut || slices.ContainsFunc(callsOut, func(part string) bool { return strings.Contains(operation, part) })
}

// compareOnGitea gives each tool a Gitea of its own, behind a counter.
func compareOnGitea(ctx context.Context, o options, root string) (string, error) {
	tools, err := newTesters(ctx, o)
	if err != nil {
		return "", err
	}
	executable, err := installGitea(ctx, o.cache)
	if err != nil {
		return "", err
	}
	var table, notes strings.Builder
	table.WriteString("| Gitea | time | requests | operations that reached a 2xx | operations that answered 5xx |\n| --- | --- | --- | --- | --- |\n")
	// The time is fixed, so no sweep can pick Schemathesis's worker count: it gets the highest.
	for _, c := range []contender{{schemathesis, slices.Max(o.workersOr(2))}, {sentinel, 0}} {
		log.Print("gitea: ", c)
		result, err := tools.testGitea(ctx, o, c, executable, filepath.Join(root, "gitea", string(c.tool)))
		if err != nil {
			return "", fmt.Errorf("gitea: %s: %w", c, err)
		}
		fmt.Fprintf(&table, "| %s | %.1f s | %d | %d of %d | %d |\n",
			c, result.wall.Seconds(), result.requests, len(result.reached), result.operations, len(result.crashed))
		if result.errors > 0 {
			fmt.Fprintf(&notes, "- %s broke off an operation %d times.\n", c.tool, result.errors)
		}
		fmt.Fprintf(&notes, "- %s met a 5xx at: %s.\n", c.tool, listed(result.serverErrors()))
	}
	return fmt.Sprintf("%s\n%s\nSchemathesis had %s. %s; %s.\n", &table, &notes, o.giteaTime, version(tools.schemathesis), version(executable)), nil
}

type giteaResult struct {
	findings
	*counter
	operations int
}

func (t testers) testGitea(ctx context.Context, o options, c contender, executable, dir string) (result giteaResult, err error) {
	front := httptest.NewUnstartedServer(nil)
	defer front.Close()
	frontURL := "http://" + front.Listener.Addr().String()
	err = withGitea(ctx, executable, frontURL, func(g *gitea) (err error) {
		api := subject{url: frontURL + giteaBasePath, authorization: g.authorization, environment: g.offline(), hints: []string{
			"--max-time", strconv.Itoa(int(o.giteaTime.Seconds())),
			"--continue-on-failure",                          // or it leaves an operation at its first quarrel with the document
			"--generation-with-security-parameters", "false", // or made-up tokens and sudo names override its own credentials
		}}
		if api.document, result.operations, err = withoutOperations(g.document, excludedOnGitea); err != nil {
			return err
		}
		if result.counter, err = newCounter(g.url, giteaBasePath, g.document, excludedOnGitea); err != nil {
			return err
		}
		front.Config.Handler = result.counter
		front.Start()
		if result.findings, err = t.test(ctx, c, api, dir); err != nil {
			return err
		}
		front.Close()
		if calls := g.strayCalls.Load(); calls > 0 {
			return fmt.Errorf("%d requests for other hosts were stopped; exclude the operation that makes them", calls)
		}
		if err := g.checkCredentials(ctx); err != nil {
			return fmt.Errorf("the run spoilt its own credentials: %w", err)
		}
		return nil
	})
	return result, err
}
