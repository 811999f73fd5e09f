package prove

import (
	"net/http"
	"slices"
	"strings"

	"sentinel/internal/engine"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// fault is one thing that could go wrong with one action.
type fault struct {
	id        string
	kind      kind
	step      int
	action    string // as a message names it
	decisive  bool
	injection engine.Fault
}

const errorBody = `{"error":"Internal Server Error"}`

// faultsOf chooses the faults for a case's steps, from what its actions came to in a clean run.
func faultsOf(steps []record.Step, actions map[int]*engine.Action) (faults []fault) {
	asserted, names := assertedActions(steps, actions), actionNames(steps)
	for i, step := range steps {
		action := actions[i+1]
		if action == nil || !asserted[i+1] && (step.Phase != record.PhaseSteps || !writes(action.Requests)) {
			continue
		}
		var own []fault
		if action.Answer != nil {
			own = requestFaults(action, asserted[i+1] && !polls(step))
		} else {
			own = pageFaults(step, action, asserted[i+1] && !writesLater(steps, actions, i+1))
		}
		// Those that let the action through go first, so that none of them tidies up after the others.
		letsThrough := func(f fault) bool { return f.injection.Rewrite != nil || f.injection.SparePages }
		if first := slices.IndexFunc(own, letsThrough); first >= 0 {
			own = slices.Concat(own[first:], own[:first])
		}
		for _, f := range own {
			f.id, f.step, f.action = names[i]+"."+f.kind.suffix, i+1, describe(step)
			faults = append(faults, f)
		}
	}
	return faults
}

// assertedActions finds the last action before each group of assertions. Where that is a request and an assertion reads the page,
// or the other way about, the last action of the assertion's own kind counts too.
func assertedActions(steps []record.Step, actions map[int]*engine.Action) map[int]bool {
	asserted, lastOnPage := map[int]bool{}, map[string]int{}
	var last, lastRequest int
	var user string
	for i, step := range steps {
		switch action := actions[i+1]; {
		case step.Type == "AS_USER":
			user = argument(step, "name")
		case action == nil || !action.Acted:
		case action.Answer != nil:
			last, lastRequest = i+1, i+1
		case step.Type != "UI_SCROLL" || reveals(action, actions[lastOnPage[user]]):
			last, lastOnPage[user] = i+1, i+1
		}
		if step.Phase != record.PhaseSteps || !step.Asserts && !polls(step) {
			continue
		}
		asserted[last] = true
		onPage := testcase.Step{Type: step.Type, Args: tree.FromValue(step.Args)}.UsesPage()
		if onPage {
			asserted[lastOnPage[user]] = true
		}
		if !onPage || step.Type == "ASSERT_PAGE_API_CONSISTENCY" {
			asserted[lastRequest] = true
		}
	}
	return asserted
}

// reveals reports whether a scroll brought anything new. Assertions read what is off the screen too.
func reveals(scroll, before *engine.Action) bool {
	return len(scroll.Requests) > 0 || before == nil || before.Page == nil || scroll.Page == nil || before.Page.Text != scroll.Page.Text
}

func polls(step record.Step) bool { return tree.FromValue(step.Args).Get("until") != nil }

func writes(requests []engine.Request) bool {
	reads := []string{http.MethodGet, http.MethodHead, http.MethodOptions, http.MethodTrace, "QUERY", "SEARCH", "REPORT", "PROPFIND"}
	return slices.ContainsFunc(requests, func(r engine.Request) bool { return !slices.Contains(reads, r.Method) })
}

// writesLater reports whether data that was altered on its way to the page could find its way back to the server.
func writesLater(steps []record.Step, actions map[int]*engine.Action, from int) bool {
	requests := actions[from].Requests
	if len(requests) > 0 && writes(requests[1:]) {
		return true
	}
	for i := from; i < len(steps); i++ {
		action := actions[i+1]
		if action != nil && writes(action.Requests) || steps[i].Phase == record.PhaseCleanup && strings.HasPrefix(steps[i].Type, "UI_") {
			return true
		}
		// What is read from the page may name the record that a cleanup deletes.
		if steps[i].Type == "EXTRACT_VARIABLE" && steps[len(steps)-1].Phase == record.PhaseCleanup {
			return true
		}
	}
	return false
}

func requestFaults(action *engine.Action, mayRewrite bool) (faults []fault) {
	answer := action.Answer
	hollow := fault{kind: emptyAnswer, decisive: true, injection: engine.Fault{Status: answer.Status, Body: "{}"}}
	body := strings.TrimSpace(answer.Body)
	switch {
	case answer.Status >= http.StatusBadRequest:
		hollow.kind, hollow.injection.Status = notRefused, http.StatusOK
		faults = append(faults, hollow)
	case body != "" && body != "{}":
		faults = append(faults, hollow)
	case writes(action.Requests):
		// The answer would be the same, so only a later read could tell.
		hollow.kind, hollow.decisive, hollow.injection.Body = lostWrite, false, body
		faults = append(faults, hollow)
	}
	faults = append(faults, serverFaults([]engine.Request{{Status: answer.Status}})...)
	for _, f := range rewrites() {
		if mayRewrite && answer.Status < http.StatusBadRequest && f.injection.Rewrite(answer.Body) != answer.Body {
			faults = append(faults, f)
		}
	}
	return faults
}

func pageFaults(step record.Step, action *engine.Action, mayRewrite bool) []fault {
	has := func(test func(engine.Request) bool) bool { return slices.ContainsFunc(action.Requests, test) }
	loadsPage := has(func(r engine.Request) bool { return r.IsPage })
	faults := []fault{{kind: swallowed, decisive: true, injection: engine.Fault{Swallow: true}}}
	if loadsPage && (step.Type == "UI_GOTO" || step.Type == "UI_RELOAD") {
		faults[0].kind, faults[0].injection = blankPage, engine.Fault{Status: http.StatusOK}
	}
	requests := action.Requests
	if len(requests) == 0 && action.Download != "" {
		requests = []engine.Request{{Status: http.StatusOK}} // a download link's request is not reported
	}
	faults = append(faults, serverFaults(requests)...)
	if loadsPage && has(func(r engine.Request) bool { return !r.IsPage && r.Status < http.StatusBadRequest }) {
		faults = append(faults, fault{kind: dataError, injection: engine.Fault{Status: http.StatusInternalServerError, Body: errorBody, SparePages: true}})
	}
	if mayRewrite && has(func(r engine.Request) bool { return r.IsJSON && !r.IsPage && r.Status/100 == 2 }) {
		faults = append(faults, rewrites()...)
	}
	return faults
}

// serverFaults is decisive unless the requests were refused already, and is left out if there were none or they were all answered so.
func serverFaults(requests []engine.Request) []fault {
	under := func(status int) bool {
		return slices.ContainsFunc(requests, func(r engine.Request) bool {
			return r.Status < status && (r.Status/100 != 3 || writes([]engine.Request{r}))
		})
	}
	onlyRedirects := len(requests) > 0 && !slices.ContainsFunc(requests, func(r engine.Request) bool { return r.Status/100 != 3 })
	if !onlyRedirects && !under(http.StatusInternalServerError) {
		return nil
	}
	injection := engine.Fault{Status: http.StatusInternalServerError, Body: errorBody}
	return []fault{{kind: serverError, decisive: onlyRedirects || under(http.StatusBadRequest), injection: injection}}
}
