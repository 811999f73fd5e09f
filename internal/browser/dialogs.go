package browser

import (
	"github.com/chromedp/cdproto/page"

	"sentinel/internal/chromium"
	"sentinel/internal/lang"
)

type dialogAnswer struct {
	accept bool
	text   *string
}

// AnswerNextDialog queues the answer to the next alert, confirm or prompt. With no text, a prompt keeps its default.
func (s *Session) AnswerNextDialog(accept bool, text *string) {
	s.update(func() { s.answers = append(s.answers, dialogAnswer{accept, text}) })
}

// answerDialog answers at once, whatever step is in hand: an open dialog stops the page and every call to it.
func (s *Session) answerDialog(channel chromium.Channel, e *page.EventJavascriptDialogOpening) {
	if e.Type == page.DialogTypeBeforeunload {
		chromium.Send(channel, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		return
	}
	params := page.HandleJavaScriptDialogParams{PromptText: e.DefaultPrompt}
	outcome := lang.Text{EN: "dismissed, since no UI_DIALOG step came before it", ZH: "已取消（此前没有 UI_DIALOG 步骤）"}
	if len(s.answers) > 0 {
		answer := s.answers[0]
		s.answers = s.answers[1:]
		params.Accept, outcome = answer.accept, lang.Text{EN: "dismissed", ZH: "已取消"}
		if answer.accept {
			outcome = lang.Text{EN: "accepted", ZH: "已确认"}
		}
		if answer.text != nil {
			params.PromptText = *answer.text
		}
	}
	s.note("the %s “%s” was %s", "%s 对话框“%s”%s", e.Type, e.Message, outcome)
	chromium.Send(channel, page.HandleJavaScriptDialog, params)
}
