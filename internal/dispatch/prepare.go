package dispatch

import (
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"sentinel/internal/datastore"
	"sentinel/internal/engine"
	"sentinel/internal/filelock"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/library"
	"sentinel/internal/record"
	"sentinel/internal/runner"
	"sentinel/internal/settings"
	"sentinel/internal/store"
)

// shownFolder stands for a run's folder in its reports, which must not tell where the server keeps its data.
const shownFolder = "."

// prepare unpacks and loads a run's files, and begins its record.
func (a *activeRun) prepare() error {
	d := a.d
	input, err := d.store.RunInput(a.stop, a.run)
	if err != nil {
		return err
	}
	frozen, err := unseal(d.options.Vault, a.run, input.Sealed)
	if err != nil {
		return err
	}
	resolved, err := frozen.resolve()
	if err != nil {
		return err
	}
	files, browser := d.workFolder(a.run.Key, "files"), d.workFolder(a.run.Key)
	if err := os.MkdirAll(files, 0o700); err != nil {
		return err
	}
	if err := d.options.Library.Unpack(a.stop, input.Bundle, files); err != nil {
		return err
	}
	resolved.Paths = input.Bundle.Paths
	resolved.Load.Confined, resolved.Load.Root, resolved.Load.FlowFolders, resolved.Load.OpenAPI = files, files, frozen.FlowFolders, frozen.OpenAPI
	resolved.Engine.Browser, resolved.Engine.BrowserFolder, resolved.Engine.Forbid = d.options.Browser, browser, guard.IsMetadataAddress
	for _, path := range frozen.CAFiles {
		resolved.Engine.Environment.CAFiles = append(resolved.Engine.Environment.CAFiles, filepath.Join(files, filepath.FromSlash(path)))
	}
	host, err := a.host(frozen, resolved)
	if err != nil {
		return err
	}
	suite, err := a.load(input.Bundle, frozen, resolved, func(text string) string { return d.withoutFolder(host.Masker.Text(text)) })
	if err != nil {
		return err
	}
	if a.run.Proof != nil {
		return a.prepareProof(suite.Cases, resolved, host)
	}
	plan := record.Plan{RunID: a.run.Key, Version: d.options.Version, QueuedMS: a.run.QueuedMS, Folder: shownFolder, Scope: suite.Scope}
	a.begun, err = runner.Begin(d.Folder(a.run), plan, suite.Cases, resolved, host)
	return err
}

// load gives the cases that are selected, with those that may not run here marked as skipped.
func (a *activeRun) load(bundle store.Bundle, frozen *snapshot, resolved *settings.Resolved, mask func(string) string) (runner.Suite, error) {
	suite, err := runner.LoadSuite(resolved)
	if err != nil {
		return suite, notLoaded(err, mask)
	}
	origins, err := a.identify(bundle, library.ShelfOf(bundle, resolved.Load.Confined, resolved.Engine.Vars), suite.Cases)
	if err != nil {
		return suite, err
	}
	options := frozen.Options
	if suite, err = suite.Narrow(runner.Selection{Tags: options.Tags, Names: options.Names, Row: options.Row}); err != nil {
		return suite, notLoaded(err, mask)
	}
	suite.Scope.Requirements = append(suite.Scope.Requirements, frozen.Unsent.Requirements...)
	suite.Scope.LeftOut = append(suite.Scope.LeftOut, frozen.Unsent.LeftOut...)
	for _, c := range suite.Cases {
		a.rows.origins = append(a.rows.origins, origins[c])
		if c.Skip == "" {
			c.Skip = frozen.refusal(c, origins[c].Approved, resolved).In(resolved.Language)
		}
		// The engine knows nothing of approval. Any case that may not write is skipped by now.
		resolved.Engine.AllowWrites = resolved.Engine.AllowWrites || c.Skip == "" && c.Generated && c.Writes
	}
	return suite, nil
}

func (a *activeRun) host(frozen *snapshot, resolved *settings.Resolved) (engine.Host, error) {
	host := engine.Host{
		Masker: guard.NewMasker(), Secret: frozen.secret, Locks: filelock.Folder(filepath.Join(a.d.options.Data, "locks")), Live: true,
		BrowserStarted: a.browserStarted, SecretHint: a.secretHint,
	}
	// A page may show a secret that no case names.
	for _, secrets := range []map[string]string{frozen.Stored, frozen.Options.Secrets} {
		for _, value := range secrets {
			host.Masker.Learn(value)
		}
	}
	if !frozen.Options.Unattended {
		host.Person = a.rows
	}
	var entries []datastore.Entry
	place, environment := resolved.Place(), a.run.EnvironmentID
	if environment != 0 {
		var err error
		if entries, err = a.d.store.TestData(a.stop, environment); err != nil {
			return host, err
		}
		for i := range entries {
			entries[i].Environment = place.Environment // it may have been renamed since
		}
		host.Learner = &datastore.Learner{}
		a.teach = func(tx *store.Tx) error {
			now := time.Now()
			return tx.UpdateTestData(a.d.life, environment, func(entries []datastore.Entry) []datastore.Entry {
				return host.Learner.Apply(entries, place, now, now.Add(resolved.LearnedFor), host.Masker)
			})
		}
	}
	for name, value := range frozen.Options.Data {
		entries = datastore.Put(entries, datastore.Entry{Environment: place.Environment, Name: name, Value: json.RawMessage(value)})
	}
	host.Data = datastore.ValuesAt(entries, place, time.Now())
	return host, nil
}

func (a *activeRun) secretHint(name string) lang.Text {
	if a.run.EnvironmentID == 0 {
		return lang.Textf("run it in an environment that has the secret %s, or send the secret with the run", "请在设有密钥 %s 的环境中运行，或随运行一起提供该密钥", name)
	}
	return lang.Textf("add the secret %s to the environment %s", "请在环境 %[2]s 中添加密钥 %[1]s", name, a.run.Environment)
}
