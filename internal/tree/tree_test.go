package tree

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func asJSON(documents ...*Node) string { return string(NewList(documents...).AppendJSON(nil)) }

func TestYAMLKeepsOrderAndSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"z: 1\na: 2": `[{"z":1,"a":2}]`,
		"[007, 0x1F, 1.10, 1e3, +1, .5, 1874312096553242625]":    `[["007","0x1F",1.10,1e3,"+1",".5",1874312096553242625]]`,
		`[no, True, ~, null, "null", 2027-01-02, !!str 5]`:       `[["no",true,null,null,"null","2027-01-02","5"]]`,
		"a: <b> & c\nb: |\n  1\n":                                `[{"a":"<b> & c","b":"1\n"}]`,
		"{url: /s?q=1&t=a:b}":                                    `[{"url":"/s?q=1&t=a:b"}]`,
		"---\n# none\n---\na: 1\n---\nb: 2\n...\n":               `[{"a":1},{"b":2}]`,
		"a: &x [1]\n---\nb: *x":                                  `[{"a":[1]},{"b":[1]}]`,
		"- &a {k: 1, m: 1}\n- &b {k: 2}\n- {<<: [*b, *a], m: 3}": `[[{"k":1,"m":1},{"k":2},{"m":3,"k":2}]]`,
		`{"<<": 1}`: `[{"<<":1}]`,
	} {
		documents, err := ParseYAML(text, Limits{})
		if got := asJSON(documents...); err != nil || got != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestPositionsCountCharacters(t *testing.T) {
	const text = "{\n  \"名称\": [\"𠮷\", true]}"
	fromJSON, jsonErr := ParseJSON(text)
	fromYAML, yamlErr := ParseYAML(text, Limits{})
	if err := errors.Join(jsonErr, yamlErr); err != nil {
		t.Fatal(err)
	}
	for _, root := range []*Node{fromJSON, fromYAML[0]} {
		list := root.Members[0].Value
		got := []Position{root.Members[0].Position, list.Position, list.Items[1].Position}
		if want := []Position{{2, 3}, {2, 9}, {2, 15}}; !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestYAMLErrors(t *testing.T) {
	aliases := func(first string) string {
		text := "a0: &a0 " + first + "\n"
		for i := range 40 {
			text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
		}
		return text
	}
	for _, test := range []struct {
		text   string
		limits Limits
		want   string
	}{
		{"a: 1\na: 2", Limits{}, `line 2, column 1: the key "a" appears twice`},
		{"a: &x [*x]", Limits{}, "inside its own anchor"},
		{"a: *x", Limits{}, "unknown anchor"},
		{"<<: 1", Limits{}, "<< merges a map"},
		{"[a]: 1", Limits{}, "a key must be text"},
		{"a: 1\nb: x\x07", Limits{}, "line 2, column 5"},
		{strings.Repeat("[", 1<<20), Limits{}, "limits.depth"},
		{strings.Repeat("- ", 101) + "a", Limits{}, "limits.depth"},
		{aliases("1"), Limits{}, "limits.nodes"},
		{aliases("1"), Limits{Depth: 5}, "line 6, column 10: lists and maps are nested more than 5"},
		{aliases(strings.Repeat("x", 64_000)), Limits{Nodes: 5000}, "line 3, column 15: the file grows"},
	} {
		if _, err := ParseYAML(test.text, test.limits); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.30q: got %v, want %q", test.text, err, test.want)
		}
	}
}

func TestABrokenDocumentHidesNoOther(t *testing.T) {
	documents, err := ParseYAML("a: 1\n---\nb: [x] y\n---\nc: 3\n---\nd: \"x\" y\n", Limits{})
	faults, _ := errors.AsType[Errors](err)
	if len(faults) != 2 || faults[0].Line != 3 || faults[1].Line != 7 || asJSON(documents...) != `[{"a":1},{"c":3}]` || documents[1].Line != 5 {
		t.Errorf("got %s and %v", asJSON(documents...), err)
	}
}

func TestJSONErrors(t *testing.T) {
	for text, want := range map[string]string{
		``:                    "ends before",
		`{"a": [1`:            "ends before",
		"{\"a\":1,\n\"a\":2}": `line 2, column 1: the key "a" appears twice`,
		`[1,]`:                "column 3: invalid JSON: remove the comma",
		"[1, // one\n2]":      "no comments",
		`1 2`:                 "column 3: invalid JSON: more text",
		`{a: 1}`:              "column 2: invalid JSON",
	} {
		if _, err := ParseJSON(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestNearest(t *testing.T) {
	names := []string{"name", "target", "contains", "not_contains", "has_text", "x", "用户名"}
	for word, want := range map[string]string{
		"nmae": "name", "Target": "target", "contain": "contains", "notContains": "not_contains", "text": "has_text",
		"用户": "用户名", "y": "", "colour": "", "": "",
	} {
		if got := Nearest(word, names); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}

func values(depth int) *rapid.Generator[any] {
	text := rapid.StringMatching(`[ -~\n\té登𠮷]{0,8}`)
	choices := []*rapid.Generator[any]{
		rapid.Just[any](nil), rapid.Bool().AsAny(), text.AsAny(),
		rapid.Map(rapid.StringMatching(`-?(0|[1-9][0-9]{0,24})(\.[0-9]{1,3})?(e-?[0-9])?`), func(s string) any { return json.Number(s) }),
	}
	if depth > 0 {
		choices = append(choices, rapid.SliceOfN(values(depth-1), 0, 4).AsAny(), rapid.MapOfN(text, values(depth-1), 0, 4).AsAny())
	}
	return rapid.OneOf(choices...)
}

func TestBothParsersReadBackWhatIsWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := values(3).Draw(t, "value")
		text := string(FromValue(value).AppendJSON(nil))
		fromJSON, jsonErr := ParseJSON(text)
		fromYAML, yamlErr := ParseYAML(text, Limits{})
		if err := errors.Join(jsonErr, yamlErr); err != nil {
			t.Fatal(text, err)
		}
		if !reflect.DeepEqual(fromJSON.Value(), value) || !reflect.DeepEqual(fromYAML[0].Value(), value) {
			t.Fatalf("%s became %s", text, asJSON(fromJSON, fromYAML[0]))
		}
	})
}

func FuzzParseYAML(f *testing.F) {
	for _, seed := range []string{"a: &x [1, {b: c}]\nd: {<<: *x}\n---\n- 'q' # c\n- |\n  x", "- [P0] a\n---\n{{a}}", "? [a]\n: !t b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		documents, err := ParseYAML(text, Limits{Nodes: 1000})
		if _, ok := errors.AsType[Errors](err); err != nil && !ok {
			t.Fatalf("an error with no position: %v", err)
		}
		if written := asJSON(documents...); !json.Valid([]byte(written)) {
			t.Fatalf("not JSON: %s", written)
		}
	})
}

func FuzzParseJSON(f *testing.F) {
	f.Add(`{"a": [1.0, "é\n", null, true]}`)
	f.Add(`[1,]`)
	f.Fuzz(func(t *testing.T, text string) {
		node, err := ParseJSON(text)
		if err != nil {
			return
		}
		var want any
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&want); err != nil || !reflect.DeepEqual(node.Value(), want) {
			t.Fatalf("got %#v, but the standard library gets %#v, %v", node.Value(), want, err)
		}
	})
}
