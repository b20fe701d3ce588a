package botcmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
)

const (
	reconnectEvery = time.Second
	reconnectFor   = time.Minute
)

// errDone ends a player that has nothing more to play.
var errDone = errors.New("done")

// A player is one member of a room, over as many connections as it takes.
type player struct {
	out     io.Writer
	link    string
	join    proto.Join
	level   int
	rounds  int      // how many to play, or 0 for no limit
	adviser *adviser // nil for the built-in bot

	id     string
	conn   *connection
	room   proto.Room
	round  *round // the one that it plays, or nil
	resend bool   // the server may have missed or ignored inputs
	status string // what it last said that it waits for
	played int    // rounds
}

func (p *player) say(format string, args ...any) { fmt.Fprintf(p.out, format+"\n", args...) }

func (p *player) run(ctx context.Context) error {
	err := p.connect(ctx)
	if refusal, ok := errors.AsType[*proto.Error](err); ok && refusal.Code == proto.CodeBadName {
		return fmt.Errorf("cannot join as %.80q: %w Choose one with --name", p.join.Name, err)
	} else if err != nil {
		return fmt.Errorf("cannot join: %w", err)
	}
	for {
		err := p.play(ctx)
		p.conn.leave()
		switch {
		case errors.Is(err, errDone), ctx.Err() != nil:
			p.say("Left the room.")
			return nil
		case !errors.Is(err, errLost):
			return err
		}
		p.say("Lost the connection. Trying to get back in.")
		if err := p.reconnect(ctx); err != nil {
			return fmt.Errorf("cannot join again: %w", err)
		}
	}
}

func (p *player) connect(ctx context.Context) error {
	conn, welcome, err := connect(ctx, p.link, p.join)
	if err != nil {
		return err
	}
	p.conn, p.room, p.resend = conn, proto.Room{}, true
	if welcome.Token == "" {
		conn.leave()
		return errors.New("a watch link has no seat: use the room's invite link")
	}
	p.id, p.join.Token = welcome.ID, welcome.Token
	p.say("Joined as %q.", welcome.Name)
	return nil
}

func (p *player) reconnect(ctx context.Context) error {
	for deadline := time.Now().Add(reconnectFor); ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(reconnectEvery):
		}
		err := p.connect(ctx)
		refusal, refused := errors.AsType[*proto.Error](err)
		final := refused && refusal.Code != proto.CodeUnavailable && refusal.Code != proto.CodeRateLimited
		if err == nil || final || time.Now().After(deadline) {
			return err
		}
	}
}

// play serves one connection, and returns why it stopped.
func (p *player) play(ctx context.Context) (err error) {
	ticks, pings := time.Tick(time.Second/engine.TickRate), time.Tick(pingEvery)
	p.conn.send(p.conn.clock.ping(time.Now()))
	for err == nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case e, open := <-p.conn.events:
			if !open {
				return p.conn.err
			}
			err = p.handle(e)
		case <-pings:
			p.conn.send(p.conn.clock.ping(time.Now()))
		case <-ticks:
			err = p.tick(ctx)
		}
	}
	return err
}

// tick sends the inputs that are due, and plans the next piece.
func (p *player) tick(ctx context.Context) error {
	r, timing := p.round, p.room.Round
	if r == nil || !r.live() || timing == nil || timing.ID != r.id || p.room.Phase != proto.Playing {
		if p.adviser != nil {
			return p.adviser.rest()
		}
		return nil
	}
	now, synced := p.conn.clock.tick(timing, time.Now())
	if !synced {
		return nil
	}
	inputs := r.due(now)
	if p.resend {
		inputs, p.resend = r.unconfirmed, false
	}
	for i := range inputs {
		p.conn.send(&inputs[i])
	}

	g, ok := r.unplanned(now)
	if !ok {
		return nil
	}
	if p.adviser == nil {
		r.follow(g, bot.Plan(g, p.level))
		return nil
	}
	moves, err := p.adviser.plan(ctx, g)
	r.follow(g, moves)
	return err
}
