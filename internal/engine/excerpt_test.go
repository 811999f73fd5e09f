package engine

import (
	"strings"
	"testing"

	"sentinel/internal/failure"
	"sentinel/internal/match"
)

func TestMismatchPointsAtTheTextThatMatters(t *testing.T) {
	page := strings.Repeat("首页 Home\n", 30) + "Total: ¥35.00\n12 orders\nCard declined\n"
	for _, c := range []struct{ matcher, operand, want string }{
		{"contains", "Total: ¥36.00", `"Total: ¥35.00"`},
		{"contains", "2 orders", `"12 orders"`},
		{"contains", "card declined", `"Card declined"`},
		{"contains", "Welcome back, Mina", ""},
		{"not_contains", "declined", `"…me 首页 Home Total: ¥35.00 12 orders Card declined"`},
	} {
		problem, got := &failure.Failure{}, ""
		pointInText(problem, page, match.Matchers{c.matcher: c.operand})
		if len(problem.Details) > 0 {
			got = problem.Details[0].Text.EN
		}
		if got != c.want {
			t.Errorf("%s %q: got %s, want %s", c.matcher, c.operand, got, c.want)
		}
	}
}
