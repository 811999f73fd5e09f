package textfile

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	const gbk = "ok\n\xb5\xc7\xc2\xbc"
	for _, test := range []struct{ name, data, encoding, want, wantErr string }{
		{name: "UTF-8", data: "登录", want: "登录"},
		{name: "a replacement character on purpose", data: "\ufeffa\ufffd", want: "a\ufffd"},
		{name: "a UTF-8 mark beats the setting", data: "\ufeff登录", encoding: "gbk", want: "登录"},
		{name: "a UTF-16LE mark", data: "\xff\xfe\x7b\x76\x55\x5f", want: "登录"},
		{name: "a UTF-16BE mark", data: "\xfe\xff\x76\x7b\x5f\x55", want: "登录"},
		{name: "GBK by setting", data: gbk, encoding: "GB2312", want: "ok\n登录"},
		{name: "GBK is not guessed", data: gbk, wantErr: "line 2: this line is not utf-8 text: save the file as UTF-8, or set `encoding: gbk`"},
		{name: "bad bytes after a mark", data: "\ufeff" + gbk, wantErr: "line 2"},
		{name: "bytes that GBK lacks", data: "a\xff", encoding: "gbk", wantErr: "not gbk text"},
		{name: "UTF-16 with no mark", data: "a\x00b\x00", wantErr: "utf-16le"},
		{name: "an unknown encoding", data: "a", encoding: "klingon", wantErr: `unknown encoding "klingon"`},
	} {
		got, err := Decode([]byte(test.data), test.encoding)
		if got != test.want || (err == nil) != (test.wantErr == "") || err != nil && !strings.Contains(err.Error(), test.wantErr) {
			t.Errorf("%s: got %q, %v", test.name, got, err)
		}
	}
}

func TestReadRefusesWhatIsNoFile(t *testing.T) {
	if _, err := Read(t.TempDir(), Limit{Bytes: 1 << 20}); err == nil || !strings.Contains(err.Error(), "not an ordinary file") {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xef\xbb\xbfa\xff"), "")
	f.Add([]byte("\xff\xfea\x00"), "gbk")
	f.Fuzz(func(t *testing.T, data []byte, encoding string) {
		if text, err := Decode(data, encoding); err == nil && !utf8.ValidString(text) {
			t.Fatalf("invalid text %q", text)
		}
	})
}
