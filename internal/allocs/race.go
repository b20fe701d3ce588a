//go:build race

package allocs

// Inflation is by how much this build can overstate what a release allocates. The
// race detector pads each tiny object, and empties pools at random.
const Inflation = 2
