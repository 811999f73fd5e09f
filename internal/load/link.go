package load

import (
	"fmt"
	"slices"
	"strings"

	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// linkCase finds a case's flows. The plan holds a copy of a flow for each use, so room is how many more nodes the file may grow by.
func (l *loader) linkCase(draft testcase.Draft, dir string, room *int) {
	fitted := *room >= 0
	if draft.LoginName != "" {
		draft.Login = l.use(draft.LoginName, dir, draft.LoginSource)
		*room -= l.sizes[draft.Login]
	}
	for _, steps := range [][]testcase.Step{draft.Setup, draft.Steps, draft.Cleanup} {
		*room -= l.linkSteps(steps)
	}
	if fitted && *room < 0 {
		l.report(testcase.Source{File: draft.File, Line: draft.Line},
			fmt.Sprintf("with its flows copied in, the file grows to more than %d nodes at this case (the setting limits.nodes)", l.options.Limits.Nodes))
	}
}

// linkSteps returns how many nodes the steps' flows add, counting no further than just past the limit.
func (l *loader) linkSteps(steps []testcase.Step) (size int) {
	for i := range steps {
		step := &steps[i]
		if name := step.FlowName(); name != "" && !strings.Contains(name, "{{") {
			step.Flow = l.use(name, step.Dir, step.Source)
			size = min(size+l.sizes[step.Flow], l.options.Limits.Nodes+1)
			l.checkWith(step)
		}
	}
	return size
}

// use returns a linked flow, or nil once it has reported why there is none.
func (l *loader) use(name, dir string, source testcase.Source) *testcase.Flow {
	flow := l.findFlow(name, dir, source)
	if flow == nil {
		return nil
	}
	if start := slices.Index(l.using, flow); start >= 0 {
		var circle strings.Builder
		for _, outer := range l.using[start:] {
			circle.WriteString(outer.Name + " → ")
		}
		l.report(source, "these flows use each other in a circle: "+circle.String()+flow.Name)
		return nil
	}
	if len(l.using) >= l.options.Limits.Depth {
		l.report(source, fmt.Sprintf("flows are nested more than %d levels deep (the setting limits.depth)", l.options.Limits.Depth))
		return nil
	}
	l.linkFlow(flow)
	return flow
}

func (l *loader) linkFlow(flow *testcase.Flow) {
	if _, linked := l.sizes[flow]; linked {
		return
	}
	l.using = append(l.using, flow)
	size := l.linkSteps(flow.Steps)
	l.using = l.using[:len(l.using)-1]
	for _, step := range flow.Steps {
		step.Args.Walk(func(n *tree.Node) { size += 1 + len(n.Members) })
	}
	l.sizes[flow] = size
}

// checkWith catches a misspelt variable, for which the flow would quietly use its default.
func (l *loader) checkWith(step *testcase.Step) {
	with := step.Args.Get("with")
	if with == nil || step.Flow == nil || step.Flow.Vars == nil {
		return
	}
	var used, unset []string
	testcase.Trees(func(node *tree.Node) { used = append(used, template.Names(node)...) }, []testcase.Step{{Flow: step.Flow}})
	for _, member := range step.Flow.Vars.Members {
		if with.Get(member.Key) == nil {
			unset = append(unset, member.Key)
		}
	}
	for _, member := range with.Members {
		if slices.Contains(used, member.Key) || step.Flow.Vars.Get(member.Key) != nil {
			continue
		}
		if nearest := tree.Nearest(member.Key, unset); nearest != "" {
			l.report(step.Source, fmt.Sprintf("the flow %s never uses %q; did you mean %q?", step.Flow.Name, member.Key, nearest))
		}
	}
}
