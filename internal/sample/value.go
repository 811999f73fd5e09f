package sample

import (
	"cmp"
	"slices"
	"strings"

	"sentinel/internal/datastore"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

const (
	maxValues = 3000 // made for one parameter, body or variant
	maxDepth  = 16
)

var (
	unmet       = lang.Text{EN: "no value that was tried meets all its conditions", ZH: "尝试过的值都不能满足其全部条件"}
	neverMadeUp = lang.Text{EN: "a secret is never made up", ZH: "机密值不会自动生成"}
	tooLarge    = lang.Text{EN: "it is too large or too deep to make up", ZH: "它太大或嵌套太深，无法自动生成"}
)

// maker makes one operation's values. They are plain JSON, which the validator can judge; spell turns them into what is sent.
type maker struct {
	*Sampler
	refer           Refer
	writes, signsIn bool
	subject         string                    // the operation's path, in lower case
	spelled         map[*tree.Node]*tree.Node // what is sent in place of a node
	trail           []*shape
	room            int
}

// spot is a field, with what decides its value besides its schema.
type spot struct {
	Field
	hint   *tree.Node // from an example of what holds it
	depth  int
	nth    int  // tells the items of a list apart
	text   bool // it is sent as text, so it has no type of its own
	parts  bool // it is in a multipart body
	full   bool // optional properties are wanted too
	record bool // it names a record that is read or changed
	fixed  bool // it is a discriminator
}

func (at spot) member(name string, required bool, hint *tree.Node) spot {
	at.Field = Field{In: at.In, Place: strings.TrimPrefix(at.Place+"."+name, "."), Name: name, Parent: at.Name, Required: required}
	at.hint, at.depth, at.full = hint, at.depth+1, at.full && at.depth == 0
	return at
}

// origin is where a value came from, which decides how it may be varied.
type origin uint8

const (
	madeUp   origin = iota
	referred        // it names a record
	given           // a person gives it, or it is a file
)

type value struct {
	spot
	schema   *tree.Node
	shape    *shape
	node     *tree.Node
	origin   origin
	children []*value
	needs    []Need
	unmade   bool // it, or something in it, has no valid stand-in
}

func (v *value) adopt(child *value) {
	v.children, v.needs, v.unmade = append(v.children, child), append(v.needs, child.needs...), v.unmade || child.unmade
}

// isFree reports whether a value is there and asks nothing of a person.
func (v *value) isFree() bool { return v != nil && len(v.needs) == 0 }

// start makes a value with a new allowance of work.
func (m *maker) start(schema *tree.Node, at spot) *value {
	m.room = maxValues
	return m.value(schema, at)
}

// value makes the first of a schema's shapes that needs least. It returns nil only for an optional value that is better left out.
func (m *maker) value(schema *tree.Node, at spot) *value {
	var best *value
	for _, sh := range m.shapes(schema) {
		v := m.shaped(schema, sh, at)
		if v == nil || v.isFree() {
			return v
		}
		if best == nil || best.unmade && !v.unmade {
			best = v
		}
	}
	if best == nil {
		return m.giveUp(&value{spot: at, shape: merge(nil)}, lang.Text{EN: "its schema allows no value", ZH: "其 schema 不允许任何值"})
	}
	return best
}

func (m *maker) shaped(schema *tree.Node, sh *shape, at spot) *value {
	at.Type = kindOf(sh, at)
	v := m.build(&value{spot: at, schema: schema, shape: sh})
	if v == nil || v.unmade || !sh.unsure {
		return v
	}
	// Another value, or more properties, may tell the branches of a oneOf apart, or get past a not.
	for attempt := 1; ; attempt++ {
		if !v.unmade {
			if valid, known := m.validate(schema, v.node); valid || !known {
				return v
			}
		}
		other := at
		other.full, other.nth = attempt == 1, at.nth+attempt-1
		if v = m.build(&value{spot: other, schema: schema, shape: sh}); v == nil || attempt == 4 {
			return m.giveUp(&value{spot: at, shape: sh}, unmet)
		}
	}
}

func kindOf(sh *shape, at spot) string {
	if i := slices.IndexFunc(sh.types, func(name string) bool { return name != "null" }); i >= 0 {
		return sh.types[i]
	}
	switch suggested := append(slices.Clone(sh.enum), examples(sh, at)...); {
	case sh.types != nil:
		return "null"
	case sh.implied != "":
		return sh.implied
	case len(suggested) > 0:
		return typeOf(suggested[0])
	case at.Place == "" && !at.text:
		return "object"
	}
	return "string"
}

func (m *maker) build(v *value) *value {
	sh := v.shape
	if m.room--; m.room < 0 || v.depth > maxDepth {
		return m.giveUp(v, tooLarge)
	}
	switch {
	case sh.enum != nil:
		v.node = m.choice(sh, v.spot)
	case v.Type == "null":
		v.node = null()
	case v.Type == "object":
		return m.object(v)
	case v.Type == "array" && sh.count.least > sh.count.most:
	case v.Type == "array":
		return m.list(v, sh.count.clamp(1))
	case v.Type == "boolean":
		v.node = m.scalar(sh, v.spot)
	default:
		return m.leaf(v)
	}
	return m.orGiveUp(v)
}

// leaf makes a text or a number, which may be a file, a secret or a record's name.
func (m *maker) leaf(v *value) *value {
	v.record = v.In == "path" || m.writes && v.In != "header" && v.In != "cookie" && endsIn(snake(v.Name), idNames)
	v.node = m.scalar(v.shape, v.spot)
	secret := v.shape.format == "password" || guard.Sensitive(v.Name)
	if v.parts && v.shape.format == "binary" {
		v.origin, v.node = given, tree.NewString("")
		m.spelled[v.node] = tree.NewMap().Set("file", tree.NewString(uploadFor(v.Name)))
		return v
	}
	if v.fixed && m.breaksOnly(v.shape, v.hint) {
		v.origin, v.node = given, tree.NewString(v.hint.Text)
		return v
	}
	if m.refer != nil && v.Place != "" && (!secret || v.In == "path") {
		switch text := m.refer(v.Field); {
		case text == Omit && !v.Required:
			return nil
		case text != "" && text != Omit:
			return m.supply(v, referred, text)
		}
	}
	switch name := snake(v.Name); {
	case secret:
		return m.ask(v, "{{secret:"+secretName(v.Name)+"}}", neverMadeUp)
	case m.writes && isKeyMaterial(v):
		return m.ask(v, "{{var:test_"+name+"}}", encoded)
	case m.signsIn && v.In != "path" && endsIn(name, accountNames):
		m.ask(v, "{{var:"+name+"}}", lang.Text{EN: "signing in takes a real account", ZH: "登录需要真实的账号"}).origin = referred
		return v
	case v.record && !v.Required:
		return nil
	case v.record && v.node != nil:
		v.origin = referred
	}
	return m.orGiveUp(v)
}

func (m *maker) orGiveUp(v *value) *value {
	switch {
	case v.node != nil:
		return v
	case len(v.shape.patterns) > 0:
		return m.giveUp(v, lang.Textf("no safe text was found that matches %s", "找不到匹配 %s 的安全文本", v.shape.patterns[0]))
	}
	return m.giveUp(v, lang.Text{EN: "no value was found within its limits", ZH: "找不到符合其限制的值"})
}

func (m *maker) giveUp(v *value, why lang.Text) *value {
	v.node, v.children, v.needs, v.unmade = nil, nil, nil, true
	return m.ask(v, "{{var:"+cmp.Or(datastore.NameFor(v.Parent, v.Name), "body")+"}}", why)
}

func (m *maker) ask(v *value, text string, why lang.Text) *value {
	v.needs = []Need{{v.Field, text, why}}
	return m.supply(v, given, text)
}

// supply has a template sent in a value's place.
func (m *maker) supply(v *value, from origin, text string) *value {
	if !v.text && template.IsWhole(text) && !strings.Contains(text, "|") {
		filter := "|json"
		switch v.Type {
		case "integer", "number":
			filter = "|number"
		case "string", "":
			if filter = "|text"; strings.Contains(text, ":") { // every source gives text
				filter = ""
			}
		}
		text = strings.TrimSuffix(text, "}}") + filter + "}}"
	}
	if v.node == nil {
		v.node, v.unmade = null(), true
	}
	v.origin, v.node = from, m.standFor(v.node, text)
	return v
}

func (m *maker) standFor(node *tree.Node, text string) *tree.Node {
	m.spelled[node] = tree.NewString(text)
	return node
}

// spell returns what is sent for a value.
func (m *maker) spell(node *tree.Node) *tree.Node {
	if spelled, ok := m.spelled[node]; ok {
		return spelled
	}
	out := &tree.Node{Kind: node.Kind, Text: template.Escape(node.Text)}
	for _, item := range node.Items {
		out.Items = append(out.Items, m.spell(item))
	}
	for _, member := range node.Members {
		out.Members = append(out.Members, tree.Member{Key: template.Escape(member.Key), Value: m.spell(member.Value)})
	}
	return out
}
