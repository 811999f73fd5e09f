package server_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"sentinel/internal/insight"
	"sentinel/internal/quality"
	"sentinel/internal/store"
)

// prove starts a proof job in the first environment, and returns it once it has ended.
func (b runBench) prove(selection fields) (job store.Run) {
	b.Helper()
	selection["environment_id"] = 1
	b.Admin.Must("POST", b.path+"/proofs", selection, &job)
	changed, cancel := b.Platform.Dispatcher.Changed(job.ID)
	defer cancel()
	for {
		if b.Admin.Must("GET", fmt.Sprint(b.path, "/proofs/", job.ID), nil, &job); job.Ended() {
			return job
		}
		<-changed
	}
}

func (b runBench) proofs(id int) (proofs []store.CaseProof) {
	b.Helper()
	b.Admin.Must("GET", fmt.Sprint(b.path, "/cases/", id, "/proofs"), nil, &proofs)
	return proofs
}

const weakGate = "WARN NEEDS_HUMAN weak"

// newProvable has a strong case, and a P0 one that would not notice if the payment in its flow had no effect.
func newProvable(t *testing.T) (r release, down *atomic.Bool) {
	r, down = release{runBench: newRunBench(t)}, &atomic.Bool{}
	product := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if w.Header().Set("Content-Type", "application/json"); down.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprint(w, `{"id": 7}`)
	}))
	t.Cleanup(product.Close)
	r.Environment(r.project, store.EnvironmentSettings{Name: "staging", WebURL: product.URL})
	r.put("pay.flow.yaml", "steps: [API_REQUEST: {method: POST, url: /pay}, ASSERT_STATUS: 200]")
	for i, text := range []string{
		"{name: twin, priority: P0, steps: [CHECKPOINT: paying, USE: pay]}",
		"{name: twin, steps: [API_REQUEST: /orders/7, ASSERT_STATUS: 200, ASSERT_JSON_PATH: {path: $.id, equals: 7}]}",
	} {
		r.Admin.Must("POST", r.path+"/cases", fields{"text": text, "path": "twins.case.yaml"}, nil)
		r.approve("cases", i+1, 1)
	}
	r.run("1", nil)
	return r, down
}

// survivor is the path of the waiver for the first decisive fault that a case's proof did not catch.
func (r release) survivor(id int) (quality.Fault, string) {
	r.Helper()
	proof := r.proofs(id)[0]
	fault := proof.Proof.Faults[slices.IndexFunc(proof.Proof.Faults, func(f quality.Fault) bool { return f.Decisive && !f.Caught })]
	return fault, fmt.Sprintf("%s/cases/%d/proofs/%d/faults/%s/waiver?fingerprint=%s", r.path, id, proof.Version, fault.ID, proof.Proof.Fingerprint)
}

func TestAProofFeedsTheGateAndNoHistory(t *testing.T) {
	r, _ := newProvable(t)
	history := func() (answers []string) {
		var judged store.Page[insight.JudgedCase]
		r.Admin.Must("GET", r.path+"/quality/cases", nil, &judged)
		for _, path := range []string{"/runs", "/builds", "/environments/1/data"} {
			answers = append(answers, r.Admin.Do("GET", r.path+path, nil).String())
		}
		return append(answers, fmt.Sprint(judged.Items[0].History, judged.Items[0].Result, *r.stored(1).LastResult))
	}
	before := history()
	job := r.prove(fields{})
	if p := job.Proof; job.Status != store.Done || p.Proven != 1 || p.Weak != 1 || p.Done == 0 || p.Done != p.Planned {
		t.Fatalf("got %+v, %+v", job, p)
	}
	if after := history(); !slices.Equal(before, after) {
		t.Errorf("the history was\n%s\nand is\n%s", before, after)
	}
	wantStatus(t, http.StatusNotFound, r.Admin.Do("GET", fmt.Sprint(r.path, "/runs/", job.ID), nil))
	r.expect("", weakGate)
	fault, _ := r.survivor(1)
	if place := r.proofs(1)[0].Places[fault.ID]; place != (store.StepPlace{Phase: "steps", Item: 1}) || r.stored(2).Proof.Verdict != quality.Proven {
		t.Errorf("the fault %+v is at %+v", fault, place)
	}

	r.Environment(r.project, store.EnvironmentSettings{Name: "production", WebURL: r.URL, Protected: true})
	r.Environment(r.project, store.EnvironmentSettings{Name: "alias", APIURL: r.URL + "/api"})
	for i, code := range []string{"whole-cases", "protected", "protected"} {
		body := fields{"environment_id": i + 1, "options": fields{"row": max(1-i, 0)}}
		if problem := r.Admin.Do("POST", r.path+"/proofs", body).Problem(); problem.Code != code {
			t.Errorf("in environment %d: got %+v, want %s", i+1, problem, code)
		}
	}
}

func TestAnOutageDoesNotLiftAWeakVerdict(t *testing.T) {
	r, down := newProvable(t)
	r.prove(fields{})
	down.Store(true)
	if job := r.prove(fields{}); job.Proof.NotPassing != 2 {
		t.Fatalf("got %+v", job.Proof)
	}
	r.expect("", weakGate)
	if weak, strong := r.proofs(1)[0], r.proofs(2)[0]; weak.Setback.Why.EN == "" || strong.Proof.Verdict != quality.NotPassing {
		t.Errorf("got %+v and %+v", weak, strong)
	}
}

func TestAWaiverLastsUntilTheCaseChanges(t *testing.T) {
	r, down := newProvable(t)
	r.prove(fields{})
	_, path := r.survivor(1)
	tester := r.Member(r.project, "lin", store.Tester)
	wantStatus(t, http.StatusUnprocessableEntity, tester.Do("PUT", path, fields{"reason": " "}))
	tester.Must("PUT", path, fields{"reason": "the bank's test checks it"}, nil)
	r.expect("", released)

	for _, outage := range []bool{true, false} {
		down.Store(outage)
		r.prove(fields{"cases": []int{1}})
	}
	if fault, _ := r.survivor(1); fault.Waiver == nil || fault.Waiver.By != "lin" || r.stored(1).Proof.Verdict != quality.Proven {
		t.Errorf("after proving it again: %+v", fault)
	}
	tester.Must("DELETE", path, nil, nil)
	r.expect("", weakGate)
	if log := r.Admin.Do("GET", r.path+"/audit", nil).String(); !strings.Contains(log, "the bank's test checks it") || !strings.Contains(log, "proof.withdraw") {
		t.Errorf("the audit log: %s", log)
	}

	tester.Must("PUT", path, fields{"reason": "again"}, nil)
	r.put("pay.flow.yaml", "steps: [API_REQUEST: {method: POST, url: /refund}, ASSERT_STATUS: 200]")
	if !r.stored(1).Proof.Lapsed || r.stored(2).Proof.Lapsed {
		t.Error("the wrong proof lapsed with the flow")
	}
	wantStatus(t, http.StatusConflict, tester.Do("PUT", path, fields{"reason": "late"}))
	r.run("1", nil)
	var proven store.Page[any]
	if r.Admin.Must("GET", r.path+"/quality/cases?proof=PROVEN", nil, &proven); proven.Total != 1 {
		t.Errorf("%d cases count as proven", proven.Total)
	}
	r.prove(fields{"cases": []int{1}})
	r.expect("", weakGate)

	r.Admin.Must("PUT", r.path+"/cases/2", fields{"version": 1, "text": "{name: other, steps: [GET /x returns 200]}"}, nil)
	held := !r.proofs(2)[0].Lapsed // for the approved version
	if r.approve("cases", 2, 2); !held || !r.proofs(2)[0].Lapsed {
		t.Errorf("beside a draft it held: %t; and then: %+v", held, r.proofs(2))
	}
}
