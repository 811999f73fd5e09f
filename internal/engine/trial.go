package engine

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"sentinel/internal/browser"
	"sentinel/internal/httpcall"
	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

// lastLinger is how long a case's last action is given to play out. No step is kept waiting by that.
const lastLinger = 2 * time.Second

// Fault is what goes wrong with an action. A request cannot be swallowed, and has no pages to spare.
type Fault = browser.Fault

// Trial is one instance's part in a proof. The engine fills in what it finds, and has done so when the instance ends.
// Sign-ins and cleanup are no part of it.
type Trial struct {
	// Step is the planned action that Fault is applied to, or zero in a clean run.
	Step  int
	Fault Fault
	// Note tells the record of the fault.
	Note lang.Text
	// Usual is how long each step took in a clean run.
	Usual map[int]time.Duration

	Injected bool
	// EndedEarly says that a wait was cut short, since its end was known.
	EndedEarly bool
	Actions    map[int]*Action // by step
}

// trialState is an instance's trial, and the action whose consequences it is following.
type trialState struct {
	*Trial
	action *Action
	args   testcase.Args
	page   *browser.Session // nil if the action is a request
	user   *user
	// genuine is the answer that a fault has rewritten.
	genuine *httpcall.Response
}

func (in *Instance) onTrial(s *step) bool {
	return in.trial != nil && !in.signingIn && s.Phase != record.PhaseCleanup
}

// performOnTrial is carryOut, with the trial's fault if it is this step's.
func (in *Instance) performOnTrial(s *step, args testcase.Args) error {
	trial := in.trial
	if acts(s.Step) {
		in.endAction(s.ctx, in.engine.settings.Quiet)
	}
	var page *browser.Session
	if s.Step.UsesPage() {
		var err error
		if page, err = in.pageOf(s.ctx, in.user); err != nil {
			return err
		}
	}
	if acts(s.Step) && page != nil || sendsRequest(s.Step) {
		in.beginAction(s, args, page)
	}
	if trial.action != nil && (acts(s.Step) || s.Step.Asserts() || s.Step.Type == "EXTRACT_VARIABLE" || s.Step.Type == "UI_WAIT") {
		trial.action.LastStep = s.Number
	}
	if page != nil && trial.Step > 0 && s.Number >= trial.Step {
		page.GiveUpAfter(2*trial.Usual[s.Number] + time.Millisecond)
		defer func() { trial.EndedEarly = page.GiveUpAfter(0) || trial.EndedEarly }()
	}
	if _, extracts := args.(*testcase.Extract); extracts && trial.genuine != nil {
		// An invented ID could have a later step, or the cleanup, change someone else's record.
		defer func(rewritten *httpcall.Response) { in.response = rewritten }(in.response)
		in.response = trial.genuine
	}
	var err error
	if in.faultOf(s).Swallow && s.Step.Args.Get("target") == nil {
		err = page.Swallow(s.ctx, s.limit)
	} else {
		err = in.carryOut(s, args)
	}
	if errors.Is(err, browser.ErrSwallowed) {
		return nil
	}
	return err
}

func (in *Instance) faultOf(s *step) Fault {
	if in.onTrial(s) && s.Number == in.trial.Step {
		return in.trial.Fault
	}
	return Fault{}
}

func (in *Instance) beginAction(s *step, args testcase.Args, page *browser.Session) {
	trial := in.trial
	trial.action, trial.args, trial.page, trial.user = &Action{Step: s.Number}, args, page, in.user
	trial.Actions[s.Number] = trial.action
	if page != nil {
		page.BeginTrial(in.faultOf(s))
	} else {
		trial.genuine = nil
	}
}

// endAction lets the action in hand play out, lifts its fault and notes what it came to. Clean runs wait just as faulted ones do,
// so that no fault is caught by a difference in timing.
func (in *Instance) endAction(ctx context.Context, patience time.Duration) {
	trial := in.trial
	action, page := trial.action, trial.page
	trial.action, trial.page = nil, nil
	// A renewed sign-in has closed the page that the action was taken on.
	if page == nil || page != trial.user.session {
		return
	}
	if patience > 0 {
		page.Linger(ctx, patience)
		action.Page = viewOf(ctx, page, trial.args)
	}
	effect := page.EndTrial()
	action.Acted, action.Requests, action.Download = effect.Acted, effect.Requests, effect.Download
	if effect.Injected {
		in.noteInjection()
	}
}

// endTrial comes between the steps and the cleanup. After a failure there is nothing more to learn.
func (in *Instance) endTrial(ctx context.Context, passed bool) {
	var patience time.Duration
	if passed {
		patience = max(in.engine.settings.Quiet, lastLinger)
	}
	in.endAction(ctx, patience)
	if in.trial.genuine != nil {
		in.response = in.trial.genuine
	}
}

func (in *Instance) noteInjection() {
	if !in.trial.Injected {
		in.add(record.Event{Kind: record.Noted, Step: in.trial.Step, Note: in.trial.Note})
	}
	in.trial.Injected = true
}

// call sends a request, unless the step's fault answers it.
func (in *Instance) call(ctx context.Context, s *step, client *httpcall.Client, call httpcall.Call) (*httpcall.Response, []record.Exchange, error) {
	fault := in.faultOf(s)
	if fault.Status != 0 {
		call.Transport = cannedAnswer(fault)
	}
	response, exchanges, err := client.Do(ctx, call)
	if err != nil || !in.onTrial(s) {
		return response, exchanges, err
	}
	if fault.Status != 0 {
		in.noteInjection()
	} else if fault.Rewrite != nil {
		if text := fault.Rewrite(response.Text); text != response.Text {
			in.noteInjection()
			learn(in.engine.host.Masker, call.Request, nil, response)
			in.trial.genuine, exchanges[len(exchanges)-1].ResponseBody = response, text
			response = &httpcall.Response{Status: response.Status, Header: response.Header, URL: response.URL, Text: text, Duration: response.Duration}
		}
	}
	in.trial.action.noteAnswer(response, exchanges)
	return response, exchanges, nil
}

// pollsInVain reports whether a request that is being repeated would only get its fault's answer again.
func (in *Instance) pollsInVain(s *step) bool {
	timed := slices.ContainsFunc(s.Step.Until, func(condition testcase.Step) bool { return condition.Type == "ASSERT_DURATION" })
	if in.faultOf(s).Status == 0 || timed {
		return false
	}
	in.trial.EndedEarly = true
	return true
}

type cannedAnswer Fault

func (a cannedAnswer) RoundTrip(request *http.Request) (*http.Response, error) {
	return &http.Response{
		StatusCode: a.Status, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(strings.NewReader(a.Body)), Request: request,
	}, nil
}
