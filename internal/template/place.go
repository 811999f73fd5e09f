package template

import (
	"encoding/xml"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"sentinel/internal/failure"
	"sentinel/internal/tree"
)

// Place is a kind of text, such as a URL or a CSS selector. It joins the parts so that each value stays a value.
type Place func(parts []part) (string, error)

// escaper spells one value, given all that has been written before it.
type escaper func(before string, value part) (string, error)

func join(parts []part, escape escaper) (string, error) {
	var out strings.Builder
	for _, p := range parts {
		text := p.shown
		if !p.isLiteral() {
			var err error
			if text, err = escape(out.String(), p); err != nil {
				return "", err
			}
		}
		out.WriteString(text)
	}
	return out.String(), nil
}

// joinUnlessWhole leaves alone a template that is the whole text: it is the body or the selector, not a value inside one.
func joinUnlessWhole(parts []part, escape escaper) (string, error) {
	if len(parts) == 1 {
		return parts[0].shown, nil
	}
	return join(parts, escape)
}

func always(escape func(string) string) escaper {
	return func(_ string, value part) (string, error) { return escape(value.shown), nil }
}

// Plain is text with no syntax of its own.
func Plain(parts []part) (string, error) {
	return join(parts, always(func(text string) string { return text }))
}

// Regexp is a regular expression, in which a value matches only itself.
func Regexp(parts []part) (string, error) { return join(parts, always(regexp.QuoteMeta)) }

// Form is a URL-encoded body.
func Form(parts []part) (string, error) { return joinUnlessWhole(parts, always(url.QueryEscape)) }

// XML is an XML document.
func XML(parts []part) (string, error) {
	inData, scanned := false, 0
	return joinUnlessWhole(parts, func(before string, value part) (string, error) {
		if opened, closed := strings.LastIndex(before[scanned:], "<![CDATA["), strings.LastIndex(before[scanned:], "]]>"); opened != closed {
			inData = opened > closed
		}
		scanned = len(before)
		var out strings.Builder
		err := xml.EscapeText(&out, []byte(value.shown))
		if inData { // entities mean nothing inside CDATA, so step out of it for the value
			return "]]>" + out.String() + "<![CDATA[", err
		}
		return out.String(), err
	})
}

// JSON is JSON written as text.
func JSON(parts []part) (string, error) {
	strs := quotes{marks: `"`}
	return joinUnlessWhole(parts, func(before string, value part) (string, error) {
		if strs.openAfter(before) != 0 {
			return insideJSONString(value.shown), nil
		}
		return jsonValue(value), nil
	})
}

// JSONPath is an RFC 9535 query.
func JSONPath(parts []part) (string, error) {
	strs := quotes{marks: `"'`}
	return joinUnlessWhole(parts, func(before string, value part) (string, error) {
		switch open := strs.openAfter(before); {
		case open == '"':
			return insideJSONString(value.shown), nil
		case open == '\'':
			return strings.NewReplacer(`\\`, `\\`, `\"`, `"`, `'`, `\'`).Replace(insideJSONString(value.shown)), nil
		case before == "":
			return value.shown, nil
		case !endsInName(before):
			return jsonValue(value), nil
		case value.shown != "" && !strings.ContainsFunc(value.shown, func(r rune) bool { return !isNameCharacter(r) }):
			return value.shown, nil
		}
		return "", misplaced(value, "is not a plain name, so it cannot follow a dot in a JSONPath", "不是普通名称，不能写在 JSONPath 的点号之后").
			Try("write ['%s']", "请写成 ['%s']", value.text)
	})
}

func endsInName(text string) bool {
	return strings.TrimRightFunc(text, func(r rune) bool { return r == '.' || isNameCharacter(r) }) != text
}

func isNameCharacter(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// CSS is a selector. Its escapes mean the same inside a string and inside a name.
func CSS(parts []part) (string, error) {
	return joinUnlessWhole(parts, func(before string, value part) (string, error) {
		startsName := strings.TrimRight(before, "#.=") != before
		var out strings.Builder
		for i, r := range value.shown {
			if (isNameCharacter(r) || r == '-') && (i > 0 || !startsName || unicode.IsLetter(r)) {
				out.WriteRune(r)
			} else {
				fmt.Fprintf(&out, `\%x `, r)
			}
		}
		return out.String(), nil
	})
}

func insideJSONString(text string) string {
	quoted := tree.AppendQuoted(nil, text)
	return string(quoted[1 : len(quoted)-1])
}

// jsonValue spells a value that stands outside quotes, where the writer expects a cell such as 5 to be a number.
func jsonValue(value part) string {
	if text := value.shown; tree.IsNumber(text) || text == "true" || text == "false" || text == "null" {
		return text
	}
	return string(value.value.AppendJSON(nil))
}

// quotes follows the string literals of a text as it grows.
type quotes struct {
	marks   string
	scanned int
	open    byte
}

// openAfter returns the quotation mark that is open at the end of text, or 0.
func (q *quotes) openAfter(text string) byte {
	for ; q.scanned < len(text); q.scanned++ {
		switch c := text[q.scanned]; {
		case q.open == 0 && strings.IndexByte(q.marks, c) >= 0:
			q.open = c
		case q.open != 0 && c == '\\':
			q.scanned++
		case c == q.open:
			q.open = 0
		}
	}
	return q.open
}

// misplaced names the template and never its value, which may be secret.
func misplaced(value part, en, zh string) *failure.Failure {
	return failure.New(failure.Data, "misplaced_value", "the value of %s "+en, "%s 的值"+zh, value.text)
}
