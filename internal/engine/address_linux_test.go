package engine

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"sentinel/internal/guard"
)

// ownAddress is a second loopback address, which the tests' rule forbids.
const ownAddress = "127.0.0.2"

func forbiddenServer(t *testing.T) (address string, connections *atomic.Int32) {
	listener, err := net.Listen("tcp", ownAddress+":0")
	must(t, err)
	connections = new(atomic.Int32)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.NotFoundHandler(), ConnState: func(net.Conn, http.ConnState) { connections.Add(1) }}}
	server.Start()
	t.Cleanup(server.Close)
	return server.URL, connections
}

func forbidding(t *testing.T, proxy string, allowed ...string) func(*Settings) {
	return func(s *Settings) {
		origins, err := guard.NewOrigins(allowed...)
		must(t, err)
		s.Origins, s.Environment.Proxy = origins, proxy
		s.Forbid = func(address netip.Addr) bool { return address.String() == ownAddress }
	}
}

func TestNothingReachesAForbiddenAddress(t *testing.T) {
	forbidden, connections := forbiddenServer(t)
	closed := httptest.NewServer(nil)
	closed.Close()
	site := serve(t, map[string]string{"/": strings.ReplaceAll(`<body><iframe src="THERE"></iframe><script>
		const tried = make => new Promise(done => { const it = make(); it.onerror = it.onload = it.onopen = it.onmessage = done });
		const worker = URL.createObjectURL(new Blob(['fetch("THERE").finally(() => postMessage(1))']));
		Promise.allSettled([fetch("THERE"), fetch("/?redirect=THERE"), tried(() => new Worker(worker)), tried(() => new EventSource("THERE")),
			tried(() => new WebSocket("THERE".replace("http", "ws"))), tried(() => Object.assign(new Image(), {src: "THERE"})),
		]).then(() => document.body.append("All tried"))</script>`, "THERE", forbidden)})
	cases := strings.NewReplacer("THERE", forbidden, "CLOSED", closed.URL).Replace(`
{name: page, steps: [UI_GOTO: /, ASSERT_TEXT: {contains: All tried}]}
---
{name: forbidden_address, steps: [UI_GOTO: "/?redirect=THERE"]}
---
{name: forbidden_address, steps: [API_REQUEST: {method: GET, url: "/?redirect=THERE"}]}
---
{name: ERR_CONNECTION_REFUSED, steps: [UI_GOTO: "CLOSED"]}
`)
	results := host(t, site, cases, forbidding(t, "", site, forbidden, closed.URL)).start()().Results.Cases
	mustPass(t, results[0])
	for _, result := range results[1:] {
		if result.Failure == nil || !strings.Contains(result.Failure.Code+result.Failure.Message, result.Name) {
			t.Errorf("%s: %+v", result.Name, result.Failure)
		}
	}
	h := host(t, forbidden, "{name: a, steps: [UI_GOTO: /]}", forbidding(t, "", forbidden))
	if err := h.Precheck(t.Context(), h.program); err == nil || !strings.Contains(err.Error(), "link-local") {
		t.Errorf("the precheck says %v", err)
	}
	h.start()()
	if connections.Load() > 0 {
		t.Error("the forbidden server was reached")
	}
}

func TestWebRTCSendsNoUDP(t *testing.T) {
	stun, err := net.ListenPacket("udp", ownAddress+":0")
	must(t, err)
	site := serve(t, map[string]string{"/": `<body><script>
		const peer = new RTCPeerConnection({iceServers: [{urls: "stun:` + stun.LocalAddr().String() + `"}]});
		peer.onicecandidate = event => document.body.append(event.candidate ? "" : "Gathered");
		peer.createDataChannel("a"); peer.setLocalDescription()</script>`})
	reached := make(chan bool)
	go func() {
		_, _, err := stun.ReadFrom(make([]byte, 1500))
		reached <- err == nil
	}()
	run := host(t, site, "{name: a, steps: [UI_GOTO: /, ASSERT_TEXT: {contains: Gathered}]}", forbidding(t, "", site)).start()()
	must(t, stun.Close())
	if <-reached {
		t.Error("a packet came")
	}
	mustPass(t, run.Results.Cases[0])
}

func TestTheRuleHoldsInFrontOfTheUsersProxy(t *testing.T) {
	forbidden, _ := forbiddenServer(t)
	site := serve(t, nil)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Hostname() == ownAddress {
			t.Errorf("the proxy was asked for %s", r.URL)
		}
		if r.Header.Get("Proxy-Authorization") == "" {
			w.Header().Set("Proxy-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		_, _ = io.WriteString(w, "<html>From the proxy")
	}))
	defer proxy.Close()
	cases := strings.ReplaceAll(`
{name: a, steps: [UI_GOTO: /, ASSERT_TEXT: {contains: From the proxy}]}
---
{name: b, steps: [UI_GOTO: "THERE"]}
---
{name: c, steps: [API_REQUEST: {method: GET, url: "THERE"}]}
`, "THERE", forbidden)
	results := host(t, site, cases, forbidding(t, strings.Replace(proxy.URL, "//", "//user:pass@", 1), site, forbidden)).start()().Results.Cases
	mustPass(t, results[0])
	for _, result := range results[1:] {
		if result.Failure == nil || result.Failure.Code != guard.ForbiddenAddress {
			t.Errorf("%s: %+v", result.Name, result.Failure)
		}
	}
}
