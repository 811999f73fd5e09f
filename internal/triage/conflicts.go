package triage

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/quality"
)

// conflict takes a write that was refused because the data was taken, or changed under it.
func (s *scene) conflict() *finding {
	q, wrote := last(s.near(), (*request).writes)
	if !wrote || s.subject != nil && q != s.subject && q.succeeded() {
		return nil
	}
	said := s.said() + q.answer
	if q.step != nil && q.succeeded() && q.Status != http.StatusOK {
		said = ""
	}
	taken, contested := saysTaken.MatchString(said), saysContested.MatchString(said)
	byStatus := q.Status == http.StatusConflict || q.Status == http.StatusPreconditionFailed || q.Status == http.StatusLocked
	other, rivalled := last(s.rivalsFor(q), func(other *request) bool {
		return contested || q.hasID() || overlap(q.values(), other.values()) || len(q.values()) == 0
	})
	switch {
	case !taken && !contested && !byStatus && (!rivalled || q.succeeded() && q.step != nil && !q.refusedInside() || !saysUsedUp.MatchString(said)):
		return nil
	case rivalled:
		return s.race(highIf(byStatus || taken || contested), other).because(q.clue())
	case !contested && !s.passedLater() && (s.madeItself(q) || !taken && q.Status == http.StatusConflict && q.hasID()):
		return nil
	}
	summary := lang.Textf("%s meets data that was left behind or is in use elsewhere", "%s 遇到了遗留的或正被别处使用的数据", q.endpoint())
	f := found(quality.DataRace, mediumIf(taken || contested || s.passedLater()), summary, "conflict", q.endpoint()).because(q.clue())
	for _, words := range []pattern{saysTaken, saysContested} {
		if quoted := words().FindString(said); quoted != "" {
			f.because(s.clue(lang.Textf("the product said “%s”", "产品提示“%s”", quoted)))
		}
	}
	return f
}

func (q *request) hasID() bool { return shapeOf(q.path) != q.path || idInQuery.MatchString(q.URL) }

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(value string) bool {
		return value != guard.Mask && !strings.Contains(value, "{{") && slices.Contains(b, value)
	})
}

// madeItself reports whether a write's data was new, or came from this very attempt, so that nobody else could have had it.
func (s *scene) madeItself(q *request) bool {
	written := strings.Join(q.values(), " ")
	if q.step != nil {
		written = s.expand(asWritten(q.step))
	}
	return strings.Contains(written, "{{mock:") || slices.ContainsFunc(s.sent, func(own *request) bool {
		return own.At.Before(q.At) && own.writes() && own.succeeded() && own.Method == q.Method && own.URL == q.URL && own.body == q.body
	})
}

// signedOut takes a session that another instance ended, by signing the same account out or in.
func (s *scene) signedOut() *finding {
	refusal, refused := last(s.near(), func(q *request) bool { return q.Status == http.StatusUnauthorized })
	if refused && signIn.MatchString(refusal.path) {
		return nil // it had no session to lose
	}
	told := saysContested.MatchString(s.said())
	if !refused && !told && (s.problem.Class != failure.Auth || strings.Contains(s.detail("cause"), "403")) && !s.onSignInPage() {
		return nil
	}
	before, since := s.at, time.Time{} // a sign-in that is shared may have been ended at any time
	if refused {
		before = refusal.end()
	}
	own, signedIn := last(s.sent, func(q *request) bool {
		return q.writes() && signIn.MatchString(q.path) && q != refusal && q.succeeded()
	})
	if signedIn {
		since = own.At
	}
	other, ok := last(s.byOthers(s.run.index().sessions, before), func(other *request) bool {
		ends := signOut.MatchString(other.path) || other.removes()
		if !signedIn {
			return ends && (len(s.instance.Case.Login) > 0 && len(other.by.instance.Case.Login) > 0 || s.sharesAccount(refusal, other))
		}
		return other.At.After(since) && s.sharesAccount(own, other)
	})
	if !ok {
		return nil
	}
	f := s.race(mediumIf(told || s.passedLater() || signOut.MatchString(other.path)), other)
	f.Summary = lang.Text{EN: "Several cases use one account, and end each other's sessions", ZH: "多个用例共用一个账号，互相结束了对方的会话"}
	return f
}

func (s *scene) onSignInPage() bool {
	return s.subject == nil && signIn.MatchString(s.where()) && slices.ContainsFunc(s.sent, func(q *request) bool {
		return q.writes() && signIn.MatchString(q.path) && q.At.Before(s.actedAt)
	})
}

func (s *scene) sharesAccount(own, other *request) bool {
	return own != nil && slices.ContainsFunc(other.by.requests, func(theirs *request) bool {
		return theirs.writes() && theirs.isAboutSession() && overlap(own.values(), theirs.values())
	})
}
