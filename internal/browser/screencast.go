package browser

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"sentinel/internal/chromium"
	"sentinel/internal/failure"
)

const (
	pictureQuality = 70
	// pictureEvery keeps the view from taking the processor from the steps.
	pictureEvery = 100 * time.Millisecond
)

// Picture is one frame of a tab.
type Picture struct {
	Target string
	At     time.Time
	JPEG   []byte
}

func (p Picture) repeats(last Picture) bool {
	return p.Target == last.Target && bytes.Equal(p.JPEG, last.JPEG)
}

// screencast is what a session's watchers share.
type screencast struct {
	mu       sync.Mutex
	watchers map[chan sight]bool
	// joined wakes the camera for a new watcher.
	joined chan struct{}
	stop   context.CancelFunc
	// running is held by the goroutine that films, so that the next begins only when the last has ended.
	running sync.Mutex
}

type sight struct {
	Picture
	err error
}

// Watch yields pictures of the current tab until ctx ends, with what a screenshot would hide painted over.
// A slow watcher gets the latest. An error says why there is no picture for now.
func (s *Session) Watch(ctx context.Context) iter.Seq2[Picture, error] {
	return func(yield func(Picture, error) bool) {
		sights, since, last := make(chan sight, 1), time.Now(), Picture{}
		s.join(sights)
		defer s.cast.leave(sights)
		for {
			select {
			case <-ctx.Done():
				return
			case seen := <-sights:
				// A picture from before this watcher came may show what has only since become known as a secret.
				left := locked(s, func() bool { return s.current() == nil || string(s.current().main.id) != seen.Target })
				if seen.err == nil && (left || seen.At.Before(since) || seen.repeats(last)) {
					continue
				}
				if last = seen.Picture; !yield(seen.Picture, seen.err) {
					return
				}
			}
		}
	}
}

func (s *Session) join(sights chan sight) {
	c := &s.cast
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.watchers) == 0 {
		var ctx context.Context
		ctx, c.stop = context.WithCancel(context.Background())
		c.watchers, c.joined = map[chan sight]bool{sights: true}, make(chan struct{}, 1)
		go s.film(ctx, c.joined)
		return
	}
	c.watchers[sights] = true
	select {
	case c.joined <- struct{}{}:
	default:
	}
}

func (c *screencast) leave(sights chan sight) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if delete(c.watchers, sights); len(c.watchers) == 0 {
		c.stop()
	}
}

func (c *screencast) publish(ctx context.Context, seen sight) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	for sights := range c.watchers {
		select {
		case <-sights:
		default:
		}
		sights <- seen
	}
}

// film takes pictures for as long as someone watches. Each begins a screencast and ends it at its first frame, which the browser
// sends even of a still page: only a frame that is known to lie between two looks at the page can have its secrets covered.
func (s *Session) film(ctx context.Context, joined <-chan struct{}) {
	s.cast.running.Lock()
	defer s.cast.running.Unlock()
	var last Picture
	for pause := pictureEvery; ctx.Err() == nil; {
		var shown *tab
		err := s.await(ctx, func() bool {
			shown = s.current()
			return shown != nil && shown.main.url != "about:blank" && !s.loading(false)
		})
		began, picture := time.Now(), Picture{}
		if err == nil {
			picture, err = s.picture(ctx, shown)
		}
		switch {
		case errors.Is(err, errStale) || hasCode(err, codeMissing):
			pause = pictureEvery / 2
		case err != nil:
			problem := failure.New(failure.System, "no-view", "the page gives no picture: %s", "无法获取页面画面：%s", failure.From(err).Summary)
			s.cast.publish(ctx, sight{err: problem})
			last, pause = Picture{}, 10*pictureEvery
		case picture.repeats(last):
			s.cast.publish(ctx, sight{Picture: picture})
			pause = min(max(2*pause, pictureEvery), 4*pictureEvery)
		default:
			s.cast.publish(ctx, sight{Picture: picture})
			last, pause = picture, max(pictureEvery, time.Since(began))
		}
		select {
		case <-time.After(pause):
		case <-joined:
		case <-ctx.Done():
		}
	}
}

func (s *Session) picture(ctx context.Context, shown *tab) (Picture, error) {
	ctx, cancel := context.WithTimeout(ctx, unresponsive)
	defer cancel()
	t := s.begin(ctx, 0)
	t.onlooker = true
	arrivals := locked(s, func() int { return shown.arrivals })
	before, err := t.secretAreas(shown.main)
	if err != nil {
		return Picture{}, err
	}
	data, err := t.nextFrame(shown)
	if err != nil {
		return Picture{}, err
	}
	picture := Picture{Target: string(shown.main.id), At: t.start, JPEG: data}
	cookies, err := s.Cookies(ctx)
	if err != nil {
		return Picture{}, err
	}
	s.options.LearnCookies(cookies)
	after, err := t.secretAreas(shown.main)
	unasked := func() bool { return shown.arrivals != arrivals || slices.ContainsFunc(t.unreadable, (*frame).leaving) }
	switch {
	case err != nil:
		return Picture{}, err
	// A secret that moved or came meanwhile may be anywhere in the picture, and a frame between documents could not be asked.
	case !slices.Equal(before, after) || locked(s, unasked):
		return Picture{}, errStale
	case len(after) > 0:
		picture.JPEG, err = s.cover(data, after)
	}
	return picture, err
}

func (t *task) nextFrame(shown *tab) (data []byte, err error) {
	// The first frame is the last that was drawn, which must not be older than the look before it.
	if _, err := ask[struct{}](t, shown.main, "drawn", nil); err != nil {
		return nil, err
	}
	t.update(func() { shown.filmed = nil })
	started := chromium.Send(shown.channel, page.StartScreencast, page.StartScreencastParams{Format: "jpeg", Quality: new(int64(pictureQuality))})
	// Its answer comes after every frame of this screencast, so that none is taken for the next one's.
	defer func() { _ = chromium.Send(shown.channel, page.StopScreencast, cdp.Empty{}).Err(t.ctx) }()
	if err := started.Err(t.ctx); err != nil {
		return nil, t.staleUnlessFatal(err)
	}
	err = t.awaitBriefly(t.ctx, announcedFor, func() bool {
		data = shown.filmed
		return data != nil || t.isOutdated(shown.main)
	})
	if err == nil && data == nil {
		if locked(t.Session, func() bool { return t.isOutdated(shown.main) }) {
			return nil, errStale
		}
		err = errors.New("the browser sent no frame")
	}
	return data, err
}

func (s *Session) takeFrame(channel chromium.Channel, e *page.EventScreencastFrame) {
	chromium.Send(channel, page.ScreencastFrameAck, page.ScreencastFrameAckParams{SessionID: e.SessionID})
	for _, t := range s.tabs {
		if t.channel == channel {
			t.filmed = e.Data
		}
	}
}

func (s *Session) cover(encoded []byte, areas []image.Rectangle) ([]byte, error) {
	shot, err := jpeg.Decode(bytes.NewReader(encoded))
	if err != nil {
		return nil, err
	}
	if size := s.options.Viewport; shot.Bounds() != image.Rect(0, 0, size.Width, size.Height) {
		return nil, errors.New("the picture is not to scale, so its secrets cannot be covered")
	}
	var out bytes.Buffer
	err = jpeg.Encode(&out, painted(shot, areas), &jpeg.Options{Quality: pictureQuality})
	return out.Bytes(), err
}
