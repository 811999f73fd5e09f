package triage

import (
	"fmt"
	"testing"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/match"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// call is an instance that sends one request and expects 200.
type call struct {
	method, url string
	status      int
	after       *record.Aftermath
}

func recordOf(t testing.TB, base string, calls ...call) *record.Run {
	t.Helper()
	plan := &record.Plan{Format: record.Format, Settings: record.Settings{WebURL: base, Build: "1.0"}}
	for i, c := range calls {
		plan.Cases = append(plan.Cases, record.Case{Name: fmt.Sprint("case ", i), Steps: []record.Step{
			{Type: "API_REQUEST", Phase: record.PhaseSteps, Args: map[string]any{"method": c.method, "url": c.url}},
			{Type: "ASSERT_STATUS", Phase: record.PhaseSteps, Asserts: true, Args: map[string]any{"equals": 200}},
		}})
	}
	writer, err := record.Create(t.TempDir(), plan, record.Options{})
	if err != nil {
		t.Fatal(err)
	}
	events := []record.Event{{Kind: record.RunStarted}}
	for i, c := range calls {
		checked := record.Event{
			Kind: record.StepFinished, Step: 2, Outcome: record.StepPassed,
			Check: &match.Check{Mode: match.Status, Expected: match.Matchers{"equals": 200}, Observed: c.status},
		}
		at := time.Unix(int64(1e9+i), 0)
		if c.status != 200 {
			checked.Outcome, checked.Failure = record.StepFailed, failure.New(failure.Assertion, "mismatch", "wrong status", "状态码有误")
		}
		if c.after != nil {
			checked.Aftermath = new(*c.after)
			checked.Aftermath.At = at
		}
		exchange := record.Attachment{Exchanges: []record.Exchange{{Method: c.method, URL: base + c.url, Status: c.status}}}
		for _, event := range []record.Event{
			{Kind: record.InstanceStarted}, {Kind: record.StepFinished, Step: 1, Outcome: record.StepPassed, Attachments: []record.Attachment{exchange}},
			checked, {Kind: record.InstanceFinished},
		} {
			event.At, event.Instance, event.Attempt = at, i+1, 1
			events = append(events, event)
		}
	}
	for _, event := range append(events, record.Event{Kind: record.RunFinished}) {
		if err := writer.Append(event); err != nil {
			t.Fatal(err)
		}
	}
	run, err := writer.Close()
	if err != nil {
		t.Fatal(err)
	}
	return run
}

const base = "http://shop.test"

func probe(path string, status int) []record.NetworkEntry {
	return []record.NetworkEntry{{At: time.Unix(2e9, 0), Method: "GET", URL: base + path, Status: status}}
}

func TestAGatewayStatusIsTheEnvironmentsOnlyWithASignThatItIs(t *testing.T) {
	for name, c := range map[string]struct {
		status int
		after  *record.Aftermath
		want   quality.Cause
	}{
		"no second look":          {503, nil, quality.Product},
		"it stays, others work":   {503, &record.Aftermath{Repeats: probe("/a", 503), Controls: probe("/", 200)}, quality.Product},
		"others are down too":     {503, &record.Aftermath{Repeats: probe("/a", 503), Controls: probe("/", 503)}, quality.Environment},
		"it passes":               {503, &record.Aftermath{Held: true, Repeats: probe("/a", 200), Controls: probe("/", 200)}, quality.Environment},
		"it gives way to a crash": {503, &record.Aftermath{Repeats: probe("/a", 500), Controls: probe("/", 503)}, quality.Product},
		"a 500 that passes":       {500, &record.Aftermath{Held: true, Repeats: probe("/a", 200), Controls: probe("/", 503)}, quality.Product},
	} {
		if got := Diagnose(recordOf(t, base, call{"GET", "/a", c.status, c.after}), nil)[1]; got.Cause != c.want {
			t.Errorf("%s: want %s, got %+v", name, c.want, got)
		}
	}
}

func TestAPassOnTheSameBuildClearsALostWriteButNoServerError(t *testing.T) {
	run := recordOf(t, base, call{"POST", "/a", 502, nil}, call{"POST", "/b", 500, nil})
	for build, want := range map[string]quality.Cause{"1.0": quality.Environment, "0.9": quality.Product} {
		got := Diagnose(run, func(c *record.CaseResult) []quality.Outcome {
			return []quality.Outcome{{Build: build, Status: record.Passed, Fingerprint: c.Case.Fingerprint()}}
		})
		if got[1].Cause != want || got[2].Cause != quality.Product {
			t.Errorf("after a pass on %s: %+v", build, got)
		}
	}
}

func TestGroupsHoldAcrossRecordsAndRuns(t *testing.T) {
	first := Diagnose(recordOf(t, base, call{"GET", "/orders/7", 500, nil}, call{"GET", "/users/7", 500, nil}, call{"GET", "/orders/7", 404, nil}), nil)
	second := Diagnose(recordOf(t, "http://shop.test:81", call{"GET", "/fine", 200, nil}, call{"GET", "/orders/8", 500, nil}), nil)
	if len(second) != 1 || first[1].Group != second[2].Group || first[1].Group == first[2].Group || first[1].Group == first[3].Group {
		t.Errorf("%+v\n%+v", first, second)
	}
}

func TestARaceNamesTheInstanceThatDeletedThisVeryRecord(t *testing.T) {
	got := Diagnose(recordOf(t, base,
		call{"GET", "/orders/7", 404, nil}, call{"DELETE", "/orders/7", 200, nil}, call{"GET", "/orders/7", 404, nil}, call{"GET", "/orders/8", 404,
			nil}), nil)
	if got[1].Cause != quality.Product || got[3].Cause != quality.DataRace || got[3].Evidence[1].Instance != 2 || got[4].Cause != quality.Product {
		t.Errorf("%+v", got)
	}
}

func TestWhichNamesCanBeOneControls(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Sign in", "Log in"}: true, {"E-mail", "Email"}: true, {"Save changes", "Save"}: true, {"提交订单", "确认订单"}: true, {"收货地点", "收货地址"}: true,
		{"Sign in", "Sign out"}: false, {"Subscribe", "Unsubscribe"}: false, {"Order 1001", "Order 1002"}: false, {"Delete", "Select"}: false,
		{"Save changes", "Discard changes"}: false, {"Delete user", "Remove filter"}: false, {"提交订单", "取消订单"}: false,
	} {
		if a, b := pair[0], pair[1]; (areAlike(a, b) || areSynonyms(a, b) || sharePart(a, b)) != want {
			t.Errorf("%q and %q: want %v", a, b, want)
		}
	}
}

func BenchmarkFiveThousandFailures(b *testing.B) {
	var calls []call
	for i := range 5000 {
		calls = append(calls, call{"PUT", fmt.Sprint("/orders/", i%50), 200, nil}, call{"GET", "/orders", 400, nil})
	}
	run := recordOf(b, base, calls...)
	for b.Loop() {
		if got := Diagnose(run, nil); len(got) != 5000 {
			b.Fatal(len(got))
		}
	}
}
