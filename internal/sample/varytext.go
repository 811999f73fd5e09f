package sample

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// A random name under shortestMock letters may be a real record's, which a create could overwrite and its cleanup delete.
// Such a name is made of rareLetter, which no collation folds into a common one.
const shortestMock, rareLetter = 5, "龘"

// misfits break the formats that servers check.
var misfits = map[string]string{
	"date": "2030-13-45", "date-time": "2030-13-45T10:00:00Z", "time": "25:61:00Z", "duration": "soon", "email": "not-an-email",
	"uuid": "not-a-uuid", "uri": "not a uri", "ipv4": "192.0.2.999", "ipv6": "not-an-address", "hostname": "not a host",
}

func (s site) varyText() {
	sh, name := s.shape, snake(s.Name)
	meant, known := meaningOf(sh, name)
	if misfit, ok := misfits[sh.format]; ok {
		s.try(Refused, "format", []string{misfit}, "%s is not a valid %s", "%s 不是合法的 %s", sh.format)
	}
	free := sh.format == "" && len(sh.patterns) == 0 && !meant.reaches
	if s.origin == referred || s.In == "path" {
		if free && (!s.w.maker.writes || s.In == "body") {
			s.oddTexts()
		}
		return
	}
	// A server may ask more of an email or a code than its schema says, so there the schema's limits promise nothing.
	sure := Accepted
	if known || sh.format != "" {
		sure = Survived
	}
	s.lengths(sure)
	s.patterns()
	if !free || s.In == "header" || s.In == "cookie" {
		return
	}
	s.oddTexts()
	if known {
		return
	}
	if endsIn(name, technicalNames) || !endsIn(name, proseNames) && sh.length.most == unbounded {
		sure = Survived
	}
	// At its longest, such a text also shows a server that counts bytes.
	length := 6
	if sh.length.most <= 255 {
		length = sh.length.most
	}
	s.try(sure, "non-ascii", s.padded(strings.Repeat("测试é", length/3+1)), "%s has non-ASCII text", "%s 含有非 ASCII 文字")
	if sh.length.most == unbounded {
		const long = 2000
		s.try(Survived, "long", []string{filler(long)}, "%s has %s", "%s 有 %s", characters(long))
	}
	if sh.length.least == 0 && (s.Required || !s.text && sh.length.most == unbounded) {
		s.try(Survived, "empty", []string{""}, "%s is empty", "%s 为空")
	}
	s.try(Survived, "blank", []string{"   "}, "%s is only spaces", "%s 只有空格")
}

// try offers the first text that breaks the rule alone, for a fault, or else that fits.
func (s site) try(kind Kind, rule string, candidates []string, en, zh string, args ...any) {
	var breaks []string
	if kind == Refused {
		breaks = []string{rule}
	}
	// Servers read an empty parameter or form field as one that was left out.
	if s.text && (kind == Accepted || !s.Required || s.isItem) {
		candidates = slices.DeleteFunc(candidates, func(text string) bool { return text == "" })
	}
	if node := s.w.maker.firstText(s.shape, s.spot, candidates, breaks...); node != nil {
		s.offer(kind, rule, node, en, zh, args...)
	}
}

func (s site) lengths(sure Kind) {
	exactly := func(length int) []string {
		if length < 0 {
			return nil
		}
		candidates, unique := sized(s.shape, length, 0), s.w.maker.isUnique(s.shape, s.spot)
		if unique && length <= longestText {
			candidates = slices.Insert(candidates, 0, filler(length))
		}
		if unique && length < shortestMock {
			if length >= s.shape.length.least { // no real record has a name below the minimum
				candidates = nil
			}
			candidates = slices.Insert(candidates, 0, strings.Repeat(rareLetter, length))
		}
		return slices.DeleteFunc(candidates, func(text string) bool { return utf8.RuneCountInString(standIns(text, 0, false)[0]) != length })
	}
	least, most := s.shape.length.least, s.shape.length.most
	if least > 0 || most != unbounded && !s.Required {
		s.try(sure, "shortest", exactly(least), "%s has %s, the fewest allowed", "%s 有 %s，达到最短长度", characters(least))
	}
	s.try(Refused, "too-short", exactly(least-1), "%s has %s, below the minimum %d", "%s 有 %s，少于下限 %d", characters(least-1), least)
	if most != unbounded {
		s.try(sure, "longest", exactly(most), "%s has %s, the most allowed", "%s 有 %s，达到最大长度", characters(most))
		s.try(Refused, "too-long", exactly(most+1), "%s has %s, above the maximum %d", "%s 有 %s，超过上限 %d", characters(most+1), most)
	}
}

// patterns tries a character that a pattern forbids, and the lengths that it sets by itself, as in [0-9]{7,15}.
func (s site) patterns() {
	if len(s.shape.patterns) == 0 {
		return
	}
	valid := []rune(s.node.Text)
	candidates := []string{"!", "a", "1", strings.Repeat("!", min(s.shape.length.clamp(3), longestMatch))}
	if len(valid) > 0 && !address().MatchString(s.node.Text) {
		candidates = slices.Insert(candidates, 0, template.Escape(string(valid[:len(valid)-1])+"!"), template.Escape("!"+string(valid[1:])))
	}
	s.try(Refused, "pattern", candidates, "%s does not match its pattern", "%s 不符合正则格式")

	const far = 200
	shortest, _ := matching(s.shape.patterns[0], 0, 0)
	longest, _ := matching(s.shape.patterns[0], far, 0)
	short, long := []rune(shortest), []rune(longest)
	if len(short) > 0 && len(short) < len(long) && len(long) < far/2 && !address().MatchString(longest) {
		s.try(Refused, "pattern", literal(string(short[1:])), "%s is too short for its pattern", "%s 短于正则格式的要求")
		longer := longest + string(long[len(long)-1])
		s.try(Refused, "pattern", literal(longer), "%s is too long for its pattern", "%s 长于正则格式的要求")
		if !s.w.maker.isUnique(s.shape, s.spot) {
			s.try(Accepted, "shortest", literal(shortest), "%s is as short as its pattern allows", "%s 为正则格式允许的最短值")
			s.try(Accepted, "longest", literal(longest), "%s is as long as its pattern allows", "%s 为正则格式允许的最长值")
		}
	}
}

// oddTexts keeps NUL apart, since a server that refuses it would never meet the rest.
func (s site) oddTexts() {
	s.try(Survived, "nul", s.padded("a\x00b"), "%s has a NUL character", "%s 含有 NUL 字符")
	s.try(Survived, "symbols", s.padded(`😀'"%\<&(`), "%s has an emoji, quotes and symbols", "%s 含有表情、引号和符号")
}

// padded fits a text to the field's length, with a random start if the field must be unique and there is room.
func (s site) padded(text string) []string {
	runes, limits := []rune(text), s.shape.length
	start := max(0, limits.least-len(runes))
	if s.w.maker.isUnique(s.shape, s.spot) && limits.most >= 12 {
		start = max(start, 6)
	}
	return []string{filler(start) + string(runes[:max(0, min(len(runes), limits.most-start))])}
}

func literal(text string) []string { return []string{template.Escape(text)} }

func characters(n int) lang.Text { return lang.Textf(plural(n, "%d character"), "%d 个字符", n) }

// shown is a value for a label.
func shown(node *tree.Node) string {
	if node.Kind == tree.String && node.Text != "" {
		return guard.Inert(fmt.Sprintf("%.40s", node.Text))
	}
	return guard.Inert(fmt.Sprintf("%.40s", node.AppendJSON(nil)))
}
