package triage

import (
	"slices"
	"strings"
	"unicode"

	"sentinel/internal/lang"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// clearLocator and possibleLocator need a sign that the element is still there. One that is simply gone is the product's doing.
func clearLocator(s *scene) *finding {
	if f := possibleLocator(s); f != nil && f.Confidence != quality.Low {
		return f
	}
	return nil
}

func possibleLocator(s *scene) *finding {
	if _, broken := s.refused(); broken && s.problem.Code != "ambiguous" && !s.after.Elsewhere && saysTrouble.MatchString(s.after.Said) {
		return nil
	}
	target := member(s.step.Step.Args, "target")
	switch {
	case s.problem.Code == "ambiguous":
		return s.ambiguous()
	case s.problem.Code == "no-frame":
		return s.lostSelector(textOf(target, "frame"))
	case s.problem.Code != "missing" && len(s.after.Hooks) == 0: // a count of none has hooks too
		return nil
	case selectorOf(target) != "":
		return s.lostSelector(selectorOf(target))
	}
	if f := s.renamed(target); f != nil {
		return f
	}
	if outer := selectorOf(member(target, "within")); outer != "" {
		return s.lostSelector(outer)
	}
	return nil
}

func (s *scene) unstable(confidence quality.Confidence, why lang.Text) *finding {
	target := member(s.step.Step.Args, "target")
	summary := lang.Textf("The target “%s” no longer names one element", "目标“%s”不再唯一对应一个元素", selectorOf(target)+nameOf(target))
	return found(quality.Locator, confidence, summary, spell(target)).because(s.clue(why))
}

func selectorOf(target any) string {
	if id := textOf(target, "testid"); id != "" {
		return "[data-testid=" + id + "]"
	}
	return textOf(target, "css")
}

func nameOf(target any) string {
	name, _ := target.(string)
	return name + textOf(target, "name") + textOf(target, "label") + textOf(target, "placeholder") + textOf(target, "text")
}

// ambiguous is the case's fault, unless the matches are copies of one thing, which a page should not have.
func (s *scene) ambiguous() *finding {
	var matches []string
	for _, line := range strings.Split(s.detail("found"), "\n")[1:] {
		_, described, _ := strings.Cut(line, ". ")
		matches = append(matches, described)
	}
	copies := len(matches) > 1 && len(slices.Compact(matches)) == 1
	if copies && slices.ContainsFunc(s.sent, func(q *request) bool { return q.writes() && !q.isAboutSession() }) {
		return nil
	}
	confidence := quality.High
	if copies {
		confidence = quality.Low
	}
	return s.unstable(confidence, lang.Text{EN: "it fits several elements, and the case does not say which", ZH: "它匹配多个元素，而用例没有指明是哪一个"})
}

func hookNames(selector string) (names []string) {
	for _, parts := range hook().FindAllStringSubmatch(selector, -1) {
		names = append(names, strings.ReplaceAll(parts[1]+parts[2], `\`, ""))
	}
	return names
}

func (s *scene) lostSelector(selector string) *finding {
	present := mapped(s.after.Hooks, func(h string) string {
		_, value, isAttribute := strings.Cut(strings.TrimSuffix(h, "]"), "=")
		if isAttribute || h == "" {
			return value
		}
		return h[1:]
	})
	lost := slices.DeleteFunc(hookNames(selector), func(name string) bool { return slices.Contains(present, name) })
	for _, name := range lost {
		for i, other := range present {
			if confidence, alike := sameHook(s.expand(name), other, present); alike && !s.isNamedElsewhere(other) {
				return s.unstable(confidence, lang.Textf("the page has `%s` instead", "页面上现在是 `%s`", s.after.Hooks[i]))
			}
		}
	}
	switch {
	case s.after.Elsewhere:
		return s.unstable(quality.Medium, lang.Text{EN: "the text that it should hold is on the page", ZH: "它应有的文字就在页面上"})
	case s.step.Type == "ASSERT_COUNT":
		return nil
	case len(lost) == 0 && positional.MatchString(selector) && !laterRow.MatchString(selector) && !s.step.Step.Asserts &&
		(s.after.Moved || !strings.Contains(selector, "tr") && len(s.after.Buttons)+len(s.after.Fields) > 0):
		return s.unstable(quality.Low, lang.Text{EN: "it depends on the page's layout", ZH: "它依赖页面的结构"})
	}
	for _, name := range lost {
		if isGenerated(name) && s.after.WatchedMS == 0 {
			return s.unstable(quality.Low, lang.Textf("“%s” looks generated", "“%s”像是自动生成的", name))
		}
		if other, ok := last(slices.Concat(s.after.Buttons, s.after.Fields), func(other string) bool { return s.isCalledAfter(name, other) }); ok {
			return s.unstable(quality.Low, lang.Textf("the page has a control called “%s”", "页面上有名为“%s”的控件", other))
		}
	}
	return nil
}

// laterRow is a position among records, one of which may simply be missing.
var laterRow = lazily(`\b(tr|li)\b[^ >]*:nth-[a-z-]+\(([2-9]|\d\d+)\)`)

// isCalledAfter reports whether a hook, such as save-button, speaks of a control's name.
func (s *scene) isCalledAfter(hookName, control string) bool {
	words := wordsOf(control)
	return len(words) > 0 && !s.step.Step.Asserts && !s.isNamedElsewhere(control) && slices.Contains(wordsOf(hookName), words[0]) &&
		(len(words) == 1 || slices.Contains(wordsOf(hookName), words[1]))
}

func isRandom(part string) bool {
	return len(part) >= 4 && strings.ContainsFunc(part, unicode.IsDigit)
}

func partsOf(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' || r == ':' })
}

func isGenerated(name string) bool {
	return framework.MatchString(name) || styled.MatchString(name) || slices.ContainsFunc(partsOf(name), func(part string) bool {
		return isRandom(part) && strings.ContainsFunc(part, unicode.IsLetter)
	})
}

// stemOf is a name without the parts that a build or a page load may choose anew.
func stemOf(name string) string {
	parts := partsOf(name)
	for i, part := range parts {
		if i > 0 && i == len(parts)-1 && styled.MatchString(name) || isRandom(part) && (len(parts) > 1 || !framework.MatchString(name)) {
			parts[i] = "0"
		}
	}
	return digits().ReplaceAllString(strings.Join(parts, "-"), "0")
}

func sameHook(wanted, other string, present []string) (quality.Confidence, bool) {
	if stem := stemOf(wanted); stem != wanted && stem == stemOf(other) {
		// A record's number in a hook says which record, and that one is gone.
		numbered := len(slices.DeleteFunc(slices.Clone(present), func(name string) bool { return stemOf(name) != stem })) > 1
		return highIf(isGenerated(wanted)), isGenerated(wanted) || !dataRow.MatchString(wanted) &&
			(!numbered || slices.ContainsFunc(partsOf(wanted), isRandom))
	}
	meaning := func(name string) string {
		return strings.Join(slices.DeleteFunc(wordsOf(name), func(word string) bool { return widgetWord.MatchString(word) || isRandom(word) }), " ")
	}
	a, b := meaning(wanted), meaning(other)
	if a == "" || b == "" || dataRow.MatchString(wanted) && digits.MatchString(wanted) {
		return quality.Low, false
	}
	// A container is often named like what it held: #save-area is no #save-button.
	return mediumIf(a == b), a == b || len(b) > len(a) && !containerWord.MatchString(b) && strings.Contains(" "+b+" ", " "+a+" ") || areSynonyms(a, b)
}

var (
	widgetWord    = lazily(`^(btn|button|link|input|field|txt|el|js|qa|test|cta|v\d+|new|old|primary|main)$`)
	containerWord = lazily(`\b(area|form|panel|section|box|wrap(per)?|container|bar|list|status|result|message|msg|error|hint|label|title)\b`)
)

// wordsOf splits at anything but letters and digits, and within camelCase.
func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(camelCase().ReplaceAllString(text, "$1 $2")), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

var camelCase = lazily(`([a-z])([A-Z][a-z])`)

// isNamedElsewhere reports whether another step of the case uses that name, which then belongs to another element.
func (s *scene) isNamedElsewhere(name string) bool {
	return slices.ContainsFunc(s.instance.Case.Steps, func(step record.Step) bool {
		target := member(step.Args, "target")
		return strings.EqualFold(nameOf(target), name) || slices.Contains(hookNames(selectorOf(target)), name)
	})
}

func (s *scene) renamed(target any) *finding {
	wanted := s.expand(nameOf(target))
	// To an assertion that something is shown, its name is the very thing in question.
	if wanted == "" || strings.Contains(wanted, "{{") || s.step.Type == "ASSERT_TEXT" && !s.after.Elsewhere ||
		s.step.Type == "ASSERT_VISIBLE" || s.step.Type == "ASSERT_COUNT" {
		return nil
	}
	names := slices.Concat(s.after.Buttons, s.after.Links, s.after.Fields)
	if exact, ok := last(names, func(name string) bool { return strings.EqualFold(name, wanted) }); ok {
		if isScoped(target) {
			return nil // it is this row's or that section's that is gone
		}
		return s.unstable(quality.Medium, lang.Textf("“%s” is on the page, as another kind of element", "页面上有“%s”，但元素类型不同", exact))
	}
	pool, links := s.after.Buttons, s.after.Links
	isField := slices.Contains([]string{"UI_FILL", "UI_SELECT", "UI_CHECK", "ASSERT_VALUE", "ASSERT_CHECKED"}, s.step.Type)
	if isField {
		pool, links = s.after.Fields, nil
	}
	pool, links = slices.DeleteFunc(slices.Clone(pool), s.isNamedElsewhere), slices.DeleteFunc(slices.Clone(links), s.isNamedElsewhere)
	for _, guess := range []struct {
		among []string
		fits  func(a, b string) bool
	}{
		{pool, areAlike}, {pool, areSynonyms}, {links, meanTheSame}, {pool, sharePart},
		// A form's only field that the case does not fill is likely the one that it cannot find.
		{pool, func(_, name string) bool {
			return isField && len(pool) == 1 && !isScoped(target) && !searchBox.MatchString(name)
		}},
	} {
		if name, ok := last(guess.among, func(name string) bool { return guess.fits(wanted, name) }); ok {
			return s.unstable(mediumIf(areAlike(wanted, name)), lang.Textf("the page has “%s” instead", "页面上现在是“%s”", name))
		}
	}
	return nil
}

var searchBox = lazily(`(?i)search|filter|optional|搜索|查询|选填`)

func isScoped(target any) bool {
	return slices.ContainsFunc([]string{"within", "under", "has_text", "nth"}, func(key string) bool { return member(target, key) != nil })
}
