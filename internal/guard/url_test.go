package guard

import (
	"net/url"
	"strings"
	"testing"

	"sentinel/internal/failure"
)

func mustParse(t testing.TB, raw string) *url.URL {
	t.Helper()
	u, err := url.Parse(raw)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestResolve(t *testing.T) {
	const base = "https://shop.test/api/v1"
	for ref, want := range map[string]string{
		"/orders":                   base + "/orders",
		"orders/":                   base + "/orders/",
		"":                          base,
		"?a=1":                      base + "?a=1",
		"#/cart?a=1":                base + "#/cart?a=1",
		"/../health":                "https://shop.test/api/health",
		"//other.test/x":            base + "//other.test/x",
		"/a b/茶?z=1&a=茶 叶#节":        base + "/a%20b/%E8%8C%B6?z=1&a=%E8%8C%B6%20%E5%8F%B6#%E8%8A%82",
		"/a%2Fb/c d|[1]?q=%26&r={}": base + "/a%2Fb/c%20d%7C[1]?q=%26&r={}",
		"/50%?off=5%":               base + "/50%25?off=5%25",
		"/go?to=http://other.test":  base + "/go?to=http://other.test",
		"/jobs/7:cancel":            base + "/jobs/7:cancel",
		"HTTP://other.test:81/a b":  "http://other.test:81/a%20b",
	} {
		for _, from := range []string{base, base + "/"} {
			if from != base && (ref == "" || ref[0] == '?' || ref[0] == '#') {
				continue
			}
			if got, err := Resolve(mustParse(t, from), ref); err != nil || got.String() != want {
				t.Errorf("%s + %q = %v, %v; want %s", from, ref, got, err, want)
			}
		}
	}
}

func TestResolveRefuses(t *testing.T) {
	for ref, class := range map[string]failure.Class{
		"/relative":                       failure.Data,
		"http://":                         failure.Data,
		"http://ann:hunter2@shop.test:x/": failure.Data,
		"http://ann:hunter2@shop.test/":   failure.Policy,
		"file:///notes.txt":               failure.Policy,
		"JavaScript:void(0)":              failure.Policy,
	} {
		_, err := Resolve(nil, ref)
		if err == nil || failure.From(err).Class != class || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: %v, want %s", ref, err, class)
		}
	}
}

func TestOrigins(t *testing.T) {
	origins, err := NewOrigins("", "HTTPS://Shop.test:443/app", "http://[::1]:8080", "http://Bücher.test")
	if err != nil {
		t.Fatal(err)
	}
	for raw, allowed := range map[string]bool{
		"https://shop.TEST/other":       true,
		"http://[::1]:8080/":            true,
		"http://xn--bcher-kva.test:80/": true,
		"http://shop.test/":             false,
		"https://shop.test:8443/":       false,
		"https://shop.test.other.test/": false,
		"https://shop.test@other.test/": false,
		"https://ann@shop.test/":        false,
		"ftp://shop.test/":              false,
	} {
		err := origins.Check(mustParse(t, raw))
		if (err == nil) != allowed || err != nil && failure.From(err).Class != failure.Policy {
			t.Errorf("%s: %v", raw, err)
		}
	}
	if hint := failure.From(origins.Check(mustParse(t, "http://other.test/a"))).Hint.EN; !strings.HasSuffix(hint, "--allow-origin http://other.test") {
		t.Errorf("the hint is %q", hint)
	}
	if _, err := NewOrigins("shop.test:8080"); err == nil || !strings.Contains(err.Error(), "http://") {
		t.Errorf("without a scheme: %v", err)
	}
}

func FuzzResolve(f *testing.F) {
	for _, seed := range []string{"/a b?c=%#d#e", "//other.test", `\\other.test`, "@other.test", "http://a:b@c/"} {
		f.Add(seed)
	}
	base := mustParse(f, "https://shop.test")
	f.Fuzz(func(t *testing.T, ref string) {
		u, err := Resolve(base, ref)
		if err != nil || hasScheme(strings.TrimSpace(ref)) {
			return
		}
		if again := mustParse(t, u.String()); Origin(again) != Origin(base) {
			t.Errorf("a relative URL led to %s", u)
		}
	})
}
