package hub

import (
	"cmp"
	"context"
	"errors"
	"net/netip"

	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
)

// An Order describes a room to create.
type Order struct {
	room.Config
	Password    string
	Creator     netip.Addr // whom it is charged to
	Contestants []string   // see room.Room.SetContestants
	// Lasting is for a room whose keys are sent on to others, and so must outlive a crash.
	Lasting bool
	// Given is for a lasting room whose secrets exist already. Ordering it again gives the same room.
	Given *Given `json:",omitempty"`
}

// Given are the locks of a room whose keys its creator does not hold.
type Given struct {
	Watch string
	Host  secret.Digest
	Seats []secret.Digest
	// Code, if it is set, names the room in the watch key's place.
	Code string `json:",omitempty"`
}

// Keys are the secrets of a new room. Only digests of the host's and the seats'
// are kept.
type Keys struct {
	Code, Host, Watch string
	Seats             []string
}

// An Opener opens rooms: a hub, or a cluster of them.
type Opener interface {
	Create(context.Context, Order) (Keys, error)
}

// secrets returns a new room's locks, and those of its keys that are known.
func (o *Order) secrets() (Keys, locks) {
	var rated []contestant
	for seat, id := range o.Contestants {
		rated = append(rated, contestant{id, o.Reserved[seat].Name})
	}
	if g := o.Given; g != nil {
		return Keys{Watch: g.Watch}, locks{Host: g.Host, Seats: g.Seats, Watch: g.Watch, Rated: rated}
	}
	keys := Keys{Host: secret.NewKey(), Watch: secret.NewKey()}
	l := locks{Host: secret.DigestOf(keys.Host), Watch: keys.Watch, Password: secret.HashPassword(o.Password), Rated: rated}
	for range o.Reserved {
		key := secret.NewKey()
		keys.Seats, l.Seats = append(keys.Seats, key), append(l.Seats, secret.DigestOf(key))
	}
	return keys, l
}

func (o *Order) givenCode() string {
	if o.Given == nil {
		return ""
	}
	return o.Given.Code
}

// Create opens a room. An error is a *proto.Error, or the store's.
func (h *Hub) Create(ctx context.Context, o Order) (Keys, error) {
	if err := h.takePlace(o.Creator); err != nil {
		return Keys{}, err
	}
	keys, l := o.secrets()
	code, isNew, err := h.open(ctx, &o, l)
	if !isNew {
		h.limits.Adjust(o.Creator, limit.Rooms, -1)
	}
	if err != nil {
		return Keys{}, err
	}
	keys.Code = code
	return keys, nil
}

// open tries codes until one is free.
func (h *Hub) open(ctx context.Context, o *Order, l locks) (code string, isNew bool, err error) {
	c := o.Config
	c.Password, c.WatchKey = l.Password != nil, l.Watch
	for {
		state := room.New(c)
		state.SetContestants(o.Contestants)
		r := newRoom(h, cmp.Or(o.givenCode(), secret.NewCode()), state, l, o.Creator)
		r.unsaved.epoch, r.unsaved.isNew = 1, true
		free, err := h.claim(ctx, r, o.Lasting)
		if err != nil {
			return "", false, err
		}
		if free && h.add(r) {
			if len(o.Contestants) > 0 { // who may have deleted their data while they waited
				r.forget(h.recentlyDeleted())
			}
			r.log().Info("room opened", "mode", c.Settings.Mode, "seats", c.Settings.Seats, "public", c.Public)
			h.keeper.hurry(r)
			return r.code, true, nil
		}
		if o.givenCode() != "" {
			return r.code, false, nil
		}
		if o.Given != nil { // then it is the watch key that is taken
			if twin, err := h.keeper.store.Listing(ctx, RoomName{WatchKey: l.Watch}.Stored()); !errors.Is(err, store.ErrNotFound) {
				return twin.Code, false, err
			}
		}
	}
}

// claim writes a new room at once if it must last, or other nodes must be able to
// find it, and reports whether its code was free. A server on its own leaves the
// rest to the keeper, and so can open them while its disk is full.
func (h *Hub) claim(ctx context.Context, r *Room, lasting bool) (free bool, err error) {
	k := &h.keeper
	if taken := h.Has(RoomName{Code: r.code}); taken || !lasting && !k.store.Shared() {
		return !taken, nil
	}
	// A caller who hangs up during the commit must not leave a row without its room.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), saveTimeout)
	defer cancel()
	save, _, _ := r.collect(false)
	lost, err := k.store.Save(ctx, k.node, []store.Save{save})
	r.saved(nil)
	return len(lost) == 0, err
}
