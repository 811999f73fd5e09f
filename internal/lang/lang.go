// Package lang holds text that people read, in English and Chinese side by side.
package lang

import "fmt"

// Code names a language.
type Code string

// The languages that Sentinel speaks.
const (
	EN Code = "en"
	ZH Code = "zh"
)

// Text is one message in both languages. A record stores both, so it reads the same in every later release.
type Text struct {
	EN string `json:"en"`
	ZH string `json:"zh"`
}

// Plain is text that needs no translation, such as a URL or words from a page.
func Plain(text string) Text { return Text{EN: text, ZH: text} }

// Textf formats both languages from the same arguments. An argument that is a Text appears in each one's language.
func Textf(en, zh string, args ...any) Text {
	return Text{EN: format(en, EN, args), ZH: format(zh, ZH, args)}
}

func format(pattern string, code Code, args []any) string {
	translated := make([]any, len(args))
	for i, arg := range args {
		if text, ok := arg.(Text); ok {
			arg = text.In(code)
		}
		translated[i] = arg
	}
	return fmt.Sprintf(pattern, translated...)
}

// In returns the text in one language.
func (t Text) In(code Code) string {
	if code == ZH {
		return t.ZH
	}
	return t.EN
}

// Map applies change to both languages.
func (t Text) Map(change func(string) string) Text { return Text{EN: change(t.EN), ZH: change(t.ZH)} }

// IsZero reports whether there is no text.
func (t Text) IsZero() bool { return t == Text{} }

// Count is a number with its noun. Each pattern has one %d.
func Count(n int, one, many, zh string) Text {
	if n == 1 {
		return Textf(one, zh, n)
	}
	return Textf(many, zh, n)
}

// Join puts texts together, with each language's separator.
func Join(texts []Text, en, zh string) (joined Text) {
	for i, text := range texts {
		if i > 0 {
			joined.EN, joined.ZH = joined.EN+en, joined.ZH+zh
		}
		joined.EN, joined.ZH = joined.EN+text.EN, joined.ZH+text.ZH
	}
	return joined
}
