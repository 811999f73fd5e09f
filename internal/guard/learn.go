package guard

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"strings"
	"time"
	"unicode"
)

// Learn has a value that was found in a sensitive place masked everywhere, unless ordinary text could hold it too.
func (m *Masker) Learn(value string) {
	if value = strings.TrimSpace(value); distinctive(value) {
		m.remember(value)
	}
}

// distinctive tells a token from a word, a small number, a date or a path.
func distinctive(value string) bool {
	const shortestMixed, shortestUniform = 8, 16
	if len(value) < shortestMixed || isReference(value) || strings.Contains(value, Mask) {
		return false
	}
	if _, err := time.Parse(time.DateOnly, value[:min(len(value), len(time.DateOnly))]); err == nil {
		return false
	}
	letters, digits := strings.ContainsFunc(value, unicode.IsLetter), strings.ContainsFunc(value, unicode.IsDigit)
	mixedCase := strings.ContainsFunc(value[1:], unicode.IsUpper) && strings.ContainsFunc(value, unicode.IsLower)
	switch {
	case value[0] == '/':
		return digits && mixedCase // base64 can start with a slash too
	case letters && digits:
		return true
	case strings.ContainsFunc(value, unicode.IsSpace):
		return false
	}
	return len(value) >= shortestUniform || mixedCase && !strings.ContainsAny(value, "/-_")
}

// LearnFrom learns every value that stands under a sensitive key of a JSON value.
func (m *Masker) LearnFrom(value any) { m.learnFrom(value, false) }

func (m *Masker) learnFrom(value any, sensitive bool) {
	switch value := value.(type) {
	case string:
		if sensitive {
			m.Learn(value[schemeLength(value):])
		}
	case json.Number:
		if sensitive {
			m.Learn(string(value))
		}
	case []any:
		for _, item := range value {
			m.learnFrom(item, sensitive)
		}
	case map[string]any:
		for key, item := range value {
			m.learnFrom(item, sensitive || Sensitive(key))
		}
	}
}

// LearnHeader learns the credentials in a header, if it is one that carries any.
func (m *Masker) LearnHeader(name, value string) {
	if !Sensitive(name) {
		return
	}
	for _, s := range credentials(name, value) {
		credential := strings.Trim(value[s.start:s.end], `"`)
		// The search decodes escapes, so the plain spelling covers the one in the header too.
		if plain, err := url.PathUnescape(credential); err == nil {
			credential = plain
		}
		m.Learn(credential)
	}
	if n := schemeLength(value); strings.EqualFold(value[:n], "basic ") {
		if pair, err := base64.StdEncoding.DecodeString(strings.TrimSpace(value[n:])); err == nil {
			user, password, _ := strings.Cut(string(pair), ":")
			if password == "" {
				password = user // an API key sent as the user name
			}
			m.Learn(password)
		}
	}
}

// credentials finds the secret parts of a sensitive header.
func credentials(name, value string) []span {
	setsCookie := strings.EqualFold(name, "Set-Cookie")
	if !setsCookie && !strings.EqualFold(name, "Cookie") {
		return []span{{start: schemeLength(value), end: len(value)}}
	}
	// A browser reports several Set-Cookie headers as lines.
	separator := ";"
	if setsCookie {
		separator = "\n"
	}
	var spans []span
	start := 0
	for cookie := range strings.SplitAfterSeq(value, separator) {
		pair, _, _ := strings.Cut(strings.TrimSuffix(cookie, separator), ";")
		if from := strings.IndexByte(pair, '=') + 1; !holdsNothing(pair[from:]) {
			spans = append(spans, span{start: start + from, end: start + len(pair)})
		}
		start += len(cookie)
	}
	return spans
}

// schemeLength returns the length of a leading authorization scheme with its space, or 0.
func schemeLength(value string) int {
	scheme, _, found := strings.Cut(value, " ")
	if found {
		switch strings.ToLower(scheme) {
		case "basic", "bearer", "token", "digest", "apikey", "jwt", "oauth", "negotiate", "ntlm":
			return len(scheme) + 1
		}
	}
	return 0
}

// isReference reports whether text only names values, as "Bearer {{token}}" does.
func isReference(text string) bool {
	text = text[schemeLength(text):]
	for strings.HasPrefix(text, "{{") {
		_, rest, closed := strings.Cut(text, "}}")
		if !closed {
			return false
		}
		if text = strings.TrimLeft(rest, " :"); text == "" {
			return true
		}
	}
	return false
}
