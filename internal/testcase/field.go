package testcase

import (
	"cmp"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"sentinel/internal/match"
	"sentinel/internal/tree"
)

// field is one key of a map in a case file, as a struct field's tags declare it:
//
//	arg:"KEY,FLAG…"  short: a scalar after the step's name fills it; required; empty: it may be empty or zero;
//	                 either: at least one of the fields so marked must be given
//	is:"KIND"        how to read it (see kindOf), where the Go type does not say
//	mode:"MODE"      it gathers every matcher; KEY is then the usual one
//	default, enum, min, max, doc
//	not:"KEY…"       keys that it excludes
//	needs:"KEY"      a key that it needs
type field struct {
	name                           string
	index                          int
	short, required, either, empty bool
	kind                           kind
	list                           bool // one value or a list of them
	mode                           match.Mode
	fallback, needs, doc           string
	enum, not                      []string
	min, max                       int
	nested                         reflect.Type // the struct that a map fills
}

var fieldCache sync.Map // reflect.Type → []field

func fieldsOf(t reflect.Type) []field {
	if cached, ok := fieldCache.Load(t); ok {
		return cached.([]field)
	}
	var fields []field
	for i := range t.NumField() {
		if declared := t.Field(i); declared.Tag.Get("arg") != "" {
			fields = append(fields, newField(declared))
		}
	}
	fieldCache.Store(t, fields)
	return fields
}

func newField(declared reflect.StructField) field {
	tag := declared.Tag.Get
	words := strings.Split(tag("arg"), ",")
	flag := func(name string) bool { return slices.Contains(words[1:], name) }
	bound := func(key string, otherwise int) int {
		if n, err := strconv.Atoi(tag(key)); err == nil {
			return n
		}
		return otherwise
	}
	f := field{
		name: words[0], index: declared.Index[0],
		short: flag("short"), required: flag("required"), either: flag("either"), empty: flag("empty"),
		mode: match.Mode(tag("mode")), fallback: tag("default"), needs: tag("needs"), doc: tag("doc"),
		enum: strings.Fields(tag("enum")), not: strings.Fields(tag("not")),
		min: bound("min", math.MinInt32), max: bound("max", math.MaxInt32),
	}
	t := declared.Type
	f.list = t == reflect.TypeFor[[]string]()
	if f.list || t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() == reflect.Struct {
		f.nested = t
	}
	if tag("is") == "role" {
		f.enum = strings.Fields(ariaRoles)
	}
	f.kind = kindOf(cmp.Or(tag("is"), kindNameOf(t, &f)))
	return f
}

func kindNameOf(t reflect.Type, f *field) string {
	if len(f.enum) > 0 {
		return "enum"
	}
	return map[reflect.Type]string{
		reflect.TypeFor[string]():            "text",
		reflect.TypeFor[bool]():              "bool",
		reflect.TypeFor[int]():               "int",
		reflect.TypeFor[time.Duration]():     "duration",
		reflect.TypeFor[Target]():            "target",
		reflect.TypeFor[match.Matchers]():    "matchers",
		reflect.TypeFor[[]Pair]():            "pairs",
		reflect.TypeFor[[]Part]():            "parts",
		reflect.TypeFor[Auth]():              "auth",
		reflect.TypeFor[BasicAuth]():         "map",
		reflect.TypeFor[json.RawMessage]():   "json",
		reflect.TypeFor[map[string]any]():    "with",
		reflect.TypeFor[*tree.Node]().Elem(): "vars",
		reflect.TypeFor[[]Step]():            "steps",
	}[t]
}

// keys lists the keys that fill the field.
func (f *field) keys() []string {
	if f.mode != "" {
		return match.Names
	}
	return []string{f.name}
}

func (f *field) takes(key string) bool {
	return key == f.name || f.mode != "" && slices.Contains(match.Names, key)
}

// pick returns what a map holds for the field, or nil.
func (f *field) pick(node *tree.Node) *tree.Node {
	if f.mode == "" {
		return node.Get(f.name)
	}
	var matchers *tree.Node
	for _, member := range node.Members {
		if f.takes(member.Key) {
			if matchers == nil {
				matchers = &tree.Node{Kind: tree.Map, Position: member.Position}
			}
			matchers.Members = append(matchers.Members, member)
		}
	}
	return matchers
}

// wanted names the field in a message about its absence.
func (f *field) wanted() string {
	if f.mode != "" {
		return "a matcher, such as " + f.name
	}
	return f.name
}

const ariaRoles = `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid gridcell
group heading image img insertion link list listbox listitem log main mark marquee math menu menubar menuitem menuitemcheckbox
menuitemradio meter navigation none note option paragraph presentation progressbar radio radiogroup region row rowgroup rowheader
scrollbar search searchbox separator slider spinbutton status strong subscript superscript switch tab table tablist tabpanel term
textbox time timer toolbar tooltip tree treegrid treeitem`
