package jsonquery

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/dlclark/regexp2/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"sentinel/internal/match"
	"sentinel/internal/tree"
)

const (
	schemaURL = "sentinel:///schema.json"
	// patternLimit is how long one pattern may take on one text.
	patternLimit = time.Second
	// longestNumber bounds a number's digits and its exponent, since the validator multiplies numbers out.
	longestNumber = 1000
)

// Schema is a compiled JSON Schema. It is safe for concurrent use.
type Schema struct {
	compiled *jsonschema.Schema
	// The validator cannot pass on a pattern's time-out, so it is noted here, one validation at a time.
	mu       sync.Mutex
	timedOut string
}

var schemas cache[*Schema]

// CompileSchema compiles a JSON Schema or an OpenAPI schema object. References may only point inside it.
func CompileSchema(raw []byte) (*Schema, error) {
	if known, ok := schemas.get(string(raw)); ok {
		return known, nil
	}
	document, err := Parse(string(raw))
	if err != nil {
		return nil, fmt.Errorf("the schema is not JSON: %w", err)
	}
	if huge := hugeNumbers(document, nil); len(huge) > 0 {
		return nil, fmt.Errorf("the schema is not usable: %s", slices.Min(huge))
	}
	translated := tree.FromValue(document)
	translate(translated, strings.Contains(textOf(translated.Get("$schema")), "draft-04"))
	schema := &Schema{}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.UseRegexpEngine(schema.compilePattern)
	compiler.AssertFormat()
	if err = compiler.AddResource(schemaURL, translated.Value()); err == nil {
		schema.compiled, err = compiler.Compile(schemaURL)
	}
	if err != nil {
		return nil, explainSchemaError(err)
	}
	schemas.put(string(raw), schema)
	return schema, nil
}

func explainSchemaError(err error) error {
	if load, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		return fmt.Errorf("the schema refers to %s, but other files and URLs are never loaded: put that schema under $defs",
			strings.TrimPrefix(load.URL, "sentinel:///"))
	}
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		return fmt.Errorf("the schema is not valid: %s", strings.Join(causes(invalid.Err, nil), "; "))
	}
	return fmt.Errorf("the schema is not valid: %s", strings.ReplaceAll(err.Error(), schemaURL, ""))
}

// Violations lists, sorted, each way in which value breaks the schema, as "place: cause". The place is a JSONPath.
func (s *Schema) Violations(value any) []string {
	if huge := hugeNumbers(value, nil); len(huge) > 0 {
		slices.Sort(huge)
		return huge
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.timedOut = ""
	err := s.compiled.Validate(value)
	switch {
	case s.timedOut != "":
		return []string{fmt.Sprintf("$: the pattern %s took longer than %v", match.Show(s.timedOut), patternLimit)}
	case err != nil:
		return causes(err, value)
	}
	return nil
}

var english = sync.OnceValue(func() *message.Printer { return message.NewPrinter(language.English) })

func causes(err error, value any) []string {
	invalid, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return []string{"$: " + err.Error()}
	}
	var lines []string
	for _, inner := range invalid.Causes {
		lines = append(lines, causes(inner, value)...)
	}
	slices.Sort(lines)
	lines = slices.Compact(lines)
	at := place(value, invalid.InstanceLocation)
	switch invalid.ErrorKind.(type) {
	case *kind.AnyOf, *kind.OneOf:
		if len(lines) > 0 {
			return []string{at + ": fits none of the alternatives (" + strings.Join(lines, "; ") + ")"}
		}
	case *kind.Contains, *kind.MinContains, *kind.PropertyNames:
	default:
		if len(lines) > 0 {
			return lines
		}
	}
	return []string{at + ": " + cause(invalid.ErrorKind)}
}

// cause words what the library would give in a changing order, or with a whole long text.
func cause(problem jsonschema.ErrorKind) string {
	switch problem := problem.(type) {
	case *kind.AdditionalProperties:
		slices.Sort(problem.Properties)
	case *kind.Pattern:
		return match.Show(problem.Got) + " does not match the pattern " + problem.Want
	case *kind.Format:
		return match.Show(problem.Got) + " is not a valid " + problem.Want
	}
	return problem.LocalizedString(english())
}

// place spells a location in value as a JSONPath.
func place(value any, location []string) string {
	var path strings.Builder
	path.WriteString("$")
	for _, step := range location {
		list, isList := value.([]any)
		if i, err := strconv.Atoi(step); isList && err == nil && i < len(list) {
			value = list[i]
			path.WriteString("[" + step + "]")
			continue
		}
		object, _ := value.(map[string]any)
		value = object[step]
		if isPlainName(step) {
			path.WriteString("." + step)
		} else {
			path.WriteString("[" + strconv.Quote(step) + "]")
		}
	}
	return path.String()
}

func isPlainName(name string) bool {
	return name != "" && !startsNumber(name[0]) &&
		!strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
}

// IsHuge reports whether a JSON number has too many digits for a schema to hold or check.
func IsHuge(number string) bool {
	exponent := 0
	if i := strings.IndexAny(number, "eE"); i >= 0 {
		exponent, _ = strconv.Atoi(number[i+1:]) // out of range, it gives the nearest int
	}
	return len(number) > longestNumber || exponent > longestNumber || exponent < -longestNumber
}

func hugeNumbers(value any, found []string) []string {
	switch value := value.(type) {
	case json.Number:
		if IsHuge(string(value)) {
			found = append(found, "$: the number "+match.Show(value)+" has too many digits to be checked")
		}
	case []any:
		for _, item := range value {
			found = hugeNumbers(item, found)
		}
	case map[string]any:
		for _, item := range value {
			found = hugeNumbers(item, found)
		}
	}
	return found
}

// pattern is an ECMAScript regular expression, which may backtrack without end.
type pattern struct {
	*regexp2.Regexp
	schema *Schema
}

// CheckPattern says why a schema cannot have this pattern, or returns nil.
func CheckPattern(source string) error {
	_, err := new(Schema).compilePattern(source)
	return err
}

func (s *Schema) compilePattern(source string) (jsonschema.Regexp, error) {
	options := regexp2.ECMAScript
	if strings.Contains(source, `\p{`) || strings.Contains(source, `\P{`) || strings.Contains(source, `\u{`) {
		// Unicode mode also refuses the needless escapes, such as \-, that real schemas are full of.
		options |= regexp2.Unicode
	}
	expression, err := regexp2.Compile(source, options)
	if err != nil {
		return nil, err
	}
	expression.MatchTimeout = patternLimit
	return pattern{expression, s}, nil
}

func (p pattern) MatchString(text string) bool {
	if p.schema.timedOut != "" {
		return false
	}
	matched, err := p.Regexp.MatchString(text)
	if err != nil {
		p.schema.timedOut = p.String()
	}
	return matched
}
