package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func withKicks(system string) *Rules {
	return preset("versus", func(r *Rules) { r.Kicks = system })
}

// The published lists, by the rotation before and after. A turn that is not
// listed is refused.
const publishedKicks = `
	turn | J L S T Z              | I, srs             | I, srs+
	0 1  | -1,0 -1,1 0,-2 -1,-2   | -2,0 1,0 -2,-1 1,2 | 1,0 -2,0 -2,-1 1,2
	1 0  | 1,0 1,-1 0,2 1,2       | 2,0 -1,0 2,1 -1,-2 | -1,0 2,0 -1,-2 2,1
	1 2  | 1,0 1,-1 0,2 1,2       | -1,0 2,0 -1,2 2,-1 | -1,0 2,0 -1,2 2,-1
	2 1  | -1,0 -1,1 0,-2 -1,-2   | 1,0 -2,0 1,-2 -2,1 | -2,0 1,0 -2,1 1,-2
	2 3  | 1,0 1,1 0,-2 1,-2      | 2,0 -1,0 2,1 -1,-2 | 2,0 -1,0 2,1 -1,-2
	3 2  | -1,0 -1,-1 0,2 -1,2    | -2,0 1,0 -2,-1 1,2 | 1,0 -2,0 1,2 -2,-1
	3 0  | -1,0 -1,-1 0,2 -1,2    | 1,0 -2,0 1,-2 -2,1 | 1,0 -2,0 1,-2 -2,1
	0 3  | 1,0 1,1 0,-2 1,-2      | -1,0 2,0 -1,2 2,-1 | -1,0 2,0 2,-1 -1,2
	0 2  | 0,1 1,1 -1,1 1,0 -1,0    | | 0,1
	2 0  | 0,-1 -1,-1 1,-1 -1,0 1,0 | | 0,-1
	1 3  | 1,0 1,2 1,1 0,2 0,1      | | 1,0
	3 1  | -1,0 -1,2 -1,1 0,2 0,1   | | -1,0`

// published returns the offsets that a turn must try, in order.
func published(t *testing.T, system string, kind Kind, from, to int) (kicks []Point) {
	if (from+to)%2 == 0 && system != "srs+" {
		return nil
	}
	_, row, _ := strings.Cut(publishedKicks, fmt.Sprintf("\t%d %d ", from, to))
	row, _, _ = strings.Cut(row, "\n")
	columns := strings.Split(row, "|")
	list := columns[1]
	switch {
	case system == "none" || kind == O:
		list = ""
	case system == "simple":
		list = "-1,0 1,0 0,1 -2,0 2,0"
	case kind == I && system == "srs":
		list = columns[2]
	case kind == I:
		list = columns[3]
	}
	for pair := range strings.FieldsSeq("0,0 " + list) {
		var p Point
		if _, err := fmt.Sscanf(pair, "%d,%d", &p.X, &p.Y); err != nil {
			t.Fatal(err)
		}
		kicks = append(kicks, p)
	}
	return kicks
}

var rock = slices.Repeat([]Row{lowBits}, 12)

// cave returns a solid board with room for just the given pieces.
func cave(pieces ...Piece) *Board {
	b := Board{Width: MaxWidth}
	copy(b.Rows[:], rock)
	for _, p := range pieces {
		for _, c := range p.Cells() {
			b.Rows[c.Y] = b.Rows[c.Y].With(c.X, Empty)
		}
	}
	return &b
}

// Each turn is offered room at every offset nearby, and at every pair of listed
// ones. That shows a kick that is missing, extra or out of order.
func TestATurnTakesTheFirstPublishedKickThatFits(t *testing.T) {
	for _, system := range []string{"srs+", "srs", "simple", "none"} {
		r := withKicks(system)
		for _, kind := range allPieces {
			for rot := range 4 {
				for quarters, a := range map[int]Action{1: CW, 2: Flip, 3: CCW} {
					from, turned := Piece{kind, rot, 3, 4}, Piece{kind, (rot + quarters) % 4, 3, 4}
					kicks := published(t, system, kind, from.Rot, turned.Rot)
					for near := range 25 {
						offered := turned.Moved(near%5-2, near/5-2)
						checkTurn(t, r, cave(from, offered), from, turned, a, kicks)
						if !slices.Contains(kicks, Point{near%5 - 2, near/5 - 2}) {
							continue
						}
						for _, k := range kicks {
							checkTurn(t, r, cave(from, offered, turned.Moved(k.X, k.Y)), from, turned, a, kicks)
						}
					}
				}
			}
		}
	}
}

func checkTurn(t *testing.T, r *Rules, b *Board, from, turned Piece, a Action, kicks []Point) {
	want := from
	if i := slices.IndexFunc(kicks, func(k Point) bool { return b.Fits(turned.Moved(k.X, k.Y)) }); i >= 0 {
		want = turned.Moved(kicks[i].X, kicks[i].Y)
	}
	if got, _ := r.Turn(b, from, a); got != want {
		t.Fatalf("%s, %v: got %+v, want %+v in\n%s", r.Kicks, a, got, want, strings.Join(draw(b, from, 0), "\n"))
	}
}

func TestKicksAsAPlayerMeetsThem(t *testing.T) {
	for _, c := range []struct{ name, system, script, pictures string }{
		{"off the wall", "srs", "ccw", `
			T....  .T...
			TT...  TTT..
			T....  .....`},
		{"no kicks, no turn", "none", "ccw", `
			T....  T....
			TT...  TT...
			T....  T....`},
		{"up from the floor", "srs", "cw", `
			.....  .T...
			..T..  .TT..
			.TTT.  .T...`},
		{"straight up from the floor", "simple", "cw", `
			.....  ..T..
			..T..  ..TT.
			.TTT.  ..T..`},
		{"an I stands up", "srs", "cw", `
			......  ....I.
			......  ....I.
			......  ....I.
			.IIII.  ....I.`},
		{"a half turn", "srs+", "flip", `
			..T..  .TTT.
			.TTT.  ..T..`},
		{"no half turn", "srs", "flip", `
			..T..  ..T..
			.TTT.  .TTT.
			.....  .....`},
		{"an O stays put", "srs+", "cw cw ccw flip", `
			.OO.  .OO.
			.OO.  .OO.`},
	} {
		t.Run(c.name, func(t *testing.T) { story(t, withKicks(c.system), c.script, c.pictures) })
	}
}
