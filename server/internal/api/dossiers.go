package api

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/text"
)

const maxFound = 50

// Dossiers is what moderators can see of players, and do to them.
type Dossiers struct {
	Store    *store.Store
	Accounts *account.Book
	Hub      *hub.Hub
	Journal  *Journal
}

// everybody returns the names, by id, of the stored players and of those in a seat now.
func (a *Dossiers) everybody(r *route.Request, wanted func(id, name string) bool) (map[string]string, error) {
	names := map[string]string{}
	add := func(id, name string) {
		if wanted(id, name) {
			names[id] = cmp.Or(names[id], name)
		}
	}
	err := a.Store.EachPlayer(r.Context(), add)
	if err != nil {
		return nil, err
	}
	rooms, err := a.Store.Rooms(r.Context(), true)
	for _, room := range rooms {
		for _, e := range room.Seated {
			if e.Bot == 0 && e.ID != "" {
				add(e.ID, e.Name)
			}
		}
	}
	return names, err
}

func (a *Dossiers) dossiers(r *route.Request, names map[string]string) ([]proto.Dossier, error) {
	bans, err := a.Store.Bans(r.Context())
	banned := map[string]*proto.Ban{}
	for i, b := range bans {
		banned[b.Target] = &bans[i]
	}
	list := []proto.Dossier{}
	for id, name := range names {
		acc := a.Accounts.Of(id)
		list = append(list, proto.Dossier{
			Named:   proto.Named{ID: id, Name: cmp.Or(acc.Name, name)},
			Claimed: acc.Name != "", Member: acc.Member, Moderator: acc.Moderator, MutedUntil: acc.Muted(), Ban: banned[id],
		})
	}
	return list, err
}

// Find answers with the players whose name has the query in it, or whose id it ends
// with, as a profile's link does. Without one, it leaves out plain guests.
func (a *Dossiers) Find(r *route.Request) (found proto.DossierList, err error) {
	if err := a.Accounts.CatchUp(r.Context()); err != nil {
		return found, err
	}
	query := text.Fold(strings.TrimSpace(r.URL.Query().Get("q")))
	names, err := a.everybody(r, func(id, name string) bool {
		if query == "" {
			return a.Accounts.Keeps(id)
		}
		return strings.HasSuffix(query, id) || strings.Contains(text.Fold(name), query)
	})
	if err != nil {
		return found, err
	}
	list, err := a.dossiers(r, names)
	rank := func(d proto.Dossier) int {
		return slices.Index([]bool{query != "" && text.Fold(d.Name) == query, d.Moderator, d.Ban != nil, !d.MutedUntil.IsZero(), d.Name != "", true}, true)
	}
	slices.SortFunc(list, func(x, y proto.Dossier) int {
		return cmp.Or(rank(x)-rank(y), strings.Compare(x.Name, y.Name), strings.Compare(x.ID, y.ID))
	})
	return proto.DossierList{Players: list[:min(len(list), maxFound)], More: len(list) > maxFound}, err
}

// Get answers with the dossier of any id. The server may hold nothing of somebody who has only watched.
func (a *Dossiers) Get(r *route.Request) (*proto.Dossier, error) {
	id := r.PathID()
	if id == uuid.Nil {
		return nil, errNoPlayer
	}
	name, err := a.Store.PlayerName(r.Context(), id.String())
	if err := cmp.Or(missing(err, nil), a.Accounts.CatchUp(r.Context())); err != nil {
		return nil, err
	}
	list, err := a.dossiers(r, map[string]string{id.String(): name})
	return &list[0], err
}

// Change renames, mutes, admits or promotes a player, or the reverse.
func (a *Dossiers) Change(r *route.Request) (*proto.Dossier, error) {
	id := r.PathID().String()
	var c proto.PlayerChange
	if err := r.ReadJSON(&c); err != nil {
		return nil, err
	}
	if err := cmp.Or(a.check(r, &c), outranks(r, a.Accounts, id)); err != nil {
		return nil, err
	}
	if err := a.Accounts.Change(r.Context(), id, c); err != nil {
		return nil, err
	}
	if c.Name != nil {
		a.Journal.did(r, choose(*c.Name != "", "rename", "free_name"), id, *c.Name)
	}
	if c.MuteSeconds != nil {
		until := a.Accounts.Of(id).Muted()
		a.Journal.didUntil(r, choose(!until.IsZero(), "mute", "unmute"), id, "", until)
	}
	if c.Member != nil {
		a.Journal.did(r, choose(*c.Member, "admit", "expel"), id, "")
	}
	if c.Moderator != nil {
		a.Journal.did(r, choose(*c.Moderator, "promote", "demote"), id, "")
	}
	return a.Get(r)
}

func choose(first bool, one, other string) string {
	if first {
		return one
	}
	return other
}

// check also cleans the name.
func (a *Dossiers) check(r *route.Request, c *proto.PlayerChange) (err error) {
	switch {
	case r.PathID() == uuid.Nil:
		return errNoPlayer
	case c.Moderator != nil && r.Caller.Moderator:
		return route.ErrOperatorOnly
	case c.MuteSeconds != nil:
		err = checkSeconds("mute_seconds", *c.MuteSeconds)
	}
	if err == nil && c.Name != nil && *c.Name != "" {
		*c.Name, err = text.Name(*c.Name)
	}
	return err
}

// Reissue answers with a new token for a player, and kills all that could prove them before.
func (a *Dossiers) Reissue(r *route.Request) (c proto.Credential, err error) {
	id := r.PathID().String()
	if err := cmp.Or(a.checkKnown(r, id), outranks(r, a.Accounts, id)); err != nil {
		return c, err
	}
	if c, err = a.Accounts.Reissue(r.Context(), id); err == nil {
		a.Journal.did(r, "reissue", id, "")
	}
	return c, err
}

// checkKnown catches a mistyped id, for which a new token would seem to have worked.
func (a *Dossiers) checkKnown(r *route.Request, id string) error {
	if _, err := a.Store.PlayerName(r.Context(), id); !errors.Is(err, store.ErrNotFound) || a.Hub.Hosts(id) {
		return missing(err, nil)
	}
	names, err := a.everybody(r, func(other, _ string) bool { return other == id })
	if err == nil && len(names) == 0 {
		return errNoPlayer
	}
	return err
}
