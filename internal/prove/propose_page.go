package prove

import (
	"slices"
	"strings"
	"unicode"

	"sentinel/internal/engine"
	"sentinel/internal/guard"
	"sentinel/internal/match"
	"sentinel/internal/record"
	"sentinel/internal/tree"
)

// pageAssertions lists what could be asserted after an action of a clean run, the most telling first.
// earlier is the page before that action, or nil.
func pageAssertions(step record.Step, clean *engine.Action, faulted, earlier *engine.View, masker *guard.Masker) []assertion {
	var came, stayed, all []assertion
	var before string
	if earlier != nil {
		before = match.Fold(earlier.Text)
	}
	for _, phrase := range phrasesOf(masker.Body(clean.Page.Text), faulted.Text) {
		if !strings.Contains(before, phrase) {
			came = append(came, textAssertion("contains", phrase))
		} else if slices.ContainsFunc(clean.Requests, func(r engine.Request) bool { return r.IsPage }) {
			// Within one document, text that was there already would be found before the fault took it away.
			stayed = append(stayed, textAssertion("contains", phrase))
		}
	}
	if name := clean.Download; lasts(name) {
		all = append(all, assertion{"ASSERT_DOWNLOAD", tree.NewMap().Set("name", tree.NewString(literal(name))), func(a *engine.Action) bool {
			return strings.Contains(a.Download, name)
		}})
	}
	all = slices.Concat(all, came, addressAssertions(masker.URL(clean.Page.Address)), stayed, fieldAssertions(step, clean.Page.Field))
	all = append(all, assertion{"ASSERT_NETWORK_NO_FAILURE", tree.NewMap(), func(a *engine.Action) bool { return !a.Page.FailedRequest }})
	for _, phrase := range phrasesOf(masker.Body(faulted.Text), clean.Page.Text) {
		all = append(all, textAssertion("not_contains", phrase))
	}
	return all
}

// phrasesOf lists the lines of a text that another lacks, and after them their words between the numbers, in case those change.
// The text must have been masked, since no masker would know a piece of a secret.
func phrasesOf(text, other string) []string {
	var whole, parts []string
	known := map[string]bool{}
	for line := range strings.Lines(other) {
		known[match.Fold(line)] = true
	}
	for line := range strings.Lines(text) {
		if line = match.Fold(line); known[line] || len(whole) >= mostTried || len(parts) >= mostTried {
			continue
		}
		if lasts(line) {
			whole = append(whole, line)
		}
		for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune(".,;:。，；：", r) }) {
			if part = strings.TrimSpace(part); part != line && len(part) > 3 && lasts(part) {
				parts = append(parts, part)
			}
		}
	}
	// A bare number would be found elsewhere on the page sooner or later.
	bare := func(phrase string) bool { return !strings.ContainsFunc(phrase, unicode.IsLetter) }
	return slices.Concat(slices.DeleteFunc(slices.Clone(whole), bare), slices.DeleteFunc(parts, bare),
		slices.DeleteFunc(whole, func(phrase string) bool { return !bare(phrase) }))
}

func textAssertion(matcher, phrase string) assertion {
	return assertion{"ASSERT_TEXT", tree.NewMap().Set(matcher, tree.NewString(literal(phrase))), func(a *engine.Action) bool {
		// Styling may draw text in another letter case than it was written in, and the step accepts either.
		found := match.Find(strings.ToLower(match.Fold(a.Page.Text)), strings.ToLower(phrase)) >= 0
		if matcher == "contains" {
			return found
		}
		return !found && !a.Page.Cut
	}}
}

func addressAssertions(address string) (all []assertion) {
	path, _, _ := strings.Cut(address, "?")
	fixed := path[:strings.IndexFunc(path+"0", unicode.IsDigit)]
	for _, part := range []string{path, address, fixed} {
		if len(part) > 1 && lasts(part) {
			all = append(all, comparing("ASSERT_URL", tree.NewMap(), match.URL, "contains", part, func(a *engine.Action) (any, bool) {
				return a.Page.Address, true
			}))
		}
	}
	return all
}

func fieldAssertions(step record.Step, state any) (all []assertion) {
	aimed := func() *tree.Node { return tree.NewMap().Set("target", tree.FromValue(step.Args).Get("target")) }
	read := func(a *engine.Action) (any, bool) { return a.Page.Field, a.Page.Field != nil }
	switch value := state.(type) {
	case bool:
		all = append(all, comparing("ASSERT_CHECKED", aimed(), match.JSON, "equals", value, read))
		all[0].args.Set("is", all[0].args.Remove("equals"))
	case string:
		if lasts(value) {
			all = append(all, comparing("ASSERT_VALUE", aimed(), match.Text, "equals", value, read))
		}
		all = append(all, comparing("ASSERT_VALUE", aimed(), match.Text, "not_empty", value != "", read))
	}
	return all
}
