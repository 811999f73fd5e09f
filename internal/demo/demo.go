// Package demo is a small in-memory shop to try Sentinel on, with a sample project that tests it
// and defects that can be switched on to watch that project fail.
package demo

import (
	"embed"
	"errors"
	"io/fs"
	"net/http"
	"time"
)

// Password is the password of every account: customer, other-customer, staff and admin.
const Password = "Trolley-7Qx-4821"

const maxRequestBytes = 1 << 20

//go:embed templates static project openapi.json
var files embed.FS

// Options says how the shop misbehaves. The zero value is a correct, fast shop.
type Options struct {
	Defects []string      // names from Defects
	Latency time.Duration // added to every answer but those for static files
	// After every OutageEvery requests, a gateway answers all of them with 503 for the length of Outage.
	Outage      time.Duration
	OutageEvery int
	// DataRaces gives all the sessions of an account one cart, and lets a colleague get in before each first change to an order or a product.
	DataRaces bool
}

// shop holds the data and the rules that the pages and the API share.
type shop struct {
	rules    rules
	sessions sessions
	products table[product]
	orders   table[order]
	shared   *sharedData // nil without data races
}

// New returns a freshly stocked shop: its pages, its API under /api and the API's description at /openapi.json.
func New(options Options) (http.Handler, error) {
	rules, err := rulesWith(options.Defects)
	if err != nil {
		return nil, err
	}
	if options.Latency < 0 || options.Outage < 0 || options.Outage > 0 && options.OutageEvery < 1 {
		return nil, errors.New("a latency or an outage cannot be negative, and at least one request must get through between outages")
	}
	s := &shop{rules: rules}
	s.seed()
	if options.DataRaces {
		s.shared = &sharedData{}
	}

	pages, api := http.NewServeMux(), http.NewServeMux()
	s.routePages(pages)
	s.routeAPI(api)

	mux := http.NewServeMux()
	mux.Handle("/", delayed(pages, options.Latency))
	mux.Handle("/api/", delayed(api, options.Latency))
	mux.HandleFunc("GET /static/", serveStatic)
	mux.Handle("GET /openapi.json", http.FileServerFS(files))
	return http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(withOutages(mux, options), maxRequestBytes)), nil
}

// Project returns the sample project: two requirement documents and a cases folder.
// Its cases read Password as {{secret:PASSWORD}}.
func Project() fs.FS {
	project, err := fs.Sub(files, "project")
	if err != nil {
		panic(err) // only a malformed folder name gets here
	}
	return project
}

// OpenAPI returns the description of the shop's API.
func OpenAPI() []byte {
	document, _ := files.ReadFile("openapi.json") // it is embedded
	return document
}

func serveStatic(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "max-age=300")
	http.FileServerFS(files).ServeHTTP(w, r)
}

func delayed(next http.Handler, latency time.Duration) http.Handler {
	if latency <= 0 {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-time.After(latency):
			next.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})
}
