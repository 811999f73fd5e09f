package match

import (
	"encoding/json"
	"strings"
	"testing"

	"sentinel/internal/lang"
)

const missing = "missing"

func decode(text string) (value any, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

func check(t *testing.T, mode Mode, observed, expected string) Check {
	t.Helper()
	matchers, err := decode(expected)
	if err != nil {
		t.Fatal(err)
	}
	c := Check{Mode: mode, Expected: matchers.(map[string]any), Missing: observed == missing}
	if !c.Missing {
		if c.Observed, err = decode(observed); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

func TestHolds(t *testing.T) {
	for _, row := range []struct {
		mode               Mode
		observed, expected string
		holds              bool
	}{
		{JSON, `19.90`, `{"equals":19.9}`, true},
		{JSON, `-0.0`, `{"equals":0}`, true},
		{JSON, `9007199254740993001`, `{"equals":9007199254740993002}`, false},
		{JSON, `1e999999999`, `{"gt":9e999999998,"equals":10e999999998}`, true},
		{JSON, `"1"`, `{"equals":1}`, false},
		{JSON, `"1"`, `{"not_equals":1}`, true},
		{JSON, `{"a":[1.0,null]}`, `{"equals":{"a":[1,null]}}`, true},
		{JSON, `{"a":null}`, `{"equals":{"b":null}}`, false},
		{JSON, `null`, `{"exists":true,"equals":null,"not_empty":false}`, true},
		{JSON, `null`, `{"exists":false}`, false},
		{JSON, missing, `{"exists":false}`, true},
		{JSON, missing, `{"exists":false,"not_equals":1}`, false},
		{JSON, missing, `{"equals":null}`, false},
		{JSON, missing, `{"not_empty":false}`, false},
		{JSON, `12`, `{"not_contains":"x"}`, false},
		{JSON, `null`, `{"not_contains":"x"}`, false},
		{JSON, `"text"`, `{"not_contains":["x"]}`, false},
		{JSON, `[1,2]`, `{"contains":2.0,"not_contains":3}`, true},
		{JSON, `[1,2]`, `{"not_contains":"1"}`, false},
		{JSON, `[1,2]`, `{"not_contains":null}`, true},
		{JSON, `[]`, `{"not_contains":"a"}`, true},
		{JSON, `["a b"]`, `{"contains":"a"}`, false},
		{JSON, `[{"id":1,"n":2}]`, `{"not_contains":{"id":1}}`, false},
		{JSON, `[{"id":1,"n":2}]`, `{"contains":{"id":1},"not_contains":{"id":2}}`, true},
		{JSON, `{"a":1,"b":2}`, `{"contains":"a","not_contains":{"a":2},"length":2}`, true},
		{JSON, `"12"`, `{"gt":1}`, false},
		{JSON, `12`, `{"gt":"11.5","lte":12,"gte":12,"lt":13}`, true},
		{JSON, `12`, `{"lt":12}`, false},
		{JSON, `12`, `{"length":2}`, false},
		{JSON, `null`, `{"matches":"null"}`, false},
		{JSON, `[1,2]`, `{"each":{"gt":0},"length":{"gte":2}}`, true},
		{JSON, `[1,0]`, `{"each":{"gt":0}}`, false},
		{JSON, `[]`, `{"each":{"gt":0}}`, false},
		{JSON, `0`, `{"not_empty":true}`, true},
		{JSON, `" "`, `{"not_empty":true}`, false},
		{JSON, `1`, `{}`, false},
		{JSON, `1`, `{"equals":1,"equal":1}`, false},
		{Text, `"42"`, `{"equals":42}`, true},
		{Text, `"a  b"`, `{"equals":"a b"}`, false},
		{Text, `"工作台"`, `{"length":3,"matches":"^工"}`, true},
		{Text, `"a"`, `{"not_contains":""}`, false},
		{Text, `null`, `{"not_contains":"a"}`, false},
		{Page, `" a\u00a0\u3000\n b\u200b "`, `{"equals":"a  b"}`, true},
		{Page, `["a ","2"]`, `{"equals":["a",2]}`, true},
		{Page, `["a","b"]`, `{"equals":["b","a"]}`, false},
		{Page, `"¥1,299.50"`, `{"gt":1299,"lt":1300}`, true},
		{Page, `"-$5"`, `{"lt":0}`, true},
		{Page, `"3 件"`, `{"gte":3}`, true},
		{Page, `"3万"`, `{"lt":10}`, false},
		{Page, `"1.2k"`, `{"lt":10}`, false},
		{Page, `"3 of 9"`, `{"gt":0}`, false},
		{Page, `"1,5"`, `{"gt":0}`, false},
		{Page, `""`, `{"lt":1}`, false},
		{Number, `3`, `{"equals":"3","lt":"4"}`, true},
		{Number, `"soon"`, `{"not_equals":3}`, false},
		{Status, `204`, `{"equals":"2XX"}`, true},
		{Status, `404`, `{"equals":[200,"404"]}`, true},
		{Status, `500`, `{"equals":["2xx",404]}`, false},
		{URL, `"/login?next=/home"`, `{"contains":"/home"}`, false},
		{URL, `"/#/login?next=/home"`, `{"not_contains":"/home","contains":"/login"}`, true},
		{URL, `"/login?next=%2Fhome"`, `{"contains":"next=/home"}`, true},
		{URL, `"/orders"`, `{"contains":"/order"}`, false},
		{URL, `"/home-old"`, `{"contains":"/home"}`, false},
		{URL, `"/home-old/home/2"`, `{"contains":"/home"}`, true},
		{URL, `"/订单详情"`, `{"contains":"/订单"}`, false},
		{URL, `"/%e8%ae%a2%E5%8D%95?q=a+b"`, `{"equals":"/订单?q=a b","contains":"/%E8%AE%A2单"}`, true},
		{URL, `"/a?id=55"`, `{"contains":"/a?id=5"}`, false},
		{URL, `"/login"`, `{"contains":"/"}`, false},
		{URL, `"/#/login"`, `{"contains":"/"}`, false},
		{URL, `"/shop/?a=1"`, `{"contains":"/"}`, true},
		{URL, `"/login"`, `{"not_contains":"https://shop.test/login"}`, false},
	} {
		c := check(t, row.mode, row.observed, row.expected)
		if c.Holds() != row.holds || c.Mismatch().IsZero() != row.holds {
			t.Errorf("%s %s against %s: holds %v (%s)", row.mode, row.observed, row.expected, c.Holds(), c.Mismatch().EN)
		}
	}
}

func TestMismatch(t *testing.T) {
	for _, row := range []struct {
		mode                       Mode
		observed, expected, en, zh string
	}{
		{JSON, `"1"`, `{"equals":1}`, `is "1" (text), not 1 (a number)`, `是 "1"（文本），应为 1（数字）`},
		{Status, `500`, `{"equals":[200,"3xx"]}`, `is 500, not 200 or 3xx`, `是 500，应为 200 或 3xx`},
		{JSON, `[3,1]`, `{"each":{"gte":2}}`, `has an item (2 of 2) that is 1, not at least 2`, `的第 2 项（共 2 项）是 1，应不小于 2`},
		{Page, `"12 rows"`, `{"contains":"2 rows"}`, `has "2 rows" only inside a longer number or word`, `中的 "2 rows" 只是更长的数字或单词的一部分`},
		{JSON, missing, `{"equals":1}`, `was not found`, `不存在`},
	} {
		if got := check(t, row.mode, row.observed, row.expected).Mismatch(); got != (lang.Text{EN: row.en, ZH: row.zh}) {
			t.Errorf("%s against %s: %+v", row.observed, row.expected, got)
		}
	}
}

func TestDescribe(t *testing.T) {
	got := check(t, JSON, missing, `{"lt":5,"contains":"工作台","matches":"\\d"}`).Expected.Describe()
	if want := (lang.Text{EN: `contains “工作台” and matches /\d/ and is less than 5`, ZH: `包含“工作台”，且匹配 /\d/，且小于 5`}); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestShowShortensAndStaysOnOneLine(t *testing.T) {
	got := Show("\x1b\n" + strings.Repeat("长", 1000))
	if want := `"\x1b\n` + strings.Repeat("长", shownLength-2) + `…"`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestNegative(t *testing.T) {
	for _, row := range []struct {
		mode     Mode
		expected string
		negative bool
	}{
		{Page, `{"contains":"a"}`, false},
		{Page, `{"contains":"a","not_contains":"b"}`, true},
		{Page, `{"equals":""}`, true},
		{Page, `{"matches":"^a*$"}`, true},
		{Page, `{"exists":false}`, true},
		{Page, `{"each":{"not_equals":"a"}}`, true},
		{Number, `{"equals":"0"}`, true},
		{Number, `{"lt":3}`, true},
		{Number, `{"gte":1}`, false},
	} {
		if got := check(t, row.mode, missing, row.expected).Expected.Negative(row.mode); got != row.negative {
			t.Errorf("%s %s: negative is %v", row.mode, row.expected, got)
		}
	}
}

func TestValidateNamesTheCause(t *testing.T) {
	for _, row := range []struct {
		mode            Mode
		expected, cause string
	}{
		{JSON, `{"matches":"(?=a)"}`, "RE2"},
		{JSON, `{"gt":"many"}`, `gt needs a number, not "many"`},
		{JSON, `{"contains":{}}`, "is empty"},
		{Page, `{"not_contains":" "}`, "is empty"},
		{JSON, `{"each":{}}`, "at least one matcher"},
		{JSON, `{"each":{"eq":1}}`, `"eq" is not a matcher`},
		{JSON, `{"length":-1}`, "whole number"},
		{JSON, `{"exists":"yes"}`, "true or false"},
		{Status, `{"equals":20}`, "status code"},
		{Status, `{"equals":[]}`, "status code"},
		{Number, `{"contains":1}`, "does not apply"},
		{Text, `{"each":{"gt":1}}`, "does not apply"},
		{Text, `{"not_equals":null}`, "needs text"},
	} {
		for name, operand := range check(t, row.mode, missing, row.expected).Expected {
			if err := Validate(row.mode, name, operand); err == nil || !strings.Contains(err.Error(), row.cause) {
				t.Errorf("%s %s: %v", row.mode, row.expected, err)
			}
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(`"/a?b=%2"`, `{"contains":"/a","length":{"gt":1}}`)
	f.Add(`[1e5,"-$1,000"]`, `{"each":{"lt":"2"},"not_equals":null}`)
	f.Fuzz(func(t *testing.T, observed, expected string) {
		value, _ := decode(observed)
		operands, _ := decode(expected)
		matchers, _ := nested(operands)
		matchers.Describe()
		for _, mode := range []Mode{JSON, Text, Page, URL, Number, Status} {
			c := Check{Mode: mode, Expected: matchers, Observed: value}
			if c.Holds() != c.Mismatch().IsZero() {
				t.Errorf("%s: the verdict and its reason disagree", mode)
			}
		}
	})
}
