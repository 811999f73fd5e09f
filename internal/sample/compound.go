package sample

import (
	"fmt"
	"slices"
	"strings"

	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/tree"
)

// suggestion is the first example of that kind.
func suggestion(v *value, kind tree.Kind) *tree.Node {
	for _, example := range examples(v.shape, v.spot) {
		if example.Kind == kind {
			return example
		}
	}
	return nil
}

func (m *maker) object(v *value) *value {
	sh := v.shape
	if slices.Contains(m.trail, sh) && len(sh.required) > 0 {
		return m.giveUp(v, lang.Text{EN: "its schema requires itself without end", ZH: "其 schema 无限地引用自身"})
	}
	again := slices.Contains(m.trail, sh)
	m.trail = append(m.trail, sh)
	defer func() { m.trail = m.trail[:len(m.trail)-1] }()

	v.node = tree.NewMap()
	add := func(child *value) {
		if child != nil {
			v.adopt(child)
			v.node.Members = append(v.node.Members, tree.Member{Key: child.Name, Value: child.node})
		}
	}
	var optional []tree.Member
	for _, property := range sh.properties {
		switch {
		case !slices.Contains(sh.required, property.Key) && property.Key != sh.tagName:
			optional = append(optional, property)
		case !m.isReadOnly(property.Value):
			add(m.property(v, property))
		}
	}
	example := suggestion(v, tree.Map)
	if len(sh.properties) == 0 && !sh.closed {
		for _, member := range membersOf(example) {
			optional = append(optional, tree.Member{Key: member.Key, Value: sh.additional})
		}
	}
	unmarked := len(v.children) == 0 && !again
	var rest []tree.Member
	for _, property := range optional {
		wanted := v.full || m.isPlainlyNeeded(v, property, unmarked) || unmarked && example.Get(property.Key) != nil
		if wanted && len(v.node.Members) < sh.size.most {
			add(m.optional(v, property))
		} else {
			rest = append(rest, property)
		}
	}
	// An empty object is seldom what a server wants, and vanishes from a query.
	least := sh.size.least
	if unmarked && (v.depth == 0 || v.text) {
		least = sh.size.clamp(1)
	}
	for i := 0; i < min(sh.size.least, maxValues) && !sh.closed; i++ {
		rest = append(rest, tree.Member{Key: fmt.Sprintf("key%d", i+1), Value: sh.additional})
	}
	// Free text is the least likely to depend on another field.
	if at := slices.IndexFunc(rest, func(m tree.Member) bool { return snake(m.Key) == "description" }); at > 0 {
		rest = slices.Concat(rest[at:at+1], rest[:at], rest[at+1:])
	}
	for _, property := range rest {
		if len(v.node.Members) < least {
			add(m.optional(v, property))
		}
	}
	if !sh.size.holds(len(v.node.Members)) {
		v.node = nil
	}
	return m.orGiveUp(v)
}

func (m *maker) property(of *value, property tree.Member) *value {
	at := of.member(property.Key, slices.Contains(of.shape.required, property.Key), suggestion(of, tree.Map).Get(property.Key))
	if at.fixed = property.Key == of.shape.tagName && of.shape.tag != ""; at.fixed {
		at.hint, at.nth = tree.NewString(of.shape.tag), 0
	}
	v := m.value(property.Value, at)
	if v != nil && guard.Sensitive(of.Name) && v.origin == madeUp && v.Type == "string" && v.shape.enum == nil {
		return m.ask(v, "{{secret:"+secretName(of.Name+"_"+v.Name)+"}}", neverMadeUp)
	}
	return v
}

// optional makes a property that may be left out, or returns nil if it had better be.
func (m *maker) optional(of *value, property tree.Member) *value {
	if m.isReadOnly(property.Value) {
		return nil
	}
	if v := m.property(of, property); v.isFree() && !v.unmade {
		return v
	}
	return nil
}

func (m *maker) isReadOnly(schema *tree.Node) bool {
	shapes := m.shapes(schema)
	return len(shapes) > 0 && shapes[0].readOnly
}

// isPlainlyNeeded reports whether a server is likely to want a property that the document does not require.
func (m *maker) isPlainlyNeeded(of *value, property tree.Member, unmarked bool) bool {
	shapes := m.shapes(property.Value)
	if len(shapes) == 0 {
		return false
	}
	sh, name := shapes[0], snake(property.Key)
	if of.parts && m.isFile(property.Value) {
		return true
	}
	if !unmarked {
		return false
	}
	said := strings.ToLower(sh.description)
	if strings.HasPrefix(said, "required") || strings.Contains(said, "必填") && !strings.Contains(said, "非必填") {
		return true
	}
	if m.writes && endsIn(name, "redirect_uri redirect_uris") { // OAuth asks every client for one
		return true
	}
	if !m.writes || !sh.allows("string") {
		return false
	}
	// repo_name is needed, but default_branch_name is a setting.
	return strings.Count(name, "_") <= 1 && endsIn(name, "name username title 名称 标题 用户名") ||
		!strings.Contains(name, "_") && endsIn(name, contentNames+" email code key")
}

// list makes a list of count items, or an empty one if that is allowed and its items cannot be made.
func (m *maker) list(v *value, count int) *value {
	sh := v.shape
	v.node = tree.NewList()
	hints := itemsOf(suggestion(v, tree.List))
	for i := range max(count, min(len(sh.prefix), sh.count.most)) {
		at, schema := v.spot, sh.items
		at.Place, at.depth, at.hint = fmt.Sprintf("%s[%d]", v.Place, i), v.depth+1, nil
		if i < len(sh.prefix) {
			schema = sh.prefix[i]
		}
		if len(hints) > 0 {
			at.hint = hints[i%len(hints)]
		} else if v.hint != nil && v.hint.IsScalar() {
			at.hint = v.hint
		}
		item := m.item(v, schema, at, i)
		if i >= sh.count.least && len(item.needs) > 0 && (item.unmade || !v.Required) && !v.text {
			break
		}
		if item.node == nil {
			if len(v.children) > 0 && i >= sh.count.least {
				break
			}
			return m.withoutItems(v)
		}
		v.adopt(item)
		if v.node.Items = append(v.node.Items, item.node); m.room < 0 {
			return m.giveUp(v, tooLarge)
		}
	}
	return v
}

// item makes a list's next item, unlike the others if it can. It has no node if there is none to be had.
func (m *maker) item(list *value, schema *tree.Node, at spot, index int) *value {
	for attempt := range 4 {
		item := m.value(schema, at)
		switch {
		case item == nil:
			return &value{}
		case item.unmade || !holds(list.node.Items, item.node):
			return item
		case !list.shape.unique && (attempt > 0 || !item.node.IsScalar() || item.origin != madeUp):
			return item
		case item.refers():
			return &value{}
		}
		at.nth, at.full = list.nth+index+attempt, attempt > 0
	}
	return &value{}
}

// refers reports whether anything in a value is supplied from outside, and so cannot be made different.
func (v *value) refers() bool {
	return v.origin != madeUp || slices.ContainsFunc(v.children, (*value).refers)
}

func (m *maker) withoutItems(v *value) *value {
	if !v.Required {
		return nil
	}
	return m.giveUp(v, lang.Text{EN: "not enough different items could be made", ZH: "无法生成足够多的不同元素"})
}
