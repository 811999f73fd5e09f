package dispatch

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
)

const diskFull, shutDown = "disk-full", "shutdown"

// summarise takes an ended run's status, counts and times from its record, if it has one, and keeps what it says of its cases.
func (d *Dispatcher) summarise(tx *store.Tx, run *store.Run, recorded *assessed) error {
	if run.BrowserOpen = false; recorded == nil {
		return nil
	}
	results := recorded.Results
	run.Status, run.Counts, run.LastHash = results.Status, results.Summary, recorded.LastHash
	run.ReviewMS, run.DurationMS = results.ReviewMS, max(results.DurationMS-waitingTime(results).Milliseconds(), 0)
	if run.Failure == nil {
		run.Failure = failedPrecheck(results)
	} else if run.Status.IsPass() {
		run.Status = record.Interrupted // its folder is not whole, so nothing backs a pass
	}
	return errors.Join(tx.Diagnose(d.life, *run, recorded.diagnoses), tx.PutLastResults(d.life, recorded.lastResults(*run)),
		tx.PutTestedCases(d.life, *run, recorded.cases), tx.ForgetSent(d.life, *run, recorded.recognised))
}

// waitingTime is how long a run was WAITING_HUMAN. Waits that overlap count once.
func waitingTime(results *record.Results) (total time.Duration) {
	var answers []*record.Event
	for _, result := range results.Cases {
		for _, attempt := range append(slices.Clip(result.Earlier), result.AttemptResult) {
			for _, step := range attempt.Steps {
				if step.Type == "REQUEST_HUMAN" && step.Event != nil {
					answers = append(answers, step.Event)
				}
			}
		}
	}
	asked := func(answer *record.Event) time.Time {
		return answer.At.Add(-time.Duration(answer.DurationMS) * time.Millisecond)
	}
	slices.SortFunc(answers, func(a, b *record.Event) int { return asked(a).Compare(asked(b)) })
	var counted time.Time
	for _, answer := range answers {
		if answer.At.After(counted) {
			total, counted = total+min(answer.At.Sub(asked(answer)), answer.At.Sub(counted)), answer.At
		}
	}
	return total
}

// failedPrecheck is why no instance could take a step, if none could.
func failedPrecheck(results *record.Results) (cause *failure.Failure) {
	for _, result := range slices.Backward(results.Cases) {
		if result.Status == record.Skipped {
			continue
		}
		stepped := slices.ContainsFunc(result.Steps, func(step record.StepResult) bool { return step.Event != nil })
		if result.Status != record.Blocked || stepped || result.Failure == nil {
			return nil
		}
		cause = result.Failure.Full
	}
	return cause
}

// causeOf words an error of a run. One that is the server's own goes to the log, since it may name the server's files.
func (d *Dispatcher) causeOf(run store.Run, err error) *failure.Failure {
	if err == nil {
		return nil
	}
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, store.ErrFull) {
		d.options.Log.Error("the disk is full", "run", run.ID, "error", err)
		return failure.New(failure.System, diskFull, "the server's disk is full, so the run could not be recorded", "服务器磁盘已满，无法记录该运行").
			Try("make room on the disk of the server's data folder, then run it again", "请为服务器数据目录所在的磁盘腾出空间，然后重新运行")
	}
	if cause, ok := errors.AsType[*failure.Failure](err); ok {
		return cause
	}
	d.options.Log.Error("a run could not go on", "run", run.ID, "error", err)
	return failure.New(failure.System, "internal", "the server could not go on with this run; its log says why", "服务器无法继续该运行，原因见服务器日志")
}

// notLoaded lists what is wrong with a run's files.
func notLoaded(err error, mask func(string) string) *failure.Failure {
	const mostProblems = 20
	problems, ok := errors.AsType[testcase.Problems](err)
	if !ok || len(problems) == 0 {
		return failure.New(failure.Data, "nothing-to-run", "%s", "没有可运行的用例：%s", mask(err.Error()))
	}
	cause := failure.New(failure.Data, "files", "the run's files do not load: %s", "无法加载运行所需的文件：%s", mask(problems[0].Message)).
		Try("mend them, then run it again", "请修正后重新运行")
	for _, problem := range problems[:min(len(problems), mostProblems)] {
		place := fmt.Sprintf("%s:%d", problem.File, max(problem.Line, 1))
		cause.With(place, place, lang.Plain(mask(problem.Message)))
	}
	return cause
}

func (d *Dispatcher) withoutFolder(text string) string {
	return store.Storable(strings.ReplaceAll(text, d.options.Data+string(filepath.Separator), ""))
}

// rewrite makes the rows of some instances anew from their record, keeping only which stored case each one is.
func (d *Dispatcher) rewrite(ctx context.Context, tx *store.Tx, run *store.Run, results []record.CaseResult) error {
	known, err := tx.InstanceOutcomes(ctx, *run)
	if err != nil {
		return err
	}
	origins := map[int]store.BundleCase{}
	for _, instance := range known {
		origins[instance.Number] = store.BundleCase{ID: instance.CaseID, Version: instance.CaseVersion}
	}
	for part := range slices.Chunk(results, batchInstances) {
		var batch store.RunRows
		for i := range part {
			r := rowsOf(&part[i], origins[part[i].Instance])
			batch.Instances, batch.Steps, batch.Anew = append(batch.Instances, r.instance), append(batch.Steps, r.steps...), append(batch.Anew, r.instance.Number)
		}
		if err := tx.PutRunRows(ctx, run, batch); err != nil {
			return err
		}
	}
	return nil
}
