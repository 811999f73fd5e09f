package browser

import (
	"errors"
	"time"

	"github.com/chromedp/cdproto/input"

	"sentinel/internal/chromium"
	"sentinel/internal/failure"
	"sentinel/internal/lang"
)

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// aim is the page script's answer when it has made an element ready for input.
type aim struct {
	Point *point `json:"point"`
}

// Kinds of input, as in page/guard.ts.
const (
	pointerInput = "pointer"
	hoverInput   = "hover"
	keysInput    = "keys"
)

// aftermath is the page script's answer once an action's handlers have run.
type aftermath struct {
	Closed bool    `json:"closed"`
	Value  *string `json:"value"`
}

// deliver sends input to the element that the page script has aimed at in a frame. An obstacle means that the
// page saw none of it, so that the step may aim again; once the input has arrived there is no going back.
func (t *task) deliver(f *frame, at point, kind string, send func(chromium.Channel, point) pending) (aftermath, error) {
	at, err := t.toTab(f, at, kind)
	if err == nil {
		err = t.ctx.Err()
	}
	if err != nil {
		_, _ = t.finish(f) // only to take the guards down again
		return aftermath{}, err
	}
	t.act(f, time.Now())
	if err := t.awaitInput(send(f.tab.channel, at)); err != nil {
		return aftermath{}, err
	}
	after, err := t.finish(f)
	if err != nil && !errors.Is(err, errStale) {
		return after, err
	}
	// The browser may announce a navigation before the page's report arrives.
	left := err != nil
	if left {
		if err := t.awaitBriefly(t.ctx, announcedFor, func() bool { return t.action.report != "" }); err != nil {
			return after, err
		}
	}
	switch report := locked(t.Session, func() string { return t.action.report }); {
	case report == "hit":
		return after, nil
	case left && report == "":
		return after, failure.New(failure.Locator, "page-left", "the page changed just as the input for %s was sent, so it may not have arrived",
			"向%s发送输入时页面恰好跳转，输入可能未送达", t.named)
	}
	return after, notYet(failure.New(failure.Locator, "moving", "%s moved or was covered at the last moment", "%s在最后一刻移动或被遮挡", t.named))
}

// awaitInput waits until the browser has handed input to the page. Input that closes its own tab gets no answer.
func (t *task) awaitInput(last pending) error {
	err := last.Err(t.ctx)
	if errors.Is(err, chromium.ErrDetached) {
		return locked(t.Session, func() error { return t.crash })
	}
	return err
}

// toTab carries a point from a frame out to its tab, through each frame between.
func (t *task) toTab(f *frame, at point, kind string) (point, error) {
	for ; f.parent != nil; f = f.parent {
		outer, err := ask[aim](t, f.parent, "through", map[string]any{"id": f.id, "point": at, "input": kind})
		if err != nil {
			return at, err
		}
		at = *outer.Point
	}
	return at, nil
}

// finish takes the guards down, and makes the round trip after which any navigation that the input began is known.
func (t *task) finish(f *frame) (aftermath, error) {
	after, err := ask[aftermath](t, f, "finish", nil)
	for outer := f.parent; outer != nil; outer = outer.parent {
		if _, outerErr := ask[aftermath](t, outer, "finish", nil); err == nil {
			err = outerErr
		}
	}
	if after.Closed {
		err = t.awaitBriefly(t.ctx, announcedFor, func() bool { return t.current() != f.tab })
	}
	t.update(func() { t.stayRestless(t.options.Quiet) })
	return after, err
}

// conclude ends an action's step. It waits for a navigation that the action began, so that a refusal fails this step.
func (t *task) conclude(err error, undone lang.Text) error {
	if problem, ok := errors.AsType[*failure.Failure](err); ok && problem.Effect.IsZero() && len(problem.Attempts) > 0 {
		problem.Effect = lang.Textf("%s within %s", "%[2]s 内%[1]s", undone, t.limit)
	}
	if err != nil {
		return err
	}
	return t.awaitPage(false)
}

func mouse(channel chromium.Channel, kind input.DispatchMouseEventType, at point, button input.MouseButton, held bool, count int) pending {
	params := input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: button, ClickCount: int64(count)}
	if held {
		params.Buttons, params.Force = 1, 0.5
		if button == input.MouseButtonRight {
			params.Buttons = 2
		}
	}
	return chromium.Send(channel, input.DispatchMouseEvent, params)
}

func move(channel chromium.Channel, at point) pending {
	return mouse(channel, input.DispatchMouseEventTypeMouseMoved, at, input.MouseButtonNone, false, 0)
}

// clicking sends a click's events without waiting between them, which leaves the page no time to shift.
func clicking(button input.MouseButton, count int) func(chromium.Channel, point) pending {
	return func(channel chromium.Channel, at point) pending {
		last := move(channel, at)
		for n := 1; n <= count; n++ {
			mouse(channel, input.DispatchMouseEventTypeMousePressed, at, button, true, n)
			last = mouse(channel, input.DispatchMouseEventTypeMouseReleased, at, button, false, n)
		}
		return last
	}
}

// clickAt gives one plain click to what the page script has aimed at.
func (t *task) clickAt(f *frame, at point) error {
	_, err := t.deliver(f, at, pointerInput, clicking(input.MouseButtonLeft, 1))
	return err
}
