package httpcall

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/http/httpguts"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/testcase"
)

func (c *Client) firstHop(call Call) (*hop, error) {
	request := call.Request
	method := cmp.Or(request.Method, http.MethodGet)
	if !httpguts.ValidHeaderFieldName(method) {
		return nil, failure.New(failure.Data, "bad_method", "%q is not an HTTP method", "%q 不是 HTTP 方法", method)
	}
	target, err := guard.Resolve(call.Base, request.URL)
	if err != nil {
		return nil, err
	}
	if len(request.Query) > 0 {
		if target.RawQuery != "" {
			target.RawQuery += "&"
		}
		// Every server reads %20 as a space, which is not so for a plus sign.
		target.RawQuery += strings.ReplaceAll(encodePairs(request.Query), "+", "%20")
	}
	body, err := newPayload(request)
	if err != nil {
		return nil, err
	}
	header := c.headers(call, body)
	if err := checkHeaders(header); err != nil {
		return nil, err
	}
	return &hop{method: method, url: target, header: header, body: body}, nil
}

// encodePairs differs from url.Values.Encode in keeping the order.
func encodePairs(pairs []testcase.Pair) string {
	encoded := make([]string, len(pairs))
	for i, pair := range pairs {
		encoded[i] = url.QueryEscape(pair.Key) + "=" + url.QueryEscape(pair.Value)
	}
	return strings.Join(encoded, "&")
}

// headers lays these over one another: Sentinel's own, the defaults, the request's, and its auth.
func (c *Client) headers(call Call, body payload) http.Header {
	request := call.Request
	header := http.Header{"User-Agent": {c.userAgent}, "Accept": {"*/*"}, "Accept-Encoding": {"gzip"}}
	defaults := headerOf(call.Defaults)
	if request.Auth.None {
		maps.DeleteFunc(defaults, func(name string, _ []string) bool { return guard.Sensitive(name) })
	}
	maps.Copy(header, defaults)
	if !body.fits(header.Get("Content-Type")) {
		header.Set("Content-Type", body.mediaType)
	}
	maps.Copy(header, headerOf(request.Headers))
	if body.boundary != "" {
		// No case can know the boundary, so one that names the type still needs it.
		mediaType, _, _ := strings.Cut(header.Get("Content-Type"), ";")
		header.Set("Content-Type", mediaType+"; boundary="+body.boundary)
	}
	if header.Get("Range") != "" && header.Get("Accept-Encoding") == "gzip" {
		header.Set("Accept-Encoding", "identity") // a piece of a packed body cannot be unpacked
	}
	if basic := request.Auth.Basic; basic != nil {
		header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(basic.User+":"+basic.Password)))
	} else if request.Auth.Bearer != "" {
		header.Set("Authorization", "Bearer "+request.Auth.Bearer)
	}
	return header
}

func headerOf(pairs []testcase.Pair) http.Header {
	header := make(http.Header, len(pairs))
	for _, pair := range pairs {
		header.Add(pair.Key, pair.Value)
	}
	return header
}

func checkHeaders(header http.Header) error {
	for name, values := range header {
		if !httpguts.ValidHeaderFieldName(name) {
			return failure.New(failure.Data, "bad_header", "%q is not a valid name for a header", "%q 不是有效的请求头名称", name)
		}
		for _, value := range values {
			if !httpguts.ValidHeaderFieldValue(value) {
				return failure.New(failure.Data, "bad_header", "the header %s holds a line break or another control character", "请求头 %s 中含有换行或其他控制字符", name).
					Try("check the variable or secret that fills it for a line break at its end", "请检查填入它的变量或密钥末尾是否带有换行")
			}
		}
	}
	if host := header.Get("Host"); !httpguts.ValidHostHeader(host) {
		return failure.New(failure.Data, "bad_header", "the Host header %q is not a host and port", "请求头 Host 的值 %q 不是主机和端口", host)
	}
	return nil
}
