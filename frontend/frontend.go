// Package frontend holds the web app. It is embedded only under the build tag embedapp,
// which make sets after building it, so that plain go build and go test need no Node.
package frontend

import "io/fs"

// App returns the built app: index.html, graphiql.html and, under assets/, files named by their content.
// It returns nil in a binary that was built without the app.
func App() fs.FS { return app() }
