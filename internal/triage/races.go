package triage

import (
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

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
		// A write that went well on an earlier page found what it needed.
		if q.Type != "Script" && (q == s.subject || s.subject == nil && (!q.succeeded() || !q.At.Before(s.openedAt))) {
			for _, other := range s.rivalsFor(q) {
				s.knownRivals = append(s.knownRivals, rival{other, q})
			}
		}
	}
	// A page may show what it wrote under another address.
	if read, ok := last(near, func(q *request) bool { return q.Reads() && q.Type != "Script" }); ok {
		for _, q := range near[max(len(near)-mostRivals, 0):] {
			if q.writes() && !q.isAboutSession() && q.At.Before(read.At) && !q.At.Before(s.openedAt) && s.subject == nil {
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
	for _, sign := range []func() *finding{s.conflict, s.signedOut, s.removed, s.echo, s.changedByName, s.counted} {
		if f := sign(); f != nil {
			return f
		}
	}
	return nil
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
		return !r.hasID() && r.At.After(s.lastOwnWrite(r.request, r.met)) && s.aboutContent()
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

// changedByName takes a record that is not as the case expects after another instance acted on it, by whatever address.
func (s *scene) changedByName() *finding {
	wanted, _ := s.compared()
	target := member(s.step.Step.Args, "target")
	if !s.aboutContent() || s.problem.Code == "ambiguous" {
		return nil
	}
	names := []string{wanted}
	// A control's own name is no record's: each row may have an Edit.
	if isScoped(target) || s.step.Step.Asserts {
		names = append(names, s.expand(recordIn(target)))
	}
	names = slices.DeleteFunc(names, func(name string) bool { return len(name) < 4 || name == "true" || name == "false" || s.subject != nil })
	// A sum may be off by just the amount that was in the other's record.
	if want, got, wrong := s.figures(); wrong {
		if off := math.Abs(amountOf(want) - amountOf(got)); off >= 10 {
			names = append(names, strconv.FormatFloat(math.Round(off*100)/100, 'f', -1, 64))
		}
	}
	for _, name := range names {
		other, ok := last(s.byOthers(s.run.index().naming[name], s.at), func(other *request) bool {
			return !other.undone(s.at) && !slices.ContainsFunc(s.sent, func(own *request) bool {
				return own.writes() && !own.isAboutSession() && own.At.After(other.At)
			})
		})
		if ok {
			return s.race(quality.Medium, other).because(s.clue(lang.Textf("that write was about “%s”", "那次写入涉及“%s”", name)))
		}
	}
	return nil
}

func amountOf(figure string) float64 {
	amount, _ := strconv.ParseFloat(strings.ReplaceAll(figure, ",", ""), 64) // what is no number counts as none
	return amount
}

func (s *scene) countsRows() bool {
	return s.step.Type == "ASSERT_COUNT" || s.step.Expected["length"] != nil
}

// counted takes a count that is off by just as many as others added or took away.
func (s *scene) counted() *finding {
	wanted, seen, _ := s.figures()
	want, wantErr := strconv.Atoi(wanted)
	got, gotErr := strconv.Atoi(seen)
	if wantErr != nil || gotErr != nil || !s.aboutContent() {
		return nil
	}
	var others []*request
	meanwhile := 0
	for _, r := range s.rivals() {
		if !slices.Contains(others, r.request) && !r.undone(r.met.At) {
			if others = append(others, r.request); r.At.After(s.StartedAt) {
				meanwhile++
			}
		}
	}
	off := max(want-got, got-want)
	if off == 0 || off > meanwhile && off != len(others) {
		return nil
	}
	return s.race(mediumIf(off == len(others) || s.passedLater()), others[len(others)-1]).
		because(s.clue(lang.Textf("the figure is off by %d", "数值相差 %d", off)))
}

// possibleRace takes another instance's write that came between two of this one's requests for the same thing.
func possibleRace(s *scene) *finding {
	if !s.aboutContent() && (s.step.Type != "ASSERT_STATUS" || s.subject == nil || s.subject.succeeded() || !s.subject.hasID()) {
		return nil
	}
	other, ok := last(s.rivals(), func(r rival) bool {
		// Two cases that each add something of their own are not in each other's way, unless a retry says so.
		if (r.adds() || r.undone(r.met.At) && !r.met.hasID()) && !s.passedLater() {
			return false
		}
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
