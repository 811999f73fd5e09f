package httpcall

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// site is a server and a client that may reach it.
type site struct {
	*httptest.Server
	client   *Client
	base     *url.URL
	jar      http.CookieJar
	defaults []testcase.Pair
}

func serve(t testing.TB, handler http.HandlerFunc, alsoAllowed ...string) *site {
	return visit(t, httptest.NewServer(handler), Options{MaxBody: 1 << 20}, alsoAllowed...)
}

func visit(t testing.TB, server *httptest.Server, options Options, alsoAllowed ...string) *site {
	options.Origins = must(guard.NewOrigins(append(alsoAllowed, server.URL)...))
	client := must(NewClient(options))
	t.Cleanup(server.Close)
	t.Cleanup(client.Close)
	return &site{Server: server, client: client, base: must(url.Parse(server.URL)), jar: must(cookiejar.New(nil))}
}

func (s *site) do(ctx context.Context, request testcase.Request) (*Response, []record.Exchange, error) {
	return s.client.Do(ctx, Call{Request: &request, Base: s.base, Jar: s.jar, Defaults: s.defaults})
}

func (s *site) wantText(t *testing.T, request testcase.Request, want string) []record.Exchange {
	t.Helper()
	response, exchanges, err := s.do(t.Context(), request)
	if err != nil {
		t.Errorf("%s: %v", request.URL, err)
	} else if response.Text != want {
		t.Errorf("%s\ngot  %q\nwant %q", request.URL, response.Text, want)
	}
	return exchanges
}

func wantFailure(t *testing.T, err error, class failure.Class, code string) {
	t.Helper()
	if got := failure.From(err); got.Class != class || got.Code != code {
		t.Errorf("got %s/%s (%v), want %s/%s", got.Class, got.Code, err, class, code)
	}
}

func pairs(texts ...string) (list []testcase.Pair) {
	for _, text := range texts {
		key, value, _ := strings.Cut(text, ": ")
		list = append(list, testcase.Pair{Key: key, Value: value})
	}
	return list
}

func write(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

// echo answers with the request's line, the named headers and its body. It redirects if the query says so.
func echo(headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if status, err := strconv.Atoi(r.URL.Query().Get("status")); err == nil {
			w.Header()["Set-Cookie"] = r.URL.Query()["cookie"]
			w.Header().Set("Location", r.URL.Query().Get("to"))
			w.WriteHeader(status)
			return
		}
		r.Header.Set("Host", r.Host)
		body := must(io.ReadAll(r.Body))
		write(w, "%s %s", r.Method, r.RequestURI)
		for _, name := range headers {
			write(w, "|%s", strings.Join(r.Header[name], ","))
		}
		write(w, "|%s", body)
	}
}

func TestBodiesAndQueries(t *testing.T) {
	s := serve(t, echo("Content-Type"))
	s.wantText(t, testcase.Request{URL: "/茶?z=1#top", Query: pairs("b: 1+1 &", "a: 2", "b: 3")}, "GET /%E8%8C%B6?z=1&b=1%2B1%20%26&a=2&b=3||")
	s.wantText(t, testcase.Request{Method: "PUT", JSON: json.RawMessage(`{"a":1.10}`)}, `PUT /|application/json|{"a":1.10}`)
	s.wantText(t, testcase.Request{Method: "POST", Body: new("<a/>"), Headers: pairs("content-type: text/xml")}, "POST /|text/xml|<a/>")
	s.defaults = pairs("Content-Type: application/vnd.api+json")
	s.wantText(t, testcase.Request{Method: "POST", JSON: json.RawMessage(`1`)}, "POST /|application/vnd.api+json|1")
	s.wantText(t, testcase.Request{Method: "POST", Form: pairs("b: x y", "a: &")}, "POST /|application/x-www-form-urlencoded|b=x+y&a=%26")
}

func TestMultipart(t *testing.T) {
	file := filepath.Join(t.TempDir(), "图.png")
	if err := os.WriteFile(file, []byte("\x89PNG\r\n\x1a\n\x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if _, head, err := r.FormFile("photo"); err == nil {
			write(w, "%s %s %s %d", r.FormValue("n"), head.Filename, head.Header.Get("Content-Type"), head.Size)
		}
	})
	request := testcase.Request{
		Method: "POST", Headers: pairs("Content-Type: multipart/form-data"),
		Multipart: []testcase.Part{{Name: "n", Value: "007"}, {Name: "photo", File: file}},
	}
	if kept := s.wantText(t, request, "007 图.png image/png 9")[0].RequestBody; !strings.Contains(kept, "(9 bytes of image/png)") {
		t.Errorf("the evidence is %q", kept)
	}
	request.Multipart[1].File += ".absent"
	_, _, err := s.do(t.Context(), request)
	wantFailure(t, err, failure.Data, "file")
}

func TestHeadersAndAuth(t *testing.T) {
	s := serve(t, echo("Authorization", "X-Api-Key", "X-Team", "Host"))
	s.defaults = pairs("Authorization: Bearer default", "X-API-Key: k", "X-Team: a", "Host: shop.test")
	s.wantText(t, testcase.Request{Headers: pairs("x-team: b", "x-team: c")}, "GET /|Bearer default|k|b,c|shop.test|")
	s.wantText(t, testcase.Request{Auth: testcase.Auth{None: true}}, "GET /|||a|shop.test|")
	s.wantText(t, testcase.Request{Auth: testcase.Auth{Bearer: "own"}}, "GET /|Bearer own|k|a|shop.test|")
	s.wantText(t, testcase.Request{Auth: testcase.Auth{Basic: &testcase.BasicAuth{User: "a", Password: "b"}}}, "GET /|Basic YTpi|k|a|shop.test|")
	for _, header := range []string{"X-Team: a\r\nX-Other: b", "X Team: a", "Host: a b"} {
		_, exchanges, err := s.do(t.Context(), testcase.Request{Headers: pairs(header)})
		wantFailure(t, err, failure.Data, "bad_header")
		if len(exchanges) > 0 {
			t.Errorf("%q was sent", header)
		}
	}
}

func TestRedirectsChangeMethodsAsABrowserDoes(t *testing.T) {
	s := serve(t, echo("Content-Type"))
	const dropped, kept = "GET /a/b%20c||", " /a/b%20c|application/json|1"
	for line, want := range map[string]string{
		"POST 301": dropped, "POST 302": dropped, "PUT 303": dropped,
		"PUT 302": "PUT" + kept, "POST 307": "POST" + kept, "POST 308": "POST" + kept, "POST 300": "",
	} {
		method, status, _ := strings.Cut(line, " ")
		s.wantText(t, testcase.Request{Method: method, URL: "/a/start?to=b+c&status=" + status, JSON: json.RawMessage(`1`), Follow: true}, want)
	}
	if exchanges := s.wantText(t, testcase.Request{URL: "/?to=b&status=302"}, ""); len(exchanges) != 1 || exchanges[0].Status != 302 {
		t.Errorf("without follow: %+v", exchanges)
	}
	_, exchanges, err := s.do(t.Context(), testcase.Request{URL: "/?to=%23again&status=302", Follow: true})
	wantFailure(t, err, failure.Network, "redirect_loop")
	if len(exchanges) != maxRedirects+1 {
		t.Errorf("%d hops", len(exchanges))
	}
}

func TestCookiesAreKeptAtEachHop(t *testing.T) {
	s := serve(t, echo("Cookie"))
	query := pairs("status: 302", "to: /me", `cookie: cart={"茶":1}; Path=/`, "cookie: sid=1", "cookie: far=1; Path=/far")
	s.wantText(t, testcase.Request{Query: query, Follow: true}, `GET /me|cart={"茶":1}; sid=1|`)
	s.wantText(t, testcase.Request{Headers: pairs("Cookie: sid=own")}, `GET /|sid=own; cart={"茶":1}|`)
	s.wantText(t, testcase.Request{Query: pairs("status: 302", "to: /me", "cookie: cart=; Max-Age=0"), Follow: true}, "GET /me|sid=1|")
}

func TestCredentialsStayOnTheirOrigin(t *testing.T) {
	handler := echo("Authorization", "X-Api-Key", "Cookie", "X-Team")
	other := serve(t, handler)
	s := serve(t, handler, other.URL)
	s.defaults = pairs("X-API-Key: k", "X-Team: a")
	request := testcase.Request{Auth: testcase.Auth{Bearer: "t"}, Headers: pairs("Cookie: c=1"), Follow: true}
	request.Query = pairs("status: 307", "to: /same")
	s.wantText(t, request, "GET /same|Bearer t|k|c=1|a|")
	request.Query = pairs("status: 307", "to: "+other.URL+"/other")
	s.wantText(t, request, "GET /other||||a|")
}

func TestNothingIsSentToAnOriginThatIsNotAllowed(t *testing.T) {
	var hits atomic.Int32
	other := serve(t, func(http.ResponseWriter, *http.Request) { hits.Add(1) })
	s := serve(t, echo())
	_, _, err := s.do(t.Context(), testcase.Request{URL: other.URL})
	wantFailure(t, err, failure.Policy, "origin")
	for to, code := range map[string]string{other.URL: "origin", "//" + other.base.Host: "origin", "http://ann@" + s.base.Host: "url_credentials", "data:,a": "scheme"} {
		_, exchanges, err := s.do(t.Context(), testcase.Request{Query: pairs("status: 302", "to: "+to), Follow: true})
		wantFailure(t, err, failure.Policy, code)
		if len(exchanges) != 1 {
			t.Errorf("%s: %d exchanges", to, len(exchanges))
		}
	}
	if hits.Load() != 0 {
		t.Error("the other origin was reached")
	}
}

func TestAWriteIsNeverSentTwice(t *testing.T) {
	var writes atomic.Int32
	s := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && r.Header.Get("Idempotency-Key") == "1" {
			writes.Add(1)
			panic(http.ErrAbortHandler)
		}
	})
	for _, body := range []*string{nil, new("a")} {
		s.wantText(t, testcase.Request{}, "") // only a connection that was used before is retried
		_, _, err := s.do(t.Context(), testcase.Request{Method: "POST", Body: body, Headers: pairs("Idempotency-Key: 1")})
		wantFailure(t, err, failure.Network, "connection_broken")
		if got := writes.Swap(0); got != 1 {
			t.Errorf("sent %d times", got)
		}
	}
}

func BenchmarkDo(b *testing.B) {
	s := serve(b, func(w http.ResponseWriter, _ *http.Request) { write(w, `{"id":1,"title":"Kettle"}`) })
	for b.Loop() {
		if _, _, err := s.do(b.Context(), testcase.Request{URL: "/orders/1"}); err != nil {
			b.Fatal(err)
		}
	}
}
