package room

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
)

// A client knows only what its socket was sent. It fails the test if that
// breaks the protocol.
type client struct {
	tb *table
	Entry

	welcome *proto.Welcome
	you     *proto.You
	room    *proto.Room
	start   *proto.Start
	pong    *proto.Pong
	pings   *proto.Pings
	failure *proto.Error
	results []*proto.Result
	chat    []string
	closed  int

	boards   proto.Boards
	fromJSON *proto.Boards // if set, the frames also go through JSON
	changes  map[int]int   // how many frames named each seat
	bytes    int
	seq      int

	onMessage func(any) // a frame comes as a *proto.Frame
}

func spectating(e *Entry)   { e.Role = proto.RoleSpectator }
func predicting(e *Entry)   { e.Predicts = true }
func byWatchLink(e *Entry)  { e.Watcher, e.Name, e.Token = true, "", "" }
func withHostKey(e *Entry)  { e.HostKey = true }
func withPassword(e *Entry) { e.Password = true }

func withSeatKey(seat int) func(*Entry) { return func(e *Entry) { e.Seat = &seat } }
func from(address string) func(*Entry)  { return func(e *Entry) { e.Address = address } }

// knock asks to join. The name is the id too, so the same name is a resume.
func (tb *table) knock(name string, options ...func(*Entry)) (*client, error) {
	tb.t.Helper()
	e := Entry{Conn: Conn(len(tb.clients) + 1), ID: name, Name: name, Token: "token of " + name, Address: "home of " + name}
	for _, option := range options {
		option(&e)
	}
	c := &client{tb: tb, Entry: e, changes: map[int]int{}}
	tb.clients = append(tb.clients, c)
	return c, tb.do(func(m *machine) error { return m.Join(&m.out, e) })
}

// join joins, and waits for the room's state.
func (tb *table) join(name string, options ...func(*Entry)) *client {
	tb.t.Helper()
	c, err := tb.knock(name, options...)
	must(tb.t, err)
	tb.until("the room's state", func() bool { return c.room != nil })
	return c
}

// crowd joins n people at once.
func (tb *table) crowd(name string, n int, options ...func(*Entry)) (list []*client) {
	tb.t.Helper()
	for i := range n {
		c, err := tb.knock(fmt.Sprint(name, i), options...)
		must(tb.t, err)
		list = append(list, c)
	}
	tb.until("the room's state", func() bool { return list[n-1].room != nil })
	return list
}

func (tb *table) turnsAway(code, name string, options ...func(*Entry)) {
	tb.t.Helper()
	_, err := tb.knock(name, options...)
	wantCode(tb.t, err, code)
}

// decoded is the last message that was decoded, as most go to many clients.
type decoded struct {
	data []byte
	msg  any
}

func (c *client) receive(s Send, last *decoded) {
	t := c.tb.t
	if c.closed != 0 {
		t.Fatalf("%s was sent %q after the socket closed", c.ID, s.Data)
	}
	c.closed, c.bytes = s.Close, c.bytes+len(s.Data)
	switch {
	case s.Frame:
		c.receiveFrame(s.Data)
	case s.Data != nil:
		if !bytes.Equal(s.Data, last.data) {
			msg, err := proto.DecodeServer(s.Data)
			must(t, err)
			*last = decoded{s.Data, msg}
		}
		c.receiveMessage(last.msg)
	}
}

func (c *client) receiveMessage(msg any) {
	if _, is := msg.(*proto.Welcome); is != (c.welcome == nil) {
		c.tb.t.Fatalf("%s: the welcome must come first, and once: %+v", c.ID, msg)
	}
	switch msg := msg.(type) {
	case *proto.Welcome:
		c.welcome = msg
	case *proto.You:
		c.you = msg
	case *proto.Room:
		if c.room = msg; msg.Round == nil {
			c.start = nil
		}
	case *proto.Start:
		if c.room == nil || c.room.Round == nil || c.room.Round.ID != msg.Round {
			c.tb.t.Fatalf("%s: a start came before its round's timing", c.ID)
		}
		if c.start, c.boards, c.seq = msg, (proto.Boards{}), 0; c.fromJSON != nil {
			*c.fromJSON = proto.Boards{}
		}
	case *proto.Result:
		if c.start != nil && c.start.Round == msg.Round {
			c.checkBoards(msg.Round, true)
		}
		c.results, c.start = append(c.results, msg), nil
	case *proto.Chat:
		c.chat = append(c.chat, msg.Text)
	case *proto.Pong:
		c.pong = msg
	case *proto.Pings:
		c.pings = msg
	case *proto.Error:
		c.failure = msg
	}
	if c.onMessage != nil {
		c.onMessage(msg)
	}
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
		if c.changes[seat]++; c.fromJSON != nil {
			c.sameBoard(seat, c.fromJSON.Seat(seat), *b)
		}
		if b.Own && (c.start.Seat == nil || *c.start.Seat != seat) {
			t.Fatalf("%s was sent the owner's view of seat %d", c.ID, seat)
		}
		if b.Own {
			c.seq = max(c.seq, b.Ack)
		}
	}
	if c.onMessage != nil {
		c.onMessage(&proto.Frame{Tick: c.boards.Tick})
	}
}

// checkBoards compares the client's boards with the server's.
func (c *client) checkBoards(id uuid.UUID, own bool) {
	rd := c.tb.rounds[id]
	for _, g := range rd.games {
		got, want := c.boards.Seat(g.entrant.Seat), proto.PublicBoard(&g.Game, g.target, rd.tick)
		if got != nil && got.Own {
			if !own {
				continue
			}
			// A step that moves nothing is not sent, as the owner can work it out.
			if want = proto.OwnBoard(&g.Game, g.target, g.inbox.ack); got.Tick < want.Tick {
				want.Tick, want.Control = got.Tick, got.Control
			}
		}
		c.sameBoard(g.entrant.Seat, got, want)
	}
}

func (c *client) sameBoard(seat int, got *proto.Board, want proto.Board) {
	if want.Rules = nil; got == nil || *got != want {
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

func (c *client) refused(code string, msg any) {
	c.tb.t.Helper()
	wantCode(c.tb.t, c.try(msg), code)
}

func configure(settings string) *proto.Configure { return &proto.Configure{Settings: []byte(settings)} }

func (c *client) drop() {
	c.tb.always(func(m *machine) { m.Disconnect(&m.out, c.Conn) })
	c.closed = -1
}

// seated lists the players' ids by seat, as the client knows them.
func (c *client) seated() []string {
	ids := make([]string, c.room.Settings.Seats)
	for _, p := range c.room.Players {
		ids[p.Seat] = p.ID
	}
	return ids
}

func (c *client) wins() (wins []int) {
	for _, p := range c.room.Players {
		wins = append(wins, p.Wins)
	}
	return wins
}

func (c *client) matchWinners() (ids []string) {
	for _, e := range c.room.MatchWinners {
		ids = append(ids, e.ID)
	}
	return ids
}

func (c *client) own() *proto.Board { return c.boards.Seat(*c.start.Seat) }

// game is the server's side of own.
func (c *client) game() *game { return c.tb.gameOf(c.tb.members[c.ID]) }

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
	g := c.game()
	c.act(fatalDrops...)
	c.tb.until("a top-out", func() bool { return !g.alive() })
}

// rigQuad sets the board so that a hard drop earns four rows.
func (c *client) rigQuad() {
	const allButFirst = 0x8888888880
	g := c.game()
	g.Board.Rows = [engine.FieldRows]engine.Row{allButFirst, allButFirst, allButFirst, allButFirst, 0x80}
	g.Piece, g.Combo, g.BackToBack = engine.Piece{Kind: engine.I, Rot: 1, X: -2, Y: 16}, 0, 0
	g.touch(true)
	c.tb.rigged = true
}

// quads has each of the players clear a quad, all on one tick.
func (tb *table) quads(players ...*client) {
	for _, c := range players {
		c.rigQuad()
		c.act(engine.Hard)
	}
	tb.wait(1)
}

// pending lists the garbage queued against each board, as the client sees it.
func (c *client) pending() (rows []int) {
	for _, e := range c.start.Players {
		rows = append(rows, c.boards.Seat(e.Seat).Pending)
	}
	return rows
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
