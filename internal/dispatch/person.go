package dispatch

import (
	"context"
	"fmt"
	"iter"

	"sentinel/internal/engine"
	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/record"
	"sentinel/internal/report"
	"sentinel/internal/store"
)

// question is a REQUEST_HUMAN step that is waiting.
type question struct {
	store.Question
	answer   chan bool
	answered bool // under Dispatcher.answering
}

// Ask shows the question in the instance's row until someone answers.
func (f *follower) Ask(ctx context.Context, message string) (done bool, err error) {
	asker := engine.AskerOf(ctx)
	instance := asker.Instance
	asked := &question{Question: store.Question{Attempt: asker.Attempt, Step: asker.Step, Message: message}, answer: make(chan bool, 1)}
	asked.Deadline, _ = ctx.Deadline()
	show := func(shown *question, more int) {
		f.change(func() {
			f.instances[instance-1].question, f.dirty[instance], f.questions = shown, true, f.questions+more
		})
	}
	show(asked, 1)
	defer show(nil, -1)
	select {
	case done = <-asked.answer:
		return done, nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

// asking finds the question that an answer is for, if it is still open.
func (f *follower) asking(instance int, answer Answer) *question {
	f.mu.Lock()
	defer f.mu.Unlock()
	if instance < 1 || instance > len(f.instances) {
		return nil
	}
	if asked := f.instances[instance-1].question; asked != nil && asked.Attempt == answer.Attempt && asked.Step == answer.Step {
		return asked
	}
	return nil
}

// Answer replies to the question of a REQUEST_HUMAN step. Only the first reply counts.
func (d *Dispatcher) Answer(ctx context.Context, by store.Actor, runID int64, instance int, answer Answer) error {
	run, err := d.store.Run(ctx, by.ProjectID, runID)
	if err != nil {
		return err
	}
	d.answering.Lock()
	defer d.answering.Unlock()
	var asked *question
	if a := d.activeRun(by.ProjectID, runID); a != nil {
		asked = a.rows.asking(instance, answer)
	}
	if asked == nil || asked.answered {
		return failure.New(failure.Policy, "not-asked", "this question is no longer waiting for an answer", "该问题已不再等待答复")
	}
	subject := fmt.Sprintf("%s, instance %d, step %d: done=%t", nameOf(run), instance, answer.Step, answer.Done)
	if err := d.store.Write(ctx, func(tx *store.Tx) error { return tx.Audit(ctx, by, "run.answer", subject) }); err != nil {
		return err
	}
	asked.answered = true
	asked.answer <- answer.Done
	return nil
}

// Review adds a person's verdict on an instance's manual checks to the record of a run that has ended, and to all that follows from it.
func (d *Dispatcher) Review(ctx context.Context, by store.Actor, runID int64, instance int, verdict Verdict) (store.Instance, error) {
	d.reviewing.Lock()
	defer d.reviewing.Unlock()
	run, err := d.store.Run(ctx, by.ProjectID, runID)
	if err == nil {
		_, err = d.store.Instance(ctx, run, instance)
	}
	if err != nil {
		return store.Instance{}, err
	}
	if !run.Ended() || run.LastHash == "" {
		return store.Instance{}, failure.New(failure.Policy, "not-ended", "a run takes verdicts once it has ended with a record", "运行结束并留下记录后才能给出结论")
	}
	if err := d.catchUp(run); err != nil {
		return store.Instance{}, err
	}
	note, err := d.withoutSecrets(ctx, run, verdict.Note)
	if err != nil {
		return store.Instance{}, err
	}
	reviewed, err := record.AddReview(d.Folder(run), record.Review{Instance: instance, Person: by.Name, Note: note, Steps: verdict.Steps})
	if err == nil {
		err = d.showReviews(run, reviewed)
	}
	if err != nil {
		return store.Instance{}, err
	}
	return d.store.Instance(ctx, run, instance)
}

// withoutSecrets masks the secrets that a run's environment has now. Those that the run had went with its snapshot.
func (d *Dispatcher) withoutSecrets(ctx context.Context, run store.Run, text string) (string, error) {
	secrets, err := d.store.Secrets(ctx, run.EnvironmentID, d.options.Vault)
	masker := guard.NewMasker()
	for _, value := range secrets {
		masker.Add(value)
	}
	return masker.Text(text), err
}

// catchUp makes sure that a record is still the one that the run's row vouches for. It may only have gained verdicts that a crash
// or a full disk kept from the rows.
func (d *Dispatcher) catchUp(run store.Run) error {
	recorded, err := record.Open(d.Folder(run))
	if err != nil || recorded.LastHash == run.LastHash {
		return err
	}
	if last := len(recorded.Events) - 1; last >= 0 && recorded.Events[last].Kind == record.Reviewed && recorded.Events[last].Prev == run.LastHash {
		return d.showReviews(run, recorded)
	}
	return failure.New(failure.Data, "record-changed", "the run's record has changed since the server wrote it", "该运行的记录在服务器写入后被改动过").
		Try("run the case again", "请重新运行该用例")
}

// showReviews brings reports and rows up to a record that ends with a verdict.
func (d *Dispatcher) showReviews(run store.Run, recorded *record.Run) error {
	if err := report.WriteAll(recorded); err != nil {
		return err
	}
	review := recorded.Events[len(recorded.Events)-1].Review
	results := recorded.Results.Cases[review.Instance-1 : review.Instance]
	meaning, err := d.assess(run, recorded)
	if err != nil {
		return err
	}
	return d.update(run, func(tx *store.Tx, run *store.Run) error {
		if err := d.rewrite(d.life, tx, run, results); err != nil {
			return err
		}
		if err := d.summarise(tx, run, meaning); err != nil {
			return err
		}
		subject := fmt.Sprintf("%s, instance %d: %s", nameOf(*run), review.Instance, results[0].Status)
		return tx.Audit(d.life, store.Actor{ProjectID: run.ProjectID, Name: review.Person}, "run.review", subject)
	})
}

// Watch yields the live view of an instance, or with zero of whichever has a page. It is empty for a run that holds no slot.
func (d *Dispatcher) Watch(ctx context.Context, run store.Run, instance int) iter.Seq2[engine.Frame, error] {
	return func(yield func(engine.Frame, error) bool) {
		a := d.activeRun(run.ProjectID, run.ID)
		if a == nil {
			return
		}
		select {
		case <-ctx.Done():
		case <-a.prepared:
			if a.begun != nil {
				a.begun.Engine.Watch(ctx, instance)(yield)
			}
		}
	}
}
