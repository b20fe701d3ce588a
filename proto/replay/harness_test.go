package replay

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantError(tb testing.TB, what string, err error, text string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		tb.Errorf("%s: got error %v, want one that says %q", what, err, text)
	}
}

// A player is a bot who fidgets, to make about ten inputs a second.
type player struct {
	engine.Game
	dealer   engine.Dealer
	recorder Recorder
	plan     []bot.Move
}

func (p *player) nextAction(random *rand.Rand) engine.Action {
	if len(p.plan) == 0 {
		p.plan = bot.Plan(p.Game, 3)
		for range random.IntN(3) {
			p.plan = append([]bot.Move{{Action: engine.Left}, {Action: engine.Right}}, p.plan...)
		}
	}
	if len(p.plan) == 0 {
		return engine.Hard
	}
	a := p.plan[0].Action
	p.plan = p.plan[1:]
	return a
}

// duel records a round that seat 0 plays for the given ticks, and then throws.
// Every other attack is lost on the way, so that both last that long.
func duel(tb testing.TB, ticks int) *Replay {
	tb.Helper()
	r := &Replay{Settings: proto.DefaultSettings(), Seed: engine.Seed{1}, PlayedAt: time.Unix(1_800_000_000, 0).UTC()}
	r.Settings.Gravity, r.Settings.GravityRate = "fixed", 1000
	random := rand.New(rand.NewPCG(1, 2))
	var players [2]player
	for i := range players {
		p := &players[i]
		p.Game, p.dealer = engine.New(&r.Settings.Rules), engine.NewDealer(r.Seed)
		p.dealer.Deal(&p.Game)
	}
	for tick := 0; players[0].End == engine.Playing && players[1].End == engine.Playing; tick++ {
		for i := range players {
			p, rival := &players[i], &players[1-i]
			if sent := p.Sent; random.IntN(6) == 0 {
				a := engine.Hard
				if i == 1 || tick < ticks {
					a = p.nextAction(random)
				}
				p.Apply(a)
				p.recorder.Action(p.Tick, a)
				if rows := p.Sent - sent; rows > 0 && rival.End == engine.Playing && random.IntN(2) == 0 {
					rival.dealer.Attack(&rival.Game, rows, i, tick)
					rival.recorder.Garbage(rival.Tick, rows, i, tick)
				}
			}
			p.dealer.Deal(&p.Game)
			p.Step()
			p.dealer.Deal(&p.Game)
		}
	}
	r.Result = proto.Result{Round: uuid.UUID{1}, Ticks: players[1].Tick}
	for i, name := range []string{"Ada", "Ben"} {
		entrant := proto.Entrant{Seat: i, ID: uuid.UUID{byte(i)}.String(), Name: name}
		r.Result.Standings = append(r.Result.Standings, proto.StandingOf(entrant, &players[i].Game, players[i].Tick))
	}
	r.Result.Judge(false)
	for _, s := range r.Result.Standings {
		r.Tracks = append(r.Tracks, players[s.Seat].recorder.Track)
	}
	return r
}

func encode(tb testing.TB, r *Replay) []byte {
	tb.Helper()
	file, err := r.Encode()
	must(tb, err)
	return file
}

// check is what `rowfall replay verify` does with a file.
func check(file []byte) error {
	r, err := Read(bytes.NewReader(file))
	if err != nil {
		return err
	}
	return r.Verify()
}

func pack(sections []byte) []byte {
	file := bytes.NewBufferString(magic + "\x01")
	w, _ := gzip.NewWriterLevel(file, gzip.BestSpeed)
	_, _ = w.Write(sections) // a buffer takes everything
	_ = w.Close()
	return file.Bytes()
}

func unpack(tb testing.TB, file []byte) []byte {
	tb.Helper()
	r, err := gzip.NewReader(bytes.NewReader(file[len(magic)+1:]))
	must(tb, err)
	sections, err := io.ReadAll(r)
	must(tb, err)
	return sections
}
