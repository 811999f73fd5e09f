package template

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/tree"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func yaml(t *testing.T, text string) *tree.Node {
	t.Helper()
	documents, err := tree.ParseYAML(text, tree.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return documents[0]
}

func expectText(t *testing.T, scope *Scope, text, want string) {
	t.Helper()
	if got, err := scope.Text(text); got != want || err != nil {
		t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
	}
}

func secrets(values map[string]string) func(string) (string, bool) {
	return func(name string) (string, bool) { value, ok := values[name]; return value, ok }
}

func TestWhichSourceWins(t *testing.T) {
	scope := NewScope(Sources{
		Row:       map[string]string{"a": "row", "b": "row"},
		Overrides: map[string]string{"a": "flag", "b": "flag", "c": "flag"},
		Vars:      yaml(t, "{a: vars, b: vars, c: vars, d: vars}"),
		Stored:    func(name string) (*tree.Node, bool) { return tree.NewString("stored"), name == "a" },
	})
	flow := scope.Flow(yaml(t, "{d: default, e: '{{a}} default'}"), map[string]any{"a": "with"})
	flow.Set("a", "extracted")
	expectText(t, scope, "{{a}} {{b}} {{c}} {{d}} {{var:a}}", "extracted row flag vars stored")
	expectText(t, flow, "{{a}} {{b}} {{c}} {{d}} {{e}}", "with row flag vars with default")
	if _, err := scope.Text("{{e}}"); err == nil {
		t.Error("a flow's variable leaked into the case")
	}
	if !scope.IsSet("a") || scope.IsSet("b") {
		t.Error("only what a step has set counts as set")
	}
}

func TestText(t *testing.T) {
	scope := NewScope(Sources{
		Row:  map[string]string{"Time: start": "9", "姓名": "{{secret:KEY}}"},
		Vars: yaml(t, "{price: 1.10, list: [1, <a>], again: '{{姓名}}'}"),
		Now:  func() time.Time { return time.Date(2028, 1, 31, 23, 0, 0, 0, time.FixedZone("", -5*3600)) },
	})
	for text, want := range map[string]string{
		"{{ price }} {{list}} {{Time: start}}":     `1.10 [1,"<a>"] 9`,
		"{{姓名}} {{again}}":                         "{{secret:KEY}} {{secret:KEY}}",
		"{{{{price}} {{{price}}} {{{{{{price}} }}": "{{price}} {1.10} {{1.10 }}",
		"{{date:today}} {{date:+3d}} {{date:-1w}}": "2028-01-31 2028-02-03 2028-01-24",
		"{{date:+1m}} {{date:+1y}}":                "2028-02-29 2029-01-31",
	} {
		expectText(t, scope, text, want)
	}
}

func TestAWholeTemplateKeepsItsType(t *testing.T) {
	scope := NewScope(Sources{Row: map[string]string{"qty": " 5", "tags": `["a"]`, "on": "TRUE", "key": "k"}})
	scope.Set("id", json.Number("1874312096553242625"))
	got, err := scope.Node(yaml(t, `{z: "{{id}}", "{{key}}": ["{{id|text}}", "#{{id}}", "{{qty}}", "{{qty|number}}", "{{tags|json}}", "{{on|json}}"]}`))
	want := `{"z":1874312096553242625,"k":["1874312096553242625","#1874312096553242625"," 5",5,["a"],true]}`
	if err != nil || string(got.AppendJSON(nil)) != want {
		t.Errorf("got %s, %v", got.AppendJSON(nil), err)
	}
}

func TestMocks(t *testing.T) {
	const all = "{{mock:phone}} {{mock:email}} {{mock:uuid}} {{mock:random:5}}"
	shape := regexp.MustCompile(`^13\d{9} \w+@example\.com [0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12} [0-9a-z]{5}$`)
	start := func(seed uint64) (*Scope, string) {
		scope := NewScope(Sources{Seed: seed, Vars: tree.NewMap().Set("once", tree.NewString(all))})
		text, err := scope.Text("{{once}}")
		if err != nil || !shape.MatchString(text) {
			t.Fatalf("got %q, %v", text, err)
		}
		return scope, text
	}
	scope, first := start(7)
	_, repeated := start(7)
	_, other := start(8)
	fresh, _ := scope.Text(all)
	if repeated != first || other == first || fresh == first {
		t.Errorf("first %q, same seed %q, next seed %q, next use %q", first, repeated, other, fresh)
	}
	expectText(t, scope.Flow(nil, nil), "{{once}}", first)
}

// The codes are those of RFC 6238, appendix B.
func TestOneTimeCodes(t *testing.T) {
	var derived []string
	scope := NewScope(Sources{
		Secret: secrets(map[string]string{
			"KEY": "gezd gnbv gy3t qojq gezd gnbv gy3t qojq", "URL": "otpauth://totp/shop?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&digits=8",
		}),
		Derived: func(value string) { derived = append(derived, value) },
		Now:     func() time.Time { return time.Unix(1111111109, 0) },
	})
	expectText(t, scope, "{{totp:KEY}} {{totp:URL}}", "081804 07081804")
	if !reflect.DeepEqual(derived, []string{"081804", "07081804"}) {
		t.Errorf("derived %q", derived)
	}
}

func TestFailuresAreDataAndQuoteNoSecret(t *testing.T) {
	vars := "{email: a, hidden: 'x{{secret:KEY}}', ping: '{{pong}}', pong: '{{ping}}', clash: {a: 1, '{{email}}': 2}, text0: " + strings.Repeat("x", 1<<20)
	for i := range 40 {
		vars += fmt.Sprintf(", text%d: '{{text%d}}{{text%[2]d}}', list%[1]d: ['{{list%[2]d}}', '{{list%[2]d}}']", i+1, i)
	}
	scope := NewScope(Sources{Vars: yaml(t, vars+", list0: '{{text0}}'}"), Secret: secrets(map[string]string{"KEY": "hunter-1"})})
	for text, want := range map[string]string{
		"{{emial}}":         "did you mean {{email}}?",
		"{{var:email}}":     "--var email=",
		"{{secret:TOKEN}}":  "SENTINEL_SECRET_TOKEN",
		"{{totp:KEY}}":      "not a TOTP key",
		"{{email|number}}":  "“a” is not a number",
		"{{hidden|number}}": "the secret value is not a number",
		"{{hidden|json}}":   "the secret value is not JSON",
		"{{ping}}":          "ping → pong → ping",
		"{{clash}}":         "turn out the same",
		"{{text40}}":        "more than 64 MB",
		"{{list40}}":        "more than 64 MB",
		"{{":                "malformed",
	} {
		_, err := scope.Text(text)
		if err == nil {
			t.Fatalf("%s did not fail", text)
		}
		got := failure.From(err)
		if all := fmt.Sprintf("%+v", *got); got.Class != failure.Data || !strings.Contains(all, want) || strings.Contains(all, "hunter") || strings.Contains(all, "%!") {
			t.Errorf("%s: got %s", text, all)
		}
	}
}

func TestMalformedTemplates(t *testing.T) {
	for _, text := range []string{
		"{{}}", "{{a", "{{a {{b}}", "{{a|}}", "{{a|upper}}", "{{env:HOME}}", "{{secret:}}", "{{secret:a-b}}",
		"{{mock:nope}}", "{{mock:random}}", "{{mock:random:0}}", "{{date:3}}", "{{date:+99999999d}}",
	} {
		if Check(text) == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("a {{x|json}} {{{{ {{{date:+1m}}} {{mock:random:3}}")
	f.Fuzz(func(t *testing.T, text string) {
		scope := NewScope(Sources{Row: map[string]string{"x": "1"}})
		expectText(t, scope, Escape(text), text)
		for _, place := range []Place{Plain, URL, JSON, JSONPath, CSS, XML, Form, Regexp} {
			if _, err := scope.Expand(text, place); err == nil && Check(text) != nil {
				t.Fatalf("%q is malformed and still expands", text)
			}
		}
	})
}
