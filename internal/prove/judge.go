package prove

import (
	"cmp"
	"slices"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// outcome is what became of one faulted run.
type outcome int

const (
	caught   outcome = iota
	survived         // the steps passed
	needless         // there was nothing to inject it into
	unclear          // it could not be injected, or the run ended for some other reason
	spoiled          // the case failed with no fault in it
)

func (r *run) outcome() outcome {
	culprit := r.result.Culprit
	// A cleanup is there to tidy up. That it finds nothing to remove is no check of the product.
	stepsPassed := r.passed() || culprit != nil && culprit.Phase == record.PhaseCleanup
	switch {
	case stepsPassed && r.trial.Injected:
		return survived
	case stepsPassed && r.fault.decisive && (r.fault.kind != serverError || r.row.alwaysAsks(r.fault.step)):
		return unclear
	case stepsPassed:
		return needless
	case !r.trial.Injected:
		return spoiled
	case culprit != nil && showsDefect(r.result.Failure):
		return caught
	case culprit != nil && r.fault.kind == serverError && r.result.Failure.Code == "download" && r.result.Failure.Class == failure.Network:
		return caught // this is how a browser reports a download that was answered with an error
	}
	return unclear
}

// alwaysAsks reports whether a step's requests came in both clean runs, and so were no chance, such as a poll of the page's own.
func (r *row) alwaysAsks(step int) bool {
	before, after := r.before.trial.Actions[step], r.after.trial.Actions[step]
	return len(before.Requests) > 0 && after != nil && len(after.Requests) > 0
}

// showsDefect reports whether a failure tells of what the product showed or answered, as against a slow or broken machine or network.
func showsDefect(cause *record.Cause) bool {
	switch cause.Class {
	case failure.Assertion, failure.Locator:
		return true
	case failure.Auth:
		return cause.Code != "signed-out" // a shared sign-in had run out
	case failure.Data:
		return slices.Contains([]string{"not-extracted", "probe", "undefined_variable", "login"}, cause.Code)
	case failure.Timeout:
		return cause.Code == "still-visible"
	}
	return false
}

// ending says where and how a run failed.
func (r *run) ending() lang.Text {
	why := lang.Plain(string(r.result.Status))
	if cause := r.result.Failure; cause != nil {
		why = cause.Full.Summary
	}
	if culprit := r.result.Culprit; culprit != nil && culprit.Number > 0 {
		why = lang.Textf("step %d (%s): %s", "第 %d 步（%s）：%s", culprit.Number, culprit.Type, why)
	}
	return lang.Textf("%s%s", "%s%s", r.place(), why)
}

// judge gives the case its proof, or nil if a stop came first.
func (s *subject) judge(masker *guard.Masker) *quality.Proof {
	proof := &quality.Proof{Name: s.planned.Name, File: s.planned.File, Fingerprint: s.planned.Fingerprint(), Faults: []quality.Fault{}}
	for _, r := range s.rows {
		for _, r := range slices.Concat([]*run{r.before}, r.later) {
			if r.result == nil || r.result.Status == record.Cancelled || r.wasStopped() {
				return nil
			}
		}
	}
	if proof.Why = s.whyNotPassing(); !proof.Why.IsZero() {
		proof.Verdict = quality.NotPassing
		return proof
	}
	for _, runs := range s.runsByFault() {
		proof.Faults = append(proof.Faults, s.judgeFault(runs, masker))
	}
	for _, waiver := range s.c.Waivers {
		switch i := slices.IndexFunc(proof.Faults, func(f quality.Fault) bool { return f.ID == waiver.Key }); {
		case i < 0:
			proof.UnusedWaivers = append(proof.UnusedWaivers, masker.Text(waiver.Key))
		case !proof.Faults[i].Caught:
			proof.Faults[i].Waiver = &quality.Waiver{Reason: masker.Text(waiver.Value)}
		}
	}
	if !slices.ContainsFunc(proof.Faults, func(f quality.Fault) bool { return f.Decisive }) {
		proof.Why = lang.Text{EN: "no decisive fault applies to its actions", ZH: "没有适用于其操作的决定性故障"}
	}
	proof.Conclude()
	return proof
}

func (r *run) wasStopped() bool {
	return slices.ContainsFunc(r.result.Events, func(event *record.Event) bool { return event.Stopped })
}

func (s *subject) whyNotPassing() lang.Text {
	for _, r := range s.rows {
		if !r.before.passed() {
			return lang.Textf("it does not pass with no fault: %s", "没有注入故障时就未通过：%s", r.before.ending())
		}
	}
	advice := lang.Text{
		EN: "It may be flaky, or leave data behind that it then trips over: give it a cleanup, or names that are new each time.",
		ZH: "它可能不稳定，或留下了妨碍下次运行的数据：请加上 cleanup，或每次使用新的名称。",
	}
	for _, r := range s.rows {
		for _, later := range r.later {
			if later.fault == nil && !later.passed() || later.fault != nil && later.outcome() == spoiled {
				return lang.Textf("it passed at first, and later failed with no fault in it: %s. %s", "起初通过，后来没有故障也失败了：%s。%s",
					later.ending(), advice)
			}
		}
	}
	return lang.Text{}
}

// runsByFault gathers each fault's runs over the rows, in the order of the steps. Where it is decisive in some rows, only those count.
func (s *subject) runsByFault() (groups [][]*run) {
	for _, r := range s.rows {
		for _, faulted := range r.later {
			if faulted.fault == nil {
				continue
			}
			switch i := slices.IndexFunc(groups, func(runs []*run) bool { return runs[0].fault.id == faulted.fault.id }); {
			case faulted.outcome() == needless:
			case i < 0:
				groups = append(groups, []*run{faulted})
			case groups[i][0].fault.decisive == faulted.fault.decisive:
				groups[i] = append(groups[i], faulted)
			case faulted.fault.decisive:
				groups[i] = []*run{faulted}
			}
		}
	}
	rank := func(runs []*run) int {
		if runs[0].fault.decisive {
			return 2 * runs[0].fault.step
		}
		return 2*runs[0].fault.step + 1
	}
	slices.SortStableFunc(groups, func(a, b []*run) int { return cmp.Compare(rank(a), rank(b)) })
	return groups
}

// judgeFault counts a fault as caught only if every row caught it.
func (s *subject) judgeFault(runs []*run, masker *guard.Masker) quality.Fault {
	f := runs[0].fault
	description := f.description().Map(masker.Text)
	judged := quality.Fault{ID: f.id, Description: description.EN, DescriptionZH: description.ZH, Step: f.step, Decisive: f.decisive}
	var survivors []*run
	for _, r := range runs {
		judged.Instances, judged.EndedEarly = append(judged.Instances, r.instance), judged.EndedEarly || r.trial.EndedEarly
		switch {
		case r.outcome() == survived:
			survivors = append(survivors, r)
		case r.outcome() == unclear && r.trial.Injected:
			judged.Risk = lang.Textf("Not known: the run ended in a way that says nothing of the fault: %s",
				"无法判断：运行的结束原因与该故障无关：%s", r.ending())
		case r.outcome() == unclear:
			judged.Risk = lang.Textf("Not known: %sthe fault could not be injected, as happens when a service worker answers the request.",
				"无法判断：%s故障未能注入，例如请求由 service worker 应答时。", r.place())
		}
	}
	switch {
	case len(survivors) > 0:
		judged.Risk = f.risk()
		if len(survivors) < len(runs) {
			judged.Risk = lang.Textf("%s%s", "%s%s", survivors[0].place(), judged.Risk)
		}
		if judged.Proposal, judged.ProposalAfter = s.propose(survivors, masker); judged.Proposal == "" {
			judged.Risk = lang.Textf("%s Nothing that the case gets to see tells the difference: add steps that read the result back, and assert on that.",
				"%s用例能看到的内容都没有差别：请加上把结果读回来的步骤，并对其断言。", judged.Risk)
		}
	case judged.Risk.IsZero():
		judged.Caught, judged.CaughtBy = true, runs[0].ending()
	}
	return judged
}
