package certs

import (
	"context"
	"testing"
	"time"

	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

func TestStorageHasFilesAndFolders(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, d st.DB) {
		s, ctx := newStorage(d.Store), t.Context()
		for _, key := range []string{"a/b/c", "a/b/d", "a/e", "ab", "a%"} {
			st.Must(t, s.Store(ctx, key, []byte("old")))
			st.Must(t, s.Store(ctx, key, []byte("\x00"+key)))
		}
		value, err := s.Load(ctx, "a/e")
		st.Must(t, err)
		st.Same(t, "a file", string(value), "\x00a/e")
		_, err = s.Load(ctx, "a/b")
		st.WantError(t, err, "does not exist")
		for recursive, want := range map[bool][]string{false: {"a/b", "a/e"}, true: {"a/b/c", "a/b/d", "a/e"}} {
			keys, err := s.List(ctx, "a", recursive)
			st.Must(t, err)
			st.Same(t, "keys", keys, want)
		}
		st.Must(t, s.Delete(ctx, "a"))
		st.Same(t, "what exists", []bool{s.Exists(ctx, "a/b/c"), s.Exists(ctx, "ab"), s.Exists(ctx, "a%")}, []bool{false, true, true})
	})
}

func TestALockHasOneHolderUntilItIsGivenUpOrItsLeaseEnds(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, d st.DB) {
		first, second := newLocks(d.Store), newLocks(d.Store)
		defer second.unlockAll()
		st.Must(t, first.Lock(t.Context(), "issue"))
		brief, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		if second.Lock(brief, "issue") == nil {
			t.Fatal("both have the lock")
		}
		first.unlockAll()
		st.Same(t, "locks", d.Count("locks"), 0)
		d.Exec("INSERT INTO locks VALUES ('issue', 'a node that died', 1)")
		st.Must(t, second.Lock(t.Context(), "issue"))
	})
}
