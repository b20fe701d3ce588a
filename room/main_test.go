package room

import (
	"flag"
	"fmt"
	"os"
	"testing"
)

// scale returns the size of a test: short, or full when ROWFALL_LONG=1.
func scale(short, full int) int {
	if os.Getenv("ROWFALL_LONG") == "1" {
		return full
	}
	return short
}

// TestMain seeds the property tests. The flags still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]any{"rapid.seed": 1, "rapid.checks": scale(15, 2000), "rapid.nofailfile": true} {
		if err := flag.Set(name, fmt.Sprint(value)); err != nil {
			panic(err)
		}
	}
	m.Run()
}
