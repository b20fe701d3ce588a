package room

import "github.com/rowfall/rowfall/proto"

// Times are in ticks.
const (
	seatHold     = 60 * second        // how long a dropped member keeps their place
	emptyLife    = 5 * 60 * second    // how long a room lasts with nobody connected
	reservedLife = 24 * 3600 * second // the same, with reserved seats
	ratedStart   = 20 * second        // how long a rated room waits for its players to come
)

// A policy is all that differs between kinds of room. Only this file knows the
// kinds: the rest of the package asks what the policy allows.
type policy struct {
	kind kind

	// How a match starts and is played.
	alone        bool // one player makes a match, of one round and with no score or bots
	asksReady    bool // otherwise it starts once its players are there
	pausesOnDrop bool
	heedsSilence bool // a socket that is open and says nothing pauses it too
	voidRestarts bool // a void round is not worth keeping, and the next one starts at once
	extraRounds  int  // how many a match of one round may add, while its rounds are drawn

	// What a match counts for.
	rated         bool
	public        bool // its results are, even if the room is not
	earlyWalkOver bool // leaving before the first round has ended loses it too
	noShow        int  // how long a player may keep the other waiting before they lose it, or 0
	shown         bool // strangers may watch, even if the room is not public

	// Who may sit, and how long a seat is held for a player who is away.
	fixedSeats      bool // each opens to its own key, and keeps its score
	namesSeats      bool // the room's creator chose the players' names
	rotates         bool // losers make way for those who wait
	holdsSeats      bool // for as long as the room lives
	holdsInAnyPause bool // and not only in the host's own
	holdsUnattended bool // a pause holds them with no host there to end it

	// Whether there is another match.
	rematch rematch

	// How long the room lives.
	startBy    int  // the clock by which a first round must have begun, or 0
	idleLife   int  // with nobody connected
	goesIfLeft bool // at once, when its last member leaves after playing

	// Who is in charge.
	hostPasses  bool // a vacant role goes to the player who came first
	hostReferee bool // the host keeps the role while away, and watches without delay
	directed    bool // a tournament is above the host
}

type rematch int

const (
	always      rematch = iota
	untilWinner         // only after a match that nobody won
	noRematch
)

// A kind is what a room was made for, which no setting changes.
type kind struct {
	reserved, rated    bool
	friendly, standing bool
	lone               bool // it was opened for a solo run, and has had no company
	noShow             int  // only a tournament's room has one
}

func policyOf(c *Config) policy {
	return kind{
		reserved: len(c.Reserved) > 0, rated: c.Rated, friendly: c.Friendly, standing: c.Standing,
		lone: c.Settings.Solo(), noShow: c.Fixture.NoShow * second,
	}.policy(&c.Settings)
}

// under returns the policy of the same room with other settings.
func (p *policy) under(s *proto.Settings) policy { return p.kind.policy(s) }

func (p *policy) withLone(lone bool, s *proto.Settings) policy {
	k := p.kind
	k.lone = lone
	return k.policy(s)
}

func (k kind) policy(s *proto.Settings) policy {
	p := policy{
		kind: k, asksReady: true, pausesOnDrop: s.PauseOnDrop, rotates: s.WinnerStays,
		idleLife: emptyLife, hostPasses: true,
	}
	if s.Refereed {
		p.hostReferee, p.holdsInAnyPause = true, true
	}
	if s.Solo() {
		p.alone, p.voidRestarts = true, true
		p.pausesOnDrop, p.heedsSilence = true, true
		p.holdsUnattended, p.goesIfLeft = true, true
		p.shown = k.lone
	}
	if k.reserved {
		p.fixedSeats, p.holdsSeats, p.namesSeats = true, true, true
		p.rotates, p.hostPasses, p.goesIfLeft = false, false, false
		p.rematch, p.idleLife = untilWinner, reservedLife
	}
	if k.noShow > 0 {
		p.noShow, p.earlyWalkOver, p.directed = k.noShow, true, true
		p.extraRounds = 3 // it needs a winner, but two who only sit there would draw for ever
	}
	if k.rated {
		p.rated, p.public, p.earlyWalkOver = true, true, true
		p.asksReady, p.holdsSeats, p.namesSeats = false, false, false
		p.rematch, p.idleLife, p.startBy = noRematch, emptyLife, ratedStart
		p.shown = true
	}
	if k.friendly {
		p.holdsSeats, p.namesSeats, p.shown = false, false, true
		p.rematch, p.idleLife = always, emptyLife
	}
	if k.standing {
		p.holdsUnattended, p.goesIfLeft, p.idleLife = false, false, never
	}
	return p
}

// allowsRematch reports whether a match may follow the given one.
func (p *policy) allowsRematch(last *match) bool {
	switch p.rematch {
	case untilWinner:
		return len(last.winners) == 0
	case noRematch:
		return !last.over
	default:
		return true
	}
}
