package httpcall

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Browsers take cookie values that net/http drops or alters, such as JSON and Chinese, so values are copied by hand both ways.

// addCookies adds the jar's cookies to those that the header names already, which win.
func addCookies(header http.Header, jar http.CookieJar, u *url.URL) {
	if jar == nil {
		return
	}
	var pairs []string
	for _, line := range header["Cookie"] {
		for pair := range strings.SplitSeq(line, ";") {
			if pair = strings.TrimSpace(pair); pair != "" {
				pairs = append(pairs, pair)
			}
		}
	}
	own := pairs
	for _, cookie := range jar.Cookies(u) {
		name, value := cookie.Name+"=", cookie.Value
		if cookie.Quoted {
			value = `"` + value + `"`
		}
		if !slices.ContainsFunc(own, func(pair string) bool { return strings.HasPrefix(pair, name) }) {
			pairs = append(pairs, name+value)
		}
	}
	if len(pairs) > 0 {
		header.Set("Cookie", strings.Join(pairs, "; "))
	}
}

func keepCookies(jar http.CookieJar, u *url.URL, header http.Header) {
	var cookies []*http.Cookie
	for _, line := range header["Set-Cookie"] {
		pair, attributes, _ := strings.Cut(line, ";")
		name, value, named := strings.Cut(pair, "=")
		if cookie, err := http.ParseSetCookie("name=value;" + attributes); err == nil && named {
			cookie.Name, cookie.Value, cookie.Raw = strings.TrimSpace(name), strings.TrimSpace(value), line
			cookies = append(cookies, cookie)
		}
	}
	if jar != nil && len(cookies) > 0 {
		jar.SetCookies(u, cookies)
	}
}
