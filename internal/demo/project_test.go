package demo_test

import (
	"os"
	"strings"
	"testing"

	"sentinel/internal/demo"
	"sentinel/internal/load"
)

func TestTheSampleProjectLoadsAndNeedsNoPerson(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", demo.Project()); err != nil {
		t.Fatal(err)
	}
	cases, err := load.Cases([]string{"requirements.en.md", "requirements.zh.md", "cases"}, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	perFile, ids := map[string]int{}, map[string]bool{}
	for _, c := range cases {
		perFile[c.File]++
		for _, id := range c.Covers {
			if ids[id] {
				t.Errorf("two criteria are called %s", id)
			}
			ids[id] = true
		}
		for _, step := range c.Steps {
			if step.Type == "MANUAL_CHECK" {
				t.Errorf("%s:%d: not understood: %s", c.File, step.Source.Line, step.Source.Clause)
			}
		}
		if last := c.Steps[len(c.Steps)-1]; !strings.HasPrefix(last.Type, "ASSERT_") {
			t.Errorf("%s ends with %s, not with an assertion", c.Name, last.Type)
		}
	}
	if en, zh := perFile["requirements.en.md"], perFile["requirements.zh.md"]; en != 15 || zh != 15 {
		t.Errorf("%d English and %d Chinese criteria, want 15 of each", en, zh)
	}
}
