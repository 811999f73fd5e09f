package browser

import (
	"context"
	"slices"
	"strings"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/match"
	"sentinel/internal/testcase"
)

// shortList is how many screenfuls of options are scrolled through before searching is tried.
const shortList = 12

// opened is Opening in page/choose.ts.
type opened struct {
	Point  *point   `json:"point"`
	Done   bool     `json:"done"`
	Chosen []string `json:"chosen"`
}

// listState is the answer of listState() in page/choose.ts.
type listState struct {
	Open       bool     `json:"open"`
	Closing    bool     `json:"closing"`
	Pages      float64  `json:"pages"`
	Searchable bool     `json:"searchable"`
	Chosen     []string `json:"chosen"`
	Offered    []string `json:"offered"`
	Gone       bool     `json:"gone"`
}

// optionAim is the answer of option() in page/choose.ts.
type optionAim struct {
	Point  *point   `json:"point"`
	Label  string   `json:"label"`
	Chosen []string `json:"chosen"`
	Others []string `json:"others"`
}

// dropDown is a drop-down that is not a native select, while a step deals with it.
type dropDown struct {
	*task
	frame  *frame
	name   lang.Text
	picked bool
}

// Select makes values the choice of a native select, a drop-down of any library or a group of radio buttons.
func (s *Session) Select(ctx context.Context, limit time.Duration, target testcase.Target, values []string) error {
	t, q := s.begin(ctx, limit), query{Target: target, Purpose: "choose", Values: values}
	var list opened
	var f *frame
	err := t.until(true, func() (err error) {
		since := time.Now()
		if list, f, err = askAbout[opened](t, "open", q, true); err != nil {
			return err
		}
		if list.Point != nil {
			return t.clickAt(f, *list.Point)
		}
		return t.doneInPage(f, since)
	})
	switch {
	case err != nil:
		err = t.suggest(err, target)
	case !list.Done:
		err = (&dropDown{task: t, frame: f, name: t.named}).choose(values, list.Chosen)
	case list.Point != nil:
		q.Checked = true
		err = t.confirmToggled(f, q)
	}
	return t.conclude(err, lang.Text{EN: "no choice was made", ZH: "没有完成选择"})
}

func (d *dropDown) choose(values, before []string) error {
	var labels []string
	for _, value := range values {
		label := value
		if !includes(before, value) {
			var err error
			if label, err = d.pick(value, d.picked); err != nil {
				return err
			}
		}
		labels = append(labels, label)
	}
	// A list replaces the choice: what a multiple drop-down still shows from before is clicked off.
	for _, earlier := range before {
		if includes(labels, earlier) || includes(values, earlier) {
			continue
		}
		state, err := d.state()
		if err != nil {
			return err
		}
		if includes(state.Chosen, earlier) && len(state.Chosen) > len(labels) && state.Open && !state.Closing && includes(state.Offered, earlier) {
			if _, err := d.pick(earlier, false); err != nil {
				return err
			}
		}
	}
	return d.close()
}

func includes(labels []string, label string) bool {
	return slices.ContainsFunc(labels, func(one string) bool { return strings.EqualFold(match.Fold(one), match.Fold(label)) })
}

func (d *dropDown) state() (state listState, err error) {
	err = d.followUp(d.frame, func() error {
		state, err = ask[listState](d.task, d.frame, "listState", nil)
		return err
	})
	return state, err
}

// pick clicks an option and returns its label.
func (d *dropDown) pick(value string, reopen bool) (string, error) {
	if reopen {
		if err := d.reopen(); err != nil {
			return "", err
		}
	}
	var option optionAim
	hunt := hunt{dropDown: d, value: value, began: time.Now()}
	d.extend()
	err := d.until(false, func() error {
		d.named = lang.Textf("the option “%[1]s” of %[2]s", "%[2]s的选项“%[1]s”", value, d.name)
		if locked(d.Session, func() bool { return d.frame.world != d.action.world }) {
			return failure.New(failure.Locator, "page-left", "the page changed before %s was chosen", "选择%s之前页面已跳转", d.named)
		}
		var err error
		option, err = ask[optionAim](d.task, d.frame, "option", map[string]string{"value": value})
		if hasCode(err, codeNoOption) {
			if huntErr := hunt.advance(); huntErr != nil {
				return huntErr
			}
		}
		if err != nil {
			return err
		}
		return d.clickAt(d.frame, *option.Point)
	})
	if err != nil {
		return "", err
	}
	d.picked = true
	return option.Label, d.followUp(d.frame, func() error {
		state, err := ask[listState](d.task, d.frame, "listState", nil)
		// Some boxes show the choice in other words or not at all. One that shows another option has not followed.
		showsAnother := slices.ContainsFunc(state.Chosen, func(chosen string) bool { return includes(option.Others, chosen) })
		unchanged := slices.Equal(state.Chosen, option.Chosen)
		if err == nil && !state.Gone && !includes(state.Chosen, option.Label) && showsAnother && (unchanged || len(state.Chosen) == 1) && !includes(option.Chosen, option.Label) {
			problem := failure.New(failure.Assertion, "unchanged", "%s shows %s after “%s” was chosen", "%s在选择“%[3]s”后显示%[2]s", d.name, quotedList(state.Chosen, 5), value)
			problem.Effect = lang.Text{EN: "the option was clicked once", ZH: "已点击该选项一次"}
			return notYet(problem)
		}
		return err
	})
}

// hunt brings an option that is not in view into the list: by scrolling, by searching, or by both in turn.
type hunt struct {
	*dropDown
	value     string
	began     time.Time
	scrolling bool
	scrolled  bool
	searches  int
	searching bool
	hadList   bool // one too long to scroll through first
}

func (h *hunt) advance() error {
	state, err := ask[listState](h.task, h.frame, "listState", nil)
	if err != nil || state.Closing {
		return err
	}
	quiet := locked(h.Session, func() bool { return h.awaited() == nil && time.Now().After(h.action.quietAt) })
	long := state.Pages > 0 && !h.scrolled
	switch {
	case h.searching && (state.Pages == 0 || h.scrolled) && quiet && h.searches == 1 && h.hadList:
		// Some lists search by values that a person cannot see.
		h.searching, h.scrolled = false, false
		return h.search("")
	case long && (state.Pages <= shortList || !state.Searchable || h.searches > 0):
		ended, err := ask[struct {
			Ended bool `json:"ended"`
		}](h.task, h.frame, "scrollList", map[string]any{"value": h.value, "restart": !h.scrolling})
		h.scrolling, h.scrolled = !ended.Ended, ended.Ended
		return err
	case state.Searchable && !h.searching && h.searches < 2 && (state.Open || time.Since(h.began) > 3*glanceAgain):
		h.hadList = h.hadList || state.Pages > shortList
		h.searching, h.scrolling, h.scrolled = true, false, false
		h.searches++
		return h.search(h.value)
	}
	return nil
}

func (h *hunt) search(text string) error {
	field, err := ask[aim](h.task, h.frame, "search", nil)
	if err == nil {
		_, err = h.deliver(h.frame, *field.Point, keysInput, replacing(text))
	}
	return err
}

// reopen is for a multiple drop-down that closes after each choice.
func (d *dropDown) reopen() error {
	return d.followUp(d.frame, func() error {
		state, err := ask[listState](d.task, d.frame, "listState", nil)
		switch {
		case err != nil || (state.Open && !state.Closing):
			return err
		case state.Open:
			return d.stillOpen()
		}
		return d.clickBox()
	})
}

func (d *dropDown) clickBox() error {
	box, err := ask[aim](d.task, d.frame, "pointAtBox", nil)
	if err != nil {
		return err
	}
	return d.clickAt(d.frame, *box.Point)
}

func (d *dropDown) stillOpen() error {
	return notYet(failure.New(failure.Locator, "open", "the list of %s did not close", "%s的选项列表没有关闭", d.name))
}

// close waits until the list has gone, so that it covers nothing and its words are not taken for the page's.
// Escape comes after leaving the field because it may close a dialog as well.
func (d *dropDown) close() error {
	ways := []func() error{
		func() error {
			_, err := ask[struct{}](d.task, d.frame, "leave", nil)
			return err
		},
		func() error {
			return d.unguarded(d.frame, func() error { return d.awaitInput(strike(d.frame.tab.channel, "Escape")) })
		},
		d.clickBox,
	}
	next := time.Now().Add(glanceAgain)
	return d.followUp(d.frame, func() error {
		state, err := ask[listState](d.task, d.frame, "listState", nil)
		if err != nil || !state.Open {
			return err
		}
		if !state.Closing && len(ways) > 0 && time.Now().After(next) {
			if err := ways[0](); err != nil {
				return err
			}
			ways, next = ways[1:], time.Now().Add(3*glanceAgain)
		}
		return d.stillOpen()
	})
}
