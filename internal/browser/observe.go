package browser

import (
	"cmp"
	"context"
	"strings"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/testcase"
)

// Subject is what a question is about.
type Subject string

// The subjects, and the type of the value that each gives.
const (
	Text         Subject = "text"    // string; with no target, of the whole page
	Texts        Subject = "texts"   // []string, of every match
	Content      Subject = "content" // string: a field's value, or any other element's text
	Value        Subject = "value"   // string
	Count        Subject = "count"   // int
	Visible      Subject = "visible" // bool
	Enabled      Subject = "enabled" // bool
	Checked      Subject = "checked" // bool, or "mixed"
	Address      Subject = "address" // string
	LastDownload Subject = "download"
	Logs         Subject = "logs" // nothing: the caller reads Console and Network
)

var purposes = map[Subject]string{
	Text: "read", Texts: "read", Content: "see", Value: "value", Count: "see", Visible: "see", Enabled: "state", Checked: "toggle",
}

// Question is something to find out about the page.
type Question struct {
	Subject Subject
	Target  *testcase.Target
	// Negative asks for the absence of something, which proves nothing until the page has settled.
	Negative bool
	// Several says that more than one match is no ambiguity.
	Several bool
	// Idle waits for the requests that the last action began, so that the answer is not one from before it.
	Idle bool
}

// Reading is one answer.
type Reading struct {
	Value any `json:"value"`
	// Written is text as its author wrote it, where styling changed its case or spacing.
	Written string `json:"written"`
	// Shown is the text of each match, when the question is whether or how many there are.
	Shown []string `json:"-"`
	// Unset says that a drop-down's value may be only its prompt.
	Unset bool `json:"unset"`
	// Missing says that the target was not found.
	Missing bool `json:"-"`
	// Backdrop comes with the answer to a negative question.
	Backdrop `json:"-"`
}

// Backdrop is the whole page's text, now and before the last action.
type Backdrop struct {
	Now, Earlier string
}

// searchesFrames reports whether a frame that cannot be read might have changed the answer.
func (q Question) searchesFrames() bool {
	return (q.Subject == Text && q.Target == nil) || q.Subject == Count || q.Several
}

// Judge says whether a reading will do. If not, it says why, and whether a later reading could.
type Judge func(Reading) (problem *failure.Failure, final bool)

// Observe reads the page again at each change, until the judge is content or the time is up.
func (s *Session) Observe(ctx context.Context, limit time.Duration, question Question, judge Judge) error {
	t := s.begin(ctx, limit)
	if question.Negative {
		t.deadline = t.deadline.Add(s.options.Quiet)
	}
	err := t.until(question.Negative, func() error {
		reading, missing, err := t.answer(question)
		if err != nil {
			return err
		}
		switch problem, final := judge(reading); {
		case problem == nil:
			return nil
		case missing != nil:
			return missing
		case final:
			return problem
		default:
			return notYet(problem)
		}
	})
	if question.Target != nil {
		err = t.suggest(err, *question.Target)
	}
	return err
}

// answer also returns the obstacle of a missing target, which is the better explanation if the judge is not content.
func (t *task) answer(question Question) (reading Reading, missing, err error) {
	var backdrop Backdrop
	if question.Negative {
		if backdrop, err = t.settle(question); err != nil {
			return reading, nil, err
		}
	} else if question.Idle && time.Since(t.start) < t.limit/2 {
		if err := t.awaitBriefly(t.ctx, t.limit/2, func() bool { return t.awaited() == nil }); err != nil {
			return reading, nil, err
		}
	}
	reading, err = t.read(question)
	if hasCode(err, codeMissing) {
		reading, missing, err = Reading{Missing: true}, err, nil
	}
	if err == nil && question.Negative {
		err = locked(t.Session, t.restlessness)
	}
	reading.Backdrop = backdrop
	return reading, missing, err
}

func (t *task) read(question Question) (Reading, error) {
	top, err := t.top()
	switch {
	case err != nil:
		return Reading{}, err
	case question.Subject == Logs:
		return Reading{}, t.rest()
	case question.Subject == LastDownload:
		return t.readDownload(top.tab)
	case question.Subject == Address:
		return t.readAddress(top)
	case question.Target == nil:
		return t.readPage(top)
	}
	q := query{Target: *question.Target, Purpose: purposes[question.Subject]}
	if question.Subject == Count || question.Subject == Texts || question.Several {
		return t.readAll(question.Subject, q)
	}
	reading, f, err := askAbout[Reading](t, string(question.Subject), q, false)
	if err == nil && question.Negative {
		err = locked(t.Session, func() error { return serverError(f) })
	}
	return reading, err
}

func (t *task) readDownload(from *tab) (Reading, error) {
	if err := t.rest(); err != nil {
		return Reading{}, err
	}
	file, err := t.lastDownload(from)
	return Reading{Value: file}, err
}

func (t *task) readAddress(top *frame) (Reading, error) {
	if err := t.rest(); err != nil {
		return Reading{}, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.isOutdated(top) {
		return Reading{}, errStale
	}
	return Reading{Value: top.url}, nil
}

// readPage joins the text of the page and of its visible frames. The browser's own error page has none.
func (t *task) readPage(top *frame) (Reading, error) {
	if locked(t.Session, func() string { return top.netError }) != "" {
		return Reading{Value: ""}, t.rest()
	}
	places, err := t.descend(place{frame: top})
	if err != nil {
		return Reading{}, err
	}
	var drawn, written []string
	var differ bool
	for _, where := range places {
		reading, err := ask[Reading](t, where.frame, "pageText", nil)
		if err != nil {
			return reading, err
		}
		text, _ := reading.Value.(string)
		differ = differ || reading.Written != ""
		drawn, written = append(drawn, text), append(written, cmp.Or(reading.Written, text))
	}
	if !differ {
		written = nil
	}
	return Reading{Value: strings.Join(drawn, "\n"), Written: strings.Join(written, "\n")}, nil
}

// readAll answers about every match, in whatever frame.
func (t *task) readAll(subject Subject, q query) (Reading, error) {
	t.named, q.All = Describe(q.Target), true
	places, err := t.places(q)
	if err != nil {
		return Reading{}, err
	}
	best, err := t.survey(places)
	if err != nil {
		return Reading{}, err
	}
	var texts []string
	for _, where := range best {
		texts = append(texts, where.texts...)
	}
	if nth := q.Target.Nth; nth > 0 {
		texts = texts[min(nth-1, len(texts)):min(nth, len(texts))]
	}
	switch {
	case subject == Count:
		return Reading{Value: len(texts), Shown: texts}, nil
	case len(texts) == 0:
		return Reading{}, (&pageObstacle{Code: codeMissing}).explain(t.named)
	case subject == Texts:
		return Reading{Value: texts}, nil
	}
	return Reading{Value: true, Shown: texts}, nil
}
