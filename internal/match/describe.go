package match

import (
	"strconv"
	"strings"

	"sentinel/internal/lang"
)

var bounds = map[string]lang.Text{
	"gt":  {EN: "more than", ZH: "大于"},
	"gte": {EN: "at least", ZH: "不小于"},
	"lt":  {EN: "less than", ZH: "小于"},
	"lte": {EN: "at most", ZH: "不大于"},
}

// Describe says what the matchers ask for, as the rest of a sentence whose subject is the observed thing.
func (m Matchers) Describe() lang.Text {
	var parts []lang.Text
	for _, name := range Names {
		if operand, ok := m[name]; ok {
			parts = append(parts, describe(name, operand))
		}
	}
	return join(parts, " and ", "，且")
}

func describe(name string, operand any) lang.Text {
	inner, isNested := nested(operand)
	switch {
	case name == "exists" && operand == false:
		return lang.Text{EN: "does not exist", ZH: "不存在"}
	case name == "exists":
		return lang.Text{EN: "exists", ZH: "存在"}
	case name == "not_empty" && operand == false:
		return lang.Text{EN: "is empty", ZH: "为空"}
	case name == "not_empty":
		return lang.Text{EN: "is not empty", ZH: "不为空"}
	case name == "equals":
		return phrase("is", "等于", operand)
	case name == "not_equals":
		return phrase("is not", "不等于", operand)
	case name == "contains":
		return phrase("contains", "包含", operand)
	case name == "not_contains":
		return phrase("does not contain", "不包含", operand)
	case name == "matches":
		return lang.Textf("matches %s", "匹配 %s", describePattern(AsText(operand)))
	case name == "length" && isNested:
		return lang.Textf("has a length that %s", "长度%s", inner.Describe())
	case name == "length":
		return phrase("has length", "长度为", operand)
	case name == "each":
		return lang.Textf("has only items of which each %s", "每一项都%s", inner.Describe())
	}
	return phrase("is "+bounds[name].EN, bounds[name].ZH, operand)
}

func phrase(en, zh string, operand any) lang.Text {
	shown := Show(operand)
	if _, ok := operand.(string); !ok {
		return lang.Text{EN: en + " " + shown, ZH: zh + " " + shown}
	}
	shown = "“" + shown[1:len(shown)-1] + "”"
	return lang.Text{EN: en + " " + shown, ZH: zh + shown}
}

// describePattern leaves backslashes single, so that the pattern reads as it was typed.
func describePattern(pattern string) lang.Text {
	if !strconv.CanBackquote(pattern) {
		return lang.Plain(Show(pattern))
	}
	return lang.Plain("/" + shorten(pattern) + "/")
}

func describeStatus(operand any) lang.Text {
	var codes []lang.Text
	for _, code := range listOf(operand) {
		codes = append(codes, lang.Plain(AsText(code)))
	}
	return join(codes, " or ", " 或 ")
}

func join(parts []lang.Text, en, zh string) lang.Text {
	english, chinese := make([]string, len(parts)), make([]string, len(parts))
	for i, part := range parts {
		english[i], chinese[i] = part.EN, part.ZH
	}
	return lang.Text{EN: strings.Join(english, en), ZH: strings.Join(chinese, zh)}
}
