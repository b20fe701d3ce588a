package room

import (
	"cmp"
	"errors"
	"hash"
	"hash/crc64"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
)

// A failer is a *testing.T or a *rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T any](t failer, what string, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func wantCode(t failer, err error, code string) {
	t.Helper()
	if e, ok := errors.AsType[*proto.Error](err); !ok || e.Code != code {
		t.Fatalf("got error %#v, want code %s", err, code)
	}
}

// A machine is a room, with what its caller keeps.
type machine struct {
	*Room
	out      Output
	snapshot []byte
	digest   hash.Hash64 // of all that it has sent
}

// A call is one thing that is done to a room.
type call func(*machine) error

func newMachine(c Config) machine {
	return machine{Room: New(c), digest: crc64.New(crc64.MakeTable(crc64.ISO))}
}

func (m *machine) run(c call) error {
	m.out.Reset()
	err := c(m)
	for _, s := range m.out.Sends {
		m.digest.Write([]byte{byte(s.To), byte(s.Close)})
		m.digest.Write(s.Data)
	}
	return err
}

// A table stands in for the server: it passes a room's output to its clients.
type table struct {
	machine
	t      failer
	config Config
	calls  []call // those that were not refused

	clients []*client // the one for Conn n is at n-1
	rounds  map[uuid.UUID]*round
	records []Record
	verdict *Verdict
	turns   []Turn // that wait for an answer

	seed     int  // of the latest round
	idleBots bool // their turns are left for the test to answer
	rigged   bool // a board was set by hand, so no replay can verify
}

// open makes a room with the given settings, and a countdown of one second.
func open(t failer, settings string, options ...func(*Config)) *table {
	t.Helper()
	base := proto.DefaultSettings()
	base.Countdown = 1
	s, err := proto.ParseSettings(base, []byte(settings))
	must(t, err)
	c := Config{Settings: s, WatchKey: "watch-key"}
	for _, option := range options {
		option(&c)
	}
	return &table{machine: newMachine(c), t: t, config: c, rounds: map[uuid.UUID]*round{}}
}

func reserving(names ...string) func(*Config) {
	return func(c *Config) {
		for _, name := range names {
			c.Reserved = append(c.Reserved, proto.Reservation{Name: name})
		}
	}
}

func (tb *table) do(c call) error {
	tb.t.Helper()
	if err := tb.run(c); err != nil {
		equal(tb.t, "messages sent by a refused call", len(tb.out.Sends), 0)
		return err
	}
	tb.calls = append(tb.calls, c)
	if rd := tb.round; rd != nil {
		tb.rounds[rd.id] = rd
	}
	var shared decoded
	for _, s := range tb.out.Sends {
		tb.clients[s.To-1].receive(s, &shared)
	}
	for _, record := range tb.out.Records {
		if len(record.Tracks) > 0 && !tb.rigged {
			must(tb.t, record.Verify())
		}
	}
	tb.records, tb.turns = append(tb.records, tb.out.Records...), append(tb.turns, tb.out.Turns...)
	tb.verdict = cmp.Or(tb.out.Verdict, tb.verdict)
	return nil
}

func (tb *table) always(f func(*machine)) {
	tb.t.Helper()
	must(tb.t, tb.do(func(m *machine) error { f(m); return nil }))
}

func (tb *table) wait(ticks int) {
	tb.t.Helper()
	for range ticks {
		if tb.NeedsSeed() {
			tb.seed++
			n := []byte{1, byte(tb.seed), byte(tb.seed >> 8)}
			tb.always(func(m *machine) { m.Seed(uuid.UUID{n[0], n[1], n[2]}, engine.Seed{n[1], n[2]}) })
		}
		tb.always(func(m *machine) { m.Tick(&m.out) })
		for ; len(tb.turns) > 0 && !tb.idleBots; tb.turns = tb.turns[1:] {
			tb.answer(tb.turns[0])
		}
	}
}

// skip moves the clock of a room in which nothing is going on.
func (tb *table) skip(ticks int) {
	tb.always(func(m *machine) { m.clock += ticks - second })
	tb.wait(second)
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
	tb.until("a tick", func() bool { return tb.round.tick >= tick })
}

// untilResult waits for the end of the running round.
func (tb *table) untilResult() proto.Result {
	tb.t.Helper()
	tb.until("a result", func() bool { return tb.round == nil })
	return tb.records[len(tb.records)-1].Result
}

func (tb *table) answer(turn Turn) {
	var plan []proto.Input
	tick := turn.Game.Tick
	for _, move := range bot.Plan(turn.Game, turn.Level) {
		tick += move.Wait
		plan = append(plan, proto.Input{Actions: []engine.Action{move.Action}, Stamped: true, Tick: tick, Piece: turn.Game.Pieces})
	}
	tb.always(func(m *machine) { m.Plan(&turn, plan) })
}

// start readies the players, and waits until they may move.
func (tb *table) start(players ...*client) {
	tb.t.Helper()
	for _, c := range players {
		c.send(&proto.Ready{Ready: true})
	}
	tb.untilPhase(proto.Playing)
}

// duel returns a room in which two players have just started.
func duel(t failer, settings string, options ...func(*Entry)) (tb *table, ada, ben *client) {
	t.Helper()
	tb = open(t, settings)
	ada, ben = tb.join("ada", options...), tb.join("ben", options...)
	tb.start(ada, ben)
	return tb, ada, ben
}

// lose plays the next round, in which these players top out in turn.
func (tb *table) lose(losers ...*client) proto.Result {
	tb.t.Helper()
	tb.untilPhase(proto.Playing)
	for _, c := range losers {
		c.topOut()
	}
	return tb.untilResult()
}
