package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
)

func wantChampion(cup harness.Cup, entrant string) {
	t := cup.Site.T
	t.Helper()
	if view := cup.View(); view.State != proto.TournamentOver || view.Standings[0].Entrant != entrant {
		t.Errorf("the tournament is %s with the standings %+v, want it won by %s", view.State, view.Standings, entrant)
	}
}

func TestATournamentWorksThroughAnyNodeAndOutlivesItsLeader(t *testing.T) {
	t.Parallel()
	c := harness.StartProcessCluster(t, 3, pgtest.Database(t))
	cup := c[1].Found(harness.CupOf(proto.SingleElimination, 4, "", ""))
	if a := c[2].Get("/api/v1/tournaments/%00%ff"); a.Status != http.StatusNotFound {
		t.Errorf("an id that is not text is answered %d %s", a.Status, a.Body)
	}
	cup.At(c[2].Site).Do("/start", "")
	cup.At(c[0].Site).Await("m2", proto.PairingReady)
	cup.At(c[2].Site).Play("m1", 0)

	c[0].Stop(syscall.SIGKILL) // the oldest leads
	c[1:].AwaitEachOther()
	cup = cup.At(c[2].Site)
	own := cup.Own("e2")
	harness.Poll(t, func() error {
		_, err := cup.Site.TryJoin(cup.Site.Link(own.Match.Code), proto.Join{Name: own.Name, SeatKey: own.Match.SeatKey})
		return err
	})
	cup.Play("m2", 0)
	cup.At(c[1].Site).Play("m3", 0)
	for _, node := range c[1:] {
		wantChampion(cup.At(node.Site), "e3")
	}
	admin(c[1].Site, "delete-tournament", cup.ID)
	harness.WantError(t, c[2].Get(cup.Path("")), http.StatusNotFound, proto.CodeNotFound, "no such tournament")
}

func TestATournamentGoesOnFromABackup(t *testing.T) {
	t.Parallel()
	s := harness.StartProcess(t)
	cup := s.Found(harness.CupOf(proto.SingleElimination, 3, "", ""))
	cup.Do("/start", "")
	cup.Play("m2", 0)
	cup.Await("m3", proto.PairingReady)
	file := filepath.Join(t.TempDir(), "backup.db")
	harness.Launch{Args: []string{"backup", file}, Dir: s.Dir}.Start(t).Output()
	s.Stop(syscall.SIGKILL)
	harness.Check(t, os.RemoveAll(s.Dir))

	database := "--database-url=" + pgtest.Database(t)
	harness.Command(t, "restore", database, file).Output()
	cup = cup.At(harness.StartProcess(t, database).Site)
	cup.Play("m3", 0)
	wantChampion(cup, "e3")
}

// A receiver keeps the requests that it accepts, by the type of their event.
type receiver struct {
	up       atomic.Bool
	accepted sync.Map
}

type received struct {
	header http.Header
	body   []byte
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if !r.up.Load() {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	var event struct{ Type string }
	body, _ := io.ReadAll(request.Body)
	_ = json.Unmarshal(body, &event)
	r.accepted.Store(event.Type, received{request.Header, body})
}

func TestTheWebhooksEventsOutliveAnOutageAndACrash(t *testing.T) {
	t.Parallel()
	var r receiver
	chat := httptest.NewServer(&r)
	defer chat.Close()
	s := harness.StartProcess(t, "--webhook-url", chat.URL+"/the-chats-token", "--admin-token", harness.AdminToken)
	secret := strings.TrimSpace(admin(s.Site, "webhook-secret"))
	cup := s.Found(harness.CupOf(proto.SingleElimination, 2, "", ""))
	cup.Do("/start", "")
	cup.Play("m1", 0)
	harness.Eventually(t, "the failure is logged", func() bool { return s.Stderr.Contains("status 502") })
	if s.Metric("rowfall_webhook_errors_total") == 0 || s.Stderr.Contains("the-chats-token") {
		t.Errorf("the failure is not counted, or the log shows the URL:\n%s", &s.Stderr)
	}
	s.Stop(syscall.SIGKILL)
	r.up.Store(true)
	s.Restart()

	verifier, err := standard.NewWebhook(secret)
	harness.Check(t, err)
	for _, kind := range []string{"match.ready", "match.over", "tournament.over"} {
		var got any
		harness.Eventually(t, kind+" has come", func() (ok bool) { got, ok = r.accepted.Load(kind); return ok })
		harness.Check(t, verifier.Verify(got.(received).body, got.(received).header))
		var event struct{ Data struct{ URL string } }
		if harness.Check(t, json.Unmarshal(got.(received).body, &event)); event.Data.URL != cup.URL {
			t.Errorf("%s links to %s, want %s", kind, event.Data.URL, cup.URL)
		}
	}
}

func TestABadWebhookStopsTheStart(t *testing.T) {
	t.Parallel()
	for cause, flags := range map[string][]string{
		"webhook's URL":    {"--webhook-url=discord"},
		"webhook's secret": {"--webhook-url=http://127.0.0.1:1", "--webhook-secret=hunter2"},
		"no URL":           {"--webhook-secret=whsec_AAAA"},
	} {
		harness.Command(t, append([]string{"serve", "--addr=127.0.0.1:0"}, flags...)...).WantFailure(cause)
	}
}
