package replay

import (
	"bytes"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

var sampleFile []byte

// sample returns a copy of one duel, in which garbage rose. Its standings are
// the winner's, in seat 1, and then the loser's.
func sample(t *testing.T) *Replay {
	t.Helper()
	if sampleFile == nil {
		sampleFile = encode(t, duel(t, 40*engine.TickRate))
		must(t, check(sampleFile))
	}
	r, err := Read(bytes.NewReader(sampleFile))
	must(t, err)
	if s := r.Result.Standings; s[0].Seat != 1 || s[0].Received+s[1].Received == 0 {
		t.Fatalf("the duel went otherwise: %+v", s)
	}
	return r
}

func TestTamperingIsCaught(t *testing.T) {
	garbage := func(rows, from int) func(*Replay) {
		return func(r *Replay) {
			var extra Recorder
			extra.Garbage(0, rows, from, 0)
			r.Tracks[0] = append(r.Tracks[0], extra.Track...) // too late to change the board
		}
	}
	for name, tamper := range map[string]func(*Replay){
		"seed":                   func(r *Replay) { r.Seed[31]++ },
		"rules":                  func(r *Replay) { r.Settings.Width-- },
		"winner":                 func(r *Replay) { r.Result.Winners = []int{0} },
		"draw":                   func(r *Replay) { r.Result.Winners = nil },
		"tracks swapped":         func(r *Replay) { slices.Reverse(r.Tracks) },
		"track missing":          func(r *Replay) { r.Tracks = r.Tracks[:1] },
		"track halved":           func(r *Replay) { r.Tracks[0] = r.Tracks[0][:len(r.Tracks[0])/2] },
		"action after the end":   func(r *Replay) { r.Tracks[1] = append(r.Tracks[1], byte(engine.Left)) },
		"unknown action":         func(r *Replay) { r.Tracks[0] = append(Track{13}, r.Tracks[0]...) },
		"two drops in one tick":  func(r *Replay) { r.Tracks[0] = append(Track{byte(engine.Hard), byte(engine.Hard)}, r.Tracks[0]...) },
		"garbage nobody sent":    garbage(1, 7),
		"more garbage than sent": garbage(maxAttack, 1),
		"the round's length":     func(r *Replay) { r.Result.Ticks /= 2 },
		"a survivor's death":     func(r *Replay) { r.Result.Standings[0].End = engine.TopOut },
		"a loser's survival":     func(r *Replay) { r.Result.Standings[1].End = engine.Playing },
		"a later death":          func(r *Replay) { r.Result.Standings[1].OutAt++ },
		"an earlier death":       func(r *Replay) { r.Result.Standings[1].OutAt -= proto.MaxLead + 1 },
		"knocked out by":         func(r *Replay) { r.Result.Standings[1].KnockedOutBy = new(0) },
	} {
		r := sample(t)
		if tamper(r); r.Verify() == nil {
			t.Errorf("%s: it verifies", name)
		}
	}
}

func TestAWrongFigureIsNamed(t *testing.T) {
	figures := func(s *proto.Standing) map[string]*int {
		return map[string]*int{
			"Place": &s.Place, "Knockouts": &s.Knockouts, "Pieces": &s.Pieces, "Lines": &s.Lines,
			"Score": &s.Score, "Attack": &s.Attack, "Sent": &s.Sent, "Received": &s.Received,
			"GarbageCleared": s.GarbageCleared, "LargestSpike": s.LargestSpike,
		}
	}
	for name := range figures(&proto.Standing{}) {
		r := sample(t)
		*figures(&r.Result.Standings[1])[name]++
		wantError(t, name, r.Verify(), "seat 0 does not verify: the result has "+name)
	}
}

func TestAReplayVerifiesWithoutTheFiguresThatCameLater(t *testing.T) {
	r := sample(t)
	for i := range r.Result.Standings {
		s := &r.Result.Standings[i]
		s.GarbageCleared, s.LargestSpike = nil, nil
	}
	must(t, check(encode(t, r)))
}

func TestAReplayVerifiesWithoutNamesAndWhenVoided(t *testing.T) {
	r := sample(t)
	for i := range r.Result.Standings {
		r.Result.Standings[i].ID, r.Result.Standings[i].Name = "", ""
	}
	must(t, check(encode(t, r)))
	r.Result.Void, r.Result.Winners = true, []int{}
	must(t, check(encode(t, r)))
}

func TestAnObserverSeesEveryEvent(t *testing.T) {
	r := sample(t)
	var again []*Recorder
	must(t, r.Play(func(_ proto.Standing, p *Playback) {
		recorder := new(Recorder)
		again = append(again, recorder)
		p.OnEvent = func(e Event) {
			if e.Kind == KindGarbage {
				recorder.Garbage(e.Tick, e.Rows, e.From, e.sentAt)
			} else {
				recorder.Action(e.Tick, engine.Action(e.Kind))
			}
		}
	}))
	if diff := cmp.Diff(r.Tracks, []Track{again[0].Track, again[1].Track}); diff != "" {
		t.Errorf("tracks recorded from the playback (-want +got):\n%s", diff)
	}
}
