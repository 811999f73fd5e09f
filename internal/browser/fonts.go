package browser

import (
	"context"

	"sentinel/internal/testcase"
)

// DrawsChinese reports whether the browser has a font for Chinese characters. That it can tell shows that its pages work.
func (b *Browser) DrawsChinese(ctx context.Context) (draws bool, err error) {
	s, err := b.NewSession(ctx, Options{Viewport: testcase.Viewport{Width: 100, Height: 100}, LoadLimit: unresponsive})
	if err != nil {
		return false, err
	}
	defer s.Close()
	t := s.begin(ctx, unresponsive)
	err = t.until(true, func() error {
		top, err := t.top()
		if err == nil {
			draws, err = ask[bool](t, top, "drawsChinese", nil)
		}
		return err
	})
	return draws, err
}
