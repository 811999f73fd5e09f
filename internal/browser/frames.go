package browser

import (
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"sentinel/internal/chromium"
)

// announcedFor is how long a navigation or tab that a page announced is waited for. The browser never says that it dropped one.
const announcedFor = 3 * time.Second

// frame keeps its identity when it navigates or moves to another process.
type frame struct {
	id       cdp.FrameID
	tab      *tab
	parent   *frame
	children []*frame
	host     chromium.Channel
	world    *world // nil until the page script runs in the present document
	// knownTo is the parent's world that has been told which element holds this frame.
	knownTo *world

	url      string
	status   int
	netError string // set while the frame shows the browser's own error page
	loaded   bool
	arrivals int // new documents

	// A navigation is first announced by the page, and then has a request.
	announcedURL   string
	announcedUntil time.Time
	navigation     *request
}

// world is the page script's context in one document.
type world struct {
	channel  chromium.Channel
	id       runtime.ExecutionContextID
	uniqueID string
}

func (f *frame) expectNavigation(url string) {
	f.announcedURL, f.announcedUntil = url, time.Now().Add(announcedFor)
}

// leaving reports whether the frame's document is about to be replaced, and so no longer counts.
func (f *frame) leaving() bool {
	return f.navigation != nil || time.Now().Before(f.announcedUntil)
}

// address is where the frame is, or is going.
func (f *frame) address() string {
	switch {
	case f.navigation != nil:
		return f.navigation.URL
	case f.leaving():
		return f.announcedURL
	}
	return f.url
}

func isWebAddress(url string) bool {
	return strings.HasPrefix(url, "http://") || strings.HasPrefix(url, "https://")
}

func (s *Session) followFrames(channel chromium.Channel, event chromium.Event) {
	chromium.On(event, page.FrameAttached, func(e *page.EventFrameAttached) {
		if f := s.addFrame(e.FrameID, e.ParentFrameID); f != nil {
			f.host = channel
		}
	})
	chromium.On(event, page.FrameDetached, func(e *page.EventFrameDetached) {
		if f := s.frames[e.FrameID]; f != nil && e.Reason != page.FrameDetachedReasonSwap {
			s.removeFrame(f)
		}
	})
	chromium.On(event, page.FrameRequestedNavigation, func(e *page.EventFrameRequestedNavigation) {
		f := s.frames[e.FrameID]
		if f != nil && f.navigation == nil && isWebAddress(e.URL) && e.Disposition == page.ClientNavigationDispositionCurrentTab {
			f.expectNavigation(e.URL)
		}
	})
	// The page does not announce a step through its history; the browser does.
	chromium.On(event, page.FrameStartedNavigating, func(e *page.EventFrameStartedNavigating) {
		f := s.frames[e.FrameID]
		if f != nil && f.navigation == nil && isWebAddress(e.URL) && e.NavigationType == page.FrameStartedNavigatingNavigationTypeHistoryDifferentDocument {
			f.expectNavigation(e.URL)
		}
	})
	chromium.On(event, page.FrameNavigated, func(e *page.EventFrameNavigated) {
		if f := s.addFrame(e.Frame.ID, e.Frame.ParentID); f != nil {
			s.arrive(f, channel, e.Frame)
		}
	})
	chromium.On(event, page.NavigatedWithinDocument, func(e *page.EventNavigatedWithinDocument) {
		if f := s.frames[e.FrameID]; f != nil {
			f.url = e.URL
			f.tab.moves++
			if f.announcedURL == e.URL {
				f.announcedUntil = time.Time{}
			}
		}
	})
	chromium.On(event, page.FrameStoppedLoading, func(e *page.EventFrameStoppedLoading) {
		if f := s.frames[e.FrameID]; f != nil {
			f.loaded = true
		}
	})
	// A frame that the page adds as it finishes loading would keep the event above from coming.
	if event.Method == page.LoadEventFired.Method {
		for _, t := range s.tabs {
			t.main.loaded = t.main.loaded || t.channel == channel
		}
	}
}

func (s *Session) followWorlds(channel chromium.Channel, event chromium.Event) {
	chromium.On(event, runtime.ExecutionContextCreated, func(e *runtime.EventExecutionContextCreated) {
		var owner struct {
			FrameID cdp.FrameID `json:"frameId"`
		}
		if e.Context.Name == worldName && chromium.Decode(e.Context.AuxData, &owner) == nil && s.frames[owner.FrameID] != nil {
			s.frames[owner.FrameID].world = &world{channel: channel, id: e.Context.ID, uniqueID: e.Context.UniqueID}
		}
	})
	chromium.On(event, runtime.ExecutionContextDestroyed, func(e *runtime.EventExecutionContextDestroyed) {
		for _, f := range s.frames {
			if f.world != nil && f.world.uniqueID == e.ExecutionContextUniqueID {
				f.world = nil
			}
		}
	})
	if event.Method == runtime.ExecutionContextsCleared.Method {
		s.forgetWorlds(channel)
	}
}

func (s *Session) forgetWorlds(channel chromium.Channel) {
	for _, f := range s.frames {
		if f.world != nil && f.world.channel == channel {
			f.world = nil
		}
	}
}

// addFrame returns the frame, which may be known already; or nil if its parent has gone.
func (s *Session) addFrame(id, parentID cdp.FrameID) *frame {
	parent := s.frames[parentID]
	if s.frames[id] == nil && parent != nil {
		s.frames[id] = &frame{id: id, tab: parent.tab, parent: parent, url: "about:blank", loaded: true}
		parent.children = append(parent.children, s.frames[id])
	}
	return s.frames[id]
}

func (s *Session) removeFrame(f *frame) {
	s.removeChildren(f)
	if f.parent != nil {
		f.parent.children = slices.DeleteFunc(f.parent.children, func(child *frame) bool { return child == f })
	}
	delete(s.frames, f.id)
	f.world, f.navigation, f.announcedUntil = nil, nil, time.Time{}
	s.abandonRequests(func(r *request) bool { return r.frameID == f.id })
}

func (s *Session) removeChildren(f *frame) {
	for len(f.children) > 0 {
		s.removeFrame(f.children[0])
	}
}

// arrive notes that the frame has a new document.
func (s *Session) arrive(f *frame, channel chromium.Channel, document *cdp.Frame) {
	f.host, f.url, f.status, f.netError, f.loaded = channel, document.URL+document.URLFragment, 0, "", false
	f.announcedUntil = time.Time{}
	f.arrivals++
	f.tab.arrivals++
	f.tab.moves++
	if document.UnreachableURL != "" {
		f.url, f.netError = document.UnreachableURL, "net::ERR_FAILED"
	}
	if r := s.documentRequest(document.LoaderID); r != nil {
		f.status = r.Status
		if f.netError != "" && r.Error != "" {
			f.netError = r.Error
		}
	}
	// A later navigation may already have begun.
	if f.navigation != nil && (f.navigation.id == network.RequestID(document.LoaderID) || f.navigation.ended) {
		f.navigation = nil
	}
	s.removeChildren(f)
	s.abandonRequests(func(r *request) bool {
		return r.frameID == f.id && r.loaderID != document.LoaderID && r != f.navigation
	})
	if f.parent == nil {
		s.stopSeeding(document.SecurityOrigin)
		// A page that was fetched ahead of time arrives with no request for the origin rule to stop.
		if f.tab.followed && s.refusal == nil {
			s.refusal = s.mayActIn(f)
		}
	}
}

// loading reports whether the current tab is between pages, or with whole set, also whether its page is still loading.
func (s *Session) loading(whole bool) bool {
	t := s.current()
	if t == nil {
		return false
	}
	return t.main.leaving() || (whole && !t.main.loaded) || (s.opening != nil && s.action.byPerson && time.Now().Before(s.opening.until))
}
