package cli

import (
	"context"
	"time"

	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/remote"
	"sentinel/internal/report"
	"sentinel/internal/store"
)

// remoteView shows a run's rows as a local run shows its events.
type remoteView struct {
	client    *remote.Client
	terminal  *report.Terminal
	person    *keyboardPerson
	verbose   bool
	place     int
	queued    *time.Timer // tells the place
	finished  map[int]bool
	questions map[int]question // by instance
}

type question struct {
	attempt, step int
	withdraw      context.CancelFunc
}

func (v *remoteView) show(ctx context.Context, run store.Run, instances []store.Instance) {
	if run.Place != v.place {
		if v.place = run.Place; v.queued != nil {
			v.queued.Stop()
		}
		if run.Place > 0 { // a run that finds a free slot is queued for an instant too
			v.queued = time.AfterFunc(300*time.Millisecond, func() { v.terminal.Note(lang.Textf("Queued: place %d", "排队中：第 %d 位", run.Place)) })
		}
	}
	for _, instance := range instances {
		v.ask(ctx, run, instance)
		progress := record.Progress{
			Event: &record.Event{Kind: record.InstanceStarted, Instance: instance.Number}, Counts: run.Counts,
			Case: &record.Case{Name: instance.Name}, Row: instance.Row,
		}
		switch {
		case instance.Status == store.Queued || v.finished[instance.Number] || v.verbose: // steps are listed from the folder
			continue
		case instance.Status != store.Running && instance.Status != store.WaitingHuman:
			v.finished[instance.Number], progress.Finished = true, resultOf(instance)
		}
		v.terminal.Progress(progress)
	}
	if run.Ended() {
		v.terminal.Progress(record.Progress{Event: &record.Event{Kind: record.RunFinished}, Counts: run.Counts})
	}
}

func resultOf(instance store.Instance) *record.CaseResult {
	result := &record.CaseResult{Name: instance.Name, Row: instance.Row}
	result.Status, result.Attempt, result.DurationMS = instance.Status, instance.Attempt, instance.DurationMS
	if cause := instance.Failure; cause != nil && instance.Attempt == 0 {
		result.Failure = &record.Cause{Code: cause.Code, Message: cause.Summary.EN}
	}
	return result
}

// ask puts an instance's question once, and withdraws it when someone has answered in the console.
func (v *remoteView) ask(ctx context.Context, run store.Run, instance store.Instance) {
	asked, open := v.questions[instance.Number]
	now := instance.Question
	if open && now != nil && asked.attempt == now.Attempt && asked.step == now.Step {
		return
	}
	if open {
		asked.withdraw()
		delete(v.questions, instance.Number)
	}
	if now == nil {
		return
	}
	ctx, withdraw := context.WithCancel(ctx)
	v.questions[instance.Number] = question{now.Attempt, now.Step, withdraw}
	if v.person == nil {
		v.terminal.Note(lang.Textf("A person is needed: %q. Answer at %s", "需要人工处理：%q。请在 %s 回复", now.Message, v.client.Page(run)))
		return
	}
	go func() {
		done, err := v.person.Ask(ctx, now.Message)
		if err == nil {
			err = v.client.Answer(ctx, run, instance, done)
		}
		if err != nil && ctx.Err() == nil {
			complain(err)
		}
	}()
}
