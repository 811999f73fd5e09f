package chromium

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sentinel/internal/failure"
)

func TestCandidatesCoverEachSystemsInstallers(t *testing.T) {
	env := func(name string) string {
		return map[string]string{"HOME": "/Users/a", "PROGRAMFILES(X86)": `C:\x86`}[name]
	}
	for system, want := range map[string]string{
		"linux":   "/opt/google/chrome/chrome",
		"darwin":  "/Users/a/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
		"windows": `C:\x86\Microsoft\Edge\Application\msedge.exe`,
	} {
		if list := candidates(system, env); !slices.Contains(list, want) || !IsHeadlessShell(list[0]) {
			t.Errorf("%s: want a headless shell first and %s among %q", system, want, list)
		}
	}
}

func TestTheHeadlessShellIsPreferredUnlessAWindowIsWanted(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"google-chrome", "chrome-headless-shell"} {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", folder)
	for headed, want := range map[bool]string{false: "chrome-headless-shell", true: "google-chrome"} {
		if got, err := Find("", headed); err != nil || filepath.Base(got) != want {
			t.Errorf("headed %v: got %q, %v; want %s", headed, got, err, want)
		}
	}
}

func TestTheSandboxIsOffOnlyForRoot(t *testing.T) {
	for _, root := range []bool{false, true} {
		if off := slices.Contains(flags("chromium", "profile", Options{}, root), "--no-sandbox"); off != root {
			t.Errorf("root %v: --no-sandbox is %v", root, off)
		}
	}
}

func TestAFailedStartQuotesTheBrowserAndLeavesNothing(t *testing.T) {
	broken, temporary := filepath.Join(t.TempDir(), "chromium"), t.TempDir()
	if err := os.WriteFile(broken, []byte("#!/bin/sh\necho libnss3.so is missing >&2\nexit 127\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", temporary)
	_, err := Start(t.Context(), broken, Options{})
	if problem := failure.From(err); len(problem.Details) != 1 || !strings.Contains(problem.Details[0].Text.EN, "libnss3.so is missing") {
		t.Errorf("got %+v", problem)
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
