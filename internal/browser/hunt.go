package browser

import "time"

// shortList is how many screenfuls of options are scrolled through before searching is tried.
const shortList = 12

// hunt brings an option that is not in view into a drop-down's list: by scrolling, by searching, or by both in turn.
type hunt struct {
	*dropDown
	value string
	began time.Time
	// Of the list as it is now, whole or filtered.
	scrolling, scrolled bool
	filtered            bool
	searches            int
	// skippedList says that the whole list was too long to scroll through before searching.
	skippedList bool
}

// advance makes the next move, if there is one left.
func (h *hunt) advance() error {
	state, err := h.state()
	if err != nil || state.Phase == listClosing {
		return err
	}
	unseen := state.Pages > 0 && !h.scrolled
	switch {
	case unseen && (state.Pages <= shortList || !state.Searchable || h.searches > 0):
		return h.scroll()
	case h.filtered && h.skippedList && h.isQuiet():
		// Some lists search by values that a person cannot see.
		h.skippedList = false
		return h.search("")
	case state.Searchable && !h.filtered && (state.Phase == listOpen || time.Since(h.began) > 3*glanceAgain):
		h.skippedList = unseen
		h.searches++
		return h.search(h.value)
	}
	return nil
}

func (h *hunt) isQuiet() bool {
	return locked(h.Session, func() bool { return h.awaited() == nil && time.Now().After(h.action.quietAt) })
}

func (h *hunt) scroll() error {
	list, err := ask[struct {
		Ended bool `json:"ended"`
	}](h.task, h.frame, "scrollList", map[string]any{"value": h.value, "restart": !h.scrolling})
	h.scrolling, h.scrolled = !list.Ended, list.Ended
	return err
}

func (h *hunt) search(text string) error {
	field, err := ask[aim](h.task, h.frame, "search", nil)
	if err == nil {
		_, err = h.deliver(h.frame, *field.Point, keysInput, replacing(text))
	}
	if err == nil {
		h.filtered, h.scrolling, h.scrolled = text != "", false, false
	}
	return err
}
