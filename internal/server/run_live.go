package server

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"sentinel/internal/engine"
	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
)

// LiveFrame is one picture of a run's current tab.
type LiveFrame struct {
	Run        int64             `json:"run"`
	Instance   int               `json:"instance"`
	Target     string            `json:"target" doc:"The tab."`
	Generation int64             `json:"generation" doc:"Grows each time the view moves to another tab. A frame of an earlier one is stale."`
	Viewport   testcase.Viewport `json:"viewport"`
	At         time.Time         `json:"at"`
	JPEG       []byte            `json:"jpeg"`
}

// LiveState says why there is no picture.
type LiveState struct {
	State   string    `json:"state" enum:"no-browser,failed,ended" doc:"Frames may follow any but ended, which is the last event."`
	Message lang.Text `json:"message"`
}

type liveInput struct {
	InRun
	Instance int `query:"instance" minimum:"0" doc:"By default, whichever has a page."`
}

// sight is a frame, or the reason why there is none.
type sight struct {
	frame engine.Frame
	err   error
}

func (s *Server) live(ctx context.Context, in *liveInput) (*huma.StreamResponse, error) {
	run, err := s.runOf(ctx, &in.InRun)
	if err != nil {
		return nil, err
	}
	return streaming(func(ctx context.Context, events *stream) {
		if s.awaitBrowser(ctx, events, in) {
			s.showFrames(ctx, events, run, in.Instance)
		}
		if ctx.Err() == nil {
			events.send("view", "", LiveState{"ended", lang.Text{EN: "There is nothing more to see: it has ended.", ZH: "已结束，没有更多画面。"}})
		}
	}), nil
}

// awaitBrowser reports whether the run has opened one before its end.
func (s *Server) awaitBrowser(ctx context.Context, events *stream, in *liveInput) bool {
	changed, cancel := s.dispatcher.Changed(in.Run)
	defer cancel()
	for said := false; ; said = true {
		run, err := s.runOf(ctx, &in.InRun)
		if err != nil {
			events.end() // the watcher will reconnect, and be told
		}
		if err != nil || run.Ended() || run.BrowserOpen {
			return err == nil && !run.Ended()
		}
		if !said {
			events.send("view", "", LiveState{"no-browser", lang.Text{
				EN: "This run has not opened a browser. One with only API steps never does.", ZH: "本次运行尚未打开浏览器；只有接口步骤的运行不会打开浏览器。",
			}})
		}
		select {
		case <-ctx.Done():
			return false
		case <-events.beat:
			events.heartbeat()
		case <-changed:
		}
	}
}

func (s *Server) showFrames(ctx context.Context, events *stream, run store.Run, instance int) {
	sights := make(chan sight)
	go func() {
		defer close(sights)
		for frame, err := range s.dispatcher.Watch(ctx, run, instance) { // it ends with ctx
			sights <- sight{frame, err}
		}
	}()
	for {
		select {
		case <-events.beat:
			events.heartbeat()
		case seen, open := <-sights:
			switch frame := seen.frame; {
			case !open:
				return
			case seen.err != nil:
				events.send("view", "", LiveState{"failed", failure.From(seen.err).Summary})
			default:
				events.send("frame", "", LiveFrame{run.ID, frame.Instance, frame.Target, frame.Generation, frame.Viewport, frame.At, frame.JPEG})
			}
		}
	}
}
