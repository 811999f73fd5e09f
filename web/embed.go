// Package web serves the console: the React application in this folder, as `npm run build` leaves it in dist.
package web

import (
	"embed"
	"io/fs"
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzhttp"
)

//go:embed dist
var built embed.FS

// Handler serves the console's files, and its page at any other path, since the page does its own routing.
func Handler() http.Handler { return handlerOf(built) }

func handlerOf(files fs.FS) http.Handler {
	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, caching := "dist/index.html", "no-cache"
		if strings.HasPrefix(r.URL.Path, "/assets/") { // each has its content's hash in its name
			name, caching = "dist"+r.URL.Path, "public, max-age=31536000, immutable"
		}
		if info, err := fs.Stat(files, name); err != nil || info.IsDir() {
			http.NotFound(w, r)
			return
		}
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "the API's paths begin with /api/v1", http.StatusMethodNotAllowed)
			return
		}
		w.Header().Set("Cache-Control", caching)
		http.ServeFileFS(w, r, files, name)
	}))
}
