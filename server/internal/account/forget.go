package account

import (
	"context"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
)

var errSignInBanned = proto.Refuse(proto.CodeBanned, "sign_in_banned",
	"The player who had this sign-in is banned. Deleting their data did not end that.")

// Forget empties the account of a player who deletes their data. It keeps which
// tokens are alive, so that those learn of it and the others stay dead. If they are
// banned, muted or removed it keeps their sign-in too, or the next would undo that.
func (b *Book) Forget(ctx context.Context, id string) error {
	return b.amendFound(ctx, b.finder(id), func(a *Account, m *store.Amendment) error {
		if !b.Keeps(id) || a.Deleted {
			return nil
		}
		left := Account{ID: id, MutedUntil: a.Muted(), Deleted: true, Expelled: a.Subject != secret.Digest{} && !a.Member}
		for _, d := range a.Devices {
			left.Devices = append(left.Devices, Device{ID: d.ID})
		}
		if left.Expelled || !left.MutedUntil.IsZero() || m.Banned(id) {
			left.Subject = a.Subject
		}
		*a = left
		return nil
	})
}

// release frees a sign-in that a deleted account has kept, and returns that account. Without one it returns a blank.
func (b *Book) release(ctx context.Context, subject secret.Digest) (former Account, err error) {
	find := func() (*Account, error) {
		if a := b.find(secretKey(subject)); a != nil && a.Deleted {
			return a, nil
		}
		return &Account{}, nil
	}
	err = b.amendFound(ctx, find, func(a *Account, m *store.Amendment) error {
		if a.Deleted && m.Banned(a.ID) {
			return errSignInBanned
		}
		a.Subject = secret.Digest{}
		former = *a
		return nil
	})
	return former, err
}
