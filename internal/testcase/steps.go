package testcase

import (
	"iter"
	"reflect"
	"slices"
	"strings"

	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// trait is a set of facts about a step.
type trait uint8

const (
	asserts    trait = 1 << iota
	onPage           // always needs the browser
	onResponse       // reads nothing but the last response
)

// definition is one step of the language.
type definition struct {
	name   string
	args   reflect.Type
	traits trait
	doc    string
}

func define[A any](name string, traits trait, doc string) definition {
	return definition{name: name, args: reflect.TypeFor[A](), traits: traits, doc: doc}
}

// definitions is the closed list of steps. The parser, the binder, the JSON Schema and docs/steps.md all follow it.
var definitions = []definition{
	define[Goto]("UI_GOTO", onPage, "Opens a page. An error page still counts as opened."),
	define[Fill]("UI_FILL", onPage, "Replaces the content of a field or an editor, and keeps the focus there."),
	define[Click]("UI_CLICK", onPage, "Clicks an element."),
	define[Hover]("UI_HOVER", onPage, "Moves the mouse over an element."),
	define[Drag]("UI_DRAG", onPage, "Drags one element onto another."),
	define[Back]("UI_BACK", onPage, "Goes back one page."),
	define[Reload]("UI_RELOAD", onPage, "Loads the page again."),
	define[Select]("UI_SELECT", onPage, "Chooses from a native select or a component library's drop-down, and closes it again."),
	define[Check]("UI_CHECK", onPage, "Sets a check box, radio or switch, and fails if its state did not follow."),
	define[Press]("UI_PRESS", onPage, "Presses a key."),
	define[Scroll]("UI_SCROLL", onPage, "Scrolls to an element, or scrolls the page."),
	define[Wait]("UI_WAIT", 0, "Pauses, or waits until an element is visible or hidden. It asserts nothing."),
	define[Upload]("UI_UPLOAD", onPage, "Hands files to a file field."),
	define[Dialog]("UI_DIALOG", onPage, "Sets the answer to the next alert, confirm or prompt. A dialog with no answer is dismissed and recorded."),

	define[AssertText]("ASSERT_TEXT", asserts|onPage, "Checks visible text. contains never matches inside a longer number or Latin word."),
	define[AssertText]("WAIT_FOR_TEXT", asserts|onPage, "The same as ASSERT_TEXT."),
	define[AssertValue]("ASSERT_VALUE", asserts|onPage, "Checks a field's value."),
	define[AssertCount]("ASSERT_COUNT", asserts|onPage, "Checks how many visible elements match."),
	define[AssertURL]("ASSERT_URL", asserts|onPage, "Checks the page's address. A contains that starts with / and has no ? ignores the query."),
	define[AssertVisible]("ASSERT_VISIBLE", asserts|onPage, "Checks whether an element is visible. A missing one is not visible."),
	define[AssertEnabled]("ASSERT_ENABLED", asserts|onPage, "Checks whether a control is enabled. A missing one fails either way."),
	define[AssertChecked]("ASSERT_CHECKED", asserts|onPage, "Checks whether a control is checked. A missing one fails either way."),
	define[AssertDownload]("ASSERT_DOWNLOAD", asserts|onPage, "Checks the last download."),
	define[AssertConsole]("ASSERT_CONSOLE_NO_ERROR", asserts|onPage, "Fails on a logged error, uncaught exception or rejection since the instance began."),
	define[AssertNetwork]("ASSERT_NETWORK_NO_FAILURE", asserts|onPage,
		"Fails on a failed request, or a status of 400 and up, since the instance began. Aborted requests and the favicon do not count."),

	define[Request]("API_REQUEST", 0, "Sends an HTTP request with the instance's cookies."),
	define[AssertStatus]("ASSERT_STATUS", asserts|onResponse, "Checks the last response's status."),
	define[AssertHeader]("ASSERT_HEADER", asserts|onResponse, "Checks a header of the last response."),
	define[AssertBody]("ASSERT_BODY", asserts|onResponse, "Checks the last response's body."),
	define[AssertDuration]("ASSERT_DURATION", asserts|onResponse, "Checks how long the last request took."),
	define[AssertJSONPath]("ASSERT_JSON_PATH", asserts|onResponse,
		"Checks part of the last response's JSON. A path that selects nothing satisfies only exists: false."),
	define[AssertJSONSchema]("ASSERT_JSON_SCHEMA", asserts|onResponse, "Checks the last response against a JSON Schema, or an operation of the OpenAPI document."),
	define[AssertConsistency]("ASSERT_PAGE_API_CONSISTENCY", asserts|onPage, "Checks that the page shows what the last response holds."),
	define[Extract]("EXTRACT_VARIABLE", 0, "Keeps a value for later steps. It asserts nothing."),
	define[Probe]("PROBE_API", 0, "Finds a real value in a list, without changing anything."),

	define[Use]("USE", 0, "Runs a flow's steps."),
	define[AsUser]("AS_USER", 0, "Runs the later steps with one user's own page, cookies and storage."),
	define[Checkpoint]("CHECKPOINT", 0, "Keeps a screenshot."),
	define[RequestHuman]("REQUEST_HUMAN", 0, "Waits for a person where one can answer, and otherwise ends the instance as BLOCKED."),
	define[ManualCheck]("MANUAL_CHECK", 0, "Ends the instance as BLOCKED until a person gives the verdict."),
	define[Finish]("FINISH_OBJECTIVE", 0, "Ends the steps and decides nothing."),
}

// definitionOf finds a step by its name in any letter case.
func definitionOf(name string) (definition, bool) {
	for _, d := range definitions {
		if len(d.name) == len(name) && strings.EqualFold(d.name, name) {
			return d, true
		}
	}
	return definition{}, false
}

func stepNames() []string {
	names := make([]string, len(definitions))
	for i, d := range definitions {
		names[i] = d.name
	}
	return names
}

func (s Step) has(t trait) bool {
	d, _ := definitionOf(s.Type)
	return d.traits&t != 0
}

// Asserts reports whether the step compares something with an expectation.
func (s Step) Asserts() bool { return s.has(asserts) }

// UsesPage reports whether the step itself needs the browser. A flow's steps answer for themselves.
func (s Step) UsesPage() bool { return s.has(onPage) || s.Args.Get("target") != nil }

// FlowName is the flow that a USE or an AS_USER names, or "".
func (s Step) FlowName() string {
	for _, key := range []string{"flow", "login"} {
		if name := s.Args.Get(key); name != nil {
			return name.Text
		}
	}
	return ""
}

// Secrets lists, sorted, the secrets that the step's own arguments use.
func (s Step) Secrets() []string { return sortedSet(template.Secrets(s.Args)) }

// Secrets lists, sorted, every secret that the case may use, in its flows too.
func (c *Case) Secrets() []string { return c.uses(template.Secrets) }

// StoredNames lists, sorted, every NAME of a {{var:NAME}} in the case and its flows.
func (c *Case) StoredNames() []string { return c.uses(template.StoredNames) }

func (c *Case) uses(namesIn func(*tree.Node) []string) []string {
	names := namesIn(c.Vars)
	for _, header := range c.Overrides.Headers {
		names = append(names, namesIn(tree.NewString(header.Value))...)
	}
	Trees(func(node *tree.Node) { names = append(names, namesIn(node)...) }, c.AllSteps())
	return sortedSet(names)
}

// AllSteps lists the case's own steps, after one that stands for its login.
func (c *Case) AllSteps() []Step {
	return slices.Concat([]Step{{Flow: c.Login}}, c.Setup, c.Steps, c.Cleanup)
}

// Reached yields steps, and those of each flow that they reach, once.
func Reached(steps []Step) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		seen := map[*Flow]bool{}
		for pending := slices.Clip(steps); len(pending) > 0 && yield(pending[0]); pending = pending[1:] {
			if flow := pending[0].Flow; flow != nil && !seen[flow] {
				seen[flow] = true
				pending = append(pending, flow.Steps...)
			}
		}
	}
}

// Trees visits the arguments of steps, and the vars and arguments of the flows that they reach. A tree may be nil.
func Trees(visit func(*tree.Node), steps []Step) {
	for step := range Reached(steps) {
		if visit(step.Args); step.Flow != nil {
			visit(step.Flow.Vars)
		}
	}
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// MarshalJSON writes the step as a case file would hold it: {"TYPE": {arguments}}.
func (s Step) MarshalJSON() ([]byte, error) { return s.node().MarshalJSON() }

func (s Step) node() *tree.Node {
	args := tree.NewMap()
	if s.Args != nil {
		args.Members = slices.Clone(s.Args.Members)
	}
	if s.Timeout > 0 {
		args.Set("timeout", tree.NewString(s.Timeout.String()))
	}
	if s.Needed.IfSet != "" {
		args.Set("if_set", tree.NewString(s.Needed.IfSet))
	}
	if s.Needed.UnlessSet != "" {
		args.Set("unless_set", tree.NewString(s.Needed.UnlessSet))
	}
	if len(s.Covers) > 0 {
		covers := tree.NewList()
		for _, id := range s.Covers {
			covers.Items = append(covers.Items, tree.NewString(id))
		}
		args.Set("covers", covers)
	}
	return tree.NewMap().Set(s.Type, args)
}
