package network

import (
	"runtime"
	"sync"
)

const abreast = 32

// A Turnstile lets a herd in a few at a time, and all other work has its turn in
// between. Let in at once, thousands of newcomers would stand in the scheduler's
// queue ahead of every tick, save and renewal of the lease. The zero value is ready to use.
type Turnstile struct {
	mu     sync.Mutex
	passed int
}

// Pass waits for the caller's turn.
func (t *Turnstile) Pass() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.passed++
	if t.passed%abreast == 0 {
		runtime.Gosched()
	}
}
