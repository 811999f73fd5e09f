package prove

import (
	"encoding/json"
	"flag"
	"testing"

	"pgregory.net/rapid"

	"sentinel/internal/jsonquery"
	"sentinel/internal/match"
	"sentinel/internal/record"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "20270104"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestRewritesSpareWhatLeadsToOtherRecords(t *testing.T) {
	for _, c := range []struct{ body, altered, emptied string }{
		{`{"id": 7, "ownerId": 8, "item_ids": [1], "token": "t", "paid": true, "sum": 19.5}`,
			`{"id":7,"ownerId":8,"item_ids":[1],"token":"t","paid":false,"sum":21.6}`,
			`{"id":7,"ownerId":8,"item_ids":[],"token":"t","paid":true,"sum":19.5}`},
		{`[{"name": "a"}]`, `[{"name":"altered"}]`, `[]`},
		{`{ "id": 1, "rows": [] }`, `{ "id": 1, "rows": [] }`, `{ "id": 1, "rows": [] }`},
		{`<p>1</p>`, `<p>1</p>`, `<p>1</p>`},
	} {
		if altered, emptied := rewriter(alter)(c.body), rewriter(empty)(c.body); altered != c.altered || emptied != c.emptied {
			t.Errorf("%s: got %s and %s", c.body, altered, emptied)
		}
	}
}

func TestAnAlteredNumberIsAnotherNumber(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := rapid.StringMatching(`-?(0|[1-9]\d{0,20})(\.\d{1,4})?([eE]-?\d)?`).Draw(t, "number")
		altered, err := jsonquery.Parse(rewriter(alter)(number))
		if _, isNumber := altered.(json.Number); err != nil || !isNumber || match.Equal(altered, json.Number(number)) {
			t.Fatalf("became %v, %v", altered, err)
		}
	})
}

func TestNoTwoActionsShareAName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var steps []record.Step
		for _, target := range rapid.SliceOf(rapid.StringMatching(`(Save|保存| |\.|2){0,3}`)).Draw(t, "targets") {
			steps = append(steps, record.Step{Type: "UI_CLICK", Args: map[string]any{"target": target}})
		}
		seen := map[string]bool{}
		for _, name := range actionNames(steps) {
			if seen[name] {
				t.Fatalf("%s comes twice", name)
			}
			seen[name] = true
		}
	})
}
