package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rivo/uniseg"

	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/record"
)

const (
	redrawEvery  = 80 * time.Millisecond
	runningRows  = 6   // how many running instances the live view lists
	listedPasses = 100 // in a larger run the live view only counts its passes
	listedOthers = 100 // and past this many lines it only counts the rest too
)

// TerminalOptions say how to write to a terminal or a pipe.
type TerminalOptions struct {
	Language lang.Code
	Live     bool // redraw progress in place
	Color    bool
	Width    int    // in columns; zero is 100
	Dir      string // the run's folder, as the reader would type it; empty is the run's own
	Verbose  bool   // list every instance with its steps, and explain every failure
}

// Terminal shows a run as it goes, and sums it up.
type Terminal struct {
	words
	options TerminalOptions
	paint   painter

	mu       sync.Mutex
	out      io.Writer
	pending  strings.Builder // finished lines that wait for the next redraw
	running  map[int]activity
	counts   record.Counts
	causes   map[string]bool // those that have blocked an instance already
	listed   int             // how many instances have had a line
	drawn    int             // how many lines of the live view are on the screen
	nextDraw *time.Timer
}

type activity struct {
	c    *record.Case
	row  int
	step int
}

// NewTerminal makes a terminal that writes to out.
func NewTerminal(out io.Writer, options TerminalOptions) *Terminal {
	options.Width = cmp.Or(max(options.Width, 0), 100)
	return &Terminal{
		words: words{options.Language}, options: options, paint: painter(options.Color), out: out,
		running: map[int]activity{}, causes: map[string]bool{},
	}
}

// Progress takes one event. Give it to the writer's Watch.
func (t *Terminal) Progress(p record.Progress) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts = p.Counts
	if p.Finished != nil {
		t.finished(p.Finished, p.Counts.Total)
	}
	if !t.options.Live || p.Event.Kind == record.RunFinished {
		t.flush(nil)
		return
	}
	t.track(p)
	if t.nextDraw == nil {
		t.nextDraw = time.AfterFunc(redrawEvery, t.redraw)
	}
}

// Note prints a line of the caller's own, such as "stopping", without spoiling the live view.
func (t *Terminal) Note(note lang.Text) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pending.WriteString(guard.Inert(note.In(t.code)) + "\n")
	t.flush(nil)
}

func (t *Terminal) track(p record.Progress) {
	switch {
	case p.Case == nil:
	case p.Finished != nil:
		delete(t.running, p.Event.Instance)
	default:
		now := activity{c: p.Case, row: p.Row, step: t.running[p.Event.Instance].step}
		switch {
		case p.Event.Kind == record.InstanceStarted:
			now.step = 1
		case p.Event.Unplanned != nil:
		case p.Event.Kind == record.StepStarted:
			now.step = p.Event.Step
		case p.Event.Kind == record.StepFinished && p.Event.Outcome == record.StepPassed:
			now.step = p.Event.Step + 1
		}
		t.running[p.Event.Instance] = now
	}
}

func (t *Terminal) finished(result *record.CaseResult, total int) {
	if !t.options.Verbose {
		cause := sharedCause(result)
		if t.causes[cause] || result.Status == record.Cancelled && result.Attempt == 0 ||
			result.Status == record.Passed && t.options.Live && total > listedPasses || t.options.Live && t.listed >= listedOthers {
			return
		}
		t.causes[cause] = cause != ""
		t.listed++
	}
	badge := padded(t.badge(result.Status), uniseg.StringWidth(t.badge(record.PassedWithRecovery)))
	fmt.Fprintf(&t.pending, "%s %s %s\n", t.paint.status(result.Status, badge),
		guard.Inert(t.title(result.Name, result.Row)), t.paint.dim("("+duration(result.DurationMS)+")"))
	if !t.options.Verbose {
		return
	}
	for i := range result.Steps {
		step := &result.Steps[i]
		fmt.Fprintf(&t.pending, "    %s %s\n", t.paint.status(step.Status, mark(step.Status)), guard.Inert(t.describeTaken(step)))
	}
}

func (t *Terminal) redraw() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.nextDraw != nil { // else a flush came between the timer and the lock
		t.flush(t.liveView())
	}
}

func (t *Terminal) liveView() []string {
	// A line that wrapped could not be erased, so each stops short of the last column.
	columns := t.options.Width - 1
	var lines []string
	instances := slices.Sorted(maps.Keys(t.running))
	for _, instance := range instances[:min(len(instances), runningRows)] {
		now := t.running[instance]
		line := "  " + t.title(now.c.Name, now.row)
		if now.step >= 1 && now.step <= len(now.c.Steps) {
			line += fmt.Sprintf("  %d/%d %s", now.step, len(now.c.Steps), t.describe(&now.c.Steps[now.step-1]))
		}
		lines = append(lines, t.paint.dim(clip(guard.Inert(line), columns)))
	}
	const barColumns = 20
	filled := barColumns * t.counts.Done() / max(t.counts.Total, 1)
	bar := fmt.Sprintf("[%s%s] %d/%d  ", strings.Repeat("=", filled), spaces(barColumns-filled), t.counts.Done(), t.counts.Total)
	if line := bar + t.tally(t.counts, unpainted); uniseg.StringWidth(line) > columns {
		return append(lines, clip(line, columns))
	}
	return append(lines, bar+t.tally(t.counts, t.paint.status))
}

// flush erases the live view, prints what is pending, and draws view in the same write, so that nothing flickers.
func (t *Terminal) flush(view []string) {
	if t.nextDraw != nil {
		t.nextDraw.Stop()
		t.nextDraw = nil
	}
	text := t.pending.String()
	if t.drawn > 0 {
		text = fmt.Sprintf("\r\x1b[%dA\x1b[J%s", t.drawn, text)
	}
	if len(view) > 0 {
		text += strings.Join(view, "\n") + "\n"
	}
	t.pending.Reset()
	t.drawn = len(view)
	if text != "" {
		_, _ = io.WriteString(t.out, text) // a closed pipe is no reason to stop a run
	}
}

// painter colours text, if it is true.
type painter bool

func (p painter) with(code, text string) string {
	if !p {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (p painter) dim(text string) string  { return p.with("2", text) }
func (p painter) bold(text string) string { return p.with("1", text) }

func (p painter) status(status record.Status, text string) string {
	switch status {
	case record.Passed:
		return p.with("32", text)
	case record.Failed:
		return p.with("1;31", text)
	case record.NotRun:
		return p.dim(text)
	default:
		return p.with("33", text)
	}
}

// mark is a status as one character, for those who cannot go by colour.
func mark(status record.Status) string {
	switch status {
	case record.Passed, record.PassedWithRecovery:
		return "✓"
	case record.Failed:
		return "✕"
	case record.NotRun, record.Skipped:
		return "–"
	default:
		return "!"
	}
}
