package replay

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/internal/allocs"
	"github.com/rowfall/rowfall/internal/testsize"
	"github.com/rowfall/rowfall/proto"
)

func split(sections []byte) (parts [][]byte) {
	for len(sections) > 0 {
		size, n := binary.Uvarint(sections)
		parts, sections = append(parts, sections[n:][:size]), sections[n:][size:]
	}
	return parts
}

// with returns a file in which one section is replaced.
func with(parts [][]byte, i int, part []byte) (file []byte, unpacked int) {
	var sections []byte
	for _, p := range slices.Replace(slices.Clone(parts), i, i+1, part) {
		sections = append(binary.AppendUvarint(sections, uint64(len(p))), p...)
	}
	return pack(sections), len(sections)
}

func TestAHeadIsMeasuredBeforeItIsDecoded(t *testing.T) {
	parts := split(unpack(t, encode(t, duel(t, 60))))
	for _, c := range []struct{ from, to, fault string }{
		{`"standings":[`, `"standings":[` + strings.Repeat("{},", 1_300_000), "its head has"},
		{`"standings":[`, `"standings":[` + strings.Repeat("{},", 80_000), "more than 100 players"},
		{`"standings":[`, strings.Repeat(`"Standings":[{},{}],`, 51) + `"standings":[`, "more than 100 players"},
		{`"standings":[`, `"match_winners":[` + strings.Repeat("0,", 100) + `0],"standings":[`, "more than 100 players"},
		{`"settings":{`, `"settings":{` + strings.Repeat(`"a":0,`, 2000), "its settings have"},
		{`"played_at":"`, `"played_at":"` + strings.Repeat("9", 200_000), "too long for a time"},
	} {
		file, _ := with(parts, 0, bytes.Replace(parts[0], []byte(c.from), []byte(c.to), 1))
		wantError(t, c.fault, check(file), c.fault)
	}
}

func TestTheLargestRoundFitsInHalfAHead(t *testing.T) {
	r := &Replay{Settings: proto.DefaultSettings()}
	r.Settings.Seats = proto.MaxSeats
	for seat := range proto.MaxSeats {
		const n = math.MaxInt32
		e := proto.Entrant{Seat: seat, ID: uuid.NewString(), Name: strings.Repeat("<\u0338\u0338\u0338", 24), Wins: n}
		r.Result.Winners, r.Result.MatchWinners = append(r.Result.Winners, seat), append(r.Result.MatchWinners, seat)
		r.Result.Standings = append(r.Result.Standings, proto.Standing{
			Entrant: e, Place: n, OutAt: n, KnockedOutBy: &seat, Knockouts: n, Pieces: n, Lines: n, Score: n, Attack: n, Sent: n, Received: n,
		})
		r.Tracks = append(r.Tracks, nil)
	}
	file := encode(t, r)
	_, err := Read(bytes.NewReader(file))
	must(t, err)
	if size := len(split(unpack(t, file))[0]); size > maxHead/2 {
		t.Errorf("its head has %d bytes", size)
	}
}

func TestNoFileAllocatesMuchMoreThanItUnpacksTo(t *testing.T) {
	parts, random := split(unpack(t, encode(t, duel(t, 600)))), rand.New(rand.NewPCG(1, 2))
	for n := range testsize.Pick(150, 5000) {
		i := max(random.IntN(len(parts)+3)-3, 0) // mostly the head
		size := maxHead
		if n%25 == 0 {
			size = MaxSize - 8<<10
		}
		file, unpacked := with(parts, i, allocs.Swell(random, parts[i], size))
		if got, most := allocs.Bytes(func() { _ = check(file) }), 1<<20+8*allocs.Inflation*unpacked; got > most {
			t.Fatalf("file %d unpacks to %d bytes and allocates %d, want at most %d", n, unpacked, got, most)
		}
	}
}
