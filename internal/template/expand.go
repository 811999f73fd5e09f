package template

import (
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/tree"
)

// maxExpansion stops vars that double each other from filling the memory.
const maxExpansion = 64 << 20

// part is a piece with its value.
type part struct {
	piece
	value *tree.Node // nil for literal text
	shown string     // the literal text, or the value as text
}

// Text expands text with no escaping. A list or a map appears as JSON.
func (s *Scope) Text(text string) (string, error) { return s.Expand(text, Plain) }

// Expand expands text, escaping each value for the place that the text is written for.
func (s *Scope) Expand(text string, place Place) (string, error) {
	if !strings.Contains(text, "{{") {
		return text, nil
	}
	pieces, err := parse(text)
	if err != nil {
		return "", failure.New(failure.Data, "malformed_template", "a template is malformed: %v", "模板格式有误：%v", err)
	}
	parts, size := make([]part, len(pieces)), 0
	for i, p := range pieces {
		parts[i] = part{piece: p, shown: p.text}
		if p.isLiteral() {
			continue
		}
		if parts[i].value, err = s.evaluate(p); err != nil {
			return "", err
		}
		parts[i].shown = asText(parts[i].value)
		if size += len(parts[i].shown); size > maxExpansion {
			return "", tooLarge()
		}
	}
	return place(parts)
}

// Node expands the keys and texts of a tree into a new one. A text that is one whole template takes its value's type.
func (s *Scope) Node(node *tree.Node) (*tree.Node, error) {
	room := maxExpansion
	return s.node(node, &room)
}

func (s *Scope) node(node *tree.Node, room *int) (expanded *tree.Node, err error) {
	switch node.Kind {
	case tree.String:
		return s.scalar(node, room)
	case tree.List:
		expanded = tree.NewList(make([]*tree.Node, len(node.Items))...)
		for i, item := range node.Items {
			if expanded.Items[i], err = s.node(item, room); err != nil {
				return nil, err
			}
		}
		return expanded, nil
	case tree.Map:
		return s.members(node, room)
	default:
		return node, nil
	}
}

func (s *Scope) scalar(node *tree.Node, room *int) (value *tree.Node, err error) {
	if !strings.Contains(node.Text, "{{") {
		return node, nil
	}
	if p, ok := whole(node.Text); ok {
		value, err = s.evaluate(p)
	} else {
		value = tree.NewString("")
		value.Text, err = s.Text(node.Text)
	}
	if err != nil {
		return nil, err
	}
	const nodeCost = 16
	value.Walk(func(n *tree.Node) { *room -= nodeCost + len(n.Text) })
	if *room < 0 {
		return nil, tooLarge()
	}
	return value, nil
}

func (s *Scope) members(node *tree.Node, room *int) (*tree.Node, error) {
	expanded, written := tree.NewMap(), make(map[string]string, len(node.Members))
	for _, member := range node.Members {
		key, err := s.scalar(tree.NewString(member.Key), room)
		if err != nil {
			return nil, err
		}
		name := asText(key)
		if earlier, ok := written[name]; ok {
			return nil, failure.New(failure.Data, "repeated_key", "the keys “%s” and “%s” turn out the same", "键“%s”和“%s”展开后相同", earlier, member.Key)
		}
		written[name] = member.Key
		value, err := s.node(member.Value, room)
		if err != nil {
			return nil, err
		}
		expanded.Members = append(expanded.Members, tree.Member{Key: name, Value: value})
	}
	return expanded, nil
}

func tooLarge() error {
	return failure.New(failure.Data, "too_large", "the templates expand to more than %d MB", "模板展开后超过 %d MB", maxExpansion>>20)
}

func asText(value *tree.Node) string {
	if value.IsScalar() {
		return value.Text
	}
	return string(value.AppendJSON(nil))
}

// filters turn a value into another type, or return nil.
var filters = map[string]func(*tree.Node) *tree.Node{
	"text": func(value *tree.Node) *tree.Node { return tree.NewString(asText(value)) },
	"number": func(value *tree.Node) *tree.Node {
		if text := strings.TrimSpace(value.Text); tree.IsNumber(text) {
			return tree.NewNumber(text)
		}
		return nil
	},
	"json": func(value *tree.Node) *tree.Node {
		if value.Kind != tree.String {
			return value
		}
		text := strings.TrimSpace(value.Text)
		if text == "TRUE" || text == "FALSE" { // as spreadsheets show them
			text = strings.ToLower(text)
		}
		parsed, _ := tree.ParseJSON(text)
		return parsed
	},
}

func (s *Scope) evaluate(p piece) (*tree.Node, error) {
	value, err := s.read(p)
	if err != nil {
		return nil, err
	}
	for _, name := range p.filters {
		filtered := filters[name](value)
		if filtered == nil {
			return nil, s.unfit(p, name, value)
		}
		value = filtered
	}
	return value, nil
}

func (s *Scope) unfit(p piece, filter string, value *tree.Node) error {
	shown := lang.Textf("“%.80s”", "“%.80s”", asText(value))
	if s.holdsSecret(value) {
		shown = lang.Text{EN: "the secret value", ZH: "该机密值"}
	}
	if filter == "json" {
		return failure.New(failure.Data, "not_json", "%s: %s is not JSON", "%s：%s不是 JSON", p.text, shown)
	}
	return failure.New(failure.Data, "not_a_number", "%s: %s is not a number", "%s：%s不是数字", p.text, shown).
		Try("write it like 1234.5, with no leading zeros, units or thousands separators", "请写成 1234.5 的形式，不带前导零、单位或千位分隔符")
}
