package guard

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"sentinel/internal/failure"
)

// ParseURL reads an absolute http or https URL that has no user name.
func ParseURL(raw string) (*url.URL, error) {
	raw = strings.TrimSpace(raw)
	if !strings.Contains(raw, "://") {
		return nil, failure.New(failure.Data, "bad_url", "%q is not a full URL: it must start with http:// or https://",
			"%q 不是完整的地址：它必须以 http:// 或 https:// 开头", hideUser(raw))
	}
	return Follow(&url.URL{}, raw)
}

// Resolve finds the URL that a step means. A relative one goes below the base, whose own path is kept.
func Resolve(base *url.URL, ref string) (*url.URL, error) {
	ref = strings.TrimSpace(ref)
	if hasScheme(ref) {
		return Follow(&url.URL{}, ref)
	}
	if base == nil {
		return nil, failure.New(failure.Data, "no_base_url", "%q is relative, and there is no base URL", "%q 是相对地址，但没有设置基础地址", ref).
			Try("give --web-url, or --api-url for API requests", "请指定 --web-url；API 请求也可以用 --api-url")
	}
	if ref == "" || ref[0] == '?' || ref[0] == '#' {
		return Follow(base, ref)
	}
	// With the origin in front, a path that starts with two slashes cannot become a host.
	root := base.Scheme + "://" + base.Host + strings.TrimSuffix(base.EscapedPath(), "/")
	return Follow(base, root+"/"+strings.TrimPrefix(ref, "/"))
}

// Follow finds the URL that a link or a redirect means, as a browser at from would.
func Follow(from *url.URL, ref string) (*url.URL, error) {
	parsed, err := url.Parse(encode(ref))
	if err != nil {
		// url.Error repeats the URL, password and all.
		return nil, badURL(ref, errors.Unwrap(err))
	}
	u := from.ResolveReference(parsed)
	if err := checkPlain(u); err != nil {
		return nil, err
	}
	if u.Hostname() == "" {
		return nil, badURL(ref, errors.New("it has no host"))
	}
	if u.Path == "" && u.RawQuery != "" {
		u.Path = "/"
	}
	return u, nil
}

func badURL(ref string, cause error) error {
	return failure.New(failure.Data, "bad_url", "%q is not a usable URL: %v", "%q 不是可用的地址：%v", hideUser(ref), cause)
}

func hideUser(raw string) string {
	if user, ok := userSpan(raw); ok {
		return raw[:user.start] + Mask + raw[user.end:]
	}
	return raw
}

// userSpan finds what stands before the @ in a URL's authority.
func userSpan(raw string) (span, bool) {
	start := 0
	if i := strings.Index(raw, "://"); i >= 0 && hasScheme(raw) {
		start = i + len("://")
	}
	authority := raw[start:]
	if end := strings.IndexAny(authority, "/?#"); end >= 0 {
		authority = authority[:end]
	}
	at := strings.LastIndexByte(authority, '@')
	return span{start: start, end: start + at}, at > 0
}

func hasScheme(ref string) bool {
	scheme, _, found := strings.Cut(ref, ":")
	return found && scheme != "" && isLetter(scheme[0]) &&
		!strings.ContainsFunc(scheme, func(r rune) bool {
			return r >= utf8.RuneSelf || !isAlphanumeric(byte(r)) && !strings.ContainsRune("+-.", r)
		})
}

// encode escapes what may not stand in a URL. Escapes that are there already stay, and so does the order of the query.
func encode(ref string) string {
	start := 0
	if scheme, rest, found := strings.Cut(ref, "//"); found && (scheme == "" || hasScheme(scheme) && strings.HasSuffix(scheme, ":")) {
		end := strings.IndexAny(rest, "/?#")
		if end < 0 {
			return ref
		}
		start = len(scheme) + len("//") + end
	}
	var out strings.Builder
	out.WriteString(ref[:start])
	// One unescaped character of these would make net/url spell the whole path anew, and lose a %2F.
	unsafe := "\"<>`{}|\\^"
	for i := start; i < len(ref); i++ {
		c := ref[i]
		if c == '?' && !strings.Contains(unsafe, "#") {
			unsafe = "\"<>"
		}
		_, isEscape := hexAt(ref, i+1, 2)
		if c <= ' ' || c > '~' || strings.IndexByte(unsafe, c) >= 0 || c == '%' && !isEscape {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
		if c == '#' {
			unsafe = "\"<>`{}|\\^#"
		}
	}
	return out.String()
}

// asciiHost spells a host as a browser reports it.
func asciiHost(host string) string {
	if utf8.RuneCountInString(host) == len(host) {
		return strings.ToLower(host)
	}
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		return ascii
	}
	return host
}

func isLetter(c byte) bool       { return 'a' <= c && c <= 'z' || isUpper(c) }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }
