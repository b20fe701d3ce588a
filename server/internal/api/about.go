package api

import (
	"io"
	"net/http"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/route"
)

// About tells of the server itself.
type About struct {
	Version        string
	Name, Notice   string
	Closed, SignIn bool
	Edge           *network.Edge
	// Serving returns the refusal of a server that is shutting down, or nil.
	Serving func() error
	// Trouble returns why the database cannot be used, or nil.
	Trouble func() error
}

// Server answers with the name and the version, and the base of links.
func (a *About) Server(r *route.Request) (proto.ServerInfo, error) {
	base, lan := a.Edge.BaseURL(r.Request)
	return proto.ServerInfo{
		Version: a.Version, URL: base, LAN: lan, Configured: a.Edge.Public != nil, Name: a.Name, Notice: a.Notice,
		Access: choose(a.Closed, "members", "open"), SignIn: a.SignIn, Outsider: r.Caller.Outsider != nil,
	}, nil
}

// Alive answers as long as the process does.
func (*About) Alive(w http.ResponseWriter, _ *route.Request) error {
	_, _ = io.WriteString(w, "ok\n") // it fails only if the client has gone
	return nil
}

// Ready answers unless the server is shutting down. Trouble with the database is
// only named: it is every node's at once, and a balancer must not drop them all.
func (a *About) Ready(w http.ResponseWriter, r *route.Request) error {
	if err := a.Serving(); err != nil {
		return err
	}
	trouble := a.Trouble()
	if trouble == nil {
		return a.Alive(w, r)
	}
	text := "serving running matches, but the database cannot be used"
	if r.Caller.Monitor {
		text += ": " + trouble.Error()
	}
	_, _ = io.WriteString(w, text+"\n") // as in Alive
	return nil
}
