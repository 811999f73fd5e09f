// Package reqcase turns requirements into draft cases, and keeps their IDs when a changed document is imported again.
package reqcase

import (
	"cmp"
	"slices"
	"strings"

	"sentinel/internal/lang"
	"sentinel/internal/requirement"
	"sentinel/internal/sentence"
	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

const manualCheck = "MANUAL_CHECK"

// Script is what one criterion comes to.
type Script struct {
	Setup, Steps []Item
	Obstacles    []Obstacle // empty if the criterion is automated
}

// Item is one entry of a case's list of steps.
type Item struct {
	Node  *tree.Node      // as a case file spells it
	Steps []testcase.Step // what that loads as; of their Source only Clause means anything
}

// Obstacle is a clause that keeps a criterion from being automated.
type Obstacle struct {
	Clause string `json:"clause"`
	Cause  Cause  `json:"cause"`
}

// Cause says why a clause is left to a person.
type Cause string

// The causes, as generated.json spells them.
const (
	NotUnderstood  Cause = "not_understood"
	ActionExpected Cause = "action_as_expectation"
	NoExpectation  Cause = "no_expectation"
	InvalidStep    Cause = "invalid_step"
	MissingFile    Cause = "missing_flow_or_schema"
)

// Describe words a cause for people.
func (c Cause) Describe() lang.Text {
	switch c {
	case ActionExpected:
		return lang.Text{EN: "an expected result that reads as an action", ZH: "预期结果写成了操作"}
	case NoExpectation:
		return lang.Text{EN: "nothing is expected", ZH: "没有写预期结果"}
	case InvalidStep:
		return lang.Text{EN: "not a valid step; see `sentinel explain`", ZH: "不是有效的步骤，可用 `sentinel explain` 查看"}
	case MissingFile:
		return lang.Text{EN: "its flow or schema file was not found", ZH: "找不到它引用的流程或 schema 文件"}
	}
	return lang.Text{EN: "not understood", ZH: "无法理解"}
}

// Surroundings are what a criterion's steps may refer to. With the zero value they refer to nothing.
type Surroundings struct {
	Dir     string // the folder that schema files lie in
	Options testcase.FileOptions
	HasFlow func(name string) bool // is called from several goroutines
}

// Compile never fails: what would not load or could mislead becomes a manual check.
func Compile(criterion requirement.Criterion, around Surroundings) Script {
	c := compiler{Surroundings: around}
	parts := criterion.Parts
	if len(parts) == 0 {
		parts = []requirement.Part{{Role: requirement.Action, Text: criterion.Text}}
	}
	c.list = &c.Setup
	for _, part := range readParts(parts) {
		if part.Role != requirement.Precondition { // a later precondition keeps its place in the order
			c.list = &c.Steps
		}
		c.part(part)
	}
	if c.list = &c.Steps; len(c.Steps) == 0 || len(c.Obstacles) == 0 && !slices.ContainsFunc(Flatten(c.Steps), testcase.Step.Asserts) {
		c.manual(criterion.Text, NoExpectation)
	}
	return c.Script
}

// Flatten lists the steps of items in order.
func Flatten(items []Item) (steps []testcase.Step) {
	for _, item := range items {
		steps = append(steps, item.Steps...)
	}
	return steps
}

type compiler struct {
	Surroundings
	Script
	list *[]Item
}

// part keeps each stretch of understood clauses in the person's words, with a manual check for each clause between.
func (c *compiler) part(p reading) {
	if p.refused != "" {
		c.manual(p.Text, p.refused)
		return
	}
	for rest := p.clauses; len(rest) > 0; {
		count := slices.IndexFunc(rest, isManual)
		if count == 0 {
			c.manual(p.words(rest[:1]), NotUnderstood)
			rest = rest[1:]
			continue
		}
		if count < 0 {
			count = len(rest)
		}
		c.understood(p, rest[:count])
		rest = rest[count:]
	}
}

func (c *compiler) understood(p reading, clauses []sentence.Clause) {
	// Cut from its neighbours, a clause may read differently: alone, "I am on /home" opens the page.
	words := p.words(clauses)
	for _, text := range []string{words, asExpected(words)} {
		if text == p.compiled || slices.EqualFunc(clauses, sentence.Compile(text).Clauses, sameStep) {
			if c.add(tree.NewString(text), clauses) == "" {
				return
			}
			break
		}
	}
	for i, clause := range clauses {
		args := *clause.Args
		args.Style = tree.Flow
		if cause := c.add(tree.NewMap().Set(clause.Type, &args), clauses[i:i+1]); cause != "" {
			c.manual(p.words(clauses[i:i+1]), cause)
		} else {
			(*c.list)[len(*c.list)-1].Steps[0].Source.Clause = p.words(clauses[i : i+1])
		}
	}
}

// add appends an item if a case file that holds it loads, and otherwise says why not.
func (c *compiler) add(node *tree.Node, clauses []sentence.Clause) Cause {
	for _, clause := range clauses {
		flow, schema := testcase.Step{Args: clause.Args}.FlowName(), clause.Args.Get("schema")
		if flow != "" && (c.HasFlow == nil || !c.HasFlow(flow)) || schema != nil && schema.IsScalar() && c.Dir == "" {
			return MissingFile
		}
	}
	text := `{"name": "draft", "steps": [` + string(node.AppendJSON(nil)) + "]}"
	file := testcase.NewFile("draft.case.json", cmp.Or(c.Dir, c.Options.Disk.Confined), text, c.Options)
	drafts := file.Cases()
	if len(file.Problems) > 0 || len(drafts[0].Steps) != len(clauses) {
		return InvalidStep
	}
	*c.list = append(*c.list, Item{Node: node, Steps: drafts[0].Steps})
	return ""
}

func (c *compiler) manual(clause string, cause Cause) {
	clause = strings.TrimSpace(clause)
	message := tree.NewString(template.Escape(clause))
	step := testcase.Step{Type: manualCheck, Args: tree.NewMap().Set("message", message), Dir: c.Dir, Source: testcase.Source{Clause: clause}}
	*c.list = append(*c.list, Item{Node: tree.NewMap().Set(manualCheck, message), Steps: []testcase.Step{step}})
	c.Obstacles = append(c.Obstacles, Obstacle{Clause: clause, Cause: cause})
}

func isManual(clause sentence.Clause) bool { return clause.Type == manualCheck }

func sameStep(a, b sentence.Clause) bool {
	return a.Type == b.Type && slices.Equal(a.Args.AppendJSON(nil), b.Args.AppendJSON(nil))
}
