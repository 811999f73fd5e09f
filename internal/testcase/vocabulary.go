package testcase

import (
	"reflect"
	"strings"

	"sentinel/internal/match"
)

// Vocabulary is the case language as an editor's completion needs it.
type Vocabulary struct {
	Steps      []StepHelp `json:"steps"`
	StepKeys   []KeyHelp  `json:"step_keys" doc:"The keys that every step takes."`
	TargetKeys []KeyHelp  `json:"target_keys"`
	CaseKeys   []KeyHelp  `json:"case_keys"`
	FlowKeys   []KeyHelp  `json:"flow_keys"`
	Matchers   []string   `json:"matchers"`
	Keyboard   []string   `json:"keyboard" doc:"The names of keys that UI_PRESS takes."`
}

// StepHelp describes one step.
type StepHelp struct {
	Name      string    `json:"name"`
	Doc       string    `json:"doc"`
	Asserts   bool      `json:"asserts"`
	Arguments []KeyHelp `json:"arguments"`
}

// KeyHelp describes one key of a map.
type KeyHelp struct {
	Name     string   `json:"name"`
	Doc      string   `json:"doc"`
	Value    string   `json:"value" doc:"What it takes, such as text, target, flow or matchers; empty for a choice."`
	Enum     []string `json:"enum,omitempty"`
	Default  string   `json:"default,omitempty"`
	Short    bool     `json:"short,omitempty" doc:"A value straight after the step's name fills it."`
	Required bool     `json:"required,omitempty"`
	List     bool     `json:"list,omitempty"`
}

// Words lists every step and key.
func Words() Vocabulary {
	words := Vocabulary{
		StepKeys: keyHelp(reflect.TypeFor[stepOptions]()), TargetKeys: keyHelp(reflect.TypeFor[Target]()),
		CaseKeys: keyHelp(reflect.TypeFor[caseKeys]()), FlowKeys: keyHelp(reflect.TypeFor[flowKeys]()),
		Matchers: match.Names, Keyboard: keyNames(),
	}
	for _, d := range definitions {
		words.Steps = append(words.Steps, StepHelp{Name: d.name, Doc: d.doc, Asserts: d.traits&asserts != 0, Arguments: keyHelp(d.args)})
	}
	return words
}

func keyHelp(t reflect.Type) []KeyHelp {
	keys := []KeyHelp{}
	for _, f := range fieldsOf(t) {
		keys = append(keys, KeyHelp{
			Name: f.name, Doc: f.doc, Value: strings.ReplaceAll(f.kind.label, "`", ""), Enum: f.enum, Default: f.fallback,
			Short: f.short, Required: f.required, List: f.list,
		})
	}
	return keys
}
