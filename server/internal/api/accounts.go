package api

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/mileusna/useragent"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/conduct"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/text"
)

var (
	errNoAccount = proto.Refuse(proto.CodeNotNow, "no_account", "The server keeps settings once you have claimed a name, signed in or added a device.")
	errSettings  = proto.Refuse(proto.CodeBadMessage, "settings_not_object", "settings must be a JSON object.")
)

// Accounts serves players their own name, blocks and settings.
type Accounts struct {
	Store   *store.Store
	Book    *account.Book
	Conduct *conduct.Rules
	Limits  *limit.Table
}

func callerOf(r *route.Request) account.Caller {
	device, _ := secret.ID(r.Caller.Key)
	agent := useragent.Parse(r.UserAgent())
	label, _ := text.Title(strings.Trim(agent.Name+" · "+agent.OS, " ·")) // or it goes without
	return account.Caller{ID: r.Caller.ID, Device: device, Label: label}
}

// ration counts a change to the caller's account. Any token is a player, so a new account costs more.
func ration(r *route.Request, limits *limit.Table, book *account.Book) error {
	if book.Keeps(r.Caller.ID) {
		return limits.Spend(r.Caller.From, limit.Costly)
	}
	return limits.Spend(r.Caller.From, limit.Enrolment)
}

// Own answers with the caller's account. Without the database it is as this node last saw it.
func (a *Accounts) Own(r *route.Request) (*proto.Account, error) {
	by := callerOf(r)
	current := a.Book.CatchUp(r.Context()) == nil && a.Book.Saw(r.Context(), by) == nil
	acc := a.Book.Of(by.ID)
	own := &proto.Account{
		ID: acc.ID, Name: acc.Name, NameFixedUntil: acc.NameFixed(), Kept: a.Book.Keeps(acc.ID) && !acc.Deleted,
		Recoverable: acc.Recovery != secret.Digest{}, SignedIn: acc.Subject != secret.Digest{},
		Member: acc.Member, Moderator: acc.Moderator, MutedUntil: acc.Muted(), Ban: r.Caller.Ban, Blocked: []proto.Named{},
	}
	for _, d := range acc.Devices {
		own.Devices = append(own.Devices, proto.Device{ID: d.ID, Label: d.Label, SeenAt: d.SeenAt, Current: d.ID == by.Device})
	}
	for _, id := range acc.Blocked {
		blocked := proto.Named{ID: id}
		if current && r.Caller.Outsider == nil {
			blocked.Name, _ = a.Store.PlayerName(r.Context(), id) // somebody who has only watched has none
		}
		own.Blocked = append(own.Blocked, blocked)
	}
	return own, nil
}

// Claim makes a name the caller's.
func (a *Accounts) Claim(r *route.Request) (c proto.Claim, err error) {
	var asked proto.Naming
	if err := r.ReadJSON(&asked); err != nil {
		return c, err
	}
	name, err := a.Conduct.Allow(r.Caller.ID, asked.Name)
	if err != nil {
		return c, err
	}
	if err := ration(r, a.Limits, a.Book); err != nil {
		return c, err
	}
	return a.Book.Claim(r.Context(), callerOf(r), name)
}

// Block keeps the path's player from the caller's chat, challenges and pairings.
func (a *Accounts) Block(r *route.Request) error { return a.setBlocked(r, true) }

// Unblock undoes that.
func (a *Accounts) Unblock(r *route.Request) error { return a.setBlocked(r, false) }

func (a *Accounts) setBlocked(r *route.Request, blocked bool) error {
	other, err := otherPlayer(r, r.PathValue("id"))
	if err := cmp.Or(err, ration(r, a.Limits, a.Book)); err != nil {
		return err
	}
	if err := a.Book.SetBlocked(r.Context(), callerOf(r), other, blocked); err != nil || !blocked {
		return err
	}
	return a.Store.NoteSeated(r.Context(), other) // for the list of blocks
}

// Preferences answers with the settings that the caller last saved.
func (a *Accounts) Preferences(r *route.Request) (proto.Preferences, error) {
	return a.Store.Preferences(r.Context(), r.Caller.ID)
}

// SavePreferences replaces them, and answers with their time.
func (a *Accounts) SavePreferences(r *route.Request) (saved proto.Preferences, err error) {
	var p proto.Preferences
	if err := cmp.Or(r.ReadJSON(&p), a.Limits.Spend(r.Caller.From, limit.Costly), a.Book.CatchUp(r.Context())); err != nil {
		return saved, err
	}
	switch {
	case !bytes.HasPrefix(p.Settings, []byte("{")):
		return saved, errSettings
	case !a.Book.Keeps(r.Caller.ID), a.Book.Of(r.Caller.ID).Deleted:
		return saved, errNoAccount
	}
	saved.SavedAt, err = a.Store.SavePreferences(r.Context(), r.Caller.ID, p.Settings)
	return saved, err
}
