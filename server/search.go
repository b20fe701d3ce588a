package server

import (
	"context"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/quick"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/text"
)

// search puts a visitor in the quick-match queue.
func (s *server) search(v hub.Visitor, join *proto.Join) (participant, error) {
	if v.Barred != nil {
		return nil, v.Barred
	}
	entry, err := s.hub.Identify(v, join)
	if err != nil {
		return nil, err
	}
	name, err := text.Name(join.Name)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	rating, err := s.store.Rating(ctx, entry.ID)
	if err != nil {
		return nil, err
	}
	v.Socket.Send(proto.Encode(&proto.Welcome{ID: entry.ID, Token: entry.Token, Role: proto.RolePlayer, Name: name}), false)
	ticket := &quick.Ticket{Contestant: store.Contestant{ID: entry.ID, Name: name}, Rating: rating.Value, From: v.From, Socket: v.Socket}
	s.queue.Enter(ticket)
	return ticket, nil
}

func (s *server) createRated(ctx context.Context, order hub.Order) (hub.Keys, *proto.Error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	keys, err := s.hub.Create(ctx, order)
	if err != nil {
		return keys, s.explain(err)
	}
	return keys, nil
}

func (s *server) pairsHere() bool { return s.node == nil || s.node.Pairer() == s.node.ID }
