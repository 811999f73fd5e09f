package browser

import (
	"context"
	"strings"
	"time"
	"unicode"

	"sentinel/internal/lang"
	"sentinel/internal/testcase"
)

// Fill replaces a field's content and leaves the focus there. A secret one is painted over in screenshots.
func (s *Session) Fill(ctx context.Context, limit time.Duration, target testcase.Target, value string, secret bool) error {
	t, q := s.begin(ctx, limit), query{Target: target, Purpose: "type", Value: value, Secret: secret}
	after, f, err := t.typeInto(q)
	// An emptied field may have used the text already, as a tag input does, and is not given it twice.
	if err == nil && after.Value != nil && *after.Value != "" && essence(*after.Value) != essence(value) {
		after, err = t.typeKeyByKey(f, q)
	}
	if err == nil && after.Value != nil && essence(*after.Value) != essence(value) && !secret {
		s.update(func() {
			s.note("%s shows “%s” after the typing", "输入后%s显示“%s”", t.named, *after.Value)
		})
	}
	return t.conclude(t.suggest(err, target), lang.Text{EN: "nothing was typed", ZH: "没有输入任何内容"})
}

type fieldAim struct {
	// Point is nil if the page script has set the value itself.
	Point *point `json:"point"`
	Empty bool   `json:"empty"`
}

func (t *task) typeInto(q query) (after aftermath, f *frame, err error) {
	err = t.until(true, func() error {
		since := time.Now()
		var field fieldAim
		field, f, err = askAbout[fieldAim](t, "fill", q, true)
		switch {
		case err != nil:
			return err
		case field.Point == nil || (field.Empty && q.Value == ""):
			return t.doneInPage(f, since)
		}
		after, err = t.deliver(f, *field.Point, keysInput, replacing(q.Value))
		return err
	})
	return after, f, err
}

// typeKeyByKey is for masks and code boxes, which make sense only of one key at a time.
func (t *task) typeKeyByKey(f *frame, q query) (after aftermath, err error) {
	err = t.followUp(f, func() error {
		field, err := ask[aim](t, f, "reselect", nil)
		if err != nil {
			return err
		}
		if _, err := t.deliver(f, *field.Point, keysInput, replacing("")); err != nil {
			return err
		}
		for _, character := range q.Value {
			if err := t.ctx.Err(); err != nil {
				return err
			}
			if err := t.awaitInput(typeCharacter(f.tab.channel, character)); err != nil {
				return err
			}
			// Masks move the caret in a task of their own.
			if after, err = t.finish(f); err != nil {
				return err
			}
		}
		return nil
	})
	return after, err
}

// essence is text without what a field may add or change by itself: punctuation, spacing and letter case.
func essence(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
