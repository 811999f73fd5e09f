package httpcall

import (
	"context"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"sentinel/internal/failure"
	"sentinel/internal/testcase"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// deafURL is on a port that the test holds and nobody listens on: its own end of a connection.
func deafURL(t *testing.T, s *site) string {
	connection := must(net.Dial("tcp", s.base.Host))
	t.Cleanup(func() { _ = connection.Close() })
	return "http://" + connection.LocalAddr().String()
}

func secureServer(t *testing.T) (server *httptest.Server, caFile string) {
	server = httptest.NewUnstartedServer(echo())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	caFile = filepath.Join(t.TempDir(), "ca.pem")
	must(0, os.WriteFile(caFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	return server, caFile
}

func TestConnectionsAreKeptAlive(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) { write(w, "%s", r.RemoteAddr) })
	first, _, err := s.do(t.Context(), testcase.Request{})
	if err != nil {
		t.Fatal(err)
	}
	s.wantText(t, testcase.Request{}, first.Text)
}

func TestLateAndCancelledRequests(t *testing.T) {
	s := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	late, stop := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer stop()
	_, exchanges, err := s.do(late, testcase.Request{})
	wantFailure(t, err, failure.Timeout, "no_response")
	if len(exchanges) != 1 || exchanges[0].Status != 0 {
		t.Errorf("%+v", exchanges)
	}
	wantFailure(t, classify(late, s.base, &bodyError{late.Err()}), failure.Timeout, "response_unfinished")

	ctx, cancel := context.WithCancel(t.Context())
	s = serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if _, _, err := s.do(ctx, testcase.Request{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestABodyThatIsCutShort(t *testing.T) {
	_, exchanges, err := answering(t, 200, "abc", "Content-Length: 9").do(t.Context(), testcase.Request{})
	wantFailure(t, err, failure.Network, "response_cut")
	if exchanges[0].Status != 200 {
		t.Errorf("%+v", exchanges)
	}
}

func TestReach(t *testing.T) {
	s := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") })
	if err := s.client.Reach(t.Context(), s.base); err != nil {
		t.Error(err)
	}
	wantFailure(t, s.client.Reach(t.Context(), must(url.Parse(deafURL(t, s)))), failure.Network, "refused")
	wantFailure(t, s.client.Reach(t.Context(), &url.URL{Scheme: "https", Host: s.base.Host}), failure.Network, "not_tls")
	wantFailure(t, classify(t.Context(), s.base, &net.OpError{Op: "dial", Err: &net.DNSError{IsNotFound: true}}), failure.Network, "unknown_host")
}

func TestPrivateAuthorities(t *testing.T) {
	server, caFile := secureServer(t)
	wary := visit(t, server, Options{})
	_, _, err := wary.do(t.Context(), testcase.Request{})
	wantFailure(t, err, failure.Network, "certificate")
	wantFailure(t, wary.client.VerifyCertificate(t.Context(), wary.base), failure.Network, "certificate")

	trusting := visit(t, server, Options{CAFiles: []string{caFile}})
	trusting.wantText(t, testcase.Request{}, "GET /|")
	if err := errors.Join(trusting.client.VerifyCertificate(t.Context(), trusting.base), wary.client.Reach(t.Context(), wary.base)); err != nil {
		t.Error(err)
	}

	must(0, os.WriteFile(caFile, []byte("not PEM"), 0o600))
	_, err = NewClient(Options{CAFiles: []string{caFile}})
	wantFailure(t, err, failure.Data, "ca_file")
}

func TestProxy(t *testing.T) {
	secure, caFile := secureServer(t)
	var tunnels atomic.Int32
	proxy := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect {
			write(w, "proxied %s", r.RequestURI)
			return
		}
		if r.Header.Get("Proxy-Authorization") == "" {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		tunnels.Add(1)
		far := must(net.Dial("tcp", secure.Listener.Addr().String()))
		near, _, err := http.NewResponseController(w).Hijack()
		must(0, err)
		write(near, "HTTP/1.1 200 OK\r\n\r\n")
		relay := func(to, from net.Conn) {
			_, _ = io.Copy(to, from)
			_ = to.Close()
		}
		go relay(far, near)
		relay(near, far)
	})

	plain := visit(t, httptest.NewServer(echo()), Options{Proxy: proxy.base.Host})
	plain.wantText(t, testcase.Request{URL: "/a"}, "proxied "+plain.URL+"/a")

	s := visit(t, secure, Options{Proxy: "http://ann:pw@" + proxy.base.Host, CAFiles: []string{caFile}})
	s.wantText(t, testcase.Request{}, "GET /|")
	if err := s.client.Reach(t.Context(), s.base); err != nil || tunnels.Load() != 2 {
		t.Errorf("%v, %d tunnels", err, tunnels.Load())
	}

	for _, unusable := range []string{proxy.URL, deafURL(t, proxy)} {
		wantFailure(t, visit(t, secure, Options{Proxy: unusable}).client.Reach(t.Context(), s.base), failure.Network, "proxy")
	}
	_, err := NewClient(Options{Proxy: "ftp://proxy.test"})
	wantFailure(t, err, failure.Data, "bad_proxy")
}
