package httpcall

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

// maxRedirects is the limit of the Fetch standard.
const maxRedirects = 20

// Call is one request with the surroundings of the instance that makes it.
type Call struct {
	Request  *testcase.Request
	Base     *url.URL        // may be nil if the request's URL is absolute
	Defaults []testcase.Pair // default headers
	Jar      http.CookieJar  // may be nil
	// Transport, if set, answers in place of the network.
	Transport http.RoundTripper
}

// hop is one request on the wire: the call's own, or one that a redirect led to.
type hop struct {
	method string
	url    *url.URL
	header http.Header
	body   payload
}

// Do sends the request and follows its redirects. It returns an unmasked exchange for each hop that it tried, with an error too.
// An error is a *failure.Failure, or the context's own if that was cancelled.
func (c *Client) Do(ctx context.Context, call Call) (*Response, []record.Exchange, error) {
	next, err := c.firstHop(call)
	if err != nil {
		return nil, nil, err
	}
	var exchanges []record.Exchange
	started := time.Now()
	for {
		if err := c.origins.Check(next.url); err != nil {
			return nil, exchanges, afterRedirect(err, exchanges)
		}
		response, exchange, err := c.send(ctx, next, call.Jar, cmp.Or[http.RoundTripper](call.Transport, c.transport))
		exchanges = append(exchanges, exchange)
		if err != nil {
			return nil, exchanges, classify(ctx, next.url, err)
		}
		if !call.Request.Follow || !isRedirect(response) {
			response.Duration = time.Since(started)
			return response, exchanges, nil
		}
		if len(exchanges) > maxRedirects {
			return nil, exchanges, failure.New(failure.Network, "redirect_loop", "%s still redirects after %d hops", "%s 在 %d 次跳转后仍在重定向",
				address(next.url), maxRedirects).Try("set follow: false to look at the first redirect", "可设置 follow: false 查看第一次重定向")
		}
		if err := next.redirect(response); err != nil {
			return nil, exchanges, afterRedirect(err, exchanges)
		}
	}
}

// afterRedirect says that a refused URL came from the server and not from the case.
func afterRedirect(err error, exchanges []record.Exchange) error {
	if len(exchanges) == 0 {
		return err
	}
	refusal := failure.From(err)
	refusal.Effect = lang.Textf("the %d redirect that leads there was not followed", "没有跟随指向该地址的 %d 重定向", exchanges[len(exchanges)-1].Status)
	return refusal
}

func isRedirect(response *Response) bool {
	switch response.Status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return response.Header.Get("Location") != ""
	}
	return false
}

// redirect turns h into the request that a browser would send next.
func (h *hop) redirect(response *Response) error {
	target, err := guard.Follow(h.url, response.Header.Get("Location"))
	if err != nil {
		return err
	}
	if guard.Origin(target) != guard.Origin(h.url) {
		maps.DeleteFunc(h.header, func(name string, _ []string) bool { return guard.Sensitive(name) || name == "Host" })
	}
	h.url = target
	if response.Status == http.StatusSeeOther && h.method != http.MethodHead ||
		response.Status < http.StatusSeeOther && h.method == http.MethodPost {
		h.method, h.body = http.MethodGet, payload{}
		maps.DeleteFunc(h.header, func(name string, _ []string) bool { return strings.HasPrefix(name, "Content-") })
	}
	return nil
}

func (c *Client) send(ctx context.Context, h *hop, jar http.CookieJar, transport http.RoundTripper) (_ *Response, exchange record.Exchange, _ error) {
	header := h.header.Clone()
	addCookies(header, jar, h.url)
	exchange = record.Exchange{Method: h.method, URL: h.url.String(), RequestHeaders: header, RequestBody: h.body.shown}
	started := time.Now()
	defer func() { exchange.DurationMS = time.Since(started).Milliseconds() }()

	if err := c.checkProxied(ctx, h.url); err != nil {
		return nil, exchange, err
	}
	answer, err := transport.RoundTrip(h.request(ctx, header))
	if err != nil {
		return nil, exchange, err
	}
	defer func() { _ = answer.Body.Close() }()
	if len(answer.TransferEncoding) > 0 {
		answer.Header["Transfer-Encoding"] = answer.TransferEncoding // net/http takes it out
	}
	exchange.Status, exchange.ResponseHeaders = answer.StatusCode, answer.Header
	keepCookies(jar, h.url, answer.Header)
	body, err := c.readBody(answer)
	if err != nil {
		return nil, exchange, err
	}
	text := decode(body, answer.Header.Get("Content-Type"))
	exchange.ResponseBody = shown(body, text)
	return &Response{Status: answer.StatusCode, Header: answer.Header, URL: h.url, Text: text}, exchange, nil
}

func (h *hop) request(ctx context.Context, header http.Header) *http.Request {
	// net/http sends a write again after a broken connection if it finds one of these, and looks only for this spelling.
	for _, name := range []string{"Idempotency-Key", "X-Idempotency-Key"} {
		if values, ok := header[name]; ok {
			delete(header, name)
			header[strings.ToLower(name)] = values
		}
	}
	request := http.Request{Method: h.method, URL: h.url, Header: header, Host: header.Get("Host")}
	if content := h.body.content; len(content) > 0 {
		// With this, a request of which the server has seen nothing can still move to a fresh connection.
		request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }
		request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(content)), int64(len(content))
	}
	return request.WithContext(ctx)
}
