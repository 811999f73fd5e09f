package browser

import (
	"net/url"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"sentinel/internal/chromium"
	"sentinel/internal/failure"
)

// admit applies the origin rule to one hop of a navigation, before anything is sent.
// A frame that no step acts in is one of the page's own subresources, and may load from anywhere.
func (s *Session) admit(channel chromium.Channel, e *fetch.EventRequestPaused) {
	f := s.frames[e.FrameID]
	if f != nil && (f.parent == nil || f == s.action.frame) {
		if err := s.checkOrigin(e.Request.URL); err != nil {
			if f.tab.followed {
				s.refusal = err
			}
			chromium.Send(channel, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
			return
		}
	}
	chromium.Send(channel, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
}

// parseLoosely lets a stray % through in a path, as a browser does and url.Parse does not.
func parseLoosely(address string) (*url.URL, error) {
	return url.Parse(strings.ReplaceAll(address, "%", "%25"))
}

func (s *Session) checkOrigin(address string) error {
	parsed, err := parseLoosely(address)
	if err != nil {
		return failure.New(failure.Policy, "origin", "the address %s cannot be read", "无法解析地址 %s", address)
	}
	return s.options.Origins.Check(parsed)
}

// mayActIn applies the origin rule to a frame. One with no address of its own has its parent's origin.
func (s *Session) mayActIn(f *frame) error {
	for ; f != nil; f = f.parent {
		if isWebAddress(f.url) {
			return s.checkOrigin(f.url)
		}
	}
	return nil
}
