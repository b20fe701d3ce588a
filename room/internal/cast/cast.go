// Package cast shows a room to those who are in it: who is sent which message
// and which board, how often, and how late. It knows sockets and seats, and
// nothing of members or of how a game is played.
package cast

import (
	"math"
	"slices"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

const second = engine.TickRate

// A Sink takes what is sent.
type Sink interface {
	// Send passes on a message, or a binary frame. The data is shared.
	Send(to uint64, data []byte, frame, unhurried bool)
	Scratch() *Scratch
}

// Scratch is space to encode in, which can serve many rooms in turn.
type Scratch struct {
	frames []byte
	board  proto.Board // the one being encoded, which would otherwise escape to the heap
}

// Reset frees the space of the frames that were sent.
func (s *Scratch) Reset() { s.frames = s.frames[:0] }

// A Game is a source of boards.
type Game interface {
	Pieces() int
	// Moved reports whether ShowPublic may have something new.
	Moved() bool
	ShowPublic(*proto.Board)
	// Owed reports whether ShowOwn has something new, and whether its player
	// could not have predicted it.
	Owed() (owed, surprise bool)
	ShowOwn(*proto.Board)
}

// A Cast is a room's live audience and, with a delay, its gallery. Where a method
// takes live, false stands for spectators, who are live too without a delay.
//
// Publish a state before anything else. Each clock is the room's.
type Cast struct {
	live    audience
	gallery *gallery
	said    int // lines of chat so far
}

func (c *Cast) audience(live bool) *audience {
	if live || c.gallery == nil {
		return &c.live
	}
	return &c.gallery.audience
}

// SetDelay opens or closes the gallery. Call it when the state gives nothing away.
func (c *Cast) SetDelay(seconds int) {
	switch {
	case seconds == 0:
		c.gallery = nil
		return
	case c.gallery == nil:
		c.gallery = &gallery{audience: audience{state: c.live.state, encoded: c.live.encoded, chat: slices.Clone(c.live.chat)}}
	}
	c.gallery.delay = seconds * second
}

// Delayed reports whether there is a gallery.
func (c *Cast) Delayed() bool { return c.gallery != nil }

// State returns the last state that was shown.
func (c *Cast) State(live bool) *proto.Room { return c.audience(live).state }

// StateSize returns the bytes of the last state that was published.
func (c *Cast) StateSize() int { return len(c.live.encoded) }

// Tick returns the round's tick as it is being shown, or 0 outside a round.
func (c *Cast) Tick(live bool, clock int) int { return c.audience(live).tick(clock) }

// Pings returns the last pings that were published, or nil.
func (c *Cast) Pings() *proto.Pings { return c.live.pings }

// Admit adds a viewer who is in no audience, and brings them up to date.
func (c *Cast) Admit(out Sink, clock int, v *Viewer, live bool) {
	c.audience(live).admit(out, clock, v)
}

// Usher takes a viewer out of an audience that is no longer theirs.
func (c *Cast) Usher(v *Viewer, live bool) {
	if v.in != c.audience(live) {
		v.Leave()
	}
}

// Publish shows a message to the live audience now, and to the gallery later.
func (c *Cast) Publish(out Sink, clock int, msg any) {
	c.live.show(out, clock, msg)
	if c.gallery != nil {
		c.gallery.hold(clock, msg)
	}
}

// Say numbers a line of chat, and publishes it. A line from the gallery is not
// held back, since somebody who watches late can give nothing away.
func (c *Cast) Say(out Sink, clock int, line *proto.Chat, live bool) {
	c.said++
	line.N = c.said
	if a := c.audience(live); a != &c.live {
		a.show(out, clock, line)
		c.live.show(out, clock, line)
		return
	}
	c.Publish(out, clock, line)
}

// Start publishes a round, with a game for each of its players in turn.
func (c *Cast) Start(out Sink, clock int, start *proto.Start, games []Game) {
	c.live.owners = make([]owner, start.Rules.Seats)
	for i, e := range start.Players {
		c.live.owners[e.Seat] = owner{game: games[i], seat: e.Seat}
	}
	c.Publish(out, clock, start)
}

// Boards publishes what has changed in the round's games by the given tick. With
// flush, no change is held back.
func (c *Cast) Boards(out Sink, clock, tick int, flush bool) {
	f, board := c.live.feed, &out.Scratch().board
	for seat := range c.live.owners {
		if g := c.live.owners[seat].game; g != nil && (g.Moved() || f.boards[seat] == nil) {
			g.ShowPublic(board)
			f.update(seat, board)
		}
	}
	if c.gallery != nil {
		c.gallery.holdFrame(clock, tick, f)
	}
	c.live.frames(out, clock, flush)
}

// BeginTick shows the gallery the messages that have waited long enough, and
// reports whether that changed what Save returns.
func (c *Cast) BeginTick(out Sink, clock int) (edited bool) {
	return c.gallery != nil && c.gallery.release(out, clock)
}

// EndTick sends the gallery its frames.
func (c *Cast) EndTick(out Sink, clock int) {
	if c.gallery != nil {
		c.gallery.frames(out, clock, false)
	}
}

// NextWork returns the first clock at which a round in which nothing happens
// could have something to send.
func (c *Cast) NextWork() int {
	if c.gallery != nil || c.live.feed.hasSlowPaces() {
		return 0
	}
	clock := math.MaxInt
	for i := range c.live.owners {
		if owedAt := c.live.owners[i].owedAt; owedAt != 0 {
			clock = min(clock, owedAt+confirmBy)
		}
	}
	return clock
}
