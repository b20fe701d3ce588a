package main

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
)

var profilesLine = regexp.MustCompile(`url=(\S+)/debug/pprof/`)

// profiles returns the --debug-addr side of a server, to get from.
func profiles(p *harness.Process) harness.Site {
	p.T.Helper()
	harness.Eventually(p.T, "the log says where the profiles are", func() bool { return profilesLine.MatchString(p.Stderr.String()) })
	return harness.At(p.T, profilesLine.FindStringSubmatch(p.Stderr.String())[1])
}

func TestProfilesAreServedOnlyWhereAskedFor(t *testing.T) {
	t.Parallel()
	asked, plain := harness.StartProcess(t, "--debug-addr=127.0.0.1:0", "--admin-token="+harness.AdminToken), harness.StartProcess(t)
	if a := profiles(asked).Get("/debug/pprof/goroutine?debug=1"); a.Status != http.StatusOK || !strings.Contains(a.Body, "server.Run") {
		t.Errorf("the goroutines' profile: %d %.200s", a.Status, a.Body)
	}
	if strings.Contains(profiles(asked).Get("/debug/pprof/cmdline").Body, harness.AdminToken) {
		t.Error("the command line is served, with its secrets")
	}
	for _, server := range []*harness.Process{asked, plain} {
		if status := server.Get("/debug/pprof/").Status; status != http.StatusNotFound {
			t.Errorf("the public address gave %d for the profiles", status)
		}
	}
	harness.Eventually(t, "the log has caught up", func() bool { return plain.Stderr.Contains("listening") })
	if profilesLine.MatchString(plain.Stderr.String()) {
		t.Error("profiles are served without --debug-addr")
	}
}
