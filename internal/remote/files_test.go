package remote

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sentinel/internal/guard"
	"sentinel/internal/runner"
	"sentinel/internal/server"
	"sentinel/internal/settings"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func shop(t *testing.T) string {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"cases/a.case.yaml": `{name: a, tags: [smoke], data: ../data/rows.csv, login: sign-in, vars: {kind: pdf}, steps: [
			UI_UPLOAD: {target: File, files: [up/fixed.txt, "up/{{who}}.{{kind}}", "{{outside}}", "{{link}}"]}, USE: {flow: send, with: {part: "{{who}}"}},
			ASSERT_JSON_SCHEMA: {schema: order.json}, API_REQUEST: "/?{{secret:OWN}}"]}`,
		"cases/b.case.yaml":       `{name: b, data: unused.csv, steps: [USE: unused, API_REQUEST: "/?{{secret:OTHER}}"]}`,
		"flows/sign-in.flow.yaml": `{name: sign-in, steps: [API_REQUEST: "/?{{secret:PASSWORD}}"]}`,
		"flows/send.flow.yaml":    `{name: send, steps: [API_REQUEST: {url: POST /, multipart: {file: notes.txt, photo: {file: "{{part}}.png"}}}]}`,
		"flows/unused.flow.yaml":  `{name: unused, steps: [API_REQUEST: /]}`,
		"data/rows.csv":           "who,outside,link\nann,../.env,up/link\n",
		"cases/unused.csv":        "a\n1\n", "cases/order.json": `{"type": "object"}`,
		"cases/contract.openapi.json": `{"openapi": "3.0.3", "info": {"title": "t", "version": "1"}, "paths": {"/": {"$ref": "root.json"}}}`,
		"cases/root.json":             `{"get": {"responses": {"200": {"description": "fine"}}}}`,
		"cases/up/fixed.txt":          "", "cases/up/ann.pdf": "", "cases/up/bob.pdf": "", "flows/ann.png": "", "flows/notes.txt": "", ".env": "private",
	} {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(strings.ReplaceAll(content, "\t", " ")), 0o644))
	}
	must(t, os.Symlink("../../.env", filepath.Join(dir, "cases/up/link")))
	return dir
}

func TestOnlyWhatTheSelectedCasesUseIsSent(t *testing.T) {
	dir, link := shop(t), filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(dir, link))
	for name, from := range map[string]struct{ work, path string }{
		"the project": {dir, "."}, "below it": {filepath.Join(dir, "cases"), ".."}, "elsewhere": {t.TempDir(), dir}, "a link to it": {link, "."},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(from.work)
			resolved, err := settings.FromMap()
			must(t, err)
			resolved.Paths = []string{from.path}
			suite, err := runner.LoadSuite(resolved)
			must(t, err)
			suite, err = suite.Narrow(runner.Selection{Tags: []string{"smoke"}})
			must(t, err)
			var upload server.RunUpload
			_, err = Pack(&upload, suite, resolved, guard.NewMasker())
			must(t, err)
			if left := upload.Unsent.LeftOut; len(left) != 1 || left[0].Name != "b" || left[0].File != "cases/b.case.yaml" {
				t.Errorf("told of the left-out cases %+v", left)
			}
			var sent []string
			for _, file := range upload.Files {
				sent = append(sent, file.Path)
			}
			want := strings.Fields(`cases/a.case.yaml cases/contract.openapi.json cases/order.json cases/root.json cases/up/ann.pdf cases/up/fixed.txt
				data/rows.csv flows/ann.png flows/send.flow.yaml flows/sign-in.flow.yaml`)
			if !slices.Equal(sent, want) || !slices.Equal(upload.Paths, want[:1]) {
				t.Errorf("sent %q to run %q", sent, upload.Paths)
			}
			secrets := Secrets(suite.Cases, map[string]string{"X-Key": "{{secret:KEY}}"}, func(name string) (string, bool) { return "value", true })
			if got := slices.Sorted(maps.Keys(secrets)); !slices.Equal(got, []string{"KEY", "OWN", "PASSWORD"}) {
				t.Errorf("sent the secrets %q", got)
			}
		})
	}
}
