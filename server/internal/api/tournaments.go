package api

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/conduct"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/rating"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/tournament"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

const (
	// pollAge is how old the answer to a page that polls may be.
	pollAge = 500 * time.Millisecond
	// maxList holds the longest list of the longest names, however they are escaped.
	maxList = 256 << 10
)

// Tournaments serves everybody who has to do with one.
type Tournaments struct {
	Book    *tournament.Book
	Ratings rating.Book
	Limits  *limit.Table
	Edge    *network.Edge
	Conduct *conduct.Rules
}

func tournamentID(r *route.Request) string { return tournament.ReadID(r.PathValue("id")) }

// look returns the path's tournament. While the database is down, that is as it was last seen.
func (a *Tournaments) look(r *route.Request, maxAge time.Duration) (*tournament.Snapshot, error) {
	id := tournamentID(r)
	if !a.Book.Shelved(id) {
		if err := a.Limits.Spend(r.Caller.From, limit.Costly); err != nil {
			return nil, err
		}
	}
	t, err := a.Book.Get(r.Context(), id, maxAge)
	if t == nil {
		return nil, err
	}
	return t, nil
}

func (a *Tournaments) edit(r *route.Request, do func(*event.Event) error) error {
	if err := a.Limits.Spend(r.Caller.From, limit.Edit); err != nil {
		return err
	}
	return a.Book.Edit(r.Context(), tournamentID(r), do)
}

func (a *Tournaments) link(r *route.Request, id string) string {
	base, _ := a.Edge.BaseURL(r.Request)
	return base + "/t/" + id
}

func (a *Tournaments) entrantKey(r *route.Request, e *event.Event, en *event.Entrant, key string) proto.EntrantKey {
	return proto.EntrantKey{ID: en.ID, Name: en.Name, Key: key, URL: a.link(r, e.ID) + "#entrant=" + key}
}

// decodeTerms tries the time first, as the library's error for one names no field.
func decodeTerms(body []byte, into *proto.NewTournament) error {
	var start struct {
		At *string `json:"starts_at"`
	}
	if err := route.DecodeJSON(body, &start); err != nil {
		return err
	}
	if start.At != nil && new(time.Time).UnmarshalText([]byte(*start.At)) != nil {
		return proto.Refuse(proto.CodeBadSettings, "bad_start_time",
			`starts_at must be a time with its zone, such as 2027-03-05T19:00:00+01:00, not "{value}"`, "value", *start.At)
	}
	return route.DecodeJSON(body, into)
}

// checkNames is for names that an organiser gives, which may be anybody's.
func (a *Tournaments) checkNames(entrants []proto.NewEntrant) error {
	for _, e := range entrants {
		if err := a.Conduct.Words.Check(e.Name); err != nil {
			return err
		}
	}
	return nil
}

// Create makes a tournament, and answers with its keys and links.
func (a *Tournaments) Create(r *route.Request) (*proto.CreatedTournament, error) {
	asked := proto.NewTournament{TournamentTerms: proto.TournamentTerms{NoShowSeconds: event.DefaultNoShowSeconds}}
	body, err := r.ReadLongBody(maxList)
	if err := cmp.Or(err, decodeTerms(body, &asked), a.Conduct.Say(&r.Caller, asked.Name), a.checkNames(asked.Entrants)); err != nil {
		return nil, err
	}
	id, key := tournament.NewID(), secret.NewKey()
	link := a.link(r, id)
	created := &proto.CreatedTournament{ID: id, URL: link, OrganiserKey: key, OrganiserURL: link + "#organiser=" + key, Entrants: []proto.EntrantKey{}}
	return created, a.Book.Create(r.Context(), event.New(id, event.LockOf(key)), r.Caller.From, func(e *event.Event) error {
		if err := e.SetTerms(&asked, time.Now()); err != nil {
			return err
		}
		var keys []string
		var locks []event.Lock
		for i := range asked.Entrants {
			keys = append(keys, secret.NewKey())
			locks = append(locks, event.LockOf(keys[i]))
		}
		err := e.List(asked.Entrants, locks)
		for i := range e.Entrants {
			created.Entrants = append(created.Entrants, a.entrantKey(r, e, &e.Entrants[i], keys[i]))
		}
		return err
	})
}

// Get answers with a tournament, or with what has changed in it.
func (a *Tournaments) Get(r *route.Request) (http.Handler, error) {
	since, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("since"), "0"))
	if err != nil || since < 0 {
		return nil, proto.Refuse(proto.CodeBadMessage, "bad_revision", `since must be the "revision" of an earlier answer.`)
	}
	t, err := a.look(r, pollAge)
	if since == 0 || t != nil && t.Revision < since { // another node may have told them more
		t, err = a.look(r, 0)
	}
	if err != nil {
		return nil, err
	}
	return t.Since(since), nil
}

// Standings answers with them as a file.
func (a *Tournaments) Standings(r *route.Request) (route.File, error) {
	t, err := a.look(r, 0)
	if err != nil {
		return route.File{}, err
	}
	return route.File{Name: "standings-" + t.ID + ".csv", Kind: "text/csv; charset=utf-8", Data: t.Standings()}, nil
}

// SignUp enters the caller under a name.
func (a *Tournaments) SignUp(r *route.Request) (entered proto.EntrantKey, err error) {
	var asked proto.NewEntrant
	if err := r.ReadJSON(&asked); err != nil {
		return entered, err
	}
	if _, err := a.Conduct.Allow(r.Caller.ID, asked.Name); err != nil {
		return entered, err
	}
	key := secret.NewKey()
	err = a.edit(r, func(e *event.Event) error {
		en, err := e.SignUp(asked.Name, r.Caller.ID, event.LockOf(key))
		if err == nil {
			entered = a.entrantKey(r, e, en, key)
		}
		return err
	})
	return entered, err
}

// Own answers an entrant with their entry, and the way to their match.
func (a *Tournaments) Own(r *route.Request) (*proto.OwnEntry, error) {
	t, err := a.look(r, 0)
	if err != nil {
		return nil, err
	}
	return t.Own(r.Caller.Key)
}

// CheckIn checks the caller in.
func (a *Tournaments) CheckIn(r *route.Request) error {
	return a.asEntrant(r, (*event.Event).CheckInEntrant)
}

// Withdraw takes the caller out.
func (a *Tournaments) Withdraw(r *route.Request) error {
	return a.asEntrant(r, (*event.Event).Withdraw)
}

func (a *Tournaments) asEntrant(r *route.Request, do func(*event.Event, int) error) error {
	return a.edit(r, func(e *event.Event) error {
		i, err := e.Holder(r.Caller.Key)
		if err != nil {
			return err
		}
		return do(e, i)
	})
}
