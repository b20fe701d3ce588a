package proto

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/testsize"
)

func TestDiffsRebuildPlayedGames(t *testing.T) {
	for _, changes := range []string{
		`{"preset":"versus"}`, `{"preset":"guideline","width":4,"messiness":100}`,
		`{"preset":"casual","width":5}`, `{"preset":"league","width":4,"surge_at":2}`, `{"preset":"classic","width":4}`,
	} {
		t.Run(changes, func(t *testing.T) {
			s, lines, risen := settings(t, changes), 0, 0
			for seed := range uint64(testsize.Pick(4, 200)) {
				var r receiver
				var sent [2]Board
				for i, g := range played(&s.Rules, seed) {
					now := [2]Board{OwnBoard(&g, i%3-1, i), PublicBoard(&g, i%5-1, g.Tick)}
					frame := AppendFrame(nil, i)
					for seat := range now {
						if i == 0 {
							frame = AppendKeyframe(frame, seat, &now[seat])
						} else {
							frame = AppendDiff(frame, seat, &sent[seat], &now[seat])
						}
					}
					r.apply(t, frame)
					r.expect(t, 0, now[0])
					r.expect(t, 1, now[1])
					sent = now
				}
				lines, risen = lines+sent[0].Lines, risen+sent[0].Received
			}
			if risen == 0 || s.Width == 4 && lines == 0 {
				t.Errorf("the games had only %d lines and %d risen rows", lines, risen)
			}
		})
	}
}

func TestADiffJoinsAnyTwoBoards(t *testing.T) {
	s := settings(t, `{"width":4}`)
	states := slices.Concat(played(&s.Rules, 1), played(&s.Rules, 2))
	for i := range states {
		from, to := OwnBoard(&states[i], 0, 0), OwnBoard(&states[i*37%len(states)], 1, 1)
		var r receiver
		r.apply(t, AppendDiff(keyframe(0, from), 0, &from, &to))
		r.expect(t, 0, to)
	}
}

func TestEveryFieldOfABoardTravels(t *testing.T) {
	busy, empty := busyBoard(), blank(10, true, 2)
	for _, f := range reflect.VisibleFields(of[Board]()) {
		if f.Name != "Rules" && reflect.ValueOf(busy).FieldByIndex(f.Index).IsZero() {
			t.Errorf("busyBoard leaves %s unset", f.Name)
		}
	}
	var r receiver
	r.apply(t, keyframe(99, busy))
	r.expect(t, 99, busy)
	r.apply(t, AppendDiff(AppendFrame(nil, 2), 99, &busy, &empty))
	r.expect(t, 99, empty)
}

func TestAFrameMayChangeOneBoardTwice(t *testing.T) {
	first := blank(10, false, 5)
	second, third := first, first
	second.Lines, third.Lines, third.Score = 1, 1, 100
	var r receiver
	r.apply(t, keyframe(0, first))
	r.apply(t, AppendDiff(AppendDiff(AppendFrame(nil, 2), 0, &first, &second), 0, &second, &third))
	r.expect(t, 0, third)
}

func TestAKeyframeForgetsTheBoard(t *testing.T) {
	var r receiver
	r.apply(t, keyframe(0, busyBoard()))
	r.apply(t, keyframe(0, blank(4, false, 0)))
	r.expect(t, 0, blank(4, false, 0))
}

func TestJSONDiffListsOnlyWhatChanged(t *testing.T) {
	from := blank(10, false, 5)
	to := from
	to.Board.Rows[0] = engine.Row(0).With(0, engine.I).With(9, engine.Garbage)
	to.Piece, to.Next, to.Hold = engine.Piece{Kind: engine.T, X: 3, Y: 18}, engine.Queue{engine.S, engine.O}, engine.L
	to.Pending, to.End = 4, engine.BlockOut
	var r receiver
	r.apply(t, keyframe(1, from))

	var got, want any
	must(t, json.Unmarshal(r.apply(t, AppendDiff(AppendFrame(nil, 7), 1, &from, &to)), &got))
	must(t, json.Unmarshal([]byte(`{"type":"frame","tick":7,"boards":[{
		"seat":1, "rows":[{"y":0,"cells":"I........G"}], "piece":{"kind":"T","rot":0,"x":3,"y":18},
		"next":"SO", "hold":"L", "pending":4, "alive":false, "end":"block_out"}]}`), &want))
	equal(t, "frame", got, want)
	equal(t, "diff of an unchanged board", len(AppendDiff(nil, 1, &to, &to)), 0)
}

func TestOthersLearnNothingPrivate(t *testing.T) {
	g := busyBoard().Game
	g.Rules, g.End = &engine.Rules{Previews: 2}, engine.Playing
	var r receiver
	text := r.apply(t, keyframe(0, PublicBoard(&g, 1, 100_000)))
	for _, name := range []string{"extra", "control", "garbage", "ack"} {
		if bytes.Contains(text, []byte(`"`+name+`"`)) {
			t.Errorf("a public keyframe has %s: %s", name, text)
		}
	}
	b := r.binary.Seat(0)
	equal(t, "next", b.Next, engine.Queue{engine.S, engine.Z})
	equal(t, "garbage queue", b.Garbage.Len(), 0)
	equal(t, "pending and due", []int{b.Pending, b.Due}, []int{301, 300})

	if text = r.apply(t, keyframe(0, OwnBoard(&g, 1, 0))); !bytes.Contains(text, []byte(`"next":"SZ"`)) {
		t.Errorf("the owner's next is not the previews alone: %s", text)
	}
}

func TestARiseShiftsTheStack(t *testing.T) {
	from := blank(10, false, 0)
	for y := range 18 {
		from.Board.Rows[y] = engine.Row(0x1234567123).With(y%10, engine.Empty).With((y/10+y+1)%10, engine.Empty)
	}
	to := from
	copy(to.Board.Rows[1:], from.Board.Rows[:])
	to.Board.Rows[0] = 0x8888888880
	if n := len(AppendDiff(nil, 0, &from, &to)); n > 20 {
		t.Errorf("one risen row takes %d bytes", n)
	}
}

func TestFramesSkipWhatTheyDoNotKnow(t *testing.T) {
	frame := []byte{binaryFrame}
	for _, known := range records(keyframe(3, busyBoard())) {
		frame = slices.Concat(frame, record(tagCount), known, record(5000, make([]byte, 200)...))
	}
	frame = append(frame, record(tagLines, 0, 0xff, 0xff)...) // a known record that has grown
	var r receiver
	r.apply(t, frame)
	must(t, r.json.Apply([]byte(`{"tick":1,"weather":"fine","boards":[{"seat":3,"mood":{"a":[1]}}]}`)))
	r.expect(t, 3, busyBoard())
}

func TestTruncatedFramesAreErrors(t *testing.T) {
	frame := keyframe(3, busyBoard())
	// A cut between two records leaves a shorter frame that is well formed.
	between, at := map[int]bool{1: true}, 1
	for _, rec := range records(frame) {
		at += len(rec)
		between[at] = true
	}
	for n := range frame {
		if err := new(Boards).Apply(frame[:n]); (err == nil) != between[n] {
			t.Errorf("binary cut at %d: error %v", n, err)
		}
	}
	text := new(receiver).apply(t, frame)
	for n := range text {
		if new(Boards).Apply(text[:n]) == nil {
			t.Errorf("JSON cut at %d was accepted", n)
		}
	}
}

func TestBadFramesAreErrors(t *testing.T) {
	head := keyframe(0, blank(4, false, 0))
	const headJSON = `{"boards":[{"seat":0,"keyframe":true,"width":4,`
	for name, frame := range map[string][]byte{
		"no keyframe":           slices.Concat(head, record(tagSeat, 1), record(tagLines, 2)),
		"seat 100":              slices.Concat(head, record(tagSeat, 100)),
		"width 11":              slices.Concat(head, record(tagKeyframe, 11, 0, 0)),
		"row 40":                slices.Concat(head, record(tagCells, 40|1<<6, 0, 1)),
		"unknown cell":          slices.Concat(head, record(tagCells, 1<<6, 0, 9)),
		"shift out of the top":  slices.Concat(head, record(tagShift, 39, 0, 2)),
		"garbage in the queue":  slices.Concat(head, record(tagNext, 8)),
		"hole 10":               slices.Concat(head, record(tagGarbage, 1, 10, 0, 0)),
		"JSON, no keyframe":     []byte(`{"boards":[{"seat":0,"lines":1}]}`),
		"JSON, row 40":          []byte(headJSON + `"rows":[{"y":40,"cells":"...."}]}]}`),
		"JSON, long row":        []byte(headJSON + `"rows":[{"y":0,"cells":"....."}]}]}`),
		"JSON, unknown cell":    []byte(headJSON + `"rows":[{"y":0,"cells":"..?."}]}]}`),
		"JSON, fifth rotation":  []byte(headJSON + `"piece":{"kind":"T","rot":4}}]}`),
		"JSON, unknown preview": []byte(headJSON + `"next":"TX"}]}`),
	} {
		if new(Boards).Apply(frame) == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if err := new(Boards).Apply([]byte{9}); !errors.Is(err, ErrUnknownType) {
		t.Errorf("an unknown binary message gives %v", err)
	}
}

func TestTheBinaryPathDoesNotAllocate(t *testing.T) {
	from, to := blank(10, true, 2), busyBoard()
	buffer := make([]byte, 0, 1024)
	var boards Boards
	must(t, boards.Apply(keyframe(0, from)))
	sent := Input{Seq: 1, Stamped: true, Tick: 9, Actions: make([]engine.Action, 20)}
	var got Input
	for name, run := range map[string]func(){
		"a diff": func() {
			must(t, boards.Apply(AppendDiff(AppendFrame(buffer, 1), 0, &from, &to)))
			from, to = to, from
		},
		"an input": func() {
			data, _ := sent.AppendBinary(buffer)
			must(t, got.UnmarshalBinary(data))
		},
	} {
		equal(t, "allocations for "+name, testing.AllocsPerRun(20, run), 0)
	}
}

func FuzzFrame(f *testing.F) {
	frame := keyframe(0, busyBoard())
	f.Add(frame)
	f.Add(new(receiver).apply(f, frame))
	f.Add(slices.Concat(AppendFrame(nil, 2), record(tagSeat, 0), record(tagShift, 1, 0, 5)))
	f.Fuzz(func(t *testing.T, data []byte) {
		var direct, transcoded Boards
		must(t, direct.Apply(frame))
		must(t, transcoded.Apply(frame))
		if direct.Apply(data) != nil || data[0] == '{' {
			return
		}
		text, err := transcoded.Transcode(data)
		if err != nil || !json.Valid(text) {
			t.Fatalf("a frame that applies is transcoded to %q, %v", text, err)
		}
		for _, seat := range direct.Changed {
			if b := direct.Seat(seat); b != nil {
				sameBoard(t, "transcoded", transcoded.Seat(seat), *b)
			}
		}
	})
}
