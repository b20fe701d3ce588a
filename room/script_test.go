package room_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// TestScripts runs the scripts in testdata. A block is lines of commands, then
// "----", then what they caused: see transcript. A block that begins with "room"
// or "quietly" only sets the scene, and fails if anything in it is refused.
//
// After a line of these commands, which ";" separates, one tick passes:
//
//	join NAME... [spectator] [predicts] [program] [watch] [host_key] [password] [seat_key=N] [address=A] [name=N] [sponsor=NAME]
//	NAME TYPE [FIELD[=VALUE]]...  a message, by its names in docs/protocol.md
//	drop NAME                     the socket closes
//	rtt NAME MS                   its round trip is measured
//	watch_key KEY                 the watch link is replaced
//	plan TURN [tick=N]            the nth turn is answered with a hard drop, or with nothing
//
// These take as long as they say, or no time:
//
//	room [SETTING=VALUE]... [reserved=[NAME,...]] [rated] [public] [password] [watch_key=KEY] [no_show=SECONDS] [idle_bots]
//	wait TIME                     in ticks, or as 5s, 2m or 24h
//	skip TIME                     the same, where nothing happens before the last second
//	until PHASE | round | result | tick=N
//	start                         every player is ready, until play begins
//	lose NAME...                  they top out in turn in the next round, until its result
//	top_out NAME...               they top out together
//	place NAME FIGURE=N           they play well, until a figure of their board reaches N
//	contestants ID...
//	direct [held] [final]         what a room with no_show is asked by its tournament
//	forget NAME                   they have deleted their data
//	disown ROUND...               their results were lost; the fresh id is r99
//	save
//	restart                       the room is saved and restored
//	restore FILE                  it is replaced by a snapshot in testdata
//	close
//	trace frames                  the rest of the block lists frames too
//	show ...                      see script.show
//
// A name is also an id, so to join twice is to resume; the earlier socket is then
// "old-NAME". Rounds are r1, r2 and so on, and bots bot1, bot2. The countdown is
// one second unless it is set. The flag -rewrite writes the output anew.
func TestScripts(t *testing.T) {
	t.Parallel()
	datadriven.Walk(t, "testdata/scripts", func(t *testing.T, path string) {
		var s script
		datadriven.RunTest(t, path, s.block)
	})
}

// A script is the room that a file is at, and the transcript of its block.
type script struct {
	*table
	transcript
	asked []room.Turn // every turn so far
}

// A place makes failures name their block.
type place struct {
	*testing.T
	pos string
}

func (p place) Fatalf(format string, args ...any) {
	p.Helper()
	p.T.Fatalf("%s: %s", p.pos, fmt.Sprintf(format, args...))
}

func (s *script) block(t *testing.T, d *datadriven.TestData) string {
	if d.Cmd == "room" {
		s.open(place{t, d.Pos}, parse(d.FullCmd()))
	}
	s.t = place{t, d.Pos}
	s.begin(d.Cmd == "room" || d.Cmd == "quietly")
	lines := d.Input
	if !s.quiet {
		lines = d.FullCmd() + "\n" + lines
	}
	for line := range strings.Lines(lines) {
		ticks := 0
		for text := range strings.SplitSeq(line, ";") {
			if c := parse(text); !s.stage(c) {
				ticks = 1
				s.act(c)
			}
		}
		s.wait(ticks)
	}
	return s.text()
}

// A command is a verb and words, some of which are names with values.
type command struct {
	text   string
	verb   string
	words  []string
	values map[string]string // a word without a value is "true"
}

func parse(text string) command {
	fields := strings.Fields(text)
	c := command{text: strings.Join(fields, " "), verb: fields[0], words: fields[1:], values: map[string]string{}}
	for _, word := range c.words {
		name, value, found := strings.Cut(word, "=")
		if !found {
			value = "true"
		}
		c.values[name] = value
	}
	return c
}

// take removes a value from the command, and returns it.
func (c *command) take(name string) string {
	value := c.values[name]
	delete(c.values, name)
	return value
}

func items(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune("[,]", r) })
}

// object returns the command's values as JSON.
func (s *script) object(c command) string {
	scalar := func(text string) string {
		if json.Valid([]byte(text)) {
			return text
		}
		return strconv.Quote(s.idOf(text))
	}
	var fields []string
	for name, value := range c.values {
		if strings.HasPrefix(value, "[") {
			value = "[" + join(items(value), ",", scalar) + "]"
		}
		fields = append(fields, fmt.Sprintf("%q:%s", name, scalar(value)))
	}
	return "{" + strings.Join(fields, ",") + "}"
}

func (s *script) number(text string) int {
	n, err := strconv.Atoi(text)
	must(s.t, err)
	return n
}

func (s *script) duration(text string) int {
	for suffix, unit := range map[string]int{"s": second, "m": 60 * second, "h": 3600 * second} {
		if n, ok := strings.CutSuffix(text, suffix); ok {
			return s.number(n) * unit
		}
	}
	return s.number(text)
}

func (s *script) open(t failer, c command) {
	*s = script{transcript: transcript{matches: s.matches}}
	reserved, key, idleBots := items(c.take("reserved")), c.take("watch_key"), c.take("idle_bots")
	rated, public, password := c.take("rated"), c.take("public"), c.take("password")
	var fixture room.Fixture
	if seconds, err := strconv.Atoi(c.take("no_show")); err == nil {
		fixture = room.Fixture{Fixture: proto.Fixture{Tournament: "CUP", Match: "m1", Sitting: 1}, NoShow: seconds}
	}
	s.table = open(t, s.object(c), reserving(reserved...), func(c *room.Config) {
		c.Fixture = fixture
		c.Rated, c.Public, c.Password = rated != "", public != "", password != ""
		c.WatchKey = cmp.Or(key, c.WatchKey)
	})
	s.idleBots = idleBots != ""
	s.follow(s.table)
	s.onOutput = func(out *room.Output) {
		s.asked = append(s.asked, out.Turns...)
		s.noteOutput(out)
	}
}

func (s *script) client(label string) *client {
	for _, c := range slices.Backward(s.clients) {
		if s.label(c) == label {
			return c
		}
	}
	s.t.Fatalf("%q is neither a command nor somebody who has joined", label)
	return nil
}

// stage carries out a command that is not followed by a tick, if c is one.
func (s *script) stage(c command) (ok bool) {
	switch c.verb {
	case "wait":
		s.wait(s.duration(c.words[0]))
	case "skip":
		s.skip(s.duration(c.words[0]))
	case "until":
		s.waitFor(c)
	case "start":
		s.start()
	case "lose":
		var losers []*client
		for _, name := range c.words {
			losers = append(losers, s.client(name))
		}
		s.lose(losers...)
	case "top_out":
		for _, name := range c.words[1:] {
			s.client(name).act(fatalDrops...)
		}
		s.client(c.words[0]).topOut()
	case "place":
		player := s.client(c.words[0])
		name, goal, _ := strings.Cut(c.words[1], "=")
		for own := player.own(); s.figure(own, name).(int) < s.number(goal); {
			player.placeWell()
			s.wait(1)
		}
	case "contestants":
		s.always(func(m *machine) { m.SetContestants(c.words) })
	case "direct":
		s.always(func(m *machine) { m.Direct(room.Direction{Held: c.take("held") != "", Final: c.take("final") != ""}) })
	case "forget":
		s.always(func(m *machine) { m.Forget(c.words[0]) })
	case "disown":
		lost := func(id uuid.UUID) bool { return slices.Contains(c.words, s.nameOf(id)) }
		s.always(func(m *machine) { m.Disown(lost, roundID(99)) })
	case "save":
		s.save(false)
	case "restart":
		before := s.clock
		s.restart()
		s.zero += s.clock - before
	case "restore":
		snapshot, err := os.ReadFile(filepath.Join("testdata", c.words[0]))
		must(s.t, err)
		s.restore(snapshot)
		s.seed = 10 // beyond the snapshot's own rounds
	case "close":
		s.always(func(m *machine) { m.Close(&m.out) })
	case "trace":
		s.frames = true
	case "show":
		s.note(strings.Join(c.words, " ") + ": " + s.show(c))
	default:
		return false
	}
	return true
}

func (s *script) waitFor(c command) {
	switch what := c.words[0]; {
	case what == "result":
		s.untilResult()
	case what == "round":
		s.until("a round", func() bool {
			return slices.ContainsFunc(s.clients, func(c *client) bool { return c.live() && c.start != nil })
		})
	case c.values["tick"] != "":
		s.untilTick(s.number(c.values["tick"]))
	default:
		s.untilPhase(proto.Phase(what))
	}
}

func (s *script) act(c command) {
	switch c.verb {
	case "join":
		s.arrive(c)
	case "drop":
		s.client(c.words[0]).drop()
	case "rtt":
		s.SetPing(s.client(c.words[0]).Conn, s.number(c.words[1]))
	case "watch_key":
		s.always(func(m *machine) { m.SetWatchKey(&m.out, c.words[0]) })
	case "plan":
		var plan []proto.Input
		if tick := c.take("tick"); tick != "" {
			plan = []proto.Input{{Actions: []engine.Action{engine.Hard}, Stamped: true, Tick: s.number(tick)}}
		}
		s.Plan(&s.asked[s.number(c.words[0])-1], plan)
	default:
		s.check(c, s.client(c.verb).try(s.message(c)))
	}
}

func (s *script) message(c command) any {
	kind := c.words[0]
	c.take(kind)
	if len(c.words) > 1 && strings.HasPrefix(c.words[1], kind+"=") { // ready ready=false
		c.values[kind] = strings.TrimPrefix(c.words[1], kind+"=")
	} else if kind == "ready" {
		c.values[kind] = "true"
	}
	if kind == "configure" {
		return configure(s.object(c))
	}
	c.values["type"] = kind
	msg, err := proto.DecodeClient([]byte(s.object(c)))
	must(s.t, err)
	return msg
}

func (s *script) arrive(c command) {
	var options []func(*room.Entry)
	for name, option := range map[string]func(*room.Entry){
		"spectator": spectating, "predicts": predicting, "watch": byWatchLink, "host_key": withHostKey,
		"password": func(e *room.Entry) { e.Password = true },
		"program":  func(e *room.Entry) { e.Program = true },
	} {
		if c.take(name) != "" {
			options = append(options, option)
		}
	}
	if seat := c.take("seat_key"); seat != "" {
		options = append(options, withSeatKey(s.number(seat)))
	}
	if address := c.take("address"); address != "" {
		options = append(options, func(e *room.Entry) { e.Address = address })
	}
	name, sponsor := strings.ReplaceAll(c.take("name"), "_", " "), c.take("sponsor")
	options = append(options, func(e *room.Entry) { e.Name, e.Sponsor = cmp.Or(name, e.Name), sponsor })
	for _, name := range c.words {
		if c.values[name] != "" {
			_, err := s.knock(name, options...)
			s.check(c, err)
		}
	}
}

// check notes a refusal.
func (s *script) check(c command, err error) {
	if err == nil {
		return
	}
	if s.quiet {
		s.t.Fatalf("%s: %v", c.text, err)
	}
	s.note(fmt.Sprintf("refused %s: %s", codeOf(s.t, err), c.text))
}

// show answers one of these:
//
//	show match | listing | census            what the room tells its caller
//	show expired | spent | engaged | progress the same
//	show snapshot TEXT                        whether the saved state holds it
//	show host                                 whose socket is the host's
//	show NAME room                            the whole state that a client has
//	show NAME names | held                    of each player in that state
//	show NAME FIGURE...                       of each board that it has
func (s *script) show(c command) string {
	switch c.words[0] {
	case "match":
		return s.match(s.Match())
	case "listing":
		l, listed := s.Listing()
		return words(cond(!listed, "unlisted"), field("title", l.Title), field("host", l.Host), string(l.Phase), l.Mode, l.Preset,
			fmt.Sprintf("players=%d/%d", l.Players, l.Seats), field("spectators", l.Spectators), field("password", l.Password))
	case "census":
		return fmt.Sprintf("%+v", s.Census())
	case "progress":
		return fmt.Sprintf("%+v", s.Progress())
	case "engaged":
		return fmt.Sprint(s.Engaged())
	case "snapshot":
		state, _ := split(whole(s.Room))
		return cond(!strings.Contains(string(state), c.words[1]), "not ") + "in it"
	case "expired":
		return fmt.Sprint(s.Expired())
	case "spent":
		return fmt.Sprint(s.Spent())
	case "host":
		hosts := slices.DeleteFunc(slices.Clone(s.clients), func(c *client) bool { return !s.IsHost(c.Conn) })
		return cmp.Or(join(hosts, " ", s.label), "nobody")
	}
	viewer := s.client(c.words[0])
	switch c.words[1] {
	case "room":
		return s.changes(nil, viewer.room)
	case "names":
		return join(viewer.room.Players, ", ", func(p proto.Player) string { return strconv.Quote(p.Name) })
	case "held":
		return join(viewer.room.Players, " ", func(p proto.Player) string {
			return cmp.Or(cond(p.HeldUntil != 0, fmt.Sprintf("%+d", p.HeldUntil-s.zero)), "-")
		})
	}
	var boards []string
	for seat := range proto.MaxSeats {
		if b := viewer.boards.Seat(seat); b != nil {
			boards = append(boards, join(c.words[1:], " ", func(name string) string { return fmt.Sprint(s.figure(b, name)) }))
		}
	}
	return cmp.Or(strings.Join(boards, " | "), "no boards")
}

func (s *script) figure(b *proto.Board, name string) any {
	value, ok := map[string]any{
		"pieces": b.Pieces, "lines": b.Lines, "sent": b.Sent, "pending": b.Pending, "target": b.Target,
		"tick": b.Tick, "ack": b.Ack, "width": b.Board.Width, "y": b.Piece.Y, "end": cmp.Or(b.End.String(), "alive"),
		"next": join(b.Next[:], "", engine.Kind.String),
	}[name]
	if !ok {
		s.t.Fatalf("a board has no figure %q", name)
	}
	return value
}
