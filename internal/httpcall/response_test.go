package httpcall

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"io"
	"net/http"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"sentinel/internal/failure"
	"sentinel/internal/match"
	"sentinel/internal/testcase"
)

var packers = []struct {
	label string
	open  func(io.Writer) io.WriteCloser
}{
	{"GZIP", func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }},
	{"deflate", func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }},
	{"deflate", func(w io.Writer) io.WriteCloser { return must(flate.NewWriter(w, flate.BestSpeed)) }},
	{"br", func(w io.Writer) io.WriteCloser { return brotli.NewWriter(w) }},
	{"zstd", func(w io.Writer) io.WriteCloser { return must(zstd.NewWriter(w)) }},
}

func pack(open func(io.Writer) io.WriteCloser, text string) string {
	var packed bytes.Buffer
	writer := open(&packed)
	write(writer, "%s", text)
	must(0, writer.Close())
	return packed.String()
}

func answering(t *testing.T, status int, body string, headers ...string) *site {
	return serve(t, func(w http.ResponseWriter, _ *http.Request) {
		for _, header := range pairs(headers...) {
			w.Header().Add(header.Key, header.Value)
		}
		w.WriteHeader(status)
		write(w, "%s", body)
	})
}

func TestPackedBodies(t *testing.T) {
	text := strings.Repeat("春茶 spring tea ", 50)
	for _, packer := range packers {
		t.Run(packer.label, func(t *testing.T) {
			label, packed := "Content-Encoding: "+packer.label, pack(packer.open, text)
			answering(t, 200, packed, label).wantText(t, testcase.Request{Headers: pairs("Accept-Encoding: " + packer.label)}, text)
			answering(t, 200, pack(packers[0].open, packed), label+", gzip").wantText(t, testcase.Request{}, text)
			answering(t, 200, packed, label).wantText(t, testcase.Request{Method: "HEAD"}, "")
			answering(t, 204, "", label).wantText(t, testcase.Request{}, "")

			_, _, err := answering(t, 200, packed[:len(packed)/2], label).do(t.Context(), testcase.Request{})
			wantFailure(t, err, failure.Network, "bad_encoding")
			_, _, err = answering(t, 200, pack(packer.open, strings.Repeat("0", 1<<20+1)), label).do(t.Context(), testcase.Request{})
			wantFailure(t, err, failure.Policy, "response_too_large")
		})
	}
	_, _, err := answering(t, 200, "a", "Content-Encoding: compress").do(t.Context(), testcase.Request{})
	wantFailure(t, err, failure.Network, "bad_encoding")
}

func TestTheLimitIsExact(t *testing.T) {
	full := strings.Repeat("0", 1<<20)
	answering(t, 200, full).wantText(t, testcase.Request{}, full)
	_, _, err := answering(t, 200, full+"0").do(t.Context(), testcase.Request{})
	wantFailure(t, err, failure.Policy, "response_too_large")
}

func TestCharsets(t *testing.T) {
	for _, row := range [][3]string{
		{`text/plain; Charset="GB2312"`, "\xb2\xe8", "茶"},
		{"text/plain; charset=iso-8859-1", "caf\xe9", "café"},
		{"text/plain; charset=gbk", "\xef\xbb\xbf茶", "茶"},
		{"application/json", "\xff\xfe1\x00", "1"},
		{"text/plain; charset=binary", "茶", "茶"},
		{"text/plain", "a\xb2", "a\uFFFD"},
	} {
		exchanges := answering(t, 200, row[1], "Content-Type: "+row[0]).wantText(t, testcase.Request{}, row[2])
		if exchanges[0].ResponseBody != row[2] {
			t.Errorf("%s: the evidence is %q", row[0], exchanges[0].ResponseBody)
		}
	}
}

func TestABinaryBodyIsDescribed(t *testing.T) {
	_, exchanges, err := answering(t, 200, "%PDF-\x00\xff").do(t.Context(), testcase.Request{})
	if err != nil || exchanges[0].ResponseBody != "(7 bytes of application/pdf)" {
		t.Errorf("%+v, %v", exchanges, err)
	}
}

func TestJSONAndHeaders(t *testing.T) {
	response, _, err := answering(t, 200, `[19.90]`, "Content-Type: text/html", "Vary: a", "Vary: b", "X-Empty: ").do(t.Context(), testcase.Request{})
	if err != nil {
		t.Fatal(err)
	}
	if value, err := response.JSON(); err != nil || match.AsText(value) != "[19.90]" {
		t.Errorf("%v, %v", value, err)
	}
	for name, want := range map[string]string{"vary": "a, b", "x-empty": "", "absent": ""} {
		if got, found := response.HeaderText(name); got != want || found != (name != "absent") {
			t.Errorf("%s: %q, %v", name, got, found)
		}
	}
	_, err = (&Response{Text: "<html>"}).JSON()
	wantFailure(t, err, failure.Assertion, "not_json")
}

func FuzzBody(f *testing.F) {
	for _, packer := range packers {
		f.Add([]byte(pack(packer.open, "茶")), strings.ToLower(packer.label), "text/plain; charset=gbk")
	}
	client := &Client{maxBody: 1 << 12}
	f.Fuzz(func(t *testing.T, body []byte, encoding, contentType string) {
		unpacked, _ := client.unpack(body, encoding)
		if len(unpacked) > max(len(body), 1<<12) {
			t.Errorf("%d bytes came out", len(unpacked))
		}
		if text := decode(body, contentType); !utf8.ValidString(text) {
			t.Errorf("%q is not UTF-8", text)
		}
	})
}
