// Package web holds the built browser client. Its source is under src, and
// `make web` rebuilds it.
package web

import (
	"embed"
	"io/fs"
)

//go:embed dist
var dist embed.FS

// Files returns index.html and the assets folder, whose names hold a hash of
// their content.
func Files() fs.FS {
	files, err := fs.Sub(dist, "dist")
	if err != nil {
		panic(err) // the name is a valid constant
	}
	return files
}
