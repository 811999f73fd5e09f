package engine

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/httpcall"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

// sent is an API request and what came of it.
type sent struct {
	call  httpcall.Call
	entry record.NetworkEntry
}

// noteSent keeps a request for a second look.
func (in *Instance) noteSent(call httpcall.Call, exchanges []record.Exchange, err error) {
	if len(exchanges) == 0 {
		return
	}
	if last := in.trail.asked; last != nil && isControl(last.entry) {
		in.trail.answered = last
	}
	in.trail.asked = &sent{call, entryOf(exchanges, err)}
	in.trail.wrote = in.trail.wrote || !in.signingIn && writes(in.trail.asked.entry)
}

// entryOf sums a call up: what was asked for first, and what was answered last.
func entryOf(exchanges []record.Exchange, err error) record.NetworkEntry {
	entry := record.NetworkEntry{Method: exchanges[0].Method, URL: exchanges[0].URL, Status: exchanges[len(exchanges)-1].Status}
	for _, exchange := range exchanges {
		entry.DurationMS += exchange.DurationMS
	}
	entry.At = time.Now().Add(-time.Duration(entry.DurationMS) * time.Millisecond)
	if err == nil {
		return entry
	}
	if problem := failure.From(err); problem.Class == failure.Timeout {
		entry.Pending = true
	} else if problem.Class != failure.Policy {
		entry.Error = problem.Code
	}
	return entry
}

func isRepeatable(e record.NetworkEntry) bool { return e.Reads() && !signOutRoute().MatchString(e.URL) }

func isControl(e record.NetworkEntry) bool {
	return isRepeatable(e) && e.Status/100 == 2 && e.Error == "" && !e.Pending
}

func isSuspect(e record.NetworkEntry) bool { return e.Lost() || e.Pending }

// suspectsIn gives the last few addresses at which a page's requests were lost or still wait.
func suspectsIn(traffic []record.NetworkEntry, ofAnyType bool) (suspects []record.NetworkEntry) {
	for _, e := range slices.Backward(traffic) {
		known := slices.ContainsFunc(suspects, func(other record.NetworkEntry) bool { return other.URL == e.URL })
		if isSuspect(e) && (ofAnyType || e.Feeds()) && !known && len(suspects) < 3 {
			suspects = append(suspects, e)
		}
	}
	return suspects
}

// prober sends the reads of one second look, side by side.
type prober struct {
	in     *Instance
	s      *step
	group  sync.WaitGroup
	mu     sync.Mutex
	jars   []*jar
	origin map[string]bool // those that have a control
}

// start asks until an answer will do or the time is up, and adds each try to the list.
func (p *prober) start(call httpcall.Call, list *[]record.NetworkEntry, willDo func(*httpcall.Response) bool) {
	client, clientErr := p.in.engine.client(p.in.environment)
	cookies, err := p.in.user.openJar(p.s.ctx)
	if clientErr != nil || err != nil {
		return
	}
	call.Jar, p.jars = cookies, append(p.jars, cookies)
	look := p.in.engine.settings.SecondLook
	p.group.Go(func() {
		ctx, cancel := context.WithTimeout(p.s.ctx, p.in.patience(p.s))
		defer cancel()
		for end, pause := time.Now().Add(look), look/15; ; pause *= 2 {
			response, exchanges, err := client.Do(ctx, call)
			if len(exchanges) == 0 || p.s.ctx.Err() != nil {
				return
			}
			learn(p.in.engine.host.Masker, call.Request, exchanges, response)
			entry := entryOf(exchanges, err)
			p.mu.Lock()
			*list = append(*list, entry)
			p.mu.Unlock()
			if !isSuspect(entry) && (willDo == nil || response == nil || willDo(response)) {
				return
			}
			if !time.Now().Before(end) || sleep(ctx, min(pause, time.Until(end))) != nil {
				return
			}
		}
	})
}

// control reads something else on a suspect's origin.
func (p *prober) control(suspect record.NetworkEntry, traffic []record.NetworkEntry, after *record.Aftermath) {
	origin, _ := splitAddress(suspect.URL)
	if p.origin[origin] {
		return
	}
	p.origin[origin] = true
	if worked := p.in.trail.answered; worked != nil && controls(worked.entry, suspect) {
		p.start(worked.call, &after.Controls, nil)
	} else if call, ok := controlFor(suspect, traffic); ok {
		p.start(call, &after.Controls, nil)
	}
}

func readOf(address string) httpcall.Call {
	return httpcall.Call{Request: &testcase.Request{Method: http.MethodGet, URL: address, Follow: true}}
}

// wait ends the probes. Their cookies are kept, since a server may have replaced the session's.
func (p *prober) wait() {
	p.group.Wait()
	for _, used := range p.jars {
		_ = p.in.user.keepCookies(p.s.ctx, used) // a browser that has gone needs none
	}
}

// probeFrom repeats the page's suspect reads, each beside a control.
func (in *Instance) probeFrom(s *step, after *record.Aftermath, traffic, suspects []record.NetworkEntry) (wait func()) {
	p := &prober{in: in, s: s, origin: map[string]bool{}}
	for _, suspect := range suspects {
		if isRepeatable(suspect) {
			p.start(readOf(suspect.URL), &after.Repeats, nil)
		}
		p.control(suspect, traffic, after)
	}
	return p.wait
}

// worthAskingAgain is true if the last request was lost or slow, or may have read too soon after a write.
func (in *Instance) worthAskingAgain(s *step) bool {
	asked := in.trail.asked
	return asked != nil && (isSuspect(asked.entry) || s.Step.Type == "ASSERT_DURATION" || in.mayHaveReadTooSoon(s))
}

// mayHaveReadTooSoon is never true of a generated case: its document promises no delay, and thousands of them may fail in one run.
func (in *Instance) mayHaveReadTooSoon(s *step) bool {
	asked := in.trail.asked.entry
	if in.c.Generated || !isRepeatable(asked) || asked.Status >= http.StatusInternalServerError || isRefusal(asked.Status) || s.Step.Type == "ASSERT_JSON_SCHEMA" {
		return false
	}
	return in.trail.wrote || sendsRequest(s.Step) || in.user.session != nil && slices.ContainsFunc(in.user.session.Network(), writes)
}

func (in *Instance) watchAPI(s *step, after *record.Aftermath) {
	asked, p := in.trail.asked, &prober{in: in, s: s, origin: map[string]bool{}}
	troubled := isSuspect(asked.entry) || s.Step.Type == "ASSERT_DURATION"
	var traffic []record.NetworkEntry
	if in.user.session != nil {
		traffic = in.user.session.Network()
	}
	if troubled {
		p.control(asked.entry, traffic, after)
	}
	// From here until the probes end, only the repeat touches the instance.
	if isRepeatable(asked.entry) {
		p.start(asked.call, &after.Repeats, func(response *httpcall.Response) bool {
			if after.Held = in.holdsFor(s, response); after.Held {
				after.HeldAfterMS = time.Since(after.At).Milliseconds()
			}
			return after.Held || troubled
		})
	}
	p.wait()
	after.Rereads = in.reread(s.ctx)
}

// holdsFor reports whether the step would have passed with another response.
func (in *Instance) holdsFor(s *step, response *httpcall.Response) bool {
	defer func(was *httpcall.Response, expected bool) { in.response, in.statusExpected = was, expected }(in.response, in.statusExpected)
	in.response = response
	again := &step{Turn: s.Turn, ctx: s.ctx, scope: s.scope, rehearsal: true}
	switch a := s.args.(type) {
	case *testcase.Request:
		unmet, err := in.unmetCondition(again, a.Until)
		return unmet == nil && err == nil && response.Status < http.StatusInternalServerError
	case *testcase.Extract:
		return in.extractFromResponse(again, a) == nil
	}
	return in.assertResponse(again, s.args) == nil
}
