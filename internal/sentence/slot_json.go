package sentence

import (
	"strconv"
	"strings"

	"sentinel/internal/tree"
)

func readJSONPath(m *matcher, at int) {
	t := &m.tokens[at]
	switch {
	case t.kind == kindQuoted:
		if t.text == "$" || strings.HasPrefix(t.text, "$.") || strings.HasPrefix(t.text, "$[") {
			m.offerText(t.text, at+1)
		}
	case strings.HasSuffix(t.text, "."):
		if end := m.adjoining(at+1, kindHan|kindWord); end > at+1 {
			m.offerText(m.source(at, end), end)
		}
	default:
		m.offerText(t.text, at+1)
	}
}

// readMember reads a JSON path that is written without its "$.".
func readMember(m *matcher, at int) {
	t := &m.tokens[at]
	if consistsOf(t.text, "_.[]") && !isDigit(rune(t.text[0])) && (t.kind == kindQuoted || t.marks&(notInNames&^vague) == 0) {
		m.offerText("$."+t.text, at+1)
	}
}

func readJSON(m *matcher, at int) {
	t := &m.tokens[at]
	text := t.text
	if t.opener == '[' {
		text = m.source(at, at+1)
	}
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return
	}
	if value, err := tree.ParseJSON(quoteTemplates(text)); err == nil {
		value.Walk(forgetPosition)
		m.offer(*value, at+1)
	}
}

// forgetPosition drops places in the inline JSON, which would be taken for places in the file.
func forgetPosition(n *tree.Node) {
	n.Position = tree.Position{}
	for i := range n.Members {
		n.Members[i].Position = tree.Position{}
	}
}

// quoteTemplates turns {"id": {{id}}} into JSON. A template that is a whole value keeps its type.
func quoteTemplates(text string) string {
	var out strings.Builder
	inString := false
	for at := 0; at < len(text); {
		length := 1
		switch template := templateLength(text[at:]); {
		case template > 0 && !inString:
			out.WriteString(strconv.Quote(text[at : at+template]))
			at += template
			continue
		case text[at] == '\\':
			length = min(2, len(text)-at)
		case text[at] == '"':
			inString = !inString
		}
		out.WriteString(text[at : at+length])
		at += length
	}
	return out.String()
}

// readLiteral reads a value that has a JSON type. Backticks only mark code, so `3` is a number and "3" is text.
func readLiteral(m *matcher, at int) {
	switch t := &m.tokens[at]; {
	case t.kind == kindObject || t.opener == '[':
		readJSON(m, at)
	case t.opener == '`':
		if value, err := tree.ParseJSON(t.text); err == nil {
			value.Walk(forgetPosition)
			m.offer(*value, at+1)
		} else {
			m.offerText(t.text, at+1)
		}
	case t.kind == kindQuoted:
		m.offerText(t.text, at+1)
	case typed(t.word).Kind != tree.String:
		m.offer(typed(t.word), at+1)
	}
}
