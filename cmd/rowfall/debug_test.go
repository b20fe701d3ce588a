package main

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
)

var profilesLine = regexp.MustCompile(`url=(\S+)/debug/pprof/`)

// profiles returns the --debug-addr side of a server, to get from.
func (p *process) profiles() *process {
	p.t.Helper()
	eventually(p.t, "the log says where the profiles are", func() bool { return profilesLine.MatchString(p.stderr.String()) })
	return &process{t: p.t, url: profilesLine.FindStringSubmatch(p.stderr.String())[1]}
}

func TestProfilesAreServedOnlyWhereAskedFor(t *testing.T) {
	t.Parallel()
	asked, plain := startServer(t, "--debug-addr=127.0.0.1:0", "--admin-token="+operatorToken), startServer(t)
	if status, body := asked.profiles().get("/debug/pprof/goroutine?debug=1"); status != http.StatusOK || !strings.Contains(body, "server.Run") {
		t.Errorf("the goroutines' profile: %d %.200s", status, body)
	}
	if _, body := asked.profiles().get("/debug/pprof/cmdline"); strings.Contains(body, operatorToken) {
		t.Error("the command line is served, with its secrets")
	}
	for _, server := range []*process{asked, plain} {
		if status, _ := server.get("/debug/pprof/"); status != http.StatusNotFound {
			t.Errorf("the public address gave %d for the profiles", status)
		}
	}
	eventually(t, "the log has caught up", func() bool { return strings.Contains(plain.stderr.String(), "listening") })
	if profilesLine.MatchString(plain.stderr.String()) {
		t.Error("profiles are served without --debug-addr")
	}
}
