package triage

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/quality"
)

// rival is another instance's write, and the request of this one whose answer it may have changed.
type rival struct {
	*request
	met *request
}

// rivals are kept, as two rules ask for them.
func (s *scene) rivals() []rival {
	if s.knownRivals != nil {
		return s.knownRivals
	}
	s.knownRivals = []rival{}
	near := s.near()
	for _, q := range near[max(len(near)-mostRivals, 0):] {
		if q.Type != "Script" && (s.subject == nil || q == s.subject) {
			for _, other := range s.rivalsFor(q) {
				s.knownRivals = append(s.knownRivals, rival{other, q})
			}
		}
	}
	// A page may show what it wrote under another address.
	if read, ok := last(near, func(q *request) bool { return q.Reads() && q.Type != "Script" }); ok {
		for _, q := range near[max(len(near)-mostRivals, 0):] {
			if q.writes() && !q.isAboutSession() && q.At.Before(read.At) && s.subject == nil {
				for _, other := range s.byOthers(s.run.index().to[keyOf(resourceOf(q))], read.end()) {
					s.knownRivals = append(s.knownRivals, rival{other, read})
				}
			}
		}
	}
	return s.knownRivals
}

func (s *scene) race(confidence quality.Confidence, other *request) *finding {
	summary := lang.Textf("Several cases use the same data at %s", "多个用例使用了 %s 的同一份数据", shapeOf(other.path))
	clue := other.clue()
	clue.Text = lang.Textf("“%s” sent %s %s before that", "在此之前，“%s”发送了 %s %s", other.by.instance.Name, other.Method, other.path)
	return found(quality.DataRace, confidence, summary, shapeOf(keyOf(resourceOf(other)))).because(clue)
}

// clearRace needs a trace of the other party in what the step saw.
func clearRace(s *scene) *finding {
	if s.step.Type == "" {
		return nil
	}
	for _, sign := range []func() *finding{s.conflict, s.signedOut, s.removed, s.echo, s.counted} {
		if f := sign(); f != nil {
			return f
		}
	}
	return nil
}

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
	case !taken && !contested && !byStatus && (!rivalled || q.succeeded() && q.step != nil || !saysUsedUp.MatchString(said)):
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

func (q *request) hasID() bool { return shapeOf(q.path) != q.path }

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

// removed takes something that is gone because another instance deleted it.
func (s *scene) removed() *finding {
	other, ok := last(s.rivals(), func(r rival) bool {
		if !r.removes() {
			return false
		}
		if r.met.Status == http.StatusNotFound || r.met.Status == http.StatusGone {
			return r.At.After(s.lastOwnWrite(r.request, r.met)) && len(resourceOf(r.request)) <= len(resourceOf(r.met))
		}
		// Clearing a whole list explains whatever is missing from it.
		return !r.hasID() && r.At.After(s.StartedAt) && r.At.After(s.lastOwnWrite(r.request, r.met)) && s.aboutContent()
	})
	if !ok {
		return nil
	}
	return s.race(highIf(!other.met.succeeded()), other.request).because(other.met.clue())
}

// lastOwnWrite is when this attempt last wrote to a resource, before the request that met the change.
func (s *scene) lastOwnWrite(to, met *request) time.Time {
	own, ok := last(s.sent, func(q *request) bool { return q.writes() && q.succeeded() && q.At.Before(met.At) && related(q, to) })
	if !ok {
		return time.Time{}
	}
	return own.At
}

// aboutContent reports whether the step found other data than it wanted, as against another form or behaviour.
func (s *scene) aboutContent() bool {
	return s.step.Type != "ASSERT_HEADER" && s.step.Type != "ASSERT_DURATION" && s.step.Type != "ASSERT_URL" && s.step.Type != "ASSERT_STATUS" &&
		slices.Contains([]string{"mismatch", "missing", "state", "ambiguous", "not-extracted", "disabled", "no-option"}, s.problem.Code)
}

// echo takes a step that saw a value which another instance had written.
func (s *scene) echo() *finding {
	wanted, seen := s.compared()
	if check := s.step.Event.Check; check != nil && check.Expected["length"] != nil {
		seen = spell(check.Observed)
	}
	whole := seen == "" || s.subject == nil && member(s.step.Step.Args, "target") == nil
	if seen == "" {
		seen = s.after.Said
	}
	if !s.aboutContent() || len(s.rivals()) == 0 {
		return nil
	}
	own := s.expand(strings.Join(mapped(s.done, asWritten), " "))
	var value string
	other, ok := last(s.rivals(), func(r rival) bool {
		// A whole page shows much that is beside the point, so there the write must have come while this attempt ran.
		if whole && r.At.Before(s.StartedAt) && !saysEmpty.MatchString(wanted) || r.At.Before(s.lastOwnWrite(r.request, r.met)) && !s.countsRows() {
			return false
		}
		value, _ = last(r.values(), func(value string) bool {
			return value != guard.Mask && (value == seen || len(value) > 3 && strings.Contains(seen, value) && !strings.Contains(own, value))
		})
		return value != ""
	})
	if !ok {
		return nil
	}
	return s.race(highIf(!whole), other.request).because(s.clue(lang.Textf("the step saw “%s”, which that case wrote", "该步骤看到的“%s”正是那个用例写入的", value)))
}

func (s *scene) countsRows() bool {
	return s.step.Type == "ASSERT_COUNT" || s.step.Expected["length"] != nil
}

// counted takes a count that is off by just as many as others added or took away meanwhile.
func (s *scene) counted() *finding {
	wanted, seen, _ := s.figures()
	want, wantErr := strconv.Atoi(wanted)
	got, gotErr := strconv.Atoi(seen)
	if wantErr != nil || gotErr != nil || !s.aboutContent() {
		return nil
	}
	var others []*request
	for _, r := range s.rivals() {
		if r.At.After(s.StartedAt) && !slices.Contains(others, r.request) {
			others = append(others, r.request)
		}
	}
	off := max(want-got, got-want)
	if len(others) == 0 || off > len(others) || s.failedAlike() && !s.passedLater() && s.others[0].problem.Summary == s.problem.Summary {
		return nil
	}
	return s.race(mediumIf(off == len(others) || s.passedLater()), others[len(others)-1]).
		because(s.clue(lang.Textf("the figure is off by %d", "数值相差 %d", off)))
}

// possibleRace takes another instance's write that came between two of this one's requests for the same thing.
func possibleRace(s *scene) *finding {
	if !s.aboutContent() && (s.step.Type != "ASSERT_STATUS" || s.subject == nil || s.subject.succeeded()) {
		return nil
	}
	other, ok := last(s.rivals(), func(r rival) bool {
		if r.At.Before(s.StartedAt) {
			// Otherwise an earlier case may have left this very record in another state.
			return r.hasID() && s.lastOwnWrite(r.request, r.met).IsZero() && r.met.hasID() && related(r.request, r.met)
		}
		before, touched := last(s.sent, func(q *request) bool {
			return q.matters() && q.At.Before(r.met.At) && related(q, r.request) && (q.writes() || s.lastOwnWrite(r.request, r.met).IsZero())
		})
		return s.passedLater() || touched && r.At.After(before.At) || r.met.hasID()
	})
	if !ok {
		return nil
	}
	return s.race(mediumIf(s.passedLater()), other.request)
}
