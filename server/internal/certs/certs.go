// Package certs gets a domain's certificate from an ACME authority, and renews it.
// The nodes of a cluster share it, and each answers the others' challenges.
package certs

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/caddyserver/certmagic"
	"github.com/mholt/acmez/v3"

	"github.com/rowfall/rowfall/server/internal/store"
)

// Config says which certificate to keep, and where to get it.
type Config struct {
	Domain    string
	Directory string
	Roots     *x509.CertPool // that vouch for the directory, or nil for the system's
	Email     string
	// HTTPS and HTTP are where the caller listens for the authority's challenges. HTTP may be nil.
	HTTPS, HTTP *net.TCPAddr
	// CheckEvery is how often to see whether renewal is due; by default, each minute.
	CheckEvery time.Duration

	Store *store.Store
	Log   *slog.Logger
}

// A Manager keeps one certificate fresh.
type Manager struct {
	config  Config
	storage *storage
	cache   *certmagic.Cache
	magic   *certmagic.Config
	issuer  *certmagic.ACMEIssuer
}

// New returns a manager that asks for nothing until it runs. Close it.
func New(c Config) *Manager {
	m := &Manager{config: c, storage: newStorage(c.Store)}
	log := newLog(c.Log)
	m.cache = certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert:   func(certmagic.Certificate) (*certmagic.Config, error) { return m.magic, nil },
		RenewCheckInterval: cmp.Or(c.CheckEvery, time.Minute),
		Logger:             log,
	})
	m.magic = certmagic.New(m.cache, certmagic.Config{
		Storage: m.storage, DefaultServerName: c.Domain, OCSP: certmagic.OCSPConfig{DisableStapling: true}, Logger: log,
	})
	// The library would listen by itself, except where it finds somebody who does.
	issuer := certmagic.ACMEIssuer{
		CA: c.Directory, TrustedRoots: c.Roots, Email: c.Email, Agreed: true, Logger: log,
		AltTLSALPNPort: c.HTTPS.Port, DisableHTTPChallenge: c.HTTP == nil || !c.HTTP.IP.Equal(c.HTTPS.IP),
	}
	if !c.HTTPS.IP.IsUnspecified() {
		issuer.ListenHost = c.HTTPS.IP.String()
	}
	if c.HTTP != nil {
		issuer.AltHTTPPort = c.HTTP.Port
	}
	m.issuer = certmagic.NewACMEIssuer(m.magic, issuer)
	m.magic.Issuers = []certmagic.Issuer{m.issuer}
	return m
}

const (
	retryAfter  = 5 * time.Second
	stopTimeout = 500 * time.Millisecond
)

// Start loads the certificate, or sets about getting it. It returns once that is
// under way, which takes the database, or when ctx ends.
func (m *Manager) Start(ctx context.Context) {
	for {
		err := m.magic.ManageAsync(ctx, []string{m.config.Domain})
		if err == nil || ctx.Err() != nil {
			return
		}
		m.config.Log.Warn("the certificate could not be loaded", "error", err)
		select {
		case <-time.After(retryAfter):
		case <-ctx.Done():
		}
	}
}

// Close stops renewing, and lets another node carry on at once.
func (m *Manager) Close() {
	stopped := make(chan struct{})
	go func() {
		m.cache.Stop()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(stopTimeout): // a check is waiting for the database or the authority
	}
	m.storage.unlockAll()
}

// TLS returns the configuration for a listener. It offers HTTP/1.1 alone, in which
// the limits on connections also bound requests.
func (m *Manager) TLS() *tls.Config {
	return &tls.Config{GetCertificate: m.magic.GetCertificate, NextProtos: []string{"http/1.1", acmez.ACMETLS1Protocol}}
}

// Challenges answers the authority's requests by plain HTTP, and passes others on.
func (m *Manager) Challenges(next http.Handler) http.Handler {
	return m.issuer.HTTPChallengeHandler(next)
}

// Expiry returns when the certificate in use ends, if there is one.
func (m *Manager) Expiry() (at time.Time, found bool) {
	for _, c := range m.cache.AllMatchingCertificates(m.config.Domain) {
		if c.Leaf.NotAfter.After(at) {
			at, found = c.Leaf.NotAfter, true
		}
	}
	return at, found
}
