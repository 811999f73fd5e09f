package library

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"sentinel/internal/load"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// Outline is a case as it was understood.
type Outline struct {
	store.CaseFacts
	Asserts bool           `json:"asserts" doc:"Whether its steps assert anything. A case that does not can never pass."`
	Keys    []OutlineKey   `json:"keys"`
	Phases  []OutlinePhase `json:"phases"`
}

// OutlineKey is one key of the case, and the lines that it takes up.
type OutlineKey struct {
	Key     string `json:"key"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
	Value   string `json:"value" doc:"A scalar as typed, and anything else as JSON; empty for a phase."`
}

// OutlinePhase is one list of steps.
type OutlinePhase struct {
	Name  string        `json:"name" enum:"setup,steps,cleanup"`
	Items []OutlineItem `json:"items"`
}

// OutlineItem is one item of such a list.
type OutlineItem struct {
	Line     int            `json:"line"`
	EndLine  int            `json:"end_line"`
	Sentence string         `json:"sentence,omitempty" doc:"As typed, if the item is text."`
	Steps    []CompiledStep `json:"steps"`
}

// CompiledStep is a step in the case format.
type CompiledStep struct {
	Type      string `json:"type"`
	Arguments string `json:"arguments" doc:"As JSON, which is YAML too."`
	Clause    string `json:"clause,omitempty" doc:"The part of the sentence that it came from."`
	Asserts   bool   `json:"asserts"`
}

// Check reads a text as a case, or by its path as a flow file, and stores nothing. The outline is nil if no case could be made out.
func (l *Library) Check(ctx context.Context, projectID int64, written CaseText) (*Outline, testcase.Problems, error) {
	name, check := cmp.Or(written.Path, unnamed), checkCasePath
	if load.IsFlowFile(name) {
		check = checkPath
	}
	if err := check(name); err != nil {
		return nil, nil, err
	}
	drafts, problems, err := l.readOne(ctx, projectID, name, written.Text)
	if err != nil || len(drafts) == 0 {
		return nil, problems, err
	}
	return outlineOf(drafts[0], written.Text), problems, nil
}

func outlineOf(d testcase.Draft, text string) *Outline {
	lines := strings.Split(text, "\n")
	// lastLine is that of what starts on one line and ends before another, without the blank lines and comments after it.
	lastLine := func(start, next int) int {
		end := min(next-1, len(lines))
		for end > max(start, 0) && (strings.TrimSpace(lines[end-1]) + "#")[0] == '#' {
			end--
		}
		return max(end, start)
	}
	outline := &Outline{CaseFacts: factsOf(d.Case, d.File, text), Keys: []OutlineKey{}, Phases: []OutlinePhase{}}
	for step := range testcase.Reached(d.Steps) {
		outline.Asserts = outline.Asserts || step.Asserts()
	}
	phases := map[string][]testcase.Step{"setup": d.Setup, "steps": d.Steps, "cleanup": d.Cleanup}
	for _, member := range d.Node.Members {
		key := OutlineKey{Key: member.Key, Line: member.Line, EndLine: lastLine(member.Line, nextKey(lines, member)), Value: member.Value.Text}
		if steps, isPhase := phases[member.Key]; isPhase {
			outline.Phases = append(outline.Phases, phaseOf(key, member.Value.Items, steps, lastLine))
		} else if !member.Value.IsScalar() {
			key.Value = string(member.Value.AppendJSON(nil))
		}
		outline.Keys = append(outline.Keys, key)
	}
	return outline
}

// nextKey finds the line where a key's value has ended. It goes by the text, since the tree lacks empty and x- keys.
func nextKey(lines []string, member tree.Member) int {
	for i := member.Line; i < len(lines); i++ {
		content := strings.TrimLeft(lines[i], " ")
		if len(lines[i])-len(content) < member.Column && content != "" && !strings.ContainsAny(content[:1], "#-]}\r") {
			return i + 1
		}
	}
	return len(lines) + 1
}

func phaseOf(key OutlineKey, nodes []*tree.Node, steps []testcase.Step, lastLine func(start, next int) int) OutlinePhase {
	phase := OutlinePhase{Name: key.Key, Items: make([]OutlineItem, len(nodes))}
	next := key.EndLine + 1
	for i, node := range slices.Backward(nodes) {
		item := OutlineItem{Line: node.Line, EndLine: node.Line, Sentence: node.Text, Steps: []CompiledStep{}}
		if node.Line >= key.Line && node.Line < next { // an alias stands where its anchor does
			item.EndLine, next = lastLine(node.Line, next), node.Line
		}
		phase.Items[i] = item
	}
	for _, step := range steps {
		phase.Items[step.Item].Steps = append(phase.Items[step.Item].Steps, compiled(step))
	}
	return phase
}

func compiled(step testcase.Step) CompiledStep {
	return CompiledStep{Type: step.Type, Arguments: string(step.Args.AppendJSON(nil)), Clause: step.Source.Clause, Asserts: step.Asserts()}
}

// Explain compiles a sentence that belongs to no project, so it can name no file.
func Explain(sentence string) ([]CompiledStep, testcase.Problems) {
	steps, err := testcase.FromSentenceOn(nowhere(), sentence)
	problems, _ := errors.AsType[testcase.Problems](err)
	all := []CompiledStep{}
	for _, step := range steps {
		all = append(all, compiled(step))
	}
	return all, problems
}
