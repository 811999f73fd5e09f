package sample

import (
	"slices"

	"sentinel/internal/lang"
	"sentinel/internal/tree"
)

// walker finds the candidates in one parameter or body.
type walker struct {
	*Inputs
	index int // in roots
	found []candidate
}

// site is a value in its place.
type site struct {
	*value
	w             *walker
	put           func(*tree.Node) *tree.Node // returns the root with this value replaced, or left out for nil
	present       bool                        // in the valid request
	isItem, stays bool                        // stays: leaving it out would do more than that
	union, unsure bool                        // of its shape or one above it
}

// visit goes level by level, so that a large schema loses only its deepest fields.
func (w *walker) visit(top site) {
	queue := []site{top}
	for i := 0; i < len(queue) && i < maxFields; i++ {
		s := queue[i]
		s.missing()
		s.union, s.unsure = s.union || s.shape.union, s.unsure || s.shape.unsure
		if s.origin == given || s.fixed {
			continue
		}
		s.vary()
		if s.depth < variedDepth && s.shape.enum == nil && len(queue) < maxFields {
			queue = append(queue, s.inside()...)
		}
	}
}

// inside lists the first item of a list, or an object's properties, sent or not.
func (s site) inside() (sites []site) {
	if s.In == "path" || s.text && !s.keepsStructure() {
		return nil
	}
	below := func(child *value, present bool, put func(*tree.Node) *tree.Node) site {
		return site{value: child, w: s.w, present: s.present && present, union: s.union, unsure: s.unsure,
			put: func(node *tree.Node) *tree.Node { return s.put(put(node)) }}
	}
	if s.Type == "array" && len(s.children) > 0 && (!s.shape.unique || len(s.children) == 1) {
		item := below(s.children[0], true, func(node *tree.Node) *tree.Node {
			return tree.NewList(slices.Concat([]*tree.Node{node}, s.node.Items[1:])...)
		})
		item.isItem = true
		return []site{item}
	}
	if s.Type != "object" {
		return nil
	}
	member := func(child *value, present bool) {
		at := below(child, present, func(node *tree.Node) *tree.Node { return withMember(s.node, child.Name, node) })
		at.stays = len(s.children) <= s.shape.size.least || s.text && len(s.children) == 1 && !s.Required
		sites = append(sites, at)
	}
	for _, child := range s.children {
		member(child, true)
	}
	for _, property := range s.shape.properties {
		if s.node.Get(property.Key) == nil && len(s.children) < s.shape.size.most && len(sites) < maxFields {
			s.w.maker.room = maxValues
			if child := s.w.maker.optional(s.value, property); child != nil {
				member(child, false)
			}
		}
	}
	return sites
}

// keepsStructure reports whether a server can tell the parts of a value that is sent as text.
func (s site) keepsStructure() bool {
	if s.In != "body" {
		return s.depth == 0
	}
	encoding := encodingOf(s.w.Valid.MediaType)
	return encoding != asText && (s.depth == 0 && s.Type == "object" || s.depth == 1 && s.Type == "array")
}

// offer adds a candidate in which this value is node, or is left out for nil. The label's first argument is the field.
func (s site) offer(kind Kind, rule string, node *tree.Node, en, zh string, args ...any) {
	if kind == Refused && node != nil && s.text && !s.hasOneReading() {
		return
	}
	if s.In == "path" && kind == Accepted && (s.shape.enum == nil || s.w.maker.writes) {
		return // it would name another record, or none
	}
	name := lang.Plain(s.Place)
	if s.Place == "" {
		name = lang.Text{EN: "the body", ZH: "请求体"}
	}
	c := candidate{Variant: Variant{Kind: kind, Rule: rule, Field: s.Field, Label: lang.Textf(en, zh, append([]any{name}, args...)...)}}
	if c.cost = s.depth; !s.present {
		c.cost++
	}
	if s.In == "path" || s.In == "header" {
		c.cost += 2
	}
	c.request = func() (Request, bool) {
		root := s.put(node)
		if root != nil && !s.confirms(kind, root) {
			return Request{}, false
		}
		return s.w.request(map[int]*tree.Node{s.w.index: root}), true
	}
	s.w.found = append(s.w.found, c)
}

// hasOneReading reports whether a server must read this text as one type: 0 is a fine string, though it may be too small a number.
func (s site) hasOneReading() bool {
	types := slices.DeleteFunc(slices.Clone(s.shape.types), func(name string) bool { return name == "null" })
	return !s.union && (len(types) == 1 || s.shape.types == nil && s.Type == "string")
}

// confirms has the validator judge a variant where its own shape does not settle the matter.
func (s site) confirms(kind Kind, changed *tree.Node) bool {
	if kind == Survived || !s.unsure && (kind == Accepted || !s.union) {
		return true
	}
	r := s.w.roots[s.w.index]
	if valid, _ := s.w.maker.validate(r.schema, s.put(s.node)); !valid {
		return false
	}
	valid, _ := s.w.maker.validate(r.schema, changed)
	return valid == (kind == Accepted)
}

func (s site) missing() {
	switch {
	case !s.Required || s.isItem || s.stays || s.In == "path":
	case s.text && s.union: // another branch may read what is left in another way
	case s.Place == "" && s.text && len(s.shape.required) == 0: // an empty form or text is the same as none
	case s.Place == "":
		s.offer(Refused, "no-body", nil, "%s is missing", "缺少%s")
	case s.text && (s.Type == "object" && len(s.shape.required) == 0 || s.Type == "null"):
	case s.shape.fallback != nil: // frameworks fill a default in before they check
		s.offer(Survived, "missing", nil, "%s is missing, but has a default", "缺少有默认值的 %s")
	default:
		s.offer(Refused, "missing", nil, "%s is missing", "缺少 %s")
	}
}
