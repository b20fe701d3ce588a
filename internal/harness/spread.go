package harness

import (
	"slices"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
)

// A SpreadDuel is a running round whose players came in by different nodes.
type SpreadDuel struct {
	proto.CreatedRoom
	Round   uuid.UUID
	Players [2]*Player // by seat
}

// StartSpreadDuel seats Ann at the room's owner and Bob through another node,
// and has each place a piece.
func StartSpreadDuel(owner, other Node) *SpreadDuel {
	owner.site().T.Helper()
	d := &SpreadDuel{CreatedRoom: owner.site().Create(StillRoom)}
	d.Players[0] = owner.site().Join(d.URL, "Ann")
	d.Players[1] = other.site().Join(other.site().Link(d.Code), "Bob")
	Ready(d.Players[:]...)
	d.PlayOn()
	d.Round = d.Players[0].View().Start.Round
	return d
}

// PlayOn has each player place one more piece.
func (d *SpreadDuel) PlayOn() {
	for _, p := range d.Players {
		p.T.Helper()
		before := p.Until("the round is on", View.InPlay).Own.Pieces
		p.PlayUntil(Placed(before + 1))
	}
}

// AwaitSaved returns once the store has all that the players have done so far.
// A room's saves are in order, and the list shows when a later one has arrived.
func (d *SpreadDuel) AwaitSaved(through Node) {
	s := through.site()
	s.T.Helper()
	s.JoinAs(s.Link(d.Code), proto.Join{Name: "Cy", Role: proto.RoleSpectator})
	Eventually(s.T, "the room is saved", func() bool { return s.OpenRoom(d.Code).Spectators == 1 })
}

// ComeBack resumes a seat, trying again as a browser does for as long as it is
// told to. It returns the board that the player gets back.
func (d *SpreadDuel) ComeBack(seat int, through Node) proto.Board {
	s, token := through.site(), d.Players[seat].Token
	s.T.Helper()
	Poll(s.T, func() (err error) {
		d.Players[seat], err = s.TryJoin(s.Link(d.Code), proto.Join{Token: token})
		if err != nil && RefusalCode(err) != proto.CodeUnavailable {
			s.T.Fatalf("coming back: %v", err)
		}
		return err
	})
	v := d.Players[seat].UntilBoard()
	if v.Start.Round != d.Round {
		s.T.Fatalf("came back to round %s, want %s", v.Start.Round, d.Round)
	}
	return v.Own
}

// Finish has Bob top out.
func (d *SpreadDuel) Finish() *proto.Result {
	ann, bob := d.Players[0], d.Players[1]
	ann.T.Helper()
	bob.TopOut()
	result := ann.Result()
	if result.Round != d.Round || result.Void || !slices.Equal(result.Winners, []int{0}) || !cmp.Equal(result, bob.Result()) {
		ann.T.Fatalf("Ann was told %+v and Bob %+v, want Ann to win round %s", result, bob.Result(), d.Round)
	}
	return result
}

// WantOnRecord checks that each node has the result that the players were told,
// once, with a replay that comes to it.
func (c Cluster[N]) WantOnRecord(d *SpreadDuel, told *proto.Result) {
	for i, node := range c {
		s := node.site()
		s.T.Helper()
		round := Await[proto.Round](s.As(d.Players[0].Token), RoundPath(d.Round))
		if diff := cmp.Diff(told, &round.Result, cmpopts.EquateEmpty()); diff != "" {
			s.T.Errorf("node %d has another result (-told +stored):\n%s", i, diff)
		}
		s.Replay(d.Round)
		for seat, p := range d.Players {
			profile := s.Me(p.Token)
			if h := profile.History; profile.Totals.Rounds != 1 || len(h) != 1 || h[0].Round != d.Round || h[0].Won != (seat == 0) {
				s.T.Errorf("node %d has %+v for %s, want the one round", i, profile, p.Name)
			}
		}
		match := Fetch[proto.Match](s.As(d.HostKey), "/api/v1/rooms/"+d.Code)
		if !match.Over || !slices.Equal(match.Rounds, []uuid.UUID{d.Round}) {
			s.T.Errorf("node %d has the match %+v, want it over after the one round", i, match)
		}
	}
}
