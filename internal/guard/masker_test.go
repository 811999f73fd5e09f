package guard

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"golang.org/x/text/encoding/charmap"
	"pgregory.net/rapid"
)

const secret = "Kx7pLm2qR&\"<é 口令/😀"

func maskerOf(secrets ...string) *Masker {
	m := NewMasker()
	for _, s := range secrets {
		m.Add(s)
	}
	return m
}

func unquoted(text string) string { return text[1 : len(text)-1] }

func inJSON(text string) string {
	encoded, _ := json.Marshal(text)
	return unquoted(string(encoded))
}

func inASCIIJSON(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(strings.ReplaceAll(inJSON(text), "/", `\/`))) {
		if unit < 0x80 {
			out.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&out, `\u%04X`, unit)
		}
	}
	return out.String()
}

func each[T byte | rune](units []T, format string) string {
	var out strings.Builder
	for _, unit := range units {
		fmt.Fprintf(&out, format, unit)
	}
	return out.String()
}

func asLatin1(text string) string { return each([]byte(text), "%c") }

var spellings = map[string]func(string) string{
	"raw":               func(s string) string { return s },
	"query":             url.QueryEscape,
	"path":              url.PathEscape,
	"every byte":        func(s string) string { return each([]byte(s), "%%%02x") },
	"query twice":       func(s string) string { return url.QueryEscape(url.QueryEscape(s)) },
	"JSON":              inJSON,
	"ASCII JSON":        inASCIIJSON,
	"JSON twice":        func(s string) string { return inJSON(inASCIIJSON(s)) },
	"JSON in a query":   func(s string) string { return url.QueryEscape(inJSON(s)) },
	"HTML":              html.EscapeString,
	"HTML in JSON":      func(s string) string { return inJSON(html.EscapeString(s)) },
	"JSON in HTML":      func(s string) string { return html.EscapeString(inJSON(s)) },
	"decimal entities":  func(s string) string { return each([]rune(s), "&#%d;") },
	"hex entities":      func(s string) string { return each([]rune(s), "&#x%X;") },
	"Latin-1":           asLatin1,
	"Latin-1 in JSON":   func(s string) string { return inASCIIJSON(asLatin1(s)) },
	"Go quoted":         func(s string) string { return unquoted(strconv.Quote(s)) },
	"Go quoted, ASCII":  func(s string) string { return unquoted(strconv.QuoteToASCII(s)) },
	"base64":            func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) },
	"base64 in a query": func(s string) string { return url.QueryEscape(base64.StdEncoding.EncodeToString([]byte(s))) },
}

func TestEverySpellingIsMaskedWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.StringMatching(`K[a-f0-9%&;\\"'<+/ \né口😀]{3,14}Z`).Draw(t, "secret")
		m := maskerOf(s)
		for name, spell := range spellings {
			if got := m.Text("(" + spell(s) + ")"); got != "("+Mask+")" {
				t.Fatalf("%s: %q became %q", name, spell(s), got)
			}
		}
	})
}

func TestBase64IsMaskedAtEveryOffset(t *testing.T) {
	m := maskerOf(secret)
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
		for _, user := range []string{"al:", "ann:", "anna:"} {
			encoded := encoding.EncodeToString([]byte(user + secret + "!"))
			// What may stay is the user name, the last byte, and the characters that they share with the secret.
			if got := m.Text(encoded); len(got) > len(user)*4/3+1+len(Mask)+5 {
				t.Errorf("%s became %s", encoded, got)
			}
		}
	}
}

func TestASecretThatIsCutShortIsMasked(t *testing.T) {
	const s = "correct-horse&\"口令/battery"
	m := maskerOf(s)
	for name, spell := range spellings {
		spelled := []rune(spell(s))
		for cut := len([]rune(spell(s[:12]))); cut < len(spelled); cut++ {
			for _, ending := range []string{"", "…", "... and more"} {
				if got := m.Text("(" + string(spelled[:cut]) + ending); !strings.HasPrefix(got, "("+Mask) {
					t.Fatalf("%s: %q", name, got)
				}
			}
		}
	}
}

func TestText(t *testing.T) {
	windows, _ := charmap.Windows1252.NewDecoder().String("测试")
	for _, row := range []struct {
		secrets    []string
		text, want string
	}{
		{[]string{"7"}, "a7b%37", "a***b***"},
		{[]string{""}, "text", "text"},
		{[]string{"abcd", "cdef"}, "-abcdef-", "-***-"},
		{[]string{"abc", "abcdef"}, "abcdef abcde", "*** ***de"},
		{[]string{"two\u00a0 words\n"}, "say two words.", "say ***."},
		{[]string{"é<"}, "&eacute;&lt; %E9%3C", "*** ***"},
		{[]string{"测试"}, windows, "***"},
		{[]string{"Kx7pLm2qR测试"}, "p=Kx7pLm2qR%B2%E2%CA%D4", "p=***%B2%E2%CA%D4"},
		{[]string{"password123"}, "wrong password", "wrong password"},
		{[]string{"administrator@2027"}, "the administrator said", "the administrator said"},
		{[]string{strings.Repeat(`\`, 24) + "x"}, strings.Repeat(`\`, 70) + " y", strings.Repeat(`\`, 70) + " y"},
	} {
		if got := maskerOf(row.secrets...).Text(row.text); got != row.want {
			t.Errorf("%q in %q: got %q", row.secrets, row.text, got)
		}
	}
}

func TestLearnSparesOrdinaryText(t *testing.T) {
	for value, masked := range map[string]bool{
		"f81d4fae-7dec-11d0": true, "hunter2hunter": true, "qWzRtYpLkM": true, "4111111111111111": true,
		"admin": false, "password": false, "123456": false, "Asia/Shanghai": false, "/orders/2027": false,
		"2027-01-02T10:00:00Z": false, "must not be left empty": false, "{{secret:KEY_2}}": false,
	} {
		m := NewMasker()
		m.Learn(value)
		if got := m.Text(value); (got == Mask) != masked {
			t.Errorf("%q became %q", value, got)
		}
	}
}

func TestLearnFromValuesAndHeaders(t *testing.T) {
	m := NewMasker()
	m.LearnFrom(map[string]any{"id": "order-0001", "data": []any{map[string]any{"credentials": map[string]any{"a": "learned-01"}}}})
	m.LearnHeader("authorization", "Bearer learned-02")
	m.LearnHeader("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte("tester-001:learned-03")))
	m.LearnHeader("Cookie", `lang=en; sid="learned-04"`)
	m.LearnHeader("Set-Cookie", "a=learned%3D05; Path=/area-0001\nb=learned-06")
	m.LearnHeader("X-Api-Key", "learned-07")
	m.LearnHeader("X-Request-Id", "request-01")
	got := m.Text("learned-01 learned-02 learned-03 learned-04 learned=05 learned%3D05 learned-06 learned-07 order-0001 tester-001 /area-0001 request-01 en")
	if want := strings.Repeat("*** ", 8) + "order-0001 tester-001 /area-0001 request-01 en"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestMaskingWhileLearning(t *testing.T) {
	m := NewMasker()
	var workers sync.WaitGroup
	for worker := range 4 {
		workers.Go(func() {
			for i := range 500 {
				token := fmt.Sprintf("token-%d-%04d", worker, i)
				m.Learn(token)
				if got := m.Text("<" + token + ">"); got != "<***>" {
					t.Errorf("got %s", got)
				}
			}
		})
	}
	workers.Wait()
}

func FuzzMask(f *testing.F) {
	f.Add(secret, `{"token":"a\"b","x":"{\"pwd\":[1`, `%u00e9&#x;\ud83d`)
	f.Add("a%41", "--b\r\n name=\"pwd\"\r\n\r\n", "?token=")
	f.Fuzz(func(t *testing.T, s, before, after string) {
		if s == "" || len(s) > 100 || strings.ContainsAny(s, `*"`) {
			t.Skip()
		}
		m, text := maskerOf(s), before+s+after
		for _, got := range []string{m.Text(text), m.Body(text), m.URL(text), m.Header("Cookie", text), m.Header("Set-Cookie", text)} {
			if strings.Contains(got, s) {
				t.Errorf("%q is still in %q", s, got)
			}
		}
	})
}

func BenchmarkBody(b *testing.B) {
	text := strings.Repeat(`{"id":1042,"title":"Tide tables and mooring notes","owner":"张三","link":"https://shop.test/a?b=c&d=%20"},`, 100)
	for _, tokens := range []int{0, 1, 5000} {
		m := NewMasker()
		for i := range tokens {
			m.Learn(fmt.Sprintf("%016x-token", uint64(i+1)*0x9E3779B97F4A7C15))
		}
		b.Run(strconv.Itoa(tokens), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				m.Body(text)
			}
		})
	}
}
