package match

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sentinel/internal/lang"
)

// shownLength is how many characters of a value a message keeps.
const shownLength = 160

// Equal reports whether two JSON values have the same type and content. Numbers compare exactly, however they are spelled.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case json.Number:
		b, ok := b.(json.Number)
		order, ordered := Compare(a, b)
		return ok && (a == b || ordered && order == 0)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, Equal)
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, Equal)
	case nil, bool, string:
		return a == b
	}
	return false
}

// AsText spells a value as text: text is itself, and anything else is its JSON.
func AsText(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case json.Number:
		return string(value)
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// Show spells a value for a message: on one line, with text in quotation marks, and shortened if it is long.
func Show(value any) string {
	text := shorten(AsText(value))
	if _, ok := value.(string); ok {
		return strconv.Quote(text)
	}
	return text
}

func shorten(text string) string {
	count := 0
	for i := range text {
		if count++; count > shownLength {
			return text[:i] + "…"
		}
	}
	return text
}

// Fold turns each run of white space into one space, trims the ends and drops characters that have no width.
func Fold(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	gap := false
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			gap = out.Len() > 0
		case r > unicode.MaxASCII && unicode.Is(unicode.Cf, r):
		default:
			if gap {
				out.WriteByte(' ')
			}
			gap = false
			out.WriteRune(r)
		}
	}
	return out.String()
}

func kindOf(value any) lang.Text {
	switch value.(type) {
	case nil:
		return lang.Text{EN: "no value", ZH: "空值"}
	case bool:
		return lang.Text{EN: "a boolean", ZH: "布尔值"}
	case json.Number:
		return lang.Text{EN: "a number", ZH: "数字"}
	case string:
		return lang.Text{EN: "text", ZH: "文本"}
	case []any:
		return lang.Text{EN: "a list", ZH: "列表"}
	}
	return lang.Text{EN: "an object", ZH: "对象"}
}

// isScalar reports whether a value has one obvious spelling as text.
func isScalar(value any) bool {
	switch value.(type) {
	case string, json.Number, bool:
		return true
	}
	return false
}
