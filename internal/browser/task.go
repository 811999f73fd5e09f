package browser

import (
	"context"
	"errors"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
)

const (
	// unresponsive is how long past a step's time the browser may take to answer a call.
	unresponsive = 10 * time.Second
	// glanceAgain is the slow timer behind the page's own signals.
	glanceAgain = 100 * time.Millisecond
)

// errStale says that the document changed under a call, whose answer is therefore worth nothing.
var errStale = errors.New("the page changed meanwhile")

// obstacle is a failure that may yet pass: the step tries again until its time is up.
type obstacle struct{ *failure.Failure }

func notYet(f *failure.Failure) error { return obstacle{f} }

// task is one step's dealings with the page, and the time that it has for them.
type task struct {
	*Session
	ctx context.Context // of the attempt in hand

	limit    time.Duration
	start    time.Time
	deadline time.Time
	loadLeft time.Duration
	// waitFirst makes the next call wait in the page for something to change, so that it sees the change at once.
	waitFirst time.Duration
	attempts  []failure.Attempt
	acted     bool
	// onlooker marks the live view's looks, which must change nothing that a step finds.
	onlooker bool
	// unreadable has the visible frames that the latest search passed over, being between documents or unreachable.
	unreadable []*frame
	// named is what the step calls its target.
	named lang.Text
	// idleSince is when a page on trial was first seen with nothing left to do, or zero while it has.
	idleSince time.Time
}

func (s *Session) begin(ctx context.Context, limit time.Duration) *task {
	now := time.Now()
	return &task{Session: s, ctx: ctx, limit: limit, start: now, deadline: now.Add(limit), loadLeft: s.options.LoadLimit}
}

// until tries until it succeeds, fails for good or runs out of time. It always makes one whole attempt.
// With whole set it tries only on a page that has finished loading.
func (t *task) until(whole bool, try func() error) error {
	outer := t.ctx
	defer func() { t.ctx, t.waitFirst = outer, 0 }()
	for {
		t.ctx = outer
		if err := t.awaitPage(whole); err != nil {
			return err
		}
		began, wasLoading := time.Now(), locked(t.Session, func() bool { return t.loading(true) })
		attempt, cancel := context.WithTimeout(outer, max(time.Until(t.deadline), 0)+unresponsive)
		t.ctx = attempt
		err := try()
		cancel()
		if wasLoading {
			t.chargeToLoading(time.Since(began))
		}

		blocked, isObstacle := errors.AsType[obstacle](err)
		switch {
		case err == nil:
			return nil
		case outer.Err() != nil:
			return outer.Err()
		case errors.Is(err, context.DeadlineExceeded):
			return failure.New(failure.Timeout, "unresponsive", "the page stopped responding", "页面失去响应")
		case errors.Is(err, errStale):
			if time.Since(t.deadline) > time.Second {
				return failure.New(failure.Timeout, "restless", "the page kept changing", "页面一直在跳转")
			}
			t.waitFirst = 0
		case !isObstacle:
			return systemFailure(err)
		default:
			t.logAttempt(blocked.Summary)
			// An attempt that began in time may have looked too early, so the last one begins after the deadline.
			if began.After(t.deadline) {
				blocked.Attempts = t.attempts
				return blocked.Failure
			}
			t.ctx = outer
			t.giveUpIfDormant()
			t.waitFirst = min(glanceAgain, max(time.Until(t.deadline), time.Millisecond))
		}
	}
}

// awaitPage waits, outside the step's own time, until there is a page to deal with.
func (t *task) awaitPage(whole bool) error {
	for {
		began := time.Now()
		var loading bool
		// An announced navigation lapses with no event, hence the slices.
		err := t.awaitBriefly(t.ctx, min(glanceAgain, t.loadLeft), func() bool {
			loading = t.loading(whole)
			return !loading || t.refusal != nil
		})
		t.chargeToLoading(time.Since(began))
		if err == nil {
			err = locked(t.Session, t.takeRefusal)
		}
		if err != nil || !loading {
			return err
		}
		if t.loadLeft <= 0 {
			return locked(t.Session, t.loadFailure)
		}
	}
}

func (t *task) chargeToLoading(spent time.Duration) {
	spent = min(spent, t.loadLeft)
	t.loadLeft -= spent
	t.deadline = t.deadline.Add(spent)
}

func (s *Session) takeRefusal() (err error) {
	err, s.refusal = s.refusal, nil
	return err
}

func (t *task) loadFailure() error {
	problem := failure.New(failure.Timeout, "load", "the page did not load within %s", "页面在 %s 内没有加载完", t.options.LoadLimit)
	if r := t.awaited(); r != nil {
		problem.With("waiting for", "仍在等待", lang.Plain(r.Method+" "+r.URL))
	}
	return problem
}

func (t *task) logAttempt(reason lang.Text) {
	const most = 20
	now := time.Since(t.start).Milliseconds()
	if n := len(t.attempts); n > 0 && t.attempts[n-1].Obstacle == reason {
		t.attempts[n-1].ToMS = now
		t.attempts[n-1].Times++
		return
	}
	if len(t.attempts) == most {
		t.attempts = append(t.attempts[:1], t.attempts[2:]...)
	}
	t.attempts = append(t.attempts, failure.Attempt{FromMS: now, ToMS: now, Times: 1, Obstacle: reason})
}

// rest takes the place of waiting in the page, for an attempt that does not call it.
func (t *task) rest() error {
	wait, changed := t.waitFirst, locked(t.Session, func() chan struct{} { return t.changed })
	t.waitFirst = 0
	return t.awaitBriefly(t.ctx, wait, func() bool { return t.changed != changed })
}

// extend gives the step its time again, for the part that follows a delivered action.
func (t *task) extend() {
	if deadline := time.Now().Add(t.limit); deadline.After(t.deadline) {
		t.deadline = deadline
	}
}

// act notes that the step is changing the page, which it began to do at the given moment.
func (t *task) act(f *frame, since time.Time) {
	t.update(func() {
		if !t.acted {
			t.action = action{count: t.action.count + 1, began: since, byPerson: f != nil}
			t.acted, t.opening = true, nil
		}
		t.action.frame, t.action.report, t.trial.armed = f, "", true
		if f != nil {
			t.action.world = f.world
		}
		t.stayRestless(t.options.Quiet)
	})
}

// top returns the main frame of the current tab.
func (t *task) top() (*frame, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	current := t.current()
	if current == nil {
		return nil, failure.New(failure.Locator, "closed", "the page closed itself", "页面已自行关闭")
	}
	if main := current.main; main.netError != "" && main.status == 0 {
		return nil, unreachable(main.url, main.netError)
	}
	return current.main, nil
}

func unreachable(url, cause string) *failure.Failure {
	if address, err := parseLoosely(url); err == nil && cause == forbiddenError {
		return guard.RefuseAddress(address.Hostname())
	}
	class := failure.Network
	if cause == "net::ERR_TIMED_OUT" || cause == "net::ERR_CONNECTION_TIMED_OUT" {
		class = failure.Timeout
	}
	problem := failure.New(class, "unreachable", "%s could not be opened: %s", "无法打开 %s：%s", url, cause)
	if cause == "net::ERR_CERT_AUTHORITY_INVALID" {
		problem.Try("name the private certificate authority with `ca:` in sentinel.yaml", "在 sentinel.yaml 中用 `ca:` 指定私有证书颁发机构")
	}
	return problem
}
