package match

import (
	"slices"
	"strings"
)

func (c Check) equals(operand any, wanted bool) objection {
	var same bool
	switch c.Mode {
	case Status:
		same = slices.ContainsFunc(listOf(operand), func(code any) bool { return isOfStatus(AsText(c.Observed), AsText(code)) })
	case URL:
		if same = urlEquals(AsText(c.Observed), AsText(operand)); !same && c.lacksOrigin(operand) {
			return originNotCompared(operand)
		}
	case Page:
		// One element's text is also a list of one.
		same = Equal(listOf(c.Observed), listOf(operand))
	default:
		same = Equal(c.Observed, operand)
	}
	switch {
	case same == wanted:
		return nil
	case same:
		return because("is %s, which it should not be", "是 %s，而它不应是这个值", c.Observed)
	case c.Mode == Status:
		return because("is %s, not %s", "是 %s，应为 %s", c.Observed, describeStatus(operand))
	case kindOf(c.Observed) != kindOf(operand):
		return because("is %s (%s), not %s (%s)", "是 %s（%s），应为 %s（%s）", c.Observed, kindOf(c.Observed), operand, kindOf(operand))
	}
	return because("is %s, not %s", "是 %s，应为 %s", c.Observed, operand)
}

func isOfStatus(status, code string) bool {
	return status == code || len(status) == 3 && strings.EqualFold(code, status[:1]+"xx")
}

func (c Check) lacksOrigin(operand any) bool {
	return c.Mode == URL && hasOrigin(AsText(operand)) && !hasOrigin(AsText(c.Observed))
}

func originNotCompared(operand any) objection {
	return because("is compared without its origin: leave the scheme and host out of %s",
		"比较时不含协议和主机：请从 %s 中去掉它们", operand)
}

func (c Check) contains(part any, wanted bool) objection {
	found, searchable := c.search(part)
	switch {
	case !found && c.lacksOrigin(part):
		return originNotCompared(part)
	case !searchable:
		return because("is %s (%s), in which %s (%s) cannot be looked for", "是 %s（%s），无法在其中查找 %s（%s）",
			c.Observed, kindOf(c.Observed), part, kindOf(part))
	case found == wanted:
		return nil
	case found:
		return because("contains %s", "包含 %s", part)
	}
	if text, ok := c.Observed.(string); ok && c.Mode != URL && strings.Contains(text, AsText(part)) {
		return because("has %s only inside a longer number or word", "中的 %s 只是更长的数字或单词的一部分", part)
	}
	return because("does not contain %s", "不包含 %s", part)
}

// search looks for part. Where it could not have been found whatever the content, its absence proves nothing: searchable is false.
func (c Check) search(part any) (found, searchable bool) {
	switch observed := c.Observed.(type) {
	case string:
		if c.Mode == URL {
			return urlContains(observed, AsText(part)), true
		}
		return Find(observed, AsText(part)) >= 0, isScalar(part)
	case []any:
		return searchList(observed, part)
	case map[string]any:
		if isScalar(part) {
			_, found = observed[AsText(part)]
			return found, true
		}
		subset, ok := part.(map[string]any)
		return ok && hasFields(observed, subset), ok
	}
	return false, false
}

func searchList(list []any, part any) (found, searchable bool) {
	subset, isObject := part.(map[string]any)
	sameKind, otherKind := part == nil, false
	for _, item := range list {
		if object, ok := item.(map[string]any); ok && isObject && hasFields(object, subset) || Equal(item, part) {
			return true, true
		}
		if kindOf(item) == kindOf(part) {
			sameKind = true
		} else if item != nil {
			otherKind = true
		}
	}
	return false, sameKind || !otherKind
}

func hasFields(object, subset map[string]any) bool {
	for key, expected := range subset {
		if value, ok := object[key]; !ok || !Equal(value, expected) {
			return false
		}
	}
	return true
}
