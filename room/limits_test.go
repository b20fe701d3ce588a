package room_test

import (
	"fmt"
	"testing"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// fill joins n spectators whom the table does not follow.
func fill(tb *table, n int) {
	for i := range n {
		tb.out.Reset()
		must(tb.t, tb.Join(&tb.out, room.Entry{Conn: room.Conn(1000 + i), ID: fmt.Sprint(i), Role: proto.RoleSpectator}))
	}
}

func TestAFullRoomTurnsAwayAllButItsHost(t *testing.T) {
	tb := open(t, `{}`)
	tb.join("first")
	fill(tb, 10_000-1)
	_, err := tb.knock("ada")
	equal(t, "a player's refusal", codeOf(t, err), proto.CodeRoomFull)
	_, err = tb.knock("tv", byWatchLink)
	equal(t, "a watch link's refusal", codeOf(t, err), proto.CodeRoomFull)
	_, err = tb.knock("host", withHostKey)
	must(t, err)
}

func TestARoomKeepsAThousandBansAndMutes(t *testing.T) {
	for _, sanction := range []func(id string) any{
		func(id string) any { return &proto.Kick{Member: id, Ban: true} },
		func(id string) any { return &proto.Mute{Member: id, Muted: true} },
	} {
		tb := open(t, `{}`)
		host := tb.join("host")
		fill(tb, 1001)
		for i := range 1000 {
			must(t, tb.Handle(&tb.out, host.Conn, sanction(fmt.Sprint(i))))
		}
		equal(t, "one more", codeOf(t, host.try(sanction("1000"))), proto.CodeNotNow)
	}
}

func TestALatecomerGetsTheLastThirtyLinesOfChat(t *testing.T) {
	tb := open(t, `{}`)
	ada := tb.join("ada")
	for n := range 35 {
		ada.send(&proto.Say{Text: fmt.Sprint(n)})
		tb.wait(2 * second)
	}
	equal(t, "lines heard", len(ada.chat), 35)
	equal(t, "history", tb.join("eve").chat, ada.chat[5:])
}

func TestARoomTakesNoMessageOfTheServers(t *testing.T) {
	host := open(t, `{}`).join("host")
	equal(t, "refusal", codeOf(t, host.try(&proto.Welcome{})), proto.CodeBadMessage)
}
