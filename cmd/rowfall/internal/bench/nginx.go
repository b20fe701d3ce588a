//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const nginxMain = `daemon off; master_process off; pid nginx.pid; error_log stderr;
events { worker_connections 8192; }
http {
	access_log off;
	client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
%s
}
`

// startNginx puts the shipped configuration in front of the nodes, on loopback and without TLS.
func (r *rig) startNginx(ctx context.Context, nodes []*node) (*node, error) {
	site, err := os.ReadFile(*nginxSite)
	if err != nil {
		return nil, err
	}
	addr := freeAddr()
	var upstream []string
	for _, n := range nodes {
		upstream = append(upstream, "server "+n.addr+";")
	}
	for _, edit := range [][2]string{
		{`listen \[::\]:.*;`, ""},
		{`listen 80;`, "listen " + freeAddr() + ";"},
		{`listen 443 ssl;`, "listen " + addr + ";"},
		{`ssl_\w+ .*;`, ""},
		{`server 127\.0\.0\.1:8080;`, strings.Join(upstream, " ")},
	} {
		pattern := regexp.MustCompile(edit[0])
		if !pattern.Match(site) {
			return nil, fmt.Errorf("%s has nothing like %s", *nginxSite, pattern)
		}
		site = pattern.ReplaceAllLiteral(site, []byte(edit[1]))
	}
	conf := filepath.Join(r.dir, "nginx.conf")
	if err := os.WriteFile(conf, fmt.Appendf(nil, nginxMain, site), 0o600); err != nil {
		return nil, err
	}
	return r.start(ctx, addr, "nginx", "-p", r.dir, "-c", conf, "-e", "stderr")
}
