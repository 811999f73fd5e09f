package browser

import (
	"context"
	"net/url"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"

	"sentinel/internal/chromium"
)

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
}

func (s *Session) followChallenges(channel chromium.Channel, event chromium.Event) {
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
