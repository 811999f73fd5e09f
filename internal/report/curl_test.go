package report

import (
	"bytes"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sentinel/internal/failure"
	"sentinel/internal/match"
	"sentinel/internal/record"
)

// arrivals starts a server, and returns a function that runs a line in a shell and gives the requests that it made.
func arrivals(t *testing.T) (origin string, run func(line string) []record.Exchange) {
	t.Helper()
	for _, program := range []string{"sh", "curl"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	t.Chdir(t.TempDir())
	arrived := make(chan record.Exchange, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		maps.DeleteFunc(r.Header, func(name string, _ []string) bool {
			return name == "User-Agent" || name == "Accept" || name == "Content-Length"
		})
		arrived <- record.Exchange{Method: r.Method, URL: "http://" + r.Host + r.RequestURI, RequestHeaders: r.Header, RequestBody: string(body)}
		if r.URL.Path == "/old" {
			w.Header().Set("Location", "/new")
			w.WriteHeader(http.StatusSeeOther)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, func(line string) (requests []record.Exchange) {
		t.Helper()
		shell := exec.CommandContext(t.Context(), "sh", "-c", line)
		shell.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
		if output, err := shell.CombinedOutput(); err != nil || strings.Contains(line, "\n") {
			t.Fatalf("%s: %v\n%s", line, err, output)
		}
		for len(arrived) > 0 {
			requests = append(requests, <-arrived)
		}
		return requests
	}
}

func TestCurlSendsWhatWasSent(t *testing.T) {
	origin, run := arrivals(t)
	plain := http.Header{"Content-Type": {"text/plain"}}
	for _, sent := range []record.Exchange{
		{Method: "GET", URL: "/a/../b?filter[a]=1&set={x,y}&n=[1-3]&q=%20'$HOME';"},
		{Method: "HEAD", URL: "/"},
		{Method: "POST", URL: "/empty"},
		{Method: "GET", URL: "/search", RequestBody: "no label"},
		{Method: "DELETE", URL: "/", RequestHeaders: http.Header{"X-Empty": {""}, "X-Two": {"it's `id`", "@file 茶"}, "Authorization": {"Bearer ***"}}},
		{Method: "POST", URL: "/", RequestHeaders: plain, RequestBody: "@notes.txt"},
		{Method: "PUT", URL: "/", RequestHeaders: plain, RequestBody: `{"a":"it's $(echo x) \"茶\" \n !! *"}`},
		{Method: "PATCH", URL: "/", RequestHeaders: plain, RequestBody: "--100%s\r\n\t'a' \\n\x001\x1b[2J\u202e\n\n"},
	} {
		if sent.URL = origin + sent.URL; sent.RequestHeaders == nil {
			sent.RequestHeaders = http.Header{}
		}
		line := words{}.curl([]record.Exchange{sent}, "").command
		if diff := cmp.Diff([]record.Exchange{sent}, run(line)); diff != "" {
			t.Errorf("%s\n%s", line, diff)
		}
	}
	hops := []record.Exchange{{Method: "POST", URL: origin + "/old", RequestBody: "a"}, {}}
	if got := run(words{}.curl(hops, "").command); len(got) != 2 || got[1].Method != http.MethodGet || got[1].URL != origin+"/new" {
		t.Errorf("a redirect: %+v", got)
	}
}

func TestCurlTakesFromFilesWhatTheRecordLacks(t *testing.T) {
	origin, run := arrivals(t)
	const name, content = `a;b, 'c'.png`, "\x89PNG\x00\xff"
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(t, form.WriteField("caption", "@me;type=x"))
	part, err := form.CreateFormFile("photo", name)
	must(t, err)
	_, _ = io.WriteString(part, "(6 bytes of image/png)")
	must(t, form.Close())
	must(t, os.WriteFile(name, []byte(content), 0o644))
	must(t, os.WriteFile("request-body", []byte(content), 0o644))

	sent := record.Exchange{Method: "POST", URL: origin, RequestBody: body.String()}
	sent.RequestHeaders = http.Header{"Content-Type": {form.FormDataContentType()}}
	line := words{}.curl([]record.Exchange{sent}, "")
	got := run(line.command)[0]
	request := http.Request{Method: got.Method, Header: got.RequestHeaders, Body: io.NopCloser(strings.NewReader(got.RequestBody))}
	_, file, err := request.FormFile("photo")
	must(t, err)
	if request.FormValue("caption") != "@me;type=x" || file.Filename != name || file.Size != int64(len(content)) || !strings.Contains(line.note, name) {
		t.Errorf("%+v sent %q", line, got.RequestBody)
	}
	for _, sent := range []record.Exchange{{RequestBody: "the start", RequestCut: true}, {RequestBody: strings.Repeat("x", curlBodyBytes+1)}} {
		sent.Method, sent.URL = "PUT", origin
		if line := (words{}).curl([]record.Exchange{sent}, ""); run(line.command)[0].RequestBody != content || line.note == "" {
			t.Errorf("%+v", line)
		}
	}
}

func TestCurlIsForTheRequestThatAFailedStepWasAbout(t *testing.T) {
	request, status := stepOf("API_REQUEST", `{"url":"/"}`), stepOf("ASSERT_STATUS", `{"equals":200}`)
	to := func(path string) record.Attachment {
		return record.Attachment{Exchanges: []record.Exchange{{Method: "GET", URL: "https://shop.test" + path}}}
	}
	problem := failure.New(failure.Network, "broken", "it broke", "断开了")
	for want, attempt := range map[string]struct {
		last   record.Step
		events []record.Event
	}{
		"curl -i https://shop.test/seen":               {status, []record.Event{did(to("/seen")), saw(match.Text, "equals", "200", "500")}},
		"curl -i 'https://shop.test/silent?token=***'": {request, []record.Event{did(to("/a")), broke(problem, to("/silent?token=abcdef"))}},
		"none: nothing was sent":                       {request, []record.Event{did(to("/a")), broke(problem)}},
		"none: the step is about the page":             {stepOf("UI_CLICK", `{}`), []record.Event{did(to("/a")), broke(problem)}},
	} {
		s := newScript(t, nil, record.Case{Name: "a", Steps: []record.Step{request, attempt.last}})
		s.play(1, 1, record.Event{}, attempt.events...)
		summary := summaryOf(s.finish(false), TerminalOptions{})
		if none := strings.HasPrefix(want, "none"); none == strings.Contains(summary, "curl -i") || !none && !strings.Contains(summary, want) {
			t.Errorf("want %s in\n%s", want, summary)
		}
	}
}
