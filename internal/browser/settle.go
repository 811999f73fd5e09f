package browser

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
)

// settle waits until the page has settled, and makes sure that it is a page worth asking.
func (t *task) settle(question Question) (Backdrop, error) {
	for locked(t.Session, t.restlessness) != nil && time.Now().Before(t.deadline) {
		t.waitFirst = 0
		// The quiet time runs out with no event, and any event may put it off.
		wait, quietIn := min(time.Until(t.deadline), glanceAgain), time.Until(locked(t.Session, func() time.Time { return t.action.quietAt }))
		if quietIn > 0 {
			wait = min(wait, quietIn)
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
	return t.background(top, question)
}

// background reads the page, or the frame that the question names, and refuses one whose emptiness would prove nothing.
func (t *task) background(top *frame, question Question) (backdrop Backdrop, err error) {
	var scope query
	if question.Target != nil {
		scope.Target.Frame = frameSelector(*question.Target)
	}
	places, err := t.places(scope)
	if hasCode(err, codeMissing) {
		places, err = t.places(query{})
	}
	if err != nil {
		return backdrop, err
	}
	blank := true
	for _, where := range places {
		page, err := ask[struct {
			Blank      bool   `json:"blank"`
			Refreshing bool   `json:"refreshing"`
			Now        string `json:"now"`
			Earlier    string `json:"earlier"`
		}](t, where.frame, "background", nil)
		if err != nil {
			return backdrop, err
		}
		if page.Refreshing {
			return backdrop, notYet(unsettled().With("waiting for", "仍在等待", lang.Text{EN: "its redirect", ZH: "页面跳转"}))
		}
		blank, backdrop = blank && page.Blank, Backdrop{Now: backdrop.Now + "\n" + page.Now, Earlier: backdrop.Earlier + "\n" + page.Earlier}
	}
	if question.searchesFrames() {
		if err := locked(t.Session, func() error { return t.unsoundFrame(places) }); err != nil {
			return backdrop, err
		}
	}
	if blank || locked(t.Session, func() string { return top.netError }) != "" {
		return backdrop, notYet(failure.New(failure.Assertion, "blank", "the page is blank, so what it lacks proves nothing", "页面是空白的，无法证明其中没有某内容"))
	}
	return backdrop, nil
}

// unsoundFrame objects to a visible frame of the application that is loading or broken. Other sites' frames may be either.
func (t *task) unsoundFrame(places []place) error {
	frames := slices.Clone(t.unreadable)
	for _, where := range places {
		frames = append(frames, where.frame)
	}
	for _, f := range frames {
		switch {
		case t.checkOrigin(f.address()) != nil:
		case f.leaving():
			return notYet(unsettled().With("waiting for", "仍在等待", lang.Plain(f.address())))
		case f.status >= http.StatusInternalServerError:
			return serverError(f)
		case f.netError != "" && f.status == 0:
			return notYet(unreachable(f.url, f.netError))
		}
	}
	return nil
}

func unsettled() *failure.Failure {
	return failure.New(failure.Timeout, "unsettled", "the page did not settle, so what it lacks proves nothing", "页面没有稳定下来，无法证明其中没有某内容")
}

// restlessness says why the page has not settled, or is nil.
func (s *Session) restlessness() error {
	problem := unsettled()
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
	if f == nil || f.status < http.StatusInternalServerError {
		return nil
	}
	return notYet(failure.New(failure.Assertion, "error-page", "%s came with status %d, so what it lacks proves nothing",
		"%s 返回了状态码 %d，无法证明其中没有某内容", f.url, f.status))
}
