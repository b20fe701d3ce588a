// Package identity works out who is asking. It is the one place where a token
// becomes an id, and where bans and membership are checked.
//
// An id follows from its token, and what overrides that is kept in memory, so
// nobody who is let in waits for the database.
package identity

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"sync"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/bans"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/secret"
)

// A Role is what a principal has proved.
type Role int

// The roles.
const (
	Stranger Role = iota // nothing
	Player               // that they hold a token
	Watcher              // that they hold a watch link
	Operator             // that they hold the admin token
	Node                 // that they are another node of the cluster, and speak for nobody else
)

// A Principal is who a request or a socket comes from.
type Principal struct {
	Role Role
	ID   string // a player's, or that of one visit by a watch link
	// Sponsor is the id of the player whose device a guest is on, or empty.
	Sponsor string
	// Key is the secret that they gave: a player's token, or a key that only a room can check.
	Key string

	From    netip.Addr
	Monitor bool // From may read the metrics

	Moderator bool
	// Ban is the refusal for a banned player or address, or nil.
	Ban *proto.Error
	// Dead is the refusal for a token that no longer proves anything, or nil.
	Dead *proto.Error
	// Outsider is the refusal for somebody whom a closed server has not let in, or nil.
	Outsider *proto.Error
}

// Refusal returns why p may not play here, or nil.
func (p *Principal) Refusal() *proto.Error { return cmp.Or(p.Dead, p.Ban, p.Outsider) }

// A Resolver is safe for concurrent use.
type Resolver struct {
	Edge     *network.Edge
	Bans     *bans.List
	Accounts *account.Book
	Closed   bool // for members alone
	// CatchUp brings the accounts up to date. It is nil for a server on its own.
	CatchUp    func(context.Context) error
	AdminToken string // empty if there is no operator
	Monitors   network.Set
	IsNode     func(*http.Request) bool
	Log        *slog.Logger

	warnOfProxy sync.Once
}

// Of returns the principal of a request, by its address and its bearer token.
func (v *Resolver) Of(r *http.Request) Principal {
	p := Principal{From: v.Edge.Client(r), Key: bearer(r)}
	if v.Edge.Obscured(r) {
		v.warnOfProxy.Do(func() {
			v.Log.Warn("a request came through a proxy that is not in --trusted-proxies, "+
				"so all its users share the limits and bans of one address", "proxy", r.RemoteAddr)
		})
	} else {
		p.Monitor = v.Monitors.Contains(p.From)
	}
	if _, isToken := secret.ID(p.Key); isToken {
		p.Role = Player
	}
	if v.isOperator(p.Key) {
		p.Role = Operator
	}
	if v.IsNode(r) {
		p.Role = Node
	}
	p = v.settle(r.Context(), p)
	if token := r.Header.Get(memberHeader); p.Outsider != nil && p.Role == Stranger && token != "" {
		p.Outsider = v.vouch(r.Context(), p.From, token)
	}
	return p
}

func (v *Resolver) isOperator(key string) bool {
	return v.AdminToken != "" && secret.DigestOf(v.AdminToken).Matches(key)
}

// memberHeader carries a member's token on a closed server, beside a key to a room or a tournament.
const memberHeader = "Rowfall-Member"

// vouch returns nil for the token of a member in good standing.
func (v *Resolver) vouch(ctx context.Context, from netip.Addr, token string) *proto.Error {
	if _, isToken := secret.ID(token); !isToken {
		return errOutsider
	}
	member := v.settle(ctx, Principal{Role: Player, Key: token, From: from})
	return member.Refusal()
}

// keyHeader is for callers whose Authorization belongs to a proxy in front.
const keyHeader = "Rowfall-Key"

func bearer(r *http.Request) string {
	if key := r.Header.Get(keyHeader); key != "" {
		return key
	}
	if scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(key)
	}
	return ""
}

// Joining returns the principal of a socket that joins with a token. Whoever has
// none becomes a new player.
func (v *Resolver) Joining(from netip.Addr, join *proto.Join) Principal {
	p := Principal{Role: Player, Key: join.Token, From: from}
	if _, isToken := secret.ID(p.Key); !isToken {
		p.Key = secret.NewToken()
	}
	if id, isToken := secret.ID(join.Sponsor); isToken {
		p.Sponsor = id
		if a := v.Accounts.Holder(join.Sponsor); a != nil {
			p.Sponsor = a.ID
		}
	}
	return v.settle(context.Background(), p)
}

// Watching returns the principal of a socket that came by a watch link.
func (v *Resolver) Watching(from netip.Addr) Principal {
	return v.Recheck(Principal{Role: Watcher, ID: uuid.NewString(), From: from})
}
