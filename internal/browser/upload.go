package browser

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"

	"sentinel/internal/chromium"
	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/testcase"
)

// Upload clicks the target and answers the file chooser that opens.
func (s *Session) Upload(ctx context.Context, limit time.Duration, target testcase.Target, files []string) error {
	t := s.begin(ctx, limit)
	var clicked *frame
	err := t.until(true, func() error {
		found, f, err := askAbout[aim](t, "upload", query{Target: target, Purpose: "upload"}, true)
		if err != nil {
			return err
		}
		w, err := t.worldOf(f)
		if err != nil {
			return err
		}
		if found.Point == nil {
			field, err := t.run(f, w, "() => sentinel.heldElement()", false)
			if err != nil {
				return err
			}
			return t.setFiles(f, dom.SetFileInputFilesParams{Files: files, ObjectID: field.ObjectID})
		}
		if _, err := chromium.Call(t.ctx, w.channel, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true}); err != nil {
			return err
		}
		clicked = f
		return t.clickAt(f, *found.Point)
	})
	if err == nil && clicked != nil {
		t.extend()
		err = t.until(false, func() error { return t.answerChooser(files) })
	}
	return t.conclude(t.suggest(err, target), lang.Text{EN: "no file was chosen", ZH: "没有选择文件"})
}

func (t *task) answerChooser(files []string) error {
	if err := t.rest(); err != nil {
		return err
	}
	t.mu.Lock()
	chooser := t.action.chooser
	var f *frame
	if chooser != nil {
		f = t.frames[chooser.FrameID]
	}
	t.mu.Unlock()
	switch {
	case f == nil:
		return notYet(failure.New(failure.Locator, "no-chooser", "a click on %s opened no file chooser", "点击%s没有打开文件选择框", t.named))
	case len(files) > 1 && chooser.Mode != page.FileChooserOpenedModeSelectMultiple:
		return failure.New(failure.Data, "one-file", "%s takes one file, not %d", "%s只接受一个文件，而不是 %d 个", t.named, len(files))
	}
	return t.setFiles(f, dom.SetFileInputFilesParams{Files: files, BackendNodeID: chooser.BackendNodeID})
}

func (t *task) setFiles(f *frame, params dom.SetFileInputFilesParams) error {
	host := locked(t.Session, func() chromium.Channel { return f.host })
	return t.unguarded(f, func() error { return chromium.Send(host, dom.SetFileInputFiles, params).Err(t.ctx) })
}
