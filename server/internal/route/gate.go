package route

import (
	"cmp"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/limit"
)

// Who says who may call a route. The zero value lets nobody through.
type Who int

// All but Browsers and Monitors are rationed by address, and refused to the
// pages of other sites.
const (
	Browsers   Who = iota + 1 // anybody: pages, files and probes
	Monitors                  // the networks that may read the metrics
	Callers                   // anybody
	Unbanned                  // anybody whom the operator has not banned
	Joiners                   // the same, as shown by a socket's first message
	KeyHolders                // the bearer of a room's host key, which only its room can check
	Players                   // the bearer of a player's token
	Followers                 // anybody, about a tournament. They are rationed apart, as a hall of them polls
	Entrants                  // the unbanned bearer of an entrant's key, which only its tournament can check; rationed like Followers
	Organisers                // the unbanned bearer of the path's tournament's key
	Moderators                // the same, or a moderator
	Operators                 // the bearer of the admin token
	Nodes                     // the cluster's other nodes
)

var (
	errNobody   = proto.Errorf(proto.CodeForbidden, "This route is open to nobody.")
	errOrigin   = proto.Errorf(proto.CodeForbidden, "Pages of other sites may not use this server. If this is its own page, set --public-url.")
	errMonitors = proto.Errorf(proto.CodeForbidden, "Metrics are for the networks in --metrics-networks, reached directly or through --trusted-proxies.")
	errNoToken  = proto.Errorf(proto.CodeWrongKey, "This needs a player's token as the bearer token.")
	errNoAdmin  = proto.Errorf(proto.CodeNotFound, "The operator's API is off. Start the server with --admin-token.")
	errNotNode  = proto.Errorf(proto.CodeForbidden, "This route is for the nodes of a cluster.")
	errNotAdmin = proto.Errorf(proto.CodeWrongKey, "That is not this server's admin token.")
)

// A Gate holds requests to what their routes declare.
type Gate struct {
	Identity *identity.Resolver
	Limits   *limit.Table
	Failures *Failures
	// Organiser refuses all but the Organisers.
	Organiser func(*Request) error
}

func (g *Gate) admit(r *Request, who Who) error {
	switch {
	case who == Browsers, who == Monitors && r.Caller.Monitor:
		return nil
	case who == Monitors:
		return errMonitors
	case !g.Identity.Edge.SameOrigin(r.Request):
		return errOrigin
	}
	cost := limit.Request
	if who == Followers || who == Entrants {
		cost = limit.Glance
	}
	if err := g.Limits.Spend(r.Caller.From, cost); err != nil {
		return err
	}
	switch who {
	case Callers, Joiners, KeyHolders, Followers:
		return nil
	case Unbanned, Entrants:
		return unbanned(r)
	case Organisers:
		return cmp.Or(unbanned(r), g.Organiser(r))
	case Players:
		if r.Caller.ID == "" {
			return errNoToken
		}
		return nil
	case Moderators, Operators:
		return g.admitOperator(r)
	case Nodes:
		if r.Caller.Role != identity.Node {
			return errNotNode
		}
		return nil
	default:
		return errNobody
	}
}

func unbanned(r *Request) error {
	if r.Caller.Ban != nil {
		return r.Caller.Ban
	}
	return nil
}

func (g *Gate) admitOperator(r *Request) error {
	if g.Identity.AdminToken == "" {
		return errNoAdmin
	}
	wrong := r.Caller.Role != identity.Operator
	if barred := g.Limits.Judge(r.Caller.From, func() bool { return wrong }); barred != nil || wrong {
		return cmp.Or[error](barred, errNotAdmin)
	}
	return nil
}
