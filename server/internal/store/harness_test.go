package store

import (
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room"
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "4") // the tests mostly wait for a database
	os.Exit(m.Run())
}

// A db is a store under test.
type db struct {
	*Store
	t *testing.T
}

var dialects = map[string]func(*testing.T) db{
	"sqlite":   func(t *testing.T) db { return opened(t)(OpenFolder(t.Context(), t.TempDir())) },
	"postgres": func(t *testing.T) db { return opened(t)(OpenPostgres(t.Context(), pgtest.Database(t))) },
}

func opened(t *testing.T) func(*Store, error) db {
	return func(s *Store, err error) db {
		t.Helper()
		must(t, err)
		t.Cleanup(func() { s.Close() })
		return db{s, t}
	}
}

// onBoth runs a test on an empty database of each kind.
func onBoth(t *testing.T, test func(*testing.T, db)) {
	t.Parallel()
	for name, open := range dialects {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open(t))
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one that says %q", err, text)
	}
}

func each[T, U any](items []T, field func(T) U) (fields []U) {
	for _, item := range items {
		fields = append(fields, field(item))
	}
	return fields
}

func ago(d time.Duration) time.Time { return timeOf(time.Now().Add(-d).UnixMilli()) }

const day = 24 * time.Hour

func idOf(name string) string { return uuid.NewSHA1(uuid.Nil, []byte(name)).String() }

// played returns a public round of an hour ago, which the first name won. The
// store does not play tracks, so they only have to be told apart.
func played(settings string, names ...string) room.Record {
	r := room.Record{Public: true}
	r.Settings, _ = proto.ParseSettings(proto.DefaultSettings(), []byte(settings))
	r.PlayedAt, r.Seed = ago(time.Hour), engine.Seed{7}
	r.Result = proto.Result{Round: uuid.New(), Winners: []int{0}, Ticks: 600, MatchOver: true}
	for seat, name := range names {
		r.Tracks = append(r.Tracks, replay.Track{byte(seat), 1})
		r.Result.Standings = append(r.Result.Standings, proto.Standing{
			Entrant: proto.Entrant{Seat: seat, ID: idOf(name), Name: name},
			Place:   seat + 1, Ticks: 600, Pieces: 20, Lines: 4, Score: 900, Attack: 3,
		})
	}
	return r
}

func duel(winner, loser string) room.Record { return played(`{}`, winner, loser) }

// run returns a solo game that reached its goal, with value as its time and its score.
func run(mode, name string, value int) room.Record {
	r := played(`{"mode":"`+mode+`"}`, name)
	s := &r.Result.Standings[0]
	s.End, s.Ticks, s.Score = engine.Finished, value, value
	return r
}

func won(winner, loser string) Verdict {
	return Verdict{Match: uuid.New(), Winner: Contestant{idOf(winner), winner}, Loser: Contestant{idOf(loser), loser}, At: ago(0)}
}

// whole returns the save of a new room.
func whole(code, snapshot string) Save {
	return Save{Code: code, Epoch: 1, New: true, Head: &Head{Watch: "watch-" + code, Locks: "locks-" + code}, Data: []byte(snapshot)}
}

func (d db) save(node string, saves ...Save) (lost []int) {
	d.t.Helper()
	lost, err := d.Save(d.t.Context(), node, saves)
	must(d.t, err)
	return lost
}

// fleeting returns the save of a room that closes with it.
func fleeting(records ...room.Record) Save {
	save := whole(uuid.NewString(), "")
	save.Closed, save.Rounds = true, each(records, NewRound)
	return save
}

func (d db) keep(records ...room.Record) {
	d.t.Helper()
	d.save("node", fleeting(records...))
}

func (d db) rate(verdicts ...Verdict) {
	d.t.Helper()
	save := fleeting()
	save.Verdicts = verdicts
	d.save("node", save)
}

func (d db) adopt(node string, expired bool) []SavedRoom {
	d.t.Helper()
	rooms, err := d.Adopt(d.t.Context(), node, expired, 1000)
	must(d.t, err)
	return rooms
}

func (d db) round(r room.Record) *proto.Round {
	d.t.Helper()
	round, err := d.Round(d.t.Context(), r.Result.Round, "")
	must(d.t, err)
	return round
}

func (d db) profile(name string, own bool) *proto.Profile {
	d.t.Helper()
	p, err := d.Profile(d.t.Context(), idOf(name), own, 0)
	must(d.t, err)
	return p
}

func (d db) board(name string) []proto.Ranked {
	d.t.Helper()
	ranks, err := d.Leaderboard(d.t.Context(), name)
	must(d.t, err)
	return ranks
}

func (d db) leaders(board string) []string {
	d.t.Helper()
	return each(d.board(board), func(r proto.Ranked) string { return r.Name })
}

func (d db) count(from string) (n int) {
	d.t.Helper()
	must(d.t, d.reader.QueryRow("SELECT count(*) FROM "+from).Scan(&n))
	return n
}

func (d db) exec(statement string) {
	d.t.Helper()
	_, err := d.writer.Exec(statement)
	must(d.t, err)
}
