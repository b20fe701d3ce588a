package loadtest

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rowfall/rowfall/proto"
)

// An entrant goes to each match that their page calls them to.
type entrant struct {
	proto.EntrantKey
	tournament *Tournament
	browser    browser
	calledTo   string // the latest room's watch key; it belongs to heed
	player     atomic.Pointer[player]

	inRoom sync.Mutex
	token  string
}

func (e *entrant) act(now time.Time) {
	if p := e.player.Load(); p != nil {
		p.act(now)
	}
}

func (e *entrant) heed(ctx context.Context, n *news) {
	run := e.tournament.run
	for _, m := range n.Matches {
		if m.State != proto.PairingReady || m.WatchKey == e.calledTo {
			continue
		}
		if seat := slices.Index(m.Entrants, e.ID); seat >= 0 {
			e.calledTo = m.WatchKey
			// The page polls on meanwhile.
			run.Clients.Go(func() {
				if err := e.play(ctx, m.ID, seat); err != nil {
					run.Fail(ctx, err.Error())
				}
			})
		}
	}
}

func (e *entrant) play(ctx context.Context, match string, seat int) error {
	e.inRoom.Lock()
	defer e.inRoom.Unlock()
	t := e.tournament
	var own proto.OwnEntry
	if err := e.browser.call(ctx, http.MethodGet, t.url+"/me", e.Key, nil, &own); err != nil {
		return err
	}
	if own.Match == nil || own.Match.ID != match {
		return errors.New("an entrant has no seat in the match that they were called to")
	}
	table := t.table(own.Match.Code)
	join := proto.Join{Name: e.Name, Token: e.token, SeatKey: own.Match.SeatKey, Predicts: true, Program: true}
	m, err := Route{URL: t.run.URL}.join(ctx, table.path(), join)
	if err != nil {
		return err
	}
	e.token = m.token
	table.players[seat].attach(m)
	e.player.Store(table.players[seat])
	table.attend(ctx, seat, nil)
	return nil
}
