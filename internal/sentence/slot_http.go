package sentence

import (
	"slices"
	"strings"

	"sentinel/internal/tree"
)

func isMethod(word string) bool {
	return slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}, word)
}

func readMethod(m *matcher, at int) {
	if text := m.tokens[at].text; len(text) <= len("OPTIONS") && isMethod(strings.ToUpper(text)) {
		m.offerText(strings.ToUpper(text), at+1)
	}
}

func readStatus(m *matcher, at int) {
	code := fold(m.tokens[at].text)
	if len(code) == 3 && code[0] >= '1' && code[0] <= '5' && (code[1:] == "xx" || isDigit(rune(code[1])) && isDigit(rune(code[2]))) {
		m.offer(typed(code), at+1)
	}
}

func isURL(text string) bool {
	return strings.HasPrefix(text, "/") || strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") ||
		strings.HasPrefix(text[templateLength(text):], "/")
}

func readURL(m *matcher, at int) {
	t := &m.tokens[at]
	if t.kind == kindQuoted {
		if isURL(t.text) {
			m.offerText(t.text, at+1)
		}
		return
	}
	// Chinese belongs to a URL only where the URL plainly goes on: /wiki/首页 and ?q=耳机, but not /login页面.
	end := at + 1
	if last := t.text[len(t.text)-1]; last == '=' || last == '/' {
		end = m.adjoining(end, kindHan|kindWord|kindSign|kindURL)
	}
	m.offerText(m.source(at, end), end)
}

// adjoining returns the end of the tokens that follow with no space between and are no words of the grammar.
func (m *matcher) adjoining(at int, kinds tokenKind) int {
	for t := m.token(at); t != nil && t.kind&kinds != 0 && t.start == m.tokens[at-1].end && t.marks&(notInNames&^vague) == 0; t = m.token(at) {
		at++
	}
	return at
}

func (m *matcher) source(from, to int) string {
	return m.text[m.tokens[from].start:m.tokens[to-1].end]
}

// readHeaderLine reads "Accept: text/csv" in quotation marks, or Authorization: Bearer {{token}} without.
func readHeaderLine(m *matcher, at int) {
	line, end := m.tokens[at].text, at+1
	if m.tokens[at].kind == kindWord {
		if end = at + 4; end > len(m.tokens) || m.tokens[at+2].word != "bearer" || m.tokens[at+3].kind != kindWord {
			return
		}
		line = m.source(at, end)
	}
	if key, value, found := strings.Cut(strings.Replace(line, "：", ":", 1), ":"); found && consistsOf(key, "-_") {
		m.offer(*tree.NewMap().Set("key", tree.NewString(key)).Set("value", tree.NewString(strings.TrimSpace(value))), end)
	}
}

// readEndpoint reads a method and a URL in one pair of quotation marks.
func readEndpoint(m *matcher, at int) {
	if method, url, _ := strings.Cut(m.tokens[at].text, " "); isMethod(method) && isURL(url) && !strings.Contains(url, " ") {
		m.offer(*tree.NewMap().Set("method", tree.NewString(method)).Set("url", tree.NewString(url)), at+1)
	}
}
