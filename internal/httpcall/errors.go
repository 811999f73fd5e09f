package httpcall

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/url"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
)

// bodyError is an error that came after the status and headers had arrived.
type bodyError struct{ error }

func (e *bodyError) Unwrap() error { return e.error }

// address names a URL in a message, without its query, which may hold credentials.
func address(u *url.URL) string { return guard.Origin(u) + u.EscapedPath() }

// classify turns a transport's error into a failure.
func classify(ctx context.Context, u *url.URL, err error) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	if known, ok := errors.AsType[*failure.Failure](err); ok {
		return known
	}
	_, inBody := errors.AsType[*bodyError](err)
	network, isNetwork := errors.AsType[net.Error](err)
	late := ctx.Err() != nil || isNetwork && network.Timeout()
	switch {
	case late && inBody:
		return failure.New(failure.Timeout, "response_unfinished", "%s began to answer but did not finish in time", "%s 已开始响应，但未能按时结束", address(u)).
			Try("raise the step's timeout; a stream that never ends cannot be checked", "请调高该步骤的 timeout；永不结束的流无法检查")
	case late:
		return failure.New(failure.Timeout, "no_response", "%s did not answer in time", "%s 未能按时响应", address(u)).
			Try("if it is slow by nature, raise the step's timeout", "如果它本来就慢，请调高该步骤的 timeout")
	case inBody:
		return caused(failure.New(failure.Network, "response_cut", "the response from %s was cut short", "来自 %s 的响应中途断开", address(u)), err)
	}
	return caused(connectionFailure(u, err), err)
}

func caused(f *failure.Failure, err error) *failure.Failure {
	return f.With("cause", "原因", lang.Plain(err.Error()))
}

func connectionFailure(u *url.URL, err error) *failure.Failure {
	origin, operation := guard.Origin(u), ""
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		operation = failed.Op
	}
	switch {
	case is[x509.UnknownAuthorityError](err):
		return failure.New(failure.Network, "certificate", "the certificate of %s is not from a trusted authority", "%s 的证书不是由受信任的机构签发的", origin).
			Try("if a private authority issued it, name its PEM file with `ca:` in sentinel.yaml", "如果它由私有机构签发，请在 sentinel.yaml 中用 `ca:` 指定其 PEM 文件")
	case is[*tls.CertificateVerificationError](err):
		return failure.New(failure.Network, "certificate", "the certificate of %s is not valid", "%s 的证书无效", origin).
			Try("check that it has not expired and that it names this host", "请检查证书是否过期，以及是否包含该主机名")
	case operation == "proxyconnect" || operation == "socks connect":
		return failure.New(failure.Network, "proxy", "no connection to %s could be made through the proxy", "无法通过代理连接到 %s", origin).
			Try("check the proxy setting, and that the proxy is running", "请检查代理设置，以及代理是否在运行")
	case is[*net.DNSError](err):
		return failure.New(failure.Network, "unknown_host", "the host %s was not found", "找不到主机 %s", u.Hostname()).
			Try("check its spelling, and whether it needs a VPN or a proxy", "请检查拼写，以及是否需要 VPN 或代理")
	case operation == "dial":
		return failure.New(failure.Network, "refused", "no connection could be made to %s", "无法连接到 %s", origin).
			Try("check that the server is running and listens on that port", "请检查服务是否已启动并监听该端口")
	case is[tls.RecordHeaderError](err):
		return failure.New(failure.Network, "not_tls", "%s does not speak https", "%s 不支持 https", origin).
			Try("use http:// for this port", "请对该端口使用 http://")
	}
	broken := failure.New(failure.Network, "connection_broken", "the connection to %s broke before a usable answer came", "与 %s 的连接在收到可用的响应前中断", origin)
	broken.Effect = lang.Text{EN: "the server may have acted on the request", ZH: "服务端可能已经处理了该请求"}
	return broken
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
