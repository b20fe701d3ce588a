package hub

import (
	"bytes"
	"log/slog"
	"net/netip"
	"testing"
	"testing/synctest"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus/testutil"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/ledger"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/rating"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

// A bench is a hub that does not run, so its test decides when rooms are saved.
type bench struct {
	*Hub
	t      *testing.T
	db     st.DB
	logged bytes.Buffer
}

func newBench(t *testing.T) *bench {
	b := &bench{t: t, db: st.SQLite(t)}
	log, meters := slog.New(slog.NewTextHandler(&b.logged, nil)), metrics.New()
	b.Hub = New(Config{
		Node: "node", DataDir: t.TempDir(), Store: b.db.Store, Log: log, Metrics: meters,
		Ledger: ledger.New(b.db.Store, ledger.Readers{"ratings": rating.Book{}}, log, meters),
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

// decide has a room put out the outcome of a rated duel.
func decide(r *Room) {
	r.do(func(out *room.Output) { out.Outcomes = []room.Outcome{st.Rated("Ann", "Bob").Outcome} })
}

// outage makes every save fail, until its end is called.
func (b *bench) outage() (end func()) {
	b.db.Exec("ALTER TABLE rooms RENAME TO away")
	return func() { b.db.Exec("ALTER TABLE away RENAME TO rooms") }
}

func (b *bench) saveAll() error {
	return b.keeper.flush(b.t.Context(), b.keeper.withUrgent(b.rooms()), false)
}

func (b *bench) wantRows(from string, want int) {
	b.t.Helper()
	st.Same(b.t, "rows of "+from, b.db.Count(from), want)
}

type gauges struct{ StoreUp, Waiting, Dropped float64 }

func (b *bench) wantMetrics(want gauges) {
	b.t.Helper()
	m := b.metrics
	st.Same(b.t, "metrics", gauges{testutil.ToFloat64(m.StoreUp), testutil.ToFloat64(m.ResultsWaiting), testutil.ToFloat64(m.ResultsDropped)}, want)
}

func (b *bench) wantNothingHeld() {
	b.t.Helper()
	if k := &b.keeper; len(k.unwritten)+len(k.closed)+k.backlog.size != 0 {
		b.t.Errorf("the keeper holds results of %d rooms, %d closed rooms and %d bytes", len(k.unwritten), len(k.closed), k.backlog.size)
	}
}
