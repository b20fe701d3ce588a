package deploy

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/testsize"
)

// site stands in for the files' host names. No authority is ever asked about a
// name under localhost.
const site = "rowfall.localhost"

// A proxy is one of the shipped configurations.
type proxy struct {
	file, host, prefix string
	start              func(t *testing.T, p proxy, listen, upstream string) (caFile string)
}

var proxies = []proxy{
	{"nginx/root.conf", "play.example.com", "", startNginx},
	{"nginx/subpath.conf", "example.com", "/blocks", startNginx},
	{"caddy/Caddyfile", "play.example.com", "", startCaddy},
	{"caddy/Caddyfile.subpath", "example.com", "/blocks", startCaddy},
}

// idleLimit is how long nginx lets a socket be silent: as shipped, or a little
// more than the server's keepalive.
var idleLimit = testsize.Pick(9*time.Second, time.Minute)

func startNginx(t *testing.T, p proxy, listen, upstream string) string {
	nginx, dir := program(t, "nginx"), t.TempDir()
	write(t, dir, "site.conf", shipped(t, p.file,
		"listen 80;", "listen "+harness.ReserveAddr(t)+";",
		"listen [::]:80;", "",
		"listen 443 ", "listen "+listen+" ",
		"listen [::]:443 ssl;", "",
		"/etc/letsencrypt/live/"+p.host, dir,
		p.host, site,
		"127.0.0.1:8080", upstream,
		"proxy_read_timeout 60s", fmt.Sprintf("proxy_read_timeout %.0fs", idleLimit.Seconds()),
	))
	conf := write(t, dir, "nginx.conf", `daemon off; master_process off; pid nginx.pid; error_log stderr;
		events {}
		http {
			access_log off;
			client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
			include site.conf;
		}`)
	caFile := selfSign(t, dir)
	start(t, command(t, nginx, "-p", dir, "-c", conf, "-e", "stderr"))
	return caFile
}

func selfSign(t *testing.T, dir string) (certFile string) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	harness.Check(t, err)
	template := &x509.Certificate{DNSNames: []string{site}, NotAfter: time.Now().Add(time.Hour)}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	harness.Check(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	harness.Check(t, err)
	write(t, dir, "privkey.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	return write(t, dir, "fullchain.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})))
}

func startCaddy(t *testing.T, p proxy, listen, upstream string) string {
	caddy, dir := program(t, "caddy"), t.TempDir()
	host, port, _ := net.SplitHostPort(listen)
	conf := write(t, dir, "Caddyfile", `{
		admin off
		local_certs
		skip_install_trust
		auto_https disable_redirects
		default_bind `+host+`
		https_port `+port+`
	}
	`+shipped(t, p.file, p.host, site, "127.0.0.1:8080", upstream))
	cmd := command(t, caddy, "run", "--config", conf)
	cmd.Env = []string{"HOME=" + dir, "XDG_DATA_HOME=" + dir, "XDG_CONFIG_HOME=" + dir}
	start(t, cmd)
	return filepath.Join(dir, "caddy/pki/authorities/local/root.crt")
}

// A front is a running proxy, with a server behind it.
type front struct {
	base, listen string // base is what visitors see, without a trailing slash
	upstream     harness.Site
	roots        *x509.CertPool
}

func (p proxy) open(t *testing.T) front {
	f := front{base: "https://" + site + p.prefix, listen: harness.ReserveAddr(t), upstream: startServer(t), roots: x509.NewCertPool()}
	caFile := p.start(t, p, f.listen, f.upstream.Addr())
	harness.Poll(t, func() error {
		ca, _ := os.ReadFile(caFile) // the request fails until it is there
		f.roots.AppendCertsFromPEM(ca)
		return answers(f.browser(t, "127.0.0.1"), "/healthz")
	})
	return f
}

// browser returns a page of the site, which reaches the front from a loopback
// address as if on port 443.
func (f front) browser(t *testing.T, from string) harness.Site {
	s := harness.At(t, f.base).DialingFrom(from).With("Origin", "https://"+site)
	s.TLS = &tls.Config{RootCAs: f.roots}
	dial := s.Dial
	s.Dial = func(addr string) (net.Conn, error) {
		if !strings.EqualFold(addr, site+":443") {
			return nil, fmt.Errorf("sent to %s, which is not the site", addr)
		}
		return dial(f.listen)
	}
	return s
}
