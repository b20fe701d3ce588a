// Package site serves the browser client's files.
package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

// A Site holds the files in memory, ready to send.
type Site struct {
	pages  [2]*file // by how many folders deep the page's path is
	assets map[string]*file
}

type file struct {
	kind, etag, caching string
	plain               []byte
	zipped              func() []byte // made on first use, to keep the start quick
}

// New reads index.html and the assets folder.
func New(files fs.FS) (*Site, error) {
	index, err := fs.ReadFile(files, "index.html")
	if err != nil {
		return nil, err
	}
	s := &Site{assets: map[string]*file{}}
	for depth := range s.pages {
		// A relative base works under any sub-path, with nothing to configure.
		base := `<base href="./` + strings.Repeat("../", depth) + `">`
		s.pages[depth] = newFile("index.html", bytes.Replace(index, []byte(`<base href="./">`), []byte(base), 1), "no-cache")
	}
	names, err := fs.Glob(files, "assets/*")
	for _, name := range names {
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		s.assets[path.Base(name)] = newFile(name, content, "public, max-age=31536000, immutable")
	}
	return s, err
}

// kinds overrides the system's table, which on Windows can be wrong about these.
var kinds = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".woff2": "font/woff2",
	".txt": "text/plain; charset=utf-8",
}

func newFile(name string, content []byte, caching string) *file {
	f := &file{kind: kinds[path.Ext(name)], caching: caching, plain: content}
	if f.kind == "" {
		f.kind = mime.TypeByExtension(path.Ext(name))
	}
	sum := sha256.Sum256(content)
	f.etag = fmt.Sprintf(`W/"%x"`, sum[:8])
	f.zipped = sync.OnceValue(func() []byte { return zip(content) })
	return f
}

func zip(content []byte) []byte {
	var zipped bytes.Buffer // writing to memory cannot fail
	w, _ := gzip.NewWriterLevel(&zipped, gzip.BestCompression)
	_, _ = w.Write(content)
	_ = w.Close()
	return zipped.Bytes()
}

// ServePage serves the client's one page, for a path at most one folder deep.
func (s *Site) ServePage(w http.ResponseWriter, r *http.Request) {
	s.pages[strings.Count(r.URL.EscapedPath(), "/")-1].serve(w, r)
}

// ServeAsset serves the asset in the path value "name".
func (s *Site) ServeAsset(w http.ResponseWriter, r *http.Request) {
	if f := s.assets[r.PathValue("name")]; f != nil {
		f.serve(w, r)
		return
	}
	http.NotFound(w, r)
}

func (f *file) serve(w http.ResponseWriter, r *http.Request) {
	h, content := w.Header(), f.plain
	h.Set("Content-Type", f.kind)
	h.Set("Cache-Control", f.caching)
	h.Set("ETag", f.etag)
	h.Set("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && len(f.zipped()) < len(f.plain) {
		h.Set("Content-Encoding", "gzip")
		content = f.zipped()
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}
