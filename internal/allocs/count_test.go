package allocs

import (
	"sync/atomic"
	"testing"
)

var kept atomic.Pointer[byte]

func allocateAt(depth int) {
	if depth > 0 {
		allocateAt(depth - 1)
		return
	}
	kept.Store(new(byte))
}

func TestCountSeesOneTinyAllocationAtAnyDepth(t *testing.T) {
	for _, depth := range []int{0, 100} {
		if got := Count(func() { allocateAt(depth) }); got != 1 {
			t.Errorf("at depth %d it counts %d", depth, got)
		}
	}
}

func TestCountLeavesOutOtherGoroutines(t *testing.T) {
	var asked, done atomic.Bool
	go func() {
		for !asked.Load() {
			continue
		}
		allocateAt(0)
		done.Store(true)
	}()
	got := Count(func() {
		asked.Store(true)
		for !done.Load() {
			continue
		}
	})
	if got != 0 {
		t.Errorf("it counts %d", got)
	}
}
