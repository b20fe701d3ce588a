package replay

import (
	"bytes"
	"testing"

	"github.com/rowfall/rowfall/engine"
)

func TestUntilKeepsWhatWasFedUpToATickAndInIt(t *testing.T) {
	var r Recorder
	r.Action(0, engine.Left)
	first := len(r.Track)
	r.Action(20, engine.Hard)
	r.Garbage(20, 4, 1, 200)
	second := len(r.Track)
	r.Forfeit(300)
	for tick, size := range map[int]int{-1: 0, 0: first, 19: first, 20: second, 299: second, 300: len(r.Track), 1000: len(r.Track)} {
		if got := r.Track.Until(tick); !bytes.Equal(got, r.Track[:size]) {
			t.Errorf("until tick %d: got %v, want %v", tick, got, r.Track[:size])
		}
	}
}

func TestUntilLeavesAFaultForPlayToName(t *testing.T) {
	rules, _ := engine.Preset("versus")
	cut := Track{byte(engine.Left), KindGarbage, 4}
	wantError(t, "a cut track", NewPlayback(&rules, engine.Seed{}).Play(cut.Until(5), 5), "cut short")
}

func TestRecordingOnFromUntilLeavesTheTrackAlone(t *testing.T) {
	whole := Track{byte(engine.Left), 1<<4 | byte(engine.Right)}
	want := bytes.Clone(whole)
	branch := Recorder{Track: whole.Until(0)}
	branch.Action(0, engine.Hard)
	if !bytes.Equal(whole, want) {
		t.Errorf("the track became %v, from %v", whole, want)
	}
}
