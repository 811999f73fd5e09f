// Package guard keeps a run inside its allowed origins, and keeps secrets out of whatever is written or shown.
package guard

import (
	"net/url"
	"slices"
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
)

// Origins is the set of origins that a run may reach. It never changes, so it is safe for concurrent use.
type Origins struct{ allowed []string }

// NewOrigins allows the origin of each URL. Empty strings are ignored.
func NewOrigins(urls ...string) (*Origins, error) {
	origins := &Origins{}
	for _, raw := range urls {
		if raw == "" {
			continue
		}
		u, err := ParseURL(raw)
		if err != nil {
			return nil, err
		}
		if origin := Origin(u); !slices.Contains(origins.allowed, origin) {
			origins.allowed = append(origins.allowed, origin)
		}
	}
	return origins, nil
}

// Check returns a POLICY failure unless u is a plain http or https URL on an allowed origin. A nil set allows nothing.
func (o *Origins) Check(u *url.URL) error {
	if err := checkPlain(u); err != nil {
		return err
	}
	origin := Origin(u)
	if o != nil && slices.Contains(o.allowed, origin) {
		return nil
	}
	refusal := failure.New(failure.Policy, "origin", "%s is not an allowed origin", "%s 不在允许访问的源之内", origin).
		Try("if the case is meant to go there, add --allow-origin %s", "如果用例确实需要访问它，请加上 --allow-origin %s", origin)
	if o != nil && len(o.allowed) > 0 {
		return refusal.With("allowed", "允许", lang.Plain(strings.Join(o.allowed, ", ")))
	}
	return refusal
}

// Origin returns a URL's scheme, host and port, in lower case and without a default port.
func Origin(u *url.URL) string {
	scheme, host, port := strings.ToLower(u.Scheme), asciiHost(u.Hostname()), u.Port()
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if port == "" || scheme == "http" && port == "80" || scheme == "https" && port == "443" {
		return scheme + "://" + host
	}
	return scheme + "://" + host + ":" + port
}

func checkPlain(u *url.URL) error {
	if u.Scheme != "http" && u.Scheme != "https" {
		return failure.New(failure.Policy, "scheme", "only http and https URLs are allowed, not %q", "只允许 http 和 https 地址，不允许 %q", u.Scheme+":").
			Try("write the URL as http://host/path or /path", "请把地址写成 http://host/path 或 /path")
	}
	if u.User != nil {
		return failure.New(failure.Policy, "url_credentials", "the URL for %s holds a user name or password", "%s 的地址中含有用户名或密码", Origin(u)).
			Try("take them out of the URL and use auth: {basic: {user, password}}", "请从地址中去掉它们，改用 auth: {basic: {user, password}}")
	}
	return nil
}
