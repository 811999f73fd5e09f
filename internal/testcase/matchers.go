package testcase

import (
	"encoding/json"
	"slices"

	"sentinel/internal/match"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

func (r *reader) matchers(f *field, node *tree.Node) any {
	matchers, _ := r.matcherMap(f.mode, node)
	return match.Matchers(matchers)
}

// matcherMap reads and validates each matcher. It is complete if every operand is valid and known.
func (r *reader) matcherMap(mode match.Mode, node *tree.Node) (matchers map[string]any, complete bool) {
	matchers, complete = make(map[string]any, len(node.Members)), true
	for _, member := range node.Members {
		f := &field{name: member.Key, mode: mode, empty: true}
		operand, ok := r.operand(f, member.Value)
		complete = ok && r.suits(f, member.Value, operand) && complete
		matchers[member.Key] = operand
	}
	return matchers, complete
}

func (r *reader) suits(f *field, node *tree.Node, operand any) bool {
	err := match.Validate(f.mode, f.name, operand)
	switch {
	case err == nil:
	case operand == "":
		r.reject(f, node, "%[2]v", "%[1]s 为空，这个断言检查不了任何内容", f.name, err)
	case node.Kind == tree.List && node.Style == tree.Flow && len(node.Items) == 1 && f.mode != match.Status:
		r.fail(node.Position, `%v; YAML reads a leading "[" as a list, so put text in quotes`, err)
	default:
		r.reject(f, node, "%[2]v", "%[1]s 的值不能用于比较：%[2]v", f.name, err)
	}
	return err == nil
}

func (r *reader) operand(f *field, node *tree.Node) (operand any, ok bool) {
	switch {
	case r.cutExpectation(f, node):
		return nil, false
	case f.name == "each":
		return r.inner(f, f.mode, node)
	case f.name == "length" && node.Kind == tree.Map:
		return r.inner(f, match.Number, node)
	case f.name == "exists" || f.name == "not_empty":
		operand = r.boolean(f, node)
		return operand, operand != nil
	case f.name == "matches":
		return r.text(f, node, template.Regexp)
	case f.mode == match.Number || slices.Contains([]string{"length", "gt", "gte", "lt", "lte"}, f.name):
		return r.number(f, node)
	case f.mode != match.JSON:
		return r.oneOrMany(node, func(item *tree.Node) (any, bool) { return r.text(f, item, template.Plain) })
	case !r.given(f, node):
		return nil, false
	default:
		value := r.jsonValue(node)
		return value.Value(), value != nil
	}
}

// oneOrMany reads a value, or a list of them.
func (r *reader) oneOrMany(node *tree.Node, read func(*tree.Node) (any, bool)) (any, bool) {
	if node = r.unfolded(node); node.Kind != tree.List {
		return read(node)
	}
	values, complete := make([]any, len(node.Items)), true
	for i, item := range node.Items {
		value, ok := read(item)
		values[i], complete = value, complete && ok
	}
	return values, complete
}

// number reads a data cell such as 3 as the number that it spells. Other text is left for match to judge.
func (r *reader) number(f *field, node *tree.Node) (any, bool) {
	word, ok := r.word(f, node)
	if tree.IsNumber(word) {
		return json.Number(word), ok
	}
	return word, ok
}

// inner reads the matchers that each applies to every item, or length to a length.
func (r *reader) inner(f *field, mode match.Mode, node *tree.Node) (any, bool) {
	if node.Kind != tree.Map || len(node.Members) == 0 {
		r.fail(node.Position, "%s needs at least one matcher, as in %s: {gt: 0}", f.name, f.name)
		return nil, false
	}
	if !r.knownKeys([]field{{name: "equals", mode: mode}}, node, f.name) {
		return nil, false
	}
	return r.matcherMap(mode, node)
}

func (r *reader) status(f *field, node *tree.Node) any {
	operand, ok := r.oneOrMany(node, func(item *tree.Node) (any, bool) { return r.number(f, item) })
	if !ok || !r.suits(&field{name: "equals", mode: match.Status}, node, operand) {
		return nil
	}
	return operand
}
