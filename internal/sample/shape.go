package sample

import (
	"math"
	"math/big"
	"path"
	"slices"
	"strconv"
	"strings"

	"sentinel/internal/tree"
)

const (
	unbounded       = math.MaxInt32
	maxAlternatives = 12
	maxParts        = 400 // schemas visited to flatten one
)

// span is how long a text, or how large a list or an object, may be.
type span struct{ least, most int }

func (s span) holds(n int) bool { return s.least <= n && n <= s.most }
func (s span) clamp(n int) int  { return max(s.least, min(n, s.most)) }

// shape is one way to satisfy a schema: its references and allOf merged, with one branch of each oneOf and anyOf.
type shape struct {
	types       []string     // nil allows any
	implied     string       // the type that its keywords suggest
	enum        []*tree.Node // nil allows any
	examples    []*tree.Node
	fallback    *tree.Node // default
	description string
	format      string
	patterns    []string
	low, high   bound
	multiple    *big.Rat

	length, count, size span // of a text, a list and an object
	items               *tree.Node
	prefix              []*tree.Node
	unique              bool
	properties          []tree.Member
	required            []string
	additional          *tree.Node
	closed              bool
	tagName, tag        string // the discriminator
	xmlName             string

	readOnly bool
	union    bool // a value that breaks this shape may fit another
	unsure   bool // a value that fits this shape may still break the schema
}

// part is a schema that applies to a value, with the name that it was referred to by.
type part struct {
	schema *tree.Node
	name   string
	branch bool // it was chosen among others
}

// shapes lists the ways to satisfy a schema, the one that allows only null last.
func (s *Sampler) shapes(schema *tree.Node) []*shape {
	if known, ok := s.known[schema]; ok {
		return known
	}
	f := flattener{definitions: s.document.Definitions}
	var shapes, nulls []*shape
	for _, parts := range f.flatten(part{schema: schema}) {
		merged := merge(parts)
		merged.union = merged.union || f.union
		merged.unsure = merged.unsure || f.visited > maxParts
		switch {
		case merged.types != nil && len(merged.types) == 0, merged.enum != nil && len(merged.enum) == 0:
		case slices.Equal(merged.types, []string{"null"}):
			nulls = append(nulls, merged)
		default:
			shapes = append(shapes, merged)
		}
	}
	s.known[schema] = append(shapes, nulls...)
	return s.known[schema]
}

type flattener struct {
	definitions map[string]*tree.Node
	trail       []*tree.Node
	visited     int
	union       bool
}

// flatten lists, for each choice of branches, all the parts that apply.
func (f *flattener) flatten(p part) [][]part {
	if f.visited++; p.schema == nil || f.visited > maxParts || slices.Contains(f.trail, p.schema) {
		return [][]part{nil}
	}
	if p.schema.Kind == tree.Bool && !isTrue(p.schema) {
		return nil
	}
	f.trail = append(f.trail, p.schema)
	defer func() { f.trail = f.trail[:len(f.trail)-1] }()
	ways := [][]part{{p}}
	if ref := p.schema.Get("$ref"); ref != nil {
		name := strings.TrimPrefix(ref.Text, "#/$defs/")
		ways = cross(ways, f.flatten(part{f.definitions[name], name, p.branch}))
	}
	for _, inner := range itemsOf(p.schema.Get("allOf")) {
		ways = cross(ways, f.flatten(part{schema: inner}))
	}
	for _, keyword := range []string{"oneOf", "anyOf"} {
		branches := itemsOf(p.schema.Get(keyword))
		var choices [][]part
		others := 0
		for _, inner := range branches {
			choices = append(choices, f.flatten(part{schema: inner, branch: true})...)
			if textOf(inner.Get("type")) != "null" {
				others++
			}
		}
		if f.union = f.union || others > 1; len(branches) > 0 {
			ways = cross(ways, choices)
		}
	}
	return ways
}

func cross(left, right [][]part) (ways [][]part) {
	for _, a := range left {
		for _, b := range right {
			if len(ways) == maxAlternatives {
				return ways
			}
			ways = append(ways, slices.Concat(a, b))
		}
	}
	return ways
}

func merge(parts []part) *shape {
	open := span{0, unbounded}
	sh := &shape{length: open, count: open, size: open}
	for _, p := range parts {
		for _, member := range p.schema.Members {
			sh.add(member.Key, member.Value)
		}
	}
	sh.mergeProperties(parts)
	for _, p := range parts {
		if discriminator := p.schema.Get("discriminator"); discriminator != nil {
			sh.discriminate(discriminator, parts)
		}
	}
	return sh
}

func (sh *shape) add(keyword string, value *tree.Node) {
	switch keyword {
	case "type":
		sh.narrowTypes(value)
	case "enum":
		sh.narrowEnum(value.Items)
	case "const":
		sh.narrowEnum([]*tree.Node{value})
	case "example":
		sh.examples = append(sh.examples, value)
	case "examples":
		sh.examples = append(sh.examples, value.Items...)
	case "default":
		sh.fallback = value
	case "description", "title":
		sh.description += value.Text + " "
	case "format":
		sh.unsure = sh.unsure || sh.format != "" && sh.format != value.Text
		sh.format = value.Text
	case "pattern":
		sh.patterns, sh.implied = append(sh.patterns, value.Text), "string"
	case "minimum", "exclusiveMinimum":
		sh.low, sh.implied = sh.low.tighter(bound{ratOf(value), keyword != "minimum"}, 1), "number"
	case "maximum", "exclusiveMaximum":
		sh.high, sh.implied = sh.high.tighter(bound{ratOf(value), keyword != "maximum"}, -1), "number"
	case "multipleOf":
		sh.multiple, sh.implied = commonMultiple(sh.multiple, ratOf(value)), "number"
	case "minLength", "maxLength":
		sh.length, sh.implied = sh.length.narrowed(keyword, value), "string"
	case "minItems", "maxItems":
		sh.count = sh.count.narrowed(keyword, value)
	case "minProperties", "maxProperties":
		sh.size, sh.implied = sh.size.narrowed(keyword, value), "object"
	case "items":
		sh.items, sh.implied = both(sh.items, value), "array"
	case "prefixItems":
		sh.prefix, sh.implied, sh.unsure = value.Items, "array", true
	case "uniqueItems":
		sh.unique = sh.unique || isTrue(value)
	case "properties", "additionalProperties":
		sh.implied = "object"
	case "required":
		for _, name := range value.Items {
			sh.required, sh.implied = append(sh.required, name.Text), "object"
		}
	case "readOnly":
		sh.readOnly = sh.readOnly || isTrue(value)
	case "xml":
		sh.xmlName = textOf(value.Get("name"))
	case "oneOf", "not", "if", "contains", "patternProperties", "propertyNames", "dependentRequired", "dependentSchemas",
		"unevaluatedProperties", "unevaluatedItems":
		sh.unsure = true
	}
}

func (s span) narrowed(keyword string, value *tree.Node) span {
	number, err := strconv.ParseFloat(value.Text, 64)
	if err != nil || value.Kind != tree.Number {
		return s
	}
	n := int(max(0, min(number, unbounded)))
	if strings.HasPrefix(keyword, "min") {
		return span{max(s.least, n), s.most}
	}
	return span{s.least, min(s.most, n)}
}

func (sh *shape) narrowTypes(value *tree.Node) {
	names := []string{}
	for _, name := range append([]*tree.Node{value}, value.Items...) {
		switch {
		case !name.IsScalar():
		case sh.allows(name.Text):
			names = append(names, name.Text)
		case name.Text == "number" && sh.allows("integer"):
			names = append(names, "integer")
		}
	}
	sh.types = names
}

func (sh *shape) allows(kind string) bool {
	return sh.types == nil || slices.Contains(sh.types, kind) || kind == "integer" && slices.Contains(sh.types, "number")
}

func (sh *shape) narrowEnum(values []*tree.Node) {
	if sh.enum != nil {
		values = slices.DeleteFunc(slices.Clone(values), func(value *tree.Node) bool { return !holds(sh.enum, value) })
	}
	sh.enum = append([]*tree.Node{}, values...)
}

// mergeProperties gives each property one schema. A part's additionalProperties applies to what only other parts name.
func (sh *shape) mergeProperties(parts []part) {
	index := map[string]int{}
	declare := func(name string, schema *tree.Node) {
		if i, ok := index[name]; ok {
			sh.properties[i].Value = both(sh.properties[i].Value, schema)
			return
		}
		index[name] = len(sh.properties)
		sh.properties = append(sh.properties, tree.Member{Key: name, Value: schema})
	}
	for _, p := range parts {
		for _, member := range membersOf(p.schema.Get("properties")) {
			declare(member.Key, member.Value)
		}
	}
	for _, name := range sh.required {
		declare(name, nil)
	}
	for _, p := range parts {
		rest, own := p.schema.Get("additionalProperties"), p.schema.Get("properties")
		if rest == nil || p.schema.Get("patternProperties") != nil {
			continue
		}
		sh.additional, sh.closed = both(sh.additional, rest), sh.closed || rest.Kind == tree.Bool && !isTrue(rest)
		for _, property := range sh.properties {
			if own.Get(property.Key) == nil {
				declare(property.Key, rest)
			}
		}
	}
}

// discriminate finds the value that tells a server which schema is meant.
func (sh *shape) discriminate(discriminator *tree.Node, parts []part) {
	sh.tagName = discriminator.Text + textOf(discriminator.Get("propertyName"))
	for _, p := range parts {
		for _, entry := range membersOf(discriminator.Get("mapping")) {
			if p.name != "" && path.Base(entry.Value.Text) == p.name {
				sh.tag = entry.Key
				return
			}
		}
		if p.name != "" && (sh.tag == "" || p.branch) {
			sh.tag = p.name
		}
	}
}
