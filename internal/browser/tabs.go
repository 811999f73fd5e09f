package browser

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/inspector"
	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"sentinel/internal/chromium"
	"sentinel/internal/failure"
)

type tab struct {
	channel chromium.Channel
	main    *frame
	opener  *tab
	// followed says that the case went on in this tab. One that a page opened unasked is left alone.
	followed bool
	// moves counts new documents, and new addresses within one, in any of its frames.
	moves int
	// arrivals counts only the new documents.
	arrivals int
	filmed   []byte // the screencast's latest frame
	// framesFound has the selectors that have matched a frame.
	framesFound map[string]bool
	// downloadAsked is when a download link last sent its request.
	downloadAsked time.Time
	setup         []pending
	seeds         map[string]chromium.Reply[page.AddScriptToEvaluateOnNewDocumentResult] // by origin
}

// pending is a call whose answer matters only if it is an error.
type pending interface {
	Err(context.Context) error
}

// opening is a tab that a page has asked for and that has not appeared yet.
type opening struct {
	url   string
	until time.Time
}

// current is the tab that steps act in, or nil once all are closed.
func (s *Session) current() *tab {
	for _, t := range slices.Backward(s.tabs) {
		if t.followed {
			return t
		}
	}
	return nil
}

func (s *Session) attachTab(e *target.EventAttachedToTarget) {
	t := &tab{channel: s.browser.process.Channel(e.SessionID), opener: s.current(), followed: s.current() == nil || s.action.byPerson}
	if s.opening != nil && isForAnotherProgram(s.opening.url) {
		t.followed = false
	}
	t.framesFound = map[string]bool{}
	t.main = &frame{id: cdp.FrameID(e.TargetInfo.TargetID), tab: t, host: t.channel, url: "about:blank", loaded: true}
	if t.opener != nil {
		if s.opening == nil || isWebAddress(s.opening.url) {
			t.main.expectNavigation("")
		}
		if t.followed {
			s.note("a new tab opened, and the case went on there", "打开了新标签页，用例转到该页继续")
		}
	}
	s.opening = nil
	s.frames[t.main.id] = t.main
	s.tabs = append(s.tabs, t)

	size := s.options.Viewport
	t.setup = append(s.prepareDocuments(t.channel),
		chromium.Send(t.channel, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
			Width: int64(size.Width), Height: int64(size.Height), ScreenWidth: int64(size.Width), ScreenHeight: int64(size.Height), DeviceScaleFactor: 1,
		}),
		chromium.Send(t.channel, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))
	s.seedStorage(t)
	s.interceptCertificateErrors(t.channel)
	chromium.Send(t.channel, runtime.RunIfWaitingForDebugger, cdp.Empty{})
}

// isForAnotherProgram reports whether an address, such as a mailto link's, leaves its tab empty.
func isForAnotherProgram(address string) bool {
	scheme, _, found := strings.Cut(address, ":")
	return found && !slices.Contains([]string{"http", "https", "about", "blob", "data", "javascript"}, scheme)
}

// attachChild takes on an out-of-process frame or a worker.
func (s *Session) attachChild(e *target.EventAttachedToTarget) {
	channel := s.browser.process.Channel(e.SessionID)
	if e.TargetInfo.Type == "iframe" {
		if f := s.addFrame(cdp.FrameID(e.TargetInfo.TargetID), e.TargetInfo.ParentFrameID); f != nil {
			f.host = channel
		}
		s.prepareDocuments(channel)
	} else {
		s.observe(channel)
	}
	chromium.Send(channel, runtime.RunIfWaitingForDebugger, cdp.Empty{})
}

// chatter is frequent and says nothing that a step waits for, so it wakes none.
var chatter = map[string]bool{
	network.DataReceived.Method: true, network.RequestWillBeSentExtraInfo.Method: true, network.ResponseReceivedExtraInfo.Method: true,
	network.RequestServedFromCache.Method: true, network.PolicyUpdated.Method: true, network.ResourceChangedPriority.Method: true,
}

// observe subscribes to a target's console and requests.
func (s *Session) observe(channel chromium.Channel) []pending {
	s.channels[channel] = true
	channel.Listen(func(event chromium.Event) {
		if !chatter[event.Method] {
			s.update(func() { s.handle(channel, event) })
		}
	})
	return []pending{
		chromium.Send(channel, runtime.Enable, cdp.Empty{}),
		chromium.Send(channel, cdplog.Enable, cdp.Empty{}),
		// Bodies are never asked for, so the browser need not keep them.
		chromium.Send(channel, network.Enable, network.EnableParams{
			MaxTotalBufferSize: new(int64(0)), MaxResourceBufferSize: new(int64(0)), MaxPostDataSize: new(int64(1)),
		}),
		chromium.Send(channel, target.SetAutoAttach, autoAttach("iframe", "worker")),
	}
}

// prepareDocuments sets up a target that shows documents.
func (s *Session) prepareDocuments(channel chromium.Channel) []pending {
	setup := append(s.observe(channel),
		chromium.Send(channel, page.Enable, page.EnableParams{}),
		chromium.Send(channel, runtime.AddBinding, runtime.AddBindingParams{Name: reportBinding, ExecutionContextName: worldName}),
		chromium.Send(channel, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
			Source: pageScript, WorldName: worldName,
		}),
		chromium.Send(channel, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: drainUnread}),
		chromium.Send(channel, fetch.Enable, fetch.EnableParams{
			Patterns:           s.interceptions(),
			HandleAuthRequests: new(s.options.Proxy != nil && s.options.Proxy.User != nil),
		}))
	if s.options.OnTrial {
		setup = append(setup, chromium.Send(channel, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: followTimers}))
	}
	if locale := s.options.Locale; locale != "" {
		setup = append(setup,
			chromium.Send(channel, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{AcceptLanguage: locale}),
			chromium.Send(channel, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: locale}))
	}
	if zone := s.options.Timezone; zone != "" {
		setup = append(setup, chromium.Send(channel, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: zone}))
	}
	return setup
}

func (s *Session) handle(channel chromium.Channel, event chromium.Event) {
	s.followFrames(channel, event)
	s.followWorlds(channel, event)
	s.followRequests(channel, event)
	s.followSockets(channel, event)
	s.followConsole(event)
	s.followChallenges(channel, event)
	chromium.On(event, target.AttachedToTarget, s.attachChild)
	chromium.On(event, target.DetachedFromTarget, func(e *target.EventDetachedFromTarget) { s.detach(s.browser.process.Channel(e.SessionID)) })
	chromium.On(event, fetch.RequestPaused, func(e *fetch.EventRequestPaused) {
		if !s.intercept(channel, e) {
			s.expectDownload(e)
			s.admit(channel, e)
		}
	})
	chromium.On(event, page.JavascriptDialogOpening, func(e *page.EventJavascriptDialogOpening) { s.answerDialog(channel, e) })
	chromium.On(event, page.ScreencastFrame, func(e *page.EventScreencastFrame) { s.takeFrame(channel, e) })
	chromium.On(event, page.WindowOpen, func(e *page.EventWindowOpen) { s.opening = &opening{url: e.URL, until: time.Now().Add(announcedFor)} })
	chromium.On(event, page.FileChooserOpened, func(e *page.EventFileChooserOpened) { s.action.chooser = e })
	chromium.On(event, input.DragIntercepted, func(e *input.EventDragIntercepted) { s.action.drag = e.Data })
	chromium.On(event, runtime.BindingCalled, func(e *runtime.EventBindingCalled) { s.action.report = e.Payload })
	if event.Method == inspector.TargetCrashed.Method {
		channel.Close()
		s.crash = failure.New(failure.System, "crashed", "the tab crashed", "标签页崩溃了")
	}
}

// detach forgets a target that has closed.
func (s *Session) detach(channel chromium.Channel) {
	if !s.channels[channel] {
		return
	}
	channel.Close()
	delete(s.channels, channel)
	s.forgetWorlds(channel)
	s.abandonRequests(func(r *request) bool { return r.channel == channel && !r.isDocument })
	if i := slices.IndexFunc(s.tabs, func(t *tab) bool { return t.channel == channel }); i >= 0 {
		s.dropTab(s.tabs[i])
	}
}

func (s *Session) dropTab(t *tab) {
	wasCurrent := s.current() == t
	s.tabs = slices.DeleteFunc(s.tabs, func(other *tab) bool { return other == t })
	s.closedUnused[t.main.id] = t.main.arrivals == 0
	s.removeFrame(t.main)
	if wasCurrent && s.current() != nil {
		s.note("the tab closed, and the case returned to the one before", "标签页已关闭，用例回到之前的页面")
	}
}

// closeIfUnused closes a tab whose only navigation came to nothing, as when a link opens a download in a new tab.
func (s *Session) closeIfUnused(t *tab) {
	if t.opener != nil && t.main.arrivals == 0 && slices.Contains(s.tabs, t) {
		s.closeTab(t)
	}
}

func (s *Session) closeTab(t *tab) {
	chromium.Send(s.browser.process.Root(), target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(t.main.id)})
	s.dropTab(t)
}
