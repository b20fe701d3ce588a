package site

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var script = strings.Repeat("play();", 100)

func get(t *testing.T, path string, headers ...string) *httptest.ResponseRecorder {
	t.Helper()
	s, err := New(fstest.MapFS{
		"index.html":      {Data: []byte(`<base href="./">`)},
		"assets/app-1.js": {Data: []byte(script)},
	})
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	page := func(w http.ResponseWriter, r *http.Request) { s.ServePage(w, r, "") }
	mux.HandleFunc("/{$}", page)
	mux.HandleFunc("/r/{code}", page)
	mux.HandleFunc("/assets/{name}", s.ServeAsset)
	r, w := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	mux.ServeHTTP(w, r)
	return w
}

func TestThePagesBaseLeadsToTheRoot(t *testing.T) {
	for path, want := range map[string]string{"/": "./", "/r/K7M2QX": "./../", "/r/a%2Fb": "./../"} {
		if got := get(t, path).Body.String(); got != `<base href="`+want+`">` {
			t.Errorf("%s has %s, want %s", path, got, want)
		}
	}
}

func TestPagesAreRevalidatedAndAssetsKept(t *testing.T) {
	for path, want := range map[string]string{"/": "no-cache", "/assets/app-1.js": "public, max-age=31536000, immutable"} {
		h := get(t, path).Header()
		if h.Get("Cache-Control") != want {
			t.Errorf("%s has Cache-Control %q, want %q", path, h.Get("Cache-Control"), want)
		}
		if status := get(t, path, "If-None-Match", h.Get("ETag")).Code; status != http.StatusNotModified {
			t.Errorf("%s was sent again, with status %d", path, status)
		}
	}
	if w := get(t, "/assets/app-0.js"); w.Code != http.StatusNotFound || w.Header().Get("Cache-Control") != "" {
		t.Errorf("a missing asset has status %d and headers %v", w.Code, w.Header())
	}
}

func TestAssetsAreZippedForThoseWhoAsk(t *testing.T) {
	if w := get(t, "/assets/app-1.js"); w.Body.String() != script || !strings.HasPrefix(w.Header().Get("Content-Type"), "text/javascript") {
		t.Errorf("the plain script came with %v", w.Header())
	}
	w := get(t, "/assets/app-1.js", "Accept-Encoding", "br, gzip")
	zipped, err := gzip.NewReader(w.Body)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := io.ReadAll(zipped); string(got) != script || w.Header().Get("Content-Encoding") != "gzip" || w.Header().Get("Vary") != "Accept-Encoding" {
		t.Errorf("the zipped script came with %v", w.Header())
	}
}
