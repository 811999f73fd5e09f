package openapi

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sentinel/internal/tree"
)

// definitions are the schemas that references name. They wait in a queue, so that a long chain of them needs no deep stack.
type definitions struct {
	names    map[definition]string
	taken    map[string]int
	queue    []queued
	patterns map[string]error
}

// definition identifies a schema, or with base set, what it says besides listing its subtypes.
type definition struct {
	node *tree.Node
	base bool
}

type queued struct {
	spot
	name string
	base bool
}

func newDefinitions() definitions {
	return definitions{names: map[definition]string{}, taken: map[string]int{}, patterns: map[string]error{}}
}

// refer returns a reference to a schema, which becomes a definition.
func (r *reader) refer(to spot, base bool) *tree.Node {
	name, known := r.names[definition{to.Node, base}]
	if !known {
		wanted := nameFor(to)
		if base {
			wanted += ".base"
		}
		for name = wanted; r.taken[name] > 0; name = wanted + "-" + strconv.Itoa(r.taken[wanted]) {
			r.taken[wanted]++
		}
		r.taken[name], r.names[definition{to.Node, base}] = 1, name
		r.queue = append(r.queue, queued{to, name, base})
	}
	return tree.NewMap().Set("$ref", tree.NewString(defsPrefix+name))
}

// nameFor makes a name that needs no escaping in a reference: Page«Pet» is Page_Pet_, and a schema inside Pet is Pet.owner.
func nameFor(at spot) string {
	var steps []string
	for ; at.up != nil; at = *at.up {
		isRoot := at.up.up == nil || at.up.key == "components" && at.up.up.up == nil
		if len(steps) == 0 && at.key != "schema" || !isRoot && !slices.Contains([]string{"properties", "schema", "content"}, at.key) {
			steps = append(steps, at.key)
		}
	}
	slices.Reverse(steps)
	name := cmp.Or(strings.Join(steps, "."), strings.TrimSuffix(path.Base(at.file.name), path.Ext(at.file.name)), "schema")
	return strings.Map(func(char rune) rune {
		if unicode.IsLetter(char) || unicode.IsDigit(char) || char == '.' || char == '-' {
			return char
		}
		return '_'
	}, name)
}

func (r *reader) finishDefinitions() {
	for i := 0; i < len(r.queue); i++ {
		next := r.queue[i]
		if next.base {
			next.Node = &tree.Node{Kind: tree.Map, Position: next.Position, Members: slices.Clone(next.Members)}
			next.Remove("oneOf")
			next.Remove("anyOf")
		}
		r.document.Definitions[next.name] = r.schema(next.spot)
	}
	open := map[string]bool{}
	for _, next := range r.queue {
		r.breakCircles(next.name, open, func(name string) {
			r.warn(next.spot, "the schema %q is made of itself; that part of it is not checked", "模式 %q 由它自身构成；这一部分不作检查", name)
		})
	}
}

// breakCircles drops each reference by which a schema would apply to the same value again, since no validator ends on those.
func (r *reader) breakCircles(name string, open map[string]bool, report func(name string)) {
	if _, visited := open[name]; visited {
		return
	}
	open[name] = true
	var visit func(schema *tree.Node)
	visit = func(schema *tree.Node) {
		if target := referenceIn(schema); open[target] {
			schema.Remove("$ref")
			report(target)
		} else if target != "" {
			r.breakCircles(target, open, report)
		}
		for _, member := range schema.Members {
			switch member.Key {
			case "not", "if", "then", "else":
				visit(member.Value)
			case "allOf", "anyOf", "oneOf", "dependentSchemas":
				for inner := range (spot{Node: member.Value}).children() {
					visit(inner.Node)
				}
			}
		}
	}
	visit(r.document.Definitions[name])
	open[name] = false
}

// isSubtype reports whether a parent lists a schema among its alternatives. Such a schema inherits only the rest of the parent.
func (r *reader) isSubtype(child *tree.Node, parent spot) bool {
	for _, keyword := range []string{"oneOf", "anyOf"} {
		for alternative := range parent.get(keyword).children() {
			if reference := alternative.text("$ref"); reference != "" {
				if target, _ := r.target(alternative, reference); target.Node == child {
					return true
				}
			}
		}
	}
	return false
}

// discriminate ties each alternative to its values of the discriminator, which plain JSON Schema knows nothing of.
func (r *reader) discriminate(at spot, schema *tree.Node) {
	property := at.get("discriminator").text("propertyName")
	if property == "" {
		return
	}
	values := map[*tree.Node][]*tree.Node{}
	for entry := range at.get("discriminator").get("mapping").children() {
		target, problem := r.target(entry, entry.Text)
		if !problem.IsZero() {
			r.warn(entry, "the reference %q %s; it was left out", "引用 %q %s；已略去", entry.Text, problem)
		}
		values[target.Node] = append(values[target.Node], tree.NewString(entry.key))
	}
	for _, keyword := range []string{"oneOf", "anyOf"} {
		converted := itemsOf(schema.Get(keyword))
		for i, alternative := range slices.Collect(at.get(keyword).children()) {
			if alternative.text("$ref") == "" || i >= len(converted) {
				continue
			}
			target, _ := r.target(alternative, alternative.text("$ref"))
			if target.absent() || r.speaksForItself(target, property, values[target.Node] != nil, 0) {
				continue
			}
			if values[target.Node] == nil {
				values[target.Node] = []*tree.Node{tree.NewString(target.key)}
			}
			pinned := tree.NewMap().Set("required", tree.NewList(tree.NewString(property))).
				Set("properties", tree.NewMap().Set(property, tree.NewMap().Set("enum", tree.NewList(values[target.Node]...))))
			converted[i] = tree.NewMap().Set("allOf", tree.NewList(converted[i], pinned))
		}
	}
}

// speaksForItself reports whether an alternative's own account of the discriminator rules out tying it to names:
// it is not text, or it has values of its own and no mapping picks among them.
func (r *reader) speaksForItself(at spot, property string, mapped bool, depth int) bool {
	resolved := func(at spot) spot {
		if reference := at.text("$ref"); reference != "" {
			if target, _ := r.target(at, reference); !target.absent() {
				return target
			}
		}
		return at
	}
	own := resolved(at.get("properties").get(property))
	if kind := own.text("type"); kind != "" && kind != "string" || !mapped && (own.Get("enum") != nil || own.Get("const") != nil) {
		return true
	}
	for part := range at.get("allOf").children() {
		if depth < 3 && r.speaksForItself(resolved(part), property, mapped, depth+1) {
			return true
		}
	}
	return false
}
