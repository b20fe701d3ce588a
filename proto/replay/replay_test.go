package replay

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/testsize"
	"github.com/rowfall/rowfall/proto"
)

func TestADuelRoundTripsInTwentyKilobytesForThreeMinutes(t *testing.T) {
	seconds := testsize.Pick(45, 180)
	ticks := seconds * engine.TickRate
	want := duel(t, ticks)
	file := encode(t, want)
	got, err := Read(bytes.NewReader(file))
	must(t, err)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("replay (-want +got):\n%s", diff)
	}
	must(t, got.Verify())

	inputs := len(got.Tracks[0]) + len(got.Tracks[1])
	t.Logf("%d ticks and %d bytes of tracks make a file of %d bytes", got.Result.Ticks, inputs, len(file))
	if got.Result.Ticks < ticks || inputs < 2*10*seconds || len(file) > 20_000*seconds/180 {
		t.Error("the duel is too short, or its file too large")
	}
}

func TestDamagedFilesNameTheFault(t *testing.T) {
	file := encode(t, duel(t, 60))
	sections := unpack(t, file)
	edited := func(from, to string) []byte {
		return pack(bytes.Replace(sections, []byte(from), []byte(to), 1))
	}
	for _, c := range []struct {
		file  []byte
		fault string
	}{
		{nil, "not a Rowfall replay"},
		{[]byte("<html>"), "not a Rowfall replay"},
		{[]byte(magic + "\x02"), "needs a newer Rowfall"},
		{[]byte(magic + "\x01not a gzip stream"), "damaged"},
		{pack(nil), "do not add up"},
		{pack(sections[:len(sections)-1]), "do not add up"},
		{pack(append(sections, make([]byte, 1000)...)), "do not add up"},
		{pack(append(sections, 0)), "3 tracks for 2 players"},
		{edited(`"rules_version":1`, `"rules_version":3`), "rules version 3"},
		{edited(`"width":10`, `"width":99`), "width must be"},
		{edited(`AAA="`, `AA=="`), "seed has the wrong length"},
		{edited(`"seat":1`, `"seat":0`), "there twice"},
		{edited(`"seat":1`, `"seat":2`), "not one of its room's"},
	} {
		wantError(t, c.fault, check(c.file), c.fault)
	}
}

func TestAFileCarriesTheRulesVersionOfItsRoundAndNotTheReleases(t *testing.T) {
	r := duel(t, 0)
	for _, version := range []int{0, 1, 2, proto.LatestRulesVersion + 1} {
		r.LaterRules = version - 1
		file := encode(t, r)
		if stamp := fmt.Sprintf(`"rules_version":%d,`, version); !bytes.Contains(unpack(t, file), []byte(stamp)) {
			t.Errorf("the file lacks %s", stamp)
		}
		read, err := Read(bytes.NewReader(file))
		if version < 1 || version > proto.LatestRulesVersion {
			wantError(t, "an unknown version", err, fmt.Sprintf("the replay was played by rules version %d, and this release has", version))
			continue
		}
		must(t, err)
		if read.RulesVersion() != version || !bytes.Equal(encode(t, read), file) {
			t.Errorf("it was read as version %d, or is written again otherwise", read.RulesVersion())
		}
	}
}

func TestEveryCutAndEveryFlippedByteIsNoticed(t *testing.T) {
	want := duel(t, 60)
	file := encode(t, want)
	for n := len(magic) + 1; n < len(file); n++ {
		wantError(t, "a cut", check(file[:n]), "truncated")

		flipped := slices.Clone(file)
		flipped[n] ^= 0x10
		// A few bytes of gzip's own, such as its date, mean nothing.
		if got, err := Read(bytes.NewReader(flipped)); err == nil && !cmp.Equal(got, want) {
			t.Errorf("a flip in byte %d gives another replay", n)
		}
	}
}

// endless counts the bytes that are read of it.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return len(p), nil
}

func TestTheWorkOfAFileIsBounded(t *testing.T) {
	var source endless
	if _, err := Read(&source); !errors.Is(err, ErrTooLong) || source.read > MaxSize+1 {
		t.Errorf("an endless file gave %v after %d bytes", err, source.read)
	}

	// Gzip streams can be joined, so this unpacks to a gigabyte.
	megabyte := pack(make([]byte, 1<<20))
	bomb := slices.Concat(megabyte, bytes.Repeat(megabyte[len(magic)+1:], 1<<10))
	if err := check(bomb); !errors.Is(err, ErrTooLong) || len(bomb) > MaxSize {
		t.Errorf("a bomb of %d bytes gave %v", len(bomb), err)
	}

	long, large := duel(t, 0), duel(t, 0)
	long.Result.Standings[0].Ticks = MaxTicks
	large.Tracks[0] = make(Track, MaxSize)
	_, longErr := long.Encode()
	_, largeErr := large.Encode()
	for _, err := range []error{long.Verify(), longErr, largeErr} {
		if !errors.Is(err, ErrTooLong) {
			t.Errorf("got %v, want ErrTooLong", err)
		}
	}
}

// FuzzReplay changes what a file unpacks to, as gzip's checksum hides the rest.
func FuzzReplay(f *testing.F) {
	f.Add(unpack(f, encode(f, duel(f, 600))))
	f.Fuzz(func(t *testing.T, sections []byte) {
		r, err := decode(sections)
		if err == nil && r.Verify() == nil {
			must(t, check(encode(t, r)))
		}
	})
}
