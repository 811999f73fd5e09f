package jsonquery

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sentinel/internal/match"
)

const shop = `{"note": null, "tags": [], "stock": {"c": 3, "a": 1, "b": 2}, "n-1": 4, "orders": [
	{"id": 9007199254740993001, "sum": 19.90, "by": "a == 1", "v2": [1]},
	{"id": 9007199254740993002, "sum": 5, "by": "李", "v2": [1, 2]},
	{"id": 18446744073709551615, "sum": "5"}]}`

func mustParse(t testing.TB, text string) any {
	t.Helper()
	value, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestSelect(t *testing.T) {
	document := mustParse(t, shop)
	for path, want := range map[string]string{
		`$.note`:          `null`,
		`$.tags`:          `[]`,
		`$.tags[*]`:       ``,
		`$.absent`:        ``,
		`$['n-1']`:        `4`,
		`$.orders[-1].id`: `18446744073709551615`,
		`$.orders[:1].id`: `[9007199254740993001]`,
		`$.stock.*`:       `[1,2,3]`,
		`$.stock[?@ > 1]`: `[2,3]`,
		`$..sum`:          `[19.90,5,"5"]`,

		`$.orders[?@.id == 9007199254740993002].sum`:                `[5]`,
		`$.orders[?(@.id<9007199254740993002)].sum`:                 `[19.90]`,
		`$.orders[?18446744073709551615 <= @.id].sum`:               `["5"]`,
		`$.orders[?@.id == $.orders[0].id].sum`:                     `[19.90]`,
		`$.orders[?@.sum == 19.9 || !(@.sum != '5')].sum`:           `[19.90,"5"]`,
		`$.orders[?@.by == 'a == 1' && @.v2[0] == 1, 1].sum`:        `[19.90,5]`,
		`$.orders[?length(@.v2) >= 2].by`:                           `["李"]`,
		`$.orders[?count(@.v2[?@ > 1]) == 1 && match(@.by,'.')].by`: `["李"]`,
		`$.orders[?@.by == null]`:                                   ``,
	} {
		value, found, err := Select(document, path)
		if err != nil || found != (want != "") || found && match.AsText(value) != want {
			t.Errorf("%s = %s, %v, %v", path, match.AsText(value), found, err)
		}
	}
}

func TestFiltersTellNeighbouringIDsApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		id := rapid.Uint64Range(1<<60, 1<<63+1<<62).Draw(t, "id")
		document, _ := Parse(fmt.Sprintf("[%d,%d,%d]", id-1, id, id+1))
		for operator, want := range map[string]uint64{"<": id - 1, "==": id, ">": id + 1} {
			got, _, err := Select(document, fmt.Sprintf("$[?@ %s %d]", operator, id))
			if err != nil || match.AsText(got) != fmt.Sprintf("[%d]", want) {
				t.Fatalf("%s: %v, %v", operator, got, err)
			}
		}
	})
}

func TestValidatePathHints(t *testing.T) {
	for path, want := range map[string]string{
		`$.data.user-id.x`:             `write $.data['user-id'].x`,
		`$..@type`:                     `write $..['@type']`,
		`$[?!1]`:                       `not a JSONPath`,
		`$.items.0`:                    `write $.items[0]`,
		`$.items.length()`:             `length matcher`,
		`items[0]`:                     `as in $.items[0]`,
		`$[?@.a =~ /x/]`:               `search(`,
		`$[?compare(@.a, '==', 1)]`:    `unknown function`,
		`$[?@.a == 1234567 && @.b = ]`: `position 26`,
	} {
		if err := ValidatePath(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestParseRefusesAllButOneValue(t *testing.T) {
	for text, want := range map[string]string{" ": "empty", `{"a":`: "middle", `{} {}`: "follows", `1]`: "follows", `<html>`: "at byte 1"} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func FuzzSelect(f *testing.F) {
	f.Add(`$..[?@.id >= 1e3 && !(length(@['a\'']) == -0), 1:2]`)
	f.Add(`$.orders[?value(@..v2) != $.tags]`)
	document := mustParse(f, shop)
	f.Fuzz(func(t *testing.T, path string) {
		_, _, err := Select(document, path)
		standard, _ := rewrite(path)
		if _, invalid := standardParser().Parse(standard); invalid == nil && err != nil {
			t.Errorf("the rewriting broke a valid path: %v", err)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(shop)
	f.Fuzz(func(t *testing.T, text string) {
		value, err := Parse(text)
		if err != nil {
			return
		}
		if again := mustParse(t, match.AsText([]any{value})); !match.Equal(again, []any{value}) {
			t.Errorf("%v became %v", value, again)
		}
	})
}
