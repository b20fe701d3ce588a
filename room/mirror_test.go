package room_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// A stand is a mirror of a table's room, with its delegate and its watchers.
type stand struct {
	room.Mirror
	tb       *table
	delegate *client
	watchers []*client // the one for Conn n is at n-1
	out      room.Output
	waiting  []room.Send // from the room

	common proto.Boards // as a server keeps them, to write the common frame as JSON
	recent map[int][]proto.Board
}

func openStand(tb *table) *stand {
	s := &stand{tb: tb, recent: map[int][]proto.Board{}}
	e := room.Entry{Conn: room.Conn(len(tb.clients) + 1), ID: "delegate", Watcher: true, Delegate: true}
	s.delegate = &client{tb: tb, Entry: e, awaits: true, changes: map[int]int{}}
	s.delegate.onSend = func(send room.Send) {
		send.Data = slices.Clone(send.Data)
		s.waiting = append(s.waiting, send)
	}
	tb.clients = append(tb.clients, s.delegate)
	must(tb.t, tb.do(func(m *machine) error { return m.Join(&m.out, e) }))
	tb.onTick = s.tick
	tb.until("the mirror", s.Ready)
	return s
}

func (s *stand) tick() {
	for _, send := range s.waiting {
		must(s.tb.t, s.Show(&s.out, send.Data, send.Frame))
	}
	s.waiting = nil
	if msg := s.Tick(&s.out); msg != nil {
		s.delegate.send(msg)
	}
	s.deliver()
	for seat := range proto.MaxSeats {
		if b := s.delegate.boards.Seat(seat); b != nil {
			s.recent[seat] = append(s.recent[seat][max(len(s.recent[seat])-second/3, 0):], *b)
		}
	}
}

// deliver gives a JSON watcher the common frame as text, and so past their own transcoder.
func (s *stand) deliver() {
	var common, text []byte
	for _, send := range s.out.Sends {
		if send.To == 0 {
			var err error
			common = send.Data
			text, err = s.common.Transcode(common)
			must(s.tb.t, err)
			continue
		}
		c := s.watchers[send.To-1]
		if c.fromJSON != nil && send.Frame && common != nil && &send.Data[0] == &common[0] {
			must(s.tb.t, c.boards.Apply(common))
			must(s.tb.t, c.fromJSON.Apply(text))
			c.changes[-1]++
			continue
		}
		c.receive(send)
	}
	s.out.Reset()
}

func (s *stand) watch() *client {
	conn := room.Conn(len(s.watchers) + 1)
	c := &client{tb: s.tb, Entry: room.Entry{Conn: conn, ID: fmt.Sprint("tv", conn), Watcher: true}, changes: map[int]int{}}
	s.watchers = append(s.watchers, c)
	must(s.tb.t, s.Join(&s.out, c.Entry))
	s.deliver()
	return c
}

func (s *stand) say(c *client, msg any) error {
	defer s.deliver()
	return s.Handle(&s.out, c.Conn, msg)
}

// check wants every watcher to have the delegate's state, and boards that are at most a third of a second old.
func (s *stand) check() {
	t := s.tb.t
	for _, c := range s.watchers {
		if c.closed != 0 {
			continue
		}
		equal(t, c.ID+"'s state", c.room, s.delegate.room)
		equal(t, c.ID+"'s standing", c.you, s.delegate.you)
		equal(t, c.ID+" is in a round", c.start != nil, s.delegate.start != nil)
		for i := 0; c.start != nil && i < len(c.start.Players); i++ {
			seat := c.start.Players[i].Seat
			if b := c.boards.Seat(seat); b == nil || !slices.Contains(s.recent[seat], *b) {
				t.Fatalf("%s has seat %d as it has not been lately: %+v", c.ID, seat, b)
			}
			if c.fromJSON != nil {
				c.sameBoard(seat, c.fromJSON.Seat(seat), *c.boards.Seat(seat))
			}
		}
	}
}

func TestAMirrorsWatchersSeeWhatItsDelegateDoes(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		f := newFuzzer(t)
		s := openStand(f.table)
		s.watch()
		steps := f.steps()
		delete(steps, "restart") // which closes the delegate
		someone := func(t *rapid.T) *client { return rapid.SampledFrom(s.watchers).Draw(t, "watcher") }
		steps["watch"] = func(t *rapid.T) {
			if c := s.watch(); rapid.Bool().Draw(t, "JSON") {
				c.fromJSON = new(proto.Boards)
			}
		}
		steps["focus"] = func(t *rapid.T) {
			must(t, s.say(someone(t), &proto.Focus{Seats: rapid.SliceOfN(anySeat, 0, 2).Draw(t, "seats")}))
		}
		steps["stop watching"] = func(t *rapid.T) { must(t, s.say(someone(t), &proto.Leave{})) }
		steps[""] = func(*rapid.T) { f.wait(1); s.check() }
		if f.config.Settings.Seats > 8 {
			f.crowd("extra", 6) // so that a focus matters
		}
		steps["get going"](t)
		t.Repeat(steps)
	})
}

func TestAMirrorPacesItsWatchersAndSharesTheirFrame(t *testing.T) {
	tb := open(t, `{"seats":10}`)
	s := openStand(tb)
	plain, other, focused := s.watch(), s.watch(), s.watch()
	other.fromJSON = new(proto.Boards)
	players := tb.crowd("p", 10)
	tb.start()
	must(t, s.say(focused, &proto.Focus{Seats: []int{3}}))
	tb.wait(second)
	for _, c := range s.watchers {
		clear(c.changes)
	}
	for n := range 2 * second {
		for _, p := range players {
			if n%6 == 0 {
				p.act(engine.CW)
			}
			if n%20 == 0 {
				p.act(engine.Soft)
			}
		}
		tb.wait(1)
	}
	equal(t, "changes seen in two seconds", []int{plain.changes[3], focused.changes[3], focused.changes[4]}, []int{6, 20, 6})
	equal(t, "frames that were shared", other.changes[-1], 6)
	s.check()
}

func TestAMirrorKeepsTheRoomsTimeAndTellsItsNumber(t *testing.T) {
	tb, ada, _ := duel(t, `{}`)
	s := openStand(tb)
	tv := s.watch()
	s.watch()
	must(t, s.say(s.watch(), &proto.Leave{}))
	tb.Save(nil, false)
	tb.wait(4 * second)
	if _, whole := tb.Save(nil, false); whole {
		t.Error("a crowd's arrivals made the room save itself whole")
	}
	tb.wait(3 * second)
	equal(t, "spectators in the state, and members among them", []int{ada.room.Spectators, tb.Census().Spectators}, []int{2, 0})

	must(t, s.say(tv, &proto.Ping{}))
	ada.send(&proto.Ping{})
	equal(t, "the pong", tv.pong, ada.pong)
	equal(t, "a command", codeOf(t, s.say(tv, &proto.Sit{})), proto.CodeForbidden)
	equal(t, "a second join", codeOf(t, s.say(tv, &proto.Join{})), proto.CodeBadMessage)
}

func TestAMirrorForgetsADeletedPlayer(t *testing.T) {
	tb, ada, ben := duel(t, `{}`)
	s := openStand(tb)
	ada.send(&proto.Say{Text: "I am Ada"})
	ben.send(&proto.Say{Text: "hello"})
	tb.wait(1)
	equal(t, "chat for a newcomer", s.watch().chat, []string{"I am Ada", "hello"})
	tb.always(func(m *machine) { m.Forget("ada") })
	tb.wait(1)
	late := s.watch()
	equal(t, "chat for a later one", late.chat, []string{"hello"})
	equal(t, "her name", late.start.Players[0].Name, "Deleted player")
}

func TestChangingFocusInACrowdResendsOnlyThoseBoards(t *testing.T) {
	tb := open(t, `{"seats":10}`)
	s := openStand(tb)
	tv := s.watch()
	tb.crowd("p", 10)
	tb.start()
	must(t, s.say(tv, &proto.Focus{Seats: []int{3}}))
	tb.wait(1)
	clear(tv.changes)
	for range 5 {
		for _, seats := range [][]int{nil, {3}} {
			must(t, s.say(tv, &proto.Focus{Seats: seats}))
			tb.wait(1)
		}
	}
	equal(t, "frames that named each seat", tv.changes, map[int]int{3: 10})
}
