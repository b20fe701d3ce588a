package room_test

import (
	"errors"
	"hash"
	"hash/crc64"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room"
)

const second = engine.TickRate

// A failer is a *testing.T or a *rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t failer, err error) {
	if err != nil {
		t.Helper()
		t.Fatalf("%v", err)
	}
}

func equal[T any](t failer, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// codeOf returns the code of a refusal, which must be a *proto.Error.
func codeOf(t failer, err error) string {
	t.Helper()
	e, ok := errors.AsType[*proto.Error](err)
	if !ok {
		t.Fatalf("got %#v, want a refusal", err)
	}
	return e.Code
}

// A machine is a room, with what its caller keeps.
type machine struct {
	*room.Room
	out      room.Output
	snapshot []byte
	digest   hash.Hash64 // of all that it has sent
	outcomes []room.Outcome
}

// A call is one thing that is done to a room.
type call func(*machine) error

func newMachine(c room.Config) machine {
	return machine{Room: room.New(c), digest: crc64.New(crc64.MakeTable(crc64.ISO))}
}

func (m *machine) run(c call) error {
	m.out.Reset()
	err := c(m)
	for _, s := range m.out.Sends {
		m.digest.Write([]byte{byte(s.To), byte(s.Close)})
		m.digest.Write(s.Data)
	}
	m.outcomes = append(m.outcomes, m.out.Outcomes...)
	return err
}

// A table stands in for the server: it passes a room's output to its clients.
type table struct {
	machine
	t      failer
	config room.Config
	calls  []call // those that were not refused
	clock  int

	clients []*client // the one for Conn n is at n-1
	decoded map[string]any
	records []room.Record
	endings map[uuid.UUID]map[int]*engine.Game // by round and seat, as its replay leaves them
	turns   []room.Turn                        // that wait for an answer

	seed     int  // of the latest round
	idleBots bool // their turns are left for the test to answer

	onMessage func(*client, any) // a frame comes as a *proto.Frame
	onOutput  func(*room.Output)
	onTick    func() // after each
}

// open makes a room with the given settings, and a countdown of one second.
func open(t failer, settings string, options ...func(*room.Config)) *table {
	t.Helper()
	base := proto.DefaultSettings()
	base.Countdown = 1
	s, err := proto.ParseSettings(base, []byte(settings))
	must(t, err)
	c := room.Config{Settings: s, WatchKey: "key"}
	for _, option := range options {
		option(&c)
	}
	return &table{
		machine: newMachine(c), t: t, config: c,
		decoded: map[string]any{}, endings: map[uuid.UUID]map[int]*engine.Game{},
	}
}

func reserving(names ...string) func(*room.Config) {
	return func(c *room.Config) {
		for _, name := range names {
			c.Reserved = append(c.Reserved, proto.Reservation{Name: name})
		}
	}
}

func (tb *table) do(c call) error {
	out := &tb.out
	if err := tb.run(c); err != nil {
		equal(tb.t, "output of a refused call", len(out.Sends)+len(out.Records)+len(out.Outcomes), 0)
		return err
	}
	tb.calls = append(tb.calls, c)
	for _, record := range out.Records {
		tb.keep(record)
	}
	tb.turns = append(tb.turns, out.Turns...)
	for _, s := range out.Sends {
		tb.clients[s.To-1].receive(s)
	}
	if tb.onOutput != nil {
		tb.onOutput(out)
	}
	return nil
}

// keep verifies a record by playing it.
func (tb *table) keep(record room.Record) {
	tb.records = append(tb.records, record)
	if len(record.Tracks) == 0 {
		return
	}
	games := map[int]*engine.Game{}
	must(tb.t, record.Play(func(s proto.Standing, p *replay.Playback) { games[s.Seat] = &p.Game }))
	tb.endings[record.Result.Round] = games
}

func (tb *table) always(f func(*machine)) {
	must(tb.t, tb.do(func(m *machine) error { f(m); return nil }))
}

func roundID(n int) uuid.UUID { return uuid.UUID{1, byte(n), byte(n >> 8)} }

func (tb *table) wait(ticks int) {
	for range ticks {
		if tb.NeedsSeed() {
			tb.seed++
			n := tb.seed
			tb.always(func(m *machine) { m.Seed(roundID(n), engine.Seed{byte(n), byte(n >> 8)}) })
		}
		tb.clock++
		tb.always(func(m *machine) { m.Tick(&m.out) })
		for ; len(tb.turns) > 0 && !tb.idleBots; tb.turns = tb.turns[1:] {
			tb.answer(tb.turns[0])
		}
		if tb.onTick != nil {
			tb.onTick()
		}
	}
}

// skip is wait for a room in which nothing is going on. Only its last second is ticked.
func (tb *table) skip(ticks int) {
	tb.clock += ticks - second
	tb.always(func(m *machine) { m.Age(ticks - second) })
	tb.wait(second)
}

func (tb *table) phase() proto.Phase { return tb.Match().Phase }

// tick returns the running round's tick, as a client without a delay works it out.
func (tb *table) tick() int {
	for _, c := range tb.clients {
		switch {
		case !c.live() || c.room.Round == nil:
		case c.room.Phase == proto.Paused:
			return c.room.Round.Held
		default:
			return max(c.room.Round.Held, tb.clock-c.room.Round.Origin)
		}
	}
	return 0
}

func (tb *table) until(what string, done func() bool) {
	tb.t.Helper()
	for deadline := tb.clock + 10*60*second; !done(); tb.wait(1) {
		if tb.clock > deadline {
			tb.t.Fatalf("waited in vain for %s, in phase %s", what, tb.phase())
		}
	}
}

func (tb *table) untilPhase(phase proto.Phase) {
	tb.t.Helper()
	tb.until(string(phase), func() bool { return tb.phase() == phase })
}

func (tb *table) untilTick(tick int) {
	tb.t.Helper()
	tb.until("a tick", func() bool { return tb.tick() >= tick })
}

// untilResult has the players top out in turn, and waits for the round's end.
func (tb *table) untilResult(losers ...*client) proto.Result {
	tb.t.Helper()
	before := len(tb.records)
	for _, c := range losers {
		c.topOut()
	}
	tb.until("a result", func() bool { return len(tb.records) > before })
	return tb.records[before].Result
}

// lose plays the next round, in which these players top out in turn.
func (tb *table) lose(losers ...*client) {
	tb.t.Helper()
	tb.untilPhase(proto.Playing)
	tb.untilResult(losers...)
}

func (tb *table) answer(turn room.Turn) {
	var plan []proto.Input
	tick := turn.Game.Tick
	for _, move := range bot.Plan(turn.Game, turn.Level) {
		tick += move.Wait
		plan = append(plan, proto.Input{Actions: []engine.Action{move.Action}, Stamped: true, Tick: tick, Piece: turn.Game.Pieces})
	}
	tb.always(func(m *machine) { m.Plan(&turn, plan) })
}

// start readies every connected player, and waits until they may move.
func (tb *table) start() {
	tb.t.Helper()
	for _, c := range tb.connected() {
		if c.you.Role == proto.RolePlayer {
			c.send(&proto.Ready{Ready: true})
		}
	}
	tb.untilPhase(proto.Playing)
}

// duel returns a room in which two players have just started.
func duel(t failer, settings string) (tb *table, ada, ben *client) {
	t.Helper()
	tb = open(t, settings)
	ada, ben = tb.join("ada"), tb.join("ben")
	tb.start()
	return tb, ada, ben
}
