package certs_test

import (
	"crypto/tls"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/server/internal/certs"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

func TestACertificateIsRenewedWhileItIsServed(t *testing.T) {
	t.Parallel()
	addr, written := harness.ReserveAddr(t), &harness.Transcript{}
	pebble := harness.StartPebble(t, addr, harness.ReserveAddr(t), 6*time.Second)
	listener, err := net.Listen("tcp", addr)
	st.Must(t, err)
	m := certs.New(certs.Config{
		Domain: harness.Domain, Directory: pebble.Directory, Roots: pebble.CA, HTTPS: listener.Addr().(*net.TCPAddr),
		CheckEvery: 200 * time.Millisecond, Store: st.SQLite(t).Store, Log: slog.New(slog.NewTextHandler(written, nil)),
	})
	defer m.Close()
	server := &http.Server{ErrorLog: log.New(io.Discard, "", 0)}
	defer func() { _ = server.Close() }()
	go func() { _ = server.Serve(tls.NewListener(listener, m.TLS())) }()
	m.Start(t.Context())

	site := pebble.Site(t, addr)
	first := site.Certificate()
	harness.Eventually(t, "a later certificate is served", func() bool { return site.Certificate().NotAfter.After(first.NotAfter) })
	if expiry, _ := m.Expiry(); !expiry.After(first.NotAfter) {
		t.Errorf("the expiry is %v, as the first one's", expiry)
	}
	harness.Eventually(t, "the renewal is logged", func() bool { return written.Contains("renewed successfully") })
}
