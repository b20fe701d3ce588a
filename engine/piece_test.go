package engine

import (
	"slices"
	"testing"
)

func TestShapesTurnInsideTheirBox(t *testing.T) {
	for kind, pictures := range map[Kind]string{
		I: `
			....  ..I.  ....  .I..
			IIII  ..I.  ....  .I..
			....  ..I.  IIII  .I..
			....  ..I.  ....  .I..`,
		J: `
			J..  .JJ  ...  .J.
			JJJ  .J.  JJJ  .J.
			...  .J.  ..J  JJ.`,
		L: `
			..L  .L.  ...  LL.
			LLL  .L.  LLL  .L.
			...  .LL  L..  .L.`,
		O: `
			OO  OO  OO  OO
			OO  OO  OO  OO`,
		S: `
			.SS  .S.  ...  S..
			SS.  .SS  .SS  SS.
			...  ..S  SS.  .S.`,
		T: `
			.T.  .T.  ...  .T.
			TTT  .TT  TTT  TT.
			...  .T.  .T.  .T.`,
		Z: `
			ZZ.  ..Z  ...  .Z.
			.ZZ  .ZZ  ZZ.  ZZ.
			...  .Z.  .ZZ  Z..`,
	} {
		for rot := range 4 {
			want := panel(pictures, rot)
			wantRows(t, draw(&Board{Width: len(want)}, Piece{Kind: kind, Rot: rot}, len(want)), want)
		}
	}
}

func TestAPieceSpawnsCentredAndDropsOneRow(t *testing.T) {
	// The upper row is the first hidden one.
	const pictures = `
		..........  ...J......  .....L....  ....OO....  ....SS....  ....T.....  ...ZZ.....
		...IIII...  ...JJJ....  ...LLL....  ....OO....  ...SS.....  ...TTT....  ....ZZ....`
	for _, name := range presetNames {
		for i, kind := range allPieces {
			g := begin(preset(name), kind.String())
			wantRows(t, draw(&g.Board, g.Piece, g.Rules.Height+1)[:2], panel(pictures, i))
		}
	}
}

func TestSpawnRoundsLeftOnNarrowFields(t *testing.T) {
	for _, want := range []string{"IIII", "IIII.", ".IIII.", "TTT.", ".TTT.", ".TTT..", ".OO.", ".OO..", "...OO...."} {
		_, kind, _ := read([]string{want}, len(want))
		g := begin(preset("versus", func(r *Rules) { r.Width = len(want) }), kind.String())
		equal(t, "top visible row", draw(&g.Board, g.Piece, 20)[0], want)
	}
}

func TestASpawnedPieceStaysHiddenIfItCannotDrop(t *testing.T) {
	g := New(preset("versus"))
	g.Board.Rows[19] = Row(0).With(4, Garbage)
	g.feed(T)
	wantRows(t, draw(&g.Board, g.Piece, 22)[:3], panel(`
		....T.....
		...TTT....
		....G.....`, 0))
}

func TestMoves(t *testing.T) {
	for script, pictures := range map[string]string{
		"left": `
			..T...  .T....
			.TTT..  TTT...`,
		"left left left right": `
			..T...  ..T...
			.TTT..  .TTT..`,
		"right_wall": `
			.T......  ....T...
			TTT...#.  ...TTT#.`,
		"left_wall": `
			.....OO  OO.....
			.....OO  OO.....
			..#....  ..#....`,
		"soft": `
			IIII  ....
			....  IIII
			....  ....`,
		"sonic": `
			IIII.  .....
			.....  .....
			.....  IIII.
			.#...  .#...`,
		"sonic left hard": `
			..OO..  ......
			..OO..  ......
			##....  ##....
			......  .##...
			......  .##...`,
	} {
		t.Run(script, func(t *testing.T) { story(t, preset("versus"), script, pictures) })
	}
}

func TestTheGhostIsWhereAHardDropLands(t *testing.T) {
	const pictures = `
		.SS..  .....
		SS...  .....
		.....  .SS..
		.....  SS#..
		.....  .....`
	g := scene(t, preset("versus"), pictures)
	g.Board.Rows[1] = Row(0).With(2, O)
	ghost := g.Board.Slide(g.Piece, 0, -1)
	wantRows(t, draw(&g.Board, ghost, 5), panel(pictures, 1))
	play(t, g, "hard")
	equal(t, "locked piece", g.Last.Piece, ghost)
}

func TestClearedRowsNeedNotTouch(t *testing.T) {
	g := story(t, preset("versus"), "hard", `
		.##.I  .....
		####I  .....
		#.##I  .##.#
		####I  #.###
		##.##  ##.##`)
	equal(t, "lines", g.Lines, 2)
	equal(t, "cleared rows", g.Last.Cleared, 0b0101)
}

func TestLockedCellsKeepTheirKind(t *testing.T) {
	for _, kind := range allPieces {
		g := begin(preset("versus"), kind.String())
		play(t, g, "hard")
		for _, c := range g.Last.Piece.Cells() {
			equal(t, "cell", g.Board.Rows[c.Y].At(c.X), kind)
		}
	}
}

func TestNamesSurviveText(t *testing.T) {
	actions := []string{"left", "right", "left_wall", "right_wall", "cw", "ccw", "flip", "soft", "sonic", "hard", "hold"}
	for a := range Hold + 1 {
		text, _ := a.MarshalText()
		equal(t, "number of "+string(text), slices.Index(actions, string(text)), int(a))
	}
	for end := range Finished + 1 {
		text, _ := end.MarshalText()
		back := End(255)
		equal(t, "error", back.UnmarshalText(text), nil)
		equal(t, "end", back, end)
	}
	if err := new(Action).UnmarshalText([]byte("jump")); err == nil || err.Error() != `unknown action "jump"` {
		t.Errorf("an unknown action gave the error %v", err)
	}
}
