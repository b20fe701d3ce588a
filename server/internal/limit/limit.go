// Package limit keeps one network address from taking more than its share, and
// the server within its totals.
package limit

import (
	"errors"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/network"
)

// A Resource is something that is held and later given back.
type Resource int

// The resources.
const (
	Connections Resource = iota
	Rooms
	Bots
	PlainConnections // those that are not sockets
	resources
)

// Totals gives the most of each resource that the whole server allows.
type Totals [resources]int

// One address may be a school, so its share is set for 120 people at once. It also
// holds the largest tournament, whose entrants have a socket and six connections each.
var (
	perAddress    = Totals{Connections: 400, Rooms: 150, Bots: 130, PlainConnections: 2000}
	resourceNames = [resources]string{"connections", "rooms", "bots", "HTTP connections"}
)

// An Event is something that may only happen so often.
type Event int

// The events.
const (
	Request   Event = iota // a new socket or a call to the API
	Guess                  // a wrong code, key or password
	Costly                 // a request that costs far more than most, such as opening a replay
	Glance                 // a look at a tournament or at who is here, which is answered from memory
	Edit                   // a change to a tournament
	Founding               // a new tournament
	Peek                   // a page that is given its room's or its tournament's title
	Challenge              // a new challenge
	Enrolment              // a new account
	Report                 // a report to the moderators
	events
)

var allowances = [events]struct {
	rate    rate.Limit
	burst   int
	refusal *proto.Error
}{
	Request: {100, 1000, proto.Refuse(proto.CodeRateLimited, "too_many_requests", "Too many requests from your address. Try again in a moment.")},
	Guess:   {0.5, 30, proto.Refuse(proto.CodeRateLimited, "too_many_guesses", "Too many wrong codes or passwords from your address. Wait a few seconds.")},
	Costly:  {2, 130, proto.Refuse(proto.CodeRateLimited, "too_many_costly", "Too many costly requests from your address. Wait a few seconds.")},
	// These are set for the largest tournament and twice as many spectators, in one hall.
	Glance:   {1000, 3000, proto.Refuse(proto.CodeRateLimited, "too_many_polls", "Too many polls from your address. Try again in a moment.")},
	Edit:     {10, 600, proto.Refuse(proto.CodeRateLimited, "too_many_edits", "Too many changes to tournaments from your address. Wait a few seconds.")},
	Founding: {1.0 / 600, 60, proto.Refuse(proto.CodeRateLimited, "too_many_foundings", "Too many new tournaments from your address. Wait ten minutes.")},
	Peek:     {0.5, 30, proto.Refuse(proto.CodeRateLimited, "too_many_previews", "Too many previews from your address.")}, // each could be a guess

	Enrolment: {1.0 / 30, 250, proto.Refuse(proto.CodeRateLimited, "too_many_accounts", "Too many new accounts from your address. Wait a minute.")},
	Report:    {1.0 / 120, 30, proto.Refuse(proto.CodeRateLimited, "too_many_new_reports", "Too many reports from your address. Wait a few minutes.")},
	Challenge: {1, 130, proto.Refuse(proto.CodeRateLimited, "too_many_new_challenges", "Too many challenges from your address. Wait a few seconds.")},
}

const (
	maxAddresses = 100_000
	sweepEvery   = time.Minute
)

// A Table tracks every address. It is safe for concurrent use.
type Table struct {
	totals Totals
	exempt network.Set

	mu        sync.Mutex
	held      Totals
	addresses map[netip.Prefix]*usage
	sweptAt   time.Time
}

type usage struct {
	held    Totals
	buckets [events]*rate.Limiter
	judging sync.Mutex
}

// New returns a table in which the exempt networks meet only the totals.
func New(totals Totals, exempt network.Set) *Table {
	return &Table{totals: totals, exempt: exempt, addresses: map[netip.Prefix]*usage{}, sweptAt: time.Now()}
}

// Key returns what counts as one address: an IPv6 subscriber has a whole /64.
func Key(addr netip.Addr) netip.Prefix {
	key, _ := addr.Prefix(min(addr.BitLen(), 64))
	return key
}

// Exempt reports whether an address has no limits of its own.
func (t *Table) Exempt(addr netip.Addr) bool { return !addr.IsValid() || t.exempt.Contains(addr) }

// usageOf returns nil for an exempt address.
func (t *Table) usageOf(addr netip.Addr) *usage {
	if t.Exempt(addr) {
		return nil
	}
	if time.Since(t.sweptAt) >= sweepEvery {
		t.sweep()
	}
	u := t.addresses[Key(addr)]
	if u != nil {
		return u
	}
	u = &usage{}
	for e, a := range allowances {
		u.buckets[e] = rate.NewLimiter(a.rate, a.burst)
	}
	if len(t.addresses) < maxAddresses { // past that, the totals still hold
		t.addresses[Key(addr)] = u
	}
	return u
}

// sweep forgets the addresses that are back where they started.
func (t *Table) sweep() {
	t.sweptAt = time.Now()
	for key, u := range t.addresses {
		idle := u.held == Totals{}
		for _, b := range u.buckets {
			idle = idle && b.Tokens() >= float64(b.Burst())
		}
		if idle {
			delete(t.addresses, key)
		}
	}
}

// Take holds n of a resource for an address, or returns a *proto.Error.
func (t *Table) Take(addr netip.Addr, r Resource, n int) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	u := t.usageOf(addr)
	switch {
	case u != nil && u.held[r]+n > perAddress[r]:
		return proto.Refuse(proto.CodeRateLimited, "address_limit", "One address may have at most {max} {resource}.",
			"max", perAddress[r], "resource", resourceNames[r])
	case t.held[r]+n > t.totals[r]:
		return Full(r)
	}
	t.add(u, r, n)
	return nil
}

// IsOwn reports whether Take refused for the address's limit, and not the server's.
func IsOwn(err error) bool {
	refusal, ok := errors.AsType[*proto.Error](err)
	return ok && refusal.Code == proto.CodeRateLimited
}

// Full returns the refusal for a server that has no more of a resource.
func Full(r Resource) error {
	return proto.Refuse(proto.CodeUnavailable, "server_full", "This server has all the {resource} that it can hold. Try again later.",
		"resource", resourceNames[r])
}

// Adjust changes what an address holds, whatever the limits. A negative n gives back.
func (t *Table) Adjust(addr netip.Addr, r Resource, n int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.add(t.usageOf(addr), r, n)
}

func (t *Table) add(u *usage, r Resource, n int) {
	t.held[r] += n
	if u != nil {
		u.held[r] = max(u.held[r]+n, 0)
	}
}

// Held returns how much of a resource is held in all.
func (t *Table) Held(r Resource) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.held[r]
}

// Spend counts an event, or returns a *proto.Error if there have been too many.
func (t *Table) Spend(addr netip.Addr, e Event) error { return t.SpendN(addr, e, 1) }

// SpendN counts n events or none. More than an address can save up cost nearly all of that.
func (t *Table) SpendN(addr netip.Addr, e Event, n int) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if u := t.usageOf(addr); u != nil && !u.buckets[e].AllowN(time.Now(), min(n, allowances[e].burst*9/10)) {
		return allowances[e].refusal
	}
	return nil
}

// Judge runs the check of a secret and counts it if it was wrong. Once there
// have been too many it returns a *proto.Error instead, for right ones too: a
// refusal of wrong ones alone would itself tell which were right.
//
// One address's checks run in turn, or all that were sent together would pass
// before the first was counted. So check must not wait for anything.
func (t *Table) Judge(addr netip.Addr, check func() (wrong bool)) error {
	t.mu.Lock()
	u := t.usageOf(addr)
	t.mu.Unlock()
	if u == nil {
		check()
		return nil
	}
	u.judging.Lock()
	defer u.judging.Unlock()
	if u.buckets[Guess].Tokens() < 1 {
		return allowances[Guess].refusal
	}
	if check() {
		u.buckets[Guess].Allow()
	}
	return nil
}
