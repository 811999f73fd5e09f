package sample

import (
	"bytes"
	"image/png"
	"strings"
	"testing"
)

func TestValidBodies(t *testing.T) {
	const schemas = `Loop: {type: object, required: [next], properties: {next: {$ref: '#/components/schemas/Loop'}}},
		Tree: {type: object, required: [kids], properties: {kids: {type: array, items: {$ref: '#/components/schemas/Tree'}}}},
		Cat: {type: object, required: [kind, lives], properties: {kind: {type: string}, lives: {type: integer, maximum: 9}}},
		Dog: {type: object, required: [kind, bark], properties: {kind: {type: string}, bark: {type: boolean}}}`
	for _, c := range []struct{ name, field, schema, want string }{
		{"enum before example", "x", "{enum: [a, b], example: c}", `"a"`},
		{"example before default", "x", "{type: integer, example: 7, default: 8}", `7`},
		{"a broken example is passed over", "x", "{type: integer, maximum: 5, example: 7, default: 4}", `4`},
		{"format", "x", "{type: string, format: date}", `"{{date:+1d}}"`},
		{"an end follows its start", "endDate", "{type: string}", `"{{date:+30d}}"`},
		{"a Chinese name", "联系人邮箱", "{type: string}", `"{{mock:email}}"`},
		{"pattern", "x", `{type: string, pattern: '^[A-Z]{2}-\d{3}$'}`, `"AA-111"`},
		{"bounds and a multiple", "x", "{type: number, exclusiveMinimum: 10, multipleOf: 0.25}", `10.25`},
		{"a unique name", "name", "{type: string, example: Tea Towel}", `"Tea Towel {{mock:random:6}}"`},
		{"a unique name within its limit", "name", "{type: string, maxLength: 6}", `"t{{mock:random:5}}"`},
		{"the name of something else", "server_name", "{type: string, example: main}", `"main"`},
		{"an ID is not the example's", "owner_id", "{type: integer, example: 1}", `2147482647`},
		{"a URL is not the example's", "hook", "{type: string, format: uri, example: 'https://corp.test/x'}", `"https://example.com/test"`},
		{"nor is a host in any other field", "x", "{type: string, default: db.corp.com}", `"test"`},
		{"a phone number is not the example's", "mobile", "{type: string, example: '13912345678'}", `"{{mock:phone}}"`},
		{"a phone number keeps its spelling", "to", "{type: string, example: '+14155552671'}", `"+12025550142"`},
		{"a phone number fits its pattern", "tel", `{type: string, pattern: '^\d{3}-\d{3}-\d{4}$', example: 415-867-5309}`, `"202-555-0142"`},
		{"a phone number as a number", "phone", "{type: integer, example: 4158675309}", `2025550142`},
		{"an e-mail address is not the example's", "to", "{type: string, example: ann@corp.de}", `"test"`},
		{"a public key is asked for", "key", "{type: string, description: An armored SSH key}", `"{{var:test_key}}"`},
		{"braces stay text", "x", "{type: string, example: 'Hi {{user}}'}", `"Hi {{{{user}}"`},
		{"a secret", "newPassword", "{type: string, example: hunter2}", `"{{secret:NEW_PASSWORD}}"`},
		{"a secret by its format", "pin", "{type: integer, format: password}", `"{{secret:PIN|number}}"`},
		{"different items", "x", "{type: array, minItems: 3, uniqueItems: true, items: {type: integer}}", `[1,2,3]`},
		{"a circle that can end", "x", "{$ref: '#/components/schemas/Tree'}", `{"kids":[{"kids":[]}]}`},
		{"a circle that cannot", "x", "{$ref: '#/components/schemas/Loop'}", `{"next":{"next":"{{var:next|json}}"}}`},
		{"no value at all", "x", "{type: integer, minimum: 3, maximum: 2}", `"{{var:x|number}}"`},
		{"a huge list", "x", "{type: array, minItems: 2000000000, items: {type: string}}", `"{{var:x|json}}"`},
		{"a discriminator", "x", "{oneOf: [{$ref: '#/components/schemas/Cat'}, {$ref: '#/components/schemas/Dog'}], " +
			"discriminator: {propertyName: kind, mapping: {cat: '#/components/schemas/Cat'}}}", `{"kind":"cat","lives":1}`},
		{"read-only is left out", "x", "{required: [at, n], properties: {at: {readOnly: true}, n: {type: integer}, o: {}}}", `{"n":1}`},
		{"nothing is marked as required", "x", "{properties: {id: {type: integer}, title: {type: string}, token: {}, more: {}}}",
			`{"title":"test{{mock:random:8}}"}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			schema := "{type: object, required: [" + c.field + "], properties: {" + c.field + ": " + c.schema + "}}"
			in := inputs(t, "post /things", body(jsonType, schema), strings.ReplaceAll(schemas, "\n\t\t", " "), nil)
			if got := string(in.Valid.Body.Get(c.field).AppendJSON(nil)); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			asks := strings.Contains(c.want, "{{var:") || strings.Contains(c.want, "{{secret:")
			if asks != (len(in.Needs) == 1) || asks && in.Needs[0].Why.ZH == "" {
				t.Errorf("the needs are %+v", in.Needs)
			}
		})
	}
}

func TestAGuessedTextNeedNotBeAccepted(t *testing.T) {
	schema := "{required: [title], properties: {title: {type: string}, mode: {type: string}, note: {type: string}}}"
	sent := map[Kind]string{}
	for _, variant := range inputs(t, "post /things", body(jsonType, schema), "", nil).Variants(0) {
		if variant.Rule == "all-fields" {
			sent[variant.Kind] = spelled(variant.Request)
		}
	}
	if !strings.Contains(sent[Accepted], "note") || strings.Contains(sent[Accepted], "mode") || !strings.Contains(sent[Survived], "mode") {
		t.Error(sent)
	}
}

func TestArguments(t *testing.T) {
	const (
		list   = "schema: {type: array, minItems: 2, items: {type: string}, example: [a, b]}"
		object = "schema: {type: object, required: [r, g], properties: {r: {type: integer}, g: {enum: ['x y']}}}"
		form   = "{type: object, required: [a, tags, o], properties: {a: {enum: ['<b>']}, tags: {type: array, items: {type: integer}}, " +
			"o: {required: [n], properties: {n: {type: integer}}}}}"
	)
	parameter := func(rest string) string { return "parameters: [{name: p, required: true, " + rest + "}]" }
	for _, c := range []struct{ path, operation, want string }{
		{"/a", parameter("in: query, " + list), `"query":{"p":["a","b"]}`},
		{"/a", parameter("in: query, explode: false, " + list), `"query":{"p":"a,b"}`},
		{"/a", parameter("in: query, style: pipeDelimited, explode: false, " + list), `"query":{"p":"a|b"}`},
		{"/a", parameter("in: query, " + object), `"query":{"r":1,"g":"x y"}`},
		{"/a", parameter("in: query, style: deepObject, " + object), `"query":{"p[r]":1,"p[g]":"x y"}`},
		{"/a", parameter("in: query, content: {application/json: {" + object + "}}"), `"query":{"p":"{\"r\":1,\"g\":\"x y\"}"}`},
		{"/a", parameter("in: header, " + list), `"headers":{"p":"a,b"}`},
		{"/a", parameter("in: cookie, schema: {type: integer}"), `"headers":{"Cookie":"p=1"}`},
		{"/a/{p}", parameter("in: path, schema: {enum: ['{{a?b}}']}"), `"POST /a/%7B%7Ba%3Fb%7D%7D"`},
		{"/a/{p}", parameter("in: path, example: admin, schema: {type: string}"), `"POST /a/test{{mock:random:8}}"`},
		{"/a/{p}", parameter("in: path, style: matrix, explode: true, " + object), `"POST /a/;r=2147482647;g=x%20y"`},
		{"/a/{p}", parameter("in: path, style: label, schema: {enum: [x]}"), `"POST /a/.x"`},
		{"/a", body("application/x-www-form-urlencoded", form), `"form":{"a":"<b>","tags":[1],"o":"{\"n\":1}"}`},
		{"/a", body("application/xml", form), `"body":"<root><a>&lt;b&gt;</a><tags>1</tags><o><n>1</n></o></root>"`},
		{"/a", body("application/merge-patch+json", "{type: object}"), `{"Content-Type":"application/merge-patch+json"},"json":{}`},
		{"/a", body("*/*", "{type: string, format: binary}"), `{"Content-Type":"application/octet-stream"},"body":"test"`},
		{"/a", "requestBody: {content: {application/xml: {}, application/json: {}}}", `"POST /a","json":{}`},
	} {
		if got := spelled(inputs(t, "post "+c.path, c.operation, "", nil).Valid); !strings.Contains(got, c.want) {
			t.Errorf("%s\ngot  %s\nwant %s", c.operation, got, c.want)
		}
	}
}

func TestAnUploadBringsItsFile(t *testing.T) {
	for _, mediaType := range []string{"multipart/form-data", jsonType} {
		request := inputs(t, "post /a", body(mediaType, "{properties: {avatar: {type: string, format: binary}}}"), "", nil).Valid
		if got := spelled(request); !strings.Contains(got, `"multipart":{"avatar":{"file":"sample.png"}}`) {
			t.Errorf("got %s", got)
		}
		if _, err := png.Decode(bytes.NewReader(request.Files()["sample.png"])); err != nil {
			t.Error(err)
		}
	}
}

func TestSigningInTakesARealAccount(t *testing.T) {
	schema := "{required: [username, password], properties: {username: {type: string, example: admin}, password: {type: string}}}"
	got := spelled(inputs(t, "post /login", body(jsonType, schema), "", nil).Valid)
	if !strings.Contains(got, `{"username":"{{var:username}}","password":"{{secret:PASSWORD}}"}`) {
		t.Errorf("got %s", got)
	}
}
