package sample

import (
	"slices"
	"unicode/utf8"

	"sentinel/internal/jsonquery"
	"sentinel/internal/tree"
)

// broken lists the rules of a shape that a value breaks, without looking inside a list or an object.
func (s *Sampler) broken(sh *shape, value *tree.Node) (rules []string) {
	check := func(rule string, holds bool) {
		if !holds {
			rules = append(rules, rule)
		}
	}
	check("type", sh.allows(typeOf(value)))
	check("enum", sh.enum == nil || holds(sh.enum, value))
	if number := ratOf(value); number != nil {
		check("below-minimum", sh.low.admits(number, 1))
		check("above-maximum", sh.high.admits(number, -1))
		check("multiple", sh.multiple == nil || quotient(number, sh.multiple).IsInt())
	}
	if value.Kind == tree.String {
		length := utf8.RuneCountInString(value.Text)
		check("too-short", length >= sh.length.least)
		check("too-long", length <= sh.length.most)
		check("format", sh.format == "" || s.satisfies("format", sh.format, value.Text))
		for _, pattern := range sh.patterns {
			check("pattern", s.satisfies("pattern", pattern, value.Text))
		}
	}
	return rules
}

// breaksOnly reports whether a value breaks that rule and no other; with no rule, whether it fits.
func (s *Sampler) breaksOnly(sh *shape, value *tree.Node, rule ...string) bool {
	return slices.Equal(s.broken(sh, value), rule)
}

// satisfies asks the validator about one keyword. A pattern that it cannot read forbids nothing.
func (s *Sampler) satisfies(keyword, operand, text string) bool {
	key := [2]string{keyword, operand}
	schema, ok := s.keywords[key]
	if !ok {
		schema, _ = jsonquery.CompileSchema(tree.NewMap().Set(keyword, tree.NewString(operand)).AppendJSON(nil))
		s.keywords[key] = schema
	}
	return schema == nil || len(schema.Violations(text)) == 0
}

// validate asks the validator about a whole value. It is slow, so it is kept for what construction cannot be sure of.
func (s *Sampler) validate(schema, value *tree.Node) (valid, known bool) {
	schema = s.document.Resolve(schema)
	compiled, ok := s.validators[schema]
	if !ok {
		compiled, _ = jsonquery.CompileSchema(s.document.StandaloneRequest(schema))
		s.validators[schema] = compiled
	}
	return compiled != nil && len(compiled.Violations(value.Value())) == 0, compiled != nil
}
