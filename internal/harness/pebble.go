package harness

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// Domain is a name that a [Pebble] finds on loopback.
const Domain = "play.rowfall.test"

// A Pebble is an ACME authority on loopback, with a name server of its own.
type Pebble struct {
	Directory string
	CAFile    string         // vouches for the directory
	CA        *x509.CertPool // the same
	Issuer    *x509.CertPool // vouches for the certificates that it issues
	Log       *Transcript

	process *os.Process
}

// StartPebble starts one that sends its challenges to two addresses, and issues
// certificates that last for a while.
func StartPebble(t *testing.T, httpsAddr, httpAddr string, life time.Duration) *Pebble {
	t.Helper()
	dir, addr, management, dns := t.TempDir(), ReserveAddr(t), ReserveAddr(t), ReserveAddr(t)
	write := func(name string, content []byte) string {
		Check(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
		return filepath.Join(dir, name)
	}
	lender := httptest.NewTLSServer(nil) // of a certificate for 127.0.0.1
	lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	Check(t, err)
	p := &Pebble{Directory: "https://" + addr + "/dir", CA: x509.NewCertPool(), Issuer: x509.NewCertPool(), Log: &Transcript{}}
	p.CA.AddCert(lender.Certificate())
	p.CAFile = write("ca.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}))
	config, err := json.Marshal(map[string]any{"pebble": map[string]any{
		"listenAddress": addr, "managementListenAddress": management, "certificateValidityPeriod": int(life.Seconds()),
		"certificate": p.CAFile, "privateKey": write("key.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
		"tlsPort": netip.MustParseAddrPort(httpsAddr).Port(), "httpPort": netip.MustParseAddrPort(httpAddr).Port(),
	}})
	Check(t, err)

	names := At(t, "http://"+ReserveAddr(t))
	p.run(t, "pebble-challtestsrv", "-dns01", dns, "-management", names.Addr(), "-defaultIPv4", "127.0.0.1", "-defaultIPv6", "",
		"-http01", "", "-https01", "", "-tlsalpn01", "")
	p.process = p.run(t, "pebble", "-config", write("config.json", config), "-dnsserver", dns)
	roots, directory := At(t, "https://"+management), At(t, p.Directory)
	roots.TLS, directory.TLS = &tls.Config{RootCAs: p.CA}, &tls.Config{RootCAs: p.CA}
	for _, s := range []Site{names, roots, directory} {
		Poll(t, func() error {
			_, err := s.TryRequest(http.MethodGet, "", "")
			return err
		})
	}
	if !p.Issuer.AppendCertsFromPEM([]byte(roots.Get("/roots/0").Body)) {
		t.Fatal("pebble has no root")
	}
	return p
}

func (p *Pebble) run(t *testing.T, program string, args ...string) *os.Process {
	t.Helper()
	path, err := exec.LookPath(program)
	Need(t, program+", which make setup installs", err)
	cmd := exec.CommandContext(t.Context(), path, args...)
	cmd.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"}
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = p.Log, p.Log, diesWithParent()
	Check(t, cmd.Start())
	t.Cleanup(func() {
		if err := cmd.Wait(); t.Failed() {
			t.Logf("%s: %v\n%s", program, err, p.Log)
		}
	})
	return cmd.Process
}

// Signal sends the authority one, such as to freeze it.
func (p *Pebble) Signal(t *testing.T, s os.Signal) { Check(t, p.process.Signal(s)) }

// Site returns the server at an address, as a visitor who trusts the authority reaches it by [Domain].
func (p *Pebble) Site(t *testing.T, addr string) Site {
	_, port, _ := net.SplitHostPort(addr)
	s := At(t, "https://"+net.JoinHostPort(Domain, port))
	s.Dial = func(string) (net.Conn, error) { return dialFrom(nil)(addr) }
	s.TLS = &tls.Config{RootCAs: p.Issuer, ServerName: Domain}
	return s
}

// Certificate returns the one that a site shows, once that is valid.
func (s Site) Certificate() (leaf *x509.Certificate) {
	s.T.Helper()
	Poll(s.T, func() error {
		conn := tls.Client(s.Connect(), s.TLS)
		defer conn.NetConn().Close()
		if err := conn.HandshakeContext(s.Context()); err != nil {
			return err
		}
		leaf = conn.ConnectionState().PeerCertificates[0]
		return nil
	})
	return leaf
}
