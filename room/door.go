package room

import (
	"cmp"
	"slices"

	"github.com/rowfall/rowfall/proto"
)

const (
	maxMembers = 10_000
	// maxSanctions is the most bans, and the most mutes, that a room keeps.
	maxSanctions = 1000
)

var errBanned = proto.Refuse(proto.CodeBanned, "banned_from_room", "The host has banned you from this room.")

// A door decides who may come in, and who may speak.
type door struct {
	public, locked, password bool

	watchKey   string
	keyRetired bool // the host role was handed over, so the host key opens nothing
	bans       []ban
	muted      []string // ids; kept here so that leaving and coming back does not unmute
}

// A ban keeps out an id and, where they are not empty, newcomers from its
// sponsor's device or from an address.
type ban struct{ id, address, sponsor string }

// covers reports whether a newcomer seems to be whoever was banned.
func (b *ban) covers(e *Entry) bool {
	device := cmp.Or(e.Sponsor, e.ID)
	return device == b.id || device == b.sponsor || b.address != "" && b.address == e.Address
}

func (d *door) barred() bool { return d.locked || d.password }

// admit returns the refusal for a newcomer to a room of so many members, or nil.
func (d *door) admit(e *Entry, members int) error {
	invited := e.Seat != nil
	for _, b := range d.bans {
		if b.id == e.ID || b.covers(e) && !invited {
			return errBanned
		}
	}
	switch {
	case invited:
	case members >= maxMembers:
		return proto.Refuse(proto.CodeRoomFull, "room_is_full", "This room is full: it holds {max} people.", "max", maxMembers)
	case e.Watcher:
	case d.locked:
		return proto.Refuse(proto.CodeRoomLocked, "room_is_locked", "The host has locked this room.")
	case d.password && !e.Password:
		return proto.Refuse(proto.CodeWrongPassword, "password_needed", "This room needs its password.")
	}
	return nil
}

func (d *door) set(msg *proto.Access) {
	if msg.Public != nil {
		d.public = *msg.Public
	}
	if msg.Locked != nil {
		d.locked = *msg.Locked
	}
	if msg.Password != nil {
		d.password = *msg.Password != ""
	}
	if msg.ClearBans {
		d.bans = nil
	}
}

func (d *door) ban(m *member, byAddress bool) error {
	if len(d.bans) == maxSanctions {
		return proto.Refuse(proto.CodeNotNow, "too_many_room_bans", "A room keeps at most {max} bans. Clear them first.", "max", maxSanctions)
	}
	b := ban{id: m.id, sponsor: m.sponsor}
	if byAddress {
		b.address = m.address
	}
	d.bans = append(d.bans, b)
	return nil
}

// device returns the id of the player whose browser m is in.
func (m *member) device() string { return cmp.Or(m.sponsor, m.id) }

func (m *member) answersFor(id string) bool { return id == m.id || id == m.sponsor }

func (d *door) mutes(m *member) bool { return slices.ContainsFunc(d.muted, m.answersFor) }

func (d *door) mute(m *member, muted bool) error {
	switch {
	case !muted:
		d.muted = slices.DeleteFunc(d.muted, m.answersFor)
	case len(d.muted) == maxSanctions:
		return proto.Refuse(proto.CodeNotNow, "too_many_room_mutes", "A room keeps at most {max} people muted.", "max", maxSanctions)
	case !d.mutes(m):
		d.muted = append(d.muted, m.device())
	}
	return nil
}
