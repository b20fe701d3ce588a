package room_test

import (
	"fmt"
	"testing"

	"github.com/rowfall/rowfall/internal/testsize"
	"github.com/rowfall/rowfall/proto"
)

func TestABotPlaysMoveByMove(t *testing.T) {
	tb := open(t, `{}`)
	ada := tb.join("ada")
	ada.command(&proto.AddBot{Level: 3})
	tb.start()
	tb.until("the bot's first line", func() bool { return ada.boards.Seat(1).Lines > 0 })
	if b := ada.boards.Seat(1); ada.changes[1] < 2*b.Pieces {
		t.Errorf("%d pieces were placed in %d visible moves", b.Pieces, ada.changes[1])
	}
}

func TestEqualBotsPlayToOneWinner(t *testing.T) {
	for _, seats := range []int{2, testsize.Pick(10, 100)} {
		tb := open(t, fmt.Sprintf(`{"seats":%d,"height":10,"width":6}`, seats))
		host := tb.join("host", spectating, withHostKey)
		host.command(&proto.AddBot{Level: 1, Count: seats})
		host.command(&proto.StartNow{})
		res := tb.untilResult()
		equal(t, "winners and standings", []int{len(res.Winners), len(host.results[0].Standings)}, []int{1, seats})
	}
}
