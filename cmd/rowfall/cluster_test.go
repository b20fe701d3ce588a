package main

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

func TestClusterActsAsOneServer(t *testing.T) {
	t.Parallel()
	c := startCluster(t, 3, pgtest.Database(t))
	c.checkRoomList(t)
	c.checkMatch(t)
	cluster{c[1], c[2], c[0]}.checkQuickMatch(t) // neither player is on the node with the queue
}

func (c cluster) checkRoomList(t *testing.T) {
	var want []proto.Listing
	for i, node := range c {
		node.createRoom(`{}`)
		room, err := client.CreateRoom(within(t), node.url, proto.NewRoom{Public: true, Settings: json.RawMessage(`{"seats":4}`)}, client.Options{})
		if err != nil {
			t.Fatal(err)
		}
		// A code is read in any case, on any node.
		join(t, c[(i+1)%len(c)].link(strings.ToLower(room.Code)), proto.Join{Name: "Ann"})
		want = append(want, proto.Listing{Code: room.Code, Host: "Ann", Phase: proto.Lobby, Mode: "match", Preset: "versus", Seats: 4, Players: 1})
	}
	slices.SortFunc(want, func(a, b proto.Listing) int { return strings.Compare(a.Code, b.Code) })
	for _, node := range c {
		eventually(t, "each node lists the public rooms of all, and no others", func() bool {
			var list struct{ Rooms []proto.Listing }
			return node.fetch("/api/v1/rooms", "", &list) && slices.Equal(list.Rooms, want)
		})
	}
}

func (c cluster) checkMatch(t *testing.T) {
	d := startSpreadDuel(c[0], c[1])
	watcher := join(t, c[2].url+"/w/"+d.WatchKey, proto.Join{})
	watcher.until("the round is on", func(v view) bool { return v.start.Round == d.round })
	result := d.finish()
	if seen := watcher.result(); seen.Round != d.round {
		t.Errorf("the watcher saw %+v, want %+v", seen, result)
	}
	c.wantOnRecord(d, result)

	for _, node := range c {
		_, err := client.GetMatch(within(t), node.url, d.Code, "wrong", client.Options{})
		wantRefusal(t, "a wrong host key", err, proto.CodeWrongKey)
		_, err = client.GetMatch(within(t), node.url, "ZZZZZZ", d.HostKey, client.Options{})
		wantRefusal(t, "the match of no room", err, proto.CodeRoomNotFound)
		for _, nowhere := range []string{"/r/ZZZZZZ", "/r/%00%ff", "/w/nothing"} {
			_, err = tryJoin(t, node.url+nowhere, proto.Join{Name: "Cy"}, client.Options{})
			wantRefusal(t, nowhere, err, proto.CodeRoomNotFound)
		}
	}
}

func (c cluster) checkQuickMatch(t *testing.T) {
	players := []*player{
		join(t, c[0].url+"/ws/quick", proto.Join{Name: "Ann"}),
		join(t, c[1].url+"/ws/quick", proto.Join{Name: "Bob"}),
	}
	for i, p := range players {
		m := p.until("there is a match", func(v view) bool { return v.matched != nil }).matched
		players[i] = join(t, c[1-i].link(m.Code), proto.Join{Token: p.Token, SeatKey: m.SeatKey})
	}
	players[1].until("the match has begun", func(v view) bool { return v.room.Rated && v.room.Phase == proto.Playing })
	players[1].send(&proto.Leave{})
	for _, node := range c {
		var winner proto.Profile
		eventually(t, "each node has the rating", func() bool {
			return node.fetch("/api/v1/players/"+players[0].ID, "", &winner) && winner.Rating != nil
		})
		if r := winner.Rating; r.Matches != 1 || r.Change <= 0 {
			t.Errorf("the winner's rating is %+v, want it risen by one match", r)
		}
	}
}

func TestOnlyNodesSpeakForOthers(t *testing.T) {
	t.Parallel()
	c := startCluster(t, 2, pgtest.Database(t), "--metrics-networks=127.0.0.1")
	if status, body := c[0].get("/api/v1/rooms", "Rowfall-Node-Secret", "guess", "Rowfall-Client", "127.0.0.9"); status != http.StatusForbidden {
		t.Errorf("a forged secret got %d %s", status, body)
	}
	if status, _ := c[0].get("/metrics", "Rowfall-Client", "127.0.0.9"); status != http.StatusOK {
		t.Errorf("a claimed address was believed without the secret: %d", status)
	}

	room := c[0].createRoom(`{}`)
	for _, node := range c {
		path, key := "/api/v1/rooms/"+room.Code, "Bearer "+room.HostKey
		if status, body := node.get(path, "Authorization", key, "Origin", node.url); status != http.StatusOK {
			t.Errorf("the node's own page got %d %s", status, body)
		}
		if status, body := node.get(path, "Authorization", key, "Origin", "https://elsewhere.example"); status != http.StatusForbidden {
			t.Errorf("another site's page got %d %s", status, body)
		}
	}
}

// guessUntilBarred returns how many wrong guesses were answered.
func guessUntilBarred(t *testing.T, link string, from client.Options) (answered int) {
	t.Helper()
	eventually(t, "the guesses are cut off", func() bool {
		_, err := tryJoin(t, link, proto.Join{Name: "Eve", HostKey: "wrong"}, from)
		if refusalCode(err) == proto.CodeRateLimited {
			return true
		}
		answered++
		return false
	})
	return answered
}

func TestOwnAddressCountsBehindTheHop(t *testing.T) {
	t.Parallel()
	eve, neighbour := dialFrom(t, "127.0.0.2"), dialFrom(t, "127.0.0.3")
	c := startCluster(t, 2, pgtest.Database(t), "--exempt-networks=127.0.0.1") // the address that nodes dial from
	room := c[0].createRoom(`{}`)

	allowance := guessUntilBarred(t, c[1].link(room.Code), eve)
	if more := guessUntilBarred(t, c[0].link(room.Code), eve); more >= allowance {
		t.Errorf("after %d guesses through another node, the owner answered %d more", allowance, more)
	}
	if _, err := tryJoin(t, c[1].link(room.Code), proto.Join{Name: "Ann"}, neighbour); err != nil {
		t.Errorf("another address behind the same hop: %v", err)
	}
}

func TestWrongCodesBarNewcomersButNoResume(t *testing.T) {
	t.Parallel()
	school := dialFrom(t, "127.0.0.2")
	c := startCluster(t, 2, pgtest.Database(t))
	room := c[0].createRoom(`{}`)
	ann, err := tryJoin(t, c[1].link(room.Code), proto.Join{Name: "Ann"}, school)
	if err != nil {
		t.Fatal(err)
	}

	guessUntilBarred(t, c[1].link("ZZZZZZ"), school)
	if _, err := tryJoin(t, ann.link, proto.Join{Token: ann.Token}, school); err != nil {
		t.Errorf("a neighbour's guesses kept a member out: %v", err)
	}
	// An allowance comes back with time, so it may take more than one try.
	eventually(t, "a right code is refused like the wrong ones", func() bool {
		guessUntilBarred(t, c[1].link("ZZZZZZ"), school)
		_, joining := tryJoin(t, ann.link, proto.Join{Name: "Eve"}, school)
		_, asking := client.GetMatch(within(t), c[1].url, room.Code, "wrong", school)
		return refusalCode(joining) == proto.CodeRateLimited && refusalCode(asking) == proto.CodeRateLimited
	})
}

func TestFullNodePassesOnlyResumesOn(t *testing.T) {
	t.Parallel()
	database := pgtest.Database(t)
	owner := startCluster(t, 1, database)[0]
	full := startServer(t, "--database-url="+database, "--max-connections=1")
	room := owner.createRoom(`{}`)
	ann := join(t, owner.link(room.Code), proto.Join{Name: "Ann"})
	join(t, full.link(room.Code), proto.Join{Name: "Bob"})

	_, err := tryJoin(t, full.link(room.Code), proto.Join{Name: "Cy"}, client.Options{})
	wantRefusal(t, "a newcomer", err, proto.CodeUnavailable)
	eventually(t, "the refused socket has gone", func() bool { return full.metric("rowfall_connections{role=\"none\"}") == 1 })
	join(t, full.link(room.Code), proto.Join{Token: ann.Token})
}

func TestDatabasePasswordIsInNoError(t *testing.T) {
	t.Parallel()
	database := withPassword(pgtest.Database(t))
	for mistake, url := range map[string]string{
		"no such database": strings.Replace(database, "/test_", "/none_", 1),
		"a bad option":     strings.Replace(database, "sslmode=disable", "sslmode=perhaps", 1),
		"a bad port":       strings.Replace(database, "127.0.0.1:", "127.0.0.1:x", 1),
	} {
		p := launch{args: []string{"--addr=127.0.0.1:0", "--log-level=debug", "--database-url=" + url}}.start(t)
		status, said := p.wait(), p.stdout.String()+p.stderr.String()
		if status <= 0 || !strings.Contains(said, "database") || strings.Contains(said, databasePassword) {
			t.Errorf("%s: exit status %d and %q, want a failure without the password", mistake, status, said)
		}
	}
}
