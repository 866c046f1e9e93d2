//go:build embedapp

package frontend

import (
	"embed"
	"io/fs"
)

//go:embed all:dist
var built embed.FS

func app() fs.FS {
	dist, err := fs.Sub(built, "dist")
	if err != nil {
		panic(err) // only a malformed name fails
	}
	return dist
}
