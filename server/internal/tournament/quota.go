package tournament

import (
	"context"
	"net/netip"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

// The limits on tournaments that are not over. A tournament's rooms are charged to
// no address, so its places are.
const (
	maxOnServer   = 500
	maxPerAddress = 20
	maxPlaces     = 5 * proto.MaxEntrants
)

// creator returns what stands for an address in the database, or nothing for one
// without limits. Its key is not in backups, so they do not tell the address.
func (b *Book) creator(ctx context.Context, from netip.Addr) (string, error) {
	if b.limits.Exempt(from) {
		return "", nil
	}
	key, err := b.store.Secret(ctx, "address", secret.NewKey())
	return secret.Derive(key, limit.Key(from).String()), err
}

// checkQuota judges an event that takes more places than its draft did.
func checkQuota(d *store.Draft, e *event.Event) error {
	if e.Places() <= d.Places {
		return nil
	}
	switch others := d.Others(); {
	case others.All >= maxOnServer:
		return proto.Refuse(proto.CodeUnavailable, "tournaments_full",
			"This server has all the tournaments that it can hold. Try again when one is over.")
	case d.Creator == "":
		return nil
	case others.Own >= maxPerAddress:
		return proto.Refuse(proto.CodeRateLimited, "too_many_tournaments",
			"One address may have at most {max} tournaments that are not over. End or delete one.", "max", maxPerAddress)
	case others.Places+e.Places() > maxPlaces:
		return proto.Refuse(proto.CodeRateLimited, "too_many_places",
			"The sizes of one address's tournaments that are not over may add up to {max}, and yours leave {left}. Choose a smaller size, or end or delete one.",
			"max", maxPlaces, "left", max(maxPlaces-others.Places, 0))
	default:
		return nil
	}
}
