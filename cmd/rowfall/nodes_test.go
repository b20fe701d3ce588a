package main

import (
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
	"github.com/rowfall/rowfall/proto/replay"
)

const (
	operatorToken    = "the-operator's-own-token"
	databasePassword = "hunter2-hunter2"
)

func withPassword(databaseURL string) string {
	return strings.Replace(databaseURL, "@", ":"+databasePassword+"@", 1)
}

// A cluster is the processes that share a database, oldest first.
type cluster []*process

// startCluster returns once every node knows every other.
func startCluster(t *testing.T, nodes int, databaseURL string, flags ...string) (c cluster) {
	t.Helper()
	flags = append(flags, "--database-url="+withPassword(databaseURL), "--admin-token="+operatorToken, "--log-level=debug")
	for range nodes {
		c = append(c, startServer(t, flags...))
	}
	c.awaitEachOther()
	return c
}

func (c cluster) awaitEachOther() {
	for _, node := range c {
		node.t.Helper()
		eventually(node.t, "the nodes know each other", func() bool { return node.metric("rowfall_cluster_nodes") == float64(len(c)) })
	}
}

// fetch reads a path's JSON into answer, and reports whether it was there.
func (p *process) fetch(path, bearer string, answer any) bool {
	p.t.Helper()
	status, body := p.get(path, "Authorization", "Bearer "+bearer)
	if status != http.StatusOK {
		return false
	}
	if err := json.Unmarshal([]byte(body), answer); err != nil {
		p.t.Fatalf("%s: %v", path, err)
	}
	return true
}

// ownerOf returns the URL of the node that has a room.
func (p *process) ownerOf(code string) string {
	p.t.Helper()
	var all struct{ Rooms []proto.OpenRoom }
	p.fetch("/api/v1/admin/rooms", operatorToken, &all)
	i := slices.IndexFunc(all.Rooms, func(r proto.OpenRoom) bool { return r.Code == code })
	if i < 0 {
		p.t.Fatalf("room %s is not among %+v", code, all.Rooms)
	}
	return all.Rooms[i].Node
}

func (p *process) link(code string) string { return p.url + "/r/" + code }

// A spreadDuel is a running round whose players came in by different nodes.
type spreadDuel struct {
	proto.CreatedRoom
	round   uuid.UUID
	players [2]*player // by seat
}

// startSpreadDuel seats Ann at the room's owner and Bob through another node,
// and has each place a piece.
func startSpreadDuel(owner, other *process) *spreadDuel {
	t := owner.t
	t.Helper()
	d := &spreadDuel{CreatedRoom: owner.createRoom(stillSettings)}
	d.players[0] = join(t, owner.link(d.Code), proto.Join{Name: "Ann"})
	d.players[1] = join(t, other.link(d.Code), proto.Join{Name: "Bob"})
	for _, p := range d.players {
		p.send(&proto.Ready{Ready: true})
	}
	d.playOn()
	d.round = d.players[0].view().start.Round
	return d
}

// playOn has each player place one more piece.
func (d *spreadDuel) playOn() {
	for _, p := range d.players {
		p.t.Helper()
		before := p.until("the round is on", func(v view) bool { return v.room.Phase == proto.Playing && v.own.Own }).own.Pieces
		p.playUntil(func(b proto.Board) bool { return b.Pieces > before })
	}
}

// comeBack resumes a seat through a node, trying again as a browser does for as
// long as it is told to. It returns the board that the player gets back.
func (d *spreadDuel) comeBack(seat int, through *process) proto.Board {
	t, token := through.t, d.players[seat].Token
	t.Helper()
	eventually(t, "the room takes its player back", func() bool {
		p, err := tryJoin(t, through.link(d.Code), proto.Join{Token: token}, client.Options{})
		if err != nil && refusalCode(err) != proto.CodeUnavailable {
			t.Fatalf("coming back: %v", err)
		}
		d.players[seat] = p
		return err == nil
	})
	v := d.players[seat].until("the board is back", func(v view) bool { return v.own.Own })
	if v.start.Round != d.round {
		t.Fatalf("came back to round %s, want %s", v.start.Round, d.round)
	}
	return v.own
}

// finish has Bob top out.
func (d *spreadDuel) finish() *proto.Result {
	ann, bob := d.players[0], d.players[1]
	ann.t.Helper()
	bob.topOut()
	result := ann.result()
	if result.Round != d.round || result.Void || !slices.Equal(result.Winners, []int{0}) || !cmp.Equal(result, bob.result()) {
		ann.t.Fatalf("Ann was told %+v and Bob %+v, want Ann to win round %s", result, bob.result(), d.round)
	}
	return result
}

// wantOnRecord checks that each node has the result that the players were told,
// once, with a replay that comes to it.
func (c cluster) wantOnRecord(d *spreadDuel, told *proto.Result) {
	t, path := c[0].t, "/api/v1/rounds/"+d.round.String()
	t.Helper()
	for i, node := range c {
		var round proto.Round
		eventually(t, "the round is stored", func() bool { return node.fetch(path, d.players[0].Token, &round) })
		if diff := cmp.Diff(told, &round.Result, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("node %d has another result (-told +stored):\n%s", i, diff)
		}
		_, file := node.get(path + "/replay")
		if rep, err := replay.Read(strings.NewReader(file)); err != nil || rep.Result.Round != d.round {
			t.Errorf("node %d does not have the replay: %v", i, err)
		} else if err := rep.Verify(); err != nil {
			t.Errorf("the replay from node %d: %v", i, err)
		}
		for seat, p := range d.players {
			var profile proto.Profile
			node.fetch("/api/v1/me", p.Token, &profile)
			if h := profile.History; profile.Totals.Rounds != 1 || len(h) != 1 || h[0].Round != d.round || h[0].Won != (seat == 0) {
				t.Errorf("node %d has %+v for %s, want the one round", i, profile, p.Name)
			}
		}
		match, err := client.GetMatch(within(t), node.url, d.Code, d.HostKey, client.Options{})
		if err != nil || !match.Over || !slices.Equal(match.Rounds, []uuid.UUID{d.round}) {
			t.Errorf("node %d has the match %+v, %v; want it over after the one round", i, match, err)
		}
	}
}

// dialFrom makes connections come from another of loopback's addresses. It
// skips the test on a system that has only one.
func dialFrom(t *testing.T, address string) client.Options {
	t.Helper()
	probe, err := net.Listen("tcp", address+":0")
	if err != nil {
		t.Skipf("loopback has no %s: %v", address, err)
	}
	probe.Close()
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(address)}}
	return client.Options{HTTP: &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true}}}
}

// refusalCode returns the code of a refusal, and nothing for any other outcome.
func refusalCode(err error) string {
	if refusal, ok := errors.AsType[*proto.Error](err); ok {
		return refusal.Code
	}
	return ""
}

func wantRefusal(t *testing.T, what string, err error, code string) {
	t.Helper()
	if refusalCode(err) != code {
		t.Errorf("%s: got %v, want the refusal %s", what, err, code)
	}
}

// wantEnd checks why a player's socket closes.
func (p *player) wantEnd(closeCode int, refusal string) {
	p.t.Helper()
	if got, why := p.closeCode(), p.view().refusal; got != closeCode || why == nil || why.Code != refusal {
		p.t.Errorf("%s was closed with %d and %v, want %d and %s", p.Name, got, why, closeCode, refusal)
	}
}
