package e2e

import (
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestProxyCarriesPagesAndRequests(t *testing.T) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Proxy-Authorization") != "Basic YW5uOmdhdGUxMjM0" {
			w.Header().Set("Proxy-Authenticate", `Basic realm="p"`)
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		writePage(w, `<body>Proxied <script>document.body.append([innerWidth, navigator.language, new Date(0).getHours()].join(" "))</script>`)
	}))
	defer proxy.Close()
	p := newProject(t, "sentinel.yaml", "{viewport: 900x700, locale: de-DE, timezone: Asia/Tokyo}", "a.case.yaml", cases(
		`name: a, timezone: Asia/Shanghai, steps: [UI_GOTO: /, ASSERT_TEXT: Proxied 900 de-DE 8, API_REQUEST: /, ASSERT_BODY: {contains: Proxied}]`))
	p.showsNowhere(p.run(0, "--proxy "+strings.Replace(proxy.URL, "//", "//ann:gate1234@", 1)), "gate1234")
	p.sent("/", "")
}

func TestPrivateAuthorityIsTrustedOnlyWhereItApplies(t *testing.T) {
	const trusted = "ca: ca.pem, "
	p := newProject(t)
	server := httptest.NewTLSServer(p.ServeMux)
	defer server.Close()
	// The certificate is for 127.0.0.1, and not for this other name of the same server.
	otherName := strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	p.write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	p.write("a.case.yaml", cases(
		trusted+`name: trusted, steps: [UI_GOTO: /ok/, ASSERT_TEXT: Fine, `+passes+`]`,
		trusted+`name: wrong name, tags: [FAILED, NETWORK], steps: [UI_GOTO: "`+otherName+`/ok/", ASSERT_TEXT: Fine]`,
		`name: page, tags: [FAILED, NETWORK], steps: [UI_GOTO: /ok/, ASSERT_TEXT: Fine]`,
		`name: request, tags: [FAILED, NETWORK], steps: [`+passes+`]`))
	p.run(1, "--web-url "+server.URL+" --allow-origin "+otherName)
}
