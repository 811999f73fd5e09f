package match

import (
	"encoding/json"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCompareAgreesWithRationals(t *testing.T) {
	numbers := rapid.StringMatching(`-?(0|[12][012]{0,20})(\.[012]{1,4})?([eE][-+]?[0-9])?`)
	rapid.Check(t, func(t *rapid.T) {
		a, b := numbers.Draw(t, "a"), numbers.Draw(t, "b")
		x, _ := new(big.Rat).SetString(a)
		y, _ := new(big.Rat).SetString(b)
		if got, ok := Compare(json.Number(a), json.Number(b)); !ok || got != x.Cmp(y) {
			t.Fatalf("got %d, %v", got, ok)
		}
		if !Equal(json.Number(a), json.Number(x.FloatString(20))) {
			t.Fatal("another spelling is not equal")
		}
	})
}

func TestNotContainsNegatesContainsOnText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[a15.,/?% 件-]{0,12}`).Draw(t, "text")
		part := rapid.StringMatching(`[a15.,/?%件-]{1,2}`).Draw(t, "part")
		for _, mode := range []Mode{JSON, Text, Page, URL} {
			has := Check{Mode: mode, Observed: text, Expected: Matchers{"contains": part}}
			lacks := Check{Mode: mode, Observed: text, Expected: Matchers{"not_contains": part}}
			if has.Holds() == lacks.Holds() {
				t.Fatalf("%s: both are %v", mode, has.Holds())
			}
		}
	})
}

func TestWhatStandsBetweenSpacesIsFound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		part := rapid.StringN(1, 8, -1).Draw(t, "part")
		text := rapid.String().Draw(t, "before") + " " + part + " " + rapid.String().Draw(t, "after")
		if at := Find(text, part); at < 0 || !strings.HasPrefix(text[at:], part) {
			t.Fatalf("found at %d", at)
		}
	})
}

func TestAMissingValueSatisfiesOnlyExistsFalse(t *testing.T) {
	operands := []any{nil, true, false, "", "a", json.Number("0"), []any{}, map[string]any{"exists": false}}
	for _, mode := range []Mode{JSON, Text, Page, URL} {
		for _, name := range Names {
			for _, operand := range operands {
				c := Check{Mode: mode, Expected: Matchers{name: operand}, Missing: true}
				if c.Holds() != (name == "exists" && operand == false) {
					t.Errorf("%s %s: %v gives %v", mode, name, operand, c.Holds())
				}
			}
		}
	}
}
