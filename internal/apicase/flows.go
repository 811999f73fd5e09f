package apicase

import (
	"strings"

	"sentinel/internal/draft"
	"sentinel/internal/lang"
	"sentinel/internal/tree"
)

const flowFolder = "flows/"

// flowOf names the flow of a valid call. Its file is written last, when it is known which fields other requests need.
func (g *generator) flowOf(c *call) string {
	if c.flow == "" {
		name := "valid-" + stem(c.route)
		if c.creates != nil && c.creates.of.create == c.route {
			name = draft.FileName("create " + strings.ReplaceAll(c.creates.of.name, "_", " "))
		}
		c.flow = g.fileNames.Take(flowFolder + name + ".flow.yaml")
		g.flows = append(g.flows, c)
	}
	return "../" + c.flow
}

func (g *generator) validFlow(c *call) draft.File {
	p := g.newPlan("new_")
	steps, _ := p.send(c, g.valid(c), "", false)
	g.addUploads(flowFolder, p.uploads)
	steps = append(steps, g.worked(c.route)...)
	comment := lang.Textf("A valid call of %s.", "%s 的一次有效调用。", c.Name())
	if c.creates != nil {
		comment = lang.Textf("Creates a record with %s. Cases that need one are BLOCKED if this fails.",
			"用 %s 创建一条记录。失败时，依赖它的用例为 BLOCKED。", c.Name())
		steps = append(steps, g.keepExtras(c.route, c.creates.of, func(extra *value) bool { return extra.used })...)
	}
	return g.flowFile(c.flow, comment, p.vars, steps)
}

// keepExtras takes fields other than the keys from a route's answer.
func (g *generator) keepExtras(r *route, of *resource, wanted func(*value) bool) (steps []*tree.Node) {
	for _, extra := range of.extras {
		if field, key := g.field(g.record(r), extra.field); key != "" && wanted(extra) {
			steps = append(steps, step("EXTRACT_VARIABLE", line("name", extra.variable, "path", field.path)))
		}
	}
	return steps
}

// removalFlow names the flow that deletes a record, which may be gone already.
func (g *generator) removalFlow(r *route) string {
	if g.removals[r] == "" {
		name := "undo " + stem(r)
		statuses := []string{"2xx", "400", "404", "405", "409", "410", "422"} // a link that is not there is refused in many ways
		if own := r.last().own; own.remove == r && own.name != "" {
			name, statuses = "delete "+strings.ReplaceAll(own.name, "_", " "), []string{"2xx", "404", "410"}
		}
		g.removals[r] = g.fileNames.Take(flowFolder + draft.FileName(name) + ".flow.yaml")
		steps := []*tree.Node{requestStep(arguments(g.valid(g.call(r, made)))), statusStep(statuses...)}
		comment := lang.Textf("Cleans up with %s. What is gone already is fine.", "用 %s 清理。记录已不存在也算成功。", r.Name())
		g.files = append(g.files, g.flowFile(g.removals[r], comment, tree.NewMap(), steps))
	}
	return "../" + g.removals[r]
}

func (g *generator) flowFile(name string, comment lang.Text, vars *tree.Node, steps []*tree.Node) draft.File {
	flow := tree.NewMap().Set("name", tree.NewString(strings.TrimSuffix(strings.TrimPrefix(name, flowFolder), ".flow.yaml")))
	if len(vars.Members) > 0 {
		flow.Set("vars", vars)
	}
	return draft.File{Name: name, Comment: comment.In(g.language), Documents: []*tree.Node{flow.Set("steps", tree.NewList(steps...))}}
}
