package recent

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestAValueIsLoadedOnceInItsLifeAndOnlyOneCallerWaitsForTheNext(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const life = time.Minute
		v := New(life, func(ctx context.Context, last int) int {
			<-ctx.Done() // as a database that does not answer
			return last + 1
		})
		want := func(when string, value int, wait time.Duration) {
			began := time.Now()
			if got := v.Get(t.Context()); got != value || time.Since(began) != wait {
				t.Errorf("%s it is %d after %v, want %d after %v", when, got, time.Since(began), value, wait)
			}
		}
		loadBeside := func() {
			go v.Get(t.Context())
			synctest.Wait()
		}
		loadBeside()
		want("at first", 1, loadTimeout)
		want("within its life", 1, 0)
		time.Sleep(life)
		loadBeside()
		want("during a load", 1, 0)
		v.Spoil()
		want("when spoilt during a load", 3, 2*loadTimeout)
		time.Sleep(staleAfter * life)
		loadBeside()
		want("when stale", 4, loadTimeout)
	})
}
