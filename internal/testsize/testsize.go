// Package testsize holds the switch between the short tests and the soaks. A
// test may only grow with it: what it checks, it checks at either size.
package testsize

import "os"

// Pick returns short, or full when ROWFALL_LONG=1.
func Pick[T any](short, full T) T {
	if os.Getenv("ROWFALL_LONG") == "1" {
		return full
	}
	return short
}
