package browser

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"sentinel/internal/chromium"
	"sentinel/internal/record"
)

// request is one hop of a request that a page made.
type request struct {
	record.NetworkEntry
	id         network.RequestID
	frameID    cdp.FrameID
	loaderID   cdp.LoaderID
	channel    chromium.Channel
	isDocument bool
	isJSON     bool
	// began is when the first hop did.
	began time.Time
	// endless marks what is not expected to end: an event stream, or sound and video.
	endless  bool
	ended    bool
	reported bool // as lost
}

func (r *request) entry() record.NetworkEntry {
	entry := r.NetworkEntry
	entry.Pending = !r.ended && !r.endless
	return entry
}

// The protocol's own types for these events carry headers, timings and call stacks, which are costly to decode and never read.
var (
	requestSent      = cdp.Event[requestEvent]{Method: network.RequestWillBeSent.Method}
	responseReceived = cdp.Event[responseEvent]{Method: network.ResponseReceived.Method}
	socketAnswered   = cdp.Event[responseEvent]{Method: network.WebSocketHandshakeResponseReceived.Method}
)

type requestEvent struct {
	RequestID network.RequestID    `json:"requestId"`
	LoaderID  cdp.LoaderID         `json:"loaderId"`
	FrameID   cdp.FrameID          `json:"frameId"`
	Type      network.ResourceType `json:"type"`
	Request   struct {
		URL    string `json:"url"`
		Method string `json:"method"`
	} `json:"request"`
	Redirect *responseHead `json:"redirectResponse"`
}

type responseHead struct {
	Status   int    `json:"status"`
	MimeType string `json:"mimeType"`
}

type responseEvent struct {
	RequestID network.RequestID `json:"requestId"`
	Response  responseHead      `json:"response"`
}

func (s *Session) followRequests(channel chromium.Channel, event chromium.Event) {
	chromium.On(event, requestSent, func(e *requestEvent) { s.beginRequest(channel, e) })
	chromium.On(event, responseReceived, func(e *responseEvent) {
		if r := s.requests[e.RequestID]; r != nil {
			r.Status = e.Response.Status
			r.isJSON = isJSON(e.Response.MimeType)
			s.reportIfLost(r)
			r.endless = r.endless || e.Response.MimeType == "text/event-stream" || strings.HasPrefix(e.Response.MimeType, "multipart/x-mixed-replace")
		}
	})
	chromium.On(event, network.LoadingFinished, func(e *network.EventLoadingFinished) { s.endRequest(s.requests[e.RequestID]) })
	chromium.On(event, network.LoadingFailed, s.failRequest)
}

// followSockets puts each socket's handshake into the traffic, so that one that cannot connect is a failed request.
func (s *Session) followSockets(channel chromium.Channel, event chromium.Event) {
	chromium.On(event, network.WebSocketCreated, func(e *network.EventWebSocketCreated) {
		now := time.Now()
		r := &request{
			NetworkEntry: record.NetworkEntry{At: now, Method: http.MethodGet, URL: e.URL, Type: string(network.ResourceTypeWebSocket)},
			id:           e.RequestID, channel: channel, began: now, endless: true,
		}
		s.requests[r.id], s.traffic = r, append(s.traffic, r)
	})
	chromium.On(event, socketAnswered, func(e *responseEvent) {
		if r := s.requests[e.RequestID]; r != nil {
			r.Status = e.Response.Status
			s.endRequest(r)
		}
	})
	chromium.On(event, network.WebSocketFrameError, func(e *network.EventWebSocketFrameError) {
		if r := s.requests[e.RequestID]; r != nil {
			r.Error, r.Aborted = s.gate.explain(r.URL, e.ErrorMessage), strings.Contains(e.ErrorMessage, "closed before the connection is established")
			s.endRequest(r)
		}
	})
}

func (s *Session) beginRequest(channel chromium.Channel, e *requestEvent) {
	if !isWebAddress(e.Request.URL) {
		return
	}
	now := time.Now()
	r := &request{
		NetworkEntry: record.NetworkEntry{At: now, Method: e.Request.Method, URL: e.Request.URL, Type: string(e.Type)},
		id:           e.RequestID, frameID: e.FrameID, loaderID: e.LoaderID, channel: channel, began: now,
		isDocument: e.Type == network.ResourceTypeDocument,
		endless:    e.Type == network.ResourceTypeEventSource || e.Type == network.ResourceTypeMedia,
	}
	// A worker's script has no loader, and the end of a shared worker's is never reported to the page.
	r.endless = r.endless || (e.LoaderID == "" && (e.Type == network.ResourceTypeScript || e.Type == network.ResourceTypeOther))
	if hop := s.requests[e.RequestID]; hop != nil {
		r.began = hop.began
		if e.Redirect != nil {
			hop.Status = e.Redirect.Status
		}
		s.endRequest(hop)
	}
	s.requests[r.id] = r
	s.traffic = append(s.traffic, r)
	if s.holdsUp(r) {
		s.stayRestless(s.options.Quiet)
	}
	if f := s.frames[e.FrameID]; f != nil && r.isDocument {
		f.navigation, f.announcedUntil = r, time.Time{}
	}
}

func (s *Session) failRequest(e *network.EventLoadingFailed) {
	r := s.requests[e.RequestID]
	if r == nil {
		return
	}
	r.Error, r.Aborted = s.gate.explain(r.URL, e.ErrorText), e.Canceled
	s.endRequest(r)
	// Any other failed navigation is followed by an error page.
	if f := s.frames[r.frameID]; f != nil && f.navigation == r && e.Canceled {
		f.navigation = nil
		if f.parent == nil {
			s.closeIfUnused(f.tab)
		}
	}
}

func (s *Session) endRequest(r *request) {
	if r == nil {
		return
	}
	r.ended, r.DurationMS = true, time.Since(r.At).Milliseconds()
	delete(s.requests, r.id)
	s.reportIfLost(r)
	if s.holdsUp(r) {
		// The page may pause before it shows what it was told, or asks for more.
		s.stayRestless(s.options.Quiet)
	}
}

// abandonRequests ends requests whose document or worker has gone, of which the browser says no more.
func (s *Session) abandonRequests(gone func(*request) bool) {
	for _, r := range s.requests {
		if gone(r) {
			r.Aborted = r.Status == 0
			s.endRequest(r)
		}
	}
}

func (s *Session) documentRequest(loader cdp.LoaderID) *request {
	for _, r := range slices.Backward(s.traffic) {
		if r.id == network.RequestID(loader) {
			return r
		}
	}
	return nil
}

// holdsUp reports whether the page cannot count as settled while the request is under way.
func (s *Session) holdsUp(r *request) bool { return !r.endless && !r.began.Before(s.action.began) }

func (s *Session) stayRestless(duration time.Duration) {
	if until := time.Now().Add(duration); until.After(s.action.quietAt) {
		s.action.quietAt = until
	}
}

// awaited returns the oldest request that the latest action began and that is still under way, or nil.
func (s *Session) awaited() (oldest *request) {
	for _, r := range s.requests {
		if s.holdsUp(r) && (oldest == nil || r.began.Before(oldest.began)) {
			oldest = r
		}
	}
	return oldest
}

// isWriting reports whether a request of the latest action that may change something has had no answer yet.
func (s *Session) isWriting() bool {
	for _, r := range s.requests {
		if s.holdsUp(r) && r.Method != http.MethodGet && r.Status == 0 && r.Type != string(network.ResourceTypePing) {
			return true
		}
	}
	return false
}

// Network returns every request since the session began.
func (s *Session) Network() []record.NetworkEntry { return locked(s, s.entries) }

func (s *Session) entries() []record.NetworkEntry {
	entries := make([]record.NetworkEntry, len(s.traffic))
	for i, r := range s.traffic {
		entries[i] = r.entry()
	}
	return entries
}

func (s *Session) reportIfLost(r *request) {
	if s.options.WriteLost != nil && r.Lost() && !r.Reads() && r.Feeds() && !r.reported {
		r.reported = true
		s.options.WriteLost(r.entry(), s.entries())
	}
}
