// Package tournament stores events, and runs them on the server's rooms.
//
// The database holds all of an event, and each change to it is one transaction. So
// any node can take any request, and a crash leaves nothing half done.
package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

// ErrNotFound is the refusal of an id that names nothing.
var ErrNotFound = proto.Refuse(proto.CodeNotFound, "no_tournament",
	"There is no such tournament. It may have been deleted, or have expired before it started.")

// A Listener hears of each change, within its transaction.
type Listener func(*store.Draft, event.Change)

// A Book holds the tournaments. It is safe for concurrent use.
type Book struct {
	store     *store.Store
	limits    *limit.Table
	listeners []Listener
	shelf     shelf
	edited    chan struct{} // wakes the runner
	last      *lastWrite
}

// NewBook returns the one of a server.
func NewBook(s *store.Store, limits *limit.Table, listeners ...Listener) *Book {
	last := new(lastWrite)
	return &Book{
		store: s, limits: limits, listeners: listeners, last: last,
		shelf: shelf{store: s, last: last, slots: map[string]*slot{}}, edited: make(chan struct{}, 1),
	}
}

// NewID returns an id that is too long to guess, and can be read aloud.
func NewID() string { return secret.NewCode() + secret.NewCode() }

// ReadID takes an id as a room's code is taken. It cuts short what is too long to be one.
func ReadID(typed string) string { return fmt.Sprintf("%.32s", secret.ReadCode(typed)) }

// Create stores a new event as do leaves it, and charges it to an address.
func (b *Book) Create(ctx context.Context, e *event.Event, from netip.Addr, do func(*event.Event) error) error {
	e.ActiveAt = time.Now()
	change, err := e.Apply(e.ActiveAt, do)
	if err != nil {
		return err
	}
	creator, err := b.creator(ctx, from)
	if err != nil {
		return err
	}
	return b.transact(ctx, e.ID, func(d *store.Draft) error {
		d.Creator = creator
		if err := checkQuota(d, e); err != nil {
			return err
		}
		b.save(d, e, change)
		return b.limits.Spend(from, limit.Founding)
	})
}

// Edit makes a change that a person has asked for.
func (b *Book) Edit(ctx context.Context, id string, do func(*event.Event) error) error {
	return b.edit(ctx, id, do, func(event.Change) error { return nil })
}

var errPreview = errors.New("only a preview")

// Overrule is Edit for a change that may undo matches other than the one that it
// is about. It returns those, and goes ahead only with consent to them all.
func (b *Book) Overrule(ctx context.Context, id, about string, consent proto.Consent, do func(*event.Event) error) (undoes []string, err error) {
	err = b.edit(ctx, id, do, func(c event.Change) error {
		undoes = slices.DeleteFunc(c.Undone(), func(match string) bool { return match == about })
		switch {
		case consent.Preview:
			return errPreview
		case slices.ContainsFunc(undoes, func(match string) bool { return !slices.Contains(consent.Undoes, match) }):
			return proto.Refuse(proto.CodeNotNow, "would_undo", "That would undo other matches. To go ahead, undoes must list them all: {matches}.",
				"matches", fmt.Sprintf("%q", undoes))
		default:
			return nil
		}
	})
	if errors.Is(err, errPreview) {
		err = nil
	}
	return undoes, err
}

func (b *Book) edit(ctx context.Context, id string, do func(*event.Event) error, approve func(event.Change) error) error {
	running := false
	err := b.transact(ctx, id, func(d *store.Draft) error {
		if d.Revision == 0 {
			return ErrNotFound
		}
		if err := b.catchUp(d); err != nil {
			return err
		}
		e, err := b.open(d)
		if err != nil {
			return err
		}
		e.ActiveAt = time.Now()
		change, err := e.Apply(e.ActiveAt, do)
		if err != nil {
			return err
		}
		if err := cmp.Or(checkQuota(d, e), approve(change)); err != nil {
			return err
		}
		running = e.State() != proto.TournamentSignUp
		b.save(d, e, change)
		return nil
	})
	if running {
		b.wake()
	}
	return err
}

// Delete removes a tournament. Its rooms close.
func (b *Book) Delete(ctx context.Context, id string) error {
	defer b.wake()
	return b.transact(ctx, id, func(d *store.Draft) error {
		if d.Revision == 0 {
			return ErrNotFound
		}
		d.Delete()
		return nil
	})
}

// Forget takes a player who has deleted their data out of every list.
func (b *Book) Forget(ctx context.Context, player string) error {
	ids, err := b.store.TournamentsOf(ctx, player)
	for _, id := range ids {
		err = cmp.Or(err, b.advance(ctx, id, func(e *event.Event) { e.Forget(player) }))
	}
	return err
}

// advance makes a change of the server's own.
func (b *Book) advance(ctx context.Context, id string, do func(*event.Event)) error {
	return b.transact(ctx, id, b.advancing(do))
}

func (b *Book) advancing(do func(*event.Event)) func(*store.Draft) error {
	return func(d *store.Draft) error {
		if d.Revision == 0 {
			return nil // it has been deleted
		}
		e, err := b.open(d)
		if err != nil {
			return err
		}
		if e.Expired(time.Now()) {
			d.Delete()
			return nil
		}
		change, _ := e.Apply(time.Now(), func(e *event.Event) error { do(e); return nil }) // only do can fail
		for seat, matches := range e.Forgotten() {
			d.ForgetAbsent(seat, matches)
		}
		b.save(d, e, change)
		return nil
	}
}

func (b *Book) transact(ctx context.Context, id string, edit func(*store.Draft) error) error {
	defer b.shelf.outdate(id)
	return b.store.EditTournament(ctx, id, edit)
}

// open returns the draft's event, which is the caller's alone.
func (b *Book) open(d *store.Draft) (*event.Event, error) {
	e, err := b.last.take(d.State, d.Revision)
	if err != nil {
		return nil, err
	}
	for _, a := range d.Awaited() {
		e.Awaited = append(e.Awaited, a.Fixture)
	}
	return e, nil
}

// save takes the event from its caller.
func (b *Book) save(d *store.Draft, e *event.Event, change event.Change) {
	state := e.Encode()
	defer b.last.keep(state, e)
	if state == d.State {
		return
	}
	d.State, d.Places, d.DueAt, d.Players = state, e.Places(), e.DueAt(), e.Players()
	if e.State() == proto.TournamentRunning {
		d.DueAt = time.UnixMilli(0) // its rooms need looking after all the time
	}
	if e.Sealed {
		d.Creator = ""
	}
	d.Save()
	for _, listen := range b.listeners {
		listen(d, change)
	}
}

func (b *Book) wake() {
	select {
	case b.edited <- struct{}{}:
	default:
	}
}
