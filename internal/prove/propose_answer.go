package prove

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"sentinel/internal/engine"
	"sentinel/internal/guard"
	"sentinel/internal/jsonquery"
	"sentinel/internal/match"
	"sentinel/internal/tree"
)

// answerAssertions lists what could be asserted of a clean run's answer, the most telling first.
func answerAssertions(answer *engine.Answer, masker *guard.Masker) []assertion {
	status := func(a *engine.Action) (any, bool) { return json.Number(strconv.Itoa(a.Answer.Status)), true }
	all := []assertion{comparing("ASSERT_STATUS", tree.NewMap(), match.Status, "equals", json.Number(strconv.Itoa(answer.Status)), status)}
	if answer.Header.Get("Location") != "" {
		all = append(all, headerAssertion("Location", "equals", masker.URL(answer.Header.Get("Location"))), headerAssertion("Location", "exists", true))
	}
	body := func(a *engine.Action) (any, bool) { return a.Answer.Body, true }
	if root, err := tree.ParseJSON(answer.Body); err == nil {
		finder := valueFinder{parsed: map[*engine.Action]any{}}
		finder.visit("$", "", root)
		all = slices.Concat(all, finder.exact, finder.loose)
	} else {
		for _, phrase := range phrasesOf(markup().ReplaceAllString(masker.Body(answer.Body), "\n"), "") {
			all = append(all, comparing("ASSERT_BODY", tree.NewMap(), match.Text, "contains", phrase, body))
		}
	}
	return append(all, comparing("ASSERT_BODY", tree.NewMap(), match.Text, "not_equals", "{}", body))
}

var (
	markup    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[^>]*>`) })
	plainName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_]\w*$`) })
)

func headerAssertion(name, matcher string, operand any) assertion {
	return comparing("ASSERT_HEADER", tree.NewMap().Set("name", tree.NewString(name)), match.Text, matcher, operand, func(a *engine.Action) (any, bool) {
		values := a.Answer.Header.Values(name)
		return strings.Join(values, ", "), len(values) > 0
	})
}

// valueFinder gathers assertions on a JSON answer: of values as they are, and more loosely that they are there.
type valueFinder struct {
	exact, loose []assertion
	parsed       map[*engine.Action]any
}

func (v *valueFinder) visit(path, key string, node *tree.Node) {
	if len(v.loose) >= mostTried {
		return
	}
	quotable := !identifier().MatchString(key) && !guard.Sensitive(key)
	switch {
	case node.Kind == tree.List && len(node.Items) == 0:
		v.exact = append(v.exact, v.at(path, "equals", []any{}))
	case node.Kind == tree.List:
		v.loose = append(v.loose, v.at(path, "not_empty", true))
		if quotable {
			v.visit(path+"[0]", key, node.Items[0])
		}
	case node.IsScalar() && node.Kind != tree.Null:
		if quotable && lasts(node.Text) {
			v.exact = append(v.exact, v.at(path, "equals", node.Value()))
		}
		v.loose = append(v.loose, v.at(path, "exists", true))
	}
	for _, member := range node.Members {
		below := path + "." + member.Key
		if !plainName().MatchString(member.Key) {
			below = fmt.Sprintf("%s[%s]", path, tree.AppendQuoted(nil, member.Key))
		}
		if guard.Sensitive(member.Key) {
			v.loose = append(v.loose, v.at(below, "exists", true))
		} else {
			v.visit(below, member.Key, member.Value)
		}
	}
}

func (v *valueFinder) at(path, matcher string, operand any) assertion {
	args := tree.NewMap().Set("path", tree.NewString(literal(path)))
	return comparing("ASSERT_JSON_PATH", args, match.JSON, matcher, operand, func(a *engine.Action) (any, bool) {
		if _, known := v.parsed[a]; !known {
			v.parsed[a], _ = jsonquery.Parse(a.Answer.Body) // what is not JSON holds nothing at any path
		}
		value, found, err := jsonquery.Select(v.parsed[a], path)
		return value, found && err == nil
	})
}
