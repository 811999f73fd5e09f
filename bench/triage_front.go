package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"time"
)

// front stands between the cases and a site, as a gateway would. It has the outages, and decides who wins a race.
type front struct {
	site    http.Handler
	in      inducement
	address string
	asked   func() // called at each request

	mu       sync.Mutex
	server   *http.Server
	err      error // of listening again
	closed   bool
	ends     time.Time       // zero until the outage begins
	claimed  []bool          // for each of in.Order
	answered []chan struct{} // likewise
}

func newFront(site http.Handler, in inducement, asked func()) (*front, error) {
	f := &front{site: site, in: in, asked: asked, address: "127.0.0.1:0", claimed: make([]bool, len(in.Order))}
	for range in.Order {
		f.answered = append(f.answered, make(chan struct{}))
	}
	f.listen()
	return f, f.err
}

func (f *front) listen() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return
	}
	var listener net.Listener
	if listener, f.err = net.Listen("tcp", f.address); f.err == nil {
		server := &http.Server{Handler: f}
		f.address, f.server = listener.Addr().String(), server
		go func() { _ = server.Serve(listener) }()
	}
}

// close ends every connection, and unless that is for good the front may listen again.
func (f *front) close(forGood bool) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = f.closed || forGood
	_ = f.server.Close()
	return f.err
}

func (f *front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.asked()
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	request := fmt.Sprintf("%s %s %s", r.Method, r.URL.RequestURI(), body)
	if left := f.outageLeft(request); left > 0 {
		f.disturb(w, r, left)
		return
	}
	turn := f.claimTurn(request)
	if turn > 0 {
		select {
		case <-f.answered[turn-1]:
		case <-r.Context().Done():
		}
	}
	f.site.ServeHTTP(w, r)
	if turn >= 0 {
		close(f.answered[turn])
	}
}

func (f *front) claimTurn(request string) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	for i, text := range f.in.Order {
		if !f.claimed[i] && strings.Contains(request, text) {
			f.claimed[i] = true
			return i
		}
	}
	return -1
}

func (f *front) outageLeft(request string) time.Duration {
	f.mu.Lock()
	defer f.mu.Unlock()
	o := f.in.Outage
	if o == nil || !strings.Contains(request, o.Only) {
		return 0
	}
	if f.ends.IsZero() && strings.Contains(request, cmp.Or(o.At, o.Only)) {
		f.ends = time.Now().Add(o.For)
		return o.For
	}
	return time.Until(f.ends)
}

func (f *front) disturb(w http.ResponseWriter, r *http.Request, left time.Duration) {
	switch kind := f.in.Outage.Kind; kind {
	case "restart":
		_ = f.close(false)
		time.AfterFunc(left, f.listen)
	case "reset":
		if connection, _, err := http.NewResponseController(w).Hijack(); err == nil {
			_ = connection.(*net.TCPConn).SetLinger(0)
			_ = connection.Close()
		}
	case "hang-up":
		panic(http.ErrAbortHandler)
	case "stall":
		select {
		case <-time.After(left):
			f.site.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	case "cut":
		whole := httptest.NewRecorder()
		f.site.ServeHTTP(whole, r)
		w.Header().Set("Content-Type", whole.Header().Get("Content-Type"))
		w.Header().Set("Content-Length", strconv.Itoa(whole.Body.Len()))
		_, _ = w.Write(whole.Body.Next(whole.Body.Len() / 2))
	default: // a status, and after it the gateway's own words if it has any
		code, words, _ := strings.Cut(kind, " ")
		status := int(numberOf(code))
		w.WriteHeader(status)
		title := code + " " + http.StatusText(status)
		_, _ = io.WriteString(w, cmp.Or(words, "<html><head><title>"+title+"</title></head><body><h1>"+title+"</h1><hr>nginx</body></html>"))
	}
}
