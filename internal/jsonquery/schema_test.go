package jsonquery

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestViolations(t *testing.T) {
	for _, row := range []struct{ schema, value, want string }{
		{
			`{"required":["id"],"properties":{"rows":{"items":{"properties":{"unit price":{"type":"number"}}}}}}`,
			`{"rows":[{},{"unit price":"5"}]}`,
			`$.rows[1]["unit price"]: got string, want number | $: missing property 'id'`,
		},
		{`{"additionalProperties":false}`, `{"b":1,"a":1}`, `$: additional properties 'a', 'b' not allowed`},
		{`{"format":"date"}`, `"2027-02-30"`, `$: "2027-02-30" is not a valid date`},
		{`{"format":"int64","const":9007199254740993001}`, `9007199254740993002`, `$: value must be 9007199254740993001`},
		{`{"pattern":"^(?!x)[\\w\\-]+\\_$"}`, `"a-b_"`, ``},
		{`{"pattern":"^\\p{L}+$"}`, `"茶"`, ``},
		{`{"pattern":"^\\d+$"}`, `"12\n"`, `$: "12\n" does not match the pattern ^\d+$`},
		{`{"type":"string","enum":["a"],"nullable":true}`, `null`, ``},
		{`{"type":"string","nullable":true}`, `1`, `$: got number, want null or string`},
		{`{"$defs":{"a":{"type":"object"}},"$ref":"#/$defs/a","nullable":true}`, `null`, ``},
		{`{"properties":{"default":{"type":"string","nullable":true}}}`, `{"default":null}`, ``},
		{`{"const":{"type":"file"}}`, `{"type":"file"}`, ``},
		{`{"minimum":1,"exclusiveMinimum":true}`, `1`, `$: exclusiveMinimum: got 1, want 1`},
		{`{"maximum":1,"exclusiveMaximum":false}`, `1`, ``},
		{`{"$schema":"http://json-schema.org/draft-04/schema#","minimum":1,"exclusiveMinimum":true}`, `2`, ``},
		{`{"anyOf":[{"type":"string"},{"type":"null"}]}`, `1`, `$: fits none of the alternatives ($: got number, want null; $: got number, want string)`},
		{`{"minimum":1}`, `1e999999999`, `$: the number 1e999999999 has too many digits to be checked`},
		{`{"not":{"pattern":"^(a|aa|(?=a)a)+\\1b$"}}`, `"` + strings.Repeat("a", 80) + `cb"`, `$: the pattern "^(a|aa|(?=a)a)+\\1b$" took longer than 1s`},
	} {
		schema, err := CompileSchema([]byte(row.schema))
		if err != nil {
			t.Errorf("%s: %v", row.schema, err)
		} else if got := strings.Join(schema.Violations(mustParse(t, row.value)), " | "); got != row.want {
			t.Errorf("%s on %s: %s", row.schema, row.value, got)
		}
	}
}

func TestCompileSchemaNamesTheCause(t *testing.T) {
	file := filepath.Join(t.TempDir(), "other.json")
	if err := os.WriteFile(file, []byte(`{}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for schema, want := range map[string]string{
		`{"$ref":"file://` + filepath.ToSlash(file) + `"}`: "never loaded",
		`{"$ref":"other.json"}`:                            "refers to other.json",
		`{"$ref":"#/$defs/absent"}`:                        "#/$defs/absent",
		`{"required":"id"}`:                                "$.required: got string, want array",
		`{"pattern":"("}`:                                  "$.pattern",
		`{`:                                                "not JSON",
	} {
		if _, err := CompileSchema([]byte(schema)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", schema, err)
		}
	}
}
