package coach

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/internal/route"
	"github.com/rowfall/rowfall/engine/internal/search"
	"github.com/rowfall/rowfall/internal/testsize"
)

func withoutHold() *engine.Rules {
	rules := preset("versus")
	rules.Hold = false
	return rules
}

func TestEachFaultHasItsReason(t *testing.T) {
	t.Parallel()
	for want, c := range map[Reason]struct{ pieces, picture string }{
		Hole: {"SOIOIO", `
			.xx.......
			xx........
			#.########`},
		CoveredWell: {"OJLOIL", `
			........xx
			........xx
			#########.
			#########.
			#########.`},
		MissedSpin: {"TOJLOS", `
			.......x..
			###...xxx.
			##...#####
			###.######`},
		MissedQuad: {"IOJLOS", `
			xxxx......
			#########.
			#########.
			#########.
			#########.`},
		ShouldDig: {"JOSZOS", `
			x.........
			xxx.......
			GGGGGGGGG.` + strings.Repeat("\nGGGGGGGG.G\nGGG.GGGGGG", 5)},
		Buried: {"IOJLSZ", `
			x.........
			x.........
			x.........
			x.........
			#.........
			.#########
			.#########
			.#########
			.#########`},
		SpoiledSlot: {"JTOLOS", `
			...x......
			###xxx....
			##...#####
			###.######`},
		Rough: {"IOSZOS", `
			....x.....
			....x.....
			....x.....
			....x.....`},
		TooHigh: {"OSZOSZ", `
			....xx....
			....xx....` + strings.Repeat("\n...####...", 19)},
	} {
		turn := drawn(t, withoutHold(), c.pieces, c.picture)
		if note := Review(turn.game, turn.lock, Attack); note.Reason != want {
			t.Errorf("the note is %+v, want the reason %s", note, want)
		}
	}
}

func TestARaceTakesAnyClear(t *testing.T) {
	t.Parallel()
	turn := drawn(t, withoutHold(), "JOLSOL", `
		#######xxx
		#########x`)
	turn.game.Board.Rows[2] = engine.Row(0).With(0, engine.O) // or it would clear all
	turn.game.BackToBack = 3
	if note := Review(turn.game, turn.lock, Attack); note.Reason != BrokeChain {
		t.Errorf("in a duel the note is %+v", note)
	}
	if note := Review(turn.game, turn.lock, Race); note.Reason != "" {
		t.Errorf("in a race the note is %+v", note)
	}
}

func TestWastingATOrRowsIsNamed(t *testing.T) {
	const rows = "\n#######...\n#########.\n#########."
	better := search.Landing{Piece: drawn(t, withoutHold(), "I", "xxxx......"+rows).lock.Piece, Held: true}
	for want, turn := range map[Reason]turn{
		WastedT: drawn(t, preset("versus"), "TI", ".x........\nxxx......."+rows),
		Burned:  drawn(t, preset("versus"), "JI", "#######xxx\n#########x\n#########."),
	} {
		if got := explain(&turn.game, Attack, search.Landing{Piece: turn.lock.Piece}, better, mistakeLoss); got != want {
			t.Errorf("the reason is %s, want %s", got, want)
		}
	}
}

func TestTheSameLossIsWorseOnAHighStack(t *testing.T) {
	g := drawn(t, preset("versus"), "I", "xxxx......"+strings.Repeat("\n#########.", 9)).game
	low := high(&g)
	g.Garbage[0].Rows = 1
	got := []Grade{gradeOf(blunderLoss, low), gradeOf(blunderLoss, high(&g)), gradeOf(lowBlunderLoss, low)}
	if want := []Grade{Mistake, Blunder, Blunder}; !slices.Equal(got, want) {
		t.Errorf("the grades are %v, want %v", got, want)
	}
}

// eachTurn visits poor play under rules from the ends of every range.
func eachTurn(visit func(turn, Aim)) {
	for seed := range testsize.Pick(24, 600) {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		pick := func(from ...int) int { return from[rng.IntN(len(from))] }
		r := preset([]string{"versus", "league", "guideline", "casual", "classic"}[seed%5])
		if seed%3 != 0 {
			r.Width, r.Height, r.Previews, r.Hold = 4+rng.IntN(7), pick(10, 15, 20), pick(0, 1, 6), rng.IntN(2) == 0
			r.Gravity, r.GravityRate, r.LockDelay = "fixed", pick(1000, 300_000, 20_000_000), pick(0, 5, 30)
		}
		for _, turn := range turns(r, pick(randomly, 1, 3), seed, 20, 15) {
			visit(turn, Aim(seed%2))
		}
	}
}

func TestAdviceCanBeFollowedAndIsThenApproved(t *testing.T) {
	t.Parallel()
	advised := 0
	eachTurn(func(turn turn, aim Aim) {
		note := Review(turn.game, turn.lock, aim)
		if bad := note.Grade != Best && note.Grade != Good; bad != (note.Reason != "") || bad != (note.Better != engine.Piece{}) {
			t.Fatalf("the note is %+v", note)
		} else if !bad {
			return
		}
		advised++
		g, r := turn.game, route.Explore(&turn.game, pace)
		if r.Find(note.Better) < 0 {
			t.Fatalf("under %+v, %+v is out of reach", *g.Rules, note)
		}
		for _, m := range r.MovesTo(r.Find(note.Better)) {
			for range m.Wait {
				g.Step()
			}
			g.Apply(m.Action)
		}
		if again := Review(turn.game, g.Last, aim); again.Reason != "" {
			t.Fatalf("under %+v, the advice %+v gets %+v", *g.Rules, note, again)
		}
	})
	if advised == 0 {
		t.Error("there was no advice")
	}
}

func TestOnlyWhatThePlayerSawCounts(t *testing.T) {
	t.Parallel()
	eachTurn(func(turn turn, aim Aim) {
		other := turn.game
		for i := other.Rules.Previews; i < other.Next.Len(); i++ {
			other.Next[i] = other.Next[i]%engine.Z + 1
		}
		for i := range other.Garbage.Len() {
			other.Garbage[i].Hole = (other.Garbage[i].Hole + 1) % uint8(other.Rules.Width)
		}
		if a, b := Review(turn.game, turn.lock, aim), Review(other, turn.lock, aim); a != b {
			t.Fatalf("under %+v, what was hidden changed %+v to %+v", *other.Rules, a, b)
		}
	})
}

func TestAHoldThatWasAGambleIsNotBlamed(t *testing.T) {
	t.Parallel()
	rules := preset("versus")
	rules.Previews = 0
	turn := drawn(t, rules, "O", "xx........\nxx........"+strings.Repeat("\n#########.", 4))
	turn.game.Piece = rules.Spawn(engine.I) // it would have made a quad
	if note := Review(turn.game, turn.lock, Attack); note.Reason != "" {
		t.Errorf("the note is %+v", note)
	}
}
