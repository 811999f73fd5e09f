package browser

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/net/proxy"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
)

// forbiddenError stands in the network log for a connection that the address rule refused.
const forbiddenError = "net::ERR_BLOCKED_BY_ADDRESS_RULE"

// gate is a proxy on loopback that applies the address rule to every connection of a browser.
// It speaks SOCKS, which leaves the bytes alone; only in front of the user's HTTP proxy does it speak HTTP.
type gate struct {
	forbid   guard.AddressRule
	upstream *url.URL // the user's proxy, or nil
	address  string   // as the browser is told
	cancel   context.CancelFunc
	// causes holds, by host and port, the browser's own name for why the last connection failed. No proxy protocol can tell it.
	causes sync.Map
}

func openGate(forbid guard.AddressRule, upstream *url.URL) (*gate, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, systemFailure(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	g := &gate{forbid: forbid, upstream: upstream, address: "socks5://" + listener.Addr().String(), cancel: cancel}
	serve := g.serveSOCKS
	if g.speaksHTTP() {
		serve, g.address = g.serveHTTP, "http://"+listener.Addr().String()
	}
	go func() {
		// If accepting fails the gate closes, and the browser's connections fail rather than hang.
		defer cancel()
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				ctx, done := context.WithCancel(ctx)
				defer done()
				context.AfterFunc(ctx, func() { _ = client.Close() })
				serve(ctx, client)
			}()
		}
	}()
	return g, nil
}

// shut ends the gate's connections, if there is a gate.
func (g *gate) shut() {
	if g != nil {
		g.cancel()
	}
}

func (g *gate) speaksHTTP() bool {
	return g.upstream != nil && strings.HasPrefix(g.upstream.Scheme, "http")
}

// serveSOCKS knows as much of RFC 1928 as Chromium uses: no password, CONNECT, and every host as a name.
func (g *gate) serveSOCKS(ctx context.Context, client net.Conn) {
	read := func(n int) []byte {
		data := make([]byte, n)
		if _, err := io.ReadFull(client, data); err != nil {
			clear(data)
		}
		return data
	}
	if string(read(3)) != "\x05\x01\x00" {
		return
	}
	_, _ = io.WriteString(client, "\x05\x00") // a client that has gone fails the next read
	if string(read(4)) != "\x05\x01\x00\x03" {
		return
	}
	host := string(read(int(read(1)[0])))
	server := g.connect(ctx, host, strconv.Itoa(int(binary.BigEndian.Uint16(read(2)))))
	if server == nil {
		_, _ = io.WriteString(client, "\x05\x01\x00\x01\x00\x00\x00\x00\x00\x00")
		return
	}
	_, _ = io.WriteString(client, "\x05\x00\x00\x01\x00\x00\x00\x00\x00\x00")
	splice(client, client, server, server)
}

// serveHTTP passes one request on to the user's proxy. The connection then ends, so that no later one goes unjudged.
func (g *gate) serveHTTP(ctx context.Context, client net.Conn) {
	fromClient := bufio.NewReader(client)
	request, err := http.ReadRequest(fromClient)
	if err != nil || request.URL.Host == "" {
		return
	}
	server := g.connect(ctx, request.URL.Hostname(), portOf(request.URL))
	if server == nil || request.WriteProxy(server) != nil {
		return
	}
	fromServer := bufio.NewReader(server)
	response, err := http.ReadResponse(fromServer, request) //nolint:bodyclose // the connection ends with ctx
	for err == nil && response.StatusCode < http.StatusOK {
		response, err = http.ReadResponse(fromServer, request) //nolint:bodyclose // as above
	}
	if err != nil {
		return
	}
	if request.Method == http.MethodConnect && response.StatusCode == http.StatusOK {
		_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
		splice(client, fromClient, server, fromServer)
		return
	}
	response.Close = true
	response.Header.Del("Proxy-Connection")
	response.Header.Del("Connection")
	_ = response.Write(client) // the browser sees a broken answer for what it is
}

// connect returns a connection that lasts as long as ctx, or notes why there is none.
func (g *gate) connect(ctx context.Context, host, port string) net.Conn {
	host = strings.Trim(host, "[]")
	server, err := g.dial(ctx, host, port)
	if err != nil {
		g.causes.Store(net.JoinHostPort(host, port), g.nameOf(err))
		return nil
	}
	g.causes.Delete(net.JoinHostPort(host, port))
	context.AfterFunc(ctx, func() { _ = server.Close() })
	return server
}

func (g *gate) dial(ctx context.Context, host, port string) (net.Conn, error) {
	if g.upstream == nil {
		// A browser takes these names for loopback without asking.
		if strings.HasSuffix(strings.TrimSuffix(host, "."), ".localhost") {
			host = "localhost"
		}
		return g.forbid.Dial(ctx, "tcp", net.JoinHostPort(host, port))
	}
	if err := g.forbid.CheckHost(ctx, host); err != nil {
		return nil, err
	}
	upstream := net.JoinHostPort(g.upstream.Hostname(), portOf(g.upstream))
	if !g.speaksHTTP() {
		socks, err := proxy.SOCKS5("tcp", upstream, nil, boundDialer{ctx, g.forbid})
		if err != nil {
			return nil, err
		}
		return socks.(proxy.ContextDialer).DialContext(ctx, "tcp", net.JoinHostPort(host, port))
	}
	server, err := g.forbid.Dial(ctx, "tcp", upstream)
	if err != nil || g.upstream.Scheme == "http" {
		return server, err
	}
	secured := tls.Client(server, &tls.Config{ServerName: g.upstream.Hostname()})
	if err := secured.HandshakeContext(ctx); err != nil {
		return nil, errors.Join(err, server.Close())
	}
	return secured, nil
}

type boundDialer struct {
	ctx    context.Context
	forbid guard.AddressRule
}

func (d boundDialer) Dial(network, address string) (net.Conn, error) {
	return d.forbid.Dial(d.ctx, network, address)
}

func portOf(u *url.URL) string {
	return cmp.Or(u.Port(), map[string]string{"http": "80", "ws": "80", "https": "443", "wss": "443"}[u.Scheme], "1080")
}

// splice copies both ways until either side ends. A server's reset stays a reset, or a cut answer could pass for a whole one.
func splice(client net.Conn, fromClient io.Reader, server net.Conn, fromServer io.Reader) {
	go func() {
		_, _ = io.Copy(server, fromClient)
		_ = server.Close()
	}()
	if _, err := io.Copy(client, fromServer); err != nil {
		_ = client.(*net.TCPConn).SetLinger(0)
	}
}

// nameOf gives the error that the browser would have reported had it dialled itself.
func (g *gate) nameOf(err error) string {
	refusal, isRefusal := errors.AsType[*failure.Failure](err)
	_, unresolved := errors.AsType[*net.DNSError](err)
	network, isNetwork := errors.AsType[net.Error](err)
	switch {
	case isRefusal && refusal.Code == guard.ForbiddenAddress:
		return forbiddenError
	case g.upstream != nil:
		return "net::ERR_PROXY_CONNECTION_FAILED"
	case unresolved:
		return "net::ERR_NAME_NOT_RESOLVED"
	case isNetwork && network.Timeout():
		return "net::ERR_CONNECTION_TIMED_OUT"
	case errors.Is(err, syscall.EHOSTUNREACH), errors.Is(err, syscall.ENETUNREACH):
		return "net::ERR_ADDRESS_UNREACHABLE"
	}
	return "net::ERR_CONNECTION_REFUSED"
}

// explain puts the real cause in place of the browser's error about the gate. A nil gate changes nothing.
func (g *gate) explain(address, message string) string {
	before, name, found := strings.Cut(message, "net::")
	if g == nil || !found || name == "ERR_ABORTED" || !g.speaksHTTP() && !strings.HasPrefix(name, "ERR_SOCKS") {
		return message
	}
	if u, err := parseLoosely(address); err == nil {
		if cause, known := g.causes.Load(net.JoinHostPort(u.Hostname(), portOf(u))); known {
			return before + cause.(string)
		}
	}
	return message
}
