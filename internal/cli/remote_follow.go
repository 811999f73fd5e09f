package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sentinel/internal/engine"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/report"
	"sentinel/internal/store"
)

const exitStopped = 130

// execute queues the run and sees it through.
func (r *remoteRun) execute() (err error) {
	var out *os.Root
	if r.out != "" {
		// Cleared before anything else, so that an earlier run's results are never taken for this one's.
		var release func() error
		if out, release, err = record.Claim(r.out); err != nil {
			return err
		}
		defer func() { _ = release() }()
	}
	view := &remoteView{client: r.client, verbose: r.verbose, finished: map[int]bool{}, questions: map[int]question{}}
	if atKeyboard() && engine.AsksPerson(r.cases) {
		view.person = newKeyboardPerson(r.resolved.Language)
	}
	view.terminal = newTerminal(r.resolved.Language, r.out, false, view.person == nil)
	r.client.Lost = func() {
		view.terminal.Note(lang.Text{EN: "The server does not answer; waiting for it.", ZH: "服务器没有响应，正在等待。"})
	}
	stop, abort, release := onInterrupt(func() { view.terminal.Note(stoppingNote()) })
	defer release()
	// After the second Ctrl-C the server has a moment to end the run, and no more.
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	context.AfterFunc(abort, func() { time.AfterFunc(5*time.Second, cancel) })

	project, err := r.prepare(stop)
	if stop.Err() != nil {
		return exit(exitStopped)
	} else if err != nil {
		return err
	}
	// A start that was cut off might still queue the run, with nobody left to stop it.
	run, err := r.client.Start(ctx, project, r.upload)
	if ctx.Err() != nil {
		return exit(exitStopped)
	} else if err != nil {
		return err
	}
	view.terminal.Note(lang.Textf("Run %d: %s", "运行 %d：%s", run.ID, r.client.Page(run)))
	go r.passStops(ctx, run, stop, abort)
	run, err = r.client.Follow(ctx, run, func(run store.Run, instances []store.Instance) { view.show(ctx, run, instances) })
	if err == nil {
		err = r.conclude(ctx, run, out, view.terminal)
	}
	if _, said := errors.AsType[exit](err); said {
		return err
	}
	view.terminal.Note(lang.Textf("The run's results were not brought back. See %s", "未能取回本次运行的结果，请查看 %s", r.client.Page(run)))
	if ctx.Err() != nil {
		return exit(exitStopped)
	}
	complain(err)
	return exit(exitFailed)
}

func (r *remoteRun) passStops(ctx context.Context, run store.Run, signals ...context.Context) {
	for i, signal := range signals {
		select {
		case <-ctx.Done():
			return
		case <-signal.Done():
		}
		if err := r.client.Stop(ctx, run, i+1); err != nil && ctx.Err() == nil {
			complain(fmt.Errorf("the run could not be stopped: %w", err))
		}
	}
}

// conclude brings back the folder of a run that has ended, and sums it up as a local run would.
func (r *remoteRun) conclude(ctx context.Context, run store.Run, out *os.Root, progress *report.Terminal) (err error) {
	if run.Failure != nil && (run.LastHash == "" || run.Status == record.Interrupted) {
		progress.Note(run.Failure.Summary)
	}
	if run.LastHash == "" {
		progress.Note(lang.Textf("%s: no case was run.", "%s：没有执行任何用例。", run.Status))
		if run.Failure != nil && run.Status == record.Blocked {
			return exit(exitUsage)
		}
		return exit(max((&record.Results{Status: run.Status}).ExitCode(), exitFailed))
	}
	folder := cmp.Or(r.out, filepath.Join(".sentinel", "runs", filepath.Base(run.Key)))
	if out == nil {
		var release func() error
		if out, release, err = record.Claim(folder); err != nil {
			return err
		}
		defer func() { _ = release() }()
	}
	recorded, err := r.client.Fetch(ctx, run, out)
	if err != nil {
		return fmt.Errorf("the run's folder could not be brought back: %w", err)
	}
	r.asTyped(recorded)
	terminal := newTerminal(r.resolved.Language, folder, r.verbose, false)
	for i := range recorded.Results.Cases {
		if r.verbose {
			terminal.Progress(record.Progress{Event: &record.Event{}, Finished: &recorded.Results.Cases[i]})
		}
	}
	terminal.Summary(recorded)
	return exit(recorded.Results.ExitCode())
}

// asTyped makes the summary's commands work from here. The record on disk stays as it is.
func (r *remoteRun) asTyped(recorded *record.Run) {
	work, _ := os.Getwd() // it is known by now
	root, err := filepath.Rel(work, r.root)
	if err != nil {
		root = r.root
	}
	for i := range recorded.Results.Cases {
		recorded.Results.Cases[i].File = filepath.Join(root, recorded.Results.Cases[i].File)
	}
	for _, c := range recorded.Plan.Cases {
		for _, steps := range [][]record.Step{c.Login, c.Steps} {
			for i := range steps {
				steps[i].Source.File = filepath.Join(root, steps[i].Source.File)
			}
		}
	}
	kept := &recorded.Plan.Settings
	flags := slices.Clone(r.resolved.Recorded().RerunFlags)
	for i := 1; i < len(flags); i++ {
		// These may be credentials, so they are shown as the record has masked them.
		switch flags[i-1] {
		case "--header":
			name, _, _ := strings.Cut(flags[i], ":")
			flags[i] = name + ": " + kept.Headers[strings.TrimSpace(name)]
		case "--var":
			name, _, _ := strings.Cut(flags[i], "=")
			flags[i] = name + "=" + kept.Vars[strings.TrimSpace(name)]
		case "--proxy":
			if at := strings.LastIndex(flags[i], "@"); at >= 0 {
				flags[i] = guard.Mask + flags[i][at:]
			}
		}
	}
	if slices.Contains(kept.RerunFlags, "--flows") {
		flags = append(flags, "--flows", root)
	}
	kept.RerunFlags = slices.Concat(flags, []string{"--server", r.server, "--project", r.project})
}
