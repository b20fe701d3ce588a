package harness

import (
	"encoding/json"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// A Player is a member who reads in the background, as a browser does.
type Player struct {
	proto.Welcome

	T      *testing.T
	Link   string         // by which they came
	Client *client.Client // to send from another goroutine
	Wire   *Tap

	pings int

	mu      sync.Mutex
	seen    View
	changed chan struct{} // closed when seen is replaced
}

func (p *Player) read() {
	defer p.Client.Close()
	for v := (View{}); v.Err == nil; {
		var msg any
		msg, v.Err = p.Client.Next(p.T.Context())
		if v.Err == nil {
			v.note(p.Client, msg)
		}
		p.mu.Lock()
		p.seen = v
		close(p.changed)
		p.changed = make(chan struct{})
		p.mu.Unlock()
	}
}

func (p *Player) watch() (View, <-chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.seen, p.changed
}

// View returns what the player has been told so far. Any goroutine may call it.
func (p *Player) View() View {
	v, _ := p.watch()
	return v
}

// Until waits for a view that the condition holds for. It may miss a passing one.
func (p *Player) Until(what string, holds func(View) bool) View {
	p.T.Helper()
	for timeout := time.After(Patience); ; {
		v, changed := p.watch()
		if holds(v) {
			return v
		}
		if v.Err != nil {
			p.T.Fatalf("%s lost the socket before seeing that %s: %v", p.Name, what, v.Err)
		}
		select {
		case <-changed:
		case <-timeout:
			p.T.Fatalf("%s never saw that %s; the room is %+v", p.Name, what, v.Room)
		}
	}
}

// UntilPhase waits for the room to be in a phase.
func (p *Player) UntilPhase(phase proto.Phase) {
	p.T.Helper()
	p.Until("the phase is "+string(phase), func(v View) bool { return v.Room.Phase == phase })
}

// UntilBoard waits for the player's own board.
func (p *Player) UntilBoard() View {
	p.T.Helper()
	return p.Until("their board is there", func(v View) bool { return v.Own.Own })
}

// Result waits for the latest round to end.
func (p *Player) Result() *proto.Result {
	p.T.Helper()
	return p.Until("the round ends", func(v View) bool { return v.Result != nil }).Result
}

// Closed waits for the socket to close, and returns the close code, or -1 without one.
func (p *Player) Closed() int {
	p.T.Helper()
	return client.CloseCode(p.Until("the socket closes", func(v View) bool { return v.Err != nil }).Err)
}

// WantClosed waits for the socket to close, after a refusal unless code is empty.
func (p *Player) WantClosed(closeCode int, code, cause string) {
	p.T.Helper()
	if p.Closed() != closeCode {
		p.T.Errorf("%s's socket ended with %v, want code %d", p.Name, p.View().Err, closeCode)
	}
	if code != "" {
		WantRefusal(p.T, p.View().Refusal, code, cause)
	}
}

// Send takes a message, or frames to put on the wire as they are.
func (p *Player) Send(msg any) {
	p.T.Helper()
	if frames, raw := msg.([]byte); raw {
		_, err := p.Wire.Write(frames)
		Check(p.T, err)
		return
	}
	Check(p.T, p.Client.Send(p.T.Context(), msg))
}

// Try sends a message and returns its refusal, if any. A ping follows it, as
// nothing else answers a message that is accepted.
func (p *Player) Try(msg any) error {
	p.T.Helper()
	before := len(p.View().Events)
	p.Send(msg)
	p.Ping()
	if refusals := All[proto.Error](p.View().Events[before:]); len(refusals) > 0 {
		return refusals[len(refusals)-1]
	}
	return nil
}

// Must sends a message that must be accepted.
func (p *Player) Must(msg any) {
	p.T.Helper()
	if err := p.Try(msg); err != nil {
		p.T.Fatalf("%s's %T was refused: %v", p.Name, msg, err)
	}
}

// Ping returns once the room has handled all that the player sent before.
func (p *Player) Ping() *proto.Pong {
	p.T.Helper()
	p.pings++
	id := strconv.Itoa(p.pings)
	p.Send(&proto.Ping{ID: json.RawMessage(id)})
	answers := func(pong *proto.Pong) bool { return string(pong.ID) == id }
	v := p.Until("a pong comes", func(v View) bool { return slices.ContainsFunc(All[proto.Pong](v.Events), answers) })
	pongs := All[proto.Pong](v.Events)
	return pongs[slices.IndexFunc(pongs, answers)]
}

// AwaitTick returns once the room has sent out what earlier messages caused.
func (p *Player) AwaitTick() {
	p.T.Helper()
	for clock := p.Ping().Clock; p.Ping().Clock == clock; {
		time.Sleep(time.Second / engine.TickRate)
	}
}
