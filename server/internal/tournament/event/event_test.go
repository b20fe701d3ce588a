package event_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

const day = 24 * time.Hour

type tester interface {
	Helper()
	Fatalf(string, ...any)
}

// A cup is an event that is stored and read back around each change, with a clock.
type cup struct {
	*event.Event
	t   tester
	now time.Time
}

func keyOf(i int) string { return fmt.Sprint("key ", i) }

func newCup(t tester, terms proto.TournamentTerms, entrants int) *cup {
	c := &cup{event.New("CUP", event.LockOf("organiser")), t, time.Date(2027, 3, 5, 12, 0, 0, 0, time.UTC)}
	terms.Name, terms.NoShowSeconds, c.ActiveAt = "Cup", 60, c.now
	c.must(func(e *event.Event) error { return e.SetTerms(&proto.NewTournament{TournamentTerms: terms}, c.now) })
	for i := range entrants {
		c.must(func(e *event.Event) error {
			return e.List([]proto.NewEntrant{{Name: fmt.Sprint("P", i+1)}}, []event.Lock{event.LockOf(keyOf(i))})
		})
	}
	return c
}

func running(t tester, format proto.TournamentFormat, entrants int) *cup {
	c := newCup(t, proto.TournamentTerms{Format: format}, entrants)
	c.must((*event.Event).Start)
	c.openRooms()
	return c
}

func (c *cup) try(do func(*event.Event) error) error {
	c.t.Helper()
	e, err := event.Decode(c.Encode(), c.Revision)
	if err != nil {
		c.t.Fatalf("the event cannot be read back: %v", err)
	}
	if _, err = e.Apply(c.now, do); err == nil {
		c.Event = e
	}
	return err
}

func (c *cup) must(do func(*event.Event) error) {
	c.t.Helper()
	if err := c.try(do); err != nil {
		c.t.Fatalf("%v", err)
	}
}

func (c *cup) refuse(cause string, do func(*event.Event) error) {
	c.t.Helper()
	if err := c.try(do); err == nil || !strings.Contains(err.Error(), cause) {
		c.t.Fatalf("the answer is %v, want a refusal that says %q", err, cause)
	}
}

// wait passes time, as a runner would.
func (c *cup) wait(d time.Duration) {
	if c.now = c.now.Add(d); c.Due(c.now) {
		c.must(func(*event.Event) error { return nil })
	}
}

func (c *cup) openRooms() {
	c.must(func(e *event.Event) error {
		for _, r := range e.Rooms() {
			e.Opened(&r, r.WatchKey[:6])
		}
		return nil
	})
}

func won(r event.Room, seat int) *proto.StoredMatch {
	m := &proto.StoredMatch{ID: uuid.New(), Ending: proto.EndingWon, Winners: []int{seat}, Fixture: r.Fixture.Fixture}
	m.Score = []proto.Contender{{Entrant: proto.Entrant{Seat: seat, Wins: 2}}, {Entrant: proto.Entrant{Seat: 1 - seat}}}
	return m
}

func (c *cup) take(m *proto.StoredMatch) {
	c.must(func(e *event.Event) error { e.Take(m, c.now); return nil })
}

func rule(match string, r proto.Ruling) func(*event.Event) error {
	return func(e *event.Event) error { return e.Rule(match, &r) }
}

func (c *cup) want(match int, state proto.PairingState, winner string) {
	c.t.Helper()
	if m := c.View().Matches[match-1]; m.State != state || m.Winner != winner {
		c.t.Fatalf("the match is %+v, want it %s with the winner %q", m, state, winner)
	}
}

func TestARoomThatWasCalledOffDecidesNothing(t *testing.T) {
	c := running(t, proto.SingleElimination, 2)
	first := c.Rooms()[0]
	c.must(rule("m1", proto.Ruling{Replay: true}))
	c.openRooms()
	c.take(won(first, 0))
	c.want(1, proto.PairingReady, "")

	second := c.Rooms()[0]
	c.must(rule("m1", proto.Ruling{Winner: "e2"}))
	c.take(won(second, 0))
	c.want(1, proto.PairingOver, "e2")
}

func TestALostRoomsOutcomeStillCounts(t *testing.T) {
	c := running(t, proto.SingleElimination, 2)
	lost := c.Rooms()[0]
	c.must(func(e *event.Event) error { e.Lost(&lost); return nil })
	if again := c.Rooms()[0]; again.Code != "" || again.WatchKey == lost.WatchKey {
		t.Fatalf("the room that is asked for is %+v", again)
	}
	c.take(won(lost, 1))
	c.want(1, proto.PairingOver, "e2")
}

func TestARoomThatReplacedALostOneCannotOverturnItsResult(t *testing.T) {
	c := running(t, proto.SingleElimination, 2)
	lost := c.Rooms()[0]
	c.must(func(e *event.Event) error { e.Lost(&lost); return nil })
	c.openRooms()
	again := c.Rooms()[0]
	c.take(won(lost, 0))
	c.take(won(again, 1))
	c.want(1, proto.PairingOver, "e1")
}

func TestAResultThatTheRefereeTookBackIsReopened(t *testing.T) {
	c := running(t, proto.SingleElimination, 2)
	r := c.Rooms()[0]
	m := won(r, 0)
	c.take(m)
	m.Winners, m.Ending = nil, proto.EndingReopened
	c.take(m)
	c.want(1, proto.PairingReady, "")
	c.take(won(r, 1))
	c.want(1, proto.PairingOver, "e2")
}

func TestAStartTimeWithTooFewEntrantsLapses(t *testing.T) {
	c := newCup(t, proto.TournamentTerms{Format: proto.Swiss, StartsAt: new(time.Date(2027, 4, 5, 12, 0, 0, 0, time.UTC))}, 1)
	if c.wait(30 * day); c.Expired(c.now) {
		t.Fatal("it expired before its start time")
	}
	c.wait(day)
	if view := c.View(); view.State != proto.TournamentSignUp || view.StartsAt != nil || !view.CheckInOpen {
		t.Fatalf("it is %+v, want it waiting for its organiser", view)
	}
	if c.Expired(c.now.Add(7*day-time.Second)) || !c.Expired(c.now.Add(7*day)) {
		t.Error("it does not expire a week later")
	}
}

func TestAnAbandonedEventEndsAndIsSealed(t *testing.T) {
	c := running(t, proto.SingleElimination, 4)
	c.wait(29 * day)
	c.take(won(c.Rooms()[0], 0))
	if c.wait(29 * day); c.State() != proto.TournamentRunning {
		t.Fatal("it ended within 30 days of a result")
	}
	if c.wait(day); !c.CutShort || len(c.Rooms()) > 0 || c.Places() > 0 {
		t.Fatalf("30 days after a result it is %+v", c.View())
	}
	c.wait(6 * day)
	c.must(rule("m1", proto.Ruling{Winner: "e4"}))
	c.wait(day)
	c.refuse("no longer be corrected", rule("m1", proto.Ruling{Winner: "e1"}))
	if !c.DueAt().IsZero() || c.Expired(c.now.Add(1000*day)) {
		t.Error("a sealed event still has something to come")
	}
}

func TestOnlyItsOwnPlayerTakesANameAgain(t *testing.T) {
	c := newCup(t, proto.TournamentTerms{Format: proto.Swiss}, 1)
	signUp := func(player, key string) func(*event.Event) error {
		return func(e *event.Event) error { _, err := e.SignUp("Ann", player, event.LockOf(key)); return err }
	}
	c.must(signUp("ann", "first"))
	c.refuse("Another entrant", signUp("bob", "second"))
	c.refuse("Another entrant", signUp("", "second"))
	c.must((*event.Event).Start)
	c.must(signUp("ann", "third"))
	if _, err := c.Own("first"); err == nil {
		t.Error("the first key still opens")
	}
	if own, err := c.Own("third"); err != nil || own.ID != "e2" {
		t.Errorf("the new key shows %+v, %v", own, err)
	}
}

func TestAReplacedKeyIsNotWonBackByPlaying(t *testing.T) {
	c := running(t, proto.SingleElimination, 4)
	m := won(c.Rooms()[0], 0)
	m.Score[0].ID = "the old holder"
	c.must(func(e *event.Event) error { e.Rekey(0, event.LockOf("new")); return nil })
	c.take(m)
	c.refuse("already started", func(e *event.Event) error {
		_, err := e.SignUp("P1", "the old holder", event.LockOf("theirs"))
		return err
	})
}

// The file is a double elimination of four, after one result and one award. It never changes.
func TestAnEventOfVersion1PlaysOn(t *testing.T) {
	state, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	c := &cup{t: t}
	if c.Event, err = event.Decode(string(state), 10); err != nil {
		t.Fatal(err)
	}
	c.now = c.ActiveAt
	c.want(1, proto.PairingOver, "e4")
	c.want(2, proto.PairingOver, "e2")
	if own, err := c.Own(keyOf(3)); err != nil || own.Name != "P4" || own.Match == nil || !c.Organiser.Key.Matches("organiser") {
		t.Fatalf("the keys do not open it: %+v, %v", own, err)
	}
	for c.State() == proto.TournamentRunning {
		c.take(won(c.Rooms()[0], 0))
	}
	if best := c.View().Standings[0]; best.Entrant != "e4" || best.Wins != 3 {
		t.Errorf("the best is %+v", best)
	}
}
