package browser

import (
	"os"
	"path/filepath"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/fetch"

	"sentinel/internal/chromium"
	"sentinel/internal/failure"
)

type download struct {
	guid     string
	name     string
	state    cdpbrowser.DownloadProgressState
	tooLarge bool
	began    time.Time
}

// Download is a file that the page downloaded.
type Download struct {
	Name    string
	Content []byte
}

// expectDownload notes the request of a download link, the only kind that pauses without being in the page's traffic.
func (s *Session) expectDownload(e *fetch.EventRequestPaused) {
	if f := s.frames[e.FrameID]; f != nil && e.NetworkID == "" {
		f.tab.downloadAsked = time.Now()
	}
}

func (s *Session) beginDownload(e *cdpbrowser.EventDownloadWillBegin) {
	f := s.frames[e.FrameID]
	if f == nil && !s.closedUnused[e.FrameID] {
		return
	}
	s.downloads = append(s.downloads, &download{
		guid: e.GUID, name: e.SuggestedFilename, began: time.Now(), state: cdpbrowser.DownloadProgressStateInProgress,
	})
	s.note("the download of “%s” began", "开始下载“%s”", e.SuggestedFilename)
	if f != nil {
		f.announcedUntil = time.Time{}
	}
}

func (s *Session) advanceDownload(e *cdpbrowser.EventDownloadProgress) {
	for _, d := range s.downloads {
		if d.guid != e.GUID {
			continue
		}
		d.state = e.State
		if !d.tooLarge && int64(max(e.ReceivedBytes, e.TotalBytes)) > s.options.DownloadLimit {
			d.tooLarge = true
			chromium.Send(s.browser.process.Root(), cdpbrowser.CancelDownload, cdpbrowser.CancelDownloadParams{GUID: d.guid, BrowserContextID: s.id})
		}
	}
}

// lastDownload reads the latest download, once it is complete.
func (t *task) lastDownload(from *tab) (Download, error) {
	last := locked(t.Session, func() (last download) {
		if len(t.downloads) > 0 {
			last = *t.downloads[len(t.downloads)-1]
		}
		return last
	})
	// An earlier download is not the last one while the latest action may still bring another.
	superseded := locked(t.Session, func() bool { return last.began.Before(t.action.began) && t.restlessness() != nil })
	switch {
	case locked(t.Session, func() bool { return from.downloadAsked.After(last.began) }):
		return Download{}, notYet(failure.New(failure.Timeout, "download", "the server did not answer the download link", "服务器没有响应下载链接"))
	case last.guid == "":
		return Download{}, notYet(failure.New(failure.Assertion, "no-download", "nothing was downloaded", "没有下载任何文件"))
	case superseded && time.Now().Before(t.deadline):
		return Download{}, notYet(failure.New(failure.Assertion, "no-download", "the last action downloaded nothing", "上一步操作没有下载文件"))
	case last.tooLarge:
		return Download{}, failure.New(failure.Data, "too-large", "the download “%s” is larger than %d bytes", "下载的“%s”超过 %d 字节",
			last.name, t.options.DownloadLimit).
			Try("raise limits.response in sentinel.yaml", "在 sentinel.yaml 中调高 limits.response")
	case last.state == cdpbrowser.DownloadProgressStateInProgress:
		return Download{}, notYet(failure.New(failure.Timeout, "download", "the download “%s” did not finish", "“%s”未下载完", last.name))
	case last.state != cdpbrowser.DownloadProgressStateCompleted:
		return Download{}, failure.New(failure.Network, "download", "the download “%s” broke off", "“%s”的下载中断了", last.name)
	}
	content, err := os.ReadFile(filepath.Join(t.downloadFolder(), last.guid))
	return Download{Name: last.name, Content: content}, err
}
