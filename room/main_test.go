package room_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/rowfall/rowfall/internal/testsize"
)

// TestMain seeds the property tests. The flags still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]any{"rapid.seed": 1, "rapid.checks": testsize.Pick(15, 2000), "rapid.nofailfile": true} {
		if err := flag.Set(name, fmt.Sprint(value)); err != nil {
			panic(err)
		}
	}
	m.Run()
}
