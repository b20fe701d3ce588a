// Package replay is the format in which rounds are kept, and its playback.
//
// A replay holds the rules, the seed and what each game was fed. The engine is
// deterministic, so that is enough to play every game again and check its result.
//
// A file is the bytes "RFRP", one byte of format version, and then one gzip
// stream of sections, each after a varint of its length: a head in JSON, and a
// [Track] for each standing, in their order.
package replay

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

const (
	magic         = "RFRP"
	formatVersion = 1
)

// The limits keep the work of opening any file to about a second.
const (
	// MaxSize is the most bytes of a file, and of what it unpacks to.
	MaxSize = 4 << 20
	// MaxTicks is the most ticks of all a replay's games together.
	MaxTicks = 12_000_000
)

// A Replay is one round.
type Replay struct {
	Settings proto.Settings
	Seed     engine.Seed
	PlayedAt time.Time // when it ended
	// Result's names and ids play no part in verifying, so they can be removed.
	Result proto.Result
	Tracks []Track // one for each of the result's standings
	// LaterRules is how many rules versions after the first it was played by.
	LaterRules int
}

// RulesVersion returns the version of the rules that the round was played by.
func (r *Replay) RulesVersion() int { return 1 + r.LaterRules }

// ErrTooLong is returned for a round beyond MaxSize or MaxTicks.
var ErrTooLong = fmt.Errorf("the replay is too large: the limits are %d MiB and %d ticks in all", MaxSize>>20, MaxTicks)

// A compressor is most of a megabyte, too much to make for each round.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// Encode returns the replay as a file.
func (r *Replay) Encode() ([]byte, error) {
	text, err := json.Marshal(head{r.RulesVersion(), r.Settings.Stored(), r.Seed[:], r.PlayedAt.UTC(), r.Result})
	if err != nil {
		return nil, err
	}
	var sections []byte
	for _, section := range append([]Track{text}, r.Tracks...) {
		sections = append(binary.AppendUvarint(sections, uint64(len(section))), section...)
	}
	if len(sections) > MaxSize || r.totalTicks() > MaxTicks {
		return nil, ErrTooLong
	}
	file := bytes.NewBuffer(append([]byte(magic), formatVersion))
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	w.Reset(file)
	_, _ = w.Write(sections) // Close reports it
	err = w.Close()
	return file.Bytes(), err
}

func (r *Replay) totalTicks() (ticks int) {
	for _, s := range r.Result.Standings {
		ticks += min(max(s.Ticks, 0), MaxTicks+1)
	}
	return ticks
}

// Read reads a file, and no more of it than a replay may be. It checks the
// form; [Replay.Verify] checks the content.
func Read(file io.Reader) (*Replay, error) {
	packed, err := readAtMost(file)
	if err != nil {
		return nil, err
	}
	packed, ok := bytes.CutPrefix(packed, []byte(magic))
	switch {
	case !ok || len(packed) == 0:
		return nil, proto.Refuse(proto.CodeBadReplay, "not_a_replay", "this is not a Rowfall replay")
	case packed[0] != formatVersion:
		return nil, proto.Refuse(proto.CodeBadReplay, "replay_format_newer",
			"the replay is in format {format}, and this release reads format {known}: it needs a newer Rowfall", "format", packed[0], "known", formatVersion)
	}
	var sections []byte
	unpacked, err := gzip.NewReader(bytes.NewReader(packed[1:]))
	if err == nil {
		sections, err = readAtMost(unpacked)
	}
	switch {
	case errors.Is(err, ErrTooLong):
		return nil, err
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return nil, proto.Refuse(proto.CodeBadReplay, "replay_truncated", "the replay is truncated: its end is missing")
	case err != nil:
		return nil, damaged(err)
	}
	return decode(sections)
}

func readAtMost(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if len(data) > MaxSize {
		return nil, ErrTooLong
	}
	return data, err
}

func damaged(cause error) error { return fmt.Errorf("the replay is damaged: %w", cause) }

func decode(data []byte) (*Replay, error) {
	var sections []Track
	for len(data) > 0 && len(sections) <= proto.MaxSeats {
		size, n := binary.Uvarint(data)
		if n <= 0 || size > uint64(len(data)-n) {
			break
		}
		sections, data = append(sections, data[n:][:size:size]), data[n:][size:]
	}
	if len(data) > 0 || len(sections) < 2 {
		return nil, damaged(errors.New("its sections do not add up"))
	}
	h, err := readHead(sections[0])
	if err != nil {
		return nil, damaged(err)
	}
	if err := proto.CheckRulesVersion(h.RulesVersion); err != nil {
		return nil, proto.Refuse(proto.CodeBadReplay, "replay_rules_unknown", "the replay was {cause}", "cause", err.Error())
	}
	settings, err := proto.StoredSettings(h.Settings)
	if err != nil {
		return nil, damaged(err)
	}
	if len(h.Seed) != len(engine.Seed{}) {
		return nil, damaged(errors.New("its seed has the wrong length"))
	}
	r := &Replay{
		Settings: settings, Seed: engine.Seed(h.Seed), PlayedAt: h.PlayedAt, Result: h.Result, Tracks: sections[1:],
		LaterRules: h.RulesVersion - 1,
	}
	if err := r.checkForm(); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Replay) checkForm() error {
	if len(r.Tracks) == 0 || len(r.Tracks) != len(r.Result.Standings) {
		return damaged(fmt.Errorf("it has %d tracks for %d players", len(r.Tracks), len(r.Result.Standings)))
	}
	taken := map[int]bool{}
	for _, s := range r.Result.Standings {
		if s.Seat < 0 || s.Seat >= r.Settings.Seats || taken[s.Seat] || s.Team < 0 || s.Team > r.Settings.Teams {
			return damaged(fmt.Errorf("seat %d is not one of its room's, or is there twice", s.Seat))
		}
		taken[s.Seat] = true
	}
	if r.totalTicks() > MaxTicks {
		return ErrTooLong
	}
	return nil
}
