// Package identity works out who is asking. It is the one place where a token
// becomes an id, and where the operator's bans are checked.
//
// An id follows from its token, and what overrides that is kept in memory, so
// nothing here waits for the database.
package identity

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"sync"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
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

	// Ban is their standing: the refusal for a banned player or address, or nil.
	Ban *proto.Error
}

// A Resolver is safe for concurrent use.
type Resolver struct {
	Edge       *network.Edge
	Bans       *bans.List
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
	if id, isToken := secret.ID(p.Key); isToken {
		p.Role, p.ID = Player, id
	}
	if v.AdminToken != "" && secret.DigestOf(v.AdminToken).Matches(p.Key) {
		p.Role = Operator
	}
	if v.IsNode(r) {
		p.Role = Node
	}
	return v.Recheck(p)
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
	p.ID, _ = secret.ID(p.Key)
	if id, isToken := secret.ID(join.Sponsor); isToken {
		p.Sponsor = id
	}
	return v.Recheck(p)
}

// Watching returns the principal of a socket that came by a watch link.
func (v *Resolver) Watching(from netip.Addr) Principal {
	return v.Recheck(Principal{ID: uuid.NewString(), From: from})
}

// Recheck returns p with its standing as it is now.
func (v *Resolver) Recheck(p Principal) Principal {
	p.Ban = cmp.Or(v.Bans.Check(p.ID, p.From), v.Bans.Check(p.Sponsor, p.From))
	return p
}
