package httpcall

import (
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sentinel/internal/failure"
	"sentinel/internal/jsonquery"
	"sentinel/internal/lang"
	"sentinel/internal/match"
)

// Response is the last answer to a call.
type Response struct {
	Status   int
	Header   http.Header
	URL      *url.URL      // after redirects
	Text     string        // the body, unpacked and decoded
	Duration time.Duration // of all hops, until the body was read

	parse   sync.Once
	value   any
	notJSON error
}

// JSON returns the body as a JSON value, whatever its label. A body that is not JSON is an ASSERTION failure.
func (r *Response) JSON() (any, error) {
	r.parse.Do(func() { r.value, r.notJSON = jsonquery.Parse(r.Text) })
	if r.notJSON != nil {
		return nil, failure.New(failure.Assertion, "not_json", "the response (status %d) is not JSON: %v", "响应（状态码 %d）不是 JSON：%v", r.Status, r.notJSON).
			With("body", "响应体", lang.Plain(match.Show(r.Text)))
	}
	return r.value, nil
}

// HeaderText returns a header's value, whatever the letter case of its name. Repeated headers are joined with commas.
func (r *Response) HeaderText(name string) (string, bool) {
	values := r.Header.Values(name)
	return strings.Join(values, ", "), len(values) > 0
}

// decode reads a body by its byte-order mark, or else its declared charset, or else as UTF-8.
func decode(body []byte, contentType string) string {
	encoding := unicode.UTF8
	if _, parameters, _ := mime.ParseMediaType(contentType); parameters["charset"] != "" {
		if declared, err := htmlindex.Get(parameters["charset"]); err == nil {
			encoding = declared
		}
	}
	// These decoders never fail: what does not fit becomes U+FFFD.
	text, _, _ := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), body)
	return string(text)
}

// shown is what the evidence keeps of a body: its text, or a description if it is binary.
func shown(body []byte, text string) string {
	if utf8.Valid(body) && !strings.Contains(text, "\x00") {
		return text
	}
	if kind := http.DetectContentType(body); !strings.HasPrefix(kind, "text/") {
		return fmt.Sprintf("(%d bytes of %s)", len(body), kind)
	}
	return text
}
