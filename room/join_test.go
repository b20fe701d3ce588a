package room

import (
	"fmt"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

func TestTheFirstPlayerIsHostUntilTheKeyComes(t *testing.T) {
	tb := open(t, `{}`)
	eve := tb.join("eve", spectating)
	equal(t, "host of spectators alone", eve.room.Host, "")
	ada := tb.join("ada")
	equal(t, "welcome", *ada.welcome, proto.Welcome{ID: "ada", Token: "token of ada", Role: proto.RolePlayer, Name: "ada"})
	equal(t, "you", *ada.you, proto.You{Role: proto.RolePlayer, Host: true, WatchKey: "watch-key"})

	ben := tb.join("ben", withHostKey)
	equal(t, "host", []any{eve.room.Host, ada.you.Host, ben.you.Host}, []any{"ben", false, true})
	equal(t, "is host", []bool{tb.IsHost(ada.Conn), tb.IsHost(ben.Conn)}, []bool{false, true})
	ben.refused(proto.CodeBadMessage, &proto.Join{Name: "again"})
}

func TestALateComerIsBroughtUpToDateInOrder(t *testing.T) {
	tb, ada, ben := duel(t, `{}`)
	ada.send(&proto.Say{Text: "good luck"})
	for ada.game().Pieces < 50 {
		for _, c := range []*client{ada, ben} {
			c.placeWell()
		}
		tb.wait(1)
	}
	eve, err := tb.knock("eve")
	must(t, err)
	var order []string
	eve.fromJSON, eve.onMessage = new(proto.Boards), func(msg any) { order = append(order, fmt.Sprintf("%T", msg)) }
	tb.wait(1)

	equal(t, "messages", order, []string{"*proto.You", "*proto.Room", "*proto.Start", "*proto.Chat", "*proto.Frame"})
	equal(t, "role", []any{eve.welcome.Role, eve.you.Queue, eve.start.Seat == nil}, []any{proto.RoleSpectator, 1, true})
	equal(t, "starts_in_ms", eve.start.StartsInMS, -tb.round.tick*1000/60)
	equal(t, "pieces", eve.boards.Seat(0).Pieces, 50)
	eve.checkBoards(eve.start.Round, true)
}

func TestAPasswordKeepsOutNewcomersOnly(t *testing.T) {
	tb := open(t, `{}`, func(c *Config) { c.Password = true })
	tb.turnsAway(proto.CodeWrongPassword, "ada")
	tb.join("ada", withPassword).drop()
	tb.join("ada")
	tb.join("tv", byWatchLink)
	host := tb.join("host", withHostKey)
	equal(t, "has_password", host.room.Password, true)

	host.command(&proto.Access{Password: new("")})
	tb.join("ben")
	host.command(&proto.Access{Password: new("new")})
	tb.turnsAway(proto.CodeWrongPassword, "cat")
}

func TestALockedRoomIsUnlistedAndTakesNoNewcomers(t *testing.T) {
	tb := open(t, `{"seats":3}`)
	ada := tb.join("ada")
	tb.join("ben").drop()
	listed := func() bool { _, is := tb.Listing(); return is }
	equal(t, "a private room is listed", listed(), false)
	ada.command(&proto.Access{Public: new(true)})
	listing, _ := tb.Listing()
	equal(t, "listing", listing, proto.Listing{Host: "ada", Phase: proto.Lobby, Mode: "match", Preset: "versus", Seats: 3, Players: 2})
	equal(t, "a public room is listed", listed(), true)

	ada.command(&proto.Access{Locked: new(true)})
	equal(t, "a locked room is listed", listed(), false)
	tb.turnsAway(proto.CodeRoomLocked, "cat")
	tb.join("ben")
	ada.command(&proto.Access{Locked: new(false)})
	tb.join("cat")
}

func TestAFullRoomTurnsAwayAllButItsHost(t *testing.T) {
	tb := open(t, `{}`)
	for i := range maxMembers {
		tb.add(&member{id: fmt.Sprint(i), seat: noSeat})
	}
	tb.turnsAway(proto.CodeRoomFull, "ada")
	tb.turnsAway(proto.CodeRoomFull, "tv", byWatchLink)
	tb.join("host", withHostKey)
}

func TestAResumeReplacesTheOldSocket(t *testing.T) {
	tb, old, ben := duel(t, `{"pause_on_drop":true}`)
	old.act(engine.Hard)
	tb.wait(1)
	ada := tb.join("ada", spectating)
	equal(t, "the old socket", []any{old.closed, old.failure.Code}, []any{proto.CloseReplaced, proto.CodeReplaced})
	equal(t, "the new socket", []int{*ada.start.Seat, ada.own().Pieces, ada.own().Ack}, []int{0, 1, 1})

	old.act(engine.Hard)
	old.send(&proto.Leave{})
	old.drop()
	tb.wait(2)
	equal(t, "after the old socket's last words",
		[]any{ben.room.Phase, ben.room.Players[0].Connected, ada.own().Pieces}, []any{proto.Playing, true, 1})
}

func TestADroppedPlayersGameRunsOn(t *testing.T) {
	tb, ada, ben := duel(t, `{}`, predicting)
	ada.drop()
	tb.wait(3 * second)
	equal(t, "connected", ben.room.Players[0].Connected, false)
	ada = tb.join("ada", predicting)
	equal(t, "the game's tick", ada.own().Tick, 3*second)
}

func TestASeatIsHeldForAMinute(t *testing.T) {
	tb := open(t, `{}`)
	ada, ben, cat := tb.join("ada"), tb.join("ben"), tb.join("cat")
	ada.drop()
	tb.wait(60*second - 1)
	equal(t, "within the minute", []any{ben.seated(), ben.room.Host}, []any{[]string{"ada", "ben"}, "ada"})
	tb.wait(second + 1)
	equal(t, "after it", []any{ben.seated(), ben.room.Host}, []any{[]string{"cat", "ben"}, "ben"})
	equal(t, "role", cat.you.Role, proto.RolePlayer)
}

func TestAPlayerWhoMissedTheResultGetsItOnReturn(t *testing.T) {
	tb, ada, ben := duel(t, `{}`)
	ada.drop()
	tb.lose(ben)
	ada = tb.join("ada")
	equal(t, "results", ada.results, ben.results)
	equal(t, "a stranger's results", len(tb.join("eve").results), 0)
}

func TestTheHostIsSucceededInEveryPhase(t *testing.T) {
	for _, phase := range []proto.Phase{proto.Lobby, proto.Countdown, proto.Playing, proto.Paused} {
		t.Run(string(phase), func(t *testing.T) {
			tb := open(t, `{"seats":4}`)
			ada := tb.join("ada")
			tb.join("eve", spectating)
			away, cat := tb.join("ben"), tb.join("cat")
			if phase != proto.Lobby {
				ada.command(&proto.StartNow{})
			}
			if phase == proto.Paused {
				ada.command(&proto.Pause{})
			}
			tb.untilPhase(phase)
			away.drop()
			ada.command(&proto.Leave{})
			equal(t, "close code", ada.closed, proto.CloseLeft)
			equal(t, "room", []any{cat.room.Host, cat.you.Host, cat.room.Phase}, []any{"cat", true, phase})
		})
	}
}

func TestARefereeIsNeverSucceeded(t *testing.T) {
	tb := open(t, `{"refereed":true}`)
	first, ada := tb.join("first", spectating, withHostKey), tb.join("ada")
	ref := tb.join("ref", spectating)
	first.command(&proto.HandOver{Member: "ref"})
	ref.command(&proto.Access{Locked: new(true)})
	ref.drop()
	tb.skip(2 * seatHold)
	equal(t, "host", ada.room.Host, "ref")
	equal(t, "back through the locked door", tb.join("ref", spectating).you.Host, true)
}

func TestHandingOverRetiresTheHostKey(t *testing.T) {
	tb := open(t, `{}`)
	ada, ben := tb.join("ada", withHostKey), tb.join("ben")
	tb.join("cat").drop()
	ada.refused(proto.CodeNotNow, &proto.HandOver{Member: "cat"})
	ada.command(&proto.HandOver{Member: "ben"})
	tb.join("ada", withHostKey)
	equal(t, "host", ben.room.Host, "ben")
}

func TestAWatchLinkCanBeRevoked(t *testing.T) {
	tb := open(t, `{}`)
	eve, tv := tb.join("eve", spectating), tb.join("tv", byWatchLink)
	equal(t, "the link's standing", *tv.you, proto.You{Role: proto.RoleSpectator})
	equal(t, "audience", []any{tv.room.Spectators, tv.room.Audience}, []any{2, []proto.Spectator{{ID: "eve", Name: "eve"}}})
	tb.always(func(m *machine) { m.SetWatchKey(&m.out, "new") })
	tb.wait(1)
	equal(t, "after", []any{tv.closed, eve.you.WatchKey, eve.room.Spectators}, []any{proto.CloseRemoved, "new", 1})
}

func TestEmptyRoomsExpire(t *testing.T) {
	for life, options := range map[int][]func(*Config){5 * 60 * second: nil, 24 * 3600 * second: {reserving("Ada", "Ben")}} {
		tb := open(t, `{}`, options...)
		ada := tb.join("ada")
		tb.join("tv", byWatchLink) // which keeps no room open
		tb.skip(2 * life)
		equal(t, "expired with somebody there", tb.Expired(), false)
		ada.drop()
		tb.skip(life - second)
		equal(t, "expired early", tb.Expired(), false)
		tb.wait(second)
		equal(t, "expired", tb.Expired(), true)
		equal(t, "census", tb.Census(), Census{Spectators: 1, FreeSeats: 2})
	}
}

func TestPingsAreSentWhenTheyReallyChange(t *testing.T) {
	tb := open(t, `{}`)
	ada := tb.join("ada")
	var told []int
	for _, ms := range []int{40, 43, 90} {
		tb.SetPing(ada.Conn, ms)
		tb.wait(second)
		told = append(told, ada.pings.MS[0])
	}
	equal(t, "pings", told, []int{40, 40, 90})
	equal(t, "a newcomer's", tb.join("eve", spectating).pings.MS, []int{90, 0})
}
