package sentence

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// In the page's tables, a row that starts with a step's name holds sentences that compile to that step alone.
func TestTheManualsExamples(t *testing.T) {
	page, err := os.ReadFile("../../docs/sentences.md")
	if err != nil {
		t.Fatal(err)
	}
	code, checked := regexp.MustCompile("`([^`]+)`"), 0
	for _, row := range regexp.MustCompile("(?m)^\\| `([A-Z_]+)`[^|]*\\|(.*)$").FindAllStringSubmatch(string(page), -1) {
		for _, found := range code.FindAllStringSubmatch(row[2], -1) {
			checked++
			if got := Compile(found[1]).Clauses; len(got) != 1 || got[0].Type != row[1] {
				t.Errorf("%s: got %s, want %s", found[1], spell(got), row[1])
			}
		}
	}
	if checked < 100 {
		t.Errorf("found only %d examples", checked)
	}
	for _, item := range regexp.MustCompile(`(?m)^\d\. (.*)$`).FindAllStringSubmatch(string(page), -1) {
		if got := Compile(item[1]).Clauses; len(got) < 2 || hasManualCheck(got) {
			t.Errorf("%s: got %s", strings.TrimSpace(item[1]), spell(got))
		}
	}
}
