package dispatch

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sentinel/internal/library"
	"sentinel/internal/record"
	"sentinel/internal/settings"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
)

func TestAChangedSettingAffectsOnlyLaterRuns(t *testing.T) {
	r := newRig(t, Options{})
	environment := r.environment(store.EnvironmentSettings{Name: "staging", Vars: map[string]string{"mark": "old"}})
	r.setSecret(environment, "TOKEN", "first-stored-value")
	r.start(get("/hold/a"))
	request := in(environment, r.request(get("/{{mark}}/{{secret:TOKEN}}/{{secret:OWN}}")))
	request.Options.Secrets = map[string]string{"OWN": "sent-along-value"}
	earlier := must(r.Start(r.ctx, request))
	environment.Vars["mark"] = "new"
	r.write(func(tx *store.Tx) error { return tx.UpdateEnvironment(r.ctx, &environment) })
	r.setSecret(environment, "TOKEN", "second-stored-value")
	later := must(r.Start(r.ctx, request))
	close(r.gate("a"))
	r.ends(earlier, record.Passed)
	r.ends(later, record.Passed)
	r.equal("requests", r.paths(), "[/hold/a /old/first-stored-value/sent-along-value /new/second-stored-value/sent-along-value]")
	r.ok(filepath.WalkDir(r.options.Data, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if data := must(os.ReadFile(path)); bytes.Contains(data, []byte("-stored-value")) || bytes.Contains(data, []byte("sent-along")) {
				t.Errorf("%s holds a secret", path)
			}
		}
		return err
	}))
}

func TestStoredSecretsGoOnlyToTheirEnvironment(t *testing.T) {
	r := newRig(t, Options{})
	environment := r.environment(store.EnvironmentSettings{Name: "staging", Headers: map[string]string{"X-Key": "{{secret:TOKEN}}"}})
	r.setSecret(environment, "TOKEN", "stored-value")
	for _, change := range []func(*Request){
		func(request *Request) { request.Target.AllowOrigins = []string{r.app.URL} },
		func(request *Request) { request.Target.Proxy = r.app.URL },
		func(request *Request) { request.CAFiles = []string{"a.case.yaml"} },
		func(request *Request) { request.Options.Headers = map[string]string{"host": "other.test"} },
	} {
		request := in(environment, r.request(get("/")))
		change(&request)
		if _, err := r.Start(r.ctx, request); err == nil {
			t.Errorf("%+v was taken", request)
		}
	}
	run := must(r.Start(r.ctx, in(environment, r.request(
		get("/proxy")+`, proxy: "`+r.app.URL+`"`,
		get("/host")+`, headers: {Host: other.test}`,
		`name: step, steps: [{API_REQUEST: {url: /step, headers: {HOST: other.test}}}, {ASSERT_STATUS: 200}]`,
		get("/no-secret")+`, headers: {Host: other.test, X-Key: plain}`,
	))))
	r.equal("skipped", r.ends(run, record.Skipped).Counts.Skipped, 3)
	own := r.ends(r.start(get("/{{secret:TOKEN}}")), record.Blocked)
	r.equal("requests, and gate", []any{r.paths(), own.FeedsGate, run.FeedsGate}, "[[/no-secret] false true]")
}

func TestWhichGeneratedCasesMayWrite(t *testing.T) {
	for _, c := range []struct {
		protected, approved, allowed bool
		reason                       string
	}{
		{approved: true}, {allowed: true}, {reason: "draft"}, {protected: true, approved: true, allowed: true, reason: "protected"},
	} {
		frozen := snapshot{Environment: store.EnvironmentSettings{Protected: c.protected}, Options: RunOptions{AllowWrites: c.allowed}}
		got := frozen.refusal(&testcase.Case{Generated: true, Writes: true}, c.approved, &settings.Resolved{}).EN
		if (got == "") != (c.reason == "") || !strings.Contains(got, c.reason) {
			t.Errorf("%+v: %q", c, got)
		}
	}
}

func TestAProtectedOriginIsProtectedUnderAnyName(t *testing.T) {
	r := newRig(t, Options{})
	request := r.request(get("/write") + ", generated: true, writes: true")
	request.Options.AllowWrites, request.Target.WebURL = true, r.app.URL+"/"
	r.ends(must(r.Start(r.ctx, request)), record.Passed)
	r.environment(store.EnvironmentSettings{Name: "production", Protected: true})
	run := r.ends(must(r.Start(r.ctx, request)), record.Skipped)
	r.equal("protected, and requests", []any{run.Protected, r.paths()}, "[true [/write]]")
}

func TestAnEnvironmentLearnsTestData(t *testing.T) {
	r := newRig(t, Options{})
	environment := r.environment(store.EnvironmentSettings{Name: "staging"})
	list, read := r.request(get("/pets")+", generated: true"), r.request(get("/pet/{{var:pet_id}}"))
	r.ends(must(r.Start(r.ctx, list)), record.Passed)
	r.ends(must(r.Start(r.ctx, in(environment, read))), record.Blocked)
	r.ends(must(r.Start(r.ctx, in(environment, list))), record.Passed)
	r.ends(must(r.Start(r.ctx, in(environment, read))), record.Passed)
	r.ends(must(r.Start(r.ctx, read)), record.Blocked)
	r.equal("requests", r.paths(), "[/pets /pets /pet/41]")
}

func TestStoredCasesKeepTheirApprovalAndGetTheirResults(t *testing.T) {
	r := newRig(t, Options{})
	environment := r.environment(store.EnvironmentSettings{Name: "staging"})
	var edits []store.CaseEdit
	for _, name := range []string{"unselected", "draft", "approved"} {
		facts := store.CaseFacts{Path: "shop/a.case.yaml", Name: name}
		text := "name: " + name + "\ngenerated: true\nwrites: true\nsteps: [{API_REQUEST: POST /" + name + "}, {ASSERT_STATUS: 200}]\n"
		edits = append(edits, store.CaseEdit{Case: &store.Case{}, Facts: facts, Text: text})
	}
	r.write(func(tx *store.Tx) error { return tx.SaveCases(r.ctx, r.by, edits) })
	approved := edits[2].Case
	r.write(func(tx *store.Tx) error {
		return tx.SetCaseStatus(r.ctx, r.by, []*store.Case{approved}, store.Approved)
	})
	bundle := must(r.options.Library.Bundle(r.ctx, r.by.ProjectID, library.Selection{Drafts: true}))
	request := Request{By: r.by, Bundle: bundle, EnvironmentID: environment.ID, Options: RunOptions{Names: []string{"draft", "approved"}}}
	run := r.ends(must(r.Start(r.ctx, request)), record.Skipped)
	r.equal("requests", r.paths(), "[/approved]")
	last := must(r.store.Case(r.ctx, run.ProjectID, approved.ID)).LastResult
	r.equal("last result", []any{last.RunID, last.Instance, last.CaseVersion, last.Status}, []any{run.ID, 2, 1, record.Passed})
}
