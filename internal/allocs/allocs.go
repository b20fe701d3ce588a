// Package allocs is for the tests that bound what code allocates.
package allocs

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"slices"
)

// Bytes returns how many the process allocates while f runs. Its test must not be parallel.
func Bytes(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// Short ways to ask for a lot: items of a JSON list or object, and large varints.
var greedy = []string{"{},", "0,", "null,", "[", `"":0,`, "9", "\xff", "\xff\xff\xff\xff\x07", "\x00"}

// Swell returns a sound input with a part of it, or something greedy, repeated
// in one place, up to a size.
func Swell(random *rand.Rand, sound []byte, size int) []byte {
	at := random.IntN(len(sound))
	if open := bytes.IndexAny(sound[at:], "[{"); open >= 0 && random.IntN(4) > 0 {
		at += open + 1
	}
	part := []byte(greedy[random.IntN(len(greedy))])
	if random.IntN(3) == 0 && at < len(sound) {
		part = sound[at:min(at+1+random.IntN(16), len(sound))]
	}
	times := max(size-len(sound), 0) / len(part) >> (random.IntN(3) * random.IntN(10))
	return slices.Concat(sound[:at], bytes.Repeat(part, times), sound[at:])
}
