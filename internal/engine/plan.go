package engine

import (
	"iter"
	"slices"

	"sentinel/internal/guard"
	"sentinel/internal/record"
	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// Turn is one step as it is handed to an instance.
type Turn struct {
	Step  testcase.Step
	Phase record.Phase
	// Number is the step's place in the frozen plan, from 1. A step that is not in the plan has none, and says who chose it.
	Number   int
	ChosenBy string
	// Depth is how many flows deep the step lies.
	Depth int
}

// turnsOf lays a case's steps out in the order of the plan, each USE followed by its flow.
func turnsOf(c *testcase.Case) []Turn {
	turns := unfold(nil, c.Setup, record.PhaseSetup, 0)
	turns = unfold(turns, c.Steps, record.PhaseSteps, 0)
	turns = unfold(turns, c.Cleanup, record.PhaseCleanup, 0)
	for i := range turns {
		turns[i].Number = i + 1
	}
	return turns
}

func unfold(turns []Turn, steps []testcase.Step, phase record.Phase, depth int) []Turn {
	for _, step := range steps {
		turns = append(turns, Turn{Step: step, Phase: phase, Depth: depth})
		if step.Type == "USE" {
			turns = unfold(turns, step.Flow.Steps, phase, depth+1)
		}
	}
	return turns
}

func loginTurns(flow *testcase.Flow) []Turn {
	turns := unfold(nil, flow.Steps, record.PhaseLogin, 0)
	for i := range turns {
		turns[i].ChosenBy = "login: " + flow.Name
	}
	return turns
}

// loginsOf lists the flows that sign a case's users in.
func loginsOf(c *testcase.Case, turns []Turn) (flows []*testcase.Flow) {
	if c.Login != nil {
		flows = append(flows, c.Login)
	}
	for _, turn := range turns {
		if flow := turn.Step.Flow; turn.Step.Type == "AS_USER" && flow != nil && !slices.Contains(flows, flow) {
			flows = append(flows, flow)
		}
	}
	return flows
}

// everyStep yields all that a case may do, signing in included.
func everyStep(c *testcase.Case, turns []Turn) iter.Seq[testcase.Step] {
	return func(yield func(testcase.Step) bool) {
		all := turns
		for _, flow := range loginsOf(c, turns) {
			all = slices.Concat(all, loginTurns(flow))
		}
		for _, turn := range all {
			if !yield(turn.Step) {
				return
			}
		}
	}
}

// AsksPerson reports whether any of the cases has a step that waits for a person.
func AsksPerson(cases []*testcase.Case) bool {
	for _, c := range cases {
		for step := range everyStep(c, turnsOf(c)) {
			if step.Type == "REQUEST_HUMAN" {
				return true
			}
		}
	}
	return false
}

func (t Turn) planned() record.Step {
	return record.Step{
		Type: t.Step.Type, Phase: t.Phase, Args: t.Step.Args.Value(), Asserts: t.Step.Asserts(), Depth: t.Depth, Covers: t.Step.Covers, Source: t.Step.Source,
	}
}

// Program is cases made ready to run.
type Program struct {
	cases   []*testcase.Case
	turns   [][]Turn
	Planned []record.Case

	contracts []*testcase.Contract
	Contracts []record.Contract
}

// Prepare freezes cases for the plan, and tells the masker their secrets, which it must know before the plan is written.
func Prepare(cases []*testcase.Case, settings Settings, masker *guard.Masker, secret func(string) (string, bool)) *Program {
	program := &Program{cases: cases, turns: make([][]Turn, len(cases)), Planned: make([]record.Case, len(cases))}
	secrets := map[string]bool{}
	for i, c := range cases {
		program.turns[i] = turnsOf(c)
		program.Planned[i] = freeze(c, program.turns[i], settings)
		if c.Contract != nil && !slices.Contains(program.contracts, c.Contract) {
			program.contracts, program.Contracts = append(program.contracts, c.Contract), append(program.Contracts, freezeContract(c.Contract))
		}
		for _, name := range secretsOf(c, settings.Environment) {
			secrets[name] = true
		}
	}
	for name := range secrets {
		if value, found := secret(name); found {
			masker.Add(value)
		}
	}
	for _, header := range settings.Environment.Headers {
		if literal, ok := template.Literal(header.Value); ok {
			masker.LearnHeader(header.Key, literal)
		}
	}
	for name, value := range settings.Vars {
		if guard.Sensitive(name) {
			masker.Learn(value)
		}
	}
	return program
}

func secretsOf(c *testcase.Case, environment testcase.Overrides) []string {
	names := c.Secrets()
	for _, header := range environment.Headers {
		names = append(names, template.Secrets(tree.NewString(header.Value))...)
	}
	return names
}

// Freeze is a case as a plan would hold it.
func Freeze(c *testcase.Case) record.Case { return freeze(c, turnsOf(c), Settings{}) }

func freeze(c *testcase.Case, turns []Turn, settings Settings) record.Case {
	planned := record.Case{
		Name: c.Name, File: c.File, Line: c.Line, Priority: c.Priority, Tags: c.Tags, Scenario: c.Scenario, Covers: c.Covers, Locks: c.Locks, Skip: c.Skip,
		Steps: make([]record.Step, len(turns)),
	}
	if c.Vars != nil {
		planned.Vars = c.Vars.Value()
	}
	if c.Skip == "" && c.Generated && c.Writes && settings.Protected {
		planned.Skip = "a generated case that writes never runs on a protected environment"
	} else if c.Skip == "" && c.Generated && c.Writes && !settings.AllowWrites {
		planned.Skip = "a generated case that writes runs only with --allow-writes"
	}
	for _, row := range c.Rows {
		planned.Rows = append(planned.Rows, record.Row{Number: row.Number, Cells: row.Cells})
	}
	for i, turn := range turns {
		planned.Steps[i] = turn.planned()
	}
	for _, flow := range loginsOf(c, turns) {
		for _, turn := range loginTurns(flow) {
			planned.Login = append(planned.Login, turn.planned())
		}
	}
	return planned
}
