package deploy

import (
	"bytes"
	"crypto/x509"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
)

const (
	certificateLife = 90 * 24 * time.Hour
	expiryMetric    = "rowfall_certificate_expiry_timestamp_seconds"
)

func serveDomain(t *testing.T, pebble *harness.Pebble, https, http string, flags ...string) *harness.Process {
	t.Helper()
	return harness.StartProcess(t, append(flags, "--domain="+harness.Domain, "--https-addr="+https, "--http-addr="+http,
		"--acme-directory="+pebble.Directory, "--acme-ca="+pebble.CAFile, "--acme-email=operator@rowfall.test")...)
}

// playOver has a duel played with one player at each site.
func playOver(first, second harness.Site) {
	room := first.Create(harness.StillRoom)
	ann, bob := first.Join(first.Link(room.Code), "Ann"), second.Join(second.Link(room.Code), "Bob")
	harness.Ready(ann, bob)
	bob.TopOut()
	if winners := ann.Result().Winners; len(winners) != 1 || winners[0] != 0 {
		first.T.Errorf("the winners are %v", winners)
	}
}

func wantIssued(t *testing.T, pebble *harness.Pebble, shown ...*x509.Certificate) {
	t.Helper()
	if issued := strings.Count(pebble.Log.String(), "Issued certificate serial"); issued != 1 || !shown[0].Equal(shown[1]) {
		t.Errorf("%d certificates were issued, and %v and %v shown", issued, shown[0].SerialNumber, shown[1].SerialNumber)
	}
}

func TestADomainGetsItsCertificateAndKeepsIt(t *testing.T) {
	t.Parallel()
	https, plain := harness.ReserveAddr(t), harness.ReserveAddr(t)
	pebble := harness.StartPebble(t, https, plain, certificateLife)
	server, site := serveDomain(t, pebble, https, plain), pebble.Site(t, https)
	first := site.Certificate()
	server.WantMetric(expiryMetric, float64(first.NotAfter.Unix()))
	if url := harness.Fetch[proto.ServerInfo](site, "/api/v1/server").URL; url != site.URL {
		t.Errorf("links start with %s", url)
	}
	playOver(site, site)
	run(t, command(t, harness.Binary(t), "healthcheck", "--addr", server.Addr()))

	for _, path := range []string{"/r/ABCD?x=1", "//elsewhere.example/", "/api/v1/server", "/.well-known/acme-challenge/made-up"} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+plain+path, nil)
		harness.Check(t, err)
		answer, err := server.With("Host", harness.Domain).RoundTrip(request)
		harness.Check(t, err)
		answer.Body.Close()
		if to := answer.Header.Get("Location"); answer.StatusCode != http.StatusPermanentRedirect || to != site.URL+path {
			t.Errorf("%s answers %d, and leads to %q", path, answer.StatusCode, to)
		}
	}

	file := filepath.Join(t.TempDir(), "backup.db")
	run(t, command(t, harness.Binary(t), "backup", "--data-dir", filepath.Join(server.Dir, "rowfall-data"), file))
	backup, err := os.ReadFile(file)
	harness.Check(t, err)
	if bytes.Contains(backup, []byte("PRIVATE KEY")) {
		t.Error("a backup holds a private key")
	}

	if status := server.Stop(syscall.SIGTERM); status != 0 || server.Stderr.Contains("handshake error") {
		t.Errorf("it ended with %d, and logged:\n%s", status, &server.Stderr)
	}
	server.Restart()
	wantIssued(t, pebble, first, site.Certificate())
}

func TestAClusterSharesOneCertificate(t *testing.T) {
	t.Parallel()
	database := "--database-url=" + pgtest.Database(t)
	https, plain, other := harness.ReserveAddr(t), harness.ReserveAddr(t), harness.ReserveAddr(t)
	pebble := harness.StartPebble(t, https, plain, certificateLife)
	// The authority stands still until both nodes are up, so the first has the lock, and the second gets its challenge.
	pebble.Signal(t, syscall.SIGSTOP)
	asking := serveDomain(t, pebble, other, "off", database)
	harness.Eventually(t, "the first node has the lock", func() bool { return asking.Stderr.Contains("lock acquired") })
	challenged := serveDomain(t, pebble, https, plain, database)
	pebble.Signal(t, syscall.SIGCONT)

	first, second := pebble.Site(t, other), pebble.Site(t, https)
	wantIssued(t, pebble, first.Certificate(), second.Certificate())
	if !asking.Stderr.Contains("obtained successfully") || challenged.Stderr.Contains("obtained successfully") {
		t.Error("the wrong node got the certificate")
	}
	harness.Cluster[*harness.Process]{asking, challenged}.AwaitEachOther()
	playOver(first, second)
}

func TestADomainThatCannotWorkIsRefusedAtOnce(t *testing.T) {
	t.Parallel()
	taken := startServer(t).Addr()
	for flag, cause := range map[string]string{
		"--domain=https://play.rowfall.test":   "with no scheme or port",
		"--domain=*.rowfall.test":              "with no scheme or port",
		"--domain=192.0.2.1":                   "with no scheme or port",
		"--domain=rowfall":                     "with no scheme or port",
		"--acme-directory=http://127.0.0.1:1/": "must be an https URL",
		"--acme-ca=" + os.DevNull:              "holds no certificate",
		"--http-addr=" + taken:                 "cannot listen for HTTP on " + taken,
	} {
		harness.Command(t, "--addr=127.0.0.1:0", "--https-addr=127.0.0.1:0", "--http-addr=off", "--domain="+harness.Domain,
			"--acme-directory=https://"+taken, flag).WantFailure(cause)
	}
}
