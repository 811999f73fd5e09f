package testcase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sentinel/internal/match"
	"sentinel/internal/sentence"
	"sentinel/internal/tree"
)

// cutAtHash reports a text that YAML has most likely cut short at " #". Checking half an expectation would be a false pass.
func (r *reader) cutAtHash(node *tree.Node) bool {
	comment, found := strings.CutPrefix(node.Comment, "#")
	if !found || r.file == nil {
		return false
	}
	first, _ := utf8.DecodeRuneInString(comment)
	word, _ := utf8.DecodeRuneInString(strings.TrimSpace(comment))
	if (comment == "" || unicode.IsSpace(first)) && !unicode.IsDigit(word) && !sentence.Unbalanced(node.Text) {
		return false
	}
	r.failCut(node)
	return true
}

func (r *reader) failCut(node *tree.Node) {
	r.fail(node.Position, `YAML reads " #" as the start of a comment and drops %q; put the whole text in single quotes, `+
		`or only the part before the # if the rest is a comment`, node.Comment)
}

// mayGoOn reports a comment that is too short to be told from the rest of the text before it, as in "Press # to finish".
func mayGoOn(comment string) bool {
	words := len(strings.Fields(strings.TrimPrefix(comment, "#")))
	characters := utf8.RuneCountInString(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Han, r) {
			return r
		}
		return -1
	}, comment))
	return comment != "" && words+characters/2 < 3
}

// cutExpectation reports such a comment after unquoted expected text.
func (r *reader) cutExpectation(f *field, operand *tree.Node) (cut bool) {
	if r.file == nil {
		return false
	}
	operand.Walk(func(node *tree.Node) {
		if mayGoOn(node.Comment) && isExpectedText(f.name, node) && f.mode != match.Number && f.mode != match.URL {
			r.failCut(node)
			cut = true
		}
	})
	return cut
}

// endsInExpectation reports whether a sentence's last words are expected text, with no quotation mark to close it.
func endsInExpectation(text string, steps []Step) bool {
	return slices.ContainsFunc(steps, func(step Step) bool {
		return step.Type != "ASSERT_URL" && step.Type != "ASSERT_STATUS" && slices.ContainsFunc(step.Args.Members, func(member tree.Member) bool {
			return isExpectedText(member.Key, member.Value) && strings.HasSuffix(text, member.Value.Text)
		})
	})
}

func isExpectedText(matcher string, node *tree.Node) bool {
	isPath := strings.HasPrefix(node.Text, "/") && !strings.Contains(node.Text, " ")
	return slices.Contains([]string{"equals", "not_equals", "contains", "not_contains", "matches"}, matcher) &&
		node.Kind == tree.String && node.Text != "" && !isPath && !tree.IsNumber(node.Text)
}

// splitAtComma reports {contains: Hello, world}, in which YAML reads "world" as another key.
func (r *reader) splitAtComma(parent *tree.Node, member tree.Member) bool {
	if parent.Style != tree.Flow || !member.Value.IsBlank() || member.Position == parent.Members[0].Position {
		return false
	}
	r.failKey(member, "inside {…} a comma ends a value, so YAML reads %q as a key; put the whole value in quotes", member.Key)
	return true
}

// looksLikeStepName tells UI_BAKC from the start of a sentence.
func looksLikeStepName(word string) bool {
	if strings.ContainsFunc(word, isNotStepLetter) {
		return false
	}
	prefix, _, joined := strings.Cut(strings.ToUpper(word), "_")
	nearest := tree.Nearest(word, stepNames())
	if joined {
		return nearest != "" || word == strings.ToUpper(word) && (prefix == "UI" || prefix == "ASSERT" || prefix == "API")
	}
	return word == strings.ToUpper(word) && len(word) > len("UI") && len(nearest) <= len(word)+len("_x") && len(nearest) > len("UI_RELOAD")
}

func isNotStepLetter(r rune) bool { return r != '_' && (r > unicode.MaxASCII || !unicode.IsLetter(r)) }

// misusedName reports a sentence that is really a step's name, misspelt or with no ": " after it.
func (r *reader) misusedName(node *tree.Node) bool {
	word := node.Text[:strings.IndexFunc(node.Text+" ", isNotStepLetter)]
	d, known := definitionOf(word)
	switch {
	case known && (strings.Contains(word, "_") || word == d.name && word != "USE"):
		r.fail(node.Position, `a step's name is followed by a colon and a space, as in "%s: …"`, d.name)
	case !known && (strings.Contains(word, "_") || word == node.Text) && looksLikeStepName(word):
		r.failOver(node.Position, len(word), "there is no step %s; %s", word, suggest(word, stepNames()))
	default:
		return false
	}
	return true
}

// unknownStep explains a map whose key names no step.
func (r *reader) unknownStep(member tree.Member) {
	const split = `YAML splits a sentence at ": "; put the whole sentence in single quotes: '…'`
	switch nearest := tree.Nearest(member.Key, stepNames()); {
	case strings.ContainsFunc(member.Key, isNotStepLetter) && (nearest == "" || len(member.Key) > len(nearest)+1):
		r.failKey(member, split)
	case nearest != "" || strings.Contains(member.Key, "_") || !member.Value.IsScalar():
		r.failKey(member, "there is no step %s; %s", member.Key, suggest(member.Key, stepNames()))
	default:
		r.failKey(member, "there is no step %s; if this is a sentence, "+split, member.Key)
	}
}
