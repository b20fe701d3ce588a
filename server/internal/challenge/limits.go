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

// checkSending returns the refusal for a new challenge, given all that are kept of its two players.
func checkSending(c *challenge, kept []*challenge) error {
	from, to := c.Sides[challenger], c.Sides[challenged]
	var incoming, sent, unanswered int
	for _, k := range kept {
		open := k.is(proto.ChallengeOpen) || k.is(seating)
		own, same := k.Sides[challenger].ID == from.ID, k.players() == c.players()
		switch {
		case open && own:
			return proto.Refuse(proto.CodeNotNow, "challenge_open", "You have a challenge open. Cancel it first.")
		case open && k.players() == [2]string{to.ID, from.ID}:
			return proto.Refuse(proto.CodeNotNow, "challenged_already", "{name} has challenged you already. Answer that.", "name", to.Name)
		case open && k.Sides[challenged].ID == to.ID:
			incoming++
		case same && k.is(proto.ChallengeDeclined) && time.Since(k.EndsAt) < afterDecline:
			return proto.Refuse(proto.CodeRateLimited, "just_declined", "{name} has just declined. Leave it for {minutes} minutes.",
				"name", to.Name, "minutes", afterDecline.Minutes())
		case same && !k.is(proto.ChallengeAccepted):
			unanswered++
		}
		if own && time.Since(k.EndsAt) < pesterWindow {
			sent++
		}
	}
	switch {
	case unanswered >= maxUnanswered:
		return proto.Refuse(proto.CodeRateLimited, "challenges_unanswered",
			"{name} has not taken up your last {count} challenges. Leave it for {minutes} minutes.",
			"name", to.Name, "count", maxUnanswered, "minutes", pesterWindow.Minutes())
	case sent >= maxSent:
		return proto.Refuse(proto.CodeRateLimited, "too_many_challenges", "You can send at most {max} challenges in {minutes} minutes.",
			"max", maxSent, "minutes", pesterWindow.Minutes())
	case incoming >= maxIncoming:
		return proto.Refuse(proto.CodeNotNow, "challenges_waiting", "{name} has {count} challenges waiting. Try again in a minute.",
			"name", to.Name, "count", maxIncoming)
	}
	return checkRated(c, kept)
}

// checkPeople spares a person a rated match that a program's joining would leave unrated.
func (c *challenge) checkPeople() error {
	if c.Rated && (c.Sides[challenger].Program || c.Sides[challenged].Program) {
		return proto.Refuse(proto.CodeForbidden, "program_not_rated", "A challenge with a program cannot be rated.")
	}
	return nil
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
		return proto.Refuse(proto.CodeRateLimited, "too_many_rated_challenges",
			"Two players can have at most {max} rated challenges in a day. Play one that is not rated.", "max", maxRated)
	}
	return nil
}
