package room_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// A view is what a client can tell of a room at one moment.
type view struct {
	Room     *proto.Room
	Boards   []proto.Board
	PongTick int
}

// postponed returns a state with its times on the room's clock moved later.
func postponed(s proto.Room, ticks int) *proto.Room {
	if s.Round != nil {
		s.Round = &proto.Timing{ID: s.Round.ID, Origin: s.Round.Origin + ticks, Held: s.Round.Held}
	}
	if s.StartsAt != 0 {
		s.StartsAt += ticks
	}
	return &s
}

func (c *client) view(delay int) view {
	c.send(&proto.Ping{})
	v := view{Room: postponed(*c.room, delay), PongTick: c.pong.Tick}
	if c.start != nil {
		for _, e := range c.start.Players {
			v.Boards = append(v.Boards, *c.boards.Seat(e.Seat))
		}
	}
	return v
}

// same is a quick form of the comparison that equal makes.
func (v view) same(w view) bool {
	return v.PongTick == w.PongTick && slices.Equal(v.Boards, w.Boards) && reflect.DeepEqual(v.Room, w.Room)
}

// A witness is a referee who notes when they first learned each thing.
type witness struct {
	*client
	delay int // in ticks
	first map[string]int
	views map[int]view // by the clock at which the gallery should have it
}

// factOf names what a message tells, or is empty if it tells nothing of the room.
func factOf(msg any, shift int) string {
	switch msg := msg.(type) {
	case *proto.Room:
		return string(proto.Encode(postponed(*msg, shift)))
	case *proto.Start:
		return "start " + msg.Round.String()
	case *proto.Result, *proto.Chat, *proto.Pings:
		return string(proto.Encode(msg))
	}
	return ""
}

func (w *witness) note(msg any) {
	if fact := factOf(msg, w.delay); w.first[fact] == 0 {
		w.first[fact] = w.tb.clock
	}
}

func (w *witness) watch(name string, options ...func(*room.Entry)) *client {
	c, err := w.tb.knock(name, options...)
	must(w.tb.t, err)
	c.onMessage = func(msg any) {
		fact := factOf(msg, 0)
		if at := w.first[fact]; fact != "" && (at == 0 || w.tb.clock < at+w.delay) {
			w.tb.t.Fatalf("at %d, %s learned what happened at %d: %s", w.tb.clock, name, at, fact)
		}
	}
	return c
}

func TestTheGallerySeesExactlyWhatTheRefereeSawADelayAgo(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		const delay = second
		tb := open(t, `{"refereed":true,"spectator_delay":1,"seats":3,"first_to":2,"height":10,"width":4,"auto_start":1}`)
		w := &witness{delay: delay, first: map[string]int{}, views: map[int]view{}}
		w.client, _ = tb.knock("ref", spectating, withHostKey)
		w.onMessage = w.note
		players := tb.crowd("p", 3)

		var gallery []*client
		pass := func(ticks int) {
			for range ticks {
				w.views[tb.clock+delay] = w.view(delay)
				tb.wait(1)
				for _, c := range gallery {
					if got, want := c.view(0), w.views[tb.clock]; !got.same(want) {
						equal(t, c.ID+"'s view", got, want)
					}
				}
			}
		}
		pass(delay)
		gallery = append(gallery, w.watch("first", byWatchLink))
		pass(1)

		for range rapid.IntRange(10, 30).Draw(t, "steps") {
			i := rapid.IntRange(0, 2).Draw(t, "player")
			switch p := players[i]; rapid.IntRange(0, 9).Draw(t, "step") {
			case 0, 1:
				p.act(rapid.SliceOfN(anyAction, 1, 20).Draw(t, "actions")...)
			case 2, 3:
				p.act(fatalDrops...)
			case 4:
				if p.you != nil && p.you.Role == proto.RolePlayer { // the gallery's own chat is not delayed
					_ = p.try(&proto.Say{Text: fmt.Sprint(tb.clock)})
				}
			case 5:
				tb.SetPing(p.Conn, tb.clock)
			case 6:
				p.send(&proto.Leave{})
				players[i], _ = tb.knock(p.ID)
			case 7:
				_ = w.try(rapid.SampledFrom([]any{
					&proto.Pause{}, &proto.Resume{}, &proto.Void{}, &proto.EndMatch{}, &proto.StartNow{}, &proto.SetScore{Wins: 2},
				}).Draw(t, "ruling"))
			default:
				way := rapid.SampledFrom([]func(*room.Entry){byWatchLink, spectating}).Draw(t, "way")
				gallery = append(gallery[:1], w.watch(fmt.Sprint("late", len(tb.clients)), way))
				pass(1)
			}
			pass(rapid.SampledFrom([]int{20, 0, 1, 60}).Draw(t, "ticks"))
		}
		_ = w.try(&proto.EndMatch{})
		pass(delay)
		equal(t, "results", gallery[0].results, w.results)
		equal(t, "chat", gallery[0].chat, w.chat)
	})
}

func TestTheGallerysFramesOutlastAChangeOfDelay(t *testing.T) {
	for _, delay := range []int{0, 1, 20} {
		tb := open(t, `{"spectator_delay":2}`)
		tv := tb.join("tv", byWatchLink)
		tv.fromJSON = new(proto.Boards)
		ada, ben := tb.join("ada"), tb.join("ben")
		tb.start()
		tb.wiggle(2*second, ada)
		tb.lose(ben)
		ada.command(configure(fmt.Sprintf(`{"spectator_delay":%d}`, delay)))
		tb.wait(delay * second)
		equal(t, "room", tv.room, ada.room)
		if delay > 0 {
			equal(t, "results", tv.results, ada.results)
		}
	}
}

func TestARestoredGalleryIsShownTheBoardsOnceTheyAreOldEnough(t *testing.T) {
	tb, ada, _ := duel(t, `{"spectator_delay":5}`)
	ada.placeWell()
	tb.wait(1)
	want := tb.truth()
	tb.restart()
	tv := tb.join("tv", byWatchLink)
	tb.wait(5*second - 2)
	equal(t, "it was shown the round early", tv.start != nil, false)
	tb.wait(1)
	tv.checkBoards(want, false)
}
