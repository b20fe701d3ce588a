package route

import (
	"cmp"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/limit"
)

// Who says who may call a route. The zero value lets nobody through.
type Who int

// All but Browsers and Monitors are rationed by address, and refused to the pages of
// other sites. From Bearers on, a dead token is refused. From Callers on, so is
// everybody but the operator whom a closed server has not let in.
const (
	Browsers  Who = iota + 1 // anybody: pages, files and probes
	Monitors                 // the networks that may read the metrics
	Newcomers                // anybody: the ways in
	Joiners                  // anybody, until a socket's first message shows who they are

	Bearers    // the bearer of a player's token
	Moderators // the bearer of the admin token, or of an unbanned moderator's own
	Operators  // the bearer of the admin token
	Nodes      // the cluster's other nodes

	Callers      // anybody
	Unbanned     // anybody whom the operator has not banned
	KeyHolders   // the bearer of a room's host key, which only its room can check
	Players      // the bearer of a player's token
	Participants // the same, unbanned
	Followers    // anybody, about a tournament or who is here. They are rationed apart, as a hall of them polls
	Attendees    // Participants, rationed like Followers
	Entrants     // the unbanned bearer of an entrant's key, which only its tournament can check; rationed like Followers
	Organisers   // the unbanned bearer of the path's tournament's key
)

var (
	errNobody = proto.Refuse(proto.CodeForbidden, "route_shut", "This route is open to nobody.")
	errOrigin = proto.Refuse(proto.CodeForbidden, "other_site",
		"Pages of other sites may not use this server. If this is its own page, set --public-url.")
	errMonitors = proto.Refuse(proto.CodeForbidden, "monitors_only",
		"Metrics are for the networks in --metrics-networks, reached directly or through --trusted-proxies.")
	errNoToken  = proto.Refuse(proto.CodeWrongKey, "token_needed", "This needs a player's token as the bearer token.")
	errNoAdmin  = proto.Refuse(proto.CodeNotFound, "no_admin_token", "The operator's API is off. Start the server with --admin-token.")
	errNotNode  = proto.Refuse(proto.CodeForbidden, "nodes_only", "This route is for the nodes of a cluster.")
	errNotAdmin = proto.Refuse(proto.CodeWrongKey, "wrong_admin_token", "That is not this server's admin token.")
)

// ErrOperatorOnly is the refusal for a moderator who oversteps.
var ErrOperatorOnly = proto.Refuse(proto.CodeForbidden, "operator_only", "Only the operator can do that.")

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
	if who == Followers || who == Attendees || who == Entrants {
		cost = limit.Glance
	}
	if err := g.Limits.Spend(r.Caller.From, cost); err != nil {
		return err
	}
	switch c := &r.Caller; {
	case who >= Bearers && c.Dead != nil:
		return c.Dead
	case who >= Callers && c.Outsider != nil:
		return c.Outsider
	}
	switch who {
	case Newcomers, Callers, Joiners, KeyHolders, Followers:
		return nil
	case Unbanned, Entrants:
		return unbanned(r)
	case Organisers:
		return cmp.Or(unbanned(r), g.Organiser(r))
	case Bearers, Players:
		return player(r)
	case Participants, Attendees:
		return cmp.Or(player(r), unbanned(r))
	case Moderators:
		if r.Caller.Moderator {
			return unbanned(r)
		}
		return g.admitOperator(r)
	case Operators:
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

func player(r *Request) error {
	if r.Caller.ID == "" {
		return errNoToken
	}
	return nil
}

func unbanned(r *Request) error {
	if r.Caller.Ban != nil {
		return r.Caller.Ban
	}
	return nil
}

func (g *Gate) admitOperator(r *Request) error {
	if r.Caller.Moderator {
		return ErrOperatorOnly
	}
	if g.Identity.AdminToken == "" {
		return errNoAdmin
	}
	wrong := r.Caller.Role != identity.Operator
	if barred := g.Limits.Judge(r.Caller.From, func() bool { return wrong }); barred != nil || wrong {
		return cmp.Or[error](barred, errNotAdmin)
	}
	return nil
}
