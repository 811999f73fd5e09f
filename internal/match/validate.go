package match

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Names lists the matchers, in the order in which they are checked and described.
var Names = []string{
	"exists", "equals", "not_equals", "contains", "not_contains", "matches", "not_empty", "length",
	"gt", "gte", "lt", "lte", "each",
}

// Validate says why a matcher cannot be used, if it cannot. An operand that holds a template can only be judged once it is expanded.
func Validate(mode Mode, name string, operand any) error {
	if !slices.Contains(Names, name) {
		return fmt.Errorf("%q is not a matcher", name)
	}
	if !applies(mode, name) {
		return fmt.Errorf("%s does not apply to %s", name, subjectOf(mode))
	}
	if err := validateOperand(mode, name, operand); err != nil {
		return fmt.Errorf("%s %w", name, err)
	}
	return nil
}

func applies(mode Mode, name string) bool {
	switch mode {
	case JSON, Page:
		return true
	case Text, URL:
		return name != "each"
	case Number, Status:
		return name == "equals" || name == "not_equals" || isBound(name)
	}
	return false
}

func isBound(name string) bool { return name == "gt" || name == "gte" || name == "lt" || name == "lte" }

func subjectOf(mode Mode) string {
	switch mode {
	case Number:
		return "a number: use equals, not_equals, gt, gte, lt or lte"
	case Status:
		return "a status: use equals"
	case URL:
		return "an address"
	}
	return string(mode)
}

func validateOperand(mode Mode, name string, operand any) error {
	switch name {
	case "exists", "not_empty":
		if _, ok := operand.(bool); !ok {
			return needs("true or false", operand)
		}
	case "equals", "not_equals":
		return validateEquals(mode, operand)
	case "contains", "not_contains":
		return validatePart(mode, operand)
	case "matches":
		if !isScalar(operand) || operand == "" {
			return needs("a regular expression", operand)
		}
		if _, err := compiled(AsText(operand)); err != nil {
			return fmt.Errorf("needs a regular expression in RE2 syntax: %w", err)
		}
	case "length":
		if _, ok := nested(operand); ok {
			return validateNested(Number, operand)
		}
		if !allDigits(AsText(operand)) {
			return needs("a whole number", operand)
		}
	case "each":
		return validateNested(mode, operand)
	default:
		return validateNumber(operand)
	}
	return nil
}

func validateEquals(mode Mode, operand any) error {
	_, isList := operand.([]any)
	switch {
	case mode == Number:
		return validateNumber(operand)
	case mode == Status:
		codes := listOf(operand)
		if len(codes) == 0 || slices.ContainsFunc(codes, func(code any) bool { return !isStatus(AsText(code)) }) {
			return needs("a status code such as 200, a class such as 2xx, or a list of them", operand)
		}
	case mode == JSON, mode == Page && isList:
	case !isScalar(operand):
		return needs("text", operand)
	}
	return nil
}

func isStatus(code string) bool {
	return len(code) == 3 && '1' <= code[0] && code[0] <= '9' && allDigits(code[1:]) ||
		len(code) == 3 && '1' <= code[0] && code[0] <= '5' && strings.EqualFold(code[1:], "xx")
}

func validatePart(mode Mode, operand any) error {
	if mode != JSON && !isScalar(operand) {
		return needs("text", operand)
	}
	object, isObject := operand.(map[string]any)
	if operand == "" || isObject && len(object) == 0 || mode == Page && Fold(AsText(operand)) == "" {
		return errors.New("is empty, so it would check nothing")
	}
	return nil
}

func validateNumber(operand any) error {
	if _, ok := asNumber(operand); !ok {
		return needs("a number", operand)
	}
	return nil
}

func validateNested(mode Mode, operand any) error {
	matchers, _ := nested(operand)
	if len(matchers) == 0 {
		return needs("at least one matcher, such as {gt: 0}", operand)
	}
	for _, name := range slices.Sorted(maps.Keys(matchers)) {
		if err := Validate(mode, name, matchers[name]); err != nil {
			return fmt.Errorf("has a bad matcher: %w", err)
		}
	}
	return nil
}

func needs(what string, operand any) error {
	return fmt.Errorf("needs %s, not %s", what, Show(operand))
}

func nested(operand any) (Matchers, bool) {
	if matchers, ok := operand.(Matchers); ok {
		return matchers, true
	}
	matchers, ok := operand.(map[string]any)
	return matchers, ok
}

func listOf(value any) []any {
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}

const patternsKept = 256

// patterns keeps the latest compiled expressions, since a waiting assertion repeats its comparison many times.
var patterns, _ = lru.New[string, *regexp.Regexp](patternsKept) // only a size below 1 is an error

func compiled(pattern string) (*regexp.Regexp, error) {
	if known, ok := patterns.Get(pattern); ok {
		return known, nil
	}
	expression, err := regexp.Compile(pattern)
	if err == nil {
		patterns.Add(pattern, expression)
	}
	return expression, err
}
