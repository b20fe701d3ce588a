package room

import (
	"fmt"
	"testing"

	"github.com/rowfall/rowfall/proto"
)

func TestOnlyTheHostCommands(t *testing.T) {
	for _, c := range []struct {
		msg     any
		running bool
	}{
		{msg: configure(`{"first_to":2}`)}, {msg: &proto.Access{Locked: new(true)}}, {msg: &proto.StartNow{}},
		{msg: &proto.Kick{Member: "ben"}}, {msg: &proto.Mute{Member: "ben", Muted: true}},
		{msg: &proto.Move{Member: "ben", Seat: new(2)}}, {msg: &proto.HandOver{Member: "ben"}}, {msg: &proto.AddBot{Level: 1}},
		{&proto.Pause{}, true}, {&proto.Void{}, true}, {&proto.SetScore{Wins: 1}, true}, {&proto.EndMatch{}, true},
		{&proto.Resume{}, true},
	} {
		t.Run(fmt.Sprintf("%T", c.msg), func(t *testing.T) {
			tb := open(t, `{"seats":3,"first_to":3}`)
			ada, ben := tb.join("ada"), tb.join("ben")
			eve, tv := tb.join("eve", spectating), tb.join("tv", byWatchLink)
			if c.running {
				tb.start(ada, ben)
			}
			if _, resumes := c.msg.(*proto.Resume); resumes {
				ada.command(&proto.Pause{})
			}
			before := eve.room
			ben.refused(proto.CodeNotHost, c.msg)
			eve.refused(proto.CodeNotHost, c.msg)
			tv.refused(proto.CodeForbidden, c.msg)
			tb.wait(1)
			equal(t, "the room changed for others", eve.room != before, false)
			ada.command(c.msg)
			equal(t, "the room changed for the host", eve.room != before, true)
		})
	}
}

func TestAWatchLinkCanOnlyWatch(t *testing.T) {
	tv := open(t, `{}`).join("tv", byWatchLink)
	for _, msg := range []any{&proto.Sit{}, &proto.Ready{Ready: true}, &proto.Say{Text: "hi"}, &proto.Target{}} {
		tv.refused(proto.CodeForbidden, msg)
	}
}

func TestCommandsThatAreRefused(t *testing.T) {
	tb := open(t, `{"seats":3}`)
	ada, ben := tb.join("ada"), tb.join("ben")
	tb.join("eve", spectating)
	tb.join("tv", byWatchLink)
	refuse := func(byCode map[string][]any) {
		for code, list := range byCode {
			for _, msg := range list {
				ada.refused(code, msg)
			}
		}
	}
	refuse(map[string][]any{
		proto.CodeBadSettings: {configure(`{"seats":101}`), configure(`{"colour":1}`)},
		proto.CodeNotFound:    {&proto.Kick{Member: "who"}, &proto.HandOver{Member: "tv"}, &proto.SetScore{Seat: 2}, &proto.SetScore{Seat: -1}},
		proto.CodeBadMessage: {
			&proto.AddBot{Level: 0}, &proto.AddBot{Level: 6}, &proto.AddBot{Level: 1, Count: -1}, &proto.SetScore{Wins: -1},
			&proto.Move{Member: "ben", Seat: new(3)}, &proto.Move{Member: "ben", Handicap: new(24)}, &proto.Move{Member: "ben", Handicap: new(401)},
			&proto.Focus{Seats: make([]int, 5)}, &proto.Welcome{},
		},
		proto.CodeNotNow: {
			&proto.Pause{}, &proto.Resume{}, &proto.Void{}, &proto.EndMatch{}, &proto.Kick{Member: "ada"},
			&proto.Move{Member: "ben", Team: new(1)}, &proto.Move{Member: "eve", Handicap: new(50)},
		},
	})
	tb.start(ada, ben)
	refuse(map[string][]any{proto.CodeNotNow: {
		configure(`{}`), &proto.StartNow{}, &proto.AddBot{Level: 1}, &proto.Move{Member: "ben", Seat: new(2)},
	}})
}

func TestNewSettingsClearReadiness(t *testing.T) {
	tb := open(t, `{}`)
	ada, ben := tb.join("ada"), tb.join("ben")
	ben.command(&proto.Ready{Ready: true})
	ada.command(configure(`{"width":10}`))
	equal(t, "ready after no change", ben.room.Players[1].Ready, true)
	ada.command(configure(`{"width":4,"teams":2}`))
	p := ben.room.Players
	equal(t, "ready and teams", []any{p[1].Ready, p[0].Team, p[1].Team}, []any{false, 1, 2})
	tb.start(ada, ben)
	equal(t, "width", ben.own().Board.Width, 4)
}

func TestKicksAndBans(t *testing.T) {
	tb := open(t, `{}`)
	ada, ben := tb.join("ada"), tb.join("ben", from("school"))
	neighbour := tb.join("neighbour", from("school"))
	ada.command(&proto.Kick{Member: "ben"})
	equal(t, "kicked", []any{ben.closed, ben.failure.Code}, []any{proto.CloseRemoved, proto.CodeKicked})

	ben = tb.join("ben", from("school"))
	ada.command(&proto.Kick{Member: "ben", Ban: true})
	equal(t, "banned", ben.failure.Code, proto.CodeBanned)
	tb.turnsAway(proto.CodeBanned, "ben", from("elsewhere"))

	tb.join("ben again", from("school"))
	ada.command(&proto.Kick{Member: "ben again", ByAddress: true})
	tb.turnsAway(proto.CodeBanned, "ben once more", from("school"))
	equal(t, "the neighbour's close code, and the bans", []int{neighbour.closed, ada.room.Bans}, []int{0, 2})
	tb.join("neighbour", from("school"))

	ada.command(&proto.Access{ClearBans: true})
	tb.join("ben", from("school"))
}

func TestMovingPeople(t *testing.T) {
	tb := open(t, `{"seats":3}`)
	ada, ben := tb.join("ada"), tb.join("ben")
	tb.join("eve", spectating)
	for _, step := range []struct {
		move proto.Move
		want []string
	}{
		{proto.Move{Member: "ben", Seat: new(2), Handicap: new(50)}, []string{"ada", "", "ben"}},
		{proto.Move{Member: "ada", Seat: new(2)}, []string{"ben", "", "ada"}},
		{proto.Move{Member: "eve", Seat: new(2)}, []string{"ben", "", "eve"}},
		{proto.Move{Member: "eve", Audience: true}, []string{"ben", "", ""}},
	} {
		ada.command(&step.move)
		equal(t, "seats", ben.seated(), step.want)
		equal(t, "ben's handicap", tb.seats[tb.members["ben"].seat].handicap, 50)
	}
}

func TestChatIsLimitedAndRemembered(t *testing.T) {
	tb := open(t, `{}`)
	ada, ben := tb.join("ada"), tb.join("ben")
	say := func(n int) *proto.Say { return &proto.Say{Text: fmt.Sprint(n)} }
	for n := range 5 {
		ada.send(say(n))
	}
	for n := 5; n < 35; n++ {
		tb.wait(2*second - 1)
		ada.refused(proto.CodeRateLimited, say(n))
		tb.wait(1)
		ada.send(say(n))
	}
	equal(t, "lines heard", len(ben.chat), 35)
	equal(t, "history", tb.join("eve").chat, ben.chat[5:])
}

func TestAMuteOutlastsLeaving(t *testing.T) {
	tb := open(t, `{}`)
	ada, ben := tb.join("ada"), tb.join("ben")
	ada.command(&proto.Mute{Member: "ben", Muted: true})
	ben.command(&proto.Leave{})
	ben = tb.join("ben")
	equal(t, "muted", []bool{ben.you.Muted, ada.room.Players[1].Muted}, []bool{true, true})
	ben.refused(proto.CodeMuted, &proto.Say{Text: "unheard"})
	ada.command(&proto.Mute{Member: "ben"})
	ben.send(&proto.Say{Text: "sorry"})
	equal(t, "chat", ada.chat, []string{"sorry"})
}
