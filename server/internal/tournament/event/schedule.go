package event

import (
	"time"

	"github.com/rowfall/rowfall/proto"
)

const (
	day = 24 * time.Hour

	checkInFor = time.Hour // before the start

	// These count from when somebody last did anything to the event.
	unstartedFor   = 7 * day // or from its start time, if that is later
	unattendedFor  = 30 * day
	correctableFor = 7 * day
)

// Expired reports whether the event was never started, and is to be deleted.
func (e *Event) Expired(now time.Time) bool {
	return e.Bracket == nil && e.Terms.StartsAt == nil && !now.Before(e.ActiveAt.Add(unstartedFor))
}

// DueAt returns when the event next changes by itself, or zero for never.
func (e *Event) DueAt() time.Time {
	switch state, start := e.State(), e.Terms.StartsAt; {
	case e.Sealed:
		return time.Time{}
	case state == proto.TournamentOver:
		return e.ActiveAt.Add(correctableFor)
	case state == proto.TournamentRunning:
		return e.ActiveAt.Add(unattendedFor)
	case start == nil:
		return e.ActiveAt.Add(unstartedFor)
	case e.CheckIn:
		return *start
	default:
		return start.Add(-checkInFor)
	}
}

// Due reports whether [Event.Apply] has something to do by itself.
func (e *Event) Due(now time.Time) bool { return !e.Sealed && !now.Before(e.DueAt()) }

// followClock does what is due.
func (e *Event) followClock(now time.Time) {
	switch state, start := e.State(), e.Terms.StartsAt; {
	case start != nil && state == proto.TournamentSignUp && !now.Before(*start):
		if e.Start() != nil {
			// It would be unfair to the rest to start as soon as two have come.
			e.Terms.StartsAt = nil
		}
		e.ActiveAt = now
	case state == proto.TournamentRunning && e.Due(now):
		e.CutShort, e.ActiveAt = true, now
	case state == proto.TournamentOver && e.Due(now):
		e.Sealed = true
	}
	start := e.Terms.StartsAt
	e.CheckIn = e.Bracket == nil && (start == nil || !now.Before(start.Add(-checkInFor)))
}
