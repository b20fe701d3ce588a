// Package recent holds a value that many ask for and that may be a moment old, so
// that what it costs does not grow with their number.
package recent

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// loadTimeout is short, as one request waits for each load.
	loadTimeout = time.Second
	// A value that is this many lives old is not served while the next is loaded.
	staleAfter = 3
)

// A Value is loaded again when it is asked for after its life. It is safe for concurrent use.
type Value[T any] struct {
	life time.Duration
	load func(ctx context.Context, last T) T

	loading chan struct{} // holds a token during a load
	spoilt  atomic.Int64

	mu   sync.Mutex
	held held[T]
}

type held[T any] struct {
	value  T
	at     time.Time
	spoilt int64 // the count when its load began
}

// New takes a load that cannot fail: it has the last value, at first the zero one, to fall back on.
func New[T any](life time.Duration, load func(ctx context.Context, last T) T) *Value[T] {
	return &Value[T]{life: life, load: load, loading: make(chan struct{}, 1)}
}

// Spoil makes the next Get return a value from after this call.
func (v *Value[T]) Spoil() { v.spoilt.Add(1) }

// Get returns the value, which the caller must not change.
func (v *Value[T]) Get(ctx context.Context) T {
	wanted := v.spoilt.Load()
	within := func(age time.Duration) (T, bool) {
		v.mu.Lock()
		defer v.mu.Unlock()
		return v.held.value, v.held.spoilt >= wanted && time.Since(v.held.at) < age
	}
	if value, fresh := within(v.life); fresh {
		return value
	}
	select {
	case v.loading <- struct{}{}:
	default:
		if value, usable := within(staleAfter * v.life); usable {
			return value
		}
		v.loading <- struct{}{}
	}
	defer func() { <-v.loading }()
	value, fresh := within(v.life)
	if fresh {
		return value
	}
	// Others depend on it, so a caller who hangs up does not end it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), loadTimeout)
	defer cancel()
	spoilt := v.spoilt.Load()
	value = v.load(ctx, value)
	v.mu.Lock()
	defer v.mu.Unlock()
	v.held = held[T]{value, time.Now(), spoilt}
	return value
}
