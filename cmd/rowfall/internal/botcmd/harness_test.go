package botcmd

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
	"github.com/rowfall/rowfall/server"
)

// patience is a timeout that no test should reach.
const patience = 2 * time.Minute

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == childFlag {
		runChild(os.Args[2])
		return
	}
	goleak.VerifyTestMain(m)
}

func listen(t *testing.T) net.Listener {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// A venue is a room on a server of its own, and its host, who only watches.
type venue struct {
	*testing.T
	ctx           context.Context
	address, code string
	host          *client.Client
}

func openRoom(t *testing.T, password, settings string) *venue {
	t.Helper()
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	listener, dir, served := listen(t), t.TempDir(), make(chan error)
	go func() {
		served <- server.Run(ctx, server.Config{
			Listener: listener, DataDir: dir, Logger: slog.New(slog.DiscardHandler),
			ExemptNetworks: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")},
		})
	}()
	t.Cleanup(func() {
		cancel()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})

	v := &venue{T: t, ctx: ctx, address: listener.Addr().String()}
	room := proto.NewRoom{Password: password, Settings: json.RawMessage(settings)}
	created, err := client.CreateRoom(ctx, "http://"+v.address, room, client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	v.code = created.Code
	join := proto.Join{Name: "Host", Role: proto.RoleSpectator, HostKey: created.HostKey}
	if v.host, err = client.Dial(ctx, v.link(v.address), join, client.Options{}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(v.host.Close)
	return v
}

func (v *venue) link(address string) string { return "http://" + address + "/r/" + v.code }

// until reads as the host until done, which sees each message, returns true.
func (v *venue) until(done func(message any) bool) {
	v.Helper()
	for {
		message, err := v.host.Next(v.ctx)
		if err != nil {
			v.Fatal(err)
		}
		if done(message) {
			return
		}
	}
}

func (v *venue) untilPlayers(n int) {
	v.Helper()
	v.until(func(m any) bool { room, ok := m.(*proto.Room); return ok && len(room.Players) == n })
}

func (v *venue) untilPieces(n int) {
	v.Helper()
	v.until(func(any) bool { b := v.host.Boards.Seat(0); return b != nil && b.Pieces >= n })
}

func (v *venue) send(message any) {
	v.Helper()
	if err := v.host.Send(v.ctx, message); err != nil {
		v.Fatal(err)
	}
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
		c.URL = v.link(v.address)
	}
	c.Level, c.Timeout = 5, patience
	ctx, cancel := context.WithCancel(v.ctx)
	r := &run{interrupt: cancel}
	r.wait = sync.OnceValue(func() error { return c.run(ctx, &r.stdout, &r.stderr) })
	go func() { _ = r.wait() }()
	v.Cleanup(func() { _ = r.wait() })
	return r
}

// ends waits for a run, and checks its error and what it said.
func (v *venue) ends(r *run, wantErr string, said ...string) {
	v.Helper()
	if err := r.wait(); (err == nil) != (wantErr == "") || err != nil && !strings.Contains(err.Error(), wantErr) {
		v.Errorf("got the error %v, want %q", err, wantErr)
	}
	rest := r.stdout.String()
	for _, text := range said {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			v.Fatalf("%q is missing or out of order in:\n%s", text, &r.stdout)
		}
	}
}

// relay returns an address that leads to the server with a delay each way, and
// a function that cuts the connection through it.
func (v *venue) relay(delay time.Duration) (address string, cut func()) {
	listener := listen(v.T)
	v.Cleanup(func() { listener.Close() })
	accepted := make(chan net.Conn, 16)
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", v.address)
			if err != nil {
				near.Close()
				return
			}
			accepted <- near
			go copyLate(far, near, delay)
			go copyLate(near, far, delay)
		}
	}()
	return listener.Addr().String(), func() { (<-accepted).Close() }
}

func copyLate(to io.WriteCloser, from io.Reader, delay time.Duration) {
	type chunk struct {
		data []byte
		due  time.Time
	}
	line := make(chan chunk, 1024)
	defer close(line)
	go func() {
		defer to.Close()
		for c := range line {
			time.Sleep(time.Until(c.due))
			_, _ = to.Write(c.data) // the other direction sees the same break
		}
	}()
	for {
		data := make([]byte, 4096)
		n, err := from.Read(data)
		if err != nil {
			return
		}
		line <- chunk{data[:n], time.Now().Add(delay)}
	}
}
