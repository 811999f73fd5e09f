package browser

import (
	"context"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/testcase"
)

// opened is Opening in page/choose.ts.
type opened struct {
	Kind   string   `json:"kind"`
	Point  *point   `json:"point"`
	Labels []string `json:"labels"`
}

// listState is the answer of listState() in page/choose.ts.
type listState struct {
	Phase      string   `json:"phase"`
	Pages      float64  `json:"pages"`
	Searchable bool     `json:"searchable"`
	Chosen     []string `json:"chosen"`
	Missing    []string `json:"missing"`
	Surplus    []struct {
		Label string `json:"label"`
		Tag   bool   `json:"tag"`
	} `json:"surplus"`
}

// Phases of a drop-down's list.
const (
	listOpen    = "open"
	listClosing = "closing"
	listClosed  = "closed"
)

// optionAim is OptionAim in page/choose.ts.
type optionAim struct {
	Point *point `json:"point"`
	Label string `json:"label"`
	Rest  string `json:"rest"`
}

// dropDown is a drop-down while a step deals with it.
type dropDown struct {
	*task
	frame *frame
	name  lang.Text
	// wanted has the labels of the options chosen so far.
	wanted []string
	// clicked says that the list may have closed since it was opened.
	clicked bool
}

// Select makes values the choice of a native select, a drop-down of any library or a group of radio buttons.
func (s *Session) Select(ctx context.Context, limit time.Duration, target testcase.Target, values []string) error {
	t, q := s.begin(ctx, limit), query{Target: target, Purpose: "choose", Values: values, Checked: true}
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
	d := &dropDown{task: t, frame: f, name: t.named, wanted: append([]string{}, list.Labels...)}
	switch {
	case err != nil:
		err = t.suggest(err, target)
	case list.Kind == "list":
		err = d.choose(values)
	case list.Kind == "native":
		err = d.confirm(true)
	case list.Kind == "radio":
		err = t.confirmToggled(f, q)
	}
	return t.conclude(err, lang.Text{EN: "no choice was made", ZH: "没有完成选择"})
}

func (d *dropDown) choose(values []string) error {
	for _, value := range values {
		if err := d.pick(value); err != nil {
			return err
		}
	}
	// A box that sums its choices up tells them apart only while its list is open, and a slow one only later.
	for _, exactly := range []bool{false, true} {
		if err := d.removeSurplus(); err != nil {
			return err
		}
		if err := d.close(); err != nil {
			return err
		}
		if err := d.confirm(exactly); err != nil {
			return err
		}
	}
	return nil
}

// watch gives see the drop-down's state until it has no more objection.
func (d *dropDown) watch(see func(listState) error) error {
	return d.followUp(d.frame, func() error {
		state, err := d.state()
		if err != nil {
			return err
		}
		return see(state)
	})
}

func (d *dropDown) state() (listState, error) {
	return ask[listState](d.task, d.frame, "listState", map[string]any{"wanted": d.wanted})
}

// pick chooses an option, by way of its branches if the value is a path.
func (d *dropDown) pick(value string) error {
	if err := d.reopen(); err != nil {
		return err
	}
	option, err := d.click(value, false)
	for err == nil && option.Rest != "" {
		option, err = d.click(option.Rest, false)
	}
	d.wanted = append(d.wanted, option.Label)
	return err
}

// removeSurplus takes back what a multiple drop-down still holds from before, since a list of values replaces the choice.
func (d *dropDown) removeSurplus() error {
	var state listState
	if err := d.watch(func(now listState) error { state = now; return nil }); err != nil || len(state.Missing) > 0 {
		return err
	}
	for _, earlier := range state.Surplus {
		if !earlier.Tag {
			if err := d.reopen(); err != nil {
				return err
			}
		}
		if _, err := d.click(earlier.Label, true); err != nil {
			return err
		}
	}
	return nil
}

func (d *dropDown) click(value string, remove bool) (option optionAim, err error) {
	hunt := hunt{dropDown: d, value: value, began: time.Now()}
	d.extend()
	err = d.until(false, func() error {
		d.named = lang.Textf("the option “%[1]s” of %[2]s", "%[2]s的选项“%[1]s”", value, d.name)
		if locked(d.Session, func() bool { return d.frame.world != d.action.world }) {
			return failure.New(failure.Locator, "page-left", "the page changed before %s was chosen", "选择%s之前页面已跳转", d.named)
		}
		option, err = ask[optionAim](d.task, d.frame, "option", map[string]any{"value": value, "remove": remove})
		if hasCode(err, codeNoOption) {
			if huntErr := hunt.advance(); huntErr != nil {
				return huntErr
			}
		}
		if err != nil || option.Point == nil {
			return err
		}
		d.clicked = true
		return d.clickAt(d.frame, *option.Point)
	})
	return option, err
}

// confirm waits until the drop-down has taken the wanted options, and with exactly until it holds no others.
func (d *dropDown) confirm(exactly bool) error {
	return d.watch(func(state listState) error {
		if len(state.Missing) == 0 && (!exactly || len(state.Surplus) == 0) {
			return nil
		}
		shown := lang.Text{EN: "no choice", ZH: "为空"}
		if len(state.Chosen) > 0 {
			shown = lang.Plain(quotedList(state.Chosen, 5))
		}
		problem := failure.New(failure.Assertion, "unchanged", "%s shows %s after %s was chosen", "%[1]s在选择%[3]s后显示%[2]s",
			d.name, shown, quotedList(d.wanted, 5))
		problem.Effect = lang.Text{EN: "the choice was made once", ZH: "已选择一次"}
		return notYet(problem)
	})
}

// reopen is for a multiple drop-down that closes after each choice.
func (d *dropDown) reopen() error {
	if !d.clicked {
		return nil
	}
	return d.watch(func(state listState) error {
		switch state.Phase {
		case listOpen:
			return nil
		case listClosing:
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
	leave := func(back bool) error {
		_, err := ask[struct{}](d.task, d.frame, "leave", map[string]bool{"back": back})
		return err
	}
	escape := func() error {
		if err := leave(true); err != nil {
			return err
		}
		return d.unguarded(d.frame, func() error { return d.awaitInput(strike(d.frame.tab.channel, "Escape")) })
	}
	ways := []func() error{func() error { return leave(false) }, escape, d.clickBox}
	next := time.Now().Add(glanceAgain)
	return d.watch(func(state listState) error {
		if state.Phase == listClosed {
			return nil
		}
		if state.Phase == listOpen && len(ways) > 0 && time.Now().After(next) {
			if err := ways[0](); err != nil {
				return err
			}
			ways, next = ways[1:], time.Now().Add(3*glanceAgain)
		}
		return d.stillOpen()
	})
}
