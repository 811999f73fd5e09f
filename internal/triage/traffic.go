package triage

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"sentinel/internal/lang"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// recorded is a run, whose evidence is read when a rule first needs it.
type recorded struct {
	*record.Run
	history  History
	attempts map[*record.AttemptResult]*attempt
	writes   *writeIndex
	harmless map[string]bool
}

// attempt is one try at an instance, with what it sent.
type attempt struct {
	*record.AttemptResult
	instance *record.CaseResult
	requests []*request // oldest first
}

// request is one request of a step or of a page.
type request struct {
	record.NetworkEntry
	by           *attempt
	step         *record.StepResult // nil for a page's
	origin, path string
	body, answer string // a step's only
}

func (r *recorded) attemptOf(instance *record.CaseResult, result *record.AttemptResult) *attempt {
	if known := r.attempts[result]; known != nil {
		return known
	}
	a := &attempt{AttemptResult: result, instance: instance}
	r.attempts[result] = a
	for i := range a.Steps {
		if step := &a.Steps[i]; step.Event != nil {
			a.addCall(step, entriesOf[record.Exchange](r, record.ExchangeEvidence, step.Event))
		}
	}
	for _, entry := range entriesOf[record.NetworkEntry](r, record.NetworkEvidence, a.Events...) {
		// Records of earlier versions have no mark for it.
		entry.Pending = entry.Pending || entry.Status == 0 && entry.Error == "" && !entry.Aborted && entry.Feeds()
		a.add(&request{NetworkEntry: entry})
	}
	slices.SortStableFunc(a.requests, func(x, y *request) int { return x.At.Compare(y.At) })
	return a
}

// entriesOf leaves out a piece that cannot be read: a diagnosis then has less to go on.
func entriesOf[T record.Exchange | record.ConsoleEntry | record.NetworkEntry](r *recorded, kind string, events ...*record.Event) (all []T) {
	for _, event := range events {
		for _, evidence := range event.Evidence {
			if evidence.Kind == kind {
				entries, _ := record.ReadEntries[T](r.Run, evidence)
				all = append(all, entries...)
			}
		}
	}
	return all
}

func (a *attempt) addCall(step *record.StepResult, hops []record.Exchange) {
	if len(hops) == 0 {
		return
	}
	first, final := hops[0], hops[len(hops)-1]
	entry := record.NetworkEntry{Method: first.Method, URL: first.URL, Type: "Fetch", Status: final.Status}
	for _, hop := range hops {
		entry.DurationMS += hop.DurationMS
	}
	entry.At = endOf(step).Add(-milliseconds(entry.DurationMS))
	if step.Failure != nil {
		switch code := step.Failure.Code; code {
		case "no_response", "response_unfinished":
			entry.Pending = true
		case "refused", "connection_broken", "response_cut":
			entry.Error = code
		}
	}
	a.add(&request{NetworkEntry: entry, step: step, body: first.RequestBody, answer: final.ResponseBody})
}

func (a *attempt) add(q *request) {
	q.by = a
	q.origin, q.path = split(q.URL)
	a.requests = append(a.requests, q)
}

func split(address string) (origin, path string) {
	parsed, err := url.Parse(address)
	if err != nil {
		return "", address
	}
	return parsed.Scheme + "://" + parsed.Host, parsed.Path
}

func milliseconds(n int64) time.Duration { return time.Duration(n) * time.Millisecond }

// endOf is when a finished step ended, before any second look.
func endOf(step *record.StepResult) time.Time {
	if after := step.Event.Aftermath; after != nil {
		return after.At
	}
	return step.Event.At
}

func startOf(step *record.StepResult) time.Time {
	return endOf(step).Add(-milliseconds(step.DurationMS + 1))
}

func (q *request) end() time.Time { return q.At.Add(milliseconds(q.DurationMS)) }

func succeeded(e record.NetworkEntry) bool {
	return e.Status > 0 && e.Status < http.StatusBadRequest && (e.Error == "" || e.Aborted) && !e.Pending
}

func (q *request) succeeded() bool { return succeeded(q.NetworkEntry) }

func (q *request) writes() bool {
	return !q.Reads() && q.Method != http.MethodOptions && q.matters() && !graphQuery.MatchString(q.body)
}

// refusedInside reports whether a step's request was turned down in the body of an answer with a good status.
func (q *request) refusedInside() bool { return errorInside.MatchString(q.answer) }

// matters is false of what no step depends on: pictures, styles, and reports to the page's makers.
func (q *request) matters() bool {
	return q.step != nil || q.Feeds() && !sideChannel.MatchString(q.URL)
}

// endpoint names a request by what stays the same between runs, such as GET /orders/{id}.
func (q *request) endpoint() string { return q.Method + " " + shapeOf(q.path) }

func shapeOf(path string) string {
	parts := strings.Split(path, "/")
	for i, part := range parts {
		if identifier.MatchString(part) {
			parts[i] = "{id}"
		}
	}
	return strings.Join(parts, "/")
}

// placeOf names an origin by its role if it has one, since a test server's port may differ from run to run.
func (r *recorded) placeOf(origin string) string {
	for _, base := range [][2]string{{"web", r.Plan.Settings.WebURL}, {"api", r.Plan.Settings.APIURL}} {
		if own, _ := split(base[1]); own == origin {
			return base[0]
		}
	}
	return origin
}

func outcomeOf(e record.NetworkEntry) lang.Text {
	switch {
	case e.Pending || e.Status == 0 && e.Aborted:
		return lang.Text{EN: "got no full answer", ZH: "没有得到完整响应"}
	case e.Error != "" && e.Status < http.StatusBadRequest:
		return lang.Textf("failed (%s)", "失败（%s）", e.Error)
	}
	return lang.Textf("was answered with %d in %s", "返回 %d，耗时 %s", e.Status, milliseconds(e.DurationMS))
}

// clue tells what came of the request, and points to the step that it was sent in.
func (q *request) clue() quality.Clue {
	step := q.step
	for i := range q.by.Steps {
		if other := &q.by.Steps[i]; q.step == nil && other.Event != nil && !startOf(other).After(q.At) {
			step = other
		}
	}
	return q.by.clueAt(step, lang.Textf("%s %s %s", "%s %s %s", q.Method, q.path, outcomeOf(q.NetworkEntry)))
}

func (a *attempt) clueAt(step *record.StepResult, text lang.Text) quality.Clue {
	clue := quality.Clue{Text: text, Instance: a.instance.Instance, Attempt: a.Attempt}
	if step != nil {
		clue.Step = step.Number
	}
	return clue
}
