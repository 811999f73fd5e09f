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
	after, err := t.typeInto(q)
	if err == nil && after.Value != nil && essence(*after.Value) != essence(value) && !secret {
		s.update(func() {
			s.note("%s shows “%s” after the typing", "输入后%s显示“%s”", t.named, *after.Value)
		})
	}
	return t.conclude(t.suggest(err, target), lang.Text{EN: "nothing was typed", ZH: "没有输入任何内容"})
}

// fieldAim is FieldAim in page/act.ts.
type fieldAim struct {
	Point *point `json:"point"`
	Empty bool   `json:"empty"`
	Boxes int    `json:"boxes"`
	Drawn bool   `json:"drawn"`
}

func (t *task) typeInto(q query) (after aftermath, err error) {
	var field fieldAim
	var f *frame
	characters := strings.Split(q.Value, "")
	isCode := func() bool { return field.Boxes > 0 && len(characters) > 1 }
	err = t.until(true, func() error {
		since := time.Now()
		field, f, err = askAbout[fieldAim](t, "fill", q, true)
		send := replacing(q.Value)
		switch {
		case err != nil:
			return err
		case field.Drawn:
			send = replacingAll(q.Value)
		case field.Point == nil || (field.Empty && q.Value == ""):
			return t.doneInPage(f, since)
		case isCode():
			send = replacing(characters[0])
		}
		after, err = t.deliver(f, *field.Point, keysInput, send)
		return err
	})
	switch {
	case err != nil || field.Drawn:
		return aftermath{}, err
	case isCode():
		return aftermath{}, t.typeRestOfCode(f, characters[:min(len(characters), field.Boxes)])
	// An emptied field may have used the text already, as a tag input does, and is not given it twice.
	case after.Value != nil && *after.Value != "" && essence(*after.Value) != essence(q.Value):
		return t.typeKeyByKey(f, q)
	}
	return after, nil
}

// typeRestOfCode gives each box after the first its character, whether or not the page moves the focus on by itself.
func (t *task) typeRestOfCode(f *frame, characters []string) (err error) {
	for box := 1; box < len(characters) && err == nil; box++ {
		err = t.followUp(f, func() error { return t.retype(f, box, characters[box]) })
	}
	return err
}

// retype replaces the content of the field in hand, or of one of its boxes.
func (t *task) retype(f *frame, box int, text string) error {
	field, err := ask[aim](t, f, "reselect", map[string]int{"box": box})
	if err == nil {
		_, err = t.deliver(f, *field.Point, keysInput, replacing(text))
	}
	return err
}

// typeKeyByKey is for masks, which make sense only of one key at a time.
func (t *task) typeKeyByKey(f *frame, q query) (after aftermath, err error) {
	err = t.followUp(f, func() error {
		if err := t.retype(f, 0, ""); err != nil {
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
