package sentence

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"sentinel/internal/tree"
)

// slot reads one type of value. Its read function offers each way in which the tokens from some point could be that value.
type slot struct {
	starts     tokenKind
	afterColon bool // a colon may come first
	read       func(m *matcher, at int)
}

type filling struct {
	tree.Node
	end  int
	bare bool
}

func slotNamed(name string) *slot { return slots()[name] }

var slots = sync.OnceValue(func() map[string]*slot {
	const unquoted, single = kindWord | kindHan, kindWord | kindQuoted
	return map[string]*slot{
		"quoted":      {kindQuoted, true, oneToken(func(t *token) bool { return strings.TrimSpace(t.text) != "" })},
		"blank":       {kindQuoted, true, oneToken(func(t *token) bool { return strings.TrimSpace(t.text) == "" })},
		"name":        {unquoted, false, readName},
		"label":       {unquoted, false, readLabel},
		"field_label": {unquoted, false, readFieldLabel},
		"prose":       {kindWord, true, readProse},
		"title":       {kindWord, true, readTitle},
		"message":     {unquoted, true, readMessage},
		"datum":       {unquoted | kindURL, true, readDatum},
		"code":        {kindWord, true, readCode},
		"url":         {kindURL | kindQuoted, true, readURL},
		"endpoint":    {kindQuoted, true, readEndpoint},
		"jsonpath":    {kindPath | kindQuoted, true, readJSONPath},
		"member":      {single, false, readMember},
		"json":        {kindObject | kindQuoted, true, readJSON},
		"literal":     {kindObject | single, true, readLiteral},
		"key":         {kindWord, true, readKey},
		"any_key":     {single, true, readKey},
		"latin_datum": {kindWord, true, readDatum},
		"json_object": {kindObject, true, readJSON},
		"plain_body":  {kindQuoted, true, oneToken(func(t *token) bool { return t.opener != '[' && !strings.HasPrefix(t.text, "{") })},
		"header_line": {single, true, readHeaderLine},
		"remainder":   {unquoted, true, readRemainder},
		"summary":     {unquoted, false, readSummary},
		"stop":        {kindStop, false, func(m *matcher, at int) { m.offer(tree.Node{}, at+1) }},
		"result_tag":  {kindQuoted, false, oneTag("预期", "预期结果", "期望", "期望结果")},
		"step_tag":    {kindQuoted, false, oneTag("步骤", "操作步骤", "测试步骤")},
		"safekey":     {kindQuoted, true, readSafeKey},
		"digits":      {kindWord, true, oneNumber(func(n float64) bool { return n >= 0 && n == float64(int(n)) })},
		"decimal":     {kindWord, true, oneNumber(func(float64) bool { return true })},
		"status":      {single, true, readStatus},
		"timespan":    {kindWord, true, oneToken(isTimespan)},
		"method":      {single, true, readMethod},
		"file":        {single, true, oneToken(isFileName)},
		"ident":       {single, true, readIdent},
		"header":      {single, true, oneToken(isHeaderName)},
	}
})

func (m *matcher) offer(value tree.Node, end int) {
	m.fillings = append(m.fillings, filling{Node: value, end: end})
}

func (m *matcher) offerText(text string, end int) { m.offer(*tree.NewString(text), end) }

func oneToken(fits func(*token) bool) func(*matcher, int) {
	return func(m *matcher, at int) {
		if t := &m.tokens[at]; fits(t) {
			m.offerText(t.text, at+1)
		}
	}
}

// oneTag reads a label that test-case tools put in brackets: 【预期】.
func oneTag(names ...string) func(*matcher, int) {
	return oneToken(func(t *token) bool { return (t.opener == '【' || t.opener == '[') && slices.Contains(names, t.text) })
}

func oneNumber(fits func(float64) bool) func(*matcher, int) {
	return func(m *matcher, at int) {
		word := m.tokens[at].word
		if !tree.IsNumber(word) {
			return
		}
		if number, err := strconv.ParseFloat(word, 64); err == nil && fits(number) {
			m.offer(*tree.NewNumber(word), at+1)
		}
	}
}

func isTimespan(t *token) bool {
	if !isDigit(rune(t.text[0])) {
		return false
	}
	span, err := time.ParseDuration(t.text)
	return err == nil && span > 0
}

func isFileName(t *token) bool {
	extension := path.Ext(t.text)
	return len(extension) > 1 && len(extension) < 10 && !strings.Contains(extension, " ") && !tree.IsNumber(t.text) && extension != t.text ||
		isTemplate(t.text)
}

func isTemplate(text string) bool { return text != "" && templateLength(text) == len(text) }

func consistsOf(text, signs string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !isLatin(r) && !isHan(r) && !strings.ContainsRune(signs, r)
	})
}

func isHeaderName(t *token) bool {
	return consistsOf(t.text, "-_") && (t.kind == kindQuoted || t.word == "location" || t.marks&notInNames == 0)
}

func readIdent(m *matcher, at int) {
	t := &m.tokens[at]
	name := t.text
	if isTemplate(name) {
		name = strings.Trim(name, "{ }")
	}
	if consistsOf(name, "_-") && (t.kind == kindQuoted || t.marks&(notInNames&^vague) == 0) {
		m.offerText(name, at+1)
	}
}
