package match

import (
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
)

// readings returns the plain spellings of an address: a plus sign in its query may be a space.
func readings(address string) []string {
	path, query, found := strings.Cut(address, "?")
	if !found || !strings.Contains(query, "+") {
		return []string{unescape(address)}
	}
	return []string{unescape(address), unescape(path + "?" + strings.ReplaceAll(query, "+", " "))}
}

func urlEquals(address, expected string) bool {
	return slices.Contains(readings(address), unescape(expected))
}

func urlContains(address, part string) bool {
	isPath := strings.HasPrefix(part, "/") && !strings.Contains(part, "?")
	if isPath {
		address = withoutQueries(address)
	}
	if part == "/" {
		// Every address has a slash, so a lone one can only mean the root.
		path, fragment, _ := strings.Cut(address, "#")
		if strings.HasPrefix(strings.TrimPrefix(fragment, "!"), "/") {
			path = fragment
		}
		return strings.HasSuffix(path, "/")
	}
	part = unescape(part)
	return slices.ContainsFunc(readings(address), func(text string) bool {
		return findWhere(text, part, func(end int) bool {
			return !isPath || !inSegment(last(part)) || !inSegment(first(text[end:]))
		}) >= 0
	})
}

func inSegment(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_~ ", r)
}

// withoutQueries drops the query, and also that of a #/hash route.
func withoutQueries(address string) string {
	address, fragment, hasFragment := strings.Cut(address, "#")
	address, _, _ = strings.Cut(address, "?")
	if hasFragment {
		fragment, _, _ = strings.Cut(fragment, "?")
		address += "#" + fragment
	}
	return address
}

// unescape differs from url.PathUnescape in that a stray percent sign stays as it is.
func unescape(text string) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+3 <= len(text) {
			if decoded, err := hex.DecodeString(text[i+1 : i+3]); err == nil {
				out.Write(decoded)
				i += 2
				continue
			}
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

func hasOrigin(address string) bool {
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
}
