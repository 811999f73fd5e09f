package browser

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"sentinel/internal/chromium"
	"sentinel/internal/failure"
)

// movement is what a navigation that has begun will come to.
type movement int

const (
	stays movement = iota
	newDocument
	// anyMove may also be a new address within the document, or a move of one of its frames.
	anyMove
)

// Goto opens an address and waits until it has loaded. A page with an error status counts as opened.
func (s *Session) Goto(ctx context.Context, limit time.Duration, address *url.URL) error {
	if err := s.options.Origins.Check(address); err != nil {
		return err
	}
	return s.navigate(ctx, limit, func(ctx context.Context, channel chromium.Channel) (movement, error) {
		result, err := chromium.Call(ctx, channel, page.Navigate, page.NavigateParams{URL: address.String()})
		if err != nil || result.IsDownload {
			return stays, err
		}
		// Only a navigation that was given up leaves no page behind, not even the browser's own error page.
		if result.ErrorText == "net::ERR_ABORTED" {
			return stays, locked(s, func() error {
				if r := s.documentRequest(result.LoaderID); s.refusal != nil || s.loading(false) || (r != nil && r.Status != 0) {
					return nil
				}
				return unreachable(address.String(), result.ErrorText)
			})
		}
		if result.LoaderID == "" {
			return anyMove, nil
		}
		return newDocument, nil
	})
}

// Reload loads the page again.
func (s *Session) Reload(ctx context.Context, limit time.Duration) error {
	if _, err := s.history(ctx, limit); err != nil {
		return err
	}
	return s.navigate(ctx, limit, func(ctx context.Context, channel chromium.Channel) (movement, error) {
		return newDocument, chromium.Send(channel, page.Reload, page.ReloadParams{}).Err(ctx)
	})
}

// Back goes to the page before.
func (s *Session) Back(ctx context.Context, limit time.Duration) error {
	history, err := s.history(ctx, limit)
	if err != nil {
		return err
	}
	if history.CurrentIndex < 1 || history.Entries[history.CurrentIndex-1].URL == "about:blank" {
		return failure.New(failure.Locator, "no-history", "there is no page to go back to", "没有可以返回的页面")
	}
	entry := page.NavigateToHistoryEntryParams{EntryID: history.Entries[history.CurrentIndex-1].ID}
	return s.navigate(ctx, limit, func(ctx context.Context, channel chromium.Channel) (movement, error) {
		return anyMove, chromium.Send(channel, page.NavigateToHistoryEntry, entry).Err(ctx)
	})
}

// history returns the tab's history once it has the present page. A page announces its arrival
// before the browser hears of it, and a reload in that moment would load the page before. The history spells
// some addresses differently, so once the browser has had time to hear, it is taken as it is.
func (s *Session) history(ctx context.Context, limit time.Duration) (history page.GetNavigationHistoryResult, err error) {
	t := s.begin(ctx, max(limit, announcedFor))
	err = t.until(true, func() error {
		top, err := t.top()
		if err != nil {
			return err
		}
		history, err = chromium.Call(t.ctx, top.tab.channel, page.GetNavigationHistory, cdp.Empty{})
		if err != nil || (time.Now().Before(t.deadline.Add(-t.limit/2)) && !isAt(history, locked(s, func() string { return top.url }))) {
			return t.staleUnlessFatal(err)
		}
		return nil
	})
	return history, err
}

func isAt(history page.GetNavigationHistoryResult, address string) bool {
	at := int(history.CurrentIndex)
	return at >= 0 && at < len(history.Entries) && history.Entries[at].URL == address
}

// navigate begins a navigation with start, which says how the tab will move, and waits for the page.
func (s *Session) navigate(ctx context.Context, limit time.Duration, start func(context.Context, chromium.Channel) (movement, error)) error {
	t := s.begin(ctx, 0)
	t.loadLeft = max(t.loadLeft, limit)
	loading, cancel := context.WithTimeout(ctx, t.loadLeft)
	defer cancel()
	current, err := t.tabToNavigate(loading)
	if err != nil {
		return systemFailure(err)
	}
	main := current.main
	t.act(nil, time.Now())
	t.mu.Lock()
	moves, arrivals, before := current.moves, main.arrivals, len(t.traffic)
	t.mu.Unlock()

	move, err := start(loading, current.channel)
	if err == nil && move != stays {
		err = t.await(loading, func() bool {
			requested := t.navigationSince(before, main)
			switch {
			case main.arrivals > arrivals || t.current() != current:
				return true
			case requested != nil:
				return requested.Aborted && !main.leaving()
			}
			return move == anyMove && current.moves > moves
		})
	}
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return locked(s, t.loadFailure)
	}
	if err == nil {
		t.chargeToLoading(time.Since(t.start))
		err = t.awaitPage(true)
	}
	if err == nil {
		_, err = t.top()
	}
	t.update(func() { t.stayRestless(t.options.Quiet) })
	return systemFailure(err)
}

func (s *Session) navigationSince(index int, f *frame) (latest *request) {
	for _, r := range s.traffic[index:] {
		if r.isDocument && r.frameID == f.id {
			latest = r
		}
	}
	return latest
}

// tabToNavigate returns the current tab, or a new one if the page has closed the last.
func (t *task) tabToNavigate(ctx context.Context) (*tab, error) {
	if locked(t.Session, t.current) == nil {
		if err := t.openTab(ctx); err != nil {
			return nil, err
		}
	}
	// Leaving the page would cut short what the last action is saving.
	if err := t.awaitBriefly(ctx, announcedFor, func() bool { return !t.isWriting() }); err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.current(), t.takeRefusal()
}

// Whereabouts is where the session is.
type Whereabouts struct {
	URL    string
	Status int
	// Redirected says that the server sent the tab here from another address.
	Redirected bool
	// Unauthorized says that a request since the last action was answered with 401.
	Unauthorized bool
}

// Where tells what page the session is on, from what the browser has reported.
func (s *Session) Where() (where Whereabouts) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if current := s.current(); current != nil {
		where.URL, where.Status = current.main.url, current.main.status
	}
	for _, r := range slices.Backward(s.traffic) {
		if r.began.Before(s.action.began) {
			break
		}
		where.Unauthorized = where.Unauthorized || r.Status == http.StatusUnauthorized
		where.Redirected = where.Redirected || (r.isDocument && r.URL == where.URL && r.At.After(r.began))
	}
	return where
}
