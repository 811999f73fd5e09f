package browser

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"sentinel/internal/chromium"
	"sentinel/internal/failure"
)

// ErrSwallowed ends an action whose input was kept from the page, as its fault asked.
var ErrSwallowed = failure.New(failure.System, "swallowed", "the action was swallowed", "操作被吞掉了")

// Fault is what goes wrong with one action of a session that is on trial. The zero value is no fault.
type Fault struct {
	// Swallow finds the action's target, and does nothing to it.
	Swallow bool
	// Status, if set, answers the action's requests with Body, and none reaches the server. SparePages leaves documents out of that.
	Status     int
	Body       string
	SparePages bool
	// Rewrite, if set, changes the real answers to the page's scripts. It returns a body that it has no use for as it is.
	Rewrite func(body string) string
}

// trial follows the action in hand of a session that is on trial.
type trial struct {
	fault Fault
	// armed is false until the action begins, so that what the page was doing before it is left alone.
	armed, injected bool
	// actions and downloads are how many the session had before it.
	actions, downloads int
	// patience, if set, lets a step give up after this long on a page that can no longer change.
	patience time.Duration
	gaveUp   bool
}

// interceptions lists the requests that wait for the driver's word.
func (s *Session) interceptions() []*fetch.RequestPattern {
	patterns := []*fetch.RequestPattern{{ResourceType: network.ResourceTypeDocument}}
	if s.options.OnTrial {
		patterns = append(patterns, &fetch.RequestPattern{ResourceType: network.ResourceTypeXHR}, &fetch.RequestPattern{ResourceType: network.ResourceTypeFetch})
	}
	return patterns
}

// BeginTrial applies a fault to the next action, and to the requests that begin from then until EndTrial.
func (s *Session) BeginTrial(fault Fault) {
	s.update(func() { s.trial = trial{fault: fault, actions: s.action.count, downloads: len(s.downloads)} })
}

// Effect is what an action came to.
type Effect struct {
	// Acted is false if there was nothing to do, as with a box that was checked already.
	Acted    bool
	Injected bool
	Requests []Request
	Download string // the name of a file that it downloaded
}

// Request is one that an action made for a page or for data.
type Request struct {
	Method, URL    string
	Status         int
	IsPage, IsJSON bool
}

// EndTrial lifts the fault, and tells what the action came to.
func (s *Session) EndTrial() (effect Effect) {
	s.update(func() {
		effect.Acted, effect.Injected = s.action.count > s.trial.actions, s.trial.injected
		for _, r := range s.traffic {
			if effect.Acted && !r.began.Before(s.action.began) && s.servesApplication(r) {
				effect.Requests = append(effect.Requests, Request{Method: r.Method, URL: r.URL, Status: r.Status, IsPage: r.isDocument, IsJSON: r.isJSON})
			}
		}
		if len(s.downloads) > s.trial.downloads {
			effect.Download = s.downloads[len(s.downloads)-1].name
		}
		s.trial = trial{}
	})
	return effect
}

// servesApplication leaves out pictures, scripts and the like, and what other sites are told but answer no data to, such as statistics.
func (s *Session) servesApplication(r *request) bool {
	isData := r.Type == string(network.ResourceTypeXHR) || r.Type == string(network.ResourceTypeFetch)
	if r.Method == http.MethodOptions || !isData && !r.isDocument {
		return false
	}
	if s.checkOrigin(r.URL) == nil {
		return true
	}
	address, err := parseLoosely(r.URL)
	return isData && (r.isJSON || err == nil && slices.ContainsFunc(s.tabs, func(t *tab) bool {
		shown, err := parseLoosely(t.main.url)
		return err == nil && shown.Hostname() == address.Hostname()
	}))
}

// actOn runs an operation that aims at a target or acts on it.
func actOn[R any](t *task, where place, operation string) (result R, err error) {
	if !locked(t.Session, func() bool { return t.trial.fault.Swallow }) {
		// Some operations act in the page, before the driver hears of it.
		t.arm(true)
		result, err = ask[R](t, where.frame, operation, where.query)
		t.arm(err == nil || t.acted)
		return result, err
	}
	// Only an upload may aim at what cannot be seen.
	if operation != "upload" {
		operation = "visible"
	}
	if _, err := ask[struct{}](t, where.frame, operation, where.query); err != nil {
		return result, err
	}
	return result, t.swallow(where.frame)
}

func (s *Session) arm(armed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.trial.armed = armed
}

func (t *task) swallow(f *frame) error {
	if err := t.doneInPage(f, time.Now()); err != nil {
		return err
	}
	t.update(func() { t.trial.injected = true })
	return ErrSwallowed
}

// Swallow takes the place of an action that has no target to find.
func (s *Session) Swallow(ctx context.Context, limit time.Duration) error {
	t := s.begin(ctx, limit)
	return t.until(true, func() error {
		top, err := t.top()
		if err != nil {
			return err
		}
		return t.swallow(top)
	})
}

// intercept applies the fault to a paused request, and reports whether it has dealt with it. Only documents are left to the caller.
func (s *Session) intercept(channel chromium.Channel, e *fetch.EventRequestPaused) bool {
	fault, isPage := s.trial.fault, e.ResourceType == network.ResourceTypeDocument
	applies := s.trial.armed && e.Request.Method != http.MethodOptions
	onward := fetch.ContinueRequestParams{RequestID: e.RequestID}
	switch {
	case applies && fault.Status != 0 && (!isPage || !fault.SparePages):
		s.trial.injected = true
		chromium.Send(channel, fetch.FulfillRequest, answerTo(e, fault))
		return true
	case isPage:
		return false
	case applies && fault.Rewrite != nil && e.ResponseStatusCode/100 == 2 && slices.ContainsFunc(e.ResponseHeaders, labelsJSON):
		go s.rewrite(channel, e, fault.Rewrite)
		return true
	case applies && fault.Rewrite != nil && e.ResponseStatusCode == 0 && e.ResponseErrorReason == "":
		onward.InterceptResponse = new(true)
	}
	chromium.Send(channel, fetch.ContinueRequest, onward)
	return true
}

func labelsJSON(header *fetch.HeaderEntry) bool {
	kind, _, _ := strings.Cut(header.Value, ";")
	return strings.EqualFold(header.Name, "Content-Type") && isJSON(kind)
}

func isJSON(mediaType string) bool {
	return strings.HasSuffix(mediaType, "/json") || strings.HasSuffix(mediaType, "+json")
}

// answerTo lets a page of any origin read the answer, which it would otherwise take for a broken connection.
func answerTo(e *fetch.EventRequestPaused, fault Fault) fetch.FulfillRequestParams {
	label := "application/json"
	if e.ResourceType == network.ResourceTypeDocument {
		label = "text/html"
	}
	headers := []*fetch.HeaderEntry{{Name: "Content-Type", Value: label}, {Name: "Cache-Control", Value: "no-cache"}}
	if origin, sent := e.Request.Headers["Origin"].(string); sent {
		headers = append(headers, &fetch.HeaderEntry{Name: "Access-Control-Allow-Origin", Value: origin},
			&fetch.HeaderEntry{Name: "Access-Control-Allow-Credentials", Value: "true"})
	}
	// With no body at all, the browser would show an error page of its own.
	return fetch.FulfillRequestParams{RequestID: e.RequestID, ResponseCode: int64(fault.Status), ResponseHeaders: headers, Body: []byte(fault.Body + "\n")}
}

func (s *Session) rewrite(channel chromium.Channel, e *fetch.EventRequestPaused, change func(string) string) {
	ctx, cancel := context.WithTimeout(context.Background(), s.options.LoadLimit)
	defer cancel()
	answer, err := chromium.Call(ctx, channel, fetch.GetResponseBody, fetch.GetResponseBodyParams{RequestID: e.RequestID})
	if err != nil {
		chromium.Send(channel, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
		return
	}
	changed := change(string(answer.Body))
	s.update(func() {
		s.trial.injected = s.trial.injected || s.trial.fault.Rewrite != nil && changed != string(answer.Body)
	})
	headers := slices.DeleteFunc(e.ResponseHeaders, func(header *fetch.HeaderEntry) bool {
		return strings.EqualFold(header.Name, "Content-Length") || strings.EqualFold(header.Name, "Content-Encoding")
	})
	chromium.Send(channel, fetch.FulfillRequest, fetch.FulfillRequestParams{
		RequestID: e.RequestID, ResponseCode: e.ResponseStatusCode, ResponseHeaders: headers, Body: []byte(changed),
	})
}
