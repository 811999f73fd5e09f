package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"sentinel/internal/store"
)

const (
	// Heartbeat is the longest that a stream stays silent.
	Heartbeat = 10 * time.Second
	batchSize = 200
)

// InstanceBatch is instances that have changed.
type InstanceBatch struct {
	Items []store.Instance `json:"items"`
}

type eventsInput struct {
	InRun
	After       int64 `query:"after" doc:"A revision of the run that the caller already has."`
	LastEventID int64 `header:"Last-Event-ID" doc:"Takes the place of after."`
}

func (s *Server) routeStreams() {
	events := endpoint{pattern: "GET " + runPath + "/events", id: "followRun", summary: "Follow a run until it ends", need: viewer}
	routeWhole(s, events, s.events)
	s.describeEvents(events, map[string]reflect.Type{"instances": reflect.TypeFor[InstanceBatch](), "run": reflect.TypeFor[store.Run]()})

	live := endpoint{pattern: "GET " + runPath + "/live", id: "watchRun", summary: "Watch a run's browser", need: viewer}
	routeWhole(s, live, s.live)
	s.describeEvents(live, map[string]reflect.Type{"frame": reflect.TypeFor[LiveFrame](), "view": reflect.TypeFor[LiveState]()})
}

func (s *Server) describeEvents(e endpoint, payloads map[string]reflect.Type) {
	schema := &huma.Schema{Description: "One server-sent event."}
	for _, name := range slices.Sorted(maps.Keys(payloads)) {
		schema.OneOf = append(schema.OneOf, &huma.Schema{Type: huma.TypeObject, Required: []string{"event", "data"}, Properties: map[string]*huma.Schema{
			"id":    {Type: huma.TypeString},
			"event": {Type: huma.TypeString, Enum: []any{name}},
			"data":  s.api.OpenAPI().Components.Schemas.Schema(payloads[name], true, name),
		}})
	}
	s.describeContent(e, "text/event-stream", schema)
}

// stream writes server-sent events. The framework's own cannot refuse a request once its handler is called.
type stream struct {
	out  http.ResponseWriter
	beat <-chan time.Time
	end  context.CancelFunc
}

// streaming answers with a stream. The context ends with the request, or when a write fails.
func streaming(send func(context.Context, *stream)) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(request huma.Context) {
		_, w := humago.Unwrap(request)
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Accel-Buffering", "no") // nginx would hold events back
		ctx, end := context.WithCancel(request.Context())
		defer end()
		events := &stream{out: w, beat: time.Tick(Heartbeat), end: end}
		events.write("retry: 1000\n\n")
		send(ctx, events)
	}}
}

func (s *stream) send(name, id string, payload any) {
	data, err := json.Marshal(payload)
	if err != nil {
		s.end()
		return
	}
	if id != "" {
		id = "id: " + id + "\n"
	}
	s.write("%sevent: %s\ndata: %s\n\n", id, name, data)
}

func (s *stream) heartbeat() { s.write(": still here\n\n") }

func (s *stream) write(format string, args ...any) {
	control := http.NewResponseController(s.out)
	_ = control.SetWriteDeadline(time.Now().Add(3 * Heartbeat)) // without one, a stalled reader holds on until it hangs up
	if _, err := fmt.Fprintf(s.out, format, args...); err != nil || control.Flush() != nil {
		s.end()
	}
}

func (s *Server) events(ctx context.Context, in *eventsInput) (*huma.StreamResponse, error) {
	run, err := s.runOf(ctx, &in.InRun)
	if err != nil {
		return nil, err
	}
	seen := max(in.After, in.LastEventID)
	if run.Ended() && seen >= run.Revision {
		// A browser reconnects to a stream that has ended, until it is told this.
		return &huma.StreamResponse{Body: func(request huma.Context) { request.SetStatus(http.StatusNoContent) }}, nil
	}
	return streaming(func(ctx context.Context, events *stream) {
		if err := s.follow(ctx, events, &in.InRun, seen); err != nil && ctx.Err() == nil && !errors.Is(err, store.ErrNotFound) {
			s.log.Error("a run could not be followed", "run", run.Key, "error", err)
		}
	}), nil
}

// follow sends the run after the instances of its revision, so whoever has an ID has all that came before it.
func (s *Server) follow(ctx context.Context, events *stream, in *InRun, seen int64) error {
	changed, cancel := s.dispatcher.Changed(in.Run)
	defer cancel()
	for place := -1; ; {
		run, err := s.runOf(ctx, in)
		if err != nil {
			return err
		}
		instances, err := s.store.InstancesAfter(ctx, run, seen)
		if err != nil {
			return err
		}
		for batch := range slices.Chunk(instances, batchSize) {
			events.send("instances", "", InstanceBatch{batch})
		}
		if run.Revision > seen || run.Place != place {
			events.send("run", strconv.FormatInt(run.Revision, 10), run)
		}
		if seen, place = run.Revision, run.Place; run.Ended() {
			return nil
		}
		var queueMoves <-chan time.Time
		if run.Status == store.Queued {
			queueMoves = time.After(time.Second) // its place changes with other runs, and not its revision
		}
		select {
		case <-ctx.Done():
			return nil
		case <-events.beat:
			events.heartbeat()
		case <-changed:
		case <-queueMoves:
		}
	}
}
