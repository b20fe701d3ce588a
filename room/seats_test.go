package room

import (
	"testing"

	"github.com/rowfall/rowfall/proto"
)

func TestTheQueueFillsSeatsInOrder(t *testing.T) {
	tb := open(t, `{}`)
	ada, ben, cat := tb.join("ada"), tb.join("ben"), tb.join("cat")
	dan, eve := tb.join("dan"), tb.join("eve", spectating)
	eve.refused(proto.CodeNotNow, &proto.Ready{Ready: true})
	eve.command(&proto.Sit{})
	eve.command(&proto.Sit{})
	equal(t, "places", []int{cat.you.Queue, dan.you.Queue, eve.you.Queue}, []int{1, 2, 3})

	ada.command(&proto.Stand{})
	equal(t, "seats", ben.seated(), []string{"cat", "ben"})
	equal(t, "ada", []any{ada.you.Role, ada.you.Queue, ada.you.Host}, []any{proto.RoleSpectator, 0, true})

	dan.drop()
	ben.command(&proto.Stand{})
	equal(t, "seats, passing over who is away", ben.seated(), []string{"cat", "eve"})
	dan = tb.join("dan")
	equal(t, "dan's place", dan.you.Queue, 1)
	dan.command(&proto.Stand{})
	equal(t, "dan's place", dan.you.Queue, 0)
}

func TestSeatsAreFilledOnlyInTheLobby(t *testing.T) {
	tb, ada, ben := duel(t, `{"seats":3,"first_to":2}`)
	tb.join("cat")
	tb.lose(ben)
	tb.wait(second)
	equal(t, "seats in the break", ada.seated(), []string{"ada", "ben", ""})
	tb.lose(ben)
	equal(t, "seats in the lobby", ada.seated(), []string{"ada", "ben", "cat"})
}

func TestFewerSeatsMovePlayersDownOrToTheHeadOfTheQueue(t *testing.T) {
	tb := open(t, `{"seats":4}`)
	ada, ben := tb.join("ada"), tb.join("ben")
	tb.join("cat")
	dan := tb.join("dan")
	ben.command(&proto.Stand{})
	ada.command(configure(`{"seats":2}`))
	ben.command(&proto.Sit{})
	equal(t, "seats", ada.seated(), []string{"ada", "cat"})
	equal(t, "places", []int{dan.you.Queue, ben.you.Queue}, []int{1, 2})
	ada.command(configure(`{"seats":3}`))
	equal(t, "seats", ada.seated(), []string{"ada", "cat", "dan"})
}

func TestASoloModeSeatsAPersonAndNotABot(t *testing.T) {
	tb := open(t, `{}`)
	ada := tb.join("ada")
	ada.command(&proto.AddBot{Level: 1})
	ada.command(&proto.Move{Member: "ada", Seat: new(1)})
	ada.command(configure(`{"mode":"sprint"}`))
	equal(t, "seats", ada.seated(), []string{"ada"})
}

func TestATournamentMatch(t *testing.T) {
	tb := open(t, `{"seats":2}`, reserving("Ada L.", "Ben B."), func(c *Config) { c.Password = true })
	eve := tb.join("eve", withPassword)
	eve.refused(proto.CodeForbidden, &proto.Sit{})
	ben := tb.join("ben", withSeatKey(1))
	ben.command(&proto.Ready{Ready: true})
	equal(t, "room", []any{eve.room.Host, eve.seated(), ben.welcome.Name}, []any{"", []string{"", "ben"}, "Ben B."})
	equal(t, "reserved", eve.room.Reserved, []proto.Reservation{{Seat: 0, Name: "Ada L."}})

	ben.drop()
	tb.skip(3600 * second)
	ada, ben := tb.join("ada", withSeatKey(0)), tb.join("ben")
	tb.start(ada, ben)
	round := tb.lose(ada).Round
	ada.refused(proto.CodeNotNow, &proto.Ready{Ready: true})
	ben.command(&proto.Leave{})

	m := tb.Match()
	equal(t, "match", []any{m.Over, m.Winner.Name, m.Winners, m.Rounds[0]}, []any{true, "Ben B.", []int{1}, round})
	equal(t, "score", []int{m.Score[0].Wins, m.Score[1].Wins}, []int{0, 1})
}

func TestASeatKeyTakesOverTheRunningGame(t *testing.T) {
	tb := open(t, `{}`, reserving("Ada", "Ben"))
	laptop, ben := tb.join("laptop", withSeatKey(0)), tb.join("ben", withSeatKey(1))
	tb.start(laptop, ben)
	laptop.placeWell()
	tb.wait(1)
	phone := tb.join("phone", withSeatKey(0))
	equal(t, "hand-over", []int{laptop.closed, phone.own().Pieces}, []int{proto.CloseReplaced, 1})
	res := tb.lose(ben)
	equal(t, "winners", []any{res.Winners, ben.matchWinners()}, []any{[]int{0}, []string{"phone"}})
}

func rated(c *Config) { c.Rated = true }

func TestARatedMatch(t *testing.T) {
	begin := func() (*table, *client) {
		tb := open(t, `{"first_to":2}`, reserving("Ada", "Ben"), rated)
		tb.join("ada", withSeatKey(0))
		return tb, tb.join("ben", withSeatKey(1))
	}
	for name, end := range map[string]func(*table, *client){
		"played out":            func(tb *table, ben *client) { tb.lose(ben); tb.lose(ben) },
		"left in the countdown": func(_ *table, ben *client) { ben.command(&proto.Leave{}) },
		"left in the break":     func(tb *table, ben *client) { tb.lose(ben); ben.command(&proto.Leave{}) },
		"stayed away":           func(_ *table, ben *client) { ben.drop() },
	} {
		t.Run(name, func(t *testing.T) {
			tb, ben := begin()
			first := ben.start.Round
			end(tb, ben)
			tb.untilPhase(proto.Lobby)
			equal(t, "verdict", tb.verdict, &Verdict{Match: first, Winner: 0})
			tb.join("ben", withSeatKey(1))
			tb.wait(second)
			equal(t, "phase", tb.phase(), proto.Lobby)
		})
	}
}
