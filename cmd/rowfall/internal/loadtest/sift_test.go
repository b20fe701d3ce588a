package loadtest

import (
	"bytes"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

func TestSiftKeepsTwoBoards(t *testing.T) {
	frameOf := func(seats ...int) []byte {
		frame := proto.AppendFrame(nil, 1234)
		for _, seat := range seats {
			b := proto.Board{Game: engine.Game{Board: engine.Board{Width: 10}, Score: 1000 * seat}}
			for y := range seat % engine.FieldRows {
				b.Board.Rows[y] = engine.Row(0x1234567 << (y % 3 * 4))
			}
			frame = proto.AppendKeyframe(frame, seat, &b)
		}
		return frame
	}
	whole := frameOf(0, 1, 39, 70, 99)
	for _, c := range []struct {
		a, b int
		want []byte
	}{{0, 1, frameOf(0, 1)}, {99, 39, frameOf(39, 99)}, {noSeat, 70, frameOf(70)}, {5, 6, frameOf()}} {
		if got := sift(nil, whole, c.a, c.b); !bytes.Equal(got, c.want) {
			t.Errorf("for seats %d and %d got %x, want %x", c.a, c.b, got, c.want)
		}
	}
	for n := range whole {
		cut := whole[:n]
		wantErr, err := new(proto.Boards).Apply(cut), new(proto.Boards).Apply(sift(nil, cut, 0, 1))
		if (err == nil) != (wantErr == nil) {
			t.Errorf("a frame cut to %d bytes gives %v, and sifted %v", n, wantErr, err)
		}
	}
}
