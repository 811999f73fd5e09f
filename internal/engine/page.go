package engine

import (
	"sentinel/internal/browser"
	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/testcase"
)

// performOnPage carries out a step that needs the current user's page.
func (in *Instance) performOnPage(s *step, args testcase.Args) error {
	page, err := in.pageOf(s.ctx, in.user)
	if err != nil {
		return err
	}
	if acts(s.Step) {
		in.sighted, in.trail.lastAction = nil, s.Step.Type
	}
	switch a := args.(type) {
	case *testcase.Goto:
		address, err := guard.Resolve(in.engine.settings.WebURL, a.URL)
		if err != nil {
			return err
		}
		in.user.opened = address
		return page.Goto(s.ctx, s.limit, address)
	case *testcase.Back:
		return page.Back(s.ctx, s.limit)
	case *testcase.Reload:
		return page.Reload(s.ctx, s.limit)
	case *testcase.Fill:
		return in.fill(s, page, a)
	case *testcase.Click:
		return page.Click(s.ctx, s.limit, a.Target, a.Button, a.Count)
	case *testcase.Hover:
		return page.Hover(s.ctx, s.limit, a.Target)
	case *testcase.Drag:
		return page.Drag(s.ctx, s.limit, a.Target, a.To)
	case *testcase.Select:
		return page.Select(s.ctx, s.limit, a.Target, a.Value)
	case *testcase.Check:
		return page.Check(s.ctx, s.limit, a.Target, a.Checked)
	case *testcase.Press:
		return page.Press(s.ctx, s.limit, a.Target, a.Key)
	case *testcase.Scroll:
		return page.Scroll(s.ctx, s.limit, a.Target, a.X, a.Y)
	case *testcase.Upload:
		return page.Upload(s.ctx, s.limit, a.Target, a.Files)
	case *testcase.Dialog:
		page.AnswerNextDialog(a.Action == "accept", a.Text)
		return nil
	case *testcase.Wait:
		return waitFor(s, page, a)
	case *testcase.Extract:
		return in.extractFromPage(s, page, a)
	}
	return in.assertPage(s, page, args)
}

func (in *Instance) fill(s *step, page *browser.Session, a *testcase.Fill) error {
	masker := in.engine.host.Masker
	credential := guard.Sensitive(a.Target.Name + a.Target.Label + a.Target.Placeholder + a.Target.TestID + a.Target.CSS)
	switch {
	case a.Sensitive:
		masker.Add(a.Value)
	case credential:
		masker.Learn(a.Value)
	}
	secret := a.Sensitive || credential || masker.Text(a.Value) != a.Value
	if in.signingIn && (secret || in.user.signInPage == "") {
		in.user.signInPage = routeOf(page.Where().URL)
	}
	return page.Fill(s.ctx, s.limit, a.Target, a.Value, secret)
}

func waitFor(s *step, page *browser.Session, a *testcase.Wait) error {
	hidden := a.State == "hidden"
	// A spinner that the last action is about to show would count as hidden already.
	question := browser.Question{Subject: browser.Visible, Target: a.Target, Several: true, Idle: hidden}
	return page.Observe(s.ctx, s.limit, question, func(reading browser.Reading) (*failure.Failure, bool) {
		if reading.Missing == hidden {
			return nil, false
		}
		return failure.New(failure.Timeout, "still-visible", "%s is still visible", "%s仍然可见", browser.Describe(*a.Target)), false
	})
}
