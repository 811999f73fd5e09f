// Package httpcall sends a case's API requests and reads their responses, checking the origin at every hop.
package httpcall

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
)

const (
	defaultMaxBody = 64 << 20
	// idlePerHost is above any likely number of workers, so that each finds its connection again.
	idlePerHost = 512
	// idleTime is below what common servers allow (2 s and up). A write that meets a closing connection fails, since it is never repeated.
	idleTime = 1500 * time.Millisecond
)

// Options are the settings that all of a client's requests share.
type Options struct {
	Origins   *guard.Origins
	Forbid    guard.AddressRule
	Proxy     string   // an http, https or socks5 URL; the environment's proxy variables are never read
	CAFiles   []string // PEM files of authorities to trust beside the system's
	MaxBody   int64    // bytes of one response, unpacked; 0 means 64 MB
	UserAgent string
}

// Client sends requests. It holds no cookies, so a run's instances can share it and its connections.
type Client struct {
	origins   *guard.Origins
	forbid    guard.AddressRule
	transport *http.Transport
	maxBody   int64
	userAgent string
}

// NewClient fails if the proxy's URL or an authority's file is unusable.
func NewClient(options Options) (*Client, error) {
	roots, err := authorities(options.CAFiles)
	if err != nil {
		return nil, err
	}
	// After some errors net/http repeats an HTTP/2 request, whatever its method, and a write must never be sent twice.
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	transport := &http.Transport{
		DialContext:            options.Forbid.Dial,
		TLSClientConfig:        &tls.Config{RootCAs: roots},
		Protocols:              &protocols,
		DisableCompression:     true, // unpack does it, for every encoding and whoever asked
		MaxIdleConnsPerHost:    idlePerHost,
		IdleConnTimeout:        idleTime,
		OnProxyConnectResponse: checkTunnel,
	}
	if options.Proxy != "" {
		proxy, err := parseProxy(options.Proxy)
		if err != nil {
			return nil, err
		}
		transport.Proxy = http.ProxyURL(proxy)
	}
	return &Client{
		origins:   options.Origins,
		forbid:    options.Forbid,
		transport: transport,
		maxBody:   cmp.Or(options.MaxBody, defaultMaxBody),
		userAgent: cmp.Or(options.UserAgent, "Sentinel"),
	}, nil
}

// Close ends the connections that were kept alive.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// Reach reports whether a connection to base can be made, through the proxy if there is one. It sends the target no request,
// so for an http URL behind an HTTP proxy it shows only that the proxy answers. An untrusted certificate still counts as reached.
func (c *Client) Reach(ctx context.Context, base *url.URL) error {
	err := c.connect(ctx, base.Scheme, base)
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); err == nil || untrusted {
		return nil
	}
	return classify(ctx, base, err)
}

// VerifyCertificate shakes hands with u's host, trusting the system's authorities and the private ones.
func (c *Client) VerifyCertificate(ctx context.Context, u *url.URL) error {
	if err := c.connect(ctx, "https", u); err != nil {
		return classify(ctx, u, err)
	}
	return nil
}

func (c *Client) connect(ctx context.Context, scheme string, u *url.URL) error {
	port := "80"
	if scheme == "https" {
		port = "443"
	}
	if err := c.checkProxied(ctx, u); err != nil {
		return err
	}
	connection, err := c.transport.NewClientConn(ctx, scheme, net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), port)))
	if err == nil {
		_ = connection.Close() // it was made, which is all that was asked
	}
	return err
}

// checkProxied applies the address rule to a host that the proxy will dial. Any other meets it when it is dialled.
func (c *Client) checkProxied(ctx context.Context, u *url.URL) error {
	if c.transport.Proxy == nil {
		return nil
	}
	return c.forbid.CheckHost(ctx, u.Hostname())
}

// authorities returns nil, which means the system's, if there are no private ones.
func authorities(files []string) (*x509.CertPool, error) {
	if len(files) == 0 {
		return nil, nil
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		return nil, failure.New(failure.System, "system_authorities", "the system's certificate authorities cannot be read: %v", "无法读取系统的证书颁发机构：%v", err)
	}
	for _, file := range files {
		pem, err := os.ReadFile(file)
		if err != nil {
			return nil, failure.New(failure.Data, "ca_file", "a certificate authority's file cannot be read: %v", "无法读取证书颁发机构文件：%v", err)
		}
		if !pool.AppendCertsFromPEM(pem) {
			return nil, failure.New(failure.Data, "ca_file", "%s holds no certificate in PEM form", "%s 中没有 PEM 格式的证书", filepath.Base(file)).
				Try("convert it: openssl x509 -inform der -in FILE -out ca.pem", "请转换格式：openssl x509 -inform der -in FILE -out ca.pem")
		}
	}
	return pool, nil
}

func parseProxy(raw string) (*url.URL, error) {
	if !strings.Contains(raw, "://") {
		raw = "http://" + raw
	}
	proxy, err := url.Parse(raw)
	if err != nil || proxy.Hostname() == "" || !slices.Contains([]string{"http", "https", "socks5", "socks5h"}, proxy.Scheme) {
		// The value is left out: it may hold a password.
		return nil, failure.New(failure.Data, "bad_proxy", "the proxy setting is not an http, https or socks5 URL", "代理设置不是 http、https 或 socks5 地址").
			Try("write it as http://host:port", "请写成 http://host:port")
	}
	return proxy, nil
}

func checkTunnel(_ context.Context, _ *url.URL, request *http.Request, response *http.Response) error {
	if response.StatusCode == http.StatusOK {
		return nil
	}
	return failure.New(failure.Network, "proxy", "the proxy answered %d when asked to connect to %s", "代理以 %d 拒绝连接到 %s", response.StatusCode, request.Host).
		Try("check the proxy setting, its password, and that the proxy can reach that host", "请检查代理设置、代理密码，以及代理能否访问该主机")
}
