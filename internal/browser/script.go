package browser

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"sentinel/internal/chromium"
)

var (
	//go:embed page.gen.js
	pageScript string
	//go:embed unread.gen.js
	drainUnread string
)

const (
	worldName     = "sentinel"
	reportBinding = "sentinelReport"
)

// scriptCall is the argument of call() in page/main.ts.
type scriptCall struct {
	Operation string `json:"operation"`
	Argument  any    `json:"argument"`
	Actions   int    `json:"actions"`
	WaitMS    int64  `json:"wait,omitempty"`
	Onlooker  bool   `json:"onlooker,omitempty"`
}

// ask runs one of the page script's operations in a frame. Users' text travels as an argument, never as code.
func ask[R any](t *task, f *frame, operation string, argument any) (result R, err error) {
	w, err := t.worldOf(f)
	if err != nil {
		return result, err
	}
	call := scriptCall{Operation: operation, Argument: argument, WaitMS: t.waitFirst.Milliseconds(), Onlooker: t.onlooker}
	call.Actions, t.waitFirst = locked(t.Session, func() int { return t.action.count }), 0
	encoded, err := json.Marshal(call)
	if err != nil {
		return result, err
	}
	value, err := t.run(f, w, "call => sentinel.call(call)", true, &runtime.CallArgument{Value: encoded})
	if err != nil {
		return result, err
	}
	var answer struct {
		Result   jsonv2.Value  `json:"result"`
		Obstacle *pageObstacle `json:"obstacle"`
	}
	if err := chromium.Decode(value.Value, &answer); err != nil {
		return result, err
	}
	if answer.Obstacle != nil {
		return result, answer.Obstacle.explain(t.named)
	}
	return result, chromium.Decode(answer.Result, &result)
}

// run calls a function in a world. It gives up as soon as the document stops counting, since the browser
// holds calls back during a navigation.
func (t *task) run(f *frame, w *world, function string, byValue bool, arguments ...*runtime.CallArgument) (*runtime.RemoteObject, error) {
	reply := chromium.Send(w.channel, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: function, UniqueContextID: w.uniqueID, Arguments: arguments, ReturnByValue: &byValue, AwaitPromise: new(true),
	})
	isStale := func() bool { return f.world != w || t.isOutdated(f) }
	if err := t.awaitOr(t.ctx, reply.Done(), isStale); err != nil {
		return nil, err
	}
	if locked(t.Session, isStale) {
		return nil, errStale
	}
	answer, err := reply.Wait(t.ctx)
	if err != nil {
		return nil, t.staleUnlessFatal(err)
	}
	if thrown := answer.ExceptionDetails; thrown != nil {
		return nil, fmt.Errorf("the page script failed: %s %s", thrown.Text, spell(thrown.Exception))
	}
	return answer.Result, nil
}

func (s *Session) isOutdated(f *frame) bool {
	return f.leaving() || f.tab != s.current() || s.loading(false) || s.frames[f.id] != f
}

// staleUnlessFatal reads a refused call as a sign that its document has gone. The event that says so is close behind.
func (t *task) staleUnlessFatal(err error) error {
	if errors.Is(err, chromium.ErrEnded) || t.ctx.Err() != nil {
		return err
	}
	t.waitFirst = glanceAgain / 5
	if err := t.rest(); err != nil {
		return err
	}
	return errStale
}

// worldOf returns the frame's world. A document that was never navigated to has none until it is asked for.
func (t *task) worldOf(f *frame) (*world, error) {
	// A new document's world is announced just after the document.
	if err := t.awaitBriefly(t.ctx, announcedFor, func() bool { return f.world != nil || f.loaded || t.isOutdated(f) }); err != nil {
		return nil, err
	}
	t.mu.Lock()
	w, host, outdated := f.world, f.host, t.isOutdated(f)
	t.mu.Unlock()
	if outdated {
		return nil, errStale
	}
	if w != nil {
		return w, nil
	}
	if _, err := chromium.Call(t.ctx, host, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: f.id, WorldName: worldName}); err != nil {
		return nil, t.staleUnlessFatal(err)
	}
	if w = locked(t.Session, func() *world { return f.world }); w == nil {
		return nil, t.staleUnlessFatal(errStale)
	}
	_, err := t.run(f, w, "() => { if (!globalThis.sentinel?.call) {\n"+pageScript+"} }", true)
	return w, err
}

// introduceChildren tells the frame's script which of its iframe elements holds which frame, and reports whether it has any.
func (t *task) introduceChildren(f *frame) (bool, error) {
	children := locked(t.Session, func() []*frame { return append([]*frame(nil), f.children...) })
	if len(children) == 0 {
		return false, nil
	}
	w, err := t.worldOf(f)
	if err != nil {
		return true, err
	}
	for _, child := range children {
		if locked(t.Session, func() bool { return child.knownTo == w }) {
			continue
		}
		// A frame may go at any moment, and is then simply not there.
		owner, err := chromium.Call(t.ctx, w.channel, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: child.id})
		if err != nil {
			continue
		}
		element, err := chromium.Call(t.ctx, w.channel, dom.ResolveNode, dom.ResolveNodeParams{
			BackendNodeID: owner.BackendNodeID, ExecutionContextID: w.id,
		})
		if err != nil {
			continue
		}
		id := &runtime.CallArgument{Value: fmt.Appendf(nil, "%q", child.id)}
		holder := &runtime.CallArgument{ObjectID: element.Object.ObjectID}
		if _, err := t.run(f, w, "(owner, id) => sentinel.adopt(owner, id)", true, holder, id); err != nil {
			return true, err
		}
		t.update(func() { child.knownTo = w })
	}
	return true, nil
}
