package event_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

// merge is what a page does with an answer.
func merge(had, news *proto.Tournament) *proto.Tournament {
	t := *news
	t.Since, t.Matches = 0, slices.Clone(had.Matches)
	if t.Entrants == nil {
		t.Entrants = had.Entrants
	}
	if t.Standings == nil {
		t.Standings = had.Standings
	}
	for _, m := range news.Matches {
		if i := slices.IndexFunc(t.Matches, func(old proto.TournamentMatch) bool { return old.ID == m.ID }); i >= 0 {
			t.Matches[i] = m
		} else {
			t.Matches = append(t.Matches, m)
		}
	}
	return &t
}

// meddle returns something that an organiser, an entrant or a room may do, sensible or not.
func meddle(t *rapid.T, c *cup, rooms []event.Room) func(*event.Event) error {
	view := c.View()
	m, entrant := rapid.SampledFrom(view.Matches).Draw(t, "match"), rapid.IntRange(0, len(view.Entrants)-1).Draw(t, "entrant")
	r, seat := rapid.SampledFrom(rooms).Draw(t, "room"), rapid.IntRange(0, 1).Draw(t, "seat")
	status := rapid.SampledFrom([]proto.EntrantStatus{proto.EntrantCheckedIn, proto.EntrantDisqualified}).Draw(t, "status")
	return rapid.SampledFrom([]func(*event.Event) error{
		func(e *event.Event) error { e.Take(won(r, seat), c.now); return nil },
		rule(m.ID, proto.Ruling{Winner: m.Sides[seat].Entrant}),
		rule(m.ID, proto.Ruling{Replay: true}),
		func(e *event.Event) error { return e.Hold(m.Stage, seat == 0) },
		func(e *event.Event) error { return e.Withdraw(entrant) },
		func(e *event.Event) error { return e.SetStatus(entrant, status) },
		func(e *event.Event) error { e.Lost(&r); return nil },
	}).Draw(t, "deed")
}

func checkRooms(t *rapid.T, c *cup) {
	seated := map[string]bool{}
	for _, r := range c.Rooms() {
		if orders := c.Orders(r.Fixture.Fixture, c.now); orders.Close != nil {
			t.Fatalf("the room of %s is wanted, and told to close", r.Fixture.Match)
		}
		for _, seat := range r.Reserved {
			if seated[seat.Name] {
				t.Fatalf("%s has two matches at once", seat.Name)
			}
			seated[seat.Name] = true
		}
	}
	for i, en := range c.View().Entrants {
		own, _ := c.Own(keyOf(i))
		if (own.Match != nil) != seated[en.Name] || seated[en.Name] && en.Status != proto.EntrantCheckedIn {
			t.Fatalf("%+v has a seat: %v", own, seated[en.Name])
		}
	}
}

func TestWhateverIsDoneAnEventStaysWholeAndCanBeFinished(t *testing.T) {
	for _, format := range []proto.TournamentFormat{proto.SingleElimination, proto.DoubleElimination, proto.RoundRobin, proto.Swiss} {
		t.Run(string(format), rapid.MakeCheck(func(t *rapid.T) {
			c := running(t, format, rapid.IntRange(2, 7).Draw(t, "entrants"))
			views, rooms := []*proto.Tournament{c.View()}, c.Rooms()
			for range rapid.IntRange(0, 25).Draw(t, "steps") {
				c.wait(time.Minute)
				if err := c.try(meddle(t, c, rooms)); err != nil && !errors.As(err, new(*proto.Error)) {
					t.Fatalf("%v is no refusal", err)
				}
				c.openRooms()
				checkRooms(t, c)
				view := c.View()
				had := rapid.SampledFrom(views).Draw(t, "page")
				if got := merge(had, c.Stamps.Since(view, had.Revision)); !reflect.DeepEqual(got, view) {
					t.Fatalf("a page from revision %d shows\n%+v, want\n%+v", had.Revision, got, view)
				}
				views, rooms = append(views, view), append(c.Rooms(), rooms...)
			}
			for _, stage := range c.View().Stages {
				_ = c.try(func(e *event.Event) error { return e.Hold(stage.ID, false) }) // it may be over
			}
			for c.State() == proto.TournamentRunning {
				if len(c.Rooms()) == 0 {
					t.Fatalf("it is stuck: %+v", c.View().Matches)
				}
				c.take(won(c.Rooms()[0], 1))
			}
		}))
	}
}

func TestACopyShowsWhatIsStoredAndOutlastsLaterChanges(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		format := rapid.SampledFrom([]proto.TournamentFormat{proto.SingleElimination, proto.DoubleElimination, proto.RoundRobin, proto.Swiss}).Draw(rt, "format")
		c := running(rt, format, rapid.IntRange(2, 7).Draw(rt, "entrants"))
		rooms := c.Rooms()
		for range rapid.IntRange(1, 25).Draw(rt, "steps") {
			state, copied, original := c.Encode(), c.Copy(c.Revision), c.Event
			stored, err := event.Decode(state, c.Revision)
			if err != nil {
				rt.Fatal(err)
			}
			deed := meddle(rt, c, rooms)
			_ = c.try(deed) // a refusal is as good
			if c.Event != original {
				_, _ = original.Apply(c.now, deed)
			}
			if copied.Encode() != state || !reflect.DeepEqual(copied.View(), stored.View()) {
				rt.Fatalf("the copy shows\n%+v, want\n%+v", copied.View(), stored.View())
			}
			c.openRooms()
			rooms = append(c.Rooms(), rooms...)
		}
	})
}
