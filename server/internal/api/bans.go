package api

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/bans"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/text"
)

// These bound a ban that ends, a mute and an invite.
const (
	maxDays    = 366
	maxSeconds = maxDays * 24 * 60 * 60
)

// maxBans binds the moderators alone, as every node keeps the list in memory.
const maxBans = 10_000

func checkSeconds(field string, seconds int) error {
	if seconds < 0 || seconds > maxSeconds {
		return proto.Refuse(proto.CodeBadMessage, "time_out_of_range", "{field} must be from 0 to {max}, which is {days} days.",
			"field", field, "max", maxSeconds, "days", maxDays)
	}
	return nil
}

func after(seconds int) time.Time {
	return time.Now().UTC().Add(time.Duration(seconds) * time.Second).Truncate(time.Millisecond)
}

// note cleans what somebody writes for the moderators, which may be nothing.
func note(raw string) (string, error) {
	if strings.TrimSpace(raw) == "" {
		return "", nil
	}
	return text.Chat(raw)
}

// outranks refuses a moderator who would act on another, or on themselves.
func outranks(r *route.Request, accounts *account.Book, player string) error {
	if !r.Caller.Moderator {
		return nil
	}
	if err := accounts.CatchUp(r.Context()); err != nil {
		return err
	}
	if accounts.Of(player).Moderator {
		return route.ErrOperatorOnly
	}
	return nil
}

// Bans keeps players and networks off the server.
type Bans struct {
	Store    *store.Store
	Accounts *account.Book
	Journal  *Journal
	// Load makes the stored bans hold on this node.
	Load func(context.Context) error
}

// List answers with the bans that have not ended.
func (a *Bans) List(r *route.Request) (proto.BanList, error) {
	list, err := a.Store.Bans(r.Context())
	return proto.BanList{Bans: list}, err
}

// target leaves networks to the operator, since one may hold everybody.
func (a *Bans) target(r *route.Request, typed string) (string, error) {
	target, err := bans.Target(typed)
	if err == nil && r.Caller.Moderator && strings.Contains(target, "/") {
		return "", route.ErrOperatorOnly
	}
	return target, cmp.Or(err, outranks(r, a.Accounts, target))
}

// Add adds a ban, and answers with it as it is kept.
func (a *Bans) Add(r *route.Request) (ban proto.Ban, err error) {
	var asked proto.Ban
	if err := r.ReadJSON(&asked); err != nil {
		return ban, err
	}
	if err := checkSeconds("seconds", asked.Seconds); err != nil {
		return ban, err
	}
	if ban.Target, err = a.target(r, asked.Target); err != nil {
		return ban, err
	}
	if ban.Reason, err = note(asked.Reason); err != nil {
		return ban, err
	}
	ban.BannedAt, ban.Until = time.Now().UTC(), asked.Until.UTC()
	if asked.Seconds > 0 {
		ban.Until = after(asked.Seconds)
	}
	if !ban.Until.IsZero() && !ban.Until.After(ban.BannedAt) {
		return ban, proto.Refuse(proto.CodeBadMessage, "ban_already_over", "A ban must end in the future.")
	}
	if ban.Until.After(after(maxSeconds)) {
		return ban, proto.Refuse(proto.CodeBadMessage, "ban_too_long", "A ban must end within {days} days, or be for good.", "days", maxDays)
	}
	if err := a.checkRoom(r, ban.Target); err != nil {
		return ban, err
	}
	if err := a.Store.Ban(r.Context(), ban); err != nil {
		return ban, err
	}
	a.Journal.didUntil(r, "ban", ban.Target, ban.Reason, ban.Until)
	return ban, a.Load(r.Context())
}

func (a *Bans) checkRoom(r *route.Request, target string) error {
	if !r.Caller.Moderator {
		return nil
	}
	all, err := a.Store.Bans(r.Context())
	if len(all) >= maxBans && !slices.ContainsFunc(all, func(b proto.Ban) bool { return b.Target == target }) {
		return proto.Refuse(proto.CodeNotNow, "too_many_server_bans", "With {max} bans in force, only the operator can add more. Lift one first.", "max", maxBans)
	}
	return err
}

// Lift ends a ban.
func (a *Bans) Lift(r *route.Request) error {
	target, err := a.target(r, r.PathValue("target"))
	if err != nil {
		return err
	}
	if err := a.Store.Unban(r.Context(), target); err != nil {
		return missing(err, proto.Refuse(proto.CodeNotFound, "not_banned", "{target} is not banned.", "target", target))
	}
	a.Journal.did(r, "unban", target, "")
	return a.Load(r.Context())
}
