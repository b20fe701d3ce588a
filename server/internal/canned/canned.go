// Package canned holds answers that are made once and sent many times.
package canned

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// An Answer is compressed for those who accept that, and not sent again to those who have it.
type Answer struct {
	kind, etag, caching string
	plain               []byte
	zipped              func() []byte // made on first use
}

// New takes the Content-Type, the Cache-Control and the body. It compresses in a hurry.
func New(kind, caching string, content []byte) *Answer { return can(kind, caching, content, quick) }

// Lasting is New for what is made only at the start, and so is worth ten times the work.
func Lasting(kind, caching string, content []byte) *Answer { return can(kind, caching, content, tight) }

func can(kind, caching string, content []byte, zippers *sync.Pool) *Answer {
	sum := sha256.Sum256(content)
	return &Answer{
		kind: kind, etag: fmt.Sprintf(`W/"%x"`, sum[:8]), caching: caching, plain: content,
		zipped: sync.OnceValue(func() []byte { return zip(content, zippers) }),
	}
}

var quick, tight = zippersOf(gzip.BestSpeed), zippersOf(gzip.BestCompression)

// A writer holds about a megabyte of tables.
func zippersOf(level int) *sync.Pool {
	return &sync.Pool{New: func() any {
		w, _ := gzip.NewWriterLevel(nil, level) // the level is valid
		return w
	}}
}

func zip(content []byte, zippers *sync.Pool) []byte {
	w := zippers.Get().(*gzip.Writer)
	defer zippers.Put(w)
	var zipped bytes.Buffer // writing to memory cannot fail
	w.Reset(&zipped)
	_, _ = w.Write(content)
	_ = w.Close()
	return zipped.Bytes()
}

func (a *Answer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h, content := w.Header(), a.plain
	h.Set("Content-Type", a.kind)
	h.Set("Cache-Control", a.caching)
	h.Set("ETag", a.etag)
	h.Set("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && len(a.zipped()) < len(a.plain) {
		h.Set("Content-Encoding", "gzip")
		content = a.zipped()
	}
	if r.Header.Get("If-None-Match") != "" || r.Header.Get("Range") != "" {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
		return
	}
	// The library would send the first 512 bytes in a packet of their own.
	h.Set("Content-Length", strconv.Itoa(len(content)))
	_, _ = w.Write(content) // it fails only if the client has gone
}
