package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Run is a run's record, and the results that follow from it.
type Run struct {
	Dir     string
	Plan    *Plan
	Events  []Event
	Results *Results
	// LastHash is that of the record's last whole line, and so vouches for all of it.
	LastHash string
}

// DamageError says that a record is not as it was written.
type DamageError struct {
	File  string
	Line  int // zero for the whole file
	Cause string
}

func (e *DamageError) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Cause
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause)
}

// Open reads a run's folder and checks its chain. A run that was cut short opens as INTERRUPTED.
func Open(dir string) (*Run, error) { return Replay(dir) }

// Replay is Open that shows watchers each event, as the writer did. Instances that never ended are only in the results.
func Replay(dir string, watchers ...func(Progress)) (*Run, error) {
	plan, err := os.ReadFile(filepath.Join(dir, PlanFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a run's folder: it has no %s", dir, PlanFile)
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the run: %w", err)
	}
	events, err := os.ReadFile(filepath.Join(dir, EventsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &DamageError{File: filepath.Join(dir, EventsFile), Cause: "the file is missing"}
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the run: %w", err)
	}
	return read(dir, plan, events, watchers...)
}

func read(dir string, planData, eventData []byte, watchers ...func(Progress)) (*Run, error) {
	plan, err := readPlan(filepath.Join(dir, PlanFile), planData)
	if err != nil {
		return nil, err
	}
	run := &Run{Dir: dir, Plan: plan, LastHash: hashOf(planData)}
	torn, err := run.readEvents(eventData)
	if err != nil {
		return nil, err
	}
	fold := newFold(plan)
	for i := range run.Events {
		progress, err := fold.replay(&run.Events[i])
		if err != nil {
			return nil, damageAt(dir, &run.Events[i], err)
		}
		for _, watcher := range watchers {
			watcher(progress)
		}
	}
	run.Results = fold.finish(torn)
	return run, nil
}

func readPlan(file string, data []byte) (*Plan, error) {
	// The version is read alone first, as a later format may give the other names other types.
	var version struct {
		Format  int    `json:"format"`
		Version string `json:"sentinel_version"`
	}
	if err := json.Unmarshal(data, &version); err != nil || version.Format < 1 {
		return nil, &DamageError{File: file, Cause: "this is not a Sentinel plan, or it is damaged"}
	}
	if version.Format > Format {
		return nil, fmt.Errorf("%s has format %d, written by Sentinel %q; this Sentinel reads up to format %d: upgrade it",
			file, version.Format, version.Version, Format)
	}
	plan := &Plan{}
	if err := decode(data, plan); err != nil {
		return nil, &DamageError{File: file, Cause: "the plan is damaged: " + err.Error()}
	}
	return plan, nil
}

// readEvents follows the chain from the plan's hash. Only the last line may be torn.
func (r *Run) readEvents(data []byte) (torn bool, err error) {
	closed := false
	damage := func(line int, cause string) error {
		return &DamageError{File: filepath.Join(r.Dir, EventsFile), Line: line, Cause: cause}
	}
	for number := 1; len(data) > 0; number++ {
		line, rest, whole := bytes.Cut(data, []byte("\n"))
		data = rest
		var event Event
		if !whole || !json.Valid(line) {
			if len(rest) == 0 {
				return true, nil
			}
			return false, damage(number, "the line is damaged: it is not JSON")
		}
		if err := decode(line, &event); err != nil {
			return false, damage(number, "the line is damaged: "+err.Error())
		}
		sealed, intact := sealOf(line)
		switch {
		case closed && event.Kind != Reviewed:
			return false, damage(number, "a line was added after the closing event")
		case event.Seq != number:
			return false, damage(number, fmt.Sprintf("this is event %d: lines were removed, added or moved", event.Seq))
		case event.Prev != r.LastHash && number == 1:
			return false, damage(number, PlanFile+" was changed after the run began, or this line was")
		case event.Prev != r.LastHash:
			return false, damage(number-1, fmt.Sprintf("the line does not match the hash in line %d: one of them was changed", number))
		case (sealed || closed || event.Kind == RunFinished) && !intact:
			return false, damage(number, "the closing event does not match its own hash: it was changed")
		}
		r.Events, r.LastHash, closed = append(r.Events, event), hashOf(line), closed || event.Kind == RunFinished
	}
	return false, nil
}
