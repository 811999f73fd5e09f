package openapi

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"sentinel/internal/jsonquery"
	"sentinel/internal/tree"
)

// plainKeyword reads a keyword that holds no schema. A usable one may still have nothing to say, and is nil then.
func (r *reader) plainKeyword(at spot, kind shape) (value *tree.Node, usable bool) {
	switch {
	case kind == anything:
		return at.Node, true
	case kind == text:
		return tree.NewString(at.Text), at.IsScalar()
	case kind == toggle, at.is(tree.Bool) && strings.HasPrefix(at.key, "exclusive"):
		return tree.NewBool(isTrue(at.Node)), isTrue(at.Node) || strings.EqualFold(at.Text, "false")
	case kind == number, kind == count:
		return numberIn(at, kind)
	case kind != special:
		return nil, false
	}
	switch at.key {
	case "type":
		return r.types(at), at.Kind != tree.Map
	case "enum":
		return at.Node, len(at.Items) > 0
	case "required":
		return distinct(at.texts()), at.is(tree.List) || at.is(tree.Bool)
	case "pattern":
		return r.pattern(at), at.IsScalar()
	case "examples":
		if !at.is(tree.List) {
			return nil, true
		}
		return at.Node, true
	}
	lists := tree.NewMap()
	for entry := range at.children() {
		if names := distinct(entry.texts()); names != nil {
			lists.Members = append(lists.Members, tree.Member{Key: entry.key, Value: names})
		}
	}
	return lists, at.is(tree.Map)
}

// numberIn also takes a number in quotation marks, and YAML's .5 and +1.
func numberIn(at spot, kind shape) (*tree.Node, bool) {
	amount, err := strconv.ParseFloat(at.Text, 64)
	spelling := at.Text
	if !tree.IsNumber(spelling) && err == nil {
		spelling = strconv.FormatFloat(amount, 'f', -1, 64)
	}
	if kind == count {
		// The validator holds counts as ints, and no value is longer than this.
		return tree.NewNumber(strconv.Itoa(int(min(amount, math.MaxInt32)))), err == nil && amount >= 0 && amount == math.Trunc(amount)
	}
	return tree.NewNumber(spelling), tree.IsNumber(spelling) && (at.key != "multipleOf" || amount > 0)
}

// distinct lists each name once, or is nil if there is none.
func distinct(names []string) *tree.Node {
	list, seen := tree.NewList(), map[string]bool{}
	for _, name := range names {
		if !seen[name] {
			seen[name], list.Items = true, append(list.Items, tree.NewString(name))
		}
	}
	if len(list.Items) == 0 {
		return nil
	}
	return list
}

func (r *reader) pattern(at spot) *tree.Node {
	pattern := at.Text
	if inner, ok := strings.CutSuffix(pattern, "/"); ok && strings.HasPrefix(inner, "/^") {
		pattern = inner[1:]
		r.warn(at, "the slashes around the pattern were removed", "已去掉 pattern 两端的斜杠")
	}
	if !r.compiles(at, pattern) {
		return nil
	}
	return tree.NewString(pattern)
}

func (r *reader) types(at spot) *tree.Node {
	written := at.Items
	if at.IsScalar() {
		written = []*tree.Node{at.Node}
	}
	var names []string
	for _, one := range written {
		name, _ := jsonType(one.Text)
		switch {
		case one.Kind == tree.Null:
			name = "null"
		case name == "":
			r.warn(at, "%q is not a type; any type is accepted there", "%q 不是一种类型；此处将接受任何类型", one.Text)
			return nil
		case name == "file" && !at.IsScalar():
			name = "string"
		case name != one.Text:
			r.warn(at, "the type %q was read as %s", "类型 %q 已按 %s 读取", one.Text, name)
		}
		names = append(names, name)
	}
	if at.IsScalar() {
		return tree.NewString(names[0])
	}
	return distinct(names)
}

// jsonType reads the type names of programming languages too. Its name is empty for one that it does not know.
func jsonType(written string) (name, format string) {
	switch lower := strings.ToLower(written); lower {
	case "string", "integer", "number", "boolean", "array", "object", "null", "file":
		return lower, ""
	case "int32", "int64":
		return "integer", lower
	case "long":
		return "integer", "int64"
	case "int", "short", "uint", "int8", "int16", "uint8", "uint16", "uint32", "uint64", "biginteger":
		return "integer", ""
	case "float", "double", "decimal", "bigdecimal", "float32", "float64":
		return "number", ""
	case "bool":
		return "boolean", ""
	case "str", "text", "char", "date", "datetime", "date-time", "uuid":
		return "string", ""
	case "list":
		return "array", ""
	case "map", "dict":
		return "object", ""
	}
	return "", ""
}

// repair mends what takes more than one keyword to see.
func (r *reader) repair(at spot, schema *tree.Node) {
	if _, format := jsonType(at.text("type")); format != "" && schema.Get("format") == nil && schema.Get("type") != nil {
		schema.Set("format", tree.NewString(format))
	}
	if at.get("items").is(tree.List) && schema.Get("$ref") == nil {
		if tuple := r.schemas(at.get("items")); tuple != nil {
			schema.Set("prefixItems", tuple)
		}
		if rest := at.get("additionalItems"); !rest.absent() {
			schema.Set("items", r.schema(rest))
		}
	}
	if at.get("required").is(tree.Bool) {
		schema.Remove("required")
	}
	if schema.Get("properties") != nil {
		r.gatherRequired(at, schema)
	}
	r.repairEnum(at, schema)
}

func (r *reader) gatherRequired(at spot, schema *tree.Node) {
	var flagged []string
	for property := range at.get("properties").children() {
		if isTrue(property.Get("required")) {
			flagged = append(flagged, property.key)
			r.warn(property, `"required: true" belongs in the object's list; %q was added to it`, `"required: true" 应写在对象的列表中；已将 %q 加入其中`, property.key)
		}
	}
	if flagged != nil {
		schema.Set("required", distinct(append(spot{Node: schema}.get("required").texts(), flagged...)))
	}
}

// repairEnum mends values that their own type would refuse, which would leave nothing valid.
func (r *reader) repairEnum(at spot, schema *tree.Node) {
	values := itemsOf(schema.Get("enum"))
	if values == nil {
		return
	}
	kind := spot{Node: schema}.text("type")
	if kind == "array" && !slices.ContainsFunc(values, func(value *tree.Node) bool { return !value.IsScalar() }) {
		r.warn(at, "the enum of an array was read as that of its items", "数组的 enum 已按其元素的 enum 读取")
		items, enum := schema.Get("items"), schema.Remove("enum")
		if items == nil {
			items = tree.NewMap()
			schema.Set("items", items)
		}
		if items.Kind == tree.Map && items.Get("enum") == nil && items.Get("$ref") == nil {
			r.repairEnum(at, items.Set("enum", enum))
		}
		return
	}
	mended := make([]*tree.Node, len(values))
	for i, value := range values {
		mended[i] = asType(value, kind)
	}
	if !slices.Equal(mended, values) {
		r.warn(at, "the values of the enum were read as its type, %s", "enum 的值已按其类型 %s 读取", kind)
		schema.Set("enum", tree.NewList(mended...))
	}
}

func asType(value *tree.Node, kind string) *tree.Node {
	switch isText := value.Kind == tree.String; {
	case kind == "string" && (value.Kind == tree.Number || value.Kind == tree.Bool):
		return tree.NewString(value.Text)
	case isText && (kind == "integer" || kind == "number") && tree.IsNumber(value.Text) && !jsonquery.IsHuge(value.Text):
		return tree.NewNumber(value.Text)
	case isText && kind == "boolean" && (value.Text == "true" || value.Text == "false"):
		return tree.NewBool(value.Text == "true")
	}
	return value
}
