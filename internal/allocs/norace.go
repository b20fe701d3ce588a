//go:build !race

package allocs

// Inflation is by how much this build can overstate what a release allocates.
const Inflation = 1
