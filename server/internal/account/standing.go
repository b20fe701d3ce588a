package account

import (
	"context"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
)

const maxBlocked = 200

// Admit makes the caller a member by an invite, unless they are one. The error for
// an invite that does not work wraps store.ErrNotFound.
func (b *Book) Admit(ctx context.Context, by Caller, invite secret.Digest) error {
	return b.act(ctx, by, func(a *Account, m *store.Amendment) error {
		if !a.Member {
			m.UseInvite(invite.String())
			a.Member = true
		}
		return nil
	})
}

// SignIn returns a token for whoever the provider knows as subject, and has them be a member.
// If that is nobody yet it becomes the caller, who may be a guest with a history, or else
// a new player. They get the name if they have none and it is free. The token is empty if
// the caller's own will do.
func (b *Book) SignIn(ctx context.Context, by Caller, subject, name string) (c proto.Credential, err error) {
	digest := secret.DigestOf("subject " + subject)
	former, err := b.release(ctx, digest)
	if err != nil {
		return c, err
	}
	find := func() (*Account, error) {
		if a := b.find(secretKey(digest)); a != nil {
			return a, nil
		}
		return b.Of(by.ID), nil
	}
	err = b.amendFound(ctx, find, func(a *Account, m *store.Amendment) error {
		if a.Subject != digest && (a.Subject != secret.Digest{} || by.ID == "" || a.device(by.Device) < 0 || m.Deleted(a.ID)) {
			id, _ := secret.ID(secret.NewToken())
			*a = Account{ID: id}
		}
		if a.Subject != digest { // so that signing in again does not undo a moderator's removal
			a.Subject, a.Member = digest, a.Member || !former.Expelled
		}
		if former.MutedUntil.After(a.MutedUntil) {
			a.MutedUntil = former.MutedUntil
		}
		if c.ID = a.ID; a.device(by.Device) < 0 {
			c = a.addDevice(by.Label)
		}
		if a.Name == "" && name != "" && b.CheckFree(a.ID, name) == nil {
			return b.setName(a, m, name)
		}
		return nil
	})
	return c, err
}

// Change carries out what a moderator asks, with the name cleaned. Somebody who has
// deleted their data may play on, and so can still be muted.
func (b *Book) Change(ctx context.Context, id string, c proto.PlayerChange) error {
	return b.amendFound(ctx, b.finder(id), func(a *Account, m *store.Amendment) error {
		if m.Deleted(id) {
			if c != (proto.PlayerChange{MuteSeconds: c.MuteSeconds}) {
				return errDeleted
			}
			a.Deleted = a.Deleted || !b.Keeps(id) // any other is about to be emptied
		}
		if c.MuteSeconds != nil {
			a.MutedUntil = time.Now().UTC().Add(time.Duration(*c.MuteSeconds) * time.Second)
		}
		if c.Member != nil {
			a.Member = *c.Member
			a.Moderator = a.Moderator && a.Member
		}
		if c.Moderator != nil {
			a.Moderator = *c.Moderator
		}
		a.Member = a.Member || a.Moderator
		if c.Name != nil {
			return b.impose(a, m, *c.Name)
		}
		return nil
	})
}

// Muted returns when a player's mute ends, or the zero time.
func (a *Account) Muted() time.Time { return ifAhead(a.MutedUntil) }

func ifAhead(end time.Time) time.Time {
	if time.Now().Before(end) {
		return end
	}
	return time.Time{}
}

// SetBlocked adds a player to the caller's blocks, or takes them off.
func (b *Book) SetBlocked(ctx context.Context, by Caller, other string, blocked bool) error {
	return b.act(ctx, by, func(a *Account, _ *store.Amendment) error {
		a.Blocked = slices.DeleteFunc(a.Blocked, func(id string) bool { return id == other })
		if !blocked {
			return nil
		}
		if len(a.Blocked) >= maxBlocked {
			return proto.Refuse(proto.CodeNotNow, "too_many_blocked", "You can block at most {max} players.", "max", maxBlocked)
		}
		a.Blocked = append(a.Blocked, other)
		return nil
	})
}

// BlockedBy returns whom a player has blocked.
func (b *Book) BlockedBy(id string) []string {
	if a := b.kept(id); a != nil {
		return a.Blocked
	}
	return nil
}

// Apart reports whether either of two players has blocked the other.
func (b *Book) Apart(one, other string) bool {
	return slices.Contains(b.BlockedBy(one), other) || slices.Contains(b.BlockedBy(other), one)
}
