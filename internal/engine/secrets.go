package engine

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"sentinel/internal/browser"
	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/jsonquery"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// glance is how long to look for something that a step would have waited for.
const glance = 100 * time.Millisecond

// hide masks a value from now on. Unless it is certainly secret, parts that ordinary text could hold are left alone.
func (in *Instance) hide(value any, certainly bool) {
	mask := in.engine.host.Masker.Learn
	if certainly {
		mask = in.engine.host.Masker.Add
	}
	tree.FromValue(value).Walk(func(node *tree.Node) {
		if node.Kind == tree.String || node.Kind == tree.Number {
			mask(node.Text)
		}
	})
}

// hideWhatIsAboutToShow is for a screenshot and for steps that end early: neither the page nor the last response
// may show a cookie, or what an extraction that has not been reached would mark.
func (in *Instance) hideWhatIsAboutToShow(s *step) {
	// A stopped run writes its record too.
	ctx := context.WithoutCancel(s.ctx)
	in.learnCookies(ctx, in.user)
	if !slices.ContainsFunc(in.ahead, in.marks) {
		return
	}
	scopes, sameResponse, samePage := slices.Clone(in.scopes), true, in.user.session != nil
	for _, turn := range in.ahead {
		sameResponse = sameResponse && !sendsRequest(turn.Step)
		samePage = samePage && (sendsRequest(turn.Step) || !acts(turn.Step))
		if !in.marks(turn) && turn.Step.Type != "USE" {
			continue
		}
		scope := scopes[min(turn.Depth, len(scopes)-1)]
		args, _ := turn.Step.Bind(scope) // what cannot be found cannot be masked, here or below
		rehearsal := &step{ctx: ctx, limit: glance, rehearsal: true}
		switch a := args.(type) {
		case *testcase.Use:
			scopes = append(scopes[:min(turn.Depth+1, len(scopes))], scope.Flow(turn.Step.Flow.Vars, a.With))
		case *testcase.Extract:
			if a.Target == nil && sameResponse {
				_ = in.extractFromResponse(rehearsal, a)
			} else if a.Target != nil && samePage {
				_ = in.extractFromPage(rehearsal, in.user.session, a)
			}
		}
	}
}

// marks reports whether a turn extracts something that is secret from then on.
func (in *Instance) marks(turn Turn) bool {
	return turn.Step.Type == "EXTRACT_VARIABLE" && (marksSecret(turn.Step) || in.signingIn)
}

// expectsSecret reports whether the page may show what a step has yet to mark as secret: from the page, or from the response in hand.
func (in *Instance) expectsSecret() bool {
	if in.awaited == 0 && !in.signingIn && !in.marks(in.inHand) {
		return false
	}
	sameResponse := true
	for i, turn := range slices.Concat([]Turn{in.inHand}, in.ahead) {
		sameResponse = sameResponse && (i == 0 || !sendsRequest(turn.Step))
		if in.marks(turn) && (sameResponse || turn.Step.UsesPage()) {
			return true
		}
	}
	return false
}

// report passes on the events so far, once the cookies that they may quote are known.
func (in *Instance) report(ctx context.Context) {
	if in.holdsPageText() {
		in.learnCookies(context.WithoutCancel(ctx), in.user)
	}
	in.flush()
}

// mayReportEarly is true before a planned step that may wait long, if nothing is extracted before the next action.
func (in *Instance) mayReportEarly(turn Turn) bool {
	if !in.engine.host.Live || turn.Number == 0 || !turn.Step.UsesPage() && turn.Step.Type != "UI_WAIT" {
		return false
	}
	extracts := func(turn Turn) bool { return turn.Step.Type == "EXTRACT_VARIABLE" }
	next := slices.IndexFunc(in.ahead, func(turn Turn) bool { return extracts(turn) || acts(turn.Step) })
	return !extracts(turn) && (next < 0 || !extracts(in.ahead[next]))
}

func secretAhead() error {
	return failure.New(failure.Policy, "view-withheld", "the view is hidden until the case has read a secret from the page",
		"用例从页面读取密钥之前，实时画面暂不显示")
}

// learnCookies has the cookies of a user's page masked, which the page may show, log or put into an address.
func (in *Instance) learnCookies(ctx context.Context, u *user) {
	if u.session != nil {
		cookies, _ := u.currentCookies(ctx) // a browser that has gone shows nothing more
		hideCookies(in.engine.host.Masker, cookies)
	}
}

func hideCookies(masker *guard.Masker, cookies []browser.Cookie) {
	for _, cookie := range cookies {
		masker.LearnHeader("Cookie", cookie.Name+"="+cookie.Value)
	}
}

// hideCredentials masks what a sign-in left. Of stored JSON, which holds menus and names too, that is only the sensitive fields.
func hideCredentials(masker *guard.Masker, state credentials) {
	hideCookies(masker, state.cookies)
	for _, stored := range state.storage {
		for _, item := range slices.Concat(stored.Local, stored.Session) {
			value, err := jsonquery.Parse(item[1])
			if _, isNumber := value.(json.Number); err != nil || isNumber {
				value = item[1]
			}
			if text, plain := value.(string); plain {
				masker.Learn(text)
			}
			masker.LearnFrom(map[string]any{item[0]: value})
		}
	}
}
