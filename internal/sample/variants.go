package sample

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sentinel/internal/lang"
	"sentinel/internal/tree"
)

const (
	defaultLimit = 72
	maxFields    = 150 // looked at in one parameter or body
	variedDepth  = 4
)

// alike is how many fields of one operation are worth trying with a rule that any field could be tried with.
// A server usually handles them all in one place. The rules that a schema spells out have no such cap.
var alike = map[string]int{
	"type": 3, "null": 3, "optional-null": 1, "nullable": 3, "fraction": 1, "boolean": 3, "unknown-property": 2, "far-above": 1,
	"non-ascii": 4, "nul": 4, "symbols": 4, "empty": 2, "blank": 1, "long": 2, "zero": 2, "negative": 2, "largest": 2, "overflow": 1,
}

// candidate is a variant before it is chosen. Its request is put together only then.
type candidate struct {
	Variant
	family      string // its rule; each type is a family of its own
	order, cost int
	request     func() (Request, bool)
}

// Variants returns at most limit variants, spread over kinds, rules and fields, and sorted by kind. Zero is the default limit.
// A value that Refer supplied is only left out or replaced by one that no record has, so no variant addresses another record.
// A variant may hold templates from Refer that Valid does not: look at its Arguments to see which it uses.
func (in *Inputs) Variants(limit int) []Variant {
	var candidates []candidate
	for i, r := range in.roots {
		if in.mayVary(r) {
			w := &walker{Inputs: in, index: i}
			w.visit(site{w: w, value: r.value, present: r.sent, put: func(node *tree.Node) *tree.Node { return node }})
			candidates = append(candidates, w.found...)
		}
	}
	candidates = append(candidates, in.wholeRequests()...)
	return in.choose(candidates, cmp.Or(limit, defaultLimit))
}

// mayVary keeps a DELETE that picks its records by a filter as it is: a server that ignores a bad filter deletes them all.
func (in *Inputs) mayVary(r root) bool {
	operation := in.Valid.Operation
	return r.value != nil && (operation.Method != "DELETE" || r.at.In == "path" || strings.HasSuffix(operation.Path, "}"))
}

// choose takes, again and again, the candidate least like those taken so far.
func (in *Inputs) choose(candidates []candidate, limit int) (variants []Variant) {
	for i := range candidates {
		c := &candidates[i]
		if c.order, c.family = i, c.Rule; c.Rule == "type" {
			c.family += c.Field.Type
		}
	}
	var chosen []candidate
	rules, fields, kinds := map[string]int{}, map[Field]int{}, map[Kind]int{}
	sent := map[string]bool{string(in.Valid.Arguments().AppendJSON(nil)): true}
	for len(chosen) < limit && len(candidates) > 0 {
		best, lowest := 0, unbounded
		for i := range candidates {
			c := &candidates[i]
			repeats := rules[c.family]
			if alike[c.Rule] > 0 {
				repeats *= 3
			}
			if cost := c.cost + 2*repeats + fields[c.Field] + kinds[c.Kind]/4; cost < lowest {
				best, lowest = i, cost
			}
		}
		c := candidates[best]
		candidates = slices.Delete(candidates, best, best+1)
		request, ok := c.request()
		if !ok {
			continue
		}
		if spelled := string(request.Arguments().AppendJSON(nil)); !sent[spelled] {
			sent[spelled], c.Request = true, request
			chosen = append(chosen, c)
			rules[c.family]++
			fields[c.Field]++
			kinds[c.Kind]++
			if rules[c.family] == alike[c.Rule] {
				candidates = slices.DeleteFunc(candidates, func(other candidate) bool { return other.family == c.family })
			}
		}
	}
	slices.SortFunc(chosen, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.order, b.order)) })
	labels := map[string]int{}
	for _, c := range chosen {
		if labels[c.Label.EN]++; labels[c.Label.EN] > 1 { // a parameter and a property may share a name
			c.Label = lang.Textf("%s (%d)", "%s（%d）", c.Label, labels[c.Label.EN])
		}
		variants = append(variants, c.Variant)
	}
	return variants
}

// wholeRequests are the variants that change no single field.
func (in *Inputs) wholeRequests() (found []candidate) {
	offer := func(kind Kind, rule string, label lang.Text, request Request) {
		variant := Variant{Kind: kind, Rule: rule, Label: label}
		found = append(found, candidate{Variant: variant, request: func() (Request, bool) { return request, true }})
	}
	everything, known := map[int]*tree.Node{}, map[int]*tree.Node{}
	for i, r := range in.roots {
		if !in.mayVary(r) || r.at.In == "path" {
			continue
		}
		at := r.at
		at.full = true
		if full := in.maker.start(r.schema, at); full != nil && len(full.needs) <= len(r.value.needs) {
			everything[i], known[i] = full.node, r.withoutGuesses(full)
		}
		if r.parameter == nil && !r.at.text && (r.value.Type == "object" || r.value.Type == "array") {
			broken := in.request(nil)
			broken.Body, broken.Malformed = tree.NewString(`{"unclosed": [`), true
			offer(Refused, "malformed", lang.Text{EN: "the body is not well-formed JSON", ZH: "请求体不是合法的 JSON"}, broken)
		}
	}
	all, kind := lang.Text{EN: "every optional field is given", ZH: "填写全部可选字段"}, Accepted
	if !maps.Equal(everything, known) {
		kind = Survived
		offer(Accepted, "all-fields", lang.Text{EN: "every optional field with a known value is given", ZH: "填写取值已知的全部可选字段"}, in.request(known))
	}
	offer(kind, "all-fields", all, in.request(everything))
	return found
}
