package botcmd

import (
	"slices"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
)

// A referee is the server's side of one game: it applies stamped inputs.
type referee struct {
	engine.Game
	dealer engine.Dealer
	ack    int
}

func newGame(gravity int) (*referee, *round) {
	rules, _ := engine.Preset("versus")
	rules.GravityRate = gravity
	s := &referee{Game: engine.New(&rules), dealer: engine.NewDealer(engine.Seed{1})}
	s.dealer.Deal(&s.Game)
	r := &round{rules: rules}
	r.confirm(s.board())
	return s, r
}

func (s *referee) board() *proto.Board { return new(proto.OwnBoard(&s.Game, -1, s.ack)) }

func (s *referee) take(in proto.Input) {
	stepTo(&s.Game, in.Tick)
	for _, a := range in.Actions {
		if in.Piece == s.Pieces {
			s.Apply(a)
		}
	}
	s.dealer.Deal(&s.Game)
	s.ack = in.Seq
}

func TestPiecesLandAsPlannedDespiteLatencyAt20G(t *testing.T) {
	const delay = 24 // ticks, each way
	s, r := newGame(20_000_000)
	up, down := map[int][]proto.Input{}, map[int]*proto.Board{}
	var meant, locked []engine.Piece
	for now := 0; len(locked) < 60 && s.End == engine.Playing; now++ {
		for _, in := range up[now] {
			if s.take(in); s.Pieces > len(locked) {
				locked = append(locked, s.Last.Piece)
			}
		}
		if now%100 == 99 {
			s.dealer.Attack(&s.Game, 2, 1, now)
		}
		down[now+delay] = s.board()

		if b := down[now]; b != nil {
			r.confirm(b)
		}
		up[now+delay] = slices.Clone(r.due(now))
		if g, ok := r.unplanned(now); ok {
			r.follow(g, bot.Plan(g, 4))
			for _, m := range r.plan {
				stepTo(&g, g.Tick+m.Wait)
				g.Apply(m.Action)
			}
			meant = append(meant, g.Last.Piece)
		}
	}
	if len(locked) < 60 || s.Received == 0 || !slices.Equal(locked, meant[:len(locked)]) {
		t.Errorf("with %d rows of garbage, locked\n%v\nand meant\n%v", s.Received, locked, meant)
	}
}

func TestAPlanThatTheServerOvertookIsDropped(t *testing.T) {
	s, r := newGame(20_000)
	g, _ := r.unplanned(0)
	r.follow(g, bot.Plan(g, bot.MaxLevel))
	stepTo(&s.Game, 100)
	r.confirm(s.board())

	for _, in := range r.due(160) {
		if len(in.Actions) > 0 {
			t.Errorf("sent %+v", in)
		}
	}
	if g, ok := r.unplanned(160); !ok || g.Tick != 160-thinkingTrail {
		t.Errorf("plans again: %v, from tick %d", ok, g.Tick)
	}
}

func TestTheBacklogIsBoundedAndGoesWhenTheServerGoesBack(t *testing.T) {
	s, r := newGame(1000)
	saved := s.board()
	s.take(r.due(30)[0])
	r.confirm(s.board())
	for now := range 5000 {
		r.due(now)
	}
	if len(r.unconfirmed) != maxUnconfirmed {
		t.Errorf("%d inputs are unconfirmed", len(r.unconfirmed))
	}
	if r.confirm(saved); r.predict(0).Tick != 0 {
		t.Errorf("after going back, the game is at tick %d", r.predict(0).Tick)
	}
}
