// Package entrance takes a socket from its upgrade to its place, in a room or in
// the quick-match queue, on this node or another.
package entrance

import (
	"cmp"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/cluster"
	"github.com/rowfall/rowfall/server/internal/conduct"
	"github.com/rowfall/rowfall/server/internal/crowd"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/quick"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/socket"
)

const joinTimeout = 10 * time.Second

var (
	errJoinTimeout = proto.Refuse(proto.CodeJoinTimeout, "no_join_in_time", "No join message came within {time}.", "time", joinTimeout.String())
	errJoinFirst   = proto.Refuse(proto.CodeBadMessage, "join_first", "The first message must be a join.")
	errGone        = errors.New("the socket closed before its join")
	errNoUpgrade   = proto.Refuse(proto.CodeBadMessage, "not_a_websocket",
		"This route is a WebSocket. If a proxy is in front, it must pass on the Upgrade header.")
)

// Sockets serves the WebSocket routes.
type Sockets struct {
	Hub      *hub.Hub
	Queue    *quick.Queue
	Locator  *Locator
	Identity *identity.Resolver
	Conduct  *conduct.Rules
	Capacity Capacity
	Failures *route.Failures
	Metrics  *metrics.Metrics
	Log      *slog.Logger

	open socketSet
}

// A participant is a socket's place in a room, or in the quick-match queue.
type participant interface {
	Handle(msg any) error
	SetPing(time.Duration)
	Disconnect()
}

// Serve upgrades a request, or passes it on.
func (s *Sockets) Serve(w http.ResponseWriter, r *route.Request) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return errNoUpgrade
	}
	course, refusal := s.Locator.directSocket(w, r)
	if course == passedOn {
		return nil
	}
	sock, err := socket.Accept(w, r.Request, s.Metrics)
	if err != nil {
		return nil //nolint:nilerr // Accept has answered
	}
	if !s.open.add(sock) {
		sock.Close(proto.CloseRestart, nil)
		finish(sock)
		return nil
	}
	v := &visit{
		Visitor:  hub.Visitor{Socket: sock, Who: r.Caller, Room: roomOf(r), Barred: cluster.Barred(r.Request)},
		inACrowd: course == inACrowd,
	}
	s.receive(v, refusal)
	return nil
}

// A visit is one socket's stay.
type visit struct {
	hub.Visitor
	inACrowd bool
}

// receive takes a socket as far as its place. Refusals go over the socket, since a
// browser cannot read why an upgrade failed.
func (s *Sockets) receive(v *visit, err error) {
	sock, from, key := v.Socket, v.Who.From, v.Room.WatchKey
	if err == nil {
		err = s.Capacity.Limits.Take(from, limit.Connections, 1)
	}
	if err != nil {
		s.refuse(sock, err)
		s.release(sock)
		return
	}
	v.Barred = cmp.Or(v.Barred, s.Capacity.full())
	if s.Locator.Crowds.Count(key, 1) > crowd.Front && s.Hub.Has(v.Room) {
		v.inACrowd = true
	}
	leave := func() {
		s.Locator.Crowds.Count(key, -1)
		s.Capacity.Limits.Adjust(from, limit.Connections, -1)
		s.release(sock)
	}
	conversing := false
	defer func() {
		if !conversing { // as after a panic, which the HTTP server survives
			leave()
		}
	}()
	place, err := s.join(v)
	if err != nil {
		s.refuse(sock, err)
		return
	}
	joined := &joined{sock, v.Who, place}
	s.open.note(joined)
	s.enforce(joined) // their standing may have changed since the join
	sock.KeepAlive(place.SetPing)
	conversing = true
	// Returning frees the request, and the stack that joining has grown.
	go s.converse(joined, leave)
}

// converse runs a socket from its join to its close, and then calls leave.
func (s *Sockets) converse(j *joined, leave func()) {
	sock, place := j.socket, j.place
	for {
		msg, bad, ok := sock.Read()
		if !ok {
			place.Disconnect()
			leave()
			return
		}
		if bad == nil {
			if err := s.handle(j, msg); err != nil {
				bad = s.Failures.Explain(err)
			}
		}
		if bad != nil {
			sock.Send(proto.Encode(bad), false)
		}
		if sock.ReadJSON() {
			// That has doubled this goroutine's stack, which Go would not give back.
			go s.converse(j, leave)
			return
		}
	}
}

func (s *Sockets) handle(j *joined, msg any) error {
	if err := s.Conduct.Hear(&j.who, msg); err != nil {
		return err
	}
	return j.place.Handle(msg)
}

func (s *Sockets) join(v *visit) (participant, error) {
	timeout := time.AfterFunc(joinTimeout, func() { v.Socket.Close(proto.CloseSilent, errJoinTimeout) })
	msg, bad, ok := v.Socket.Read()
	timeout.Stop()
	join, isJoin := msg.(*proto.Join)
	switch {
	case !ok:
		return nil, errGone
	case bad != nil:
		return nil, bad
	case !isJoin:
		return nil, errJoinFirst
	case join.RulesVersion != 0 && proto.CheckRulesVersion(join.RulesVersion) != nil:
		return nil, proto.Refuse(proto.CodeOutdated, "server_upgraded", "The server has been upgraded. Reload to go on.")
	case join.Role != "" && join.Role != proto.RolePlayer && join.Role != proto.RoleSpectator:
		return nil, proto.Refuse(proto.CodeBadMessage, "bad_role", `role must be player or spectator, not "{value}".`, "value", join.Role)
	case v.Room.WatchKey != "" && v.Who.Role == identity.Node:
		delegate, err := s.Hub.Subscribe(v.Room.WatchKey, v.Socket)
		return delegate, s.Locator.goneMeanwhile(err)
	case v.Room.WatchKey != "":
		v.Who = s.Identity.Watching(v.Who.From)
	default:
		v.Who = s.Identity.Joining(v.Who.From, join)
		id := v.Who.ID
		v.Name = func(wanted string) (string, error) { return s.Conduct.Name(id, wanted) }
		v.Socket.Screen(func(message []byte) bool { return s.Conduct.Hides(id, message) })
	}
	if refusal := v.Who.Refusal(); refusal != nil {
		return nil, refusal
	}
	switch {
	case v.Room == theQueue:
		return s.Queue.Search(&v.Visitor, join)
	case v.inACrowd:
		return s.joinCrowd(&v.Visitor)
	}
	member, err := s.Hub.Join(&v.Visitor, join)
	return member, s.Locator.goneMeanwhile(err)
}

// Enforce closes the socket of everybody who would now be refused.
func (s *Sockets) Enforce() {
	for _, j := range s.open.joined() {
		s.enforce(j)
	}
}

func (s *Sockets) enforce(j *joined) {
	who := s.Identity.Recheck(j.who)
	if refusal := who.Refusal(); refusal != nil {
		j.socket.Close(proto.CloseRemoved, refusal)
		if who.Dead == nil { // or the player may yet take their seat from another device
			_ = j.place.Handle(&proto.Leave{}) // leaving is never refused
		}
	}
}

func (s *Sockets) refuse(sock *socket.Socket, err error) {
	if errors.Is(err, errGone) {
		return
	}
	why, code := s.Failures.Explain(err), proto.CloseRefused
	if why.Code == proto.CodeRateLimited || why.Code == proto.CodeUnavailable {
		code = proto.CloseBusy
	}
	s.Log.Debug("socket refused", "reason", why.Code)
	sock.Close(code, why)
}

func (s *Sockets) release(sock *socket.Socket) {
	finish(sock)
	s.open.remove(sock)
}

// finish reads a closing socket to its end, so that its last words arrive.
func finish(sock *socket.Socket) {
	for ok := true; ok; {
		_, _, ok = sock.Read()
	}
	sock.Finish()
}
