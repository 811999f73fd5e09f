package browser

import (
	"cmp"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
)

// settle waits until the page has settled, and makes sure that it is a page worth asking.
func (t *task) settle() (Backdrop, error) {
	for locked(t.Session, t.restlessness) != nil && time.Now().Before(t.deadline) {
		t.waitFirst = 0
		quietAt := locked(t.Session, func() time.Time { return t.action.quietAt })
		wait := min(time.Until(t.deadline), max(time.Until(quietAt), 0))
		if wait == 0 {
			wait = time.Until(t.deadline)
		}
		if err := t.awaitBriefly(t.ctx, wait, func() bool { return t.loading(true) || t.refusal != nil || t.restlessness() == nil }); err != nil {
			return Backdrop{}, err
		}
		if locked(t.Session, func() bool { return t.loading(true) || t.refusal != nil }) {
			return Backdrop{}, errStale
		}
	}
	top, err := t.top()
	if err != nil {
		return Backdrop{}, err
	}
	if err := locked(t.Session, t.restlessness); err != nil {
		return Backdrop{}, err
	}
	if err := locked(t.Session, func() error { return cmp.Or(serverError(top), serverError(t.action.frame)) }); err != nil {
		return Backdrop{}, err
	}
	return t.background(top)
}

func (t *task) background(top *frame) (Backdrop, error) {
	places, err := t.descend(place{frame: top})
	if err != nil {
		return Backdrop{}, err
	}
	blank := true
	var backdrop Backdrop
	for _, where := range places {
		page, err := ask[struct {
			Blank   bool   `json:"blank"`
			Now     string `json:"now"`
			Earlier string `json:"earlier"`
		}](t, where.frame, "background", nil)
		if err != nil {
			return Backdrop{}, err
		}
		blank, backdrop = blank && page.Blank, Backdrop{Now: backdrop.Now + "\n" + page.Now, Earlier: backdrop.Earlier + "\n" + page.Earlier}
	}
	if blank || locked(t.Session, func() string { return top.netError }) != "" {
		return Backdrop{}, notYet(failure.New(failure.Assertion, "blank", "the page is blank, so what it lacks proves nothing", "页面是空白的，无法证明其中没有某内容"))
	}
	return backdrop, nil
}

// restlessness says why the page has not settled, or is nil.
func (s *Session) restlessness() error {
	problem := failure.New(failure.Timeout, "unsettled", "the page did not settle, so what it lacks proves nothing", "页面没有稳定下来，无法证明其中没有某内容")
	switch r := s.awaited(); {
	case s.loading(true):
		return errStale
	case r != nil:
		return notYet(problem.With("waiting for", "仍在等待", lang.Plain(r.Method+" "+r.URL)))
	case time.Now().Before(s.action.quietAt):
		if len(s.traffic) > 0 {
			last := s.traffic[len(s.traffic)-1]
			problem.With("last request", "最近的请求", lang.Plain(last.Method+" "+last.URL))
		}
		return notYet(problem.Try("if the page polls, set quiet in sentinel.yaml below its interval", "如果页面在轮询，请在 sentinel.yaml 中把 quiet 设得比轮询间隔短"))
	}
	return nil
}

func serverError(f *frame) error {
	if f == nil || f.status < 500 {
		return nil
	}
	return notYet(failure.New(failure.Assertion, "error-page", "the page came with status %d, so what it lacks proves nothing",
		"页面返回了状态码 %d，无法证明其中没有某内容", f.status))
}
