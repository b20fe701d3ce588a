package presence

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/canned"
	"github.com/rowfall/rowfall/server/internal/rating"
	"github.com/rowfall/rowfall/server/internal/store"
)

// turnEvery is how often others get their turn in a list that cannot hold everybody.
const turnEvery = time.Minute

// A view is who was here at one moment.
type view struct {
	everybody map[string]proto.Attendee // who may be shown
	common    proto.Presence            // for a caller with nothing of their own
	answer    *canned.Answer            // the same, encoded

	// These are kept for when the database is down.
	hidden  map[string]bool
	ratings map[string]store.Rating
}

// build shows nobody of whom it cannot tell whether they hide.
func (b *Board) build(ctx context.Context, last *view) *view {
	last = cmp.Or(last, &view{})
	v := &view{hidden: last.hidden, ratings: last.ratings}
	rolls, unread := b.rolls(ctx)
	hidden, unasked := b.config.Store.Hidden(ctx, idsIn(rolls))
	if unasked == nil {
		v.hidden = hidden
	}
	v.everybody = merge(rolls, func(id string) bool {
		hides, known := v.hidden[id]
		return known && !hides && !b.config.Banned(id, netip.Addr{})
	})
	v.common = proto.Presence{Count: len(v.everybody), PollSeconds: pollSeconds}
	for _, p := range v.everybody {
		if playing(p.Doing) {
			v.common.Playing++
		}
	}
	listed := choose(slices.Collect(maps.Values(v.everybody)))
	ratings, unrated := b.config.Store.RatingsOf(ctx, idsOf(listed))
	if unrated == nil {
		v.ratings = ratings
	}
	v.common.People = b.present(listed, v.ratings)
	v.answer = can(v.common)
	b.outage.Note(cmp.Or(unread, unasked, unrated))
	return v
}

// choose returns as many as a list holds. Half of it is kept for those who are in a
// game and half for the others, as far as there are any. Every node chooses the same.
func choose(people []proto.Attendee) []proto.Attendee {
	if len(people) <= maxListed {
		return people
	}
	type lot struct {
		draw  uint32
		index int
	}
	var inGame, others []lot
	turn := uint32(time.Now().UnixNano() / int64(turnEvery))
	for i, p := range people {
		// A checksum alone is linear, and would keep the same people together.
		sum := crc32.ChecksumIEEE([]byte(p.ID)) * (2*turn + 1)
		l := lot{crc32.ChecksumIEEE(binary.LittleEndian.AppendUint32(nil, sum)), i}
		if playing(p.Doing) {
			inGame = append(inGame, l)
		} else {
			others = append(others, l)
		}
	}
	var chosen []proto.Attendee
	take := func(lots []lot, most int) {
		slices.SortFunc(lots, func(a, b lot) int { return cmp.Compare(a.draw, b.draw) })
		for _, l := range lots[:min(most, len(lots))] {
			chosen = append(chosen, people[l.index])
		}
	}
	take(inGame, max(maxListed/2, maxListed-len(others)))
	take(others, maxListed-len(chosen))
	return chosen
}

func idsOf(people []proto.Attendee) (ids []string) {
	for _, p := range people {
		ids = append(ids, p.ID)
	}
	return ids
}

// present names, rates and sorts people. It leaves out whoever has no name that they may go by.
func (b *Board) present(people []proto.Attendee, stored map[string]store.Rating) []proto.Attendee {
	list := []proto.Attendee{}
	for _, p := range people {
		name, err := b.config.Name(p.ID, cmp.Or(p.Name, stored[p.ID].Name))
		if err != nil {
			continue
		}
		p.Name = name
		p.Rating, p.Provisional = rating.Shown(stored[p.ID])
		list = append(list, p)
	}
	slices.SortFunc(list, func(a, b proto.Attendee) int {
		return cmp.Or(interest(a.Doing)-interest(b.Doing), b.Rating-a.Rating, cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	return list
}

func can(p proto.Presence) *canned.Answer {
	text, _ := json.Marshal(p) // plain data
	return canned.New("application/json", "no-store", text)
}

// Answer tells a viewer, who may be nobody, who is here. Their challenges go with it.
func (b *Board) Answer(ctx context.Context, viewer string, challenges []proto.Challenge) http.Handler {
	v := b.view.Get(ctx)
	blocked := b.blockedFor(viewer)
	if len(challenges) == 0 && !v.hidden[viewer] && !slices.ContainsFunc(v.common.People, blocked) {
		return v.answer
	}
	own := v.common
	own.People = slices.DeleteFunc(slices.Clone(own.People), blocked)
	own.Hidden, own.Challenges = v.hidden[viewer], challenges
	return can(own)
}

// Find is Answer for those alone who have an id, or a text in their name.
func (b *Board) Find(ctx context.Context, viewer, sought string) (http.Handler, error) {
	v := b.view.Get(ctx)
	blocked, sought := b.blockedFor(viewer), strings.ToLower(sought)
	var found []proto.Attendee
	for id, p := range v.everybody {
		if (id == sought || strings.Contains(strings.ToLower(p.Name), sought)) && !blocked(p) {
			found = append(found, p)
		}
	}
	found = choose(found)
	ratings, err := b.config.Store.RatingsOf(ctx, idsOf(found))
	if err != nil {
		return nil, err
	}
	answer := v.common
	answer.People = b.present(found, ratings)
	return can(answer), nil
}

func (b *Board) blockedFor(viewer string) func(proto.Attendee) bool {
	return func(p proto.Attendee) bool { return viewer != "" && b.config.Blocked(viewer, p.ID) }
}
