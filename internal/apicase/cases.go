package apicase

import (
	"net/http"
	"slices"

	"sentinel/internal/lang"
	"sentinel/internal/sample"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// second starts the variables of a record that is made while the setup's still exists.
const second = "second_"

// drafted is a case of one operation.
type drafted struct {
	*plan
	kind  string // its tag
	title lang.Text
}

// casesOf drafts an operation's cases.
func (g *generator) casesOf(r *route) (cases []drafted) {
	c := g.call(r, made)
	valid := lang.Textf("succeeds with a valid request", "有效请求成功")
	switch isRead := r.reads() || g.isHarmless(r); {
	case !isRead:
		cases = append(cases, drafted{g.validCase(c), "valid", valid})
	case !g.makesItsRecords(c):
		c = g.call(r, found)
		cases = append(cases, drafted{g.validCase(c), "valid", valid})
	default:
		if r.reads() {
			cases = append(cases, drafted{g.validCase(g.call(r, found)), "valid", lang.Textf("succeeds for an existing record", "读取已有记录成功")})
		}
		cases = append(cases, drafted{g.validCase(c), "valid", lang.Textf("succeeds for a new record", "读取新建记录成功")})
	}
	cases = append(cases, g.variantCases(c)...)
	if len(r.Security) > 0 {
		title := lang.Textf("refuses missing and wrong credentials", "拒绝缺失或错误的凭据")
		cases = append(cases, drafted{g.anonymousCase(c), "no-credentials", title})
	}
	if absent := g.absentCase(c); absent != nil {
		cases = append(cases, drafted{absent, "not-found", lang.Textf("does not find a record that does not exist", "不存在的记录返回未找到")})
	}
	if chain := g.chainCase(c); chain != nil {
		cases = append(cases, drafted{chain, "chain", lang.Textf("a record goes through its whole life", "记录的完整生命周期")})
	}
	return cases
}

// makesItsRecords reports whether a read needs records, and a case can create them all.
func (g *generator) makesItsRecords(c *call) bool {
	// A new user is no member of a new team, unless some request makes it one.
	if s := c.last(); c.item && s.resource != nil && s.resource != s.own && len(s.resource.parents) == 0 && g.opener(c.route) == nil &&
		(len(c.slots) > 1 || s.noun != s.resource.slot.noun && s.own.list != nil) && g.rows(c.route).kind == "" {
		return false
	}
	spelled := arguments(g.valid(c))
	return len(template.Names(spelled)) > 0 && !slices.ContainsFunc(c.slots, func(s *slot) bool { return !g.canMake(s.resource) })
}

// begin starts a case with what its operation needs to succeed.
func (g *generator) begin(c *call) *plan {
	p := g.newPlan("sent_")
	p.writes = !c.reads()
	p.provide(c, arguments(g.valid(c)))
	if opener := g.opener(c.route); opener != nil && c.supply == made {
		p.prepare(g.call(opener, made))
	}
	return p
}

// try sends a request under steps, and sees to its records before and afterwards.
func (p *plan) try(c *call, request sample.Request, prefix string, pin bool) sample.Request {
	steps, sent := p.send(c, request, prefix, pin)
	p.provide(c, steps[0])
	p.steps = append(p.steps, steps...)
	switch {
	case prefix == "":
		if c.creates != nil {
			p.owns[c.creates.of] = true
			p.steps = append(p.steps, p.replaced(c.creates.of, "if_status", "2xx")...)
		} else if of := p.deletes(c); of != nil {
			p.steps = append(p.steps, p.deleted(of, "if_status", "2xx")...)
		}
		p.undo(c)
	case len(steps) > len(c.creates.sources):
		p.remove(c.creates.of, prefix)
	}
	return sent
}

func (g *generator) validCase(c *call) *plan {
	p := g.begin(c)
	if g.borrows(c) { // a 4xx blocks the case, and a 5xx is left for the steps to fail on
		p.setup = append(p.setup, requestStep(arguments(g.valid(c))), statusStep("2xx", "3xx", "5xx"))
	}
	p.accepts(c, g.valid(c), "")
	return p
}

// borrows reports whether a read only guesses that it finds a record made at another path: a new tag has no /releases/tags/{tag}.
func (g *generator) borrows(c *call) bool {
	s := c.last()
	return c.reads() && c.supply == made && c.item && s.resource != nil && s.resource != s.own && s.resource.read != c.route &&
		g.opener(c.route) == nil && g.rows(c.route).kind == ""
}

// accepts sends a request that must succeed, and checks that it took effect. only names the field to look at, if one matters.
func (p *plan) accepts(c *call, request sample.Request, only string) {
	of := p.subject(c)
	sent := p.try(c, request, "", of != nil)
	p.steps = append(p.steps, p.succeeded(c.route)...)
	if of != nil && c.method != http.MethodDelete {
		p.steps = append(p.steps, p.keepExtras(c.route, of, func(extra *value) bool { return slices.Contains(p.wanted, extra.variable) })...)
	}
	switch {
	case of == nil:
	case c.method == http.MethodDelete:
		p.isGone(of)
	default:
		p.readsBack(of, c, sent, only)
	}
}

// subject is the resource whose record a write creates, changes or deletes.
func (g *generator) subject(c *call) *resource {
	switch {
	case c.creates != nil:
		return c.creates.of
	case c.item && among(c.method, "PUT PATCH DELETE") && c.last().resource == c.last().own && g.canMake(c.last().own):
		return c.last().own
	}
	return nil
}

func (g *generator) variantCases(c *call) (cases []drafted) {
	var shared *drafted
	for _, variant := range g.variants(c) {
		kind, title := describe(variant)
		// Reads change nothing, so those of one kind share the records that were made for them.
		if shared != nil && shared.kind == kind {
			shared.title = describeAll(variant.Kind)
			shared.tryVariant(c, variant)
			continue
		}
		p := g.begin(c)
		p.prove(c)
		// An accepted record takes the variables of the setup's, which could not be found afterwards.
		if variant.Kind == sample.Accepted && c.creates != nil && p.isRemovable(c.creates.of) && p.remade[c.creates.of] == "" {
			p.discard(c.creates.of)
		}
		p.tryVariant(c, variant)
		if cases = append(cases, drafted{p, kind, title}); c.reads() && c.supply == made {
			shared = &cases[len(cases)-1]
		}
	}
	return cases
}

func describe(variant sample.Variant) (kind string, title lang.Text) {
	switch variant.Kind {
	case sample.Accepted:
		return "boundary", lang.Textf("accepts: %s", "接受：%s", variant.Label)
	case sample.Refused:
		return "invalid", lang.Textf("refuses: %s", "拒绝：%s", variant.Label)
	}
	return "odd", lang.Textf("survives: %s", "不出错：%s", variant.Label)
}

func describeAll(kind sample.Kind) lang.Text {
	switch kind {
	case sample.Accepted:
		return lang.Textf("accepts its parameters' boundaries", "接受各参数的边界值")
	case sample.Refused:
		return lang.Textf("refuses each faulty parameter", "拒绝每个有误的参数")
	}
	return lang.Textf("survives odd parameters", "异常参数不引发服务器错误")
}

func (p *plan) tryVariant(c *call, variant sample.Variant) {
	if variant.Kind == sample.Accepted {
		// A name too short to hold a mock is the same in the create's case and the update's, and may have to be unique.
		field := parameter{name: variant.Field.Place, in: variant.Field.In}
		if of := p.subject(c); of != nil && isFresh(sentValue(p.valid(c), field)) && !isFresh(sentValue(variant.Request, field)) {
			p.lock = "generated-" + of.name + "-" + snake(field.name)
		}
		p.accepts(c, variant.Request, variant.Field.Place)
		return
	}
	prefix := ""
	if c.creates != nil {
		prefix = second
	}
	p.try(c, variant.Request, prefix, false)
	if variant.Kind == sample.Refused {
		p.steps = append(p.steps, refused(c.route, variant)...)
	} else {
		p.steps = append(p.steps, statusStep("2xx", "3xx", "4xx"))
	}
}

// prove shows in the setup that the valid request is accepted. If that uses a record up, so that a second
// request might be refused whatever it holds, the record is replaced.
func (p *plan) prove(c *call) {
	p.prepare(c)
	s := c.last()
	if s == nil || c.reads() || c.supply != made || c.creates != nil && c.item || !p.canMake(s.resource) || !p.usesUp(c) {
		return
	}
	of := s.resource
	if c.creates != nil && (len(c.creates.of.parents) == 0 || c.creates.of.remove != nil) {
		if p.isRemovable(c.creates.of) && len(c.creates.of.parents) > 0 {
			p.discard(c.creates.of)
		}
		return
	}
	if closer := p.closer(c.route); closer != nil {
		p.setup = append(p.setup, step("USE", tree.NewString(p.removalFlow(closer))))
		return
	}
	if opener := p.opener(c.route); opener != nil {
		p.setup = append(p.setup, step("USE", tree.NewString(p.flowOf(p.call(opener, made)))))
		return
	}
	if p.isRemovable(of) && p.deletes(c) != of {
		p.discard(of)
	}
	p.prepare(p.call(of.create, made))
}

func (g *generator) usesUp(c *call) bool {
	members := membersOf(g.valid(c))
	if c.method == http.MethodPost {
		return !g.isHarmless(c.route) && !slices.ContainsFunc(members, func(m tree.Member) bool { return isFresh(m.Value) })
	}
	return c.method == http.MethodDelete || !c.item || g.closer(c.route) != nil || slices.ContainsFunc(members, func(m tree.Member) bool {
		return mentions(m.Key, "status state version "+tokenFields)
	})
}

// absentCase reads a record that does not exist. Its setup reads one that does, since a wrong base URL gives 404 too.
func (g *generator) absentCase(c *call) *plan {
	if !c.item || c.Method != http.MethodGet || !c.reads() || g.rows(c.route).kind != "" || c.last().parameters[0].in != "path" {
		return nil
	}
	last := c.last().parameters[len(c.last().parameters)-1]
	madeUp := g.sampler.Inputs(c.Operation, nil).Valid
	p := g.begin(c)
	p.prepare(c)
	p.try(c, withValue(g.valid(c), last, sentValue(madeUp, last)), "", false)
	statuses := []string{"404", "410"}
	for _, status := range []string{"400", "422"} {
		if last.kind == "string" && documents(c.route, status) { // text may have a form that the document does not tell
			statuses = append(statuses, status)
		}
	}
	p.steps = append(p.steps, answeredWith(c.route, statuses...)...)
	return p
}
