package room_test

import (
	"fmt"
	"slices"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

const gone = -1 // the close code of a socket that dropped

// A client knows only what its socket was sent. It fails the test if that
// breaks the protocol.
type client struct {
	tb *table
	room.Entry

	welcome *proto.Welcome
	you     *proto.You
	room    *proto.Room
	start   *proto.Start
	pong    *proto.Pong
	results []*proto.Result
	chat    []string
	closed  int // the close code, or gone
	// awaits is true while it has no state from the audience that it is in.
	awaits bool
	waited int // for how many ticks

	boards   proto.Boards
	fromJSON *proto.Boards // if set, the frames also go through JSON
	changes  map[int]int   // how many frames named each seat
	crowded  int           // how many messages were unhurried
	seq      int

	onSend    func(room.Send)
	onMessage func(any) // a frame comes as a *proto.Frame
}

func spectating(e *room.Entry)  { e.Role = proto.RoleSpectator }
func predicting(e *room.Entry)  { e.Predicts = true }
func byWatchLink(e *room.Entry) { e.Watcher, e.Name, e.Token = true, "", "" }
func withHostKey(e *room.Entry) { e.HostKey = true }

func withSeatKey(seat int) func(*room.Entry) { return func(e *room.Entry) { e.Seat = &seat } }

// knock asks to join. The name is the id too, so the same name is a resume.
func (tb *table) knock(name string, options ...func(*room.Entry)) (*client, error) {
	tb.t.Helper()
	e := room.Entry{Conn: room.Conn(len(tb.clients) + 1), ID: name, Name: name, Token: "token of " + name, Address: "home of " + name}
	for _, option := range options {
		option(&e)
	}
	c := &client{tb: tb, Entry: e, awaits: true, changes: map[int]int{}}
	tb.clients = append(tb.clients, c)
	err := tb.do(func(m *machine) error { return m.Join(&m.out, e) })
	if err != nil {
		c.closed = proto.CloseRefused
	}
	return c, err
}

// join joins, and waits for the room's state.
func (tb *table) join(name string, options ...func(*room.Entry)) *client {
	tb.t.Helper()
	c, err := tb.knock(name, options...)
	must(tb.t, err)
	tb.until("the room's state", func() bool { return c.room != nil })
	return c
}

// crowd joins n people at once.
func (tb *table) crowd(name string, n int, options ...func(*room.Entry)) (list []*client) {
	tb.t.Helper()
	for i := range n {
		c, err := tb.knock(fmt.Sprint(name, i), options...)
		must(tb.t, err)
		list = append(list, c)
	}
	tb.until("the room's state", func() bool { return list[n-1].room != nil })
	return list
}

func (tb *table) connected() []*client {
	return slices.DeleteFunc(slices.Clone(tb.clients), func(c *client) bool { return c.closed != 0 || c.Delegate })
}

// live reports whether the client is being shown the room without a delay.
func (c *client) live() bool { return c.closed == 0 && !c.awaits && c.you.Delay == 0 }

func (c *client) receive(s room.Send) {
	t := c.tb.t
	if c.closed != 0 {
		t.Fatalf("%s was sent %q after the socket closed", c.ID, s.Data)
	}
	if c.onSend != nil {
		c.onSend(s)
	}
	c.closed = s.Close
	if s.Unhurried {
		c.crowded++
	}
	switch {
	case s.Frame:
		c.receiveFrame(s.Data)
	case s.Data != nil:
		c.receiveMessage(c.tb.decode(s.Data))
	}
}

// decode reads each text once, as most go to many clients.
func (tb *table) decode(data []byte) any {
	msg := tb.decoded[string(data)]
	if msg == nil {
		var err error
		msg, err = proto.DecodeServer(data)
		must(tb.t, err)
		tb.decoded[string(data)] = msg
	}
	return msg
}

func (c *client) receiveMessage(msg any) {
	if _, is := msg.(*proto.Welcome); is != (c.welcome == nil) {
		c.tb.t.Fatalf("%s: the welcome must come first, and once: %+v", c.ID, msg)
	}
	switch msg := msg.(type) {
	case *proto.Welcome:
		c.welcome = msg
	case *proto.You:
		c.awaits = c.awaits || c.you != nil && (c.you.Delay == 0) != (msg.Delay == 0)
		c.you = msg
	case *proto.Room:
		c.room, c.awaits = msg, false
		if msg.Round == nil {
			c.start = nil
		}
	case *proto.Start:
		if c.room == nil || c.room.Round == nil || c.room.Round.ID != msg.Round {
			c.tb.t.Fatalf("%s: a start came before its round's timing", c.ID)
		}
		c.start, c.boards, c.seq = msg, proto.Boards{}, 0
		if c.fromJSON != nil {
			*c.fromJSON = proto.Boards{}
		}
	case *proto.Result:
		if c.start != nil && c.start.Round == msg.Round {
			c.checkEnding(msg)
		}
		c.results, c.start = append(c.results, msg), nil
	case *proto.Chat:
		c.chat = append(c.chat, msg.Text)
	case *proto.Pong:
		c.pong = msg
	}
	c.notify(msg)
}

func (c *client) receiveFrame(frame []byte) {
	t := c.tb.t
	if c.start == nil {
		t.Fatalf("%s: a frame came outside a round", c.ID)
	}
	if c.fromJSON == nil {
		must(t, c.boards.Apply(frame))
	} else {
		text, err := c.boards.Transcode(frame)
		must(t, err)
		must(t, c.fromJSON.Apply(text))
	}
	for _, seat := range c.boards.Changed {
		b := c.boards.Seat(seat)
		c.changes[seat]++
		if c.fromJSON != nil {
			c.sameBoard(seat, c.fromJSON.Seat(seat), *b)
		}
		if b.Own && (c.start.Seat == nil || *c.start.Seat != seat) {
			t.Fatalf("%s was sent the owner's view of seat %d", c.ID, seat)
		}
		if b.Own {
			c.seq = max(c.seq, b.Ack)
		}
	}
	c.notify(&proto.Frame{Tick: c.boards.Tick})
}

func (c *client) notify(msg any) {
	if c.onMessage != nil {
		c.onMessage(msg)
	}
	if c.tb.onMessage != nil {
		c.tb.onMessage(c, msg)
	}
}

// checkEnding compares the client's last boards with those of the round's replay.
func (c *client) checkEnding(res *proto.Result) {
	for _, s := range res.Standings {
		g, got := c.tb.endings[res.Round][s.Seat], c.boards.Seat(s.Seat)
		want := proto.PublicBoard(g, got.Target, res.Ticks)
		if got.Own {
			want = proto.OwnBoard(g, got.Target, got.Ack)
		}
		c.checkBoard(s.Seat, want)
	}
}

func (c *client) checkBoard(seat int, want proto.Board) {
	got := c.boards.Seat(seat)
	if got != nil && got.Own && got.Tick < want.Tick {
		// A step that moves nothing is not sent, as the owner can work it out.
		want.Tick, want.Control = got.Tick, got.Control
	}
	c.sameBoard(seat, got, want)
}

func (c *client) sameBoard(seat int, got *proto.Board, want proto.Board) {
	want.Rules = nil
	if got == nil || *got != want {
		equal(c.tb.t, fmt.Sprintf("%s's board of seat %d", c.ID, seat), got, &want)
	}
}

func (c *client) try(msg any) error {
	c.tb.t.Helper()
	return c.tb.do(func(m *machine) error { return m.Handle(&m.out, c.Conn, msg) })
}

func (c *client) send(msg any) {
	c.tb.t.Helper()
	must(c.tb.t, c.try(msg))
}

// command sends a message, and lets a tick pass.
func (c *client) command(msg any) {
	c.tb.t.Helper()
	c.send(msg)
	c.tb.wait(1)
}

func configure(settings string) *proto.Configure { return &proto.Configure{Settings: []byte(settings)} }

func (c *client) drop() {
	c.tb.always(func(m *machine) { m.Disconnect(&m.out, c.Conn) })
	c.closed = gone
}

func (c *client) own() *proto.Board { return c.boards.Seat(*c.start.Seat) }

func (c *client) act(actions ...engine.Action) {
	c.tb.t.Helper()
	c.seq++
	c.send(&proto.Input{Seq: c.seq, Actions: actions})
}

func (c *client) stamp(tick, piece int, actions ...engine.Action) {
	c.tb.t.Helper()
	c.seq++
	c.send(&proto.Input{Seq: c.seq, Actions: actions, Stamped: true, Tick: tick, Piece: piece})
}

// fatalDrops are more than any stack can take.
var fatalDrops = slices.Repeat([]engine.Action{engine.Hard}, 40)

func (c *client) topOut() {
	c.tb.t.Helper()
	b := c.own()
	c.act(fatalDrops...)
	c.tb.until("a top-out", func() bool { return b.End != engine.Playing })
}

// placeWell places the falling piece as a bot would, all at once.
func (c *client) placeWell() {
	g := c.own().Game
	g.Rules, g.Control = &c.start.Rules.Rules, engine.Control{Lowest: g.Control.Lowest}
	g.Tick = 0 // the bot's slips depend on it, and a keyframe has it fresher than the last diff
	var actions []engine.Action
	for _, move := range bot.Plan(g, 2) {
		actions = append(actions, move.Action)
	}
	c.act(actions...)
}
