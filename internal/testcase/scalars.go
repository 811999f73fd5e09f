package testcase

import (
	"math"
	"strconv"
	"strings"
	"time"

	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// expand returns a scalar's text. It is not ok if it is invalid, or not known until the step is bound.
func (r *reader) expand(f *field, node *tree.Node, place template.Place) (text string, ok bool) {
	switch {
	case node.Kind == tree.List && node.Style == tree.Flow:
		r.fail(node.Position, `%s takes one value, and YAML reads a leading "[" as a list; if it is text, put it in quotes`, f.name)
	case !node.IsScalar():
		r.reject(f, node, "%s takes one value, not a list or a map", "%s 只能是单个值，不能是列表或映射", f.name)
	case node.IsBlank():
		if !r.cutAtHash(node) {
			r.fail(node.Position, `%s has no value; write "" if it is meant to be empty`, f.name)
		}
	case r.static:
		return node.Text, true
	case r.scope != nil:
		text, err := r.scope.Expand(node.Text, place)
		r.stop(err)
		return text, err == nil
	default:
		if text, ok = template.Literal(node.Text); !ok {
			r.wellFormed(node.Position, node.Text)
		}
	}
	return text, ok
}

func (r *reader) wellFormed(at tree.Position, text string) {
	if err := template.Check(text); err != nil {
		r.fail(at, "%v", err)
	}
}

// text is expand for free text, which YAML may have cut and which must say something.
func (r *reader) text(f *field, node *tree.Node, place template.Place) (string, bool) {
	plainComment := r.static && strings.HasPrefix(node.Comment, "# ") // data: users.csv # 3 rows
	if !plainComment && r.cutAtHash(node) {
		return "", false
	}
	text, ok := r.expand(f, node, place)
	if ok && !f.empty && strings.TrimSpace(text) == "" && (f.name != "key" || text != " ") {
		r.reject(f, node, "%s is empty", "%s 为空", f.name)
		return "", false
	}
	return text, ok
}

// refiner checks a text, and returns it as the struct should hold it.
type refiner func(text string) (string, error)

func (r *reader) refined(f *field, node *tree.Node, place template.Place, refine refiner) any {
	text, ok := r.text(f, node, place)
	if !ok {
		return nil
	}
	if refine == nil {
		return text
	}
	text, err := refine(text)
	if err != nil {
		r.unsuitable(f, node, err)
		return nil
	}
	return text
}

func (r *reader) unsuitable(f *field, node *tree.Node, err error) {
	r.reject(f, node, "%s: %v", "%s 的值无效：%v", f.name, err)
}

// word is expand for a value in which the spaces around it mean nothing.
func (r *reader) word(f *field, node *tree.Node) (string, bool) {
	text, ok := r.expand(f, node, template.Plain)
	return strings.TrimSpace(text), ok
}

func (r *reader) choice(f *field, node *tree.Node) any {
	word, ok := r.word(f, node)
	if !ok {
		return nil
	}
	for _, choice := range f.enum {
		if strings.EqualFold(word, choice) {
			return choice
		}
	}
	r.reject(f, node, "%[1]s cannot be %[2]q; %[3]s", "%[1]s 不能是 %[2]q，可选值：%[4]s", f.name, word, suggest(word, f.enum), strings.Join(f.enum, "、"))
	return nil
}

func (r *reader) boolean(f *field, node *tree.Node) any {
	word, ok := r.word(f, node)
	if !ok {
		return nil
	}
	switch strings.ToLower(word) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
		return false
	}
	r.reject(f, node, "%s is true or false, not %q", "%s 应为 true 或 false，而不是 %q", f.name, word)
	return nil
}

func (r *reader) integer(f *field, node *tree.Node) any {
	word, ok := r.word(f, node)
	if !ok {
		return nil
	}
	switch number, err := strconv.Atoi(strings.TrimSuffix(word, ".0")); {
	case err != nil:
		r.reject(f, node, "%s is a whole number, not %q", "%s 应为整数，而不是 %q", f.name, word)
	case number < f.min && f.max == math.MaxInt32:
		r.reject(f, node, "%s is at least %d, not %d", "%s 至少为 %d，而不是 %d", f.name, f.min, number)
	case number < f.min || number > f.max:
		r.reject(f, node, "%s is from %d to %d, not %d", "%s 应在 %d 到 %d 之间，而不是 %d", f.name, f.min, f.max, number)
	default:
		return number
	}
	return nil
}

func (r *reader) duration(f *field, node *tree.Node) any {
	word, ok := r.word(f, node)
	if !ok {
		return nil
	}
	switch length, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(word, " ", ""))); {
	case err != nil:
		r.reject(f, node, "%s is a length of time with its unit, such as 300ms, 5s or 2m, not %q", "%s 应为带单位的时长，如 300ms、5s 或 2m，而不是 %q", f.name, word)
	case length < 0 || length == 0 && !f.empty:
		r.reject(f, node, "%s must be longer than zero", "%s 必须大于零", f.name)
	default:
		return length
	}
	return nil
}

// flowName is never a template, because flows are copied into the plan before anything runs.
func (r *reader) flowName(f *field, node *tree.Node) any {
	if strings.Contains(node.Text, "{{") {
		r.fail(node.Position, "%s cannot be a template: flows are found before the run starts", f.name)
		return nil
	}
	return r.refined(f, node, template.Plain, nil)
}

// url checks what is written. What a template supplies meets the origin rule when it is sent.
func (r *reader) url(f *field, node *tree.Node) any {
	if r.file != nil && node.IsScalar() {
		if err := checkURL(node.Text); err != nil {
			r.unsuitable(f, node, err)
		}
	}
	return r.refined(f, node, template.URL, func(text string) (string, error) { return strings.TrimSpace(text), nil })
}
