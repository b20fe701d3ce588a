package room_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/uuid"
	"pgregory.net/rapid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

var (
	anyAction = rapid.Map(rapid.IntRange(0, int(engine.Hold)), func(n int) engine.Action { return engine.Action(n) })
	anyName   = rapid.SampledFrom([]string{"ada", "ben", "cat", "dan", "eve"})
	anySeat   = rapid.SampledFrom([]int{0, 1, 2, 3, -1, 4})

	anySettings = rapid.SampledFrom([]string{
		`{"seats":4,"teams":2,"first_to":2}`, `{"seats":3,"teams":1,"targeting":"manual"}`, `{"seats":2,"teams":1,"first_to":2,"win_by_two":true}`,
		`{"spectator_delay":1}`, `{"pause_on_drop":true}`, `{"refereed":true}`, `{"auto_start":1,"winner_stays":true}`,
		`{"seats":10,"targeting":"random"}`, `{"width":4,"height":10,"gravity_rate":5000000,"messiness":50}`,
		`{"spectator_delay":0,"refereed":false}`, `{"mode":"ultra","goal_seconds":1}`, `{"mode":"match","preset":"classic"}`,
	})
)

// A fuzzer does to a room whatever people might, in any order.
type fuzzer struct {
	*table
	t *rapid.T

	stoodAt  int                // the clock since which the match has been counting down, with no news
	seen     *proto.Room        // the last state that a live client had
	played   map[uuid.UUID]bool // rounds that got past their countdown
	closing  bool
	reported map[uuid.UUID]room.Outcome
	told     map[toldOf]*proto.Room // the last state in which a client heard of a match
}

type toldOf struct {
	client *client
	match  uuid.UUID
}

func newFuzzer(t *rapid.T) *fuzzer {
	tb := open(t, `{"width":4,"height":10}`, func(c *room.Config) {
		for _, changes := range rapid.SliceOfN(anySettings, 1, 4).Draw(t, "settings") {
			c.Settings, _ = proto.ParseSettings(c.Settings, []byte(changes))
		}
		if !c.Settings.Solo() && c.Settings.Seats < 5 && rapid.IntRange(0, 3).Draw(t, "reserved") == 3 {
			reserving([]string{"A", "B", "C", "D"}[:c.Settings.Seats]...)(c)
			c.Rated = c.Settings.Seats == 2 && rapid.Bool().Draw(t, "rated")
			if c.Settings.Seats == 2 && !c.Rated && rapid.Bool().Draw(t, "a tournament's") {
				c.Fixture = room.Fixture{Fixture: proto.Fixture{Tournament: "CUP"}, NoShow: 1}
			}
		}
	})
	f := &fuzzer{table: tb, t: t, played: map[uuid.UUID]bool{}, reported: map[uuid.UUID]room.Outcome{}, told: map[toldOf]*proto.Room{}}
	tb.onMessage, tb.onOutput = f.checkMessage, f.checkOutcomes
	return f
}

// by has some connected client do something, if there is one.
func (f *fuzzer) by(do func(*client)) {
	if list := f.connected(); len(list) > 0 {
		do(list[rapid.IntRange(0, len(list)-1).Draw(f.t, "client")])
	}
}

func (f *fuzzer) arrive(name string) {
	options := rapid.SampledFrom([][]func(*room.Entry){nil, {predicting}, {withHostKey}, {spectating}, {byWatchLink}}).Draw(f.t, "entry")
	var e room.Entry
	for _, option := range options {
		option(&e)
	}
	if e.Watcher {
		name = fmt.Sprint("tv", len(f.clients))
	} else if len(f.config.Reserved) > 0 && e.Role == "" {
		options = append(options, withSeatKey(len(f.clients)%len(f.config.Reserved)))
	}
	if c, _ := f.knock(name, options...); len(f.clients)%4 == 0 {
		c.fromJSON = new(proto.Boards)
	}
}

// comeBack joins as a page does after a reload.
func (f *fuzzer) comeBack(c *client) {
	if !c.Watcher {
		_, _ = f.knock(c.ID, func(e *room.Entry) { e.Role, e.Predicts, e.Seat = c.Role, c.Predicts, c.Seat })
	}
}

func (f *fuzzer) anyCommand() any {
	seat, member := anySeat.Draw(f.t, "seat"), anyName.Draw(f.t, "member")
	if score := f.Match().Score; seat >= 0 && seat < len(score) && rapid.Bool().Draw(f.t, "by seat") {
		member = score[seat].ID
	}
	n := rapid.IntRange(0, 3).Draw(f.t, "number")
	list := []any{
		&proto.Sit{}, &proto.Stand{}, &proto.Leave{}, &proto.Ready{Ready: n > 0}, &proto.Say{Text: member},
		&proto.Ping{}, &proto.Focus{Seats: []int{seat, n}}, &proto.Target{Seat: &seat},
		configure(anySettings.Draw(f.t, "settings")), &proto.Access{Locked: new(n == 3), ClearBans: true}, &proto.StartNow{},
		&proto.Kick{Member: member, Ban: n == 3}, &proto.Mute{Member: member, Muted: n > 1}, &proto.HandOver{Member: member},
		&proto.Move{Member: member, Seat: &n}, &proto.Move{Member: member, Team: &n, Handicap: new(40 * n)},
		&proto.Move{Member: member, Audience: true}, &proto.AddBot{Level: 1, Count: 3 * n},
		&proto.Pause{}, &proto.Resume{}, &proto.Void{}, &proto.SetScore{Seat: seat, Wins: n}, &proto.EndMatch{}, &proto.Finish{},
		&proto.Hold{Held: n == 3}, &proto.SetTitle{Title: member},
	}
	// rapid favours the head of a list, so the head moves.
	msg := list[(rapid.IntRange(0, len(list)).Draw(f.t, "command")+len(f.calls))%len(list)]
	f.t.Logf("%s", proto.Encode(msg))
	return msg
}

func (f *fuzzer) play(c *client) {
	if c.start != nil && c.start.Seat != nil {
		actions := append(rapid.SliceOfN(anyAction, 0, 40).Draw(f.t, "actions"), engine.Hard)
		c.stamp(max(f.tick()+rapid.IntRange(-70, 20).Draw(f.t, "lead"), 0), c.own().Pieces, actions...)
	}
}

func (f *fuzzer) step() {
	f.wait(1)
	f.checkMembers()
	f.checkProgress()
	f.checkClients()
}

func (f *fuzzer) pass(ticks int) {
	for range ticks {
		f.step()
	}
	f.checkGames()
}

func (f *fuzzer) steps() map[string]func(*rapid.T) {
	pass := func(t *rapid.T) { f.pass(rapid.SampledFrom([]int{1, 15, 2, 70}).Draw(t, "ticks")) }
	hostCommand := func(*rapid.T) {
		for _, c := range f.connected() {
			if f.IsHost(c.Conn) {
				_ = c.try(f.anyCommand())
				return
			}
		}
	}
	return map[string]func(*rapid.T){
		"arrive":        func(t *rapid.T) { f.arrive(anyName.Draw(t, "name")) },
		"drop":          func(*rapid.T) { f.by((*client).drop) },
		"reload":        func(t *rapid.T) { f.by(func(c *client) { c.drop(); pass(t); f.comeBack(c) }) },
		"command":       func(*rapid.T) { f.by(func(c *client) { _ = c.try(f.anyCommand()) }) },
		"host":          hostCommand,
		"host and pass": func(t *rapid.T) { hostCommand(t); pass(t) },
		"pass":          pass,
		"top out":       func(t *rapid.T) { f.by(func(c *client) { c.act(fatalDrops...) }); pass(t) },
		"all play": func(t *rapid.T) {
			for _, c := range f.connected() {
				f.play(c)
			}
			pass(t)
		},
		"get going": func(*rapid.T) {
			for _, name := range []string{"ada", "ben", "cat", "dan"} {
				if !slices.ContainsFunc(f.connected(), func(c *client) bool { return c.ID == name }) {
					f.arrive(name)
				}
			}
			for _, c := range f.connected() {
				_ = c.try(&proto.Ready{Ready: true})
			}
			for range roundBreak + 2*second {
				f.step()
				if f.phase() != proto.Countdown {
					break
				}
			}
			f.checkGames()
		},
		"save":    func(t *rapid.T) { f.save(rapid.IntRange(0, 5).Draw(t, "force") == 5) },
		"restart": func(*rapid.T) { f.restart(); f.stoodAt = f.clock },
		"":        func(*rapid.T) { f.checkSockets(); f.checkWayOut() },
	}
}

func TestWhateverPeopleDo(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		f := newFuzzer(t)
		steps := f.steps()
		steps["get going"](t)
		t.Repeat(steps)
		f.pass(2 * second)
		f.checkRecords()
		f.checkClosing()

		// The calls that were refused are left out, so they must have changed nothing.
		twin := newMachine(f.config)
		for _, c := range f.calls {
			twin.Wake() // it skips no tick, which must make no difference
			must(t, twin.run(c))
		}
		equal(t, "output of the same calls", twin.digest.Sum64(), f.digest.Sum64())
		equal(t, "state after the same calls", string(whole(twin.Room)), string(whole(f.Room)))
		equal(t, "outcomes of the same calls", twin.outcomes, f.outcomes)
	})
}
