package account

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/store"
)

// maxAccounts bounds the mirror, at about a kilobyte each.
const maxAccounts = 200_000

var (
	errFull    = proto.Refuse(proto.CodeUnavailable, "accounts_full", "This server has all the accounts that it can hold.")
	errDeleted = proto.Refuse(proto.CodeNotFound, "player_deleted", "That player has deleted their data.")
)

// A Book is one node's mirror of the accounts. It is safe for concurrent use.
type Book struct {
	store *store.Store
	// changed is told of each change once it holds here, with the names that are new by their players.
	changed func(renamed map[string]string)

	turn     chan struct{} // held by the one reading that runs
	readings atomic.Int64  // that have begun
	failure  error         // of the last, under turn

	mu       sync.RWMutex
	revision int64
	accounts map[string]*Account
	index    map[key]string
	renamed  map[string]string // not told yet; nil if nothing has changed
}

// NewBook returns one that is empty until its first [Book.CatchUp].
func NewBook(s *store.Store, changed func(renamed map[string]string)) *Book {
	return &Book{store: s, changed: changed, turn: make(chan struct{}, 1), accounts: map[string]*Account{}, index: map[key]string{}}
}

// Of returns a player's account, or a guest's.
func (b *Book) Of(id string) *Account {
	if a := b.kept(id); a != nil {
		return a
	}
	return guest(id)
}

// Keeps reports whether a player has an account.
func (b *Book) Keeps(id string) bool { return b.kept(id) != nil }

func (b *Book) kept(id string) *Account {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.accounts[id]
}

func (b *Book) find(k key) *Account {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.accounts[b.index[k]]
}

// CatchUp makes every change that was stored before the call hold here. Callers
// who wait at the same time share one query.
func (b *Book) CatchUp(ctx context.Context) error {
	before := b.readings.Load()
	select {
	case b.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer b.tell()
	defer func() { <-b.turn }()
	if b.readings.Load() > before && b.failure == nil {
		return nil
	}
	b.readings.Add(1)
	news, err := b.store.AccountsSince(ctx, b.latest())
	if err == nil {
		err = b.apply(news...)
	}
	b.failure = err
	return err
}

func (b *Book) latest() int64 {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.revision
}

func (b *Book) apply(news ...store.Account) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, row := range news {
		if row.Revision <= b.revision {
			continue
		}
		a := &Account{ID: row.Player}
		if err := json.Unmarshal([]byte(row.State), a); err != nil {
			return fmt.Errorf("the account of %s: %w: %w", row.Player, store.ErrDamaged, err)
		}
		b.replace(a)
		b.revision = row.Revision
	}
	return nil
}

func (b *Book) replace(a *Account) {
	was := b.accounts[a.ID]
	if was == nil {
		was = guest(a.ID)
	}
	for _, k := range was.keys() {
		if b.index[k] == a.ID { // its next holder may have been read first
			delete(b.index, k)
		}
	}
	for _, k := range a.keys() {
		b.index[k] = a.ID
	}
	b.accounts[a.ID] = a
	if b.renamed == nil {
		b.renamed = map[string]string{}
	}
	if a.Name != was.Name && a.Name != "" {
		b.renamed[a.ID] = a.Name
	}
}

func (b *Book) tell() {
	b.mu.Lock()
	renamed := b.renamed
	b.renamed = nil
	b.mu.Unlock()
	if renamed != nil {
		b.changed(renamed)
	}
}

// An edit changes its own copy of an account. The mirror is up to date while it runs.
type edit func(*Account, *store.Amendment) error

// amend edits a player's account, which it opens if need be.
func (b *Book) amend(ctx context.Context, id string, do edit) error {
	return b.amendFound(ctx, b.finder(id), func(a *Account, m *store.Amendment) error {
		if m.Deleted(id) {
			return errDeleted
		}
		return do(a, m)
	})
}

func (b *Book) finder(id string) func() (*Account, error) {
	return func() (*Account, error) { return b.Of(id), nil }
}

func (b *Book) amendFound(ctx context.Context, find func() (*Account, error), do edit) error {
	defer b.tell()
	var row store.Account
	err := b.store.AmendAccounts(ctx, b.latest(), func(m *store.Amendment) error {
		if err := b.apply(m.News...); err != nil {
			return err
		}
		was, err := find()
		if err != nil {
			return err
		}
		a := was.clone()
		if err := do(a, m); err != nil || reflect.DeepEqual(a, was) {
			return err
		}
		if !b.Keeps(a.ID) && b.size() >= maxAccounts {
			return errFull
		}
		state, _ := json.Marshal(a) // plain data
		// By the clock, so that they go on rising after a failover has lost the last few.
		row = store.Account{Player: a.ID, Revision: max(b.latest()+1, time.Now().UnixMilli()), State: string(state)}
		m.Save(row)
		return nil
	})
	if err != nil {
		return err
	}
	return b.apply(row)
}

func (b *Book) size() int {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return len(b.accounts)
}
