package browser

import (
	"context"
	"net/url"
	"strings"

	"github.com/chromedp/cdproto/cdp"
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

func (s *Session) checkOrigin(address string) error {
	// A browser lets a stray % through in a path, which url.Parse does not.
	parsed, err := url.Parse(strings.ReplaceAll(address, "%", "%25"))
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

// The protocol marks these as deprecated, but has no other way to trust an authority in one context alone.
var (
	overrideCertificateErrors = cdp.Command[map[string]bool, cdp.Empty]{Method: "Security.setOverrideCertificateErrors"}
	enableSecurity            = cdp.Command[cdp.Empty, cdp.Empty]{Method: "Security.enable"}
	handleCertificateError    = cdp.Command[map[string]any, cdp.Empty]{Method: "Security.handleCertificateError"}
	certificateError          = cdp.Event[certificateEvent]{Method: "Security.certificateError"}
)

type certificateEvent struct {
	ID  int    `json:"eventId"`
	URL string `json:"requestURL"`
}

func (s *Session) interceptCertificateErrors(channel chromium.Channel) {
	if s.options.Trust != nil {
		chromium.Send(channel, enableSecurity, cdp.Empty{})
		chromium.Send(channel, overrideCertificateErrors, map[string]bool{"override": true})
	}
	if proxy := s.options.Proxy; proxy != nil && proxy.User != nil {
		chromium.Send(channel, fetch.Enable, fetch.EnableParams{
			Patterns: []*fetch.RequestPattern{{ResourceType: network.ResourceTypeDocument}}, HandleAuthRequests: new(true),
		})
	}
}

func (s *Session) followCertificates(channel chromium.Channel, event chromium.Event) {
	chromium.On(event, fetch.AuthRequired, func(e *fetch.EventAuthRequired) { s.answerChallenge(channel, e) })
	chromium.On(event, certificateError, func(e *certificateEvent) {
		go func() {
			ctx, cancel := context.WithTimeout(context.Background(), s.options.LoadLimit)
			defer cancel()
			action := "cancel"
			if address, err := url.Parse(e.URL); err == nil && s.options.Trust(ctx, address) == nil {
				action = "continue"
			}
			chromium.Send(channel, handleCertificateError, map[string]any{"eventId": e.ID, "action": action})
		}()
	})
}

// answerChallenge gives the proxy its password, which the browser then remembers. A site that asks gets none.
func (s *Session) answerChallenge(channel chromium.Channel, e *fetch.EventAuthRequired) {
	answer := &fetch.AuthChallengeResponse{Response: "CancelAuth"}
	if proxy := s.options.Proxy; proxy != nil && e.AuthChallenge.Source == "Proxy" && e.RequestID != s.challenged {
		s.challenged = e.RequestID
		answer.Response, answer.Username = "ProvideCredentials", proxy.User.Username()
		answer.Password, _ = proxy.User.Password()
	}
	chromium.Send(channel, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: e.RequestID, AuthChallengeResponse: answer})
}
