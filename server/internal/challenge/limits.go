package challenge

import (
	"time"

	"github.com/rowfall/rowfall/proto"
)

// Against pestering.
const (
	maxIncoming   = 5 // open at once
	afterDecline  = 2 * time.Minute
	maxUnanswered = 3 // from one player to another, in a pesterWindow
	maxSent       = 30
	pesterWindow  = 10 * time.Minute
)

// Against farming a rating with a friend, or with new guests.
const (
	maxRated    = 5 // between two players, in a ratedWindow
	ratedWindow = 24 * time.Hour
	maxGap      = 500 // between their ratings
)

func tooMany(format string, args ...any) error {
	return proto.Errorf(proto.CodeRateLimited, format, args...)
}

func notNow(format string, args ...any) error { return proto.Errorf(proto.CodeNotNow, format, args...) }

// checkSending returns the refusal for a new challenge, given all that are kept of its two players.
func checkSending(c *challenge, kept []*challenge) error {
	from, to := c.Sides[challenger], c.Sides[challenged]
	var incoming, sent, unanswered int
	for _, k := range kept {
		open := k.is(proto.ChallengeOpen) || k.is(seating)
		own, same := k.Sides[challenger].ID == from.ID, k.players() == c.players()
		switch {
		case open && own:
			return notNow("You have a challenge open. Cancel it first.")
		case open && k.players() == [2]string{to.ID, from.ID}:
			return notNow("%s has challenged you already. Answer that.", to.Name)
		case open && k.Sides[challenged].ID == to.ID:
			incoming++
		case same && k.is(proto.ChallengeDeclined) && time.Since(k.EndsAt) < afterDecline:
			return tooMany("%s has just declined. Leave it for %.0f minutes.", to.Name, afterDecline.Minutes())
		case same && !k.is(proto.ChallengeAccepted):
			unanswered++
		}
		if own && time.Since(k.EndsAt) < pesterWindow {
			sent++
		}
	}
	switch {
	case unanswered >= maxUnanswered:
		return tooMany("%s has not taken up your last %d challenges. Leave it for %.0f minutes.", to.Name, maxUnanswered, pesterWindow.Minutes())
	case sent >= maxSent:
		return tooMany("You can send at most %d challenges in %.0f minutes.", maxSent, pesterWindow.Minutes())
	case incoming >= maxIncoming:
		return notNow("%s has %d challenges waiting. Try again in a minute.", to.Name, maxIncoming)
	}
	return checkRated(c, kept)
}

// checkRated needs no second look at an acceptance, as two players have one open challenge at most.
func checkRated(c *challenge, kept []*challenge) error {
	pair, played := c.players(), 0
	for _, k := range kept {
		if k.Rated && k.is(proto.ChallengeAccepted) && (k.players() == pair || k.players() == [2]string{pair[1], pair[0]}) {
			played++
		}
	}
	if c.Rated && played >= maxRated {
		return tooMany("Two players can have at most %d rated challenges in a day. Play one that is not rated.", maxRated)
	}
	return nil
}
