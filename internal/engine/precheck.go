package engine

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"sync"

	"sentinel/internal/failure"
	"sentinel/internal/httpcall"
	"sentinel/internal/testcase"
)

type reachKey struct {
	client *httpcall.Client
	base   *url.URL
}

// Precheck returns the first obstacle if no instance of the program can run, and starts the browser if the first that can needs one.
// Run is to be called either way: it records each instance's own cause.
func (e *Engine) Precheck(ctx context.Context, program *Program) (first error) {
	for i, c := range program.cases {
		if program.Planned[i].Skip != "" {
			continue
		}
		err := e.precheck(ctx, job{c: c, turns: program.turns[i]})
		if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	return first
}

// precheck finds out whether a case has what it needs: its secrets, its base URLs and a browser.
func (e *Engine) precheck(ctx context.Context, j job) error {
	environment := e.environmentOf(j.c)
	var usesPage bool
	var needed testcase.Overrides // default headers, and so their secrets, are for API requests alone
	for step := range everyStep(j.c, j.turns) {
		usesPage = usesPage || step.UsesPage()
		if sendsRequest(step) {
			needed.Headers = environment.Headers
		}
	}
	for _, name := range secretsOf(j.c, needed) {
		if _, found := e.host.Secret(name); !found {
			missing := failure.New(failure.Data, "secret", "the secret %s is not set", "没有设置密钥 %s", name).
				Try("set the environment variable SENTINEL_SECRET_%s", "请设置环境变量 SENTINEL_SECRET_%s", name)
			if e.host.SecretHint != nil {
				missing.Hint = e.host.SecretHint(name)
			}
			return missing
		}
	}
	if err := e.missingData(j.c); err != nil {
		return err
	}
	client, err := e.client(environment)
	if err != nil {
		return err
	}
	for step := range everyStep(j.c, j.turns) {
		if err := e.checkBase(ctx, client, step); err != nil {
			return err
		}
	}
	if usesPage {
		_, err = e.startBrowser(ctx)
	}
	return err
}

// checkBase makes sure, once a run, that the base URL of a step's path takes connections.
func (e *Engine) checkBase(ctx context.Context, client *httpcall.Client, step testcase.Step) error {
	written := step.Args.Get("url")
	// A template at the start may turn out to be a whole address.
	if written == nil || strings.Contains(written.Text, "://") || strings.HasPrefix(written.Text, "{{") {
		return nil
	}
	base, flag := e.settings.APIURL, "--api-url"
	if step.UsesPage() {
		base, flag = e.settings.WebURL, "--web-url"
	}
	if base == nil {
		return failure.New(failure.Data, "no-base-url", "the case uses a path, and no base URL is set", "用例使用了路径，但没有设置基础地址").
			Try("give %s, or set it in sentinel.yaml", "请指定 %s，或在 sentinel.yaml 中设置", flag)
	}
	key := reachKey{client, base}
	e.mu.Lock()
	reach := e.reached[key]
	if reach == nil {
		reach = sync.OnceValue(func() error {
			limited, cancel := context.WithTimeout(ctx, max(e.settings.Timeout, e.settings.LoadTimeout/3))
			defer cancel()
			return client.Reach(limited, base)
		})
		e.reached[key] = reach
	}
	e.mu.Unlock()
	return reach()
}
