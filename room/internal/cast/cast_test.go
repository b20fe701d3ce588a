package cast_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room/internal/cast"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// A game is a board whose score a test raises.
type game struct {
	board                 proto.Board
	moved, owed, surprise bool
}

func (g *game) change() {
	g.board.Score++
	g.moved, g.owed = true, true
}

func (g *game) Pieces() int                 { return g.board.Pieces }
func (g *game) Moved() bool                 { return g.moved }
func (g *game) Owed() (owed, surprise bool) { return g.owed, g.surprise }
func (g *game) ShowPublic(b *proto.Board)   { *b, g.moved = g.board, false }

func (g *game) ShowOwn(b *proto.Board) {
	*b = g.board
	b.Own = true
	g.owed, g.surprise = false, false
}

// A stage stands in for a room in which a duel began at clock 0.
type stage struct {
	cast.Cast
	t       *testing.T
	clock   int
	games   [2]game
	boards  []*proto.Boards // by socket
	scratch cast.Scratch
}

func newStage(t *testing.T, delay int) *stage {
	s := &stage{t: t}
	settings := proto.DefaultSettings()
	s.Publish(s, 0, &proto.Room{Phase: proto.Lobby, Settings: settings})
	s.SetDelay(delay)
	s.Publish(s, 0, &proto.Room{Phase: proto.Playing, Settings: settings, Round: &proto.Timing{}})
	for i := range s.games {
		s.games[i].board.Board.Width = engine.MaxWidth
	}
	start := &proto.Start{Rules: settings, Players: []proto.Entrant{{Seat: 0}, {Seat: 1}}}
	s.Start(s, 0, start, []cast.Game{&s.games[0], &s.games[1]})
	s.Boards(s, 0, 0, true)
	return s
}

func (s *stage) Scratch() *cast.Scratch { return &s.scratch }

func (s *stage) Send(to uint64, data []byte, frame, _ bool) {
	if !frame {
		return
	}
	if err := s.boards[to].Apply(data); err != nil {
		s.t.Fatal(err)
	}
}

// admit adds a spectator, or the predicting player of seat 0, and lets a tick pass.
func (s *stage) admit(player bool) *proto.Boards {
	v, boards := new(cast.Viewer), new(proto.Boards)
	v.Connect(uint64(len(s.boards)), player)
	s.boards = append(s.boards, boards)
	if player {
		v.Sit(0)
	}
	s.Admit(s, s.clock, v, player)
	s.tick()
	return boards
}

func (s *stage) tick() {
	s.clock++
	s.BeginTick(s, s.clock)
	s.Boards(s, s.clock, s.clock, false)
	s.EndTick(s, s.clock)
}

// ticksUntilSeen counts the ticks until boards have seat 0's score.
func (s *stage) ticksUntilSeen(boards *proto.Boards, eachTick func()) (ticks int) {
	for ; boards.Seat(0) == nil || boards.Seat(0).Score != s.games[0].board.Score; ticks++ {
		if ticks > 1000 {
			s.t.Fatal("the change was never sent")
		}
		eachTick()
		s.tick()
	}
	return ticks
}

func TestAPredictingPlayerIsConfirmedLazily(t *testing.T) {
	for name, c := range map[string]struct {
		eachTick func(own, other *game)
		ticks    int
	}{
		"on its own":          {func(_, _ *game) {}, 30},
		"with another frame":  {func(_, other *game) { other.change() }, 20},
		"after one lock":      {func(own, _ *game) { own.board.Pieces = 1 }, 30},
		"after two locks":     {func(own, _ *game) { own.board.Pieces = 2 }, 1},
		"if it is a surprise": {func(own, _ *game) { own.surprise = true }, 1},
	} {
		s := newStage(t, 0)
		player := s.admit(true)
		s.tick()
		s.games[0].change()
		equal(t, name, s.ticksUntilSeen(player, func() { c.eachTick(&s.games[0], &s.games[1]) }), c.ticks)
	}
}

func TestASpectatorSeesAChangeAfterTheDelay(t *testing.T) {
	for delay, ticks := range map[int]int{0: 1, 2: 1 + 2*engine.TickRate} {
		s := newStage(t, delay)
		spectator := s.admit(false)
		s.games[0].change()
		equal(t, "ticks", s.ticksUntilSeen(spectator, func() {}), ticks)
	}
}

func TestNextWorkIsWhenAConfirmationFallsDue(t *testing.T) {
	s := newStage(t, 0)
	s.admit(true)
	equal(t, "there is work in the next hour", s.NextWork() < 3600*engine.TickRate, false)
	s.games[0].change()
	due := s.clock + 30
	s.tick()
	equal(t, "next work", s.NextWork(), due)
}

func TestAGalleryOrACrowdIsWorkOnEveryTick(t *testing.T) {
	equal(t, "next work with a gallery", newStage(t, 1).NextWork(), 0)

	s := newStage(t, 0)
	for range 2 + 32 {
		s.admit(false)
	}
	equal(t, "the first spectators are a crowd", s.NextWork() == 0, false)
	s.admit(false)
	equal(t, "next work with a crowd", s.NextWork(), 0)
}
