package record

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
)

// Review is a person's verdict on an instance that a MANUAL_CHECK blocked.
type Review struct {
	Instance int           `json:"instance"`
	Person   string        `json:"person"`
	Note     string        `json:"note,omitempty"`
	Steps    []StepVerdict `json:"steps"`
	At       time.Time     `json:"at"` // set by AddReview
}

// StepVerdict is what the person found at one planned step.
type StepVerdict struct {
	Step   int  `json:"step"`
	Passed bool `json:"passed"`
}

// Awaiting lists the planned steps that need a person's verdict: the MANUAL_CHECK that blocked the instance,
// and the manual checks and assertions that were not reached. It is empty for any other instance, and once there is a review.
func (c *CaseResult) Awaiting() (steps []int) {
	stop := c.Culprit
	// A manual check whose own template failed is FAILED, and one in a sign-in has no number.
	if c.Status != Blocked || c.Review != nil || stop == nil || stop.Type != "MANUAL_CHECK" || stop.Status != Blocked ||
		stop.Number == 0 || stop.Phase == PhaseCleanup {
		return nil
	}
	for i := range c.Steps {
		step := &c.Steps[i]
		if step == stop || step.Number > stop.Number && step.Phase != PhaseCleanup && step.Event == nil && (step.Step.Asserts || step.Type == "MANUAL_CHECK") {
			steps = append(steps, step.Number)
		}
	}
	return steps
}

// reviewing has two people's verdicts wait for each other, where the folder's lock would refuse the second.
var reviewing sync.Mutex

// AddReview appends a review to a finished run's record, and returns the run as it then is. The reports must be written again.
func AddReview(dir string, review Review) (_ *Run, err error) {
	reviewing.Lock()
	defer reviewing.Unlock()
	held, err := hold(dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, held.release()) }()
	run, err := Open(dir)
	if err != nil {
		return nil, err
	}
	if run.Results.Status == Interrupted {
		return nil, refuseReview("the run was cut short, so it takes no verdict", "运行意外中断，不能给出结论").Try("run the case again", "请重新运行该用例")
	}
	review.Person, review.Note, review.At = valid(strings.TrimSpace(review.Person)), valid(strings.TrimSpace(review.Note)), instant(time.Now())
	if review.Instance < 1 || review.Instance > len(run.Results.Cases) {
		return nil, refuseReview("the run has no instance %d", "本次运行没有第 %d 个实例", review.Instance)
	}
	if problem := review.check(&run.Results.Cases[review.Instance-1]); problem != nil {
		return nil, problem
	}
	e := borrowEncoder()
	defer encoders.Put(e)
	encoded, err := e.line(Event{At: review.At, Kind: Reviewed, Instance: review.Instance, Review: &review})
	if err == nil {
		err = held.appendEvent(seal(chain(nil, encoded, len(run.Events)+1, run.LastHash)))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write the verdict in %s: %w", dir, err)
	}
	return Open(dir)
}

// appendEvent replaces the file whole: half a line, from a crash or a full disk, would make a finished run look cut short.
func (f *folder) appendEvent(line []byte) error {
	const temporary = EventsFile + ".new"
	before, err := f.ReadFile(EventsFile)
	if err != nil {
		return err
	}
	file, err := f.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, FileMode)
	if err != nil {
		return err
	}
	_, err = file.Write(bytes.Join([][]byte{before, line, []byte("\n")}, nil))
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = f.Rename(temporary, EventsFile)
	}
	if err != nil {
		return errors.Join(err, f.remove(temporary))
	}
	if dir, err := f.Open("."); err == nil {
		_, _ = dir.Sync(), dir.Close() // not every system can sync a folder
	}
	return nil
}

func refuseReview(en, zh string, args ...any) *failure.Failure {
	return failure.New(failure.Data, "review", en, zh, args...)
}

// check says why the review does not fit the instance. A failed step settles the matter, so only a pass must be complete.
func (r *Review) check(result *CaseResult) *failure.Failure {
	open := result.Awaiting()
	switch {
	case result.Review != nil:
		return refuseReview("%s has already given the verdict", "%s 已经给出结论", result.Review.Person).
			Try("to judge it anew, run the case again", "如需重新判定，请再次运行该用例")
	case len(open) == 0:
		return refuseReview("only a case that a manual check blocked takes a verdict", "只有因人工检查而阻塞的用例才能给出结论")
	case r.Person == "":
		return refuseReview("a verdict needs the name of the person who gives it", "结论必须注明给出人")
	case len(r.Note) > textBytes:
		return refuseReview("the note is longer than %d bytes", "备注超过 %d 字节", textBytes)
	}
	for _, verdict := range r.Steps {
		at := slices.Index(open, verdict.Step)
		if at < 0 {
			return refuseReview("step %d does not await a verdict, or is given twice", "第 %d 步不需要结论，或重复给出", verdict.Step)
		}
		open = slices.Delete(open, at, at+1)
	}
	if len(open) > 0 && !slices.ContainsFunc(r.Steps, func(verdict StepVerdict) bool { return !verdict.Passed }) {
		return refuseReview("step %d has no verdict", "第 %d 步还没有结论", open[0]).
			Try("pass or fail each manual check, and each assertion that was not reached", "请对每个人工检查和每个未执行到的断言给出通过或失败")
	}
	return nil
}

// review applies a Reviewed event. One that AddReview would have refused is an error.
func (f *fold) review(event *Event) (*CaseResult, error) {
	review := event.Review
	if f.closing == nil || review == nil || review.Instance != event.Instance || review.Instance < 1 || review.Instance > len(f.instances) {
		return nil, errors.New("the review is not about an instance of a finished run")
	}
	result := &f.instances[review.Instance-1].result
	if problem := review.check(result); problem != nil {
		return nil, errors.New("the review does not fit the record: " + problem.Summary.EN)
	}
	*f.counts.counter(result.Status)--
	result.take(review)
	f.counts.Add(result.Status)
	f.awaitedMS = max(f.awaitedMS, event.At.Sub(f.closing.At).Milliseconds())
	return result, nil
}

func (c *CaseResult) take(review *Review) {
	c.Review, c.Steps = review, slices.Clone(c.Steps)
	c.Status, c.Failure, c.Culprit = Passed, nil, nil
	for _, verdict := range review.Steps {
		step := c.find(func(s *StepResult) bool { return s.Number == verdict.Step })
		step.Status, step.Failure, step.ReviewedBy = Passed, nil, review.Person
		if !verdict.Passed {
			why := failure.New(failure.Assertion, "failed_by_person", "%s judged that step %d failed", "%s 判定第 %d 步失败", review.Person, step.Number)
			if review.Note != "" {
				why.With("note", "备注", lang.Plain(review.Note))
			}
			step.Status, step.Failure = Failed, newCause(why)
		}
	}
	switch wrong := c.find(func(s *StepResult) bool { return s.Phase != PhaseCleanup && s.Status == Failed }); {
	case wrong != nil:
		c.Status, c.Failure, c.Culprit = Failed, wrong.Failure, wrong
	case c.Cleanup != CleanupDone && c.Cleanup != CleanupNone:
		c.blameCleanup()
	default:
		c.passUnlessUnproven()
	}
}

// passUnlessUnproven holds what the engine did itself to the usual rules. A manual check in the setup alone shows nothing.
func (c *CaseResult) passUnlessUnproven() {
	step := c.find(func(s *StepResult) bool {
		return s.counts() && s.ReviewedBy == "" && (s.Status != Passed || s.Event.Check == nil)
	})
	judged := c.find(func(s *StepResult) bool { return s.counts() || s.Phase == PhaseSteps && s.ReviewedBy != "" })
	switch {
	case step != nil:
		c.Status, c.Failure, c.Culprit = Blocked, newCause(nothingCompared(step)), step
	case judged == nil:
		c.Status, c.Failure = Blocked, newCause(noAssertion())
	case len(c.Earlier) > 0:
		c.Status = PassedWithRecovery
	}
}

// damageAt names an event that cannot be folded.
func damageAt(dir string, event *Event, cause error) error {
	return &DamageError{File: filepath.Join(dir, EventsFile), Line: event.Seq, Cause: cause.Error()}
}
