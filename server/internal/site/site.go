// Package site serves the browser client's files.
package site

import (
	"cmp"
	"html"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/rowfall/rowfall/server/internal/canned"
)

const product = "Rowfall"

// A Site holds the files in memory, ready to send.
type Site struct {
	index  string
	name   string            // the server's, as HTML
	pages  [2]*canned.Answer // by how many folders deep the page's path is
	assets map[string]*canned.Answer
}

// New reads index.html and the assets folder.
func New(files fs.FS) (*Site, error) {
	index, err := fs.ReadFile(files, "index.html")
	if err != nil {
		return nil, err
	}
	s := &Site{index: string(index), name: product, assets: map[string]*canned.Answer{}}
	s.prepare()
	names, err := fs.Glob(files, "assets/*")
	for _, name := range names {
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		kind := cmp.Or(kinds[path.Ext(name)], mime.TypeByExtension(path.Ext(name)))
		s.assets[path.Base(name)] = canned.Lasting(kind, "public, max-age=31536000, immutable", content)
	}
	return s, err
}

var description = regexp.MustCompile(`<meta name="description" content="[^"]*">`)

// Introduce gives the pages the server's name and notice, where those are not
// empty. Call it before any is served.
func (s *Site) Introduce(name, notice string) {
	if notice = html.EscapeString(notice); notice != "" {
		s.index = description.ReplaceAllLiteralString(s.index,
			`<meta name="description" content="`+notice+`"><meta property="og:description" content="`+notice+`">`)
	}
	if name != "" {
		s.name = html.EscapeString(name)
		s.prepare(s.heading(s.name, s.name)...)
		return
	}
	s.prepare()
}

func (s *Site) prepare(replacements ...string) {
	for depth := range s.pages {
		s.pages[depth] = s.page(depth, replacements...)
	}
}

// heading returns the replacement that gives a page the titles of its tab and of its link's preview.
func (s *Site) heading(tab, preview string) []string {
	return []string{"<title>" + product + "</title>", "<title>" + tab + `</title><meta property="og:title" content="` + preview +
		`"><meta property="og:site_name" content="` + s.name + `">`}
}

// kinds overrides the system's table, which on Windows can be wrong about these.
var kinds = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".woff2": "font/woff2",
	".txt": "text/plain; charset=utf-8", ".png": "image/png", ".webmanifest": "application/manifest+json",
}

// page returns the index with replacements, which are pairs of an old text and a new one.
func (s *Site) page(depth int, replacements ...string) *canned.Answer {
	// A relative base works under any sub-path, with nothing to configure.
	replacements = append(replacements, `<base href="./">`, `<base href="./`+strings.Repeat("../", depth)+`">`)
	return canned.Lasting("text/html; charset=utf-8", "no-cache", []byte(strings.NewReplacer(replacements...).Replace(s.index)))
}

// ServePage serves the client's one page, for a path at most one folder deep. A
// title, if there is one, is what chat programs show of the link.
func (s *Site) ServePage(w http.ResponseWriter, r *http.Request, title string) {
	depth := strings.Count(r.URL.EscapedPath(), "/") - 1
	page := s.pages[depth]
	if title = html.EscapeString(title); title != "" {
		page = s.page(depth, s.heading(title+" · "+s.name, title)...)
	}
	page.ServeHTTP(w, r)
}

// ServeAsset serves the asset in the path value "name".
func (s *Site) ServeAsset(w http.ResponseWriter, r *http.Request) {
	if f := s.assets[r.PathValue("name")]; f != nil {
		f.ServeHTTP(w, r)
		return
	}
	http.NotFound(w, r)
}
