package store

import (
	"context"

	"github.com/rowfall/rowfall/proto"
)

// A RoomName is a room's code, or else its watch key's digest.
type RoomName struct{ Code, Watch string }

// Owners returns the node of each room that exists, by both its names. It is empty
// for a room that no node has.
func (s *Store) Owners(ctx context.Context, names []RoomName) (map[RoomName]string, error) {
	var codes, watches []any
	for _, name := range names {
		codes, watches = append(codes, name.Code), append(watches, name.Watch)
	}
	owners, in := map[RoomName]string{}, " IN ("+placeholders(len(names))+")"
	q := s.read(ctx)
	q.each("SELECT owner, code, watch FROM rooms WHERE code"+in+" OR watch"+in, append(codes, watches...), func(scan scanner) {
		var node, code, watch string
		scan(&node, &code, &watch)
		owners[RoomName{Code: code}], owners[RoomName{Watch: watch}] = node, node
	})
	return owners, q.done("finding a room")
}

// Listing returns a room, public or not, as it was last written.
func (s *Store) Listing(ctx context.Context, name RoomName) (listing proto.Listing, err error) {
	var code, text string
	q := s.read(ctx)
	q.need("SELECT code, listing FROM rooms WHERE code = ? OR watch = ?", list(name.Code, name.Watch), &code, &text)
	q.unmarshal(text, &listing)
	listing.Code = code
	return listing, q.done("reading a room's listing")
}

// Rooms lists the rooms of every node: the public ones, or all.
func (s *Store) Rooms(ctx context.Context, all bool) ([]proto.OpenRoom, error) {
	rooms := []proto.OpenRoom{}
	q := s.read(ctx)
	q.each(`SELECT code, listing, coalesce(nodes.url, '') FROM rooms LEFT JOIN nodes ON nodes.id = owner
		WHERE listed OR ? ORDER BY code`, list(all), func(scan scanner) {
		var r proto.OpenRoom
		var code, listing, node string
		scan(&code, &listing, &node)
		q.unmarshal(listing, &r)
		r.Code, r.Node = code, node
		rooms = append(rooms, r)
	})
	return rooms, q.done("listing rooms")
}

// An Engagement is a room in which a player has a match to come back to.
type Engagement struct{ Code, Owner, Mode, Locks string }

const maxEngagements = 10

// RoomsOf returns a player's engagements, as the rooms were last written.
func (s *Store) RoomsOf(ctx context.Context, player string) (rooms []Engagement, err error) {
	q := s.read(ctx)
	q.each("SELECT code, owner, listing, locks FROM rooms WHERE engaged LIKE ? ORDER BY code LIMIT ?",
		list("%"+player+"%", maxEngagements), func(scan scanner) {
			var e Engagement
			var listing string
			var listed proto.Listing
			scan(&e.Code, &e.Owner, &listing, &e.Locks)
			q.unmarshal(listing, &listed)
			e.Mode = listed.Mode
			rooms = append(rooms, e)
		})
	return rooms, q.done("finding a player's rooms")
}
