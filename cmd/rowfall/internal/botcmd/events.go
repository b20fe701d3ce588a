package botcmd

import (
	"fmt"
	"slices"
	"time"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/botcmd/tbp"
	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

func (p *player) handle(e event) error {
	switch m := e.message.(type) {
	case *proto.Room:
		return p.onRoom(m)
	case *proto.Start:
		return p.onStart(m)
	case *proto.Result:
		return p.onResult(m)
	case *proto.Frame:
		if p.round != nil && e.own != nil {
			p.round.confirm(e.own)
		}
	case *proto.Pong:
		p.conn.clock.pong(m, time.Now())
	case *proto.Error:
		p.say("The server says %q.", m.Message)
	}
	return nil
}

func (p *player) onRoom(room *proto.Room) error {
	p.room, p.resend = *room, p.resend || room.Phase != proto.Playing
	seat := slices.IndexFunc(room.Players, func(other proto.Player) bool { return other.ID == p.id })
	switch {
	case room.Decided:
		p.say("The room's match is decided.")
		return errDone
	case seat < 0:
		p.waitFor("a seat")
	case room.Phase == proto.Lobby:
		if err := p.supports(&room.Settings); err != nil {
			return err
		}
		if p.waitFor("the match to start"); !room.Players[seat].Ready {
			p.conn.send(&proto.Ready{Ready: true})
		}
	}
	return nil
}

func (p *player) waitFor(what string) {
	if p.status != what {
		p.status = what
		p.say("Waiting for %s.", what)
	}
}

func (p *player) supports(s *proto.Settings) error {
	if p.adviser == nil {
		return nil
	}
	return tbp.Supports(&s.Rules)
}

func (p *player) onStart(start *proto.Start) error {
	switch {
	case start.Seat == nil:
		p.round = nil
	case p.round == nil || p.round.id != start.Round:
		p.round, p.status = &round{id: start.Round, rules: start.Rules.Rules}, ""
		p.say("Playing round %d.", p.played+1)
		return p.supports(&start.Rules)
	}
	return nil
}

func (p *player) onResult(result *proto.Result) error {
	i := slices.IndexFunc(result.Standings, func(s proto.Standing) bool { return s.ID == p.id })
	if p.round == nil || p.round.id != result.Round || i < 0 {
		return nil
	}
	if p.round = nil; result.Void {
		p.say("The round was called off.")
		return nil
	}
	p.played++
	s := result.Standings[i]
	verdict := fmt.Sprintf("Took place %d of %d in", s.Place, len(result.Standings))
	if slices.Contains(result.Winners, s.Seat) {
		verdict = "Won"
	}
	p.say("%s round %d: %d pieces, %d lines and %d rows sent in %d s.",
		verdict, p.played, s.Pieces, s.Lines, s.Sent, s.Ticks/engine.TickRate)
	if p.played == p.rounds {
		return errDone
	}
	return nil
}
