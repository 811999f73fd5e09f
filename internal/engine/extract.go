package engine

import (
	"regexp"

	"sentinel/internal/browser"
	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/match"
	"sentinel/internal/testcase"
)

func (in *Instance) extractFromResponse(s *step, a *testcase.Extract) error {
	if in.response == nil && (a.Value == "" || a.IfStatus != nil) {
		return noResponse()
	}
	if a.IfStatus != nil && !statusCheck(a.IfStatus, in.response).Holds() {
		return nil
	}
	var value any
	var found bool
	var err error
	if a.Value != "" {
		value, found = a.Value, true
	} else if a.Header != "" {
		value, found = in.response.HeaderText(a.Header)
	} else if value, found, err = in.selectFromResponse(a.Path); err != nil {
		return err
	}
	if !found {
		return failure.New(failure.Data, "not-extracted", "the response (status %d) has no %s", "响应（状态码 %d）中没有 %s", in.response.Status, a.Header+a.Path)
	}
	if problem := in.keepPart(s, a, value); problem != nil {
		return problem
	}
	return nil
}

func (in *Instance) extractFromPage(s *step, page *browser.Session, a *testcase.Extract) error {
	question := browser.Question{Subject: browser.Content, Target: a.Target, Idle: !s.rehearsal}
	return page.Observe(s.ctx, s.limit, question, func(reading browser.Reading) (*failure.Failure, bool) {
		text := match.Fold(match.AsText(reading.Value))
		if reading.Missing || text == "" {
			return failure.New(failure.Data, "not-extracted", "%s is empty", "%s是空的", browser.Describe(*a.Target)), false
		}
		problem := in.keepPart(s, a, text)
		if problem == nil && !s.rehearsal && !in.marks(s.Turn) {
			in.trail.readings = append(in.trail.readings, variableSource{s.Number, a.Target, text})
		}
		return problem, false
	})
}

// keepPart keeps the value, or what the pattern's first group takes from it.
func (in *Instance) keepPart(s *step, a *testcase.Extract, value any) *failure.Failure {
	if a.Pattern != "" {
		pattern, err := regexp.Compile(a.Pattern)
		if err != nil {
			return failure.From(err)
		}
		groups := pattern.FindStringSubmatch(match.AsText(value))
		if groups == nil {
			if a.Sensitive || in.signingIn || guard.Sensitive(a.Name) {
				in.hide(value, false)
				value = guard.Mask
			}
			return failure.New(failure.Data, "not-extracted", "the pattern %s does not match %s", "模式 %s 与 %s 不匹配", a.Pattern, match.Show(value))
		}
		value = groups[1]
	}
	in.keep(s, a.Name, value, a.Sensitive)
	return nil
}

func (in *Instance) keep(s *step, name string, value any, sensitive bool) {
	if !s.rehearsal {
		s.scope.Set(name, value)
		if in.signingIn || in.isPersonal(name) {
			in.user.variables[name] = value
		}
	}
	if sensitive || in.signingIn || guard.Sensitive(name) {
		in.hide(value, sensitive)
	}
}
