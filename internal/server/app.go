package server

import (
	"io"
	"io/fs"
	"net/http"

	"github.com/klauspost/compress/gzhttp"
)

const withoutApp = `This floatchat was built without the web app. Run "make build" to get one that has it.

The GraphQL API works, at /graphql.
`

func appHandler(app fs.FS) http.Handler {
	routes := http.NewServeMux()
	for route, name := range map[string]string{"GET /{$}": "index.html", "GET /graphiql": "graphiql.html"} {
		routes.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			if app == nil {
				w.Header().Set("Content-Type", "text/plain; charset=utf-8")
				_, _ = io.WriteString(w, withoutApp)
				return
			}
			serveFile(w, r, app, name, "no-cache")
		})
	}
	if app != nil {
		routes.HandleFunc("GET /assets/{name...}", func(w http.ResponseWriter, r *http.Request) {
			// An asset is named after its content, so it never changes.
			serveFile(w, r, app, "assets/"+r.PathValue("name"), "public, max-age=31536000, immutable")
		})
	}
	return gzhttp.GzipHandler(routes)
}

// serveFile never lists a folder.
func serveFile(w http.ResponseWriter, r *http.Request, app fs.FS, name, caching string) {
	if info, err := fs.Stat(app, name); err != nil || info.IsDir() {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", caching)
	http.ServeFileFS(w, r, app, name)
}
