package sample

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const order = `{type: object, additionalProperties: false, required: [items], properties: {
	note: {type: [string, 'null'], maxLength: 20}, coupon_id: {type: integer}, items: {type: array, minItems: 1, maxItems: 3, items: {
	type: object, required: [product_id, quantity], properties: {
	product_id: {type: integer, minimum: 1}, quantity: {type: integer, minimum: 1, maximum: 99}}}}}}`

func orderInputs(t *testing.T) *Inputs {
	operation := "parameters: [{name: id, in: path, required: true, schema: {type: integer, minimum: 1}}], " +
		body(jsonType, strings.ReplaceAll(order, "\n\t", " "))
	return inputs(t, "put /orders/{id}", operation, "", func(field Field) string {
		return map[string]string{"/id": "{{order}}", "items/product_id": "{{product}}", "/coupon_id": Omit}[field.Parent+"/"+field.Name]
	})
}

func TestVariantsOfAnOrder(t *testing.T) {
	in := orderInputs(t)
	const want = `{"url":"PUT /orders/{{order}}","json":{"items":[{"product_id":"{{product|number}}","quantity":1}]}}`
	if got := spelled(in.Valid); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	variants := in.Variants(0)
	for kind, wanted := range map[Kind][]string{
		Accepted: {"items[0].quantity is 99, the largest allowed", "items has 3 items, the most allowed", "note is null, which is allowed",
			"note has 20 characters, the most allowed", "note has non-ASCII text", "every optional field is given"},
		Refused: {"items[0].quantity is 0, below the minimum 1", "items[0].quantity is missing", "items has 0 items, below the minimum 1",
			"note has 21 characters, above the maximum 20", "the body has an unknown property", "the body is missing",
			"the body is not well-formed JSON", "items is null", "id is text, not an integer"},
		Survived: {"note has a NUL character", "note has an emoji, quotes and symbols", "id is 9223372036854775807"},
	} {
		for _, label := range wanted {
			if !slices.Contains(labels(variants, kind), label) {
				t.Errorf("%q is not among %q", label, labels(variants, kind))
			}
		}
	}
	for _, variant := range variants {
		sent := spelled(variant.Request)
		for _, other := range []string{`/orders/1"`, `/orders/0"`, `"product_id":1,`, "coupon_id"} {
			if strings.Contains(sent, other) {
				t.Errorf("%s may reach another record: %s", variant.Label.EN, sent)
			}
		}
	}
}

func TestFaultsThatTextWouldHideAreLeftOut(t *testing.T) {
	operation := `parameters: [{name: s, in: query, schema: {type: string, minLength: 1}}, ` +
		`{name: either, in: query, schema: {type: [integer, string], minimum: 1}}, {name: on, in: query, schema: {type: boolean}}, ` +
		`{name: tags, in: query, schema: {type: array, minItems: 1, items: {type: string}}}, ` +
		`{name: key, in: path, required: true, schema: {type: string, minLength: 1}}]`
	got := labels(inputs(t, "get /a/{key}", operation, "", nil).Variants(0), Refused)
	if diff := cmp.Diff([]string{"on is text, not true or false"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestASecretIsOnlyEverLeftOut(t *testing.T) {
	schema := "{required: [password], properties: {password: {type: string, minLength: 8}, api_key: {type: string, example: k}}}"
	var rules []string
	for _, variant := range inputs(t, "post /a", body(jsonType, schema), "", nil).Variants(0) {
		if variant.Field.Name != "" {
			rules = append(rules, variant.Field.Name+" "+variant.Rule)
		}
		if sent := spelled(variant.Request); strings.Contains(sent, "api_key") {
			t.Errorf("sent %s", sent)
		}
	}
	if diff := cmp.Diff([]string{"password missing"}, rules); diff != "" {
		t.Error(diff)
	}
}

func TestTheFilterOfADeleteIsNeverVaried(t *testing.T) {
	in := inputs(t, "delete /logs", "parameters: [{name: days, in: query, required: true, schema: {type: integer, minimum: 1}}]", "", nil)
	if variants := in.Variants(0); len(variants) > 0 {
		t.Errorf("got %s", variants[0].Label.EN)
	}
}

func TestTheLimitIsSpreadAndRepeatable(t *testing.T) {
	var properties []string
	for i := range 40 {
		properties = append(properties, fmt.Sprintf("f%d: {type: string, minLength: 2, maxLength: 20}", i))
	}
	operation := body(jsonType, "{type: object, properties: {"+strings.Join(properties, ", ")+"}}")
	var runs [2][]string
	for i := range runs {
		kinds, rules, fields := map[Kind]bool{}, map[string]bool{}, map[Field]bool{}
		for _, variant := range inputs(t, "post /a", operation, "", nil).Variants(12) {
			kinds[variant.Kind], rules[variant.Rule], fields[variant.Field] = true, true, true
			runs[i] = append(runs[i], variant.Label.ZH+spelled(variant.Request))
		}
		if len(runs[i]) != 12 || len(kinds) != 3 || len(rules) < 10 || len(fields) < 8 {
			t.Errorf("%d variants cover %d kinds, %d rules and %d fields", len(runs[i]), len(kinds), len(rules), len(fields))
		}
	}
	if diff := cmp.Diff(runs[0], runs[1]); diff != "" {
		t.Error(diff)
	}
}
