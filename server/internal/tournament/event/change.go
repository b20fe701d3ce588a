package event

import (
	"reflect"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
)

// A Change is how an event looked before and after something was done to it.
type Change struct{ Before, After *proto.Tournament }

// Apply is the only way to change an event: it runs do, and then all that follows
// from that or from the time. The event is to be stored as its next revision.
func (e *Event) Apply(now time.Time, do func(*Event) error) (Change, error) {
	c := Change{Before: e.applied}
	if c.Before == nil {
		c.Before = e.View()
	}
	if err := do(e); err != nil {
		return c, err
	}
	e.followClock(now)
	if e.Bracket != nil {
		e.arrangeSittings(now)
	}
	e.Revision++
	c.After = e.View()
	e.applied = c.After
	e.Stamps.mark(c)
	return c, nil
}

// Undone returns the ids of the matches that lost a result or an open room.
func (c Change) Undone() []string {
	undone := []string{}
	for i, was := range c.Before.Matches {
		now := &c.After.Matches[i]
		lostRoom := was.State == proto.PairingReady && now.WatchKey != was.WatchKey
		if lostRoom || contested(&was) && !sameResult(&was, now) {
			undone = append(undone, was.ID)
		}
	}
	return undone
}

// Readied returns the matches whose rooms have opened.
func (c Change) Readied() []proto.TournamentMatch {
	return c.matches(func(was, now *proto.TournamentMatch) bool { return now.WatchKey != "" && now.WatchKey != was.WatchKey })
}

// Decided returns the matches that have a new result, byes aside.
func (c Change) Decided() []proto.TournamentMatch {
	return c.matches(func(was, now *proto.TournamentMatch) bool { return contested(now) && !sameResult(was, now) })
}

// Concluded reports whether the event has ended, or has other places than it ended with.
func (c Change) Concluded() bool {
	samePlace := func(a, b proto.Placing) bool { return a.Entrant == b.Entrant && a.Place == b.Place }
	return c.After.State == proto.TournamentOver &&
		(c.Before.State != proto.TournamentOver || !slices.EqualFunc(c.Before.Standings, c.After.Standings, samePlace))
}

func (c Change) matches(wanted func(was, now *proto.TournamentMatch) bool) (found []proto.TournamentMatch) {
	for i := range c.After.Matches {
		if now := &c.After.Matches[i]; wanted(c.was(i), now) {
			found = append(found, *now)
		}
	}
	return found
}

// was returns a zero match for one that has just been drawn.
func (c Change) was(i int) *proto.TournamentMatch {
	if i < len(c.Before.Matches) {
		return &c.Before.Matches[i]
	}
	return &proto.TournamentMatch{}
}

func contested(m *proto.TournamentMatch) bool {
	return m.State == proto.PairingOver && len(m.Entrants) == 2
}

func sameResult(a, b *proto.TournamentMatch) bool {
	return a.State == b.State && a.Winner == b.Winner && slices.Equal(a.Sides, b.Sides)
}

// Stamps hold the revision at which each large part of the view last changed, so
// that any node can tell a page what is new.
type Stamps struct {
	Entrants  int   `json:"entrants"`
	Standings int   `json:"standings"`
	Matches   []int `json:"matches"`
}

func (s *Stamps) mark(c Change) {
	revision := c.After.Revision
	if !slices.Equal(c.Before.Entrants, c.After.Entrants) {
		s.Entrants = revision
	}
	if !slices.Equal(c.Before.Standings, c.After.Standings) {
		s.Standings = revision
	}
	s.Matches = append(s.Matches, make([]int, len(c.After.Matches)-len(s.Matches))...)
	for i := range c.After.Matches {
		if !reflect.DeepEqual(c.was(i), &c.After.Matches[i]) {
			s.Matches[i] = revision
		}
	}
}

// Since returns what has changed in the event's view after a revision.
func (s *Stamps) Since(view *proto.Tournament, revision int) *proto.Tournament {
	t := *view
	t.Since, t.Matches = revision, []proto.TournamentMatch{}
	if s.Entrants <= revision {
		t.Entrants = nil
	}
	if s.Standings <= revision {
		t.Standings = nil
	}
	for i, stamp := range s.Matches {
		if stamp > revision {
			t.Matches = append(t.Matches, view.Matches[i])
		}
	}
	return &t
}
