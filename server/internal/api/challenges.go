package api

import (
	"cmp"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/challenge"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/route"
)

// Challenges serves the challenges between players.
type Challenges struct {
	Desk    *challenge.Desk
	Limits  *limit.Table
	Serving func() error // as in About
}

// List answers with the caller's.
func (a *Challenges) List(r *route.Request) (proto.ChallengeList, error) {
	return proto.ChallengeList{Challenges: a.Desk.Of(r.Context(), r.Caller)}, nil
}

// Send opens one.
func (a *Challenges) Send(r *route.Request) (proto.Challenge, error) {
	var asked proto.NewChallenge
	if err := cmp.Or(r.ReadJSON(&asked), a.Limits.Spend(r.Caller.From, limit.Challenge)); err != nil {
		return proto.Challenge{}, err
	}
	return a.Desk.Send(r.Context(), r.Caller, asked)
}

// Accept opens its room, and answers with the caller's way in.
func (a *Challenges) Accept(r *route.Request) (proto.Challenge, error) {
	var as proto.Acceptance
	if err := cmp.Or(a.Serving(), r.ReadJSON(&as)); err != nil {
		return proto.Challenge{}, err
	}
	return a.Desk.Accept(r.Context(), r.Caller, r.PathID().String(), as)
}

// Decline turns down one that the caller was sent.
func (a *Challenges) Decline(r *route.Request) error {
	return a.Desk.Decline(r.Context(), r.PathID().String(), r.Caller.ID)
}

// Cancel takes back one that the caller sent.
func (a *Challenges) Cancel(r *route.Request) error {
	return a.Desk.Cancel(r.Context(), r.PathID().String(), r.Caller.ID)
}
