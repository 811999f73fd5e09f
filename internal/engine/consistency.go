package engine

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"sentinel/internal/browser"
	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/match"
	"sentinel/internal/testcase"
)

// assertConsistency compares what the page shows with one value of the last response, or with a list in order.
func (in *Instance) assertConsistency(s *step, page *browser.Session, a *testcase.AssertConsistency) error {
	held, found, err := in.selectFromResponse(a.Path)
	if err != nil {
		return err
	}
	items, isList := held.([]any)
	if !isList {
		items = []any{held}
	}
	if !found || len(items) == 0 {
		return failure.New(failure.Assertion, "nothing-held", "the response holds nothing at %s to compare with the page", "响应的 %s 处没有可与页面比较的值", a.Path)
	}
	expected := make([]any, len(items))
	for i, item := range items {
		switch item.(type) {
		case json.Number:
			expected[i] = item
		case string, bool:
			expected[i] = match.Fold(match.AsText(item))
		default:
			return failure.New(failure.Assertion, "not-showable", "%s is %s, which a page cannot show as text", "%s 是 %s，页面无法以文字显示", a.Path, match.Show(item))
		}
	}

	subject := lang.Textf("what %s shows", "%s显示的内容", browser.Describe(a.Target))
	if !isList {
		question := browser.Question{Subject: browser.Text, Target: &a.Target}
		return page.Observe(s.ctx, s.limit, question, func(reading browser.Reading) (*failure.Failure, bool) {
			check := match.Check{Mode: match.JSON, Expected: match.Matchers{"equals": expected[0]}, Missing: reading.Missing}
			if !reading.Missing {
				check.Observed = shownValue(match.AsText(reading.Value), expected[0])
			}
			if reading.Written != "" && shownValue(reading.Written, expected[0]) == expected[0] {
				check.Observed = expected[0]
			}
			return s.compare(check, subject), false
		})
	}
	question := browser.Question{Subject: browser.Texts, Target: &a.Target}
	return s.watch(page, question, match.JSON, match.Matchers{"equals": expected}, subject, func(value any) any {
		texts, _ := value.([]string)
		shown := make([]any, len(texts))
		for i, text := range texts {
			shown[i] = shownValue(text, expected[min(i, len(expected)-1)])
		}
		return shown
	})
}

var (
	// One number, with words or a currency sign around it, but no other digit, minus sign or scale such as k or 万.
	oneNumber = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([^\d(]*?)(-?)([^\d\s.(-]{0,3}?)\s?(\d{1,3}(?:[, ]\d{3})+|0|[1-9]\d*)(\.\d+)?([^\d]*)$`)
	})
	scaled = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\s*(([kmb]|bn|thousand|[mb]illion)\b|[万亿千百+])`)
	})
	// A count after its caption, as in "Items (3)". With no caption, brackets may mean a negative amount.
	bracketed = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\pL[\pL ]*)[(（](\d+)[)）]$`) })
)

// shownValue reads the value out of text that may dress it up: a caption before a colon, a currency sign, thousands separators.
func shownValue(text string, like any) any {
	text = match.Fold(text)
	digits := shownNumber(text)
	if _, isNumber := like.(json.Number); isNumber && digits != "" {
		return json.Number(digits)
	}
	// APIs often send amounts as text.
	if digits != "" && digits == like && strings.Contains(digits, ".") {
		return digits
	}
	if colon := strings.IndexAny(text, ":："); text != like && colon >= 0 {
		if value := strings.TrimSpace(strings.TrimLeft(text[colon:], ":：")); value == like {
			return value
		}
	}
	return text
}

// shownNumber returns the one number in the text, without separators; or nothing.
func shownNumber(text string) string {
	text = strings.NewReplacer("−", "-", "–", "-", "－", "-").Replace(bracketed().ReplaceAllString(text, "$1 $2"))
	parts := oneNumber().FindStringSubmatch(text)
	if parts == nil || scaled().MatchString(parts[6]) || strings.HasSuffix(parts[1], ".") {
		return ""
	}
	return parts[2] + strings.NewReplacer(",", "", " ", "").Replace(parts[4]) + parts[5]
}
