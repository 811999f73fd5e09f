package engine

import (
	"slices"
	"time"

	"sentinel/internal/guard"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

// journal passes an instance's events on, but not before the steps that may mark part of them as secret have run:
// those that follow an action wait for the next action, and longer if a later step is known to be sensitive.
type journal struct {
	sink              Sink
	instance, attempt int

	history []record.Event
	written int // how much of the history the sink has
	// Events are kept back during a sign-in, and until the planned step numbered awaited has been taken.
	signingIn bool
	awaited   int
	// lost is the sink's error.
	lost error
}

func (j *journal) add(event record.Event) {
	event.At, event.Instance, event.Attempt = time.Now(), j.instance, j.attempt
	j.history = append(j.history, event)
}

func (j *journal) flush() {
	for ; !j.signingIn && j.awaited == 0 && j.written < len(j.history); j.written++ {
		if err := j.sink.Append(j.history[j.written]); err != nil {
			j.lost = err
		}
		j.history[j.written].Attachments = nil
	}
}

// holdUntilSecretsAreKnown keeps events back until the last sensitive one of these turns has been taken, or the returned function is called.
func (j *journal) holdUntilSecretsAreKnown(turns []Turn) (release func()) {
	for _, turn := range slices.Backward(turns) {
		if turn.Number > 0 && marksSecret(turn.Step) {
			j.awaited = turn.Number
			return func() { j.awaited = 0 }
		}
	}
	return func() {}
}

// holdsPageText reports whether an event that is yet to be written quotes a page.
func (j *journal) holdsPageText() bool {
	return slices.ContainsFunc(j.history[j.written:], func(event record.Event) bool {
		logs := slices.ContainsFunc(event.Attachments, func(a record.Attachment) bool { return len(a.Console)+len(a.Network) > 0 })
		return logs || event.Page != "" && event.Check != nil
	})
}

func (j *journal) taken(turn Turn) {
	if turn.Number == j.awaited {
		j.awaited = 0
	}
}

func marksSecret(step testcase.Step) bool {
	return step.Args.Get("sensitive") != nil || (step.Type == "EXTRACT_VARIABLE" && guard.Sensitive(step.Args.Get("name").Text))
}
