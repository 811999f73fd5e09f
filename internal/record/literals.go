package record

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"sentinel/internal/guard"
)

var (
	referencePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{[^{}]*\}\}`) })
	filterPattern    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[\s*\?[^\]]*\]`) })
)

// literals masks what a person wrote. References such as {{secret:X}} stay readable; sensitive values do not.
type literals struct {
	*scrubber
	hidden []string        // the values that were masked
	names  map[string]bool // variables and columns that were used in a sensitive place
}

func (l *literals) markName(name string) {
	if l.names == nil {
		l.names = map[string]bool{}
	}
	l.names[name] = true
}

func (l *literals) sensitive(name string) bool { return l.names[name] || guard.Sensitive(name) }

// args masks a step's arguments. Their own names mean nothing here: UI_PRESS's key is no secret.
func (l *literals) args(stepType string, args any) any {
	members, ok := args.(map[string]any)
	if !ok {
		return l.value(args, false)
	}
	subject := sensitiveSubject(stepType, args)
	secret := subject != ""
	return mapValues(members, func(name string, value any) any {
		switch name {
		case "value", "equals", "not_equals":
			return l.value(value, secret)
		case "schema", "target", "to":
			return mapStrings(value, l.text)
		case "url":
			return mapStrings(value, func(text string) string { return l.through(text, l.url) })
		case "contains", "not_contains", "each":
			// What a cookie is searched for is nearly always an attribute, such as HttpOnly.
			if secret && !strings.EqualFold(subject, "Set-Cookie") {
				return l.value(value, true)
			}
			fallthrough
		case "body":
			if text, ok := value.(string); ok {
				return l.through(text, l.masker.Body)
			}
		case "until":
			if steps, ok := value.([]any); ok && len(steps) > 0 {
				return mapped(steps, l.nestedStep)
			}
		}
		return l.value(value, false)
	})
}

func (l *literals) nestedStep(step any) any {
	if members, ok := step.(map[string]any); ok {
		return mapValues(members, func(name string, args any) any { return l.args(strings.ToUpper(name), args) })
	}
	return l.value(step, false)
}

func (l *literals) value(value any, secret bool) any {
	switch value := value.(type) {
	case string:
		return l.scalar(value, secret)
	case json.Number:
		if masked := l.scalar(string(value), secret); masked != string(value) {
			return masked
		}
	case []any:
		if len(value) > 0 {
			return mapped(value, func(item any) any { return l.value(item, secret) })
		}
	case map[string]any:
		members := make(map[string]any, len(value))
		for name, member := range value {
			members[l.text(name)] = l.value(member, secret || l.sensitive(name))
		}
		return members
	}
	return value
}

// scalar masks, in a secret place, everything but references and an authorization scheme.
func (l *literals) scalar(text string, secret bool) string {
	if !secret {
		return l.text(text)
	}
	pieces, references := splitReferences(text)
	var out strings.Builder
	for i, piece := range pieces {
		word := strings.TrimSpace(piece)
		if scheme, rest, _ := strings.Cut(word, " "); i == 0 && (scheme == "Bearer" || scheme == "Basic") {
			word = strings.TrimSpace(rest)
		}
		if word != "" && (len(references) == 0 || strings.ContainsFunc(word, isWordCharacter)) {
			l.hidden = append(l.hidden, word)
			piece = strings.Replace(piece, word, guard.Mask, 1)
		}
		out.WriteString(piece)
		if i < len(references) {
			name, _, _ := strings.Cut(strings.Trim(references[i], "{}"), "|")
			l.markName(strings.TrimPrefix(strings.TrimSpace(name), "var:"))
			out.WriteString(references[i])
		}
	}
	return l.text(out.String())
}

// through lets mask, which knows the shape of a URL or a body, find the secret places in text.
func (l *literals) through(text string, mask func(string) string) string {
	masked := mask(text)
	if masked == text {
		return text
	}
	kept := strings.Split(masked, guard.Mask)
	for i := range kept {
		kept[i] = regexp.QuoteMeta(kept[i])
	}
	shape, err := regexp.Compile("(?s)^" + strings.Join(kept, "(.*?)") + "$")
	if err != nil || !shape.MatchString(text) {
		l.hidden = append(l.hidden, text)
		return valid(masked)
	}
	places := shape.FindStringSubmatch(text)[1:]
	var out strings.Builder
	for i, piece := range strings.Split(masked, guard.Mask) {
		out.WriteString(piece)
		if i < len(places) {
			out.WriteString(l.scalar(places[i], true))
		}
	}
	return out.String()
}

func splitReferences(text string) (pieces, references []string) {
	if !strings.Contains(text, "{{") {
		return []string{text}, nil
	}
	return referencePattern().Split(text, -1), referencePattern().FindAllString(text, -1)
}

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func mapStrings(value any, change func(string) string) any {
	switch value := value.(type) {
	case string:
		return change(value)
	case []any:
		if len(value) > 0 {
			return mapped(value, func(item any) any { return mapStrings(item, change) })
		}
	case map[string]any:
		return mapValues(value, func(_ string, member any) any { return mapStrings(member, change) })
	}
	return value
}

// sensitiveSubject names what a step reads or fills if that is sensitive, such as Set-Cookie or $.token.
func sensitiveSubject(stepType string, args any) string {
	members, _ := args.(map[string]any)
	text := func(name string) string {
		value, _ := members[name].(string)
		return value
	}
	if path := text("path"); path != "" && sensitivePath(path) {
		return path
	}
	if marked := members["sensitive"]; marked != nil && marked != false && marked != "false" {
		return stepType
	}
	switch stepType {
	case "ASSERT_HEADER", "EXTRACT_VARIABLE":
		return firstSensitive(text("name"), text("header"))
	case "UI_FILL", "ASSERT_VALUE":
		if target, ok := members["target"].(map[string]any); ok {
			members = target
			return firstSensitive(text("name"), text("label"), text("placeholder"), text("testid"), text("css"))
		}
		return firstSensitive(text("target"))
	}
	until, _ := members["until"].([]any)
	for _, step := range until {
		nested, _ := step.(map[string]any)
		for name, args := range nested {
			if subject := sensitiveSubject(strings.ToUpper(name), args); subject != "" {
				return subject
			}
		}
	}
	return ""
}

func firstSensitive(names ...string) string {
	if i := slices.IndexFunc(names, func(name string) bool { return name != "" && guard.Sensitive(name) }); i >= 0 {
		return names[i]
	}
	return ""
}

// sensitivePath looks at the members that a JSONPath walks through, and not at those that its filters test.
func sensitivePath(path string) bool {
	if strings.Contains(path, "?") {
		path = filterPattern().ReplaceAllString(path, ".")
	}
	return firstSensitive(strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(`$.[]'",*`, r) })...) != ""
}
