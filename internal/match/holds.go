package match

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sentinel/internal/lang"
)

// objection is why a comparison failed, and nil if it held. It is worded only on demand: most are never read.
type objection func() lang.Text

// because words an objection. Each value is spelled by Show.
func because(en, zh string, values ...any) objection {
	return func() lang.Text {
		args := make([]any, len(values))
		for i, value := range values {
			if text, ok := value.(lang.Text); ok {
				args[i] = text
			} else {
				args[i] = Show(value)
			}
		}
		return lang.Textf(en, zh, args...)
	}
}

// Holds reports whether the observed value satisfies every matcher. It is false if there is none, or one is invalid.
func (c Check) Holds() bool { return c.object() == nil }

// Mismatch says how the first failing matcher failed, as the rest of a sentence whose subject is the observed thing.
// It is empty if the check holds.
func (c Check) Mismatch() lang.Text {
	if why := c.object(); why != nil {
		return why()
	}
	return lang.Text{}
}

// Negative reports whether the matchers could hold merely because nothing has appeared yet.
func (m Matchers) Negative(mode Mode) bool {
	for name, operand := range m {
		if inner, _ := nested(operand); strings.HasPrefix(name, "not_") || name == "exists" && operand == false ||
			name == "each" && inner.Negative(mode) {
			return true
		}
	}
	nothing := []any{"", []any{}}
	if mode == Number {
		nothing = []any{json.Number("0")}
	}
	return slices.ContainsFunc(nothing, func(value any) bool { return Check{Mode: mode, Expected: m, Observed: value}.Holds() })
}

func (c Check) object() objection {
	if len(c.Expected) == 0 {
		return because("was compared with nothing: there is no matcher", "没有可比较的条件")
	}
	for _, name := range slices.Sorted(maps.Keys(c.Expected)) {
		if err := Validate(c.Mode, name, c.Expected[name]); err != nil {
			return because("cannot be checked: %s", "无法检查：%s", lang.Plain(err.Error()))
		}
	}
	return c.objectToValue()
}

// objectToValue is object for matchers that are known to be valid.
func (c Check) objectToValue() objection {
	// Only JSON has a null to observe.
	if c.Missing || c.Observed == nil && c.Mode != JSON {
		if len(c.Expected) == 1 && c.Expected["exists"] == false {
			return nil
		}
		return because("was not found", "不存在")
	}
	c.Observed = c.Mode.normal(c.Observed)
	for _, name := range Names {
		if operand, ok := c.Expected[name]; ok {
			if why := c.apply(name, operand); why != nil {
				return why
			}
		}
	}
	return nil
}

// normal puts a value into the form in which the mode compares it.
func (mode Mode) normal(value any) any {
	list, isList := value.([]any)
	switch {
	case mode == JSON:
		return value
	case mode == Page && isList:
		texts := make([]any, len(list))
		for i, item := range list {
			texts[i] = Fold(AsText(item))
		}
		return texts
	case mode == Page:
		return Fold(AsText(value))
	case mode == Number || mode == Status:
		if number, ok := asNumber(value); ok {
			return number
		}
		return value
	}
	return AsText(value)
}

func (c Check) apply(name string, operand any) objection {
	if c.Mode == Number || c.Mode == Status {
		if _, ok := c.Observed.(json.Number); !ok {
			return c.wrongKind(aNumber)
		}
	}
	switch name {
	case "exists":
		if operand == false {
			return because("exists: it is %s", "存在，值为 %s", c.Observed)
		}
		return nil
	case "equals", "not_equals":
		return c.equals(c.Mode.normal(operand), name == "equals")
	case "contains", "not_contains":
		return c.contains(c.Mode.normal(operand), name == "contains")
	case "matches":
		return c.matches(AsText(operand))
	case "not_empty":
		return c.notEmpty(operand == true)
	case "length":
		return c.length(operand)
	case "each":
		return c.each(operand)
	}
	return c.bound(name, operand)
}

var aNumber = kindOf(json.Number(""))

func (c Check) wrongKind(wanted lang.Text) objection {
	return because("is %s (%s), not %s", "是 %s（%s），不是%s", c.Observed, kindOf(c.Observed), wanted)
}

func (c Check) matches(pattern string) objection {
	if !isScalar(c.Observed) {
		return c.wrongKind(kindOf(""))
	}
	texts := []string{AsText(c.Observed)}
	if c.Mode == URL {
		texts = append(texts, readings(texts[0])...)
	}
	if expression, err := compiled(pattern); err == nil && slices.ContainsFunc(texts, expression.MatchString) {
		return nil
	}
	return because("is %s, which does not match %s", "是 %s，不匹配 %s", c.Observed, describePattern(pattern))
}

func (c Check) notEmpty(wanted bool) objection {
	size, sized := sizeOf(c.Observed)
	text, isText := c.Observed.(string)
	empty := c.Observed == nil || sized && size == 0 || isText && strings.TrimSpace(text) == ""
	switch {
	case empty && wanted:
		return because("is empty (%s)", "为空（%s）", c.Observed)
	case !empty && !wanted:
		return because("is %s, not empty", "是 %s，不为空", c.Observed)
	}
	return nil
}

func sizeOf(value any) (int, bool) {
	switch value := value.(type) {
	case string:
		return utf8.RuneCountInString(value), true
	case []any:
		return len(value), true
	case map[string]any:
		return len(value), true
	}
	return 0, false
}

func (c Check) length(operand any) objection {
	size, ok := sizeOf(c.Observed)
	if !ok {
		return because("is %s (%s), which has no length", "是 %s（%s），没有长度", c.Observed, kindOf(c.Observed))
	}
	expected, ok := nested(operand)
	if !ok {
		expected = Matchers{"equals": operand}
	}
	if why := (Check{Mode: Number, Expected: expected, Observed: json.Number(strconv.Itoa(size))}).objectToValue(); why != nil {
		return because("has a length that %s", "的长度%s", why())
	}
	return nil
}

func (c Check) each(operand any) objection {
	list, ok := c.Observed.([]any)
	if !ok {
		return c.wrongKind(kindOf(list))
	}
	if len(list) == 0 {
		return because("is an empty list, so there is no item to check", "是空列表，没有可检查的项")
	}
	expected, _ := nested(operand)
	for i, item := range list {
		if why := (Check{Mode: c.Mode, Expected: expected, Observed: item}).objectToValue(); why != nil {
			return because("has an item (%s of %s) that %s", "的第 %s 项（共 %s 项）%s", i+1, len(list), why())
		}
	}
	return nil
}

func (c Check) bound(name string, operand any) objection {
	observed, ok := c.Observed.(json.Number)
	if text, isText := c.Observed.(string); isText && c.Mode != JSON {
		observed, ok = readAmount(text)
	}
	limit, _ := asNumber(operand)
	order, ordered := Compare(observed, limit)
	if !ok || !ordered {
		return c.wrongKind(aNumber)
	}
	if order > 0 && strings.HasPrefix(name, "gt") || order < 0 && strings.HasPrefix(name, "lt") ||
		order == 0 && strings.HasSuffix(name, "e") {
		return nil
	}
	return because("is %s, not %s %s", "是 %s，应%s %s", c.Observed, bounds[name], limit)
}
