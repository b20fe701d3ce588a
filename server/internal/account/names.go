package account

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
)

// nameFixedFor is how long a player must keep a name that a moderator gave them.
const nameFixedFor = 7 * 24 * time.Hour

// Shown returns the name to show for a player whose last result has the given one, and whether they
// have claimed it. That result may be from before the claim, or from another's seat.
func (b *Book) Shown(id, played string) (name string, claimed bool) {
	held := b.Of(id).Name
	return cmp.Or(held, played), held != ""
}

// CheckFree returns a *proto.Error if another player than id holds a name, or one that looks like it.
func (b *Book) CheckFree(id, name string) error {
	if slices.ContainsFunc(nameKeys(name), func(k key) bool { a := b.find(k); return a != nil && a.ID != id }) {
		return proto.Refuse(proto.CodeBadName, "name_taken", "Somebody has claimed the name {name}, or one that looks like it.", "name", name)
	}
	return nil
}

func (b *Book) setName(a *Account, m *store.Amendment, name string) error {
	a.Name = name
	m.SetName(a.ID, name)
	return b.CheckFree(a.ID, name)
}

// Claim makes a cleaned name the caller's alone, and gives them a recovery code if they have none.
func (b *Book) Claim(ctx context.Context, by Caller, name string) (proto.Claim, error) {
	c := proto.Claim{Name: name}
	err := b.act(ctx, by, func(a *Account, m *store.Amendment) error {
		if name != a.Name && !a.NameFixed().IsZero() {
			return proto.Refuse(proto.CodeForbidden, "name_fixed", "A moderator has set your name. You can change it from {until}.",
				"until", a.NameFixedUntil.Format(time.RFC3339))
		}
		if a.Recovery == (secret.Digest{}) {
			c.RecoveryCode = a.newRecoveryCode()
		}
		return b.setName(a, m, name)
	})
	return c, err
}

// impose gives a player a name, in their history too. An empty one frees what they hold.
func (b *Book) impose(a *Account, m *store.Amendment, name string) error {
	if name == "" {
		a.Name, a.NameFixedUntil = "", time.Time{}
		return nil
	}
	a.NameFixedUntil = time.Now().UTC().Add(nameFixedFor)
	err := b.setName(a, m, name)
	m.RewriteName(a.ID, name)
	return err
}

// NameFixed returns until when a player must keep their name, or the zero time.
func (a *Account) NameFixed() time.Time { return ifAhead(a.NameFixedUntil) }
