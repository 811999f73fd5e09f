package triage

import (
	"net/http"
	"slices"
	"strings"
)

// waitedFor reports whether the step's time ran out on the request.
func (s *scene) waitedFor(q *request) bool {
	if q == s.subject {
		return q.Pending || s.step.Type == "ASSERT_DURATION"
	}
	return q.step == nil && (q.Pending || q.end().After(s.at))
}

// dependsOn reports whether the step would have passed, as far as the record shows, had the request gone well.
func (s *scene) dependsOn(q *request) bool {
	switch {
	case q == s.subject:
		return true
	case s.step.Type == "ASSERT_NETWORK_NO_FAILURE":
		return !slices.ContainsFunc(s.near(), func(other *request) bool {
			return other.Status >= http.StatusBadRequest && !other.Lost() && strings.Contains(s.detail("found"), other.URL)
		})
	case s.madeUpFor(q), s.failedWithout(q):
		return false
	case s.after.Held || s.isPage(q) || s.problem.Code == "load":
		return true
	case s.after.Reloaded && q.Reads() && s.probesOf(q).recovered():
		return false // the page was loaded afresh, and was as wrong
	case !q.Lost() && !q.Pending && !slices.ContainsFunc(s.requests, func(other *request) bool { return other.Pending && other.matters() }):
		return !q.succeeded() // it came, and did not help
	}
	if entry, threw := s.thrown(); threw {
		return entry.At.After(q.At) && (q.Type == "Script" || q.Lost() && fromBadAnswer.MatchString(entry.Text))
	}
	troubled := saysTrouble.MatchString(s.after.Said) || saysBusy.MatchString(s.after.Said)
	if s.passedLater() && !s.wrongFigure() && s.onRetry(q, succeeded) {
		return true
	}
	if s.overtaken(q) {
		return troubled && !s.wrongFigure()
	}
	if q.writes() || troubled {
		return true
	}
	// The page did answer the action, and made no mention of trouble.
	if strings.TrimSpace(s.after.Said) != "" && s.openedAt.Before(s.actedAt) {
		return false
	}
	_, figure, wrong := s.figures()
	return (s.passedLater() || !q.At.Before(s.actedAt) && q.Type != "Script") && (!wrong || placeholder.MatchString(figure))
}

var fromBadAnswer = lazily(`(?i)fetch|network|JSON|Unexpected (token|end)|status|HTTP|\b(50[234]|429)\b|gateway|unavailable|load failed`)

// madeUpFor reports whether the page sent the request again, with success, before the step gave up.
func (s *scene) madeUpFor(q *request) bool {
	return slices.ContainsFunc(s.sent, func(other *request) bool {
		return other.At.After(q.At) && other.Method == q.Method && other.URL == q.URL && other.succeeded() && other.end().Before(s.at) && q.Reads()
	})
}

// overtaken reports whether another request, which the step may as well have depended on, went well beside or after it.
func (s *scene) overtaken(q *request) bool {
	return slices.ContainsFunc(s.sent, func(other *request) bool {
		data := other.matters() && (other.Type == "Fetch" || other.Type == "XHR") && other.succeeded() && other.end().Before(s.at)
		if q.writes() {
			return data && other.writes() && other.end().After(q.At)
		}
		return data && (other.end().After(q.At) || other.writes() && !other.At.Before(s.actedAt) && !related(q, other))
	})
}

func (s *scene) troubleWith(q *request) bool {
	return slices.ContainsFunc(s.sent, func(other *request) bool {
		return other.endpoint() == q.endpoint() && (other.Lost() || s.waitedFor(other))
	})
}

// failedWithout reports whether another attempt failed in the same way, though the request went well in it.
func (s *scene) failedWithout(q *request) bool {
	return slices.ContainsFunc(s.others, func(other *scene) bool {
		return other.step.Number == s.step.Number && other.problem.Summary == s.problem.Summary && !other.troubleWith(q) &&
			!slices.ContainsFunc(other.near(), func(met *request) bool { return met.Lost() || other.waitedFor(met) })
	})
}

// metAgain reports whether every attempt had trouble with the same endpoint.
func (s *scene) metAgain(q *request) bool {
	return !s.passedLater() && len(s.others) > 0 && !slices.ContainsFunc(s.others, func(other *scene) bool { return !other.troubleWith(q) })
}
