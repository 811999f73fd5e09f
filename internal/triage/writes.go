package triage

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"sort"
	"strings"
	"time"

	"sentinel/internal/match"
	"sentinel/internal/record"
)

// mostRivals bounds how many of the run's writes to one resource are looked at for one failure.
const mostRivals = 20

// clockSlack allows for times that are kept in whole milliseconds, and taken a moment after the answer came.
const clockSlack = 5 * time.Millisecond

// writeIndex holds the run's successful writes by resource, oldest first.
type writeIndex struct {
	to, below map[string][]*request
	// naming holds those that changed or removed a record by the words or amounts that went with them.
	naming   map[string][]*request
	sessions []*request // sign-ins and sign-outs
}

// resourceOf names what a request is about, outermost part first: POST /api/cart/3/add and GET /cart/3 have the same.
func resourceOf(q *request) []string {
	parts := slices.DeleteFunc(strings.Split(strings.ToLower(q.path), "/"), func(part string) bool { return part == "" || apiPrefix.MatchString(part) })
	if n := len(parts); n > 0 && verb.MatchString(parts[n-1]) {
		parts = parts[:n-1]
	}
	for i, part := range parts {
		parts[i] = strings.TrimSuffix(strings.TrimSuffix(part, ".html"), "s")
	}
	return parts
}

func keyOf(resource []string) string { return strings.Join(resource, "/") }

// related reports whether one request's resource is, or holds, the other's.
func related(a, b *request) bool {
	x, y := resourceOf(a), resourceOf(b)
	n := min(len(x), len(y))
	return slices.Equal(x[:n], y[:n])
}

func (q *request) adds() bool {
	return addition.MatchString(q.path) || q.Method == http.MethodPost && !q.hasID() && q.by.leadsToRecord(q)
}

// leadsToRecord reports whether a write was answered as the making of a record is: with 201, or by leading to a page with an ID.
func (a *attempt) leadsToRecord(q *request) bool {
	next := slices.Index(a.requests, q) + 1
	return q.Status == http.StatusCreated || q.Status/100 == 3 && next < len(a.requests) && a.requests[next].hasID()
}

func (q *request) removes() bool { return q.Method == http.MethodDelete || removal.MatchString(q.path) }

func (q *request) isAboutSession() bool {
	return signIn.MatchString(q.path) || signOut.MatchString(q.path)
}

// writesBy tells from the plan whether an API step writes, which spares reading its evidence.
func writesBy(step *record.StepResult) bool {
	method := textOf(step.Step.Args, "method")
	return step.Type == "API_REQUEST" && method != "" && method != http.MethodGet && method != http.MethodHead
}

func mayWrite(a *record.AttemptResult) bool {
	for i := range a.Steps {
		if step := &a.Steps[i]; step.Event != nil && (writesBy(step) || step.Event.Page != "") {
			return true
		}
	}
	return false
}

func (r *recorded) index() *writeIndex {
	if r.writes != nil {
		return r.writes
	}
	var all []*request
	for i := range r.Results.Cases {
		for _, result := range attemptsOf(&r.Results.Cases[i]) {
			if mayWrite(result) {
				all = append(all, r.attemptOf(&r.Results.Cases[i], result).requests...)
			}
		}
	}
	all = slices.DeleteFunc(all, func(q *request) bool { return !q.succeeded() || !q.writes() && !signOut.MatchString(q.path) })
	slices.SortStableFunc(all, func(a, b *request) int { return a.At.Compare(b.At) })
	r.writes = &writeIndex{to: map[string][]*request{}, below: map[string][]*request{}, naming: map[string][]*request{}}
	for _, q := range all {
		if q.isAboutSession() {
			r.writes.sessions = append(r.writes.sessions, q)
			continue
		}
		for _, name := range q.names() {
			r.writes.naming[name] = append(r.writes.naming[name], q)
		}
		resource := resourceOf(q)
		r.writes.to[keyOf(resource)] = append(r.writes.to[keyOf(resource)], q)
		for n := range resource {
			r.writes.below[keyOf(resource[:n])] = append(r.writes.below[keyOf(resource[:n])], q)
		}
	}
	return r.writes
}

func firstAfter(writes []*request, at time.Time) int {
	return sort.Search(len(writes), func(i int) bool { return writes[i].At.After(at) })
}

// byOthers gives the latest writes before a moment that were not this instance's.
func (s *scene) byOthers(writes []*request, before time.Time) (others []*request) {
	end := firstAfter(writes, before.Add(clockSlack))
	for _, q := range writes[max(end-mostRivals, 0):end] {
		if q.by.instance != s.instance {
			others = append(others, q)
		}
	}
	return others
}

// rivalsFor gives other instances' writes that could have changed what a request found: to its resource, into it, or clearing what holds it.
func (s *scene) rivalsFor(q *request) []*request {
	index, resource := s.run.index(), resourceOf(q)
	rivals := s.byOthers(index.to[keyOf(resource)], q.end())
	if !q.writes() || q.hasID() {
		rivals = append(rivals, s.byOthers(index.below[keyOf(resource)], q.end())...)
	}
	for n := range resource {
		for _, other := range s.byOthers(index.to[keyOf(resource[:n])], q.end()) {
			if other.removes() || other.Method != http.MethodPost {
				rivals = append(rivals, other)
			}
		}
	}
	return rivals
}

// sameWriteLater finds the same write, with the same data, going well after it was lost.
func (r *recorded) sameWriteLater(q *request) *request {
	writes := r.index().to[keyOf(resourceOf(q))]
	writes = writes[firstAfter(writes, q.At):]
	for _, other := range writes[:min(len(writes), mostRivals)] {
		if other.Method == q.Method && other.URL == q.URL && other.body == q.body && other.by.instance != q.by.instance &&
			q.step != nil && other.step != nil && q.body != "" {
			return other
		}
	}
	return nil
}

// values lists the data that went into a write: a step's body, or what had been typed and chosen on the page.
func (q *request) values() (values []string) {
	if q.step != nil {
		var body any
		if json.Unmarshal([]byte(q.body), &body) == nil {
			return leavesOf(body)
		}
		form, _ := url.ParseQuery(q.body) // what is no form has no values
		for _, field := range form {
			values = append(values, field...)
		}
		return values
	}
	for i := range q.by.Steps {
		if step := &q.by.Steps[i]; step.Event != nil && startOf(step).Before(q.At) && strings.HasPrefix(step.Type, "UI_") {
			values = append(values, leavesOf(member(step.Step.Args, "value"))...)
			values = append(values, leavesOf(member(member(member(step.Step.Args, "target"), "within"), "has_text"))...)
		}
	}
	return mapped(values, q.by.expand)
}

// names lists what a change to an existing record was about: the rows and links that were clicked for it, or the values in its answer.
func (q *request) names() (names []string) {
	if !q.hasID() && !q.removes() || addition.MatchString(q.path) {
		return nil
	}
	var answer any
	if len(q.answer) < 4096 && json.Unmarshal([]byte(q.answer), &answer) == nil {
		names = leavesOf(answer)
	}
	for i := range q.by.Steps {
		if step := &q.by.Steps[i]; q.step == nil && step.Event != nil && step.Type == "UI_CLICK" && startOf(step).Before(q.At) {
			names = append(names, q.by.expand(recordIn(member(step.Step.Args, "target"))))
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// recordIn is the text by which a target picks a record: that of its row, or else its own.
func recordIn(target any) string {
	return cmp.Or(textOf(member(target, "within"), "has_text"), textOf(target, "has_text"), textOf(target, "under"), nameOf(target))
}

// undone reports whether a write was to something that its instance both made and removed, before a moment.
func (q *request) undone(before time.Time) bool {
	did := func(test func(*request) bool) bool {
		return slices.ContainsFunc(q.by.requests, func(own *request) bool {
			return own.writes() && own.succeeded() && own.At.Before(before) && related(own, q) && test(own)
		})
	}
	return did(func(own *request) bool { return !own.hasID() && !own.removes() }) && did((*request).removes)
}

// expand fills in the templates whose values the plan holds.
func (a *attempt) expand(text string) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	for name, cell := range a.instance.Cells {
		text = strings.ReplaceAll(text, "{{"+name+"}}", cell)
	}
	vars, _ := a.instance.Case.Vars.(map[string]any)
	for name, value := range vars {
		text = strings.ReplaceAll(text, "{{"+name+"}}", match.AsText(value))
	}
	return text
}

func leavesOf(value any) (leaves []string) {
	switch v := value.(type) {
	case nil:
	case map[string]any:
		for _, inner := range v {
			leaves = append(leaves, leavesOf(inner)...)
		}
	case []any:
		for _, inner := range v {
			leaves = append(leaves, leavesOf(inner)...)
		}
	default:
		leaves = []string{match.AsText(v)}
	}
	slices.Sort(leaves)
	return leaves
}
