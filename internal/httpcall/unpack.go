package httpcall

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/htmlindex"

	"sentinel/internal/failure"
)

const (
	// maxEncodings bounds the work that one response can ask for.
	maxEncodings = 5
	// maxZstdWindow is the most memory that a zstd frame may claim before any of it has been read.
	maxZstdWindow = 128 << 20
)

// readBody reads and unpacks a body, never holding much more than the limit.
func (c *Client) readBody(answer *http.Response) ([]byte, error) {
	// After 101 the body is the connection itself, which no deadline ends.
	if answer.Body == http.NoBody || answer.StatusCode == http.StatusSwitchingProtocols || answer.Request.Method == http.MethodHead {
		return nil, nil
	}
	if answer.ContentLength > c.maxBody {
		return nil, c.tooLarge()
	}
	body, err := c.readAll(answer.Body)
	if err != nil {
		return nil, &bodyError{err}
	}
	if len(body) == 0 {
		return nil, nil
	}
	label := strings.ToLower(strings.Join(answer.Header["Content-Encoding"], ","))
	encodings := strings.FieldsFunc(label, func(r rune) bool { return r == ',' || r == ' ' })
	if len(encodings) > maxEncodings {
		return nil, badEncoding(label, errors.New("it is packed too many times over"))
	}
	for _, encoding := range slices.Backward(encodings) {
		if body, err = c.unpack(body, encoding); err != nil {
			return nil, badEncoding(encoding, err)
		}
	}
	return body, nil
}

func (c *Client) unpack(body []byte, encoding string) ([]byte, error) {
	packed := bytes.NewReader(body)
	switch encoding {
	case "gzip", "x-gzip":
		reader, err := gzip.NewReader(packed)
		if err != nil {
			return nil, err
		}
		return c.readAll(reader)
	case "deflate":
		// Servers disagree on whether deflate has the zlib wrapper, and browsers take both.
		if reader, err := zlib.NewReader(packed); err == nil {
			return c.readAll(reader)
		}
		return c.readAll(flate.NewReader(bytes.NewReader(body)))
	case "br":
		return c.readAll(brotli.NewReader(packed))
	case "zstd":
		reader, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		defer reader.Close()
		return c.readAll(reader)
	case "identity", "none":
		return body, nil
	}
	// Some servers put the charset here.
	if _, err := htmlindex.Get(encoding); err == nil {
		return body, nil
	}
	return nil, errors.New("only gzip, deflate, br and zstd are known")
}

func (c *Client) readAll(reader io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(reader, c.maxBody+1))
	if int64(len(data)) > c.maxBody {
		return nil, c.tooLarge()
	}
	return data, err
}

func (c *Client) tooLarge() error {
	limit := fmt.Sprintf("%d bytes", c.maxBody)
	if c.maxBody%(1<<20) == 0 {
		limit = fmt.Sprintf("%d MB", c.maxBody>>20)
	}
	return failure.New(failure.Policy, "response_too_large", "the response is larger than the limit of %s, unpacked", "响应解压后超过了 %s 的上限", limit).
		Try("ask for less, or raise limits.response", "请减少请求的数据量，或调高 limits.response")
}

func badEncoding(encoding string, err error) error {
	if tooLarge, ok := errors.AsType[*failure.Failure](err); ok {
		return tooLarge
	}
	return failure.New(failure.Network, "bad_encoding", "the response is labelled as %q but cannot be unpacked: %v", "响应标记为 %q，但无法解压：%v", encoding, err)
}
