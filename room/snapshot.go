package room

import (
	"encoding/json"

	"github.com/rowfall/rowfall/room/internal/varints"
)

// A snapshot is a run of sections, each a kind, a varint of its length, and its
// content. The first is the state, in JSON. Each later one is progress: how far
// the running round has come since the section before.
const (
	snapshotVersion = 1

	stateSection    = 'S'
	progressSection = 'P'

	// After this many sections of progress, the next save is whole again.
	maxProgress = 300
)

// saving is what has happened since the last save.
type saving struct {
	edited   bool // something changed that is not the round's progress
	sections int
	tick     int  // the round's
	picked   bool // a target, which is progress even while the round stands still
}

// Save appends what has changed since the last Save, which may be nothing. If
// whole is true, that is a new snapshot. Otherwise it continues the last one,
// and belongs at its end. The caller asks for a whole one with force, as it
// must after losing a part.
//
// A snapshot holds the running round's seed, and the watch key.
func (r *Room) Save(dst []byte, force bool) (_ []byte, whole bool) {
	s, rd := &r.saving, r.round
	whole = force || s.edited || s.sections >= maxProgress
	if whole {
		state, err := json.Marshal(r.savedState())
		if err != nil {
			panic(err) // it is plain data
		}
		dst = appendSection(dst, stateSection, state)
		*s = saving{}
	}
	if rd != nil && (whole || s.picked || rd.Tick() != s.tick) {
		var small [128]byte
		dst = appendSection(dst, progressSection, rd.AppendProgress(small[:0], whole))
		s.sections++
		s.tick, s.picked = rd.Tick(), false
	}
	return dst, whole
}

func appendSection(dst []byte, kind byte, content []byte) []byte {
	return append(varints.Append(append(dst, kind), len(content)), content...)
}

// splitSections returns a snapshot's state and the progress after it.
func splitSections(snapshot []byte) (state []byte, progress [][]byte, ok bool) {
	r := varints.NewReader(snapshot)
	next := func(kind byte) []byte {
		if head := r.Bytes(1); head == nil || head[0] != kind {
			return r.Bytes(-1)
		}
		return r.Bytes(r.Int())
	}
	state = next(stateSection)
	for r.More() {
		progress = append(progress, next(progressSection))
	}
	return state, progress, r.Sound()
}
