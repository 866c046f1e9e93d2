//go:build !embedapp

package frontend

import "io/fs"

func app() fs.FS { return nil }
