package cast

import "github.com/rowfall/rowfall/proto"

// A pace is how often a viewer gets one board.
type pace uint8

const (
	unsent   pace = iota // they need a keyframe
	own                  // it is theirs: see owner
	fullRate             // on every tick that changes it
	crowdRate
	thumbnailRate
	paces
)

// period is indexed by pace, in ticks.
var period = [paces]int{crowdRate: second / 10, thumbnailRate: second / 3}

// A feed holds a round's public boards, and encodes each change once for every
// pace that is in use, however many viewers get it.
type feed struct {
	entrants int
	boards   []*proto.Board // by seat; nil for one that is not in the round
	// behind holds, for each slower pace, the boards as they were last sent. A
	// pace has none until somebody asks for it.
	behind [paces][]proto.Board

	diffs []diff // of this tick
	bytes []byte // which they index
}

type diff struct {
	seat       int
	pace       pace
	start, end int
}

func newFeed(start *proto.Start) *feed {
	return &feed{entrants: len(start.Players), boards: make([]*proto.Board, start.Rules.Seats)}
}

// update notes a board's present state.
func (f *feed) update(seat int, b *proto.Board) {
	if f.boards[seat] == nil {
		f.boards[seat] = new(*b)
		f.note(seat, fullRate, proto.AppendKeyframe(f.bytes, seat, f.boards[seat]))
		return
	}
	f.advance(seat, fullRate, f.boards[seat], b)
}

// apply notes the boards that a frame changes. They follow those frames.
func (f *feed) apply(boards *proto.Boards, frame []byte) error {
	if err := boards.Apply(frame); err != nil {
		return err
	}
	for _, seat := range boards.Changed {
		f.update(seat, boards.Seat(seat))
	}
	return nil
}

// catchUp encodes the slower paces that are due.
func (f *feed) catchUp(clock int, flush bool) {
	for p := crowdRate; p < paces; p++ {
		if f.behind[p] == nil || !flush && clock%period[p] != 0 {
			continue
		}
		for seat, b := range f.boards {
			if b != nil {
				f.advance(seat, p, &f.behind[p][seat], b)
			}
		}
	}
}

func (f *feed) advance(seat int, p pace, sent, now *proto.Board) {
	f.note(seat, p, proto.AppendDiff(f.bytes, seat, sent, now))
	*sent = *now
}

func (f *feed) note(seat int, p pace, grown []byte) {
	if len(grown) > len(f.bytes) {
		f.diffs = append(f.diffs, diff{seat, p, len(f.bytes), len(grown)})
	}
	f.bytes = grown
}

// at returns a board as the viewers at a pace have it.
func (f *feed) at(p pace, seat int) *proto.Board {
	if p == fullRate {
		return f.boards[seat]
	}
	if f.behind[p] == nil {
		f.behind[p] = make([]proto.Board, len(f.boards))
		for i, b := range f.boards {
			if b != nil {
				f.behind[p][i] = *b
			}
		}
	}
	return &f.behind[p][seat]
}

func (f *feed) hasSlowPaces() bool {
	return f.behind[crowdRate] != nil || f.behind[thumbnailRate] != nil
}

func (f *feed) endTick() { f.diffs, f.bytes = f.diffs[:0], f.bytes[:0] }
