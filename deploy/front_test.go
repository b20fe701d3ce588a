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
	start              func(t *testing.T, p proxy, listen string, nodes []string) (caFile string)
	without            string // a pattern for lines to leave out
}

func (p proxy) edited(t *testing.T, conf string) string {
	if p.without == "" {
		return conf
	}
	return replaced(t, conf, matches(t, p.without, conf)[0], "")
}

var proxies = []proxy{
	{file: "nginx/root.conf", host: "play.example.com", start: startNginx},
	{file: "nginx/subpath.conf", host: "example.com", prefix: "/blocks", start: startNginx},
	{file: "caddy/Caddyfile", host: "play.example.com", start: startCaddy},
	{file: "caddy/Caddyfile.subpath", host: "example.com", prefix: "/blocks", start: startCaddy},
	{file: balancerManifest, host: "play.example.com", start: startPod},
}

// idleLimit is how long nginx lets a socket be silent: as shipped, or a little
// more than the server's keepalive.
var idleLimit = testsize.Pick(9*time.Second, time.Minute)

func startNginx(t *testing.T, p proxy, listen string, nodes []string) string {
	return runNginx(t, p, listen, `daemon off; pid nginx.pid; error_log stderr;
		events {}
		http {
			access_log access.log;
			client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
			include site.conf;
		}`, replaced(t, shipped(t, p.file), "server 127.0.0.1:8080;", serverLines(nodes)))
}

// startPod runs the manifest's two ConfigMaps. The nodes stand in for their Service.
func startPod(t *testing.T, p proxy, listen string, nodes []string) string {
	main := find(t, readManifest(t, p.file), "ConfigMap").Data["nginx.conf"]
	return runNginx(t, p, listen, main, replaced(t, podSite(t), "server "+serviceAddr(t)+";", serverLines(nodes)))
}

func serverLines(nodes []string) string { return "server " + strings.Join(nodes, "; server ") + ";" }

func runNginx(t *testing.T, p proxy, listen, mainConf, siteConf string) (caFile string) {
	nginx, dir := program(t, "nginx"), t.TempDir()
	write(t, dir, "site.conf", replaced(t, p.edited(t, siteConf),
		"listen 80;", "listen "+harness.ReserveAddr(t)+";",
		"listen [::]:80;", "",
		"listen 443 ", "listen "+listen+" ",
		"listen [::]:443 ssl;", "",
		"/etc/letsencrypt/live/"+p.host, dir,
		p.host, site,
		"proxy_read_timeout 60s", fmt.Sprintf("proxy_read_timeout %.0fs", idleLimit.Seconds()),
	))
	conf, accessLog := write(t, dir, "nginx.conf", mainConf), write(t, dir, "access.log", "")
	caFile = selfSign(t, dir)
	t.Cleanup(func() {
		if log := shipped(t, accessLog); strings.Contains(log, "/ws/") {
			t.Errorf("the access log holds rooms' codes:\n%s", log)
		}
	})
	start(t, command(t, nginx, "-p", dir, "-c", conf, "-e", "stderr", "-g", "master_process off;"))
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

func startCaddy(t *testing.T, p proxy, listen string, nodes []string) string {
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
	`+p.edited(t, shipped(t, p.file, p.host, site)))
	cmd := command(t, caddy, "run", "--config", conf)
	cmd.Env = []string{"HOME=" + dir, "XDG_DATA_HOME=" + dir, "XDG_CONFIG_HOME=" + dir, "UPSTREAM=" + strings.Join(nodes, " ")}
	start(t, cmd)
	return filepath.Join(dir, "caddy/pki/authorities/local/root.crt")
}

// A front is a running proxy, with servers behind it.
type front struct {
	base, listen string       // base is what visitors see, without a trailing slash
	upstream     harness.Site // the first of them
	roots        *x509.CertPool
}

func (p proxy) open(t *testing.T, nodes ...harness.Site) front {
	f := front{base: "https://" + site + p.prefix, listen: harness.ReserveAddr(t), upstream: nodes[0], roots: x509.NewCertPool()}
	var addrs []string
	for _, node := range nodes {
		addrs = append(addrs, node.Addr())
	}
	caFile := p.start(t, p, f.listen, addrs)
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
