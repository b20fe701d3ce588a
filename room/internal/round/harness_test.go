package round

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func termsOf(t *testing.T, settings string) Terms {
	t.Helper()
	s, err := proto.ParseSettings(proto.DefaultSettings(), []byte(settings))
	must(t, err)
	return Terms{Settings: s, RulesVersion: s.Version()}
}

// fullTable returns an entry for every seat, in teams if there are any.
func fullTable(terms Terms) (entries []Entry) {
	for seat := range terms.Settings.Seats {
		e := Entry{Entrant: proto.Entrant{Seat: seat}, Handicap: 100}
		if teams := terms.Settings.Teams; teams > 1 {
			e.Team = 1 + seat%teams
		}
		entries = append(entries, e)
	}
	return entries
}

// A bench stands in for the room. Its clock is the round's tick.
type bench struct {
	*Round
	t        *testing.T
	predicts []bool // by seat
	garbage  int    // rows that the last tick queued
}

func start(t *testing.T, settings string) (*bench, []*Game) {
	t.Helper()
	terms := termsOf(t, settings)
	rd := Begin(uuid.UUID{1}, Origin{Seed: engine.Seed{1}}, terms, fullTable(terms))
	return &bench{Round: rd, t: t, predicts: make([]bool, terms.Settings.Seats)}, rd.Games()
}

// duel returns a round of two players who predict.
func duel(t *testing.T, settings string) (b *bench, ada, ben *Game) {
	t.Helper()
	b, games := start(t, settings)
	b.predicts = []bool{true, true}
	return b, games[0], games[1]
}

func (b *bench) follows(seat int) bool { return b.predicts[seat] }

func (b *bench) wait(ticks int) {
	for range ticks {
		b.garbage = b.Advance(b.Tick()+1, b.follows, nil)
	}
}

func (b *bench) untilTick(tick int) { b.wait(tick - b.Tick()) }

func (b *bench) until(what string, done func() bool) {
	b.t.Helper()
	for deadline := b.Tick() + 60*second; !done(); b.wait(1) {
		if b.Tick() > deadline {
			b.t.Fatalf("waited in vain for %s", what)
		}
	}
}

func (b *bench) untilResult() *proto.Result {
	b.t.Helper()
	b.until("a result", func() bool { return b.Settled(true) })
	return b.Result(false)
}

func (b *bench) stamp(g *Game, tick, piece int, actions ...engine.Action) {
	b.t.Helper()
	in := proto.Input{Seq: g.inbox.seen + 1, Actions: actions, Stamped: true, Tick: tick, Piece: piece}
	must(b.t, g.Queue(&in, b.predicts[g.entrant.Seat]))
}

func (b *bench) act(g *Game, actions ...engine.Action) {
	b.t.Helper()
	b.stamp(g, 0, anyPiece, actions...)
}

// fatalDrops are more than any stack can take.
var fatalDrops = slices.Repeat([]engine.Action{engine.Hard}, 40)

func (b *bench) topOut(games ...*Game) {
	b.t.Helper()
	for _, g := range games {
		b.act(g, fatalDrops...)
		b.until("a top-out", func() bool { return !g.Alive() })
	}
}

// rigQuad sets the board so that a hard drop earns four rows.
func rigQuad(g *Game) {
	const allButFirst = 0x8888888880
	s := &g.state
	s.Board.Rows = [engine.FieldRows]engine.Row{allButFirst, allButFirst, allButFirst, allButFirst, 0x80}
	s.Piece, s.Combo, s.BackToBack = engine.Piece{Kind: engine.I, Rot: 1, X: -2, Y: 16}, 0, 0
}

// quads has g clear a quad on each of the next n ticks.
func (b *bench) quads(g *Game, n int) {
	for range n {
		rigQuad(g)
		b.act(g, engine.Hard)
		b.wait(1)
	}
}

func own(g *Game) (b proto.Board) {
	g.ShowOwn(&b)
	return b
}

func public(g *Game) (b proto.Board) {
	g.ShowPublic(&b)
	return b
}

// pending lists the garbage that is queued against each game.
func (b *bench) pending() (rows []int) {
	for _, g := range b.Games() {
		rows = append(rows, public(g).Pending)
	}
	return rows
}
