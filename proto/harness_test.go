package proto

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rowfall/rowfall/engine"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func equal[T any](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		tb.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func wantError(tb testing.TB, err error, text string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		tb.Errorf("got error %v, want one that says %q", err, text)
	}
}

// sameBoard compares all that the wire carries, which is all but the rules.
func sameBoard(tb testing.TB, what string, got *Board, want Board) {
	tb.Helper()
	if got == nil {
		tb.Fatalf("%s: no board", what)
	}
	if want.Rules = nil; *got != want {
		equal(tb, what, *got, want)
	}
}

func settings(tb testing.TB, changes string) Settings {
	tb.Helper()
	s, err := ParseSettings(DefaultSettings(), []byte(changes))
	must(tb, err)
	return s
}

// played returns the states of a random game under fire, until it ends.
func played(rules *engine.Rules, seed uint64) []engine.Game {
	random := rand.New(rand.NewPCG(seed, 0))
	g, dealer := engine.New(rules), engine.NewDealer(engine.Seed{byte(seed), byte(seed >> 8)})
	var states []engine.Game
	for g.End == engine.Playing {
		switch n := random.IntN(100); {
		case n < 3:
			dealer.Attack(&g, 1+random.IntN(4), random.IntN(MaxSeats), g.Tick)
		case n < 40:
			for range random.IntN(20) {
				g.Step()
				dealer.Deal(&g)
			}
		default:
			g.Apply(engine.Action(random.IntN(int(engine.Hold) + 1)))
		}
		dealer.Deal(&g)
		states = append(states, g)
	}
	return states
}

// busyBoard is an owner's board in which no field has its starting value.
func busyBoard() Board {
	b := blank(10, true, 2)
	b.Board.Rows[0] = engine.Row(0).With(0, engine.Garbage).With(9, engine.Z)
	b.Board.Rows[39] = engine.Row(0).With(4, engine.I)
	b.Piece, b.Hold = engine.Piece{Kind: engine.I, Rot: 1, X: -2, Y: 36}, engine.O
	b.Next = engine.Queue{engine.S, engine.Z, engine.J, engine.L, engine.T}
	b.Control = engine.Control{
		Fall: 999_999, Timer: 29, Resets: 15, Lowest: 3, Touched: true, Twist: 2, Held: true, Actions: 32, Dropped: true,
	}
	b.Garbage = engine.GarbageQueue{{Rows: 300, Hole: 9, From: 99, Ready: 100_000}, {Rows: 1, Ready: 100_001}}
	b.Last = engine.Lock{
		Piece: engine.Piece{Kind: engine.T, Rot: 2, X: 7, Y: -1}, Cleared: 0b110, Spin: engine.FullSpin,
		BackToBack: true, Perfect: true, Combo: 3, Attack: 18, Sent: 11, Surge: 6, Bonus: 5,
	}
	b.Tick, b.HitBy, b.Combo, b.BackToBack, b.End = 99_990, 7, 4, 2, engine.TopOut
	b.Pieces, b.Lines, b.Score, b.Attack, b.Sent, b.Received = 1, 2, 3_000_000, 4, 5, 6
	b.GarbageCleared, b.LargestSpike, b.Spike = 11, 22, engine.Spike{Rows: 18, Tick: 99_980}
	b.Holes = "0918273645"
	b.Ack, b.Pending, b.Due, b.Target = 7, 301, 9, 10
	return b
}

func keyframe(seat int, b Board) []byte { return AppendKeyframe(AppendFrame(nil, 1), seat, &b) }

func record(tag uint64, payload ...byte) []byte {
	dst, head, start := openRecord(nil, tag)
	return closeRecord(append(dst, payload...), head, start)
}

// records splits a binary message, after its first byte.
func records(message []byte) (list [][]byte) {
	for r := (reader{data: message[1:]}); r.more(); {
		rest := r.data
		r.record()
		list = append(list, rest[:len(rest)-len(r.data)])
	}
	return list
}

// A receiver follows frames in both encodings.
type receiver struct{ binary, json Boards }

func (r *receiver) apply(tb testing.TB, frame []byte) (text []byte) {
	tb.Helper()
	text, err := r.binary.Transcode(frame)
	must(tb, err)
	must(tb, r.json.Apply(text))
	return text
}

func (r *receiver) expect(tb testing.TB, seat int, want Board) {
	tb.Helper()
	sameBoard(tb, "from binary", r.binary.Seat(seat), want)
	sameBoard(tb, "from JSON", r.json.Seat(seat), want)
}
