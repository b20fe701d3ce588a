package proto

import (
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/allocs"
	"github.com/rowfall/rowfall/internal/testsize"
)

func TestNoBinaryMessageAllocatesMuchMoreThanItsSize(t *testing.T) {
	var frame []byte
	for seat := range MaxSeats {
		board := blank(10, seat == 0, 5)
		board.Board.Rows[0], board.Score = 1, seat
		frame = AppendKeyframe(frame, seat, &board)
	}
	allBoards := 2 * MaxSeats * int(unsafe.Sizeof(Board{}))
	input := binaryOf(Input{Seq: 1, Stamped: true, Tick: 9, Actions: []engine.Action{engine.CW, engine.Hard}})
	for name, c := range map[string]struct {
		sound       []byte
		size, fixed int
		parse       func([]byte)
	}{
		"frame":        {append(AppendFrame(nil, 1), frame...), 64 << 10, allBoards, func(data []byte) { _ = new(Boards).Apply(data) }},
		"binary input": {input, MaxClientMessage, 0, func(data []byte) { _ = new(Input).UnmarshalBinary(data) }},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		c.parse(c.sound) // the first call fills caches
		for range testsize.Pick(300, 10_000) {
			data := allocs.Swell(random, c.sound, c.size)
			if got, most := allocs.Bytes(func() { c.parse(data) }), 16<<10+c.fixed+40*len(data); got > most {
				t.Fatalf("a %s of %d bytes allocates %d, want at most %d: %.80q", name, len(data), got, most, data)
			}
		}
	}
}
