package identity

import (
	"cmp"
	"context"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/secret"
)

// catchUpTimeout is how long somebody waits who is about to be refused.
const catchUpTimeout = time.Second

var (
	errSignedOut = proto.Refuse(proto.CodeWrongKey, "signed_out", "This device has been signed out.")
	errOutsider  = proto.Refuse(proto.CodeForbidden, "members_only", "This server is for its members. It takes an invite, or its sign-in if it has one.")
	errUnsure    = proto.Refuse(proto.CodeUnavailable, "identity_unsure", "The server cannot tell who you are without its database. Try again soon.")
)

// Recheck returns p with its id and its standing as they are now.
func (v *Resolver) Recheck(p Principal) Principal {
	inside := p.Role != Stranger
	if p.Role == Player {
		p.Moderator, p.Dead, inside = false, errSignedOut, false
		if a := v.Accounts.Holder(p.Key); a != nil {
			p.ID, p.Moderator, p.Dead, inside = a.ID, a.Moderator, nil, a.Member
		}
	}
	p.Ban = cmp.Or(v.Bans.Check(p.ID, p.From), v.Bans.Check(p.Sponsor, p.From))
	switch {
	case !v.Closed, p.Role == Operator:
		p.Outsider = nil
	case !inside:
		p.Outsider = errOutsider
	default:
		p.Outsider = p.Ban
	}
	return p
}

// settle is Recheck for somebody who arrives. Another node may have made their token,
// or let them in, a moment ago, so it asks the database before it refuses.
func (v *Resolver) settle(ctx context.Context, p Principal) Principal {
	p = v.Recheck(p)
	unknown := p.Dead != nil && secret.IsDeviceToken(p.Key)
	if v.CatchUp == nil || p.Role != Player || !unknown && p.Outsider != errOutsider {
		return p
	}
	ctx, cancel := context.WithTimeout(ctx, catchUpTimeout)
	defer cancel()
	if v.CatchUp(ctx) != nil && unknown {
		p.Dead = errUnsure // told that it is signed out, a client would drop its token
		return p
	}
	return v.Recheck(p)
}
