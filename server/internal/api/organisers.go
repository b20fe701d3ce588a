package api

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

// The endpoints in this file are for a tournament's organiser.

var errNotOrganiser = proto.Refuse(proto.CodeWrongKey, "wrong_organiser_key", "That is not the key of this tournament's organiser.")

// Organiser refuses a caller who has not the organiser's key.
func (a *Tournaments) Organiser(r *route.Request) error {
	t, err := a.look(r, pollAge)
	if err == nil && !t.Organiser.Key.Matches(r.Caller.Key) {
		return errNotOrganiser
	}
	return err
}

// organise makes a change, and answers with the tournament.
func (a *Tournaments) organise(r *route.Request, do func(*event.Event) error) (*proto.Tournament, error) {
	if err := a.edit(r, do); err != nil {
		return nil, err
	}
	t, err := a.Book.Get(r.Context(), tournamentID(r), 0)
	if err != nil {
		return nil, err
	}
	return t.Public, nil
}

// organiseBy is organise for a request with a body.
func organiseBy[Asked any](a *Tournaments, r *route.Request, do func(*event.Event, Asked) error) (*proto.Tournament, error) {
	var asked Asked
	body, err := r.ReadLongBody(maxList)
	if err := cmp.Or(err, route.DecodeJSON(body, &asked)); err != nil {
		return nil, err
	}
	return a.organise(r, func(e *event.Event) error { return do(e, asked) })
}

// Terms changes those that the request names.
func (a *Tournaments) Terms(r *route.Request) (*proto.Tournament, error) {
	body, err := r.ReadBody()
	if err != nil {
		return nil, err
	}
	return a.organise(r, func(e *event.Event) error {
		asked := proto.NewTournament{TournamentTerms: e.Terms}
		if at := asked.StartsAt; at != nil {
			asked.StartsAt = new(*at) // or decoding would write through to the event
		}
		if err := cmp.Or(decodeTerms(body, &asked), a.Conduct.Words.Check(asked.Name)); err != nil {
			return err
		}
		if asked.Entrants != nil {
			return proto.Refuse(proto.CodeBadMessage, "entrants_not_terms", "entrants are not among the terms: add them to the list")
		}
		return e.SetTerms(&asked, time.Now())
	})
}

// List adds names for their owners to claim.
func (a *Tournaments) List(r *route.Request) (*proto.Tournament, error) {
	return organiseBy(a, r, func(e *event.Event, asked proto.EntrantList) error {
		return cmp.Or(a.checkNames(asked.Entrants), e.List(asked.Entrants, nil))
	})
}

// Seed orders the entrants.
func (a *Tournaments) Seed(r *route.Request) (*proto.Tournament, error) {
	var asked proto.Seeding
	t, err := a.look(r, 0)
	if err := cmp.Or(err, r.ReadJSON(&asked)); err != nil {
		return nil, err
	}
	order := asked.Order
	switch {
	case asked.By == "hand":
	case asked.By != "rating" && asked.By != "random":
		err = proto.Refuse(proto.CodeBadMessage, "bad_seeding", `by must be hand, rating or random, not "{value}"`, "value", asked.By)
	case order != nil:
		err = proto.Refuse(proto.CodeBadMessage, "order_not_by_hand", "order is for seeding by hand")
	case asked.By == "rating":
		order, err = a.byRating(r, t.Entrants)
	default:
		for _, i := range rand.Perm(len(t.Entrants)) {
			order = append(order, t.Entrants[i].ID)
		}
	}
	if err != nil {
		return nil, err
	}
	return a.organise(r, func(e *event.Event) error { return e.Seed(order) })
}

// byRating returns the ids of the entrants who have a rating, best first.
func (a *Tournaments) byRating(r *route.Request, entrants []event.Entrant) (order []string, _ error) {
	ratings := map[string]proto.Rating{}
	for _, en := range entrants {
		rated, err := a.Ratings.Of(r.Context(), en.Player)
		if err != nil {
			return nil, err
		}
		if rated.Matches > 0 {
			order, ratings[en.ID] = append(order, en.ID), rated
		}
	}
	slices.SortStableFunc(order, func(a, b string) int { return cmp.Compare(ratings[b].Rating, ratings[a].Rating) })
	return order, nil
}

// Start draws the bracket.
func (a *Tournaments) Start(r *route.Request) (*proto.Tournament, error) {
	return a.organise(r, (*event.Event).Start)
}

// End stops the tournament as it stands.
func (a *Tournaments) End(r *route.Request) (*proto.Tournament, error) {
	return a.organise(r, (*event.Event).End)
}

// Hold holds the path's stage, or lets it go.
func (a *Tournaments) Hold(r *route.Request) (*proto.Tournament, error) {
	type hold struct {
		Held *bool `json:"held"`
	}
	return organiseBy(a, r, func(e *event.Event, asked hold) error {
		if asked.Held == nil {
			return proto.Refuse(proto.CodeBadMessage, "held_missing", "held must be true or false")
		}
		return e.Hold(r.PathValue("stage"), *asked.Held)
	})
}

// Feature sets what the caster view shows.
func (a *Tournaments) Feature(r *route.Request) (*proto.Tournament, error) {
	return organiseBy(a, r, (*event.Event).Feature)
}

func (a *Tournaments) overrule(r *route.Request, consent proto.Consent, do func(*event.Event) error) (undone proto.Undone, err error) {
	if err = a.Limits.Spend(r.Caller.From, limit.Edit); err == nil {
		undone.Undoes, err = a.Book.Overrule(r.Context(), tournamentID(r), r.PathValue("match"), consent, do)
	}
	return undone, err
}

// Rule awards or corrects the path's match.
func (a *Tournaments) Rule(r *route.Request) (proto.Undone, error) {
	var asked proto.Ruling
	if err := r.ReadJSON(&asked); err != nil {
		return proto.Undone{}, err
	}
	return a.overrule(r, asked.Consent, func(e *event.Event) error { return e.Rule(r.PathValue("match"), &asked) })
}

// toEntrant applies a change to the path's entrant.
func toEntrant(r *route.Request, do func(*event.Event, int) error) func(*event.Event) error {
	return func(e *event.Event) error {
		i, err := e.Entrant(r.PathValue("entrant"))
		if err != nil {
			return err
		}
		return do(e, i)
	}
}

// ChangeEntrant changes a name, a status or both.
func (a *Tournaments) ChangeEntrant(r *route.Request) (proto.Undone, error) {
	var asked proto.EntrantChange
	if err := r.ReadJSON(&asked); err != nil {
		return proto.Undone{}, err
	}
	return a.overrule(r, asked.Consent, toEntrant(r, func(e *event.Event, i int) (err error) {
		if asked.Name != nil {
			err = cmp.Or(a.Conduct.Words.Check(*asked.Name), e.Rename(i, *asked.Name))
		}
		if asked.Status != nil {
			err = cmp.Or(err, e.SetStatus(i, *asked.Status))
		}
		return err
	}))
}

// Rekey gives an entrant a new key.
func (a *Tournaments) Rekey(r *route.Request) (entered proto.EntrantKey, err error) {
	key := secret.NewKey()
	err = a.edit(r, toEntrant(r, func(e *event.Event, i int) error {
		e.Rekey(i, event.LockOf(key))
		entered = a.entrantKey(r, e, &e.Entrants[i], key)
		return nil
	}))
	return entered, err
}

// Remove takes an entrant off the list.
func (a *Tournaments) Remove(r *route.Request) error {
	return a.edit(r, toEntrant(r, (*event.Event).Remove))
}

// Referee answers with the way into a match's room, as its host.
func (a *Tournaments) Referee(r *route.Request) (way proto.RefereeKey, _ error) {
	t, err := a.look(r, 0)
	if err == nil {
		way.Code, err = t.Code(r.PathValue("match"))
	}
	way.HostKey = event.RoomKey(r.Caller.Key)
	return way, err
}

// Delete removes the tournament.
func (a *Tournaments) Delete(r *route.Request) error {
	return a.Book.Delete(r.Context(), tournamentID(r))
}
