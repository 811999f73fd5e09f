package engine

import (
	"context"
	"net/http"
	"time"

	"sentinel/internal/browser"
	"sentinel/internal/failure"
	"sentinel/internal/httpcall"
	"sentinel/internal/match"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

// keptBytes is how much of a body or a page a trial remembers. A proof holds one for every action of every run.
const keptBytes = 256 << 10

// Request is one that an action made.
type Request = browser.Request

// Action is what one action of a trial came to. None of it is masked.
type Action struct {
	Step int
	// LastStep is the last one that looked at its outcome, or the action itself.
	LastStep int
	// Acted is false if there was nothing to do.
	Acted    bool
	Requests []Request
	Download string
	Answer   *Answer // of an API request
	Page     *View   // after an action on the page, unless the case failed there
}

// Answer is an API request's response.
type Answer struct {
	Status int
	Header http.Header
	Body   string
}

// View is what a page showed.
type View struct {
	Address, Text string
	// Field is the state of the control that the action set, or nil.
	Field         any
	FailedRequest bool
	// Cut says that Text is only the start.
	Cut bool
}

func (a *Action) noteAnswer(response *httpcall.Response, exchanges []record.Exchange) {
	a.Acted, a.Requests = true, nil
	for _, exchange := range exchanges {
		a.Requests = append(a.Requests, Request{Method: exchange.Method, URL: exchange.URL, Status: exchange.Status})
	}
	a.Answer = &Answer{Status: response.Status, Header: response.Header, Body: kept(response.Text)}
}

func kept(text string) string {
	if len(text) <= keptBytes {
		return text
	}
	return string([]byte(text[:keptBytes])) // a copy, so that the whole can be freed
}

// viewOf reads a page as it is, or gives nil if it cannot be read.
func viewOf(ctx context.Context, page *browser.Session, args testcase.Args) *View {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	read := func(question browser.Question) (value any) {
		// What cannot be read stays nil.
		_ = page.Observe(ctx, 0, question, func(reading browser.Reading) (*failure.Failure, bool) {
			value = reading.Value
			return nil, false
		})
		return value
	}
	text, readable := read(browser.Question{Subject: browser.Text}).(string)
	if !readable {
		return nil
	}
	view := &View{
		Address: match.AsText(comparableURL(page.Where().URL, nil)), Text: kept(text), Cut: len(text) > keptBytes, FailedRequest: len(failedRequests(page)) > 0,
	}
	switch a := args.(type) {
	case *testcase.Fill:
		view.Field = read(browser.Question{Subject: browser.Value, Target: &a.Target})
	case *testcase.Select:
		view.Field = read(browser.Question{Subject: browser.Value, Target: &a.Target})
	case *testcase.Check:
		view.Field = read(browser.Question{Subject: browser.Checked, Target: &a.Target})
	}
	return view
}
