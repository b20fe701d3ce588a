package api

import (
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/boards"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/tournament"
	"github.com/rowfall/rowfall/server/internal/webhook"
)

// Admin is what moderators can do to rooms, leaderboards and tournaments.
type Admin struct {
	Store       *store.Store
	Accounts    *account.Book
	Hub         *hub.Hub
	Boards      boards.Boards
	Tournaments *tournament.Book
	Hook        *webhook.Hook // nil if there is none
	Journal     *Journal
}

// Rooms answers with every room of every node.
func (a *Admin) Rooms(r *route.Request) (proto.OpenRoomList, error) {
	rooms, err := a.Store.Rooms(r.Context(), true)
	return proto.OpenRoomList{Rooms: rooms}, err
}

// CloseRoom closes a room of this node.
func (a *Admin) CloseRoom(r *route.Request) error {
	stored, err := a.Hub.Close(r.PathValue("code"))
	if err != nil {
		return err
	}
	a.Journal.did(r, "close_room", secret.ReadCode(r.PathValue("code")), "")
	select { // so that the match that it ended can be fetched
	case <-stored:
	case <-r.Context().Done():
	}
	return nil
}

// Unrank takes a player off a leaderboard.
func (a *Admin) Unrank(r *route.Request) error {
	if err := outranks(r, a.Accounts, r.PathID().String()); err != nil {
		return err
	}
	err := a.Boards.Unrank(r.Context(), r.PathValue("board"), r.PathID().String())
	if err == nil {
		a.Journal.did(r, "unrank", r.PathID().String(), r.PathValue("board"))
	}
	return missing(err, proto.Refuse(proto.CodeNotFound, "not_ranked", "That player has no entry on that leaderboard."))
}

// DeleteTournament removes one without its organiser's key.
func (a *Admin) DeleteTournament(r *route.Request) error {
	err := a.Tournaments.Delete(r.Context(), tournamentID(r))
	if err == nil {
		a.Journal.did(r, "delete_tournament", tournamentID(r), "")
	}
	return err
}

// Webhook answers with the secret that signs its requests.
func (a *Admin) Webhook(*route.Request) (*proto.WebhookSecret, error) {
	if a.Hook == nil {
		return nil, proto.Refuse(proto.CodeNotFound, "no_webhook", "There is no webhook. Start the server with --webhook-url.")
	}
	return &proto.WebhookSecret{Secret: a.Hook.Secret}, nil
}
