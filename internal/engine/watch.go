package engine

import (
	"context"
	"iter"
	"sync"
	"time"

	"sentinel/internal/browser"
	"sentinel/internal/testcase"
)

// Frame is one picture of the live view. Its JPEG is shared between watchers, and must not be changed.
type Frame struct {
	Instance, Attempt int
	Target            string // the tab's ID in the browser
	// Generation grows whenever the target or the browser changes. A frame with a lower one than the last is stale.
	Generation int64
	Viewport   testcase.Viewport
	At         time.Time
	JPEG       []byte
}

// stage knows which page each instance is on.
type stage struct {
	mu      sync.Mutex
	changed chan struct{} // closed at the next change; nil while nobody waits
	scenes  map[int]scene // of the open instances that have had a page
	ended   map[int]bool
	closed  bool
	// generations numbers what watchers have been shown.
	generations int64
}

// scene is an attempt's current user's page.
type scene struct {
	instance, attempt int
	session           *browser.Session // nil while the user has none
	viewport          testcase.Viewport
	// veiled says that the page may show a secret that is not yet known as one.
	veiled bool
}

func (s *stage) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.scenes == nil {
		s.scenes, s.ended = map[int]scene{}, map[int]bool{}
	}
	change()
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

// appear tells watchers which page the instance is on now.
func (in *Instance) appear() {
	now := scene{instance: in.instance, attempt: in.attempt, session: in.user.session, viewport: in.environment.Viewport}
	now.veiled = now.session != nil && (in.leftSecret || in.expectsSecret())
	if now != in.scene && (now.session != nil || in.scene.instance != 0) {
		in.scene = now
		in.engine.stage.update(func() { in.engine.stage.scenes[in.instance] = now })
	}
}

func (s *stage) leave(instance int, retrying bool) {
	s.update(func() {
		delete(s.scenes, instance)
		s.ended[instance] = !retrying
	})
}

// pick gives the scene of the instance asked for; or with none, that of the one followed so far, or else the first that has a page.
func (s *stage) pick(asked, followed int) (chosen scene, over bool, changed <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	if asked != 0 {
		return s.scenes[asked], s.closed || s.ended[asked], s.changed
	}
	chosen, stays := s.scenes[followed]
	for _, other := range s.scenes {
		if !stays && other.session != nil && (chosen.session == nil || other.instance < chosen.instance) {
			chosen = other
		}
	}
	return chosen, s.closed, s.changed
}

// whileOn returns a context that ends when a watcher's scene is no longer this one.
func (s *stage) whileOn(ctx context.Context, asked int, on scene) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		for ctx.Err() == nil {
			now, over, changed := s.pick(asked, on.instance)
			if over || now != on {
				return
			}
			select {
			case <-changed:
			case <-ctx.Done():
			}
		}
	}()
	return ctx, cancel
}

func (s *stage) nextGeneration() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.generations++
	return s.generations
}

// Watch yields pictures of an instance's current tab; with instance 0, of whichever has a page, until that one ends, and then of the next.
// A slow watcher misses frames and holds up nothing. An error says why there is no picture for now, and frames may follow it.
// The sequence ends with ctx, with the engine, or with the instance that was named.
func (e *Engine) Watch(ctx context.Context, instance int) iter.Seq2[Frame, error] {
	return func(yield func(Frame, error) bool) {
		var last Frame
		for followed := 0; ctx.Err() == nil; {
			on, over, _ := e.stage.pick(instance, followed)
			if followed = on.instance; over || !e.show(ctx, instance, on, &last, yield) {
				return
			}
		}
	}
}

// show yields one scene's frames for as long as it lasts, and reports whether the watcher wants more.
func (e *Engine) show(ctx context.Context, asked int, on scene, last *Frame, yield func(Frame, error) bool) bool {
	ctx, cancel := e.stage.whileOn(ctx, asked, on)
	defer cancel()
	switch {
	case on.session == nil:
	case on.veiled:
		if !yield(Frame{}, secretAhead()) {
			return false
		}
	default:
		for picture, err := range on.session.Watch(ctx) {
			// The scene may have changed before ctx has heard of it.
			if now, _, _ := e.stage.pick(asked, on.instance); now != on {
				return true
			}
			var frame Frame
			if err == nil {
				frame = Frame{on.instance, on.attempt, picture.Target, last.Generation, on.viewport, picture.At, picture.JPEG}
				if frame.Target != last.Target {
					frame.Generation = e.stage.nextGeneration()
				}
				*last = frame
			}
			if !yield(frame, err) {
				return false
			}
		}
	}
	<-ctx.Done()
	return true
}
