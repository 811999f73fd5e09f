package tree

import (
	"strings"
	"testing"
)

func TestNodesAreCountedBeforeParsing(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, 100) }
	for text, past := range map[string]bool{
		"a: [" + many("1,") + "]":          true,
		"a: &x {" + many("it's: 1,") + "}": true,
		many("-\n"):                        true,
		"a: |\n  b\n" + many("k: it's\n"):  true,
		"a: " + many("1,"):                 false,
		"a: 'it''s " + many(": [,") + "'":  false,
		`a: "\"` + many(": [,") + `"`:      false,
		"- a: |\n" + many("    - b: c\n"):  false,
		many("# a: b\n"):                   false,
	} {
		if got := linePastNodes(text, 50) > 0; got != past {
			t.Errorf("%.30q: want %v", text, past)
		}
	}
}
