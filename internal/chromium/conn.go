package chromium

import (
	"context"
	"errors"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

var (
	// ErrEnded answers every call once the browser has gone.
	ErrEnded = errors.New("the browser ended")
	// ErrDetached answers every call to a target that was closed or crashed.
	ErrDetached = errors.New("the tab or frame is gone")
)

// Conn carries calls and events between Sentinel and one browser.
type Conn struct {
	pipe  *chromedp.PipeConn
	ended chan struct{}

	mu        sync.Mutex
	lastID    int64
	waiting   map[int64]*answer
	listeners map[target.SessionID]Listener
}

// Listener is given a target's events one at a time, in order. It may Send, but must not wait for an answer.
type Listener func(Event)

// Event is one event, not yet decoded.
type Event struct {
	Method string
	params jsonv2.Value
}

// Channel addresses one target: the browser, a tab, an out-of-process frame or a worker.
type Channel struct {
	conn    *Conn
	session target.SessionID
}

type answer struct {
	session target.SessionID
	done    chan struct{}
	result  jsonv2.Value
	err     error
}

// Reply is the answer to a call, once it has come.
type Reply[R any] struct{ *answer }

func newConn(pipe *chromedp.PipeConn) *Conn {
	c := &Conn{
		pipe: pipe, ended: make(chan struct{}),
		waiting: map[int64]*answer{}, listeners: map[target.SessionID]Listener{"": func(Event) {}},
	}
	go c.read()
	return c
}

// Root addresses the browser itself.
func (c *Conn) Root() Channel { return Channel{conn: c} }

// Channel addresses an attached target.
func (c *Conn) Channel(session target.SessionID) Channel { return Channel{conn: c, session: session} }

// Ended is closed when the browser has gone.
func (c *Conn) Ended() <-chan struct{} { return c.ended }

func (c *Conn) close() {
	_ = c.pipe.Close() // closing is only to end the reader
	<-c.ended
}

func (c *Conn) read() {
	for {
		var message cdproto.Message
		if c.pipe.Read(context.Background(), &message) != nil {
			break
		}
		c.mu.Lock()
		call, listener := c.waiting[message.ID], c.listeners[message.SessionID]
		delete(c.waiting, message.ID)
		c.mu.Unlock()
		switch {
		case call != nil && message.Error != nil:
			call.finish(nil, message.Error)
		case call != nil:
			call.finish(message.Result, nil)
		case message.ID == 0 && listener != nil:
			listener(Event{Method: string(message.Method), params: message.Params})
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.ended)
	for _, call := range c.waiting {
		call.finish(nil, ErrEnded)
	}
	c.waiting, c.listeners = nil, nil
}

func (a *answer) finish(result jsonv2.Value, err error) {
	a.result, a.err = result, err
	close(a.done)
}

// Listen opens the channel: its events go to listener, and calls may be sent on it.
func (ch Channel) Listen(listener Listener) {
	ch.conn.mu.Lock()
	defer ch.conn.mu.Unlock()
	if ch.conn.listeners != nil {
		ch.conn.listeners[ch.session] = listener
	}
}

// Close fails the channel's open and future calls, which a closed or crashed target would never answer.
func (ch Channel) Close() {
	ch.conn.mu.Lock()
	defer ch.conn.mu.Unlock()
	delete(ch.conn.listeners, ch.session)
	for id, call := range ch.conn.waiting {
		if call.session == ch.session {
			delete(ch.conn.waiting, id)
			call.finish(nil, ErrDetached)
		}
	}
}

// Send makes a call without waiting. Calls on one channel are carried out in the order they were sent.
func Send[P, R any](ch Channel, command cdp.Command[P, R], params P) Reply[R] {
	call := &answer{session: ch.session, done: make(chan struct{})}
	encoded, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	var id int64
	if err == nil {
		id, err = ch.conn.expect(call)
	}
	if err != nil {
		call.finish(nil, err)
		return Reply[R]{call}
	}
	message := cdproto.Message{ID: id, SessionID: ch.session, Method: cdproto.MethodType(command.Method), Params: encoded}
	if ch.conn.pipe.Write(context.Background(), &message) != nil {
		_ = ch.conn.pipe.Close() // the reader then fails every open call
	}
	return Reply[R]{call}
}

func (c *Conn) expect(call *answer) (int64, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.waiting == nil:
		return 0, ErrEnded
	case c.listeners[call.session] == nil:
		return 0, ErrDetached
	}
	c.lastID++
	c.waiting[c.lastID] = call
	return c.lastID, nil
}

// Call makes a call and waits for its answer.
func Call[P, R any](ctx context.Context, ch Channel, command cdp.Command[P, R], params P) (R, error) {
	return Send(ch, command, params).Wait(ctx)
}

// Done is closed when the answer has come.
func (a *answer) Done() <-chan struct{} { return a.done }

// Err waits for the answer and reports only whether the call failed.
func (a *answer) Err(ctx context.Context) error {
	select {
	case <-a.done:
		return a.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Wait waits for the answer and decodes it.
func (r Reply[R]) Wait(ctx context.Context) (result R, err error) {
	if err = r.Err(ctx); err == nil {
		err = Decode(r.result, &result)
	}
	return result, err
}

// Decode reads JSON from the browser, which may hold the lone surrogates that pages produce.
func Decode(data []byte, into any) error {
	return jsonv2.Unmarshal(data, into, chromedp.DefaultUnmarshalOptions)
}

// On decodes the event and hands it to handle, if it is of the given kind.
func On[E any](event Event, kind cdp.Event[E], handle func(*E)) {
	if event.Method != kind.Method {
		return
	}
	if decoded := new(E); Decode(event.params, decoded) == nil {
		handle(decoded)
	}
}
