package platform_test

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sentinel/internal/platform"
	"sentinel/internal/server/servertest"
)

func keyOf(letter string) string {
	return base64.StdEncoding.EncodeToString([]byte(strings.Repeat(letter, 32)))
}

// wantOpen opens and closes a data folder. The error must hold refusal, or be nil if that is empty.
func wantOpen(t *testing.T, options platform.Options, refusal string) {
	t.Helper()
	options.Slots = 1
	p, err := platform.Open(t.Context(), options)
	if err == nil {
		err = p.Close()
	}
	if (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
		t.Fatalf("want %q, got %v", refusal, err)
	}
}

func TestTheKeyIsMadeOnceAndNeverReplaced(t *testing.T) {
	data := filepath.Join(t.TempDir(), "new", "数据 #1")
	file := filepath.Join(data, "key")
	wantOpen(t, platform.Options{Data: data}, "")
	for name, mode := range map[string]os.FileMode{".": 0o700, "key": 0o600, "sentinel.db": 0o600} {
		if info, err := os.Stat(filepath.Join(data, name)); err != nil || info.Mode().Perm() != mode {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
	wantOpen(t, platform.Options{Data: data, Key: keyOf("x")}, "SENTINEL_KEY: this is not the key")
	wantOpen(t, platform.Options{Data: data, Key: "c2hvcnQ="}, "32 bytes in base64")
	key, err := os.ReadFile(file)
	if err != nil || os.Remove(file) != nil {
		t.Fatal(err)
	}
	wantOpen(t, platform.Options{Data: data}, "is missing")
	wantOpen(t, platform.Options{Data: data, Key: string(key)}, "")
	if _, err := os.Stat(file); err == nil {
		t.Error("a key file was made for data that has its key")
	}
	for text, refusal := range map[string]string{
		"": "32 bytes in base64", keyOf("y"): "this is not the key", "\ufeff" + strings.TrimSpace(string(key)) + " \r\n": "",
	} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		wantOpen(t, platform.Options{Data: data}, refusal)
	}
}

func TestServersShareNothing(t *testing.T) {
	first := servertest.Start(t)
	second := servertest.Start(t, func(o *platform.Options) { o.AdminToken = "the-second-server's-token" })
	first.Project("shop")
	if answer := second.Admin.Do("GET", "/projects/1", nil); answer.Status != 404 {
		t.Error(answer)
	}
	if answer := second.As(first.Admin.Token).Do("GET", "/projects", nil); answer.Status != 401 {
		t.Error(answer)
	}
	wantOpen(t, platform.Options{Data: first.Data}, "another server is already using")
	first.Project("still served")
	first.Stop()
	wantOpen(t, platform.Options{Data: first.Data}, "")
}

func TestANewAdminTokenReplacesTheOld(t *testing.T) {
	wantOpen(t, platform.Options{Data: t.TempDir(), AdminToken: "short"}, "at least")
	before := servertest.Start(t)
	before.Stop()
	for _, c := range []struct {
		token string
		old   int
	}{{"", 200}, {"another-token-that-is-long-enough", 401}} {
		after := servertest.Start(t, func(o *platform.Options) { o.Data, o.AdminToken = before.Data, c.token })
		if answer := after.As(before.Admin.Token).Do("GET", "/users", nil); answer.Status != c.old || after.Platform.SetupPath == "" {
			t.Errorf("with %q: %s, and the link %q", c.token, answer, after.Platform.SetupPath)
		}
		if c.token != "" {
			after.Admin.Must("GET", "/users", nil, nil)
		}
		after.Stop()
	}
}
