package testcase

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have no zone files

	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/language"

	"sentinel/internal/jsonquery"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

func checkPath(path string) (string, error) { return path, jsonquery.ValidatePath(path) }

func checkVariable(name string) (string, error) { return name, template.CheckName(name) }

func checkKey(chord string) (string, error) {
	_, _, err := ParseChord(chord)
	return chord, err
}

func checkIgnore(pattern string) (string, error) {
	compiled, err := regexp.Compile(pattern)
	if err == nil && compiled.MatchString("") && compiled.MatchString("\x00 any text") {
		err = errors.New("this pattern matches every text, so the assertion could never fail")
	}
	return pattern, err
}

func withGroup(pattern string) (string, error) {
	compiled, err := regexp.Compile(pattern)
	if err == nil && compiled.NumSubexp() == 0 {
		pattern = "(" + pattern + ")"
	}
	return pattern, err
}

func checkHeaderName(name string) (string, error) {
	if !httpguts.ValidHeaderFieldName(name) {
		return "", fmt.Errorf("%q cannot name a header", name)
	}
	return name, nil
}

// checkHeaderValue drops the line break that ends a YAML block or a pasted token.
func checkHeaderValue(value string) (string, error) {
	if value = strings.Trim(value, " \t\r\n"); !httpguts.ValidHeaderFieldValue(value) {
		return "", errors.New("a header cannot hold a line break or a control character")
	}
	return value, nil
}

func checkLocale(tag string) (string, error) {
	parsed, err := language.Parse(tag)
	if err != nil {
		return "", fmt.Errorf("%q is not a language tag such as zh-CN or en-US", tag)
	}
	return parsed.String(), nil
}

func checkTimezone(zone string) (string, error) {
	if _, err := time.LoadLocation(zone); err != nil || zone == "Local" {
		return "", fmt.Errorf("%q is not a time zone such as Asia/Shanghai or UTC", zone)
	}
	return zone, nil
}

func checkProxy(address string) (string, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || !slices.Contains([]string{"http", "https", "socks5"}, parsed.Scheme) {
		return "", errors.New("write it like http://proxy.example:3128 or socks5://proxy.example:1080, with no templates")
	}
	return address, nil
}

// checkURL looks at an address as it is written, templates and all.
func checkURL(address string) error {
	address = strings.ReplaceAll(strings.TrimSpace(address), `\`, "/") // as a browser reads it
	start := address[:strings.IndexAny(address+"/", "/?#{")]
	scheme, _, hasScheme := strings.Cut(start, ":")
	switch {
	case strings.HasPrefix(address, "//"):
		return errors.New("an address that starts with // names another host; start it with http:// or https://, or with one /")
	case !hasScheme:
		return nil
	case !strings.EqualFold(scheme, "http") && !strings.EqualFold(scheme, "https"):
		return fmt.Errorf("an address starts with http:// or https://, or is a path such as /orders; %q is neither", scheme+":")
	}
	host, found := strings.CutPrefix(address[len(scheme):], "://")
	switch host = host[:strings.IndexAny(host+"/", "/?#")]; {
	case !found || host == "":
		return fmt.Errorf("%s:// must be followed by a host", scheme)
	case strings.Contains(host, "@"):
		return errors.New("an address cannot hold a user name or a password; a request takes them as auth: {basic: {user, password}}")
	}
	return nil
}

func (a *Request) check(r *reader, node *tree.Node) {
	if node.Get("until") != nil && a.Method != "" && a.Method != "GET" {
		r.reject(&field{name: "method"}, node.Get("method"),
			"until repeats the request, so it goes only with GET, not with %s", "until 会重复发送请求，因此只能用于 GET，不能用于 %s", a.Method)
	}
}

func (a *Probe) check(r *reader, node *tree.Node) {
	if path := node.Get("path"); path != nil && a.Method == "HEAD" {
		r.fail(path.Position, "the answer to HEAD has no body for path to read; use GET")
	}
}
