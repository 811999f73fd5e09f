package guard

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSensitive(t *testing.T) {
	for _, name := range strings.Fields(`password newPassword password2 user[password] PASSWORD_HASH accessToken refresh_token csrftoken _csrf
		Authorization Proxy-Authorization Set-Cookie client_secret X-API-Key APIKey apikey private_key JSESSIONID sessionId X-Auth 登录密码`) {
		if !Sensitive(name) {
			t.Errorf("%s is not sensitive", name)
		}
	}
	for _, name := range strings.Fields(`key keys keyword sort_key tokens_used max_tokens token_type tokenizer author secretary passed
		password_policy token_expires_at Access-Control-Allow-Credentials 用户名`) {
		if Sensitive(name) {
			t.Errorf("%s is sensitive", name)
		}
	}
}

func TestValue(t *testing.T) {
	original := func() any {
		return map[string]any{
			"list": []any{"is 4711", json.Number("4711"), json.Number("5"), nil}, "key 4711": true,
			"secret": map[string]any{"a": "b"}, "pwd": json.Number("1"), "has_password": true,
			"Authorization": "Bearer {{token}}", "password": "{{secret:PASSWORD}}", "token": "x{{y}}",
		}
	}
	want := map[string]any{
		"list": []any{"is ***", Mask, json.Number("5"), nil}, "key ***": true,
		"secret": Mask, "pwd": Mask, "has_password": true,
		"Authorization": "Bearer {{token}}", "password": "{{secret:PASSWORD}}", "token": Mask,
	}
	value := original()
	if diff := cmp.Diff(want, maskerOf("4711").Value(value)) + cmp.Diff(original(), value); diff != "" {
		t.Error(diff)
	}
}

func TestBody(t *testing.T) {
	const part = "--b\r\nContent-Disposition: form-data; name="
	m := maskerOf("pass", "x&y")
	for text, want := range map[string]string{
		`{"a": "b:c", "token" : "x\"y\\", "n": 1}`:      `{"a": "b:c", "token" : "***", "n": 1}`,
		`{"pwd":12,"secret":{"a":["}"]},"token":null}`:  `{"pwd":"***","secret":"***","token":null}`,
		`{"password":"other"}`:                          `{"***word":"***"}`,
		`{"\u5bc6\u7801":"abc","token":"cut sho`:        `{"\u5bc6\u7801":"***","token":"***`,
		`{"data":"{\"token\":\"a\\\"b\",\"n\":\"c\"}"}`: `{"data":"{\"token\":\"***\",\"n\":\"c\"}"}`,
		`{"token":"{{token}}","pwd":{{pin}}}`:           `{"token":"{{token}}","pwd":{{pin}}}`,
		`{"next":"/a?b=1\u0026token=abc","n":1}`:        `{"next":"/a?b=1\u0026token=***","n":1}`,
		`user=ann&user%5Bpwd%5D=a b&next=1`:             `user=ann&user%5Bpwd%5D=***&next=1`,
		`pwd=x&y&next=1`:                                `pwd=***&next=1`,
		`<a href="/r?a=1&amp;token=abc">token=1</a>`:    `<a href="/r?a=1&amp;token=***">token=1</a>`,

		part + "\"pwd\"\r\n\r\na\r\nb\r\n" + part + "\"n\"\r\n\r\nc\r\n--b--": part + "\"pwd\"\r\n\r\n***\r\n" + part + "\"n\"\r\n\r\nc\r\n--b--",
	} {
		if got := m.Body(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestURL(t *testing.T) {
	got := maskerOf("a b").URL("https://ann:pw@shop.test/a%20b?key=1&api_key=2#access_token=3&state=4")
	if want := "https://***@shop.test/***?key=1&api_key=***#access_token=***&state=4"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestHeader(t *testing.T) {
	for _, row := range [][3]string{
		{"Authorization", "Bearer abc", "Bearer ***"},
		{"Authorization", "abc def", "***"},
		{"Authorization", "Bearer {{token}}", "Bearer {{token}}"},
		{"cookie", "a=1; b={{sid}}; c=x=y", "a=***; b={{sid}}; c=***"},
		{"Set-Cookie", "a=1; Path=/\nb=2", "a=***; Path=/\nb=***"},
		{"Location", "/back#id_token=abc", "/back#id_token=***"},
		{"Content-Type", "text/html; charset=utf-8", "text/html; charset=utf-8"},
	} {
		if got := NewMasker().Header(row[0], row[1]); got != row[2] {
			t.Errorf("%s: %s became %s", row[0], row[1], got)
		}
	}
}
