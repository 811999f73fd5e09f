package testcase

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// reader fills a tagged struct from a map. A step passes through it twice, under the same rules: at load, when
// only what is literal can be checked, and when it is bound, with its templates expanded.
type reader struct {
	file  *File           // set at load; it gathers every problem
	scope *template.Scope // set when binding
	err   error           // binding's first failure

	static      bool   // the keys of a case, in which {{ is ordinary text
	step        *Step  // nil for the keys of a case
	contentType string // from the headers, once they are read
	priority    string // the first that a sentence gave
}

// Bind returns a pointer to the step's struct, with defaults applied and templates expanded. Its errors are DATA failures.
func (s Step) Bind(scope *template.Scope) (Args, error) {
	d, ok := definitionOf(s.Type)
	if !ok {
		return nil, failure.New(failure.Data, "unknown_step", "there is no step called %s", "没有名为 %s 的步骤", s.Type)
	}
	if s.Args == nil {
		s.Args = tree.NewMap()
	}
	r, args := reader{scope: scope, step: &s}, reflect.New(d.args)
	if r.fill(args, s.Args, s.Type); r.err != nil {
		return nil, r.err
	}
	return args.Interface(), nil
}

// checker is a struct with a rule that spans its fields.
type checker interface {
	check(r *reader, node *tree.Node)
}

// fill reads a map into the struct that into points to. Its owner is what messages call the map.
func (r *reader) fill(into reflect.Value, node *tree.Node, owner string) {
	fields := fieldsOf(into.Type().Elem())
	allKnown := r.knownKeys(fields, node, owner)
	var missing, either []string
	eitherGiven := false
	for i := range fields {
		f := &fields[i]
		value := f.pick(node)
		if f.either {
			either, eitherGiven = append(either, f.wanted()), eitherGiven || value != nil
		}
		switch {
		case value != nil:
			r.fitsNeighbours(f, node)
		case f.fallback != "":
			value = tree.NewString(f.fallback)
		case f.required:
			missing = append(missing, f.wanted())
		}
		if value != nil {
			store(into.Elem().Field(f.index), r.value(f, value))
		}
	}
	if len(either) > 0 && !eitherGiven {
		missing = append(missing, strings.Join(either[:len(either)-1], ", ")+" or "+either[len(either)-1])
	}
	if len(missing) > 0 && allKnown { // a misspelt key is most likely the missing one
		r.fail(node.Position, "%s needs %s", owner, strings.Join(missing, " and "))
	}
	if rules, ok := into.Interface().(checker); ok {
		rules.check(r, node)
	}
}

func (r *reader) knownKeys(fields []field, node *tree.Node, owner string) bool {
	allKnown := true
	for _, member := range node.Members {
		if !slices.ContainsFunc(fields, func(f field) bool { return f.takes(member.Key) }) {
			allKnown = false
			r.unknownKey(fields, node, member, owner)
		}
	}
	return allKnown
}

func (r *reader) unknownKey(fields []field, node *tree.Node, member tree.Member, owner string) {
	var names []string
	for _, f := range fields {
		names = append(names, f.keys()...)
	}
	isStep := r.step != nil && node == r.step.Args
	if isStep {
		names = append(names, commonKeys...)
	}
	_, namesStep := definitionOf(member.Key)
	switch key := member.Key; {
	case r.splitAtComma(node, member):
	case namesStep:
		r.failKey(member, "%s is a step: start it with \"- \" as an item of its own under steps", key)
	case isStep && slices.Contains(names, "target") && slices.ContainsFunc(fieldsOf(reflect.TypeFor[Target]()), func(f field) bool { return f.name == key }):
		r.failKey(member, "%s has no key %q; it belongs inside the target: {target: {%s: …}}", owner, key, key)
	default:
		r.failKey(member, "%s has no key %q; %s", owner, key, suggest(key, names))
	}
}

// suggest offers the nearest name, or else all of them.
func suggest(word string, names []string) string {
	const mostListed = 28
	switch nearest := tree.Nearest(word, names); {
	case nearest != "":
		return fmt.Sprintf("did you mean %q?", nearest)
	case len(names) > mostListed:
		return "docs/steps.md lists the choices"
	default:
		return "use one of " + strings.Join(names, ", ")
	}
}

func (r *reader) fitsNeighbours(f *field, node *tree.Node) {
	for _, member := range node.Members {
		if slices.Contains(f.not, member.Key) {
			r.failKey(member, "%s and %s cannot be given together; keep one", f.name, member.Key)
		}
		if member.Key == f.name && f.needs != "" && node.Get(f.needs) == nil {
			r.failKey(member, "%s needs %s beside it", f.name, f.needs)
		}
	}
}

// value reads one field. Where a list is allowed, a single value is a list of one.
func (r *reader) value(f *field, node *tree.Node) any {
	if !f.list {
		return f.kind.read(r, f, node)
	}
	var texts []string
	items := r.items(node)
	if len(items) == 0 && f.required {
		r.reject(f, node, "%s is an empty list", "%s 是空列表", f.name)
	}
	for _, item := range items {
		if text, ok := f.kind.read(r, f, item).(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

func (r *reader) items(node *tree.Node) []*tree.Node {
	if node = r.unfolded(node); node.Kind == tree.List {
		return node.Items
	}
	return []*tree.Node{node}
}

// unfolded replaces a whole template by its value if that is a list or a map, spelled so that it is not expanded again.
func (r *reader) unfolded(node *tree.Node) *tree.Node {
	if r.scope == nil || !template.IsWhole(node.Text) {
		return node
	}
	if value, err := r.scope.Node(node); err == nil && !value.IsScalar() {
		return template.EscapeNode(value)
	}
	return node
}

// fail reports a fault in how something is written.
func (r *reader) fail(at tree.Position, format string, args ...any) {
	r.failOver(at, 0, format, args...)
}

func (r *reader) failKey(member tree.Member, format string, args ...any) {
	r.failOver(member.Position, len([]rune(member.Key)), format, args...)
}

func (r *reader) failOver(at tree.Position, length int, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if r.file == nil {
		r.stop(failure.New(failure.Data, "invalid_step", "the step is invalid: %s", "步骤无效：%s", message))
		return
	}
	source := r.file.Source(at, length)
	if r.step != nil && (at.Line == 0 || r.step.Source.Clause != "") {
		source = r.step.Source
	}
	r.file.Problems = append(r.file.Problems, Problem{Source: source, Message: message})
}

// reject reports a value that does not suit its field, which a template may reveal only at run time.
func (r *reader) reject(f *field, node *tree.Node, en, zh string, args ...any) {
	cause := lang.Textf(en, zh, args...)
	if r.file != nil {
		r.fail(node.Position, "%s", cause.EN)
		return
	}
	problem := &failure.Failure{Class: failure.Data, Code: "unusable_value", Summary: cause}
	node.Walk(func(n *tree.Node) {
		if r.scope.Reveals(n.Text) {
			problem.Summary = lang.Textf("a secret value does not suit %s", "机密值不能用作 %s", f.name)
		}
	})
	if _, literal := template.Literal(node.Text); !literal {
		problem = problem.With("written", "原文", lang.Plain(node.Text))
	}
	r.stop(problem)
}

func (r *reader) stop(err error) {
	if r.err == nil {
		r.err = err
	}
}
