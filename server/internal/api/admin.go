package api

import (
	"context"
	"log/slog"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/bans"
	"github.com/rowfall/rowfall/server/internal/boards"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/text"
	"github.com/rowfall/rowfall/server/internal/tournament"
	"github.com/rowfall/rowfall/server/internal/webhook"
)

// Admin is what the operator can do.
type Admin struct {
	Store       *store.Store
	Hub         *hub.Hub
	Boards      boards.Boards
	Tournaments *tournament.Book
	Hook        *webhook.Hook // nil if there is none
	// LoadBans makes the stored bans hold on this node.
	LoadBans func(context.Context) error
	Log      *slog.Logger
}

// did logs who did what to whom.
func (a *Admin) did(r *route.Request, what string, whom ...any) {
	a.Log.Info("the operator "+what, append(whom, "from", r.Caller.From)...)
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
	a.did(r, "closed a room", "room", secret.ReadCode(r.PathValue("code")))
	select { // so that the match that it ended can be fetched
	case <-stored:
	case <-r.Context().Done():
	}
	return nil
}

// Bans answers with the bans.
func (a *Admin) Bans(r *route.Request) (proto.BanList, error) {
	list, err := a.Store.Bans(r.Context())
	return proto.BanList{Bans: list}, err
}

// Ban adds a ban, and answers with it as it is kept.
func (a *Admin) Ban(r *route.Request) (ban proto.Ban, err error) {
	if err := r.ReadJSON(&ban); err != nil {
		return ban, err
	}
	if ban.Target, err = bans.Target(ban.Target); err != nil {
		return ban, err
	}
	if ban.Reason != "" {
		if ban.Reason, err = text.Chat(ban.Reason); err != nil {
			return ban, err
		}
	}
	ban.BannedAt = time.Now().UTC()
	if err := a.Store.Ban(r.Context(), ban); err != nil {
		return ban, err
	}
	a.did(r, "banned", "target", ban.Target, "reason", ban.Reason)
	return ban, a.LoadBans(r.Context())
}

// Unban lifts a ban.
func (a *Admin) Unban(r *route.Request) error {
	target, err := bans.Target(r.PathValue("target"))
	if err != nil {
		return err
	}
	if err := a.Store.Unban(r.Context(), target); err != nil {
		return missing(err, proto.Errorf(proto.CodeNotFound, "%s is not banned.", target))
	}
	a.did(r, "lifted a ban", "target", target)
	return a.LoadBans(r.Context())
}

// Unrank takes a player off a leaderboard.
func (a *Admin) Unrank(r *route.Request) error {
	err := a.Boards.Unrank(r.Context(), r.PathValue("board"), r.PathID().String())
	if err == nil {
		a.did(r, "unranked a player", "board", r.PathValue("board"), "player", r.PathID())
	}
	return missing(err, proto.Errorf(proto.CodeNotFound, "That player has no entry on that leaderboard."))
}

// DeleteTournament removes one without its organiser's key.
func (a *Admin) DeleteTournament(r *route.Request) error {
	err := a.Tournaments.Delete(r.Context(), tournamentID(r))
	if err == nil {
		a.did(r, "deleted a tournament", "tournament", tournamentID(r))
	}
	return err
}

// Webhook answers with the secret that signs its requests.
func (a *Admin) Webhook(*route.Request) (*proto.WebhookSecret, error) {
	if a.Hook == nil {
		return nil, proto.Errorf(proto.CodeNotFound, "There is no webhook. Start the server with --webhook-url.")
	}
	return &proto.WebhookSecret{Secret: a.Hook.Secret}, nil
}
