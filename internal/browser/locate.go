package browser

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	"github.com/chromedp/cdproto/cdp"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/testcase"
)

// query is Request in page/act.ts, with every operation's own arguments.
type query struct {
	Target  testcase.Target `json:"target"`
	Purpose string          `json:"purpose"`
	All     bool            `json:"all,omitempty"`
	Busy    bool            `json:"busy,omitempty"`
	Value   string          `json:"value"`
	Values  []string        `json:"values,omitempty"`
	Checked bool            `json:"checked"`
	Secret  bool            `json:"secret,omitempty"`
}

// place is a frame to look in, and the query as that frame must be asked it.
type place struct {
	frame  *frame
	query  query
	shaded bool
}

// askAbout runs an operation in the frame where the query's target lies.
func askAbout[R any](t *task, operation string, q query, acting bool) (result R, f *frame, err error) {
	t.named = Describe(q.Target)
	// While the page is still fetching, a partial match may be all there is of it so far.
	q.Busy = time.Since(t.start) < min(t.limit/2, 1500*time.Millisecond) && locked(t.Session, func() bool { return t.awaited() != nil })
	where, err := t.locate(q)
	if err == nil && acting {
		err = locked(t.Session, func() error { return t.mayActIn(where.frame) })
	}
	if err == nil && acting {
		result, err = actOn[R](t, where, operation)
	} else if err == nil {
		result, err = ask[R](t, where.frame, operation, where.query)
	}
	return result, where.frame, err
}

// locate chooses the frame that matches best.
func (t *task) locate(q query) (place, error) {
	places, err := t.places(q)
	if err != nil {
		return place{}, err
	}
	if len(places) == 1 {
		return places[0], nil
	}
	best, err := t.survey(places)
	if err != nil {
		return place{}, err
	}
	nth, total := q.Target.Nth, 0
	for _, one := range best {
		if nth > total && nth <= total+len(one.texts) {
			one.query.Target.Nth = nth - total
			return one.place, nil
		}
		total += len(one.texts)
	}
	switch {
	case total == 0 || nth > 0:
		return place{}, (&pageObstacle{Code: codeMissing}).explain(t.named)
	case len(best) > 1:
		return place{}, notYet(failure.New(failure.Locator, codeAmbiguous, "%s matches equally well in %d frames", "%s在 %d 个框架中同样匹配", t.named, len(best)).
			Try("say which, with frame", "请用 frame 指明是哪一个"))
	}
	return best[0].place, nil
}

type surveyed struct {
	place
	texts []string // of its matches
}

// survey returns the places whose matches are the best there are, whatever nth says.
func (t *task) survey(places []place) (best []surveyed, err error) {
	var bestRank []int
	for _, where := range places {
		q := where.query
		if q.Target.Nth > 0 {
			q.Target.Nth, q.All = 0, true
		}
		found, err := ask[struct {
			Texts []string `json:"texts"`
			Rank  []int    `json:"rank"`
		}](t, where.frame, "survey", q)
		if err != nil {
			return nil, err
		}
		if len(found.Texts) == 0 {
			continue
		}
		if where.shaded && !q.All {
			found.Rank[0] = 1
		}
		switch order := slices.Compare(found.Rank, bestRank); {
		case best == nil || order < 0:
			best, bestRank = []surveyed{{where, found.Texts}}, found.Rank
		case order == 0:
			best = append(best, surveyed{where, found.Texts})
		}
	}
	return best, nil
}

// places lists the visible frames in which the target may lie, outermost first.
func (t *task) places(q query) ([]place, error) {
	top, err := t.top()
	if err != nil {
		return nil, err
	}
	t.unreadable = nil
	selector := frameSelector(q.Target)
	if selector == "" {
		return t.descend(place{frame: top, query: q})
	}
	everywhere, err := t.descend(place{frame: top})
	if err != nil {
		return nil, err
	}
	t.unreadable = nil
	var places []place
	for _, outer := range everywhere {
		named, err := t.framesIn(outer, &testcase.Target{CSS: selector})
		if err != nil {
			return nil, err
		}
		for _, inner := range named {
			if slices.ContainsFunc(places, func(known place) bool { return known.frame == inner.frame }) {
				continue
			}
			inner.query = q
			more, err := t.descend(inner)
			if err != nil {
				return nil, err
			}
			places = append(places, more...)
		}
	}
	switch {
	case len(places) > 0:
		top.tab.framesFound[selector] = true
		return places, nil
	case len(t.unreadable) > 0:
		return nil, notYet(failure.New(failure.Locator, "no-frame", "the frame `%s` has not loaded", "框架 `%s` 没有加载出来", selector))
	}
	// What a frame held goes with it. But a selector that never matched may be a mistake, and must not prove an absence.
	code := "no-frame"
	if top.tab.framesFound[selector] {
		code = codeMissing
	}
	return nil, notYet(failure.New(failure.Locator, code, "no visible frame matches `%s`", "没有与 `%s` 匹配的可见框架", selector))
}

func frameSelector(target testcase.Target) string {
	if target.Frame == "" && target.Within != nil {
		return frameSelector(*target.Within)
	}
	return target.Frame
}

// descend returns the place and the visible frames below it.
func (t *task) descend(outer place) ([]place, error) {
	children, err := t.framesIn(outer, nil)
	if err != nil {
		return nil, err
	}
	// A frame that lies inside the target's container is inside it as a whole.
	var contained []place
	if target := outer.query.Target; len(children) > 0 && (target.Within != nil || (target.Under != "" && target != testcase.Target{Under: target.Under})) {
		if contained, err = t.framesIn(outer, &testcase.Target{CSS: "iframe,frame", Within: target.Within, Under: target.Under}); err != nil {
			return nil, err
		}
	}
	places := []place{outer}
	for _, child := range children {
		if slices.ContainsFunc(contained, func(p place) bool { return p.frame == child.frame }) {
			child.query.Target.Within, child.query.Target.Under = nil, ""
		}
		more, err := t.descend(child)
		if err != nil {
			return nil, err
		}
		places = append(places, more...)
	}
	return places, nil
}

// framesIn returns the visible frames directly inside a place: all of them, or those that a target matches.
// One that is between documents, or shows the browser's error page, has nothing that counts.
func (t *task) framesIn(outer place, target *testcase.Target) (places []place, err error) {
	if has, err := t.introduceChildren(outer.frame); !has || err != nil {
		return nil, err
	}
	found, err := ask[struct {
		Frames []cdp.FrameID `json:"frames"`
		Shaded []cdp.FrameID `json:"shaded"`
	}](t, outer.frame, "framesAt", map[string]any{"target": target})
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, id := range found.Frames {
		switch f := t.frames[id]; {
		case f == nil:
		case f.leaving() || f.netError != "":
			t.unreadable = append(t.unreadable, f)
		default:
			places = append(places, place{frame: f, query: outer.query, shaded: outer.shaded || slices.Contains(found.Shaded, id)})
		}
	}
	return places, err
}

// suggest adds the names on the page that come nearest to that of a target that was not found.
func (t *task) suggest(err error, target testcase.Target) error {
	problem, ok := errors.AsType[*failure.Failure](err)
	wanted := strings.ToLower(wordsOf(target))
	if !ok || problem.Code != codeMissing || wanted == "" {
		return err
	}
	ctx, cancel := context.WithTimeout(t.ctx, time.Second)
	defer cancel()
	look := t.begin(ctx, 0)
	top, topErr := look.top()
	if topErr != nil {
		return err
	}
	// With no names the failure stands as it is.
	page, _ := ask[struct {
		Names     []string `json:"names"`
		Pressable []string `json:"pressable"`
	}](look, top, "names", nil)
	distance := func(name string) int { return levenshtein.ComputeDistance(strings.ToLower(name), wanted) }
	near := slices.DeleteFunc(page.Names, func(name string) bool {
		return name == "" || 2*distance(name) > max(len([]rune(name)), len([]rune(wanted)))
	})
	slices.SortStableFunc(near, func(a, b string) int { return distance(a) - distance(b) })
	switch {
	case len(near) == 0:
		if len(page.Pressable) > 0 {
			problem.With("buttons there", "现有按钮", lang.Plain(quotedList(page.Pressable, 8)))
		}
		problem.Try("check in the screenshot that this is the right page, and what the thing is called there", "请在截图中确认页面是否正确，以及它在页面上的名称")
	case distance(near[0]) == 0:
		problem.Try("“%s” is on the page, but not as that kind of thing or not in that place", "页面上有“%s”，但类型或位置不符", near[0])
	default:
		problem.With("similar", "相近的有", lang.Plain(quotedList(near, 3)))
	}
	return err
}
