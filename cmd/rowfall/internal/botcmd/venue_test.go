package botcmd

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == childFlag {
		runChild(os.Args[2])
		return
	}
	goleak.VerifyTestMain(m)
}

// A venue is a room on a server of its own, and its host, who only watches.
type venue struct {
	harness.Site
	room proto.CreatedRoom
	host *harness.Player
	read int // how many of the host's events untilRoom has passed
}

func openRoom(t *testing.T, password, settings string) *venue {
	t.Helper()
	t.Parallel()
	v := &venue{Site: harness.Start(t, server.Config{ExemptNetworks: harness.Loopback}).Site}
	v.room = v.Create(fmt.Sprintf(`{"password":%q,"settings":%s}`, password, cmp.Or(settings, "{}")))
	v.host = v.JoinAs(v.room.URL, proto.Join{Name: "Host", Role: proto.RoleSpectator, HostKey: v.room.HostKey})
	return v
}

// through returns the room's link by way of a relay.
func (v *venue) through(r *harness.Relay) string { return "http://" + r.Addr + "/r/" + v.room.Code }

// untilRoom waits for a later state of the room than the last that it found. It
// misses none, however briefly it held.
func (v *venue) untilRoom(what string, holds func(*proto.Room) bool) {
	v.T.Helper()
	v.host.Until(what, func(seen harness.View) bool {
		for _, e := range seen.Events[v.read:] {
			v.read++
			if room, ok := e.Msg.(*proto.Room); ok && holds(room) {
				return true
			}
		}
		return false
	})
}

func (v *venue) untilPlayers(n int) {
	v.T.Helper()
	v.untilRoom(fmt.Sprint("the players are ", n), func(r *proto.Room) bool { return len(r.Players) == n })
}

func (v *venue) untilPieces(n int) {
	v.T.Helper()
	v.host.Until("pieces are placed", func(seen harness.View) bool { return seen.Boards[0] != nil && seen.Boards[0].Pieces >= n })
}

// A run is the command at work. Read its output only after wait.
type run struct {
	stdout, stderr strings.Builder
	interrupt      func()
	wait           func() error
}

// start runs the command, with defaults for what c leaves out.
func (v *venue) start(c Command) *run {
	if c.URL == "" {
		c.URL = v.room.URL
	}
	c.Level, c.Timeout = 5, harness.Patience
	ctx, cancel := context.WithCancel(v.Context())
	r := &run{interrupt: cancel}
	r.wait = sync.OnceValue(func() error { return c.run(ctx, &r.stdout, &r.stderr) })
	go func() { _ = r.wait() }()
	v.T.Cleanup(func() { _ = r.wait() })
	return r
}

// ends waits for a run, and checks its error and what it said.
func (v *venue) ends(r *run, wantErr string, said ...string) {
	v.T.Helper()
	if err := r.wait(); (err == nil) != (wantErr == "") || err != nil && !strings.Contains(err.Error(), wantErr) {
		v.T.Errorf("got the error %v, want %q", err, wantErr)
	}
	rest := r.stdout.String()
	for _, text := range said {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			v.T.Fatalf("%q is missing or out of order in:\n%s", text, &r.stdout)
		}
	}
}
