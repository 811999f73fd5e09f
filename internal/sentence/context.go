package sentence

import (
	"slices"
	"strings"

	"sentinel/internal/tree"
)

const manualCheck = "MANUAL_CHECK"

func manual(text string, start, end int) step {
	return step{Clause: Clause{manualCheck, tree.NewMap().Set("message", tree.NewString(text[start:end])), start, end}}
}

// triggers reports a step that can make a page navigate or raise a dialog.
func triggers(stepType string) bool {
	return slices.Contains([]string{"UI_CLICK", "UI_PRESS", "UI_SELECT", "UI_CHECK", "UI_DRAG", "UI_UPLOAD", "UI_BACK", "UI_RELOAD"}, stepType)
}

func isAboutResponse(stepType string) bool {
	return slices.Contains([]string{"API_REQUEST", "ASSERT_STATUS", "ASSERT_HEADER", "ASSERT_BODY", "ASSERT_DURATION"}, stepType) ||
		strings.HasPrefix(stepType, "ASSERT_JSON")
}

// lends reports an assertion whose subject the next clause may share. After a negation or an "each" it is unclear how far that reaches.
func lends(c Clause, key string) bool {
	return (c.Type == "ASSERT_VISIBLE" || c.Type == "ASSERT_JSON_PATH") && c.Args.Get(key) != nil &&
		!slices.ContainsFunc(c.Args.Members, func(m tree.Member) bool {
			return m.Value.Text == "false" || m.Key == "each" || m.Key == "not_equals" || m.Key == "not_contains"
		})
}

// resolve settles the steps whose meaning depends on their neighbours.
func resolve(text string, steps []step) []Clause {
	for i := range steps {
		s := &steps[i]
		var before Clause
		if i > 0 {
			before = steps[i-1].Clause
		}
		switch {
		case s.arrival && (s.consequence || triggers(before.Type) || i > 0 && i == len(steps)-1):
			s.Type, s.Args = "ASSERT_URL", tree.NewMap().Set("contains", s.Args.Get("url"))
			finishURL(s.Args)
		case s.inherits != "" && lends(before, s.inherits):
			s.Args.Members = slices.Insert(s.Args.Members, 0, tree.Member{Key: s.inherits, Value: clone(before.Args.Get(s.inherits))})
		case s.inherits != "", s.sameSubject && isAboutResponse(before.Type), s.answers && before.Type != "API_REQUEST":
			*s = manual(text, s.Start, s.End)
		case s.sameSubject && before.Type == "ASSERT_TEXT" && before.Args.Get("target") != nil && s.Args.Get("target") == nil:
			s.Args.Set("target", clone(before.Args.Get("target")))
		}
	}
	clauses := make([]Clause, 0, len(steps))
	for i, s := range steps {
		at := len(clauses)
		if s.Type == "UI_DIALOG" && !s.upcoming && at > 0 {
			switch last := clauses[at-1].Type; {
			case triggers(last):
				at-- // the answer must be ready before the action that raises the dialog
			case i+1 < len(steps) && triggers(steps[i+1].Type) && !isAssertion(last):
			case last == "UI_GOTO":
				at--
			default:
				s = manual(text, s.Start, s.End)
			}
		}
		clauses = slices.Insert(clauses, at, s.Clause)
	}
	return clauses
}
