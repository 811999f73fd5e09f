package sample

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"sentinel/internal/lang"
	"sentinel/internal/tree"
)

const maxEnumValues = 6

// vary offers what is worth trying in place of one value.
func (s site) vary() {
	if s.Place == "" && s.text && s.Type != "object" {
		return // a raw body
	}
	s.wrongType()
	s.nulls()
	switch {
	case s.shape.enum != nil:
		s.varyEnum()
	case s.Type == "integer" || s.Type == "number":
		s.varyNumber()
	case s.Type == "string" && s.shape.format != "binary":
		s.varyText()
	case s.Type == "boolean":
		other := tree.NewBool(!isTrue(s.node))
		s.offer(Accepted, "boolean", other, "%s is %s", "%s 为 %s", other.Text)
	case s.Type == "array" && s.In != "path":
		s.varyList()
	case s.Type == "object":
		s.varyObject()
	}
}

// refuse offers a value if that rule is the only one that it breaks.
func (s site) refuse(rule string, node *tree.Node, en, zh string, args ...any) {
	if s.w.maker.breaksOnly(s.shape, node, rule) {
		s.offer(Refused, rule, node, en, zh, args...)
	}
}

// wrongType uses values that no lenient parser converts, as many do with "1" for a number or 1 for a text.
func (s site) wrongType() {
	wrong := tree.NewString("abc")
	if s.Type == "string" {
		wrong = tree.NewMap().Set("unexpected", tree.NewBool(true))
	}
	if s.Type == "null" || s.shape.allows(typeOf(wrong)) || s.text && !slices.Contains([]string{"integer", "number", "boolean"}, s.Type) {
		return
	}
	names := map[string]lang.Text{
		"string": {EN: "an object, not text", ZH: "对象而非文本"}, "integer": {EN: "text, not an integer", ZH: "文本而非整数"},
		"number": {EN: "text, not a number", ZH: "文本而非数字"}, "boolean": {EN: "text, not true or false", ZH: "文本而非布尔值"},
		"array": {EN: "text, not a list", ZH: "文本而非数组"}, "object": {EN: "text, not an object", ZH: "文本而非对象"},
	}
	s.offer(Refused, "type", wrong, "%s is %s", "%s 为%s", names[s.Type])
}

func (s site) nulls() {
	if s.text || s.Place == "" || s.In != "body" {
		return
	}
	allowed, declared := false, false
	for _, sh := range s.w.maker.shapes(s.schema) {
		fits := s.w.maker.breaksOnly(sh, null())
		allowed, declared, s.unsure = allowed || fits, declared || fits && sh.types != nil, s.unsure || sh.unsure
	}
	switch {
	case declared:
		s.offer(Accepted, "nullable", null(), "%s is null, which is allowed", "%s 为允许的 null")
	case allowed:
	case s.Required && !s.isItem && s.shape.fallback == nil:
		s.offer(Refused, "null", null(), "%s is null", "%s 为 null")
	default: // many servers read null as left out
		s.offer(Survived, "optional-null", null(), "%s is null", "%s 为 null")
	}
}

func (s site) varyEnum() {
	offered, kind := 0, Accepted
	if s.depth > 1 && endsIn(snake(s.Name), "op operation action") { // an update or a delete in a batch needs a record to act on
		kind = Survived
	}
	for i, choice := range s.shape.enum {
		// The last value is the likeliest to have been added to the document and not to the server.
		if (offered < maxEnumValues-1 || i == len(s.shape.enum)-1) && choice.Kind != tree.Null && s.w.maker.breaksOnly(s.shape, choice) &&
			(!s.text || choice.IsScalar() && choice.Text != "" && s.carries(choice.Text)) {
			offered++
			s.offer(kind, "enum-value", choice, "%s is %s", "%s 为 %s", shown(choice))
		}
	}
	unknowns := []*tree.Node{tree.NewString("unknown"), tree.NewString("unlisted"), tree.NewString("zz"), tree.NewString("z")}
	if s.Type == "integer" || s.Type == "number" {
		unknowns = []*tree.Node{tree.NewNumber("9999"), tree.NewNumber("99"), tree.NewNumber("7")}
	}
	for _, unknown := range unknowns {
		listed := slices.ContainsFunc(s.shape.enum, func(choice *tree.Node) bool { return strings.EqualFold(choice.Text, unknown.Text) })
		if !listed && s.w.maker.breaksOnly(s.shape, unknown, "enum") {
			s.offer(Refused, "enum", unknown, "%s is %s, which is not one of its values", "%s 为 %s，不在可选值中", shown(unknown))
			return
		}
	}
}

func (s site) varyNumber() {
	sh, m := s.shape, s.w.maker
	// A record's number is replaced only by one that no record has, and 0 makes some servers drop their filter.
	own := s.origin == madeUp && s.In != "path"
	mayBeZero := own || !m.writes || s.In == "body"
	if sh.low.isPractical() {
		inside, outside := sh.edge(s.Type, sh.low, 1)
		if node := numberNode(inside); own && m.breaksOnly(sh, node) {
			s.offer(Accepted, "minimum", node, "%s is %s, the smallest allowed", "%s 为最小值 %s", node.Text)
		}
		if node := numberNode(outside); own || mayBeZero && outside.Sign() <= 0 {
			s.refuse("below-minimum", node, "%s is %s, below the minimum %s", "%s 为 %s，小于最小值 %s", node.Text, numberNode(inside).Text)
		}
	}
	if sh.high.isPractical() && own {
		inside, outside := sh.edge(s.Type, sh.high, -1)
		if node := numberNode(inside); m.breaksOnly(sh, node) {
			s.offer(Accepted, "maximum", node, "%s is %s, the largest allowed", "%s 为最大值 %s", node.Text)
		}
		node := numberNode(outside)
		s.refuse("above-maximum", node, "%s is %s, above the maximum %s", "%s 为 %s，大于最大值 %s", node.Text, numberNode(inside).Text)
	}
	if current := ratOf(s.node); own && current != nil {
		fraction := numberNode(moved(current, big.NewRat(1, 2), 1))
		if m.breaksOnly(sh, fraction, "type") {
			s.offer(Refused, "fraction", fraction, "%s is %s, not a whole number", "%s 为 %s，不是整数", fraction.Text)
		}
		if sh.multiple != nil {
			distance := quotient(sh.multiple, whole(2))
			if s.Type == "integer" {
				distance = whole(1)
			}
			off := numberNode(moved(current, distance, 1))
			s.refuse("multiple", off, "%s is %s, not a multiple of %s", "%s 为 %s，不是 %s 的倍数", off.Text, numberNode(sh.multiple).Text)
		}
	}
	s.oddNumbers(own)
}

func (b bound) isPractical() bool {
	return b.at != nil && new(big.Rat).Abs(b.at).Cmp(whole(math.MaxInt64)) <= 0
}

// oddNumbers are those that overflow a column, a sum or a parser, or that a server divides by.
func (s site) oddNumbers(own bool) {
	largest, beyond := strconv.FormatInt(math.MaxInt64, 10), "99999999999999999999"
	switch {
	case s.Type == "number":
		largest, beyond = "1e308", "1e309"
	case s.shape.format == "int32":
		largest = strconv.Itoa(math.MaxInt32)
	}
	survive := func(rule, number string) {
		if node := tree.NewNumber(number); s.w.maker.breaksOnly(s.shape, node) {
			s.offer(Survived, rule, node, "%s is %s", "%s 为 %s", number)
		}
	}
	if own && s.shape.low.at == nil {
		survive("zero", "0")
		survive("negative", "-1")
	}
	survive("largest", largest)
	if s.shape.high.at == nil {
		s.offer(Survived, "overflow", tree.NewNumber(beyond), "%s is %s, too large for 64 bits", "%s 为 %s，超出 64 位范围", beyond)
	} else if node := tree.NewNumber(beyond); s.w.maker.breaksOnly(s.shape, node, "above-maximum") {
		s.offer(Refused, "far-above", node, "%s is %s, far above the maximum", "%s 为 %s，远大于最大值", beyond)
	}
}

func (s site) varyList() {
	count := s.shape.count
	// A case stays readable.
	longest := 101
	if len(s.children) > 0 && !s.children[0].node.IsScalar() {
		longest = 26
	}
	offer := func(kind Kind, rule string, n int, en, zh string, args ...any) {
		if n < 0 || n > longest || n == 0 && s.text || len(s.shape.prefix) > 0 {
			return
		}
		s.w.maker.room = maxValues
		if v := s.w.maker.list(&value{spot: s.spot, shape: s.shape}, n); v.isFree() && len(v.node.Items) == n {
			s.offer(kind, rule, v.node, en, zh, append([]any{lang.Textf(plural(n, "%d item"), "%d 项", n)}, args...)...)
		}
	}
	offer(Refused, "too-few", count.least-1, "%s has %s, below the minimum %d", "%s 有 %s，少于下限 %d", count.least)
	if count.most != unbounded {
		offer(Accepted, "most-items", count.most, "%s has %s, the most allowed", "%s 有 %s，达到上限")
		offer(Refused, "too-many", count.most+1, "%s has %s, above the maximum %d", "%s 有 %s，超过上限 %d", count.most)
	}
	if count.least == 0 {
		offer(Survived, "empty", 0, "%s has %s", "%s 有 %s")
	}
	if items := s.node.Items; s.shape.unique && len(items) > 0 && count.most >= 2 {
		repeated := slices.Concat(items[:1], items[:max(len(items)-1, 1)])
		// Each use of a mock gives another value.
		if len(s.shape.prefix) == 0 && !strings.Contains(jsonText(s.w.maker.spell(items[0])), "{{mock:") {
			s.offer(Refused, "duplicate", tree.NewList(repeated...), "%s has the same item twice", "%s 有重复项")
		}
	}
}

func (s site) varyObject() {
	const name = "unknown_property"
	if s.shape.closed && s.In == "body" && (!s.text || s.depth == 0) && s.node.Get(name) == nil && len(s.children) < s.shape.size.most {
		extended := withMember(s.node, name, tree.NewString("test"))
		s.offer(Refused, "unknown-property", extended, "%s has an unknown property", "%s 含有未定义的属性")
	}
}

func plural(n int, format string) string {
	if n == 1 {
		return format
	}
	return format + "s"
}
