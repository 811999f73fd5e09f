package browser

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/input"

	"sentinel/internal/chromium"
	"sentinel/internal/failure"
	"sentinel/internal/testcase"
)

// dragSteps is how many moves a drag is made of: libraries need several before they follow.
const dragSteps = 8

// Drag drags the target onto another, with the mouse or with the browser's own drag and drop, whichever the page uses.
func (s *Session) Drag(ctx context.Context, limit time.Duration, target, to testcase.Target) error {
	t := s.begin(ctx, limit)
	var destination *frame
	err := t.suggest(t.until(true, func() (err error) {
		_, destination, err = askAbout[struct{}](t, "holdDropTarget", query{Target: to, Purpose: "point"}, true)
		return err
	}), to)
	if err != nil {
		return t.conclude(err, noMove)
	}
	channel := destination.tab.channel
	chromium.Send(channel, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true})
	defer chromium.Send(channel, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: false})

	var from point
	var source *frame
	err = t.suggest(t.until(true, func() (err error) {
		var found aim
		if found, source, err = askAbout[aim](t, "click", query{Target: target, Purpose: "point"}, true); err != nil {
			return err
		}
		_, err = t.deliver(source, *found.Point, pointerInput, func(channel chromium.Channel, at point) pending {
			from = at
			move(channel, at)
			return mouse(channel, input.DispatchMouseEventTypeMousePressed, at, input.MouseButtonLeft, true, 1)
		})
		if _, missed := errors.AsType[obstacle](err); missed && from != (point{}) {
			mouse(channel, input.DispatchMouseEventTypeMouseReleased, from, input.MouseButtonLeft, false, 0)
		}
		return err
	}), target)
	if err == nil {
		t.named = Describe(to)
		err = t.followUp(source, func() error {
			err := t.carry(source, destination, from)
			if blocked, ok := errors.AsType[obstacle](err); ok {
				return blocked.Failure // the button is down already, so there is no second try
			}
			return err
		})
	}
	return t.conclude(err, noMove)
}

// carry moves what has been picked up to the drop target and lets go.
func (t *task) carry(source, destination *frame, from point) error {
	channel := source.tab.channel
	var dragged *input.DragData
	step := func(at point) error {
		if dragged != nil {
			return t.awaitInput(dragEvent(channel, input.DispatchDragEventTypeDragOver, at, dragged))
		}
		if err := t.awaitInput(mouse(channel, input.DispatchMouseEventTypeMouseMoved, at, input.MouseButtonLeft, true, 0)); err != nil {
			return err
		}
		state, err := ask[struct {
			Dragging bool `json:"dragging"`
		}](t, source, "dragging", nil)
		if err != nil || !state.Dragging {
			return err
		}
		if err := t.awaitBriefly(t.ctx, announcedFor, func() bool { dragged = t.action.drag; return dragged != nil }); err != nil || dragged == nil {
			return errors.Join(err, failure.New(failure.System, "drag", "the browser did not begin the drag", "浏览器没有开始拖动"))
		}
		return t.awaitInput(dragEvent(channel, input.DispatchDragEventTypeDragEnter, at, dragged))
	}

	// The drag must begin before any scrolling to the drop target takes its source away.
	for _, nudge := range []float64{3, 12} {
		if err := step(point{from.X + nudge, from.Y}); err != nil {
			return err
		}
	}
	to, err := t.dropPoint(destination, false)
	for n := 1.0; err == nil && n <= dragSteps; n++ {
		share := n / dragSteps
		err = step(point{from.X + (to.X-from.X)*share, from.Y + (to.Y-from.Y)*share})
	}
	if err != nil {
		return err
	}
	// A sortable list ignores the pointer while it makes room, and needs to hear of it again.
	for _, nudge := range []float64{1, 0} {
		if at, err := t.dropPoint(destination, true); err == nil {
			to = at
		} else if !hasCode(err, codeMissing) {
			return err
		}
		if err := step(point{to.X + nudge, to.Y + nudge}); err != nil {
			return err
		}
	}
	return t.unguarded(destination, func() error {
		if dragged != nil {
			return t.awaitInput(dragEvent(channel, input.DispatchDragEventTypeDrop, to, dragged))
		}
		return t.awaitInput(mouse(channel, input.DispatchMouseEventTypeMouseReleased, to, input.MouseButtonLeft, false, 1))
	})
}

func (t *task) dropPoint(destination *frame, again bool) (point, error) {
	drop, err := ask[aim](t, destination, "dropPoint", map[string]bool{"again": again})
	if err != nil {
		return point{}, err
	}
	return t.toTab(destination, *drop.Point, "")
}

func dragEvent(channel chromium.Channel, kind input.DispatchDragEventType, at point, data *input.DragData) pending {
	return chromium.Send(channel, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: at.X, Y: at.Y, Data: data})
}
