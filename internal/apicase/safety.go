package apicase

import (
	"net/http"
	"slices"
	"strings"

	"sentinel/internal/lang"
	"sentinel/internal/tree"
)

const (
	changingWords = "create add insert save update edit modify set delete del remove clear reset purge logout signout logoff revoke " +
		"cancel approve enable disable activate deactivate start stop restart shutdown send trigger unsubscribe"
	harmlessWords = "search query validate render preview count lookup find list calculate"
	outwardWords  = "migrate migration migrations mirror mirrors sync hook hooks webhook webhooks callback callbacks ping send resend " +
		"notify invite invites invitations sms pay payment payments payout payouts charge charges refund refunds transfer transfers " +
		"dispatch dispatches deploy recover replication replications registries inbox cron execute executions"
)

// reads reports whether a route only reads. GET /logout and GET /user/delete do not.
func (r *route) reads() bool {
	if !r.isSafeMethod() || r.method != r.Method {
		return false
	}
	first := words(r.segment)[0]
	return !among(first, changingWords) && !among(squash(r.segment), changingWords)
}

func (r *route) signsIn() bool {
	return r.Method == http.MethodPost && !r.item && among(squash(r.segment), "login signin authenticate")
}

// isHarmless reports whether a POST plainly changes nothing.
func (g *generator) isHarmless(r *route) bool {
	if r.method != http.MethodPost || mentions(r.segment+" "+r.ID, changingWords) || len(g.byCollection[r.key]) > 0 {
		return false
	}
	if documents(r, "201") && !documents(r, "200") {
		return false
	}
	parts := words(r.segment)
	return r.signsIn() || among(parts[0], harmlessWords) || among(parts[len(parts)-1], "search query") ||
		among(words(r.Summary)[0], "search validate render preview") ||
		slices.ContainsFunc([]string{"查询", "分页查询", "搜索", "校验", "预览"}, func(verb string) bool { return strings.HasPrefix(r.Summary, verb) })
}

// reachesOut reports whether a write is of a kind that makes a server call other hosts, send messages or move money.
func (g *generator) reachesOut(r *route) bool {
	if mentions(r.key, outwardWords) {
		return true
	}
	body := g.input(r.Operation)
	has := func(list string) bool {
		return slices.ContainsFunc(body.fields, func(m tree.Member) bool { return mentions(m.Key, list) })
	}
	// An address that comes with credentials is one that the server means to call.
	return has("url endpoint") && has("auth credential credentials") ||
		slices.ContainsFunc(body.required, func(name string) bool { return mentions(name, "callback webhook endpoint remote clone") })
}

// canMake reports whether a case can create a record and be rid of it again.
func (g *generator) canMake(of *resource) bool {
	if of == nil || of.create == nil {
		return false
	}
	if !of.checked { // a record that needs itself cannot be made
		of.checked = true
		of.canBeMade = g.hazard(of.create).IsZero()
		if of.canBeMade {
			of.canBeMade = false
			c := g.call(of.create, made)
			of.canBeMade = g.keepsToItsOwn(c, g.valid(c))
		}
	}
	return of.canBeMade
}

// hazard says why a write must not run as it is drafted, and what a person has to add. It is empty for one that may.
func (g *generator) hazard(r *route) lang.Text {
	if r.reads() || g.isHarmless(r) {
		return lang.Text{}
	}
	if g.reachesOut(r) {
		return lang.Textf("it may make the server call other hosts, send messages, run jobs or move money; "+
			"give it values that are safe here and a cleanup, then remove skip",
			"它可能让服务器访问其他主机、发送消息、执行任务或转账；请填入安全的值并补上 cleanup，然后删除 skip")
	}
	slots, confined, borrowed := r.slots, false, false
	if r.creates != nil {
		slots = r.parents()
	}
	for i, s := range slots {
		owned := g.canMake(s.resource)
		// A top record that cannot be made, such as a tenant, may be given by a person if the write stays below it.
		borrowed = borrowed || !owned
		if !owned && confined || borrowed && i == len(slots)-1 && r.creates == nil && (!owned || s.resource != s.own) {
			if owned {
				s = slots[0]
			}
			return lang.Textf("a case cannot create the record that {%s} names, so this would change somebody else's; "+
				"add a setup that makes one, then remove skip",
				"用例无法创建 {%s} 所指的记录，运行会改动他人的数据；请在 setup 中创建一条，然后删除 skip", s.parameters[len(s.parameters)-1].name)
		}
		confined = confined || owned
	}
	switch {
	case r.creates == nil && len(slots) == 1 && mentions(r.segment+" "+r.Summary, "default primary") && r.method != http.MethodDelete:
		// Making a new record the default one demotes another.
	case r.creates != nil && r.creates.of.remove != nil, confined && !g.createsElsewhere(r):
		return lang.Text{}
	case r.method == http.MethodPost:
		return lang.Textf("the document shows no way to find and delete what this creates or changes; add a cleanup that undoes it, then remove skip",
			"文档中没有办法找到并删除它创建或改动的内容；请补上能撤销它的 cleanup，然后删除 skip")
	}
	return lang.Textf("it changes data or a session that the case did not create; add a setup and a cleanup that restore it, then remove skip",
		"它会改动并非本用例创建的数据或会话；请补上能恢复原状的 setup 和 cleanup，然后删除 skip")
}

// createsElsewhere reports whether a POST such as a fork or a copy makes a record that would outlive its parent.
func (g *generator) createsElsewhere(r *route) bool {
	if r.method != http.MethodPost || r.creates != nil {
		return false
	}
	if mentions(r.segment, "fork forks copy clone duplicate") {
		return true
	}
	return (documents(r, "201") || documents(r, "202")) && g.record(r).kind == "object" &&
		slices.ContainsFunc(g.makersOf(g.record(r)), func(other *resource) bool { return len(other.parents) == 0 })
}

// whySkipped is a route's hazard, or that it may create under the name of a real record.
func (g *generator) whySkipped(r *route) lang.Text {
	if why := g.hazard(r); !why.IsZero() || r.creates == nil {
		return why
	}
	if c := g.call(r, made); g.keepsToItsOwn(c, g.valid(c)) {
		return lang.Text{}
	}
	return lang.Textf("the request chooses the record's key, and the one drafted may be a real record's; give it one that is unused, then remove skip",
		"记录的标识由请求指定，草稿中的值可能属于真实记录；请改成未被使用的值，然后删除 skip")
}
