package harness

import (
	"sync"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// TryJoin returns once the player is welcomed or refused.
func (s Site) TryJoin(link string, as proto.Join) (*Player, error) {
	through, wire := s.tapped()
	c, err := client.Dial(s.Context(), link, as, through.Options())
	if err != nil {
		return nil, err
	}
	p := &Player{Welcome: c.Welcome, T: s.T, Link: link, Client: c, Wire: wire, changed: make(chan struct{})}
	var reading sync.WaitGroup
	reading.Go(p.read)
	s.T.Cleanup(reading.Wait)
	return p, nil
}

// JoinAs returns once the player has been told the room's state.
func (s Site) JoinAs(link string, as proto.Join) *Player {
	s.T.Helper()
	p, err := s.TryJoin(link, as)
	if err != nil {
		s.T.Fatalf("%q could not join: %v", as.Name, err)
	}
	p.Until("there is a room", func(v View) bool { return v.Room.Phase != "" })
	return p
}

// Join joins as a newcomer.
func (s Site) Join(link, name string) *Player {
	s.T.Helper()
	return s.JoinAs(link, proto.Join{Name: name})
}

// Resume joins with an earlier player's token, on a new socket.
func (s Site) Resume(link string, p *Player) *Player {
	s.T.Helper()
	return s.JoinAs(link, proto.Join{Token: p.Token})
}

// Duel seats Ann, who becomes the host, and Bob, and has both get ready.
func (s Site) Duel(room proto.CreatedRoom) (ann, bob *Player) {
	s.T.Helper()
	ann = s.Join(room.URL, "Ann")
	bob = s.Join(room.URL, "Bob")
	Ready(ann, bob)
	return ann, bob
}

// Search joins the quick-match queue.
func (s Site) Search(as proto.Join) *Player {
	s.T.Helper()
	p, err := s.TryJoin(s.URL+"/ws/quick", as)
	Check(s.T, err)
	return p
}

// Matched waits for a searcher's match.
func (p *Player) Matched() *proto.Matched {
	p.T.Helper()
	v := p.Until("a match is found", func(v View) bool { return All[proto.Matched](v.Events) != nil })
	return All[proto.Matched](v.Events)[0]
}

// TakeSeat waits for a searcher's match, and joins its room.
func (s Site) TakeSeat(searcher *Player) *Player {
	s.T.Helper()
	m := searcher.Matched()
	return s.JoinAs(s.Link(m.Code), proto.Join{Token: searcher.Token, SeatKey: m.SeatKey})
}
