package browser

import (
	"context"
	"slices"
	"strings"
	"time"

	"sentinel/internal/testcase"
)

// Loaded waits until the page has loaded.
func (s *Session) Loaded(ctx context.Context) error {
	t := s.begin(ctx, 0)
	err := t.awaitPage(true)
	if err == nil {
		_, err = t.top()
	}
	return err
}

// Reachable waits until an action could be done, and does not do it. It knows only the arguments of steps that have a target.
func (s *Session) Reachable(ctx context.Context, limit time.Duration, action testcase.Args) error {
	q, known := queryOf(action)
	if !known {
		return unsettled()
	}
	t := s.begin(ctx, limit)
	return t.until(true, func() error {
		_, _, err := askAbout[struct{}](t, "reachable", q, false)
		return err
	})
}

func queryOf(action testcase.Args) (q query, known bool) {
	switch a := action.(type) {
	case *testcase.Click:
		return query{Target: a.Target, Purpose: "point"}, true
	case *testcase.Hover:
		return query{Target: a.Target, Purpose: "point"}, true
	case *testcase.Drag:
		return query{Target: a.Target, Purpose: "point"}, true
	case *testcase.Fill:
		return query{Target: a.Target, Purpose: "type"}, true
	case *testcase.Check:
		return query{Target: a.Target, Purpose: "toggle"}, true
	case *testcase.Upload:
		return query{Target: a.Target, Purpose: "upload"}, true
	case *testcase.Select:
		return query{Target: a.Target, Purpose: "choose", Values: a.Value}, true
	case *testcase.Press:
		if a.Target != nil {
			return query{Target: *a.Target, Purpose: "state"}, true
		}
	}
	return q, false
}

// Glance is what a page has to say about a failure.
type Glance struct {
	Said  string   `json:"-"` // the lines that were not there before the last action
	Names []string `json:"names"`
	Hooks []string `json:"hooks"`
}

// Glance reads the page once, with its handles if they are asked for. A page that cannot be read gives nothing.
func (s *Session) Glance(ctx context.Context, handles bool) (glance Glance) {
	t := s.begin(ctx, 0)
	top, err := t.top()
	if err != nil || locked(s, func() bool { return s.loading(false) }) {
		return glance
	}
	if handles {
		glance, _ = ask[Glance](t, top, "handles", nil)
	}
	backdrop, _ := t.background(top, Question{Subject: Logs})
	earlier := map[string]bool{}
	for line := range strings.SplitSeq(backdrop.Earlier, "\n") {
		earlier[line] = true
	}
	glance.Said = strings.Join(slices.DeleteFunc(strings.Split(backdrop.Now, "\n"), func(line string) bool { return earlier[line] }), "\n")
	return glance
}

// ActedAt is when the latest action began.
func (s *Session) ActedAt() time.Time { return locked(s, func() time.Time { return s.action.began }) }
