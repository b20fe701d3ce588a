package deploy

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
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
func idleLimit() time.Duration {
	if long {
		return time.Minute
	}
	return 9 * time.Second
}

func startNginx(t *testing.T, p proxy, listen, upstream string) string {
	nginx, dir := program(t, "nginx"), t.TempDir()
	write(t, dir, "site.conf", shipped(t, p.file,
		"listen 80;", "listen "+freeAddr()+";",
		"listen [::]:80;", "",
		"listen 443 ", "listen "+listen+" ",
		"listen [::]:443 ssl;", "",
		"/etc/letsencrypt/live/"+p.host, dir,
		p.host, site,
		"127.0.0.1:8080", upstream,
		"proxy_read_timeout 60s", fmt.Sprintf("proxy_read_timeout %.0fs", idleLimit().Seconds()),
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
	check(t, err)
	template := &x509.Certificate{DNSNames: []string{site}, NotAfter: time.Now().Add(time.Hour)}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	check(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	check(t, err)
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
	base             string // what visitors see, without a trailing slash
	listen, upstream string
	roots            *x509.CertPool
}

func (p proxy) open(t *testing.T) front {
	f := front{base: "https://" + site + p.prefix, listen: freeAddr(), upstream: startServer(t), roots: x509.NewCertPool()}
	caFile := p.start(t, p, f.listen, f.upstream)
	eventually(t, func() error {
		ca, _ := os.ReadFile(caFile) // the request fails until it is there
		f.roots.AppendCertsFromPEM(ca)
		return answers(f.browser("127.0.0.1", nil), f.base+"/healthz")
	})
	return f
}

// browser returns a client that reaches the front from a loopback address, as
// if on port 443, and adds headers to those of a page.
func (f front) browser(from string, header http.Header) *http.Client {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}
	transport := &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: f.roots},
		DialContext: func(ctx context.Context, network, addr string) (net.Conn, error) {
			if !strings.EqualFold(addr, site+":443") {
				return nil, fmt.Errorf("sent to %s, which is not the site", addr)
			}
			return dialer.DialContext(ctx, network, f.listen)
		},
	}
	return &http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
		r = r.Clone(r.Context())
		r.Header.Set("Origin", "https://"+site)
		maps.Copy(r.Header, header)
		r.Host = header.Get("Host")
		return transport.RoundTrip(r)
	})}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }
