package jsonquery

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/theory/jsonpath"
	"github.com/theory/jsonpath/registry"
	"github.com/theory/jsonpath/spec"

	"sentinel/internal/match"
)

// The library compares numbers as floats, which cannot tell neighbouring 19-digit IDs apart. So each comparison
// in a filter is rewritten as a call of a function that is exact: @.id == 7 becomes compare(@.id,'==',number('7')).

// level is the inside of one pair of brackets or parentheses.
type level struct {
	inFilter  bool
	isBracket bool
	operand   int  // where, in the output, the expression being read began
	fresh     bool // nothing of the current operand has been read yet
	comparing bool // a call of compare is open
}

// rewrite returns the path to check against the standard, in which no number is out of the library's range, and the one to run.
func rewrite(path string) (standard, exact string) {
	checked, out := []byte(path), make([]byte, 0, 2*len(path))
	levels := []level{{}}
	for i := 0; i < len(path); {
		at, token := &levels[len(levels)-1], nextToken(path[i:])
		if at.comparing && strings.IndexByte(")],&|", token[0]) >= 0 {
			out, at.comparing = append(out, ')'), false
		}
		text, fresh := token, false
		switch {
		case token == "(" || token == "[":
			at.fresh = false
			levels = append(levels, level{inFilter: token == "(", isBracket: token == "[", operand: len(out) + 1})
			at, fresh = &levels[len(levels)-1], true
		case (token == ")" || token == "]") && len(levels) > 1:
			levels = levels[:len(levels)-1]
		case strings.IndexByte("?,&|", token[0]) >= 0:
			at.inFilter = token != "," || !at.isBracket
			at.operand, fresh = len(out)+1, true
		case slices.Contains(operators, token):
			out = slices.Insert(out, at.operand, []byte("compare(")...)
			text, at.comparing, fresh = ",'"+token+"',", true, true
		case token == "!" && !canBeNegated(path[i+1:]):
			// The library would take whatever follows for an @. With nothing after the !, it reports this place.
			return string(checked[:i+1]), ""
		case strings.Contains(blanks, token):
			fresh = at.fresh
		case at.inFilter && at.fresh && startsNumber(token[0]) && json.Valid([]byte(token)):
			text = "number('" + token + "')"
			copy(checked[i:], "0"+strings.Repeat(" ", len(token)-1))
		}
		at.fresh = fresh
		out = append(out, text...)
		i += len(token)
	}
	return string(checked), string(out)
}

var operators = []string{"==", "!=", "<=", ">=", "<", ">"}

func canBeNegated(text string) bool {
	text = strings.TrimLeft(text, blanks)
	return strings.IndexAny(text, "@$") == 0 || strings.HasPrefix(strings.TrimLeftFunc(text, unicode.IsLower), "(")
}

func startsNumber(c byte) bool { return c == '-' || '0' <= c && c <= '9' }

// nextToken returns the quoted text, number or operator that text starts with, or else its first byte.
func nextToken(text string) string {
	switch c := text[0]; {
	case c == '\'' || c == '"':
		for i := 1; i < len(text); i++ {
			switch text[i] {
			case '\\':
				i++
			case c:
				return text[:i+1]
			}
		}
		return text
	case startsNumber(c):
		return text[:len(text)-len(strings.TrimLeft(text, "0123456789+-.eE"))]
	case len(text) > 1 && slices.Contains(operators, text[:2]):
		return text[:2]
	}
	return text[:1]
}

var exactParser = sync.OnceValue(func() *jsonpath.Parser {
	functions := registry.New()
	// The standard parser has checked the arguments by now.
	trust := func([]spec.FuncExprArg) error { return nil }
	if functions.Register("number", spec.FuncValue, trust, number) != nil ||
		functions.Register("compare", spec.FuncLogical, trust, compare) != nil {
		panic("jsonquery: the library has a function named number or compare")
	}
	return jsonpath.NewParser(jsonpath.WithRegistry(functions))
})

func number(args []spec.PathValue) spec.PathValue {
	spelling, _ := valueOf(args[0])
	return spec.Value(json.Number(match.AsText(spelling)))
}

// compare follows section 2.3.5.2.2 of RFC 9535.
func compare(args []spec.PathValue) spec.PathValue {
	left, hasLeft := valueOf(args[0])
	operator, _ := valueOf(args[1])
	right, hasRight := valueOf(args[2])
	equal := hasLeft == hasRight && match.Equal(left, right)
	switch operator {
	case "==":
		return spec.Logical(equal)
	case "!=":
		return spec.Logical(!equal)
	case "<":
		return spec.Logical(less(left, right))
	case "<=":
		return spec.Logical(equal || less(left, right))
	case ">":
		return spec.Logical(less(right, left))
	}
	return spec.Logical(equal || less(right, left))
}

func less(a, b any) bool {
	switch a := a.(type) {
	case string:
		b, ok := b.(string)
		return ok && a < b
	case json.Number:
		b, _ := b.(json.Number)
		order, ok := match.Compare(a, b)
		return ok && order < 0
	}
	return false
}

func valueOf(arg spec.PathValue) (any, bool) {
	value, ok := arg.(*spec.ValueType)
	if !ok || value == nil {
		return nil, false
	}
	if count, ok := value.Value().(int); ok {
		return json.Number(strconv.Itoa(count)), true
	}
	return value.Value(), true
}
