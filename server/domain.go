package server

import (
	"bytes"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"math"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"sync"

	"golang.org/x/net/idna"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rowfall/rowfall/server/internal/certs"
	"github.com/rowfall/rowfall/server/internal/network"
)

// Off as a [Config]'s HTTPAddr leaves that port alone.
const Off = "off"

var domainNames = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true))

// A domain is the server's public side when it does its own TLS. A nil one does nothing.
type domain struct {
	certs.Config
	https, http net.Listener // the second may be nil
}

// openDomain checks what config says of its domain, if it has one, and listens.
func openDomain(config *Config) (*domain, error) {
	if config.Domain == "" {
		return nil, nil
	}
	name, err := domainNames.ToASCII(strings.TrimSuffix(config.Domain, "."))
	if _, notAddr := netip.ParseAddr(name); err != nil || notAddr == nil || !strings.Contains(name, ".") {
		return nil, fmt.Errorf("the domain must be a name like play.example.com, with no scheme or port, not %q", config.Domain)
	}
	if u, err := url.Parse(config.ACMEDirectory); err != nil || u.Scheme != "https" || u.Host == "" {
		return nil, fmt.Errorf("the ACME directory must be an https URL, not %q", config.ACMEDirectory)
	}
	d := &domain{Config: certs.Config{Domain: name, Directory: config.ACMEDirectory, Email: config.ACMEEmail, Log: config.Logger}}
	if d.Roots, err = readRoots(config.ACMECA); err != nil {
		return nil, err
	}
	if d.https, d.HTTPS, err = listenPublicly("HTTPS", config.HTTPSAddr); err != nil {
		return nil, err
	}
	if config.HTTPAddr != Off {
		if d.http, d.HTTP, err = listenPublicly("HTTP", config.HTTPAddr); err != nil {
			d.close()
			return nil, err
		}
	}
	return d, nil
}

func listenPublicly(what, addr string) (net.Listener, *net.TCPAddr, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		// It is not wrapped, as the advice for a failure to listen is about Addr.
		return nil, nil, fmt.Errorf("cannot listen for %s on %s, which must be free, and below port 1024 takes a privilege: %s", what, addr, err.Error())
	}
	return listener, listener.Addr().(*net.TCPAddr), nil
}

// readRoots returns nil for no file.
func readRoots(file string) (*x509.CertPool, error) {
	if file == "" {
		return nil, nil
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the ACME directory's CA: %w", err)
	}
	roots := x509.NewCertPool()
	text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil || !roots.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s holds no certificate in PEM", file)
	}
	return roots, nil
}

// url returns the address at which players reach the server.
func (d *domain) url() string {
	switch {
	case d == nil:
		return ""
	case d.HTTPS.Port == 443:
		return "https://" + d.Domain
	default:
		return fmt.Sprintf("https://%s:%d", d.Domain, d.HTTPS.Port)
	}
}

func (d *domain) close() {
	if d == nil {
		return
	}
	d.https.Close()
	if d.http != nil {
		d.http.Close()
	}
}

// serveDomain serves the public ports until s.http is shut down, and then stop
// must be called. It calls failed if a port is lost.
func (s *server) serveDomain(ctx context.Context, d *domain, failed func()) (stop func() error) {
	meters := s.meters
	if d == nil {
		meters.WatchCertificate(func() float64 { return math.Inf(1) })
		return func() error { return nil }
	}
	d.Store = s.store
	manager := certs.New(d.Config)
	meters.WatchCertificate(func() float64 {
		if at, found := manager.Expiry(); found {
			return float64(at.Unix())
		}
		return 0
	})
	plain := newHTTPServer(manager.Challenges(redirectTo(s.config.PublicURL)), s.config.Logger)
	plain.ConnState = s.http.ConnState

	var working sync.WaitGroup
	var lost [2]error
	serve := func(server *http.Server, listener net.Listener, failure *error) {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			*failure = err
			failed()
		}
	}
	working.Go(func() { serve(s.http, network.ServeTLS(d.https, manager.TLS()), &lost[0]) })
	if d.http != nil {
		working.Go(func() { serve(plain, d.http, &lost[1]) })
	}
	working.Go(func() { manager.Start(ctx) })
	return func() error {
		_ = plain.Close()
		working.Wait()
		manager.Close()
		return errors.Join(lost[:]...)
	}
}

// redirectTo sends each request to its own path at a URL's origin.
func redirectTo(public string) http.Handler {
	to, _ := url.Parse(public) // Run has checked it
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		there := url.URL{Scheme: "https", Host: to.Host, Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery}
		w.Header().Set("Connection", "close")
		http.Redirect(w, r, there.String(), http.StatusPermanentRedirect)
	})
}

// httpLog takes net/http's complaints. Any scanner fails a handshake, so that is no warning.
type httpLog struct{ *slog.Logger }

func newHTTPLog(to *slog.Logger) *log.Logger { return log.New(httpLog{to}, "", 0) }

func (l httpLog) Write(line []byte) (int, error) {
	level := slog.LevelWarn
	if bytes.HasPrefix(line, []byte("http: TLS handshake error")) {
		level = slog.LevelDebug
	}
	l.Log(context.Background(), level, string(bytes.TrimSpace(line)))
	return len(line), nil
}
