package testcase

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"time"

	"sentinel/internal/sentence"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// stepOptions are the keys that every step takes.
type stepOptions struct {
	Timeout   time.Duration `arg:"timeout" doc:"How long this step may wait, in place of the case's timeout."`
	Covers    []string      `arg:"covers" doc:"The acceptance criteria that this step checks."`
	IfSet     string        `arg:"if_set" is:"variable" doc:"Under cleanup only: take this step only if a step has set that variable."`
	UnlessSet string        `arg:"unless_set" is:"variable" doc:"Under cleanup only: pass over this step if a step has set that variable."`
}

var commonKeys = []string{"timeout", "covers", "if_set", "unless_set"}

func (r *reader) steps(f *field, node *tree.Node) any {
	switch {
	case node.Kind != tree.List && !node.IsBlank():
		r.fail(node.Position, `%s is a list: start each step on a line of its own with "- "`, f.name)
	case len(node.Items) == 0 && (f.required || f.name == "until"):
		r.fail(node.Position, "%s is empty", f.name)
	}
	steps := make([]Step, 0, len(node.Items))
	for i, item := range node.Items {
		for _, step := range r.item(item) {
			step.Item = i
			steps = append(steps, step)
		}
	}
	for _, step := range steps {
		if step.Needed != (Condition{}) && f.name != "cleanup" {
			r.file.Report(step.Source, "if_set and unless_set go only on a step of a case's cleanup, since a check that may be passed over proves nothing")
		}
	}
	return steps
}

func (r *reader) untilSteps(f *field, node *tree.Node) any {
	if r.file == nil {
		return r.step.Until
	}
	if node.Kind != tree.List && !node.IsBlank() {
		node = tree.NewList(node)
	}
	r.step.Until, _ = r.steps(f, node).([]Step)
	long := tree.NewList()
	for _, step := range r.step.Until {
		if !step.has(onResponse) {
			r.file.Report(step.Source, "until takes only assertions on the response, such as ASSERT_STATUS and ASSERT_JSON_PATH, not %s", step.Type)
		}
		long.Items = append(long.Items, step.node())
	}
	r.step.Args.Set(f.name, long)
	return r.step.Until
}

// item reads one item of a list of steps: a step's name with its arguments, a bare name, or a sentence.
func (r *reader) item(node *tree.Node) []Step {
	switch {
	case node.Kind == tree.Map && len(node.Members) > 0:
		return r.written(node)
	case node.Kind == tree.List:
		r.fail(node.Position, `YAML reads a leading "[" or a second "- " as a list; if this is a sentence, put all of it in single quotes`)
		return nil
	}
	if d, ok := definitionOf(node.Text); ok {
		args := &tree.Node{Kind: tree.Map, Position: node.Position}
		return []Step{r.newStep(d, args, r.file.Source(node.Position, 0))}
	}
	if r.cutAtHash(node) || r.misusedName(node) {
		return nil
	}
	steps := r.sentence(node.Text, node.Position)
	if mayGoOn(node.Comment) && endsInExpectation(node.Text, steps) {
		r.failCut(node)
	}
	return steps
}

func (r *reader) written(node *tree.Node) []Step {
	named := slices.IndexFunc(node.Members, func(member tree.Member) bool { _, ok := definitionOf(member.Key); return ok })
	if named < 0 {
		r.unknownStep(node.Members[0])
		return nil
	}
	member := node.Members[named]
	d, _ := definitionOf(member.Key)
	if len(node.Members) > 1 {
		stray := node.Members[1-min(named, 1)]
		if _, isStep := definitionOf(stray.Key); isStep {
			r.failKey(stray, `each step is an item of its own: put "- " before %s`, stray.Key)
		} else if !r.splitAtComma(node, stray) {
			r.failKey(stray, "%s belongs inside %s: indent it further, or write %s: {…, %s: …}", stray.Key, d.name, d.name, stray.Key)
		}
		return nil
	}
	args, ok := r.longForm(d, member)
	if !ok {
		return nil
	}
	at := member.Value.Position
	if at.Line != member.Line || member.Value.IsBlank() {
		at = member.Position
	}
	return []Step{r.newStep(d, args, r.file.Source(at, 0))}
}

// longForm returns a step's arguments as a map whose position is that of the step's name.
func (r *reader) longForm(d definition, member tree.Member) (*tree.Node, bool) {
	value := member.Value
	args := &tree.Node{Kind: tree.Map, Style: value.Style, Members: value.Members, Position: member.Position}
	fields := fieldsOf(d.args)
	short := slices.IndexFunc(fields, func(f field) bool { return f.short })
	switch {
	case value.Kind == tree.Map:
	case value.IsBlank():
		return args, len(fields) == 0 || !r.cutAtHash(value)
	case short >= 0:
		args.Members = []tree.Member{{Key: fields[short].name, Value: value, Position: value.Position}}
	case value.Kind == tree.Null:
	case len(fields) == 0:
		r.fail(value.Position, `%s takes no value; write "- %s" alone`, d.name, d.name)
		return nil, false
	default:
		var keys []string
		for _, f := range fields {
			if f.required || len(keys) == 0 {
				keys = append(keys, f.name+": …")
			}
		}
		r.fail(value.Position, "%s takes a map, such as {%s}", d.name, strings.Join(keys, ", "))
		return nil, false
	}
	return args, true
}

// newStep checks a step's arguments and keeps a copy of them, because an alias may share the original.
func (r *reader) newStep(d definition, written *tree.Node, source Source) Step {
	args := &tree.Node{Kind: tree.Map, Style: written.Style, Position: written.Position}
	step := Step{Type: d.name, Args: args, Dir: r.file.Dir, Disk: r.file.options.Disk, Source: source}
	own := reader{file: r.file, step: &step}
	var common []tree.Member
	for _, member := range written.Members {
		if slices.Contains(commonKeys, member.Key) {
			common = append(common, member)
		} else {
			args.Members = append(args.Members, member)
		}
	}
	if len(common) > 0 {
		var options stepOptions
		static := reader{file: r.file, step: &step, static: true}
		static.fill(reflect.ValueOf(&options), &tree.Node{Kind: tree.Map, Members: common}, d.name)
		step.Timeout, step.Covers, step.Needed = options.Timeout, options.Covers, Condition{options.IfSet, options.UnlessSet}
	}
	if d.name == "API_REQUEST" || d.name == "PROBE_API" {
		own.splitMethod(args)
	}
	own.fill(reflect.New(d.args), args, d.name)
	return step
}

// splitMethod turns url: POST /orders into a method and a URL.
func (r *reader) splitMethod(args *tree.Node) {
	url := args.Get("url")
	if url == nil {
		return
	}
	text := strings.TrimSpace(url.Text)
	end := strings.IndexFunc(text, isNotStepLetter)
	if strings.HasPrefix(text, "{{") {
		end = strings.Index(text, "}}") + len("}}")
	}
	if end <= 0 || strings.TrimSpace(text[end:]) == text[end:] {
		return
	}
	method, rest := *url, *url
	method.Text, method.Comment, rest.Text = text[:end], "", strings.TrimSpace(text[end:])
	if !template.IsWhole(method.Text) {
		method.Text = strings.ToUpper(method.Text)
	}
	if given := args.Get("method"); given != nil && !strings.EqualFold(given.Text, method.Text) {
		r.fail(given.Position, "method says %s, but url starts with %s; keep one", given.Text, method.Text)
	} else if given == nil {
		args.Members = slices.Insert(args.Members, 0, tree.Member{Key: "method", Value: &method, Position: url.Position})
	}
	args.Set("url", &rest)
}

// sentence compiles text that was written at a position, and checks its clauses like any other steps.
func (r *reader) sentence(text string, at tree.Position) []Step {
	compiled := sentence.Compile(text)
	if len(compiled.Clauses) == 0 {
		r.fail(at, "this step is empty")
	}
	r.priority = cmp.Or(r.priority, compiled.Priority)
	steps := make([]Step, 0, len(compiled.Clauses))
	finder := clauseFinder{file: r.file, next: at, lastLine: at.Line + len(strings.Fields(text))}
	var source Source
	for i, clause := range compiled.Clauses {
		if i == 0 || clause.Start != compiled.Clauses[i-1].Start {
			source = finder.find(text[clause.Start:clause.End])
		}
		// Prose that is left to a person may hold braces that were never meant as a template.
		if message := clause.Args.Get("message"); message != nil && template.Check(message.Text) != nil && !strings.Contains(message.Text, "{{secret") {
			clause.Args.Set("message", template.EscapeNode(message))
		}
		d, known := definitionOf(clause.Type)
		if !known {
			r.file.Report(source, "there is no step %s", clause.Type)
			continue
		}
		steps = append(steps, r.newStep(d, clause.Args, source))
	}
	return steps
}

// Sentence compiles a sentence that starts at a position of the file. Its faults join the file's problems.
func (f *File) Sentence(text string, at tree.Position) []Step {
	return (&reader{file: f}).sentence(text, at)
}

// FromSentence compiles a sentence that belongs to no file. Its error is Problems.
func FromSentence(text string) ([]Step, error) { return FromSentenceOn(Disk{}, text) }

// FromSentenceOn is FromSentence for a sentence that stands at the top of a confined folder.
func FromSentenceOn(disk Disk, text string) ([]Step, error) {
	file := NewFile("sentence", disk.Confined, text, FileOptions{Disk: disk})
	if steps := file.Sentence(text, tree.Position{Line: 1, Column: 1}); len(file.Problems) == 0 {
		return steps, nil
	}
	return nil, file.Problems
}
