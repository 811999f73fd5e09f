package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func resolve(t *testing.T, file string, env map[string]string, args ...string) (*Resolved, error) {
	t.Helper()
	folder, flags := t.TempDir(), pflag.NewFlagSet("", pflag.ContinueOnError)
	AddFlags(flags)
	if err := os.WriteFile(filepath.Join(folder, FileName), []byte(file), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := flags.Parse(args); err != nil {
		t.Fatal(err)
	}
	return Resolve(folder, func(name string) string { return env[name] }, flags)
}

func TestEachLayerBeatsTheOneBefore(t *testing.T) {
	r, err := resolve(t, `
web_url: http://file.test
timeout: 1s
quiet: 1s
retries: 1
allow_writes: true
headers: {A: file, B: file}
vars: {a: file, b: 007}
limits: {nodes: 5, response: 2KB}
environments:
  stage: {web_url: http://stage.test, timeout: 2s, limits: {nodes: 6}}
  live: {ca: elsewhere.pem, quiet: 9s}
`, map[string]string{"SENTINEL_ENV": "stage", "SENTINEL_TIMEOUT": "3s", "SENTINEL_RETRIES": "3"},
		"--retries=0", "--allow-writes=false", "--header", "a: flag", "--var", "a=x=y", "--seed=0")
	if err != nil {
		t.Fatal(err)
	}
	s := r.Engine
	got := fmt.Sprint(s.APIURL, s.Quiet, s.Timeout, s.Retries, s.AllowWrites, s.Environment.Headers, s.Vars, r.Load.Limits.Nodes, s.ResponseLimit, s.Seed)
	if want := "http://stage.test 1s 3s 0 false [{B file} {a flag}] map[a:x=y b:007] 6 2048 0"; got != want {
		t.Errorf("want %s\n got %s", want, got)
	}
}

func TestEveryFaultIsReportedAtOnce(t *testing.T) {
	faults := []string{
		"web_url: ftp://a", "api_url: http://a:hunter2@b", "allow_origins: [nowhere]", "headers: 5", "vars: {a: [1]}", "allow_writes: maybe",
		"viewport: big", "locale: '!'", "timezone: Mars/Base", "proxy: ftp://a", "ca: absent.pem", "timeout: soon", "quiet: -1s", "workers: 0",
		"retries: -1", "seed: x", "lang: fr", "encoding: klingon", "limits: {response: huge}", "timeuot: 1s", "environments: {a: {wokers: 1}}",
	}
	_, err := resolve(t, strings.Join(faults, "\n"), map[string]string{"SENTINEL_HEADED": "perhaps"}, "--header", "hunter2", "--env", "b")
	said := fmt.Sprint(err)
	wanted := []string{"SENTINEL_HEADED", "--header", `no environment "b"`, `did you mean "timeout"`}
	for line := range faults {
		wanted = append(wanted, fmt.Sprintf("%s:%d:", FileName, line+1))
	}
	for _, words := range wanted {
		if !strings.Contains(said, words) {
			t.Errorf("%q is missing from:\n%s", words, said)
		}
	}
	if strings.Contains(said, "hunter2") {
		t.Errorf("a password shows in:\n%s", said)
	}
}
