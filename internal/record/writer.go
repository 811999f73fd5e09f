package record

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/sync/errgroup"

	"sentinel/internal/guard"
)

// ErrClosed is what Append returns after RunFinished or Close. The record is unharmed.
var ErrClosed = errors.New("the run's record is closed")

// Options are the settings of a writer.
type Options struct {
	Masker        *guard.Masker
	EvidenceBytes int // how much of a body is kept; zero is 256 KB
}

// Writer writes one run's record.
type Writer struct {
	dir      string
	folder   *folder
	evidence *evidenceStore
	scrub    scrubber
	// underWay is held shared by each Append, so that the record does not close between evidence and its event.
	underWay sync.RWMutex
	closed   bool

	mu       sync.Mutex
	file     *os.File
	line     []byte
	prev     string
	events   []*Event
	fold     *fold
	watchers []func(Progress)
	err      error
	run      *Run
}

// Create freezes a masked copy of plan in dir. The folder must be new, empty, or that of a run that is over.
func Create(dir string, plan *Plan, options Options) (*Writer, error) {
	scrub := scrubber{masker: options.Masker, bodyBytes: cmp.Or(options.EvidenceBytes, 256<<10)}
	if scrub.masker == nil {
		scrub.masker = guard.NewMasker()
	}
	frozen := scrub.plan(plan)
	frozen.Folder = scrub.text(cmp.Or(plan.Folder, fromWorkingFolder(dir)))
	folder, err := claim(dir)
	if err != nil {
		return nil, err
	}
	w := &Writer{
		dir: dir, folder: folder, scrub: scrub, fold: newFold(frozen),
		evidence: &evidenceStore{folder: folder, logs: map[string]*evidenceLog{}},
	}
	if err := w.begin(frozen); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot start the record in %s: %w", dir, err), folder.release())
	}
	return w, nil
}

func (w *Writer) begin(plan *Plan) (err error) {
	if w.prev, err = writePlan(w.folder, plan); err != nil {
		// Half a plan would make the folder look like someone else's to the next run.
		return errors.Join(err, w.folder.remove(PlanFile))
	}
	if err := w.folder.MkdirAll(EvidenceDir, dirMode); err != nil {
		return err
	}
	w.file, err = w.folder.create(EventsFile)
	return err
}

// writePlan returns the hash of what it wrote.
func writePlan(folder *folder, plan *Plan) (string, error) {
	file, err := folder.create(PlanFile)
	if err != nil {
		return "", err
	}
	head, hash := *plan, sha256.New()
	head.Cases = []Case{}
	err = writeListing(io.MultiWriter(file, hash), head, plan.Cases)
	return hex.EncodeToString(hash.Sum(nil)), errors.Join(err, file.Close())
}

// Watch has watcher called after each event, in order and never twice at once. It must be quick, and not call the writer.
func (w *Writer) Watch(watcher func(Progress)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.watchers = append(w.watchers, watcher)
}

// Append masks an event, stores its attachments and adds it to the record. It changes nothing that it is given.
// Once it has failed it fails for good, since a record with a gap would claim too much.
func (w *Writer) Append(event Event) error {
	if event.Kind == RunFinished {
		w.underWay.Lock()
		defer w.underWay.Unlock()
		defer func() { w.closed = true }()
	} else {
		w.underWay.RLock()
		defer w.underWay.RUnlock()
	}
	if w.closed {
		return cmp.Or(w.err, ErrClosed)
	}
	masked := w.scrub.event(event, w.stepOf(&event))
	err := w.store(masked, event.Attachments)
	e := borrowEncoder()
	defer encoders.Put(e)
	var encoded []byte
	if err == nil {
		encoded, err = e.line(masked)
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil && err == nil {
		err = w.commit(masked, encoded)
	}
	if w.err == nil && err != nil {
		w.err = fmt.Errorf("cannot write the record in %s: %w", w.dir, err)
	}
	return w.err
}

// stepOf needs no lock: which case an instance has is fixed when the fold is made.
func (w *Writer) stepOf(event *Event) *Step {
	if event.Instance < 1 || event.Instance > len(w.fold.instances) {
		return event.stepIn(&Case{})
	}
	return event.stepIn(w.fold.instances[event.Instance-1].result.Case)
}

// store turns attachments into the event's evidence.
func (w *Writer) store(event *Event, attachments []Attachment) error {
	for _, attachment := range attachments {
		var evidence Evidence
		var err error
		switch {
		case len(attachment.Screenshot) > 0:
			evidence, err = w.evidence.addScreenshot(event, attachment.Screenshot)
		case len(attachment.Exchanges) > 0:
			evidence, err = w.evidence.addLine(ExchangeEvidence, mapped(attachment.Exchanges, w.scrub.exchange))
		case len(attachment.Console) > 0:
			evidence, err = w.evidence.addLine(ConsoleEvidence, mapped(attachment.Console, w.scrub.console))
		case len(attachment.Network) > 0:
			evidence, err = w.evidence.addLine(NetworkEvidence, mapped(attachment.Network, w.scrub.network))
		default:
			continue
		}
		if err != nil {
			return err
		}
		event.Evidence = append(event.Evidence, evidence)
	}
	return nil
}

func (w *Writer) commit(event *Event, encoded []byte) error {
	event.Seq, event.Prev = len(w.events)+1, w.prev
	w.line = chain(w.line[:0], encoded, event.Seq, event.Prev)
	if event.Kind == RunFinished {
		w.line = seal(w.line)
	}
	hash := hashOf(w.line)
	w.line = append(w.line, '\n')
	if _, err := w.file.Write(w.line); err != nil {
		return err
	}
	w.events, w.prev = append(w.events, event), hash
	progress := w.fold.apply(event)
	for _, watcher := range w.watchers {
		watcher(progress)
	}
	return nil
}

// Close syncs the record and returns the run as Open would. If writing failed, it returns both the error and the
// run as far as it got, which is INTERRUPTED.
func (w *Writer) Close() (*Run, error) {
	w.underWay.Lock()
	defer w.underWay.Unlock()
	if w.run == nil {
		w.closed = true
		// Waiting for the disk takes as long as everything else here, so it goes on meanwhile.
		var syncing errgroup.Group
		syncing.Go(w.evidence.close)
		syncing.Go(func() error { return errors.Join(w.file.Sync(), w.file.Close()) })
		w.run = &Run{Dir: w.dir, Plan: w.fold.plan, Results: w.fold.finish(false), LastHash: w.prev}
		w.run.Events = mapped(w.events, func(event *Event) Event { return *event })
		w.err = errors.Join(w.err, syncing.Wait(), w.folder.release())
	}
	return w.run, w.err
}

// mapped converts each item. An empty list gives nil, as it does when it is read back.
func mapped[From, To any](items []From, convert func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
