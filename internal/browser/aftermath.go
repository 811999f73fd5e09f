package browser

import (
	"context"
	"slices"
	"strings"
	"time"

	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

// mostFrames is how many of a page's frames have their handles listed.
const mostFrames = 4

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
		found, f, err := askAbout[aim](t, "reachable", q, false)
		if err == nil && found.Point != nil {
			_, err = t.toTab(f, *found.Point, "")
		}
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

// Glance reads the page once: the lines that the last action brought, and its handles if they are asked for. What cannot be read is left out.
func (s *Session) Glance(ctx context.Context, withHandles bool) (said string, all record.Handles) {
	t := s.begin(ctx, 0)
	top, err := t.top()
	if err != nil || locked(s, func() bool { return s.loading(false) }) {
		return "", all
	}
	places, _ := t.places(query{})
	for i := 0; withHandles && i < min(len(places), mostFrames); i++ {
		own, _ := ask[record.Handles](t, places[i].frame, "handles", nil)
		all.Buttons, all.Links = append(all.Buttons, own.Buttons...), append(all.Links, own.Links...)
		all.Fields, all.Hooks = append(all.Fields, own.Fields...), append(all.Hooks, own.Hooks...)
	}
	backdrop, _ := t.background(top, Question{Subject: Logs})
	earlier := map[string]bool{}
	for line := range strings.SplitSeq(backdrop.Earlier, "\n") {
		earlier[line] = true
	}
	return strings.Join(slices.DeleteFunc(strings.Split(backdrop.Now, "\n"), func(line string) bool { return earlier[line] }), "\n"), all
}

// ActedAt is when the latest action began.
func (s *Session) ActedAt() time.Time { return locked(s, func() time.Time { return s.action.began }) }
