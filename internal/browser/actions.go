package browser

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"sentinel/internal/chromium"
	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/testcase"
)

var (
	noClick = lang.Text{EN: "no click was delivered", ZH: "没有发出点击"}
	noKey   = lang.Text{EN: "no key was pressed", ZH: "没有按下按键"}
	noMove  = lang.Text{EN: "nothing was done", ZH: "没有执行操作"}
)

// onTarget aims with one of the page script's operations and delivers input, once.
func (t *task) onTarget(operation string, q query, kind string, send func(chromium.Channel, point) pending) error {
	return t.suggest(t.until(true, func() error {
		found, f, err := askAbout[aim](t, operation, q, true)
		if err == nil {
			_, err = t.deliver(f, *found.Point, kind, send)
		}
		return err
	}), q.Target)
}

// Click clicks the target with the left or right button, count times in quick succession.
func (s *Session) Click(ctx context.Context, limit time.Duration, target testcase.Target, button string, count int) error {
	t := s.begin(ctx, limit)
	return t.conclude(t.onTarget("click", query{Target: target, Purpose: "point"}, pointerInput, clicking(input.MouseButton(button), count)), noClick)
}

// Hover moves the pointer onto the target.
func (s *Session) Hover(ctx context.Context, limit time.Duration, target testcase.Target) error {
	t := s.begin(ctx, limit)
	return t.conclude(t.onTarget("hover", query{Target: target, Purpose: "point"}, hoverInput, move), noMove)
}

// Press presses a key or chord in the target, or with no target in whatever has the focus.
func (s *Session) Press(ctx context.Context, limit time.Duration, target *testcase.Target, chord string) error {
	modifiers, key, err := testcase.ParseChord(chord)
	if err != nil {
		return failure.New(failure.Data, "key", "%v", "%v", err)
	}
	t := s.begin(ctx, limit)
	send := func(channel chromium.Channel, _ point) pending { return strike(channel, key, modifiers...) }
	if target != nil {
		return t.conclude(t.onTarget("focus", query{Target: *target, Purpose: "state"}, keysInput, send), noKey)
	}
	return t.conclude(t.until(true, func() error {
		f, err := t.focusedFrame()
		if err != nil {
			return err
		}
		return t.unguarded(f, func() error { return t.awaitInput(send(f.tab.channel, point{})) })
	}), noKey)
}

type frameFocus struct {
	ID cdp.FrameID `json:"id"`
}

// focusedFrame returns the frame that keys will go to, if the origin rule lets them.
func (t *task) focusedFrame() (*frame, error) {
	f, err := t.top()
	for err == nil {
		if _, err = t.introduceChildren(f); err != nil {
			break
		}
		var inner frameFocus
		if inner, err = ask[frameFocus](t, f, "focusedFrame", nil); err != nil {
			break
		}
		child := locked(t.Session, func() *frame { return t.frames[inner.ID] })
		if child == nil {
			return f, locked(t.Session, func() error { return t.mayActIn(f) })
		}
		f = child
	}
	return nil, err
}

// unguarded is for input that has no element to miss. It is never sent twice.
func (t *task) unguarded(f *frame, send func() error) error {
	if err := t.ctx.Err(); err != nil {
		return err
	}
	t.act(f, time.Now())
	if err := send(); err != nil {
		return err
	}
	_, err := t.finish(f)
	return unlessStale(err)
}

// unlessStale is for what follows a delivered action: if the page has moved on, the action is simply over.
func unlessStale(err error) error {
	if errors.Is(err, errStale) {
		return nil
	}
	return err
}

// doneInPage notes an action that the page script carried out itself, during a call made at the given moment.
func (t *task) doneInPage(f *frame, since time.Time) error {
	t.act(f, since)
	_, err := t.finish(f)
	return unlessStale(err)
}

// Scroll brings the target into view, or with no target scrolls the page to a position.
func (s *Session) Scroll(ctx context.Context, limit time.Duration, target *testcase.Target, x, y int) error {
	t := s.begin(ctx, limit)
	err := t.until(true, func() (err error) {
		var f *frame
		since := time.Now()
		if target != nil {
			_, f, err = askAbout[struct{}](t, "scrollTo", query{Target: *target, Purpose: "see"}, true)
		} else if f, err = t.top(); err == nil {
			_, err = ask[struct{}](t, f, "scrollToPoint", point{X: float64(x), Y: float64(y)})
		}
		if err != nil {
			return err
		}
		return t.doneInPage(f, since)
	})
	if target != nil {
		err = t.suggest(err, *target)
	}
	return t.conclude(err, noMove)
}

// Check brings a check box, radio button or switch into a state, and makes sure that it went there.
func (s *Session) Check(ctx context.Context, limit time.Duration, target testcase.Target, checked bool) error {
	t, q := s.begin(ctx, limit), query{Target: target, Purpose: "toggle", Checked: checked}
	var clicked *frame
	err := t.until(true, func() error {
		found, f, err := askAbout[aim](t, "toggle", q, true)
		if err != nil || found.Point == nil {
			return err
		}
		clicked = f
		return t.clickAt(f, *found.Point)
	})
	if err == nil && clicked != nil {
		err = t.confirmToggled(clicked, q)
	}
	return t.conclude(t.suggest(err, target), noClick)
}

func (t *task) confirmToggled(f *frame, q query) error {
	return t.followUp(f, func() error {
		state, err := ask[struct {
			Checked any `json:"checked"`
		}](t, f, "toggled", q)
		if err == nil && state.Checked != q.Checked {
			problem := failure.New(failure.Assertion, "unchanged", "%s did not follow the click", "%s的状态没有随点击改变", t.named)
			problem.Effect = lang.Text{EN: "one click was delivered", ZH: "已发出一次点击"}
			return notYet(problem)
		}
		return err
	})
}

// followUp is until for what comes after delivered input. If that input took the page elsewhere, there is nothing to follow up.
func (t *task) followUp(f *frame, try func() error) error {
	t.extend()
	gone := func() bool { return f.world != t.action.world || t.isOutdated(f) }
	if locked(t.Session, gone) {
		return nil
	}
	return t.until(false, func() error {
		if locked(t.Session, gone) {
			return nil
		}
		return unlessStale(try())
	})
}
