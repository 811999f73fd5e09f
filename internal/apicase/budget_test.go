package apicase

import (
	"fmt"
	"strings"
	"testing"

	"sentinel/internal/openapi"
)

func manySearches(t *testing.T, n int) *openapi.Document {
	t.Helper()
	var text strings.Builder
	text.WriteString("openapi: 3.0.3\ninfo: {title: t, version: '1'}\npaths:\n")
	for i := range n {
		fmt.Fprintf(&text, "  /a%d: {get: {responses: {'200': {description: x}}, parameters: [", i)
		for _, name := range []string{"a", "b", "c"} {
			fmt.Fprintf(&text, "{name: %s, in: query, required: true, schema: {type: integer, minimum: 1, maximum: 9}},", name)
		}
		text.WriteString("]}}\n")
	}
	document, err := openapi.Parse("api.yaml", []byte(text.String()), openapi.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func TestOnlyALargeDocumentSharesTheBudget(t *testing.T) {
	if got := share(manySearches(t, 500)); got != nil {
		t.Errorf("500 operations get only %d each", *got)
	}
	if got := share(manySearches(t, 2500)); got == nil || *got != budget/2500 {
		t.Errorf("2500 operations do not get %d each", budget/2500)
	}
}

func TestVariantsAreLimitedAndTheValidCaseStays(t *testing.T) {
	for _, limit := range []int{0, 3} {
		cases := Generate(manySearches(t, 1), Options{Variants: &limit}).Operations[0].Cases
		if len(cases) != 1+limit || !strings.Contains(cases[0], "valid request") {
			t.Errorf("a limit of %d gives %q", limit, cases)
		}
	}
}
