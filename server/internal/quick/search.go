package quick

import (
	"context"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/route"
)

// Search welcomes a visitor, and puts them in the queue. It replaces any other
// search by the same player. One who has a match to finish is sent back to it.
func (q *Queue) Search(v *hub.Visitor, join *proto.Join) (*Ticket, error) {
	if v.Barred != nil {
		return nil, v.Barred
	}
	name, err := v.Name(join.Name)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), route.StoreTimeout)
	defer cancel()
	rated, err := q.Ratings.Of(ctx, v.Who.ID)
	if err != nil {
		return nil, err
	}
	unfinished, err := q.Hub.RatedMatch(ctx, v.Who.ID)
	if err != nil {
		return nil, err
	}
	// Their room would refuse them too, but only once an opponent was waiting in it.
	if err := q.Settings.CheckEngine(join.RulesVersion); err != nil && unfinished == "" {
		return nil, err
	}
	v.Socket.Send(proto.Encode(&proto.Welcome{ID: v.Who.ID, Token: v.Who.Key, Role: proto.RolePlayer, Name: name}), false)
	t := &Ticket{id: v.Who.ID, name: name, naming: v.Name, rating: rated.Rating, from: v.Who.From, socket: v.Socket, program: join.Program}
	if unfinished != "" {
		t.queue = q
		t.send(&proto.Matched{Code: unfinished})
		return t, nil
	}
	q.enter(t)
	return t, nil
}
