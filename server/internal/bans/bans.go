// Package bans keeps the operator's bans at hand, so that checking one needs no
// database.
package bans

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/store"
)

// A List is safe for concurrent use. The zero value bans nobody.
type List struct {
	loading sync.Mutex // so that an older reading cannot replace a newer

	mu       sync.RWMutex
	all      []proto.Ban
	players  map[string]time.Time // until when; zero for good
	networks map[netip.Prefix]time.Time
}

// Target returns the one spelling of a player's id, an address or a network.
// An IPv6 address stands for its /64. An error is a *proto.Error.
func Target(typed string) (string, error) {
	if id, err := uuid.Parse(typed); err == nil {
		return id.String(), nil
	}
	if addr, err := netip.ParseAddr(typed); err == nil {
		return limit.Key(addr.Unmap()).String(), nil
	}
	if prefix, err := netip.ParsePrefix(typed); err == nil {
		if prefix.Masked().Addr().Is4In6() { // clients' addresses are never in that form
			prefix = netip.PrefixFrom(prefix.Addr().Unmap(), prefix.Bits()-96)
		}
		return prefix.Masked().String(), nil
	}
	return "", proto.Refuse(proto.CodeBadMessage, "bad_ban_target", `"{target}" is not a player's id, an address or a network.`, "target", typed)
}

// Load reads the bans, and reports whether they have changed.
func (l *List) Load(ctx context.Context, s *store.Store) (changed bool, err error) {
	l.loading.Lock()
	defer l.loading.Unlock()
	all, err := s.Bans(ctx)
	if err != nil || slices.Equal(all, l.all) {
		return false, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.all, l.players, l.networks = all, map[string]time.Time{}, map[netip.Prefix]time.Time{}
	for _, b := range all {
		if prefix, err := netip.ParsePrefix(b.Target); err == nil {
			l.networks[prefix] = b.Until
		} else {
			l.players[b.Target] = b.Until
		}
	}
	return true, nil
}

var errBanned = proto.Refuse(proto.CodeBanned, "banned_from_server", "The operator has banned you from this server.")

// Check returns the refusal for a banned player or address, or nil.
func (l *List) Check(id string, from netip.Addr) *proto.Error {
	l.mu.RLock()
	defer l.mu.RUnlock()
	var ends []time.Time
	if until, banned := l.players[id]; banned {
		ends = append(ends, until)
	}
	for network, until := range l.networks {
		if network.Contains(from) {
			ends = append(ends, until)
		}
	}
	if len(ends) == 0 {
		return nil
	}
	if slices.ContainsFunc(ends, time.Time.IsZero) {
		return errBanned
	}
	if last := slices.MaxFunc(ends, time.Time.Compare); last.After(time.Now()) {
		return proto.Refuse(proto.CodeBanned, "banned_from_server_until", "The operator has banned you from this server until {until}.",
			"until", last.Format(time.RFC3339))
	}
	return nil
}
