package template

import (
	"encoding/json"
	"encoding/xml"
	"net/url"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sentinel/internal/jsonquery"
)

func expand(text, value string, place Place) (string, error) {
	return NewScope(Sources{Row: map[string]string{"v": value, "base": "https://shop.example", "api": "https://shop.example/v1"}}).Expand(text, place)
}

func TestPlaces(t *testing.T) {
	const refused = "refused"
	for _, test := range []struct {
		place             Place
		text, value, want string
	}{
		{URL, "{{v}}", "https://a.example/x?y=1 2", "https://a.example/x?y=1 2"},
		{URL, "{{api}}/a/{{v}}", "b/c d", "https://shop.example/v1/a/b%2Fc%20d"},
		{URL, "{{api}}{{v}}", "/a?b=1", "https://shop.example/v1/a?b=1"},
		{URL, "/a?q={{v}}#{{v}}", "..", "/a?q=..#.."},
		{URL, "/a/{{v}}.txt", ".", "/a/..txt"},
		{URL, "https://{{v}}.example/", "Shop-2", "https://Shop-2.example/"},
		{URL, "http://localhost:{{v}}/", "8080", "http://localhost:8080/"},
		{URL, "http{{v}}", "://a.example", "http%3A%2F%2Fa.example"},
		{URL, "/a/{{v}}/b", "..", refused},
		{URL, "/a/{{v}}{{v}}", ".", refused},
		{URL, "/a/%2e{{v}}", ".", refused},
		{URL, "{{api}}{{v}}", "/../admin", refused},
		{URL, "/{{v}}/a.example", "", refused},
		{URL, "{{base}}{{v}}", ".other.example", refused},
		{URL, "https://shop.example{{v}}", "@other.example", refused},
		{URL, "https://{{v}}.example/", "other.example/", refused},
		{URL, "https://{{v}}/a", "", refused},
		{JSON, `{"n": {{v}}, "s": "{{v}}"}`, "5", `{"n": 5, "s": "5"}`},
		{JSON, `{"\"": {{v}}}`, `1, "b": 2`, `{"\"": "1, \"b\": 2"}`},
		{JSON, "{{v}}", `{"whole": true}`, `{"whole": true}`},
		{JSONPath, "$.a[{{v}}].b_{{v}}", "2", "$.a[2].b_2"},
		{JSONPath, "{{v}}[0]", "$.a", "$.a[0]"},
		{JSONPath, "$.{{v}}", "*", refused},
		{CSS, `[title="{{v}}"]`, `"], a`, `[title="\22 \5d \2c \20 a"]`},
		{CSS, "#{{v}} li:nth-child({{v}}) #row-{{v}}", "12", `#\31 2 li:nth-child(12) #row-12`},
		{CSS, "{{v}}", "#a > b", "#a > b"},
	} {
		got, err := expand(test.text, test.value, test.place)
		if err != nil {
			got = refused
		}
		if got != test.want {
			t.Errorf("%s with %q: got %s (%v), want %s", test.text, test.value, got, err, test.want)
		}
	}
}

// Each reader is the real parser of its place, and returns every copy of the value that it finds.
func TestAValueStaysOneValue(t *testing.T) {
	for name, test := range map[string]struct {
		place Place
		text  string
		read  func(text, value string) ([]string, error)
	}{
		"URL": {URL, "/a/x{{v}}/b?q={{v}}&z=1", func(text, _ string) ([]string, error) {
			address, err := url.Parse(text)
			if err != nil {
				return nil, err
			}
			segment, err := url.PathUnescape(strings.Split(address.EscapedPath(), "/")[2][1:])
			return []string{segment, address.Query().Get("q")}, err
		}},
		"form": {Form, "a={{v}}&a={{v}}", func(text, _ string) ([]string, error) {
			form, err := url.ParseQuery(text)
			return form["a"], err
		}},
		"JSON": {JSON, `["{{v}}", {{v}}]`, func(text, _ string) (found []string, err error) {
			err = json.Unmarshal([]byte(text), &found)
			return found, err
		}},
		"XML": {XML, `<r a='{{v}}'><b>{{v}}</b><b><![CDATA[{{v}}]]></b></r>`, func(text, _ string) ([]string, error) {
			var root struct {
				A string   `xml:"a,attr"`
				B []string `xml:"b"`
			}
			err := xml.Unmarshal([]byte(text), &root)
			return append(root.B, root.A), err
		}},
		"JSONPath": {JSONPath, `$[?@ == '{{v}}' && @ == "{{v}}" && @ == {{v}}]`, func(text, value string) (found []string, err error) {
			selected, _, err := jsonquery.Select([]any{value, value, value + "x"}, text)
			list, _ := selected.([]any)
			for _, item := range list {
				found = append(found, item.(string))
			}
			return found, err
		}},
		"regexp": {Regexp, "^({{v}})-({{v}})$", func(text, value string) ([]string, error) {
			pattern, err := regexp.Compile(text)
			if err != nil {
				return nil, err
			}
			return pattern.FindStringSubmatch(value + "-" + value)[1:], nil
		}},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			value := rapid.StringMatching(`(["'\\/&<>#?%+=.*|(){}\[ \n\ta登]|\]\]>|\{\{v\}\}){0,8}`).Draw(t, "value")
			text, err := expand(test.text, value, test.place)
			if err != nil {
				t.Fatal(err)
			}
			found, err := test.read(text, value)
			if err != nil || len(found) < 2 || !reflect.DeepEqual(found[1:], found[:len(found)-1]) || found[0] != value {
				t.Fatalf("%s holds %q, %v", text, found, err)
			}
		}))
	}
}
