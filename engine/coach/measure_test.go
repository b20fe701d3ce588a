package coach

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/internal/testsize"
)

// The thresholds were chosen on other games than these.
func TestBetterPlayersGetFewerMistakes(t *testing.T) {
	t.Parallel()
	for _, name := range testsize.Pick([]string{"versus"}, []string{"versus", "league"}) {
		worse := 100.0
		for level := randomly; level <= bot.MaxLevel; level++ {
			graded, grades := 0, map[Grade]int{}
			for seed := 0; graded < testsize.Pick(300, 5000); seed++ {
				for _, turn := range turns(preset(name), level, seed, 100, 2*level) {
					graded++
					grades[Review(turn.game, turn.lock, Attack).Grade]++
				}
			}
			share := 100 * float64(grades[Mistake]+grades[Blunder]) / float64(graded)
			t.Logf("%s, level %d: %.1f%% of %d pieces: %v", name, level, share, graded, grades)
			if share >= worse || level == randomly && share <= 70 {
				t.Errorf("%s: level %d has %.1f%% of mistakes and blunders, and the one below it %.1f%%", name, level, share, worse)
			}
			worse = share
		}
	}
}

type opener struct {
	ID         string
	Placements []struct {
		Kind  engine.Kind
		Cells [][2]int
	}
	Want struct{ Spins []engine.Spin }
}

// The openers are read from the folder that ROWFALL_CONFORMANCE names.
func TestOpenersAreNoBlunders(t *testing.T) {
	dir := os.Getenv("ROWFALL_CONFORMANCE")
	if dir == "" {
		t.Skip("ROWFALL_CONFORMANCE is not set")
	}
	t.Parallel()
	data, err := os.ReadFile(filepath.Join(dir, "openers.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	grades := map[Grade]int{}
	for line := range bytes.Lines(bytes.TrimSpace(data)) {
		var o opener
		if err := json.Unmarshal(line, &o); err != nil {
			t.Fatal(err)
		}
		for i, name := range testsize.Pick([]string{"versus"}, []string{"versus", "league", "guideline"}) {
			for n, turn := range o.turns(t, preset(name), engine.Seed{byte(len(line)), byte(i)}) {
				note := Review(turn.game, turn.lock, Attack)
				if grades[note.Grade]++; note.Grade == Blunder {
					t.Errorf("%s, under %s: piece %d gets %+v", o.ID, name, n, note)
				}
			}
		}
	}
	if t.Log(grades); len(grades) == 0 {
		t.Error("the file holds no openers")
	}
}

// turns deals the pieces in the order that they are placed, and then from a seed.
func (o *opener) turns(t *testing.T, rules *engine.Rules, seed engine.Seed) (all []turn) {
	g, dealer := engine.New(rules), engine.NewDealer(seed)
	dealer.Deal(&g)
	after := g.Next
	for i, p := range o.Placements {
		g.Piece, g.Next = rules.Spawn(p.Kind), engine.Queue{}
		for n := range rules.Previews {
			if coming := o.Placements[i+1:]; n < len(coming) {
				g.Next[n] = coming[n].Kind
			} else {
				g.Next[n] = after[n-len(coming)]
			}
		}
		before := g
		var cells []engine.Point
		for _, c := range p.Cells {
			cells = append(cells, engine.Point{X: c[0], Y: c[1]})
		}
		g.Piece = pieceOn(t, p.Kind, cells)
		if o.Want.Spins[i] != engine.NoSpin {
			g.Control.Twist = engine.TwistedFar
		}
		g.Apply(engine.Hard)
		g.Step()
		all = append(all, turn{before, g.Last})
	}
	return all
}

// BenchmarkReview grades 300 pieces of each level, and reports that time as a share
// of what the top level takes to choose its moves in the same positions.
func BenchmarkReview(b *testing.B) {
	for _, level := range []int{randomly, 1, 3, bot.MaxLevel} {
		var all []turn
		for seed := 0; len(all) < 300; seed++ {
			all = append(all, turns(preset("versus"), level, seed, 300-len(all), 2*level)...)
		}
		b.Run(fmt.Sprint("level=", level), func(b *testing.B) {
			var grading, playing time.Duration
			for b.Loop() {
				for _, turn := range all {
					begun := time.Now()
					Review(turn.game, turn.lock, Attack)
					graded := time.Now()
					bot.Plan(turn.game, bot.MaxLevel)
					grading, playing = grading+graded.Sub(begun), playing+time.Since(graded)
				}
			}
			b.ReportMetric(float64(grading)/float64(playing), "grading/playing")
		})
	}
}
