package hub

import (
	"bytes"
	"database/sql"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/bans"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/store"
)

// A bench is a hub that does not run, so its test decides when rooms are saved.
type bench struct {
	*Hub
	t      *testing.T
	db     *sql.DB
	logged bytes.Buffer
}

func newBench(t *testing.T) *bench {
	dir, b := t.TempDir(), &bench{t: t}
	s, err := store.OpenFolder(t.Context(), dir)
	b.must(err)
	b.db, err = sql.Open("sqlite", filepath.Join(dir, store.FileName)+"?_pragma=busy_timeout(60000)")
	b.must(err)
	t.Cleanup(func() {
		b.must(b.db.Close())
		b.must(s.Close())
	})
	b.Hub = New(Config{
		Node: "node", Store: s, Bans: &bans.List{}, Log: slog.New(slog.NewTextHandler(&b.logged, nil)), Metrics: metrics.New(),
		Limits: limit.New(limit.Totals{limit.Rooms: 1000}, []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}),
	})
	return b
}

// onBench runs a test on a fake clock, so no time limit depends on the machine.
func onBench(t *testing.T, test func(*testing.T, *bench)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(t, newBench(t)) })
}

func (b *bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

var duel = Order{Config: room.Config{Settings: proto.DefaultSettings()}, Creator: netip.MustParseAddr("127.0.0.1")}

func (b *bench) open() *Room {
	keys, err := b.Create(b.t.Context(), duel)
	b.must(err)
	return b.find(RoomName{Code: keys.Code})
}

// finish has a room put out a duel whose tracks have the given size together.
func finish(r *Room, size int) {
	r.do(func(out *room.Output) {
		out.Records = []room.Record{{Replay: replay.Replay{
			Settings: proto.DefaultSettings(), Tracks: []replay.Track{make(replay.Track, size), nil},
			Result: proto.Result{Round: uuid.New(), Standings: []proto.Standing{
				{Entrant: proto.Entrant{ID: "ann"}}, {Entrant: proto.Entrant{Seat: 1, ID: "bob"}},
			}},
		}}}
	})
}

// outage makes every save fail, until its end is called.
func (b *bench) outage() (end func()) {
	_, err := b.db.Exec("ALTER TABLE rooms RENAME TO away")
	b.must(err)
	return func() {
		_, err := b.db.Exec("ALTER TABLE away RENAME TO rooms")
		b.must(err)
	}
}

func (b *bench) saveAll() error {
	return b.keeper.flush(b.t.Context(), b.keeper.withUrgent(b.rooms()), false)
}

func (b *bench) wantRows(from string, want int) {
	b.t.Helper()
	var got int
	if b.must(b.db.QueryRow("SELECT count(*) FROM " + from).Scan(&got)); got != want {
		b.t.Errorf("%s has %d rows, want %d", from, got, want)
	}
}

func (b *bench) wantMetrics(lines ...string) {
	b.t.Helper()
	page := httptest.NewRecorder()
	b.metrics.Handler().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/", nil))
	for _, line := range lines {
		if !strings.Contains(page.Body.String(), "\nrowfall_"+line+"\n") {
			b.t.Errorf("the metrics lack %q", line)
		}
	}
}

func (b *bench) wantNothingHeld() {
	b.t.Helper()
	if k := &b.keeper; len(k.unwritten)+len(k.closed)+k.backlog.size != 0 {
		b.t.Errorf("the keeper holds results of %d rooms, %d closed rooms and %d bytes", len(k.unwritten), len(k.closed), k.backlog.size)
	}
}
