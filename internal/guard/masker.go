package guard

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Mask stands in for whatever was hidden.
const Mask = "***"

// shortestBase64 is the least that is looked for in base64. Less would be found in any text.
const shortestBase64 = 4

// Masker hides secrets in text and in JSON values. It is safe for concurrent use.
type Masker struct {
	mu      sync.RWMutex
	known   map[string]bool
	secrets index
}

// NewMasker returns a masker that knows no secret yet, and so hides only sensitive fields.
func NewMasker() *Masker { return &Masker{known: map[string]bool{}} }

// Add has a declared secret masked everywhere, however short it is.
func (m *Masker) Add(secret string) {
	m.remember(secret)
	// An encoding that is not known here, such as GBK, still leaves the plain start of a secret as it is.
	end := strings.IndexFunc(secret, func(r rune) bool {
		return r > unicode.MaxASCII || !isAlphanumeric(byte(r)) && !strings.ContainsRune("-_.", r)
	})
	if end >= shortestAtEnd {
		m.Learn(secret[:end])
	}
}

func (m *Masker) remember(secret string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.known[secret] {
		return
	}
	secret = strings.Clone(secret) // it may be a slice of a large body
	m.known[secret] = true
	m.secrets.add(secret)
	m.secrets.add(strings.TrimSpace(secret))
	m.secrets.add(asOnPage(secret))
	for _, encoded := range base64Spellings(secret) {
		if len(encoded) >= shortestBase64 {
			m.secrets.add(encoded)
			m.secrets.add(urlAlphabet().Replace(encoded))
		}
	}
}

var urlAlphabet = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("+", "-", "/", "_") })

// asOnPage spells a secret as a page's visible text would.
func asOnPage(secret string) string {
	visible := strings.Join(strings.FieldsFunc(secret, func(r rune) bool { return unicode.Is(unicode.Cf, r) }), "")
	return strings.Join(strings.Fields(visible), " ")
}

// base64Spellings returns, for each of the three offsets, the characters that depend on the secret alone,
// and those with the ending that they have when nothing follows the secret.
func base64Spellings(secret string) []string {
	if secret == "" {
		return nil
	}
	spellings := make([]string, 0, 6)
	for offset := range 3 {
		encoded := base64.StdEncoding.EncodeToString(append(make([]byte, offset), secret...))
		start, end := (offset*8+5)/6, (offset+len(secret))*8/6
		spellings = append(spellings, encoded[start:end], encoded[start:])
	}
	return spellings
}

// span is a stretch of text to hide. A quoted one is a JSON value that was not text.
type span struct {
	start, end int
	quoted     bool
}

// Text masks every known secret.
func (m *Masker) Text(text string) string { return m.hide(text, nil) }

// hide masks the known secrets and the given fields. Both are found in the original, so that neither can spoil the other.
func (m *Masker) hide(text string, fields []span) string {
	m.mu.RLock()
	spans := slices.Concat(fields, m.secrets.find(text))
	m.mu.RUnlock()
	if len(spans) == 0 {
		return text
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, s := range spans {
		if s.start >= done {
			out.WriteString(text[done:s.start])
			if s.quoted {
				out.WriteString(`"` + Mask + `"`)
			} else {
				out.WriteString(Mask)
			}
		}
		done = max(done, s.end)
	}
	out.WriteString(text[done:])
	return out.String()
}

// Value returns a masked copy of a JSON value. A number that holds a secret becomes text.
func (m *Masker) Value(value any) any {
	switch value := value.(type) {
	case string:
		return m.Text(value)
	case json.Number:
		if masked := m.Text(string(value)); masked != string(value) {
			return masked
		}
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = m.Value(item)
		}
		return list
	case map[string]any:
		return m.object(value)
	}
	return value
}

func (m *Masker) object(object map[string]any) map[string]any {
	masked := make(map[string]any, len(object))
	// In order, so that of two keys that are masked alike it is always the same one that stays.
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if value := object[key]; Sensitive(key) && !holdsNothing(value) {
			masked[m.Text(key)] = Mask
		} else {
			masked[m.Text(key)] = m.Value(value)
		}
	}
	return masked
}

// holdsNothing reports whether a value can be shown even under a sensitive name.
func holdsNothing(value any) bool {
	switch value := value.(type) {
	case nil, bool:
		return true
	case string:
		return value == "" || isReference(value)
	}
	return false
}

// Header masks a header's value. An authorization scheme, and cookies' names and attributes, stay readable.
func (m *Masker) Header(name, value string) string {
	if !Sensitive(name) || holdsNothing(value) {
		return m.Body(value)
	}
	return m.hide(value, credentials(name, value))
}

// Body masks the known secrets, and the sensitive fields of JSON, form and multipart bodies, even of one that is cut short.
func (m *Masker) Body(text string) string {
	return m.hide(text, slices.Concat(jsonFields(text), parameters(text, formEnds(text)), multipartFields(text)))
}

// URL masks the known secrets, a user name and password, and sensitive parameters in the query and the fragment.
func (m *Masker) URL(raw string) string {
	fields := parameters(raw, "&#")
	if user, ok := userSpan(raw); ok && hasScheme(raw) {
		fields = append(fields, user)
	}
	return m.hide(raw, fields)
}
