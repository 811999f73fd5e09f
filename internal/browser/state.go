package browser

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"

	"sentinel/internal/chromium"
)

// Cookie is a cookie and an address from which it could have been set.
type Cookie struct {
	URL *url.URL
	http.Cookie
}

// Storage is one origin's local and session storage, as pairs of key and value.
type Storage struct {
	Origin  string      `json:"origin"`
	Local   [][2]string `json:"local"`
	Session [][2]string `json:"session"`
}

var sameSites = map[http.SameSite]network.CookieSameSite{
	http.SameSiteStrictMode: network.CookieSameSiteStrict, http.SameSiteLaxMode: network.CookieSameSiteLax, http.SameSiteNoneMode: network.CookieSameSiteNone,
}

// Cookies returns all the session's cookies.
func (s *Session) Cookies(ctx context.Context) ([]Cookie, error) {
	ctx, cancel := context.WithTimeout(ctx, s.options.LoadLimit+unresponsive)
	defer cancel()
	stored, err := chromium.Call(ctx, s.browser.process.Root(), storage.GetCookies, storage.GetCookiesParams{BrowserContextID: s.id})
	cookies := make([]Cookie, len(stored.Cookies))
	for i, c := range stored.Cookies {
		host, wholeDomain := strings.CutPrefix(c.Domain, ".")
		cookie := Cookie{
			URL:    &url.URL{Scheme: "http", Host: host, Path: c.Path},
			Cookie: http.Cookie{Name: c.Name, Value: c.Value, Path: c.Path, Secure: c.Secure, HttpOnly: c.HTTPOnly},
		}
		if c.Secure {
			cookie.URL.Scheme = "https"
		}
		if wholeDomain {
			cookie.Domain = host
		}
		if !c.Session {
			cookie.Expires = time.UnixMilli(int64(c.Expires * 1000))
		}
		if inner, ok := strings.CutPrefix(c.Value, `"`); ok && strings.HasSuffix(inner, `"`) {
			cookie.Value, cookie.Quoted = strings.TrimSuffix(inner, `"`), true
		}
		for mode, name := range sameSites {
			if name == c.SameSite {
				cookie.SameSite = mode
			}
		}
		cookies[i] = cookie
	}
	return cookies, systemFailure(err)
}

// SetCookies stores cookies as if responses had set them. As then, one that the browser will not have is dropped.
func (s *Session) SetCookies(ctx context.Context, cookies []Cookie) error {
	calls := make([]pending, len(cookies))
	for i, c := range cookies {
		param := &network.CookieParam{
			Name: c.Name, Value: c.Value, URL: c.URL.String(), Path: c.Path, Secure: c.Secure, HTTPOnly: c.HttpOnly, SameSite: sameSites[c.SameSite],
		}
		if c.Quoted {
			param.Value = `"` + c.Value + `"`
		}
		if c.Domain != "" {
			param.Domain = "." + strings.TrimPrefix(c.Domain, ".")
		}
		if !c.Expires.IsZero() {
			param.Expires = cdp.TimeSinceEpoch(max(float64(c.Expires.UnixMilli())/1000, 1))
		}
		calls[i] = chromium.Send(s.browser.process.Root(), storage.SetCookies, storage.SetCookiesParams{Cookies: []*network.CookieParam{param}, BrowserContextID: s.id})
	}
	for _, call := range calls {
		if err := call.Err(ctx); err != nil && (ctx.Err() != nil || !s.browser.Alive()) {
			return systemFailure(err)
		}
	}
	return nil
}

// Storage returns the storage of the origins that the page shows, once the last action's requests have ended.
func (s *Session) Storage(ctx context.Context, limit time.Duration) (stored []Storage, err error) {
	t := s.begin(ctx, limit)
	err = t.until(true, func() error {
		stored = nil
		if err := t.awaitBriefly(t.ctx, min(limit, 2*time.Second), func() bool { return t.awaited() == nil }); err != nil {
			return err
		}
		top, err := t.top()
		if err != nil || !isWebAddress(locked(s, func() string { return top.url })) {
			return err
		}
		one, err := ask[Storage](t, top, "saveStorage", nil)
		stored = []Storage{one}
		return err
	})
	return stored, err
}

// seedStorage has the tab's first document on each origin fill the storage before the page's own scripts run.
func (s *Session) seedStorage(t *tab) {
	t.seeds = map[string]chromium.Reply[page.AddScriptToEvaluateOnNewDocumentResult]{}
	for origin, stored := range s.unseeded {
		literal, _ := json.Marshal(stored) // strings always encode
		t.seeds[origin] = chromium.Send(t.channel, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
			Source: "sentinel.restoreStorage(" + string(literal) + ")", WorldName: worldName,
		})
	}
}

// stopSeeding keeps a later page from getting back what this one removes, as on signing out.
func (s *Session) stopSeeding(origin string) {
	delete(s.unseeded, origin)
	for _, t := range s.tabs {
		seed, ok := t.seeds[origin]
		if !ok {
			continue
		}
		delete(t.seeds, origin)
		go func() {
			if script, err := seed.Wait(context.Background()); err == nil {
				chromium.Send(t.channel, page.RemoveScriptToEvaluateOnNewDocument, page.RemoveScriptToEvaluateOnNewDocumentParams(script))
			}
		}()
	}
}
