package site

import (
	"net/http"
	"net/url"
	"strings"
	"unicode"
)

// MendLinks redirects to a page from its link as people and chat programs pass it
// on: with a slash or a sentence's punctuation at its end, or in capitals, as a QR
// code may have it. pages are patterns without a method.
func MendLinks(pages []string, next http.Handler) http.Handler {
	known := http.NewServeMux()
	for _, page := range pages {
		known.Handle(page, next)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		to := &url.URL{Path: mend(r.URL.Path), RawQuery: r.URL.RawQuery}
		if to.Path == r.URL.Path || r.Method != http.MethodGet && r.Method != http.MethodHead {
			next.ServeHTTP(w, r)
			return
		}
		if _, page := known.Handler(&http.Request{Method: r.Method, URL: to}); page == "" {
			next.ServeHTTP(w, r)
			return
		}
		// A relative address holds under any sub-path.
		up := strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)
		w.Header().Set("Location", "./"+up+strings.TrimPrefix(to.RequestURI(), "/"))
		w.WriteHeader(http.StatusFound)
	})
}

func mend(path string) string {
	path = strings.TrimRightFunc(path, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' // as a key may end
	})
	kind, name, named := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	if path = "/" + strings.ToLower(kind); named {
		path += "/" + name
	}
	return path
}
