package loadtest

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/rowfall/rowfall/proto"
)

// A Tournament is a Swiss one, as that keeps every entrant playing to the end. Its entrants
// are a run's players, and they and its watchers each have its page open.
type Tournament struct {
	run      *Run
	watchers int
	settings []byte

	url          string // of its routes
	organiserKey string
	starting     chan struct{}
	over         chan struct{}
	pages        sync.WaitGroup // each until it has seen the end
	news         newsstand

	polls, pollBytes atomic.Int64
	pollTimes        Histogram
	played           atomic.Int64

	mu     sync.Mutex
	tables map[string]*Table // by code, from the first entrant's coming to the second's
}

// A TournamentReport is what a tournament adds to a [Report].
type TournamentReport struct {
	Played    int64   // matches, or 0 unless every page has seen the end
	Polls     float64 // for each page, each second
	PageBytes float64 // likewise, of the answers' bodies as they were sent
	PollP99MS float64
}

// NewTournament has a run measure a tournament, from its start to its end. The
// settings are more for its duels, as for [MakeRooms].
func NewTournament(run *Run, watchers int, settings string) *Tournament {
	t := &Tournament{
		run: run, watchers: watchers, settings: quickSettings(2, settings),
		starting: make(chan struct{}), over: make(chan struct{}), tables: map[string]*Table{},
	}
	run.Started, run.Until = func() { close(t.starting) }, t.over
	return t
}

// Connect creates the tournament and opens its pages. It is for [Run.Measure].
func (t *Tournament) Connect(ctx context.Context, run *Run) (actors []Actor, err error) {
	asked := proto.NewTournament{Settings: t.settings, TournamentTerms: proto.TournamentTerms{
		Name: "Load", Format: proto.Swiss, NoShowSeconds: proto.MaxNoShowSeconds,
	}}
	for i := range run.Players {
		asked.Entrants = append(asked.Entrants, proto.NewEntrant{Name: fmt.Sprint("Load ", i+1)})
	}
	var created proto.CreatedTournament
	organiser, routes := newBrowser(ctx), run.URL+"/api/v1/tournaments"
	if err := organiser.call(ctx, http.MethodPost, routes, "", asked, &created); err != nil {
		return nil, err
	}
	t.url, t.organiserKey = routes+"/"+created.ID, created.OrganiserKey

	for _, key := range created.Entrants {
		e := &entrant{tournament: t, EntrantKey: key, browser: newBrowser(ctx)}
		actors = append(actors, e.act)
		t.pages.Go(func() { t.follow(ctx, e.browser, func(n *news) { e.heed(ctx, n) }) })
	}
	for range t.watchers {
		t.pages.Go(func() { t.follow(ctx, newBrowser(ctx), func(*news) {}) })
	}
	run.Clients.Go(func() {
		if err := t.organise(ctx, organiser); err != nil {
			run.Fail(ctx, err.Error())
		}
		close(t.over)
		t.pages.Wait()
	})
	return actors, nil
}

// organise starts the tournament, and at its end checks that every match was played.
func (t *Tournament) organise(ctx context.Context, b browser) error {
	select {
	case <-t.starting:
	case <-ctx.Done():
		return ctx.Err()
	}
	t.polls.Store(0)
	t.pollBytes.Store(0)
	t.pollTimes.reset()
	var view proto.Tournament
	if err := b.call(ctx, http.MethodPost, t.url+"/start", t.organiserKey, nil, &view); err != nil {
		return err
	}
	t.pages.Wait()
	if err := b.call(ctx, http.MethodGet, t.url, "", nil, &view); err != nil {
		return err
	}
	for _, m := range view.Matches {
		if m.Decision == proto.DecisionPlayed {
			t.played.Add(1)
		} else if m.Decision != proto.DecisionBye {
			return fmt.Errorf("match %s was not played, and its decision is %q", m.ID, m.Decision)
		}
	}
	return nil
}

// table returns the same one to both entrants of a match, so that each can time the other's moves.
func (t *Tournament) table(code string) *Table {
	t.mu.Lock()
	defer t.mu.Unlock()
	table := t.tables[code]
	if table == nil {
		table = t.run.newTable(proto.CreatedRoom{Code: code}, 2, false)
		t.tables[code] = table
	} else {
		delete(t.tables, code)
	}
	return table
}

// Report is for when the run has ended, and has measured for so many seconds.
func (t *Tournament) Report(seconds float64) TournamentReport {
	pageSeconds := float64(t.run.Players+t.watchers) * seconds
	return TournamentReport{
		Played: t.played.Load(), PollP99MS: t.pollTimes.quantile(0.99),
		Polls: float64(t.polls.Load()) / pageSeconds, PageBytes: float64(t.pollBytes.Load()) / pageSeconds,
	}
}
