package guard

import (
	"encoding/json"
	"net/url"
	"strings"
	"unicode/utf8"
)

// longestName bounds the look back for a field's name.
const longestName = 128

// jsonFields finds the values of sensitive keys. It scans rather than parses, so that it also serves
// JSON that is cut short, stands in a page, or is quoted inside other JSON.
func jsonFields(text string) []span {
	var spans []span
	for i := 0; ; {
		colon := strings.IndexByte(text[i:], ':')
		if colon < 0 {
			return spans
		}
		before := text[i : i+colon]
		i += colon + 1
		key, quote := keyBefore(before)
		if !Sensitive(key) {
			continue
		}
		i = len(text) - len(strings.TrimLeft(text[i:], " \t\r\n"))
		if value, ok := jsonValue(text, i, quote); ok {
			spans = append(spans, value)
			i = value.end
		}
	}
}

// keyBefore returns the quoted key that text ends with, and its quotation mark: \" inside other JSON.
func keyBefore(text string) (key, quote string) {
	text, closed := strings.CutSuffix(strings.TrimRight(text, " \t\r\n"), `"`)
	if !closed {
		return "", ""
	}
	quote = `"`
	if text, closed = strings.CutSuffix(text, `\`); closed {
		quote = `\"`
	}
	key = text[strings.LastIndexByte(text, '"')+1:]
	if strings.Contains(key, `\u`) {
		var plain string
		if json.Unmarshal([]byte(`"`+key+`"`), &plain) == nil {
			key = plain
		}
	}
	return key, quote
}

// jsonValue finds the value that starts at text[i], if it could hold a secret.
func jsonValue(text string, i int, quote string) (span, bool) {
	switch {
	case i == len(text):
		return span{}, false
	case strings.HasPrefix(text[i:], quote):
		start := i + len(quote)
		end := stringEnd(text, start, quote)
		return span{start: start, end: end}, !holdsNothing(text[start:end])
	case text[i] == '{' || text[i] == '[':
		end := containerEnd(text, i, quote)
		return span{start: i, end: end, quoted: quote == `"`}, !isReference(text[i:end])
	}
	end := len(text) - len(strings.TrimLeft(text[i:], "0123456789+-.eE"))
	return span{start: i, end: end, quoted: quote == `"`}, end > i
}

// stringEnd returns the index of the closing quotation mark, or the end of the text.
func stringEnd(text string, i int, quote string) int {
	// Inside other JSON each backslash is doubled.
	backslash := strings.Repeat(`\`, len(quote))
	for i < len(text) && !strings.HasPrefix(text[i:], quote) {
		if strings.HasPrefix(text[i:], backslash) {
			i += len(backslash)
			if len(quote) > 1 && strings.HasPrefix(text[i:], `\`) {
				i++
			}
		}
		i++
	}
	return min(i, len(text))
}

func containerEnd(text string, i int, quote string) int {
	for depth := 0; i < len(text); i++ {
		switch {
		case strings.HasPrefix(text[i:], quote):
			i = stringEnd(text, i+len(quote), quote) + len(quote) - 1
		case text[i] == '{' || text[i] == '[':
			depth++
		case text[i] == '}' || text[i] == ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

// formEnds returns the bytes that end a parameter's value: fewer in a form than in a link that stands in other text.
func formEnds(text string) string {
	if i := strings.IndexByte(text, '='); i > 0 && nameStart(text, i) == 0 {
		return "&\r\n"
	}
	return "&#\"'<>\\ \t\r\n"
}

// parameters finds the values of sensitive name=value pairs.
func parameters(text, ends string) []span {
	var spans []span
	for i := 0; ; {
		equals := strings.IndexByte(text[i:], '=')
		if equals < 0 {
			return spans
		}
		equals += i
		i = equals + 1
		start := nameStart(text, equals)
		if start > 0 && strings.IndexByte("?&#;", text[start-1]) < 0 && !strings.HasSuffix(text[:start], `\`) {
			continue
		}
		name := strings.TrimPrefix(text[start:equals], "u0026") // how JSON may spell the & before it
		if plain, err := url.QueryUnescape(name); err == nil {
			name = plain
		}
		if !Sensitive(name) {
			continue
		}
		end := len(text)
		if length := strings.IndexAny(text[i:], ends); length >= 0 {
			end = i + length
		}
		if !holdsNothing(text[i:end]) {
			spans = append(spans, span{start: i, end: end})
		}
		i = end
	}
}

func nameStart(text string, end int) int {
	start := end
	for start > max(0, end-longestName) {
		if c := text[start-1]; !isAlphanumeric(c) && c < utf8.RuneSelf && strings.IndexByte("_-.%+[]", c) < 0 {
			break
		}
		start--
	}
	return start
}

// multipartFields finds the content of the parts that have sensitive names.
func multipartFields(text string) []span {
	firstLine, _, _ := strings.Cut(text, "\n")
	if !strings.HasPrefix(firstLine, "--") {
		return nil
	}
	newline := "\n"
	if strings.HasSuffix(firstLine, "\r") {
		newline = "\r\n"
	}
	boundary := newline + strings.TrimSuffix(firstLine, "\r")
	var spans []span
	start := 0
	for part := range strings.SplitSeq(text, boundary) {
		head, content, _ := strings.Cut(part, newline+newline)
		_, name, _ := strings.Cut(head, ` name="`)
		name, _, _ = strings.Cut(name, `"`)
		if end := start + len(part); Sensitive(name) && !holdsNothing(content) {
			spans = append(spans, span{start: end - len(content), end: end})
		}
		start += len(part) + len(boundary)
	}
	return spans
}
