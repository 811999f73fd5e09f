package sentence

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"sentinel/internal/tree"
)

// step is a clause's step with what the vocabulary said about its place in the sentence.
type step struct {
	Clause
	arrival     bool // "I am on /x" opens a page or asserts it, by what came before
	consequence bool // it follows "Then" or "Expected:"
	sameSubject bool // "and shows …" speaks of the same thing as the clause before
	negated     bool
	upcoming    bool   // "the next dialog"
	answers     bool   // "-> 200" is a status only after a request
	inherits    string // the argument that "and is enabled" takes from the assertion before
}

func (s step) deniesPresence() bool {
	is := s.Args.Get("is")
	return s.Type == "ASSERT_VISIBLE" && is != nil && is.Text == "false"
}

// take removes a member and returns it, or nil.
func take(args *tree.Node, key string) *tree.Node {
	value := args.Get(key)
	if value != nil {
		args.Members = slices.DeleteFunc(args.Members, func(m tree.Member) bool { return m.Key == key })
	}
	return value
}

// makeSteps turns what a pattern captured into steps of the case format, or nil if it cannot be said there.
func makeSteps(args *tree.Node) []step {
	expected := take(args, "expected") != nil
	shared := step{
		Clause:      Clause{Type: take(args, "type").Text},
		arrival:     take(args, "arrival") != nil,
		consequence: take(args, "consequence") != nil || expected,
		sameSubject: take(args, "same_subject") != nil,
		negated:     args.Get("not") != nil,
		answers:     take(args, "answers") != nil,
		upcoming:    take(args, "upcoming") != nil,
	}
	if key := take(args, "inherits"); key != nil {
		shared.inherits = key.Text
	}
	if expected && !isAssertion(shared.Type) && !shared.arrival {
		return nil // doing what was meant to be observed would make it true
	}
	items := []*tree.Node{tree.NewMap()}
	if list := take(args, "steps"); list != nil {
		items = list.Items
	}
	steps := make([]step, len(items))
	for i, item := range items {
		if !merge(item, args) || !finish(shared.Type, item) {
			return nil
		}
		steps[i] = shared
		steps[i].Args = item
	}
	return steps
}

// merge copies what the steps of a list share into one of them.
func merge(into, from *tree.Node) bool {
	for _, member := range from.Members {
		existing := into.Get(member.Key)
		switch {
		case existing == nil:
			into.Set(member.Key, clone(member.Value))
		case existing.Kind != tree.Map || member.Value.Kind != tree.Map || !merge(existing, member.Value):
			return false
		}
	}
	return true
}

func clone(n *tree.Node) *tree.Node {
	copied := *n
	copied.Items, copied.Members = slices.Clone(n.Items), slices.Clone(n.Members)
	for i, item := range copied.Items {
		copied.Items[i] = clone(item)
	}
	for i, member := range copied.Members {
		copied.Members[i].Value = clone(member.Value)
	}
	return &copied
}

func finish(stepType string, args *tree.Node) bool {
	negated := take(args, "not") != nil
	if take(args, "or") != nil && !negated {
		return false
	}
	if take(args, "empty") != nil {
		setEmpty(stepType, args, negated)
		negated = false
	}
	if each := args.Get("each"); each != nil && !finish(stepType, each) {
		return false
	}
	if !anchor(args) || negated && !negate(args) {
		return false
	}
	for i, member := range args.Members {
		switch value := member.Value; {
		case (member.Key == "target" || member.Key == "to") && len(value.Members) == 1 && value.Get("name") != nil:
			args.Members[i].Value = value.Get("name")
		case value.Kind == tree.List && len(value.Items) == 1 && (member.Key == "value" || stepType == "ASSERT_STATUS"):
			args.Members[i].Value = value.Items[0]
		case stepType == "API_REQUEST" && slices.Contains([]string{"headers", "query", "form"}, member.Key):
			if !pairsToMap(value) {
				return false
			}
		}
	}
	return finishType(stepType, args)
}

func finishType(stepType string, args *tree.Node) bool {
	switch stepType {
	case "UI_FILL":
		return !looksLikeValue(args.Get("target")) || looksLikeValue(args.Get("value"))
	case "ASSERT_TEXT":
		return take(args, "listed") == nil || lookInLists(args)
	case "UI_WAIT":
		if duration := args.Get("duration"); duration != nil {
			args.Set("duration", tree.NewString(spellDuration(duration)))
			span, err := time.ParseDuration(spellDuration(duration))
			return err == nil && span > 0
		}
	case "ASSERT_DURATION":
		for i, member := range args.Members {
			span, err := time.ParseDuration(spellDuration(member.Value))
			if err != nil {
				return false
			}
			args.Members[i].Value = tree.NewNumber(strconv.FormatFloat(float64(span)/float64(time.Millisecond), 'f', -1, 64))
		}
	case "ASSERT_URL":
		return finishURL(args)
	case "API_REQUEST":
		if take(args, "parameters") != nil && !slices.Contains([]string{"POST", "PUT", "PATCH"}, args.Get("method").Text) {
			return false // they would be the query, not the body
		}
		bodies := 0
		for _, key := range []string{"json", "form", "body"} {
			if args.Get(key) != nil {
				bodies++
			}
		}
		return bodies <= 1
	}
	return true
}

// lookInLists reads "in the list", which names no one element: any list or table will do.
// Text that must be absent is looked for on the whole page, since a list may go when its last item does.
func lookInLists(args *tree.Node) bool {
	const lists = "table, ul, ol, [role=table], [role=grid], [role=list]"
	if args.Get("target") != nil {
		return false
	}
	if text := args.Get("contains"); text != nil {
		args.Set("target", tree.NewMap().Set("css", tree.NewString(lists)).Set("has_text", clone(text)).Set("nth", tree.NewNumber("1")))
	}
	return true
}

func finishURL(args *tree.Node) bool {
	if part := args.Get("contains"); part != nil && part.Text == "/" { // every URL contains that
		args.Set("equals", take(args, "contains"))
	}
	// The scheme and host are not compared, so a denial of them would always hold.
	return !slices.ContainsFunc(args.Members, func(m tree.Member) bool {
		return strings.HasPrefix(m.Key, "not_") && strings.Contains(m.Value.Text, "://")
	})
}

// looksLikeValue notices a field and its value that were written the wrong way round.
func looksLikeValue(n *tree.Node) bool {
	return strings.Contains(n.Text, "@") || strings.Contains(n.Text, "{{secret") || strings.Contains(n.Text, "{{mock") ||
		n.Text != "" && strings.Trim(n.Text, "0123456789.") == ""
}

func spellDuration(n *tree.Node) string {
	if n.Kind == tree.Map {
		return n.Get("amount").Text + n.Get("unit").Text
	}
	return n.Text
}

func setEmpty(stepType string, args *tree.Node, negated bool) {
	switch {
	case negated:
		args.Set("not_empty", tree.NewBool(true))
	case stepType == "ASSERT_JSON_PATH":
		args.Set("length", tree.NewNumber("0"))
	default:
		args.Set("equals", tree.NewString(""))
	}
}

// anchor spells "starts with" and "ends with" as a pattern. A template's text could not be escaped in one.
func anchor(args *tree.Node) bool {
	for _, end := range [][3]string{{"prefix", "^", ""}, {"suffix", "", "$"}} {
		if part := take(args, end[0]); part != nil {
			args.Set("matches", tree.NewString(end[1]+regexp.QuoteMeta(part.Text)+end[2]))
			return !strings.Contains(part.Text, "{{")
		}
	}
	return true
}

// negate turns the step's one matcher or state into its opposite, if it has one.
func negate(args *tree.Node) bool {
	opposites := []string{"equals", "not_equals", "contains", "not_contains", "gt", "lte", "lt", "gte"}
	negated := 0
	for i := range args.Members {
		member := &args.Members[i]
		if at := slices.Index(opposites, member.Key); at >= 0 {
			member.Key = opposites[at^1]
			negated++
		} else if member.Key == "is" || member.Key == "exists" {
			member.Value = tree.NewBool(member.Value.Text != "true")
			negated++
		}
	}
	return negated == 1
}

// pairsToMap turns a list of keys and values into a map, unless a key comes twice. A map is left as it is.
func pairsToMap(pairs *tree.Node) bool {
	if pairs.Kind != tree.List {
		return true
	}
	byKey := tree.NewMap()
	for _, pair := range pairs.Items {
		key := pair.Get("key").Text
		if byKey.Get(key) != nil {
			return false
		}
		byKey.Set(key, pair.Get("value"))
	}
	*pairs = *byKey
	return true
}
